// More distinct operands than the assembler, the disassembler and the decoder remember. The words and texts are llvm-mc's.
import test from "ava";
import fc from "fast-check";
import gfx900 from "tdgen/amdgpu/gfx900";
import { disassembleObject, readElf } from "tdgen/runtime";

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
  t.true(Buffer.from(gfx900.assemble(expected.join("\n")).bytes).equals(readCode));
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

test("lines keep their own texts after the cache of lines starts again", (t) => {
  const literals = Array.from({ length: 500_000 }, (_, index) => 100 + ((index * 7919) % 450_000));
  const code = bytesOf(literals.flatMap((literal) => [0xbe8000ff, literal]));
  const expected = literals.map((literal) => `s_mov_b32 s0, 0x${literal.toString(16)}`);
  assertLines(t, gfx900.disassemble(code), expected);

  const elf = readElf(gfx900.assembleObject(`.zero ${code.length}`));
  elf.sections.find(({ isCode }) => isCode).bytes.set(code);
  assertLines(
    t,
    disassembleObject(gfx900, elf)
      .match(/s_mov_b32.*/g)
      .join("\n"),
    expected,
  );
});

test("many labels keep their own places, there and back", (t) => {
  const offsets = sample(fc.integer({ min: -100, max: 100 })).map((offset, index) =>
    index + offset < 0 || index + offset >= COUNT ? 0 : offset,
  );
  const object = gfx900.assembleObject(offsets.map((offset, at) => `.Lx${at}: s_branch .Lx${at + offset}`).join("\n"));
  const { bytes } = readElf(object).sections.find(({ isCode }) => isCode);
  t.true(Buffer.from(bytes).equals(bytesOf(offsets.map((offset) => 0xbf820000 | ((offset - 1) & 0xffff)))));

  const targets = new Set(offsets.map((offset, at) => at + offset));
  const label = (at) => `.L${(4 * at).toString(16)}`;
  const expected = offsets.flatMap((offset, at) => [
    ...(targets.has(at) ? [`${label(at)}:`] : []),
    `s_branch ${label(at + offset)}`,
  ]);
  assertLines(
    t,
    disassembleObject(gfx900, readElf(object))
      .match(/s_branch.*|^\.L.*/gm)
      .join("\n"),
    expected,
  );
});

test("a known instruction that is cut short is data", (t) => {
  const text = gfx900.disassemble(bytesOf([0xbe8000ff, 100, 0xbe8000ff, 100, 0xbe8000ff]));
  t.deepEqual(text.split("\n").slice(1, 3), ["s_mov_b32 s0, 0x64", ".long 0xbe8000ff // s_mov_b32, cut short"]);
});

test("a repeated branch has its own target each time", (t) => {
  const code = bytesOf([0xbf820001, 0xbf800000, 0xbf820001, 0xbf800000, 0xbf820001, 0xbf800000, 0xbf810000]);
  const lines = gfx900.disassemble([{ name: ".text", address: 0, bytes: code, symbols: [] }]).split("\n");
  const branches = lines.filter((line) => line.includes("s_branch")).map((line) => line.trim());
  t.deepEqual(branches, ["s_branch .L8", "s_branch .L10", "s_branch .L18"]);
});
