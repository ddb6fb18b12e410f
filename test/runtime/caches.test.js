// What the assembler and the disassembler remember must never change a result.
import test from "ava";
import fc from "fast-check";
import { gfx900, gfx1200 } from "tdgen/amdgpu";

/** Words near real instructions, so that most decode, and few enough that they repeat. */
const SEEDS = [
  0xbe8000ff, 0x8000ff01, 0xc0020141, 0xf4000141, 0xbf820001, 0x7e0002fa, 0x020000f9, 0xd1010000, 0xd5030000, 0x10, 0,
];
const word = fc
  .tuple(fc.constantFrom(...SEEDS), fc.nat(31), fc.boolean())
  .map(([seed, bit, flips]) => seed ^ (+flips << bit));

for (const codec of [gfx900, gfx1200]) {
  const { name } = codec.instructionSet;
  test(`a long run on ${name} prints each instruction as a fresh codec does, and comes back`, (t) => {
    const bytes = new Uint8Array(Int32Array.from(fc.sample(fc.noBias(word), { seed: 1, numRuns: 6000 })).buffer);
    const lines = codec.disassemble(bytes).trimEnd().split("\n");
    const { bytes: again, ends } = codec.assemble(lines.join("\n"));
    t.deepEqual(again, bytes);
    // A codec that has printed an instruction once has had no use for its memory yet.
    for (let index = lines.length - 40; index < lines.length; index++) {
      const rest = bytes.subarray(ends[index - 1], ends[index] + 8);
      t.is(codec.named(name).disassemble(rest).split("\n")[0], lines[index]);
    }
  });
}

test("a symbol's later value is not taken from memory", (t) => {
  const text = `${".set n, 1\ns_movk_i32 s0, n\n.set n, 2\ns_movk_i32 s0, n\n".repeat(2)}${"\n".repeat(200)}`;
  t.deepEqual(
    [...gfx900.assemble(text).bytes].filter((_, index) => index % 4 === 0),
    [1, 2, 1, 2],
  );
});
