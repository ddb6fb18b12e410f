// More distinct operands than the disassembler and the decoder remember. The words and texts are llvm-mc's.
import test from "ava";
import fc from "fast-check";
import gfx900 from "tdgen/amdgpu/gfx900";

const COUNT = 60_000;
const sample = (arbitrary) => fc.sample(fc.noBias(arbitrary), { seed: 1, numRuns: COUNT });
const bytesOf = (words) => new Uint8Array(Uint32Array.from(words).buffer);

const reads = sample(fc.tuple(fc.nat(255), fc.oneof(fc.nat(3), fc.nat(0xffff)), fc.boolean()));
const readCode = bytesOf(reads.flatMap(([vdst, offset, gds]) => [0xd86c0000 | (gds << 16) | offset, (vdst << 24) | 2]));

function assertLines(t, text, expected) {
  const lines = text.trimEnd().split("\n");
  const index = expected.findIndex((line, at) => line !== lines[at]);
  t.is(lines[index], expected[index]);
  t.is(lines.length, expected.length);
}

test("optional operands keep their own texts", (t) => {
  const expected = reads.map(
    ([vdst, offset, gds]) => `ds_read_b32 v${vdst}, v2${offset ? ` offset:${offset}` : ""}${gds ? " gds" : ""}`,
  );
  assertLines(t, gfx900.disassemble(readCode), expected);
});

test("literals keep their own texts", (t) => {
  const literals = sample(fc.oneof(fc.integer({ min: 65, max: 99 }), fc.integer({ min: 100, max: 2 ** 29 })));
  const code = bytesOf(literals.flatMap((literal) => [0xbe8000ff, literal]));
  const expected = literals.map((literal) => `s_mov_b32 s0, 0x${literal.toString(16)}`);
  assertLines(t, gfx900.disassemble(code), expected);
});

test("operands keep their own meanings", (t) => {
  const wrong = reads.filter(([vdst, offset, gds], index) => {
    const { operands } = gfx900.decode(readCode, 8 * index);
    return operands.vdst.index !== vdst || operands.offset !== offset || operands.gds !== gds;
  });
  t.deepEqual(wrong.slice(0, 3), []);
});
