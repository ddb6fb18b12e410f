// The bytes are worked out from Wren's layouts.
import test from "ava";
import fc from "fast-check";
import { loadCodecs, loadTarget } from "tdgen";
import { scratchFile } from "../support/cli.js";
import { assembleToHex, disassembleHex, faultsOf } from "../support/codec.js";
import { fixture } from "./support/wren.js";

const written = fixture("written.td");
const loading = loadCodecs(written, { mattr: "+tiny" });

for (const [text, hex, printed = text] of [
  ["move r1, r2", "03 21 00 00"],
  ["zero r1", "03 01 00 00"],
  ["twice r9", "03 99 09 00"],
  ["add r1, r1, r1", "03 11 01 00"],
  ["rsub r1, r2, r3", "0b 31 02 f0", "sub.w r1, r3, r2"],
  ["dec r4", "11 04 f0 ff"],
  ["li r9, 255", "22 ff"],
  ["li r9, 256", "1b 09 00 10"],
  ["li r7, 1", "1b 07 10 00"],
  ["subu r9, r0, r0", "22 00", "li r9, 0"],
  ["clear product", "19 01 00 00"],
  ["clear a1", "19 01 00 00", "clear product"],
  ["round.up r7", "17 27 00 00"],
  ["put r1, 1020", "21 01 c0 3f"],
  ["put r1, raw(0x3fd)", "21 01 d0 3f"],
  ["halt", "08 01"],
]) {
  test(`${text} is ${hex}, which is ${printed}`, async (t) => {
    const { wren2 } = await loading;
    t.is(assembleToHex(wren2, text), hex);
    t.is(disassembleHex(wren2, hex), printed);
  });
}

test("a label, a switch for compression, and the default mode", async (t) => {
  const { wren1 } = await loading;
  t.is(assembleToHex(wren1, "top: halt\nbz r1, top"), "04 00 1d 01 f0 ff");
  t.is(assembleToHex(wren1, ".option nocompress\nli r9, 1"), "1b 09 10 00");
  t.is(wren1.decode(Uint8Array.of(0x08, 0x01)), undefined);
});

test("a program sees the record, its fields and a register's own name", async (t) => {
  const { wren2 } = await loading;
  t.like(wren2.decode(Uint8Array.of(0x22, 0xff)), { record: "T_LI", fields: { rd: 1, imm: 255 } });
  t.deepEqual([...wren2.encode({ record: "LI", fields: { rd: 9, imm: 1 } })], [0x1b, 0x09, 0x10, 0x00]);
  t.like(wren2.decode(Uint8Array.of(0x19, 1, 0, 0)).operands.rd, { file: "a", index: 1 });
});

test("what cannot be honoured is listed with its reason", (t) => {
  t.deepEqual(
    loadTarget(written).leftOutRewrites.map(({ text, reason }) => `${text}: ${reason}`),
    [
      'InstAlias "idle": its text lacks $where',
      'InstAlias "hush $r": secret is raw',
      'InstAlias "invoke $r": CALL has no encoding of its own',
      'InstAlias "small $r, $n": only C++ knows which values uimm8 takes',
      'InstAlias "odd $r": $offset cannot be 6',
    ],
  );
});

test("an error on a raw operand says how to give it a meaning", async (t) => {
  const { wren2 } = await loading;
  t.deepEqual(
    faultsOf(() => wren2.assemble("hide r1, 5")),
    ["<input>:1:10: expected raw<secret>(FIELD), until a NumberFor or a HookFor gives 'secret' a meaning, found '5'"],
  );
});

test("a NumberFor wins over the supplement", async (t) => {
  const root = scratchFile(t, "root.td", 'include "written.td"\ndef : NumberFor<simm12, scale = 2>;');
  const { wren2 } = await loadCodecs(root, { includeDirs: [fixture(".")], processors: ["wren2"] });
  t.is(disassembleHex(wren2, "11 04 f0 ff"), "addi r4, 8190");
});

test("any bytes come back through aliases and compression", async (t) => {
  const { wren2 } = await loading;
  const byte = fc.oneof(fc.constantFrom(0, 9, 0x99), fc.nat(255));
  const property = fc.property(fc.tuple(fc.nat(35), byte, byte, byte), (parts) => {
    const bytes = Uint8Array.from(parts);
    t.deepEqual(Uint8Array.from(wren2.assemble(wren2.disassemble(bytes)).bytes), bytes);
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});
