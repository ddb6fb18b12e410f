// Disassembling and assembling gives back the same bytes, whatever they are.

import test from "ava";
import fc from "fast-check";
import { toBytes } from "../support/words.js";
import { ours } from "./support/ours.js";
import { PROCESSORS } from "./support/processors.js";
import { encode, LITERALS, scalarFormats } from "./support/scalar-formats.js";

/** Random bytes are rarely an instruction. These mostly are, or just miss. */
function instructions(format) {
  const values = format.fields.map(({ plain, edges }) => fc.oneof(fc.constant(plain), fc.constantFrom(0, ...edges)));
  return fc
    .tuple(fc.nat(Math.min(format.opcodes, 112) - 1), fc.tuple(...values), fc.constantFrom(...LITERALS))
    .map(([opcode, fields, literal]) => toBytes(encode(format, opcode, fields, [literal])));
}

for (const processor of PROCESSORS) {
  test(`${processor}: any bytes come back`, async (t) => {
    const { codec } = await ours(processor);
    const piece = fc.oneof(
      fc.uint8Array({ minLength: 8, maxLength: 8 }),
      ...scalarFormats(processor).map(instructions),
    );
    const inputs = fc.tuple(fc.array(piece, { maxLength: 200, size: "max" }), fc.uint8Array({ maxLength: 7 }));
    for (const [pieces, tail] of fc.sample(inputs, { seed: 1, numRuns: 30 })) {
      const bytes = Buffer.concat([...pieces, tail]);
      t.is(Buffer.from(codec.assemble(codec.disassemble(bytes)).bytes).toString("hex"), bytes.toString("hex"));
    }
  });
}

// LLVM prints each of these as text that gives other bytes, or that it refuses.
const TRAPS = [
  ["gfx1030", "f4040141 fa000000", "a misaligned destination", /^\.long .*s_load_dwordx2.*sdata/],
  ["gfx900", "c0004141 08000000", "a second spelling of a register offset", /^\.long /],
  ["gfx803", "00000000", "padding", /^\.long .*v_cndmask_b32.*constant bus/],
  ["gfx900", "bf8cffff", "spare bits in s_waitcnt", /^s_waitcnt 0xffff$/],
  ["gfx900", "bf900081", "a spare bit in a message", /^s_sendmsg 129$/],
  ["gfx1200", "b980f801 3f800000", "a float's bits for a hardware register", /, 0x3f800000$/],
  ["gfx1200", "bf5100f2", "an inline float in a 16-bit comparison", /^s_cmp_lt_f16 1\.0, s0$/],
  ["gfx1200", "bf5100ff ffffffef", "a negative literal in a 16-bit comparison", /^s_cmp_lt_f16 -17, s0$/],
  ["gfx1250", "be8001ff 80000000", "a short literal with its top bit set", /, lit\(0x80000000\)$/],
];
for (const [processor, code, what, expected] of TRAPS) {
  test(`${processor}: ${what} comes back`, async (t) => {
    const { codec, assemble, disassemble } = await ours(processor);
    t.regex(disassemble(code), expected);
    t.deepEqual(assemble(codec.disassemble(toBytes(code))), { code });
  });
}
