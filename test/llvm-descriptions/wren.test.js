import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { loadCodecs, loadTarget } from "tdgen";
import { scratch, scratchFile, tdgen } from "../support/cli.js";
import { assembleToHex, disassembleHex, faultsOf } from "../support/codec.js";
import { matchesFile } from "../support/expected.js";
import { fixture, testWren } from "./support/wren.js";

const wren = fixture("Wren.td");
const includeDirs = [fixture(".")];
testWren(test, wren, includeDirs);

test("encode takes a record and its fields, and refuses what it would change", async (t) => {
  const { wren2 } = await loadCodecs(wren, { processors: ["wren2"] });
  const fault = (record, fields) => faultsOf(() => wren2.encode({ record, fields })).join();
  t.deepEqual([...wren2.encode({ record: "SUB", fields: { rd: 1, ra: 2, rb: 3 } })], [0x0b, 0x21, 0x03, 0xf0]);
  t.is(fault("PEEK", { rd: 1, offset: 6 }), "the field 'offset' of 'PEEK' cannot be 6");
  t.is(fault("ADDI", { rd: 1, imm: -1 }), "the field 'imm' of 'ADDI' cannot be -1");
  t.is(fault("ADDI", { rd: 1 }), "'ADDI' needs a value for 'imm'");
  t.regex(fault("ADDI", { rd: 1, imm: 1, imn: 1 }), /no field 'imn'/);
  t.regex(fault("T_LI", {}), /no record 'T_LI'/);
});

test("a file of one's own supplies numbers, hooks, the byte order and the decoder order", async (t) => {
  const { wren2 } = await loadCodecs(fixture("supplied.td"));
  const cases = { "addi r4, -1": "ff f0 04 11", "round.up r7": "00 00 27 17", "subu r1, r2, r3": "00 03 21 0d" };
  for (const [text, hex] of Object.entries(cases)) {
    t.is(assembleToHex(wren2, text), hex);
    t.is(disassembleHex(wren2, hex), text);
  }
  t.deepEqual(
    loadTarget(fixture("supplied.td")).rawOperands.map(({ name }) => name),
    ["address"],
  );
});

test("a supplement moves bytes, gates namespaces, restricts operands and adds what follows", async (t) => {
  const folder = scratch(t, {
    "root.td": `include "Wren.td"
      include "prelude/llvm.td"
      def source : Operand<i32> { string OperandType = "SOURCE"; let DecoderMethod = "decodeSource"; }
      def PUT : Long<30, "put $rd", (outs), (ins source:$rd)> { let Inst{31-12} = 0; }
      def MORE : Long<31, "more $rd, $next", (outs), (ins GPR:$rd, GPR:$next)> { let Inst{31-12} = 0; }
      def : Supplement<"Wren"> {
        let TrailingOperands = ["next"];
        let ByteOrders = [[2, 3, 0, 1], [2, 3, 0, 1, 4, 5, 6, 7]];
        let Gates = [Gate<["V2"], ["tiny"]>];
        let Restrictions = [Restriction<"decodeSigned<12>", [1, 2]>];
        let LiteralType = "SOURCE";
        let LiteralMarker = 15;
      }`,
  });
  const { wren2 } = await loadCodecs(join(folder, "root.td"), { includeDirs });
  t.is(disassembleHex(wren2, "03 00 0d 21"), "subu r1, r2, r3");
  t.is(wren2.decode(Uint8Array.of(0x20, 0x00, 0x11, 0x04)).record, "ADDI");
  t.is(wren2.decode(Uint8Array.of(0x30, 0x00, 0x11, 0x04)), undefined);
  t.is(disassembleHex(wren2, "00 00 3f 01 09 00 00 00"), "more r1, r9");
  const withLiteral = Uint8Array.of(0x00, 0x00, 0x3d, 0x0f, 0x78, 0x56, 0x34, 0x12);
  t.is(wren2.disassemble(withLiteral), "put literal(0x12345678)\n");
  t.deepEqual(wren2.encode(wren2.decode(withLiteral)), withLiteral);
});

test("what cannot be supplied is refused", (t) => {
  const fault = (text) => {
    const root = scratchFile(t, "root.td", `include "Wren.td"\ninclude "prelude/llvm.td"\n${text}`);
    return faultsOf(() => loadTarget(root, { includeDirs })).join();
  };
  t.regex(fault("def : NumberFor<address>;"), /root.td:3:1: 'address' has the parts GPR, uimm8: supply those/);
  t.regex(fault('def : Supplement<"Wren">;\n'.repeat(2)), /root.td:4:1: a description has one Supplement/);
  t.regex(fault('def : Supplement<"Robin">;'), /the target is called 'Wren'/);
  t.regex(fault('def : Supplement<"Wren"> { let ByteOrders = [[0, 0]]; }'), /names each byte of an instruction once/);
});

test("gen lists the raw operands, and --mcpu and --mattr choose what it generates", (t) => {
  const folder = scratch(t);
  t.is(tdgen(["gen", wren, "-o", folder, "--mcpu", "wren2", "--mattr", "+tiny,-mul"]).status, 0);
  t.false(readdirSync(folder).some((name) => name.startsWith("wren1")));
  const table = readFileSync(join(folder, "wren2.table.ts"), "utf8");
  // Taking away `mul` takes away `v2`, which implies it.
  t.deepEqual(table.match(/"(T_LI|MUL|XOR_v\d)"/g).sort(), ['"T_LI"', '"XOR_v1"']);
  matchesFile(t, readFileSync(join(folder, "raw-operands.txt"), "utf8"), fixture("raw-operands.txt"));
});

test("the other commands take it with --td", (t) => {
  const run = (args, input) => tdgen([...args, "--td", wren], { input });
  t.is(run(["asm", "--mcpu", "wren1", "--mattr", "+tiny"], "t.li r9, 255").stdout, "22 ff\n");
  t.regex(
    run(["asm", "--mcpu", "wren1", "--mattr", "+tiyn"], "").stderr,
    /unknown feature 'tiyn'; did you mean 'tiny'/,
  );
  matchesFile(t, run(["diff", "wren1", "wren2"]).stdout, fixture("diff.txt"));
  t.regex(run(["explain", "--mcpu", "wren1", "03 21 03 00"]).stdout, /Inst\{15-12\} = ra/);
});

test("check finds each kind of fault, and in Wren itself only the clash of two namespaces", (t) => {
  t.is(tdgen(["check", "Wren.td"], { cwd: fixture(".") }).stdout, "Wren.td: 1 finding (1 decoding-conflict)\n");
  matchesFile(t, tdgen(["check", "faults.td"], { cwd: fixture(".") }).stderr, fixture("faults.txt"));
});

for (const [encoding, reason] of [
  ["", /'X': no instruction has both a `Size` and bits in `Inst`/],
  ["dag Inst = (ops);", /'X': its instructions have no fixed length/],
]) {
  test(`a target with no encodings in bits is refused in one message: ${reason}`, (t) => {
    const text = `include "llvm/Target/Target.td"
      def A : Instruction { ${encoding} }
      def X : Target { let InstructionSet = InstrInfo<>; }`;
    const faults = faultsOf(() => loadTarget(scratchFile(t, "x.td", text), { includeDirs }));
    t.is(faults.length, 1);
    t.regex(faults[0], reason);
  });
}
