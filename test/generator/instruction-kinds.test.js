// Each feature of the model, for each way to write an instruction.
import test from "ava";
import { check, compareTables, encoderTable, loadCodecs, loadTarget } from "tdgen";
import { explain } from "tdgen/runtime";
import { scratchFile } from "../support/cli.js";

const WORDS = `def : Target { let WordSize = 2; let BigEndian = true; }
class Word : Format<"F", 16> { bits<4> a; bits<4> b; let Inst<7-4> = b; let Inst<3-0> = a; }`;

/** In each, `Op<n, text>` is the byte n, then a byte with $b above $a. */
const WAYS = {
  Format: `${WORDS}
    class Op<bits<8> n, string name> : Word, Instruction<name # " $a, $b", (outs), (ins A:$a, B:$b)> { let Inst<15-8> = n; }`,
  Family: `${WORDS}
    def Shared : Word, SharedFormat<0> { bits<8> opcode; let Inst<15-8> = opcode; }
    class Op<int n, string name> : Instruction<name # " $a, $b", (outs), (ins A:$a, B:$b)>, Family<[n], [Shared]>;`,
  Row: `include "prelude/rows.td"
    def : Target { let WordSize = 2; let BigEndian = true; }
    def : Placeholder<"a", A, "a", 4>;
    def : Placeholder<"b", B, "b", 4>;
    class Op<int n, string name> : Row<"F", name # " a, b", "0000 00" # !srl(n, 1) # !and(n, 1) # " bbbb aaaa">;`,
  ByteInstruction: `def : ByteCode;
    class Op<int n, string name> : ByteInstruction<name # " $a, $b", (ascend n, A:$a, B:$b)>;`,
};

for (const [way, classes] of Object.entries(WAYS)) {
  const describe = (t, records, b = "Unsigned<4>") => {
    const text = `include "prelude.td"\ndef : Processor<"p">;\ndef A : Unsigned<4>;\ndef B : ${b};\n${classes}\n${records}`;
    return scratchFile(t, "p.td", text);
  };
  const codecOf = async (t, records) => (await loadCodecs(describe(t, records))).p;
  const findings = (t, records) => check(describe(t, records)).map(({ message }) => message);
  const bytesOf = (codec, text) => [...codec.assemble(text).bytes];
  const PUT = 'def PUT : Op<1, "put">';

  test(`${way}: Rules`, async (t) => {
    const codec = await codecOf(t, `${PUT} { let Rules = [Rule<"they must differ", (not (equal $a, $b))>]; }`);
    t.deepEqual(bytesOf(codec, "put 1, 2"), [1, 0x21]);
    t.regex(t.throws(() => codec.assemble("put 3, 3")).message, /^<input>:1:\d+: error: they must differ\n/);
    t.is(codec.decode(Uint8Array.of(1, 0x33)), undefined);
  });

  test(`${way}: AsmAliases`, async (t) => {
    const codec = await codecOf(t, `${PUT} { let AsmAliases = ["put ${way === "Row" ? "b" : "$b"}"]; }`);
    t.deepEqual(bytesOf(codec, "put 5"), [1, 0x50]);
  });

  test(`${way}: MnemonicAlias and Renamed`, async (t) => {
    const codec = await codecOf(t, `${PUT};\ndef : Renamed<"put", "set">;\ndef : MnemonicAlias<"let", "put">;`);
    for (const name of ["put", "set", "let"]) t.deepEqual(bytesOf(codec, `${name} 1, 2`), [1, 0x21]);
    t.is(codec.disassemble(Uint8Array.of(1, 0x21)).trim(), "set 1, 2");
  });

  test(`${way}: conflicts, and Priority`, async (t) => {
    const both = `${PUT};\ndef GET : Op<1, "get">`;
    t.deepEqual(findings(t, `${both};`), ["'GET' and 'PUT' both match the bytes 01 00 on p"]);
    t.deepEqual(findings(t, `${both} { let Priority = 1; }`), []);
    t.is((await codecOf(t, `${both} { let Priority = 1; }`)).decode(Uint8Array.of(1, 0)).record, "GET");
  });

  test(`${way}: a conflict of two defms is at their rows`, (t) => {
    const rows =
      'multiclass M<int n, string name> { def _X : Op<n, name>; }\ndefm P : M<1, "put">;\ndefm G : M<1, "get">;';
    const [{ span, notes }] = check(describe(t, rows));
    t.deepEqual(
      [span, notes[0].span].map(({ source, start }) => source.text[start]),
      ["G", "P"],
    );
  });

  test(`${way}: ambiguity, and the checked round trip`, async (t) => {
    const both = `def OLD : Op<2, "put">;\n${PUT}`;
    t.regex(findings(t, `${both};`).join("|"), /^'(PUT' and 'OLD|OLD' and 'PUT)' both read the text 'put 0, 0' on p$/);
    const codec = await codecOf(t, `${both} { let Priority = 1; }`);
    t.deepEqual(bytesOf(codec, "put 1, 2"), [1, 0x21]);
    t.deepEqual(bytesOf(codec, codec.disassemble(Uint8Array.of(2, 0x21, 1, 0x21))), [2, 0x21, 1, 0x21]);
  });

  test(`${way}: explain`, async (t) => {
    const [{ fields }] = explain(await codecOf(t, `${PUT};`), "put 1, 2");
    const operands = fields.filter(({ role }) => role === "operand");
    t.deepEqual(operands.map(({ name, meaning }) => `${name}=${meaning}`).sort(), ["a=1", "b=2"]);
  });

  test(`${way}: diff names the field`, (t) => {
    const table = (b) => encoderTable(loadTarget(describe(t, `${PUT};`, b)).processors[0]);
    const { details } = compareTables(table("Unsigned<4>"), table("Signed<4>"));
    t.deepEqual(
      details.map(({ aspect, subject, before, after }) => [aspect, subject, before, after]),
      [["range", "b", "u4", "s4"]],
    );
  });
}
