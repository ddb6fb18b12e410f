// The bytes here are llvm-mc 22's.
import test from "ava";
import fc from "fast-check";
import { loadCodecs } from "tdgen";
import { assembleToHex, disassembleHex, faultsOf } from "../support/codec.js";

const load = (name) => loadCodecs(`${import.meta.dirname}/targets/${name}.td`);
const [{ rv32 }, { v8 }, { floats }] = await Promise.all(["riscv", "sparc", "floats"].map(load));

for (const [codec, text, hex] of [
  [rv32, "addi x5, x2, -2048", "93 02 01 80"],
  [rv32, "bne x1, x2, -4096", "63 90 20 80"],
  [rv32, "bge x3, x4, 4094", "e3 df 41 7e"],
  [rv32, "c.lw x9, 68(x15)", "e4 43"],
  [v8, "or %g1, %o2, %o7", "9e 10 40 0a"],
  [v8, "or %g1, -5, %g2", "84 10 7f fb"],
  [v8, "mov 4095, %o0", "90 10 2f ff"],
]) {
  test(`${text} is ${hex}`, (t) => {
    t.is(assembleToHex(codec, text), hex);
    t.is(disassembleHex(codec, hex), text);
  });
}

test("a value that the encoding would change is refused", (t) => {
  const text = "addi x1, x1, 2048\nc.lw x9, 66(x15)\nc.lw x1, 0(x8)\naddi x1, x1, 0x10000000000000001";
  t.deepEqual(
    faultsOf(() => rv32.assemble(text, "a.s")),
    [
      "a.s:1:14: '2048' is out of range: this operand takes -2048 to 2047",
      "a.s:2:10: '66' is not a multiple of 4",
      "a.s:3:6: expected a register of Popular, found 'x1'",
      "a.s:4:14: '0x10000000000000001' does not fit in 64 bits",
    ],
  );
});

test("bytes that no text gives are printed as data, with the reason", (t) => {
  t.is(disassembleHex(v8, "9e 10 41 0a"), ".long 0x9e10410a ! or %g1, %o2, %o7 (this text would give other bytes)");
  t.is(disassembleHex(v8, "9e 10 40 1a"), ".long 0x9e10401a ! or, but rs2 cannot be 26");
  t.is(disassembleHex(rv32, "93 02 01"), ".byte 0x93, 0x02, 0x01 # addi, cut short");
});

test("decode gives the fields", (t) => {
  const decoded = v8.decode(Uint8Array.of(0, 0x84, 0x10, 0x7f, 0xfb), 1);
  t.like(decoded, { mnemonic: "or", format: "F3", size: 4, fields: { rd: 2, rs1: 1, imm: 0x1ffb } });
  t.is(v8.decode(Uint8Array.of(0x84, 0x10, 0x7f)), undefined);
});

for (const codec of [rv32, v8, floats]) {
  test(`any bytes come back on ${codec.instructionSet.name}`, (t) => {
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 2, 3, 0x10, 0x13, 0x43, 0x63, 0x84));
    const property = fc.property(fc.array(byte, { maxLength: 64, size: "max" }), (numbers) => {
      const bytes = Uint8Array.from(numbers);
      t.deepEqual(codec.assemble(codec.disassemble(bytes)).bytes, bytes);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
}

test("a fraction rounds as the hardware does", (t) => {
  const normal = fc.double({ min: 1.2e-38, max: 3.4e38, noNaN: true });
  const property = fc.property(normal, fc.constantFrom(1, -1), (magnitude, sign) => {
    const text = (sign * magnitude).toExponential();
    const { bytes } = floats.assemble(`single ${text}\ndouble ${text}`);
    const view = new DataView(bytes.buffer);
    t.deepEqual([view.getFloat32(1, true), view.getFloat64(6, true)], [Math.fround(Number(text)), Number(text)]);
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
  t.is(assembleToHex(floats, "half 65504.0\nhalf -0.0\nhalf 1.00048828125"), "01 ff 7b 01 00 80 01 00 3c");
});

test("a fraction that overflows or vanishes is refused", (t) => {
  t.deepEqual(
    faultsOf(() => floats.assemble("half 65520.0\nhalf 1e-9\nsingle 1e39\ndouble 1e999\ndouble 1e-999", "a.s")),
    [
      "a.s:1:6: '65520.0' is out of range for a 16-bit float",
      "a.s:2:6: '1e-9' is out of range for a 16-bit float",
      "a.s:3:8: '1e39' is out of range for a 32-bit float",
      "a.s:4:8: '1e999' is out of range for a 64-bit float",
      "a.s:5:8: '1e-999' is out of range for a 64-bit float",
    ],
  );
});
