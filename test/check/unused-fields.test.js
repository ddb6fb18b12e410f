// A value that a description gives to a field of the prelude is honoured or refused.
import test from "ava";
import { check, loadTarget, Source } from "tdgen";
import { SMALL } from "../isel/support/small.js";
import { assembleToHex } from "../support/codec.js";
import { load, messages, source } from "./support.js";

const using = (kind) => `def USE : F<1>, Instruction<"use $x", (outs), (ins ${kind}:$x)>;`;
const RELOCATED = `def Kind : Enum<["a", "b"]> { let Relocations = [Relocation<1>]; }\n${using("Kind")}`;

const REFUSED = {
  "a let in a body": [RELOCATED, "Relocations has no effect on 'Kind': remove it"],
  "a let around a def": [
    `let Relocations = [Relocation<1>] in { def A : Unsigned<4>; def B : RegisterClass<(add Reg)>; }
     def ONE : F<2>, Instruction<"one $x", (outs), (ins A:$x)>; ${using("B")}`,
    "Relocations has no effect on 'B': remove it",
  ],
  "a parent": [
    `def Fast : SubtargetFeature<"fast">; def Q : Processor<"q">, Requires<[Fast]>; ${using("Reg")}`,
    "Predicates has no effect on 'Q': remove the argument or parent that sets it",
  ],
  "a family that has only variants": [
    `def Shared : Format<"S", 8>, SharedFormat<0> { bits<8> opcode; let Inst<7-0> = opcode; }
     def FAM : Instruction<"fam">, Family<[1], [], [Variant<"*", (outs), (ins), [Shared]>]> { let Priority = 1; }`,
    "Priority has no effect on 'FAM': remove it",
  ],
  "an instruction with no bits": [
    `def LOST : Instruction<"lost">; ${using("Reg")}`,
    "'LOST' has no encoding: give it a Format, or name it in an EncodingOf",
  ],
};
for (const [name, [text, message]] of Object.entries(REFUSED)) {
  test(`refused: ${name}`, async (t) => {
    t.deepEqual(messages(text), [message]);
    const { diagnostics } = await t.throwsAsync(async () => load(t, text));
    t.deepEqual(
      diagnostics.map((each) => [each.message, each.code]),
      [[message, "unused-field"]],
    );
  });
}

test("the error is at the assignment", (t) => {
  const [{ span }] = check(source(RELOCATED));
  t.is(span.source.text.slice(span.start, span.end), "Relocations");
});

test("only a bank of flags has names", (t) => {
  const named = SMALL.replace(/^def (\w+) *: (RegisterBank<[^>]*>);/m, 'def $1 : $2 { let Names = ["a"]; }');
  const bank = /def (\w+) : RegisterBank<[^>]*> \{ let Names/.exec(named)[1];
  const { diagnostics } = t.throws(() => loadTarget(new Source("test/isel/small.td", named)));
  t.deepEqual(
    diagnostics.map(({ message }) => message),
    [`Names has no effect on '${bank}': remove it`],
  );
});

const ACCEPTED = {
  "a helper that nothing uses": `def Spare : Unsigned<4> { let Hex = true; } ${using("Reg")}`,
  "a record on no processor": `def Fast : SubtargetFeature<"fast">;
    def Kind : Unsigned<4>, Requires<[Fast]> { let Hex = true; } ${using("OneOf<[Kind, Reg]>")}`,
  "a value that is the default": `def Kind : Enum<["a"]> { let Relocations = []; } ${using("Kind")}`,
  "an instruction that another copies": `def BASE : Instruction<"use $x">;
    def USE : F<1>, Instruction<BASE.AsmString, (outs), (ins Reg:$x)>;`,
  "what the description allows": `${RELOCATED} def : Allow<["unused-field"]>;`,
};
for (const [name, text] of Object.entries(ACCEPTED)) test(`accepted: ${name}`, (t) => t.deepEqual(messages(text), []));

test("a negative number fixes a field if it fits", async (t) => {
  const fixed = (value) => `def A : F<1>, Instruction<"a", (outs), (ins ${value}:$x)>;
    def B : F<2>, Instruction<"b"> { let Defaults = (ins -8:$x); }`;
  const { p } = await load(t, fixed(-1));
  t.is(assembleToHex(p, "a\nb"), "1f 28");
  t.deepEqual(messages(fixed(-9)), ["-9 does not fit in the field 'x' of 'A'"]);
});

test("a pattern that names an instruction with no encoding does not hide that", (t) => {
  const lost = `${SMALL}
    def LOST : Instruction<"lost $d, $a", (outs Reg:$d), (ins Reg:$a)>;
    def : Pat<(i32 (ctpop i32:$a)), (LOST $a)>;`;
  const { diagnostics } = t.throws(() => loadTarget(new Source("test/isel/small.td", lost)));
  t.deepEqual(
    diagnostics.map(({ message }) => message),
    ["'LOST' has no encoding: give it a Format, or name it in an EncodingOf"],
  );
});
