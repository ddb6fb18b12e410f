// What Wren must do, whichever Target.td it is read with. The bytes are worked out from its layouts.
import { join } from "node:path";
import fc from "fast-check";
import { loadCodecs } from "tdgen";
import { assembleToHex, disassembleHex, faultsOf } from "../../support/codec.js";

export const fixture = (name) => join(import.meta.dirname, "../fixture", name);

const BOTH_WAYS = [
  ["add r1, r2, r3", "03 21 03 00", "ADD"],
  ["nop", "03 00 00 00", "NOP"],
  ["mul r1, r2, r3", "05 21 03 00", "MUL"],
  ["xor r1, r2, r3", "09 21 03 00", "XOR_v2"],
  ["sub.w r1, r2, r3", "0b 21 03 f0", "SUB"],
  ["sub.w r1, r2, r3 softfail=raw(0x5)", "0b 21 03 50", "SUB"],
  ["subs r1, r2, r3", "0d 21 03 00", "SUBS"],
  ["addi r4, raw<simm12>(0xfff)", "11 04 f0 ff", "ADDI"],
  ["load r1, from(r2, 200)", "13 21 c8 00", "LOAD"],
  ["load r1, from(r2, 200) unset=raw(0x80)", "13 21 c8 80", "LOAD"],
  ["peek r1, [r15 + 1020]", "15 f1 0f 00", "PEEK"],
  ["round raw<rounding>(0x2) r7", "17 27 00 00", "ROUND"],
  ["t.li r9, 255", "22 ff", "T_LI"],
];

export function testWren(test, root, includeDirs) {
  const loading = loadCodecs(root, { includeDirs, mattr: "+tiny" });

  for (const [text, hex, record] of BOTH_WAYS) {
    test(`${text} is ${hex}`, async (t) => {
      const { wren2 } = await loading;
      const bytes = Uint8Array.from(hex.split(" "), (byte) => Number.parseInt(byte, 16));
      t.is(assembleToHex(wren2, text), hex);
      t.is(disassembleHex(wren2, hex), text);
      t.is(wren2.decode(bytes).record, record);
      t.deepEqual(wren2.encode(wren2.decode(bytes)), bytes);
    });
  }

  test("a processor has what its features and their implications allow", async (t) => {
    const { wren1 } = await loading;
    t.is(assembleToHex(wren1, "xor r1, r2, r3"), "07 21 03 00");
    t.is(assembleToHex(wren1, "plus r1, r2, r3"), "03 21 03 00");
    t.is(disassembleHex(wren1, "0d 21 03 00"), "subu r1, r2, r3");
    t.is(wren1.decode(Uint8Array.of(0x05, 0x21, 0x03, 0x00)), undefined);
  });

  test("a value that the bits cannot hold is refused", async (t) => {
    const { wren2 } = await loading;
    const fault = (text) => faultsOf(() => wren2.assemble(text)).join();
    t.regex(fault("peek r1, [r15 + 6]"), /'6' needs bit 1 of its field, which is not encoded/);
    t.regex(fault("addi r4, raw<simm12>(0x1000)"), /out of range/);
    t.regex(fault("t.li r7, 1"), /a register of High/);
  });

  test("any bytes come back, through text and through fields", async (t) => {
    const { wren2 } = await loading;
    const word = fc.tuple(fc.nat(23), fc.nat(255), fc.nat(255), fc.oneof(fc.constant(0), fc.nat(255)));
    const property = fc.property(word, (parts) => {
      const bytes = Uint8Array.from(parts);
      t.deepEqual(Uint8Array.from(wren2.assemble(wren2.disassemble(bytes)).bytes), bytes);
      const decoded = wren2.decode(bytes);
      if (decoded) t.deepEqual(wren2.encode(decoded), bytes.slice(0, decoded.size));
    });
    fc.assert(property, { seed: 7, numRuns: 500 });
  });
}
