import test from "ava";
import { loadCodecs, loadTarget, Source } from "tdgen";
import { scratchFile } from "../support/cli.js";
import { faultsOf } from "../support/codec.js";

const description = (text) => `include "prelude.td"
include "prelude/rows.td"
def : Target { let WordSize = 1; }
def New : SubtargetFeature<"new">;  def : Processor<"old">;  def : Processor<"new", [New]>;
def R : RegisterFile<"r", 4>;  def Reg : RegisterClass<(add R)>;
def FLAGS : StateRegister<"flags">;  def GUARD : StateRegister<"guard">, Requires<[New]>;
class F<bits<4> op> : Format<"F", 8> { bits<2> d; bits<2> a; let Inst<7-0> = {op, d, a}; let FormatEffects = [Reads<(ins GUARD)>]; }
class Op<string name> : Instruction<name # " $d, $a", (outs Reg:$d), (ins Reg:$a)>;
${text}`;
const codecsOf = (t, text) => loadCodecs(scratchFile(t, "e.td", description(text)));

function summary(codec, text) {
  const { reads, writes, target, ...flags } = codec.effects(codec.parse(text));
  const names = (registers) => registers.map(({ file, index }) => (file === "r" ? file + index : file)).join(" ");
  return [
    names(reads),
    names(writes),
    Object.keys(flags)
      .filter((flag) => flags[flag])
      .join(" "),
  ];
}

test("a format's, an instruction's and a row's effects add up, on the processors that have them", async (t) => {
  const codecs = await codecsOf(
    t,
    `def ADD : F<1>, Op<"add">, Does<[Writes<(outs FLAGS)>]> { let Effects = [Reads<(ins $d)>]; }`,
  );
  t.deepEqual(summary(codecs.old, "add r1, r2"), ["r2 r1", "r1 flags", "fallsThrough"]);
  t.deepEqual(summary(codecs.new, "add r1, r2"), ["r2 r1 guard", "r1 flags", "fallsThrough"]);
});

test("effects may depend on operands", async (t) => {
  const { old } = await codecsOf(t, `def MOV : F<1>, Op<"mov">, Does<[OnlyIf<(equal $d, 3), [Jumps]>]>;`);
  t.deepEqual(summary(old, "mov r2, r0"), ["r0", "r2", "fallsThrough"]);
  t.deepEqual(summary(old, "mov r3, r0"), ["r0", "r3", "branches"]);
});

test("a Row has the effects of its placeholders and traits", async (t) => {
  const { old } = await codecsOf(
    t,
    `def Load : Trait { let Effects = [ReadsMemory]; }
      def : Placeholder<"Rd", Reg, "d", 2> { let IsOutput = true; }
      def : Placeholder<"Rx", Reg, "x", 2> { let IsOutput = true; let IsInput = true; }
      def POP : Row<"M", "Rd = mem(Rx++)", "0001 ddxx", [Load]>, Does<[Returns, Conditionally]>;`,
  );
  t.deepEqual(summary(old, "r1 = mem(r2++)"), ["r2", "r1 r2", "loads returns isConditional fallsThrough"]);
});

test("the toy's branch is conditional, and has its target", async (t) => {
  const { toy1 } = await loadCodecs("examples/toy/toy.td");
  t.deepEqual(summary(toy1, "bnz r1, 3"), ["r1", "", "branches isConditional fallsThrough"]);
  t.is(toy1.effects(toy1.parse("bnz r1, 3")).target, 8);
});

for (const [effect, message] of [
  ["Reads<(ins $b)>", "'X' has no operand $b, which an effect names"],
  ["OnlyIf<(equal $b, 1), [Halts]>", "'X' has no operand $b, which an effect names"],
  ["Writes<(outs Reg)>", "what is read or written is a register, a list of them, or an operand's $name"],
  ["Sleeps", "'Sleeps' is not an effect that tdgen knows: make it an EffectSet of those"],
]) {
  test(`${effect} is refused`, (t) => {
    const faults = faultsOf(() =>
      loadTarget(new Source("e.td", description(`def Sleeps : Effect; def X : F<1>, Op<"x">, Does<[${effect}]>;`))),
    );
    t.deepEqual(
      faults.map((fault) => fault.replace(/^e\.td:9:\d+: /, "")),
      [message],
    );
  });
}
