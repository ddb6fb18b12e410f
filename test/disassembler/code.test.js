// The instructions' texts and lengths are those of llvm-mc 22.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import fc from "fast-check";
import { loadCodecs } from "tdgen";
import { gfx900, gfx1030, gfx1200 } from "tdgen/amdgpu";
import { hexagonv66 } from "tdgen/hexagon";
import { parseHex, readElf } from "tdgen/runtime";
import { scratch } from "../support/cli.js";
import { disassembleHex, toHex } from "../support/codec.js";

const listed = (codec, hex) => codec.disassemble(parseHex(hex), { listing: true }).split("//")[0].trim();

for (const [codec, hex, data, text] of [
  [gfx1030, "00 00 f1 d4 0f 23 02 00", "0xd4f10000, 0x0002230f", "v_cmpx_lt_u64_e64 v[15:16], v[17:18]"],
  [
    gfx1200,
    "03 80 06 c4 01 10 00 40 02 00 00 00",
    "0xc4068003, 0x40001001, 0x00000002",
    "buffer_store_b32 v1, v2, s[8:11], s3 offen",
  ],
  [gfx1030, "01 00 03 d5 02 07 02 02", "0xd5030001, 0x02020702", "v_add_f32_e64 v1, v2, v3"],
]) {
  test(`${text} is found whatever its unused fields hold`, (t) => {
    t.is(listed(codec, hex), text);
    t.is(disassembleHex(codec, hex), `.long ${data} // ${text} (this text would give other bytes)`);
  });
}

test("an unknown instruction is data as a whole, with its literal", (t) => {
  const text = (codec, hex) => disassembleHex(codec, hex).split("\n");
  t.deepEqual(text(gfx1200, "00 c0 3f c4 01 10 00 40 02 00 00 00"), [".long 0xc43fc000, 0x40001001, 0x00000002"]);
  t.deepEqual(text(gfx1030, "00 00 ff d7 ff 02 02 00 00 00 80 bf"), [".long 0xd7ff0000, 0x000202ff, 0xbf800000"]);
  t.deepEqual(text(gfx900, "ff fe 80 be 00 00 80 bf 00 00 80 bf"), [".long 0xbe80feff, 0xbf800000", "s_nop 0"]);
});

test("a description states its own rule for lengths", async (t) => {
  const rules = "def : InstructionLength<4, [BitsAre<15, 12, 15>]>; def : InstructionLength<6, [BitsAre<15, 8, 255>]>;";
  const folder = scratch(t, { "a.td": `${readFileSync("examples/toy/toy.td", "utf8")}\n${rules}` });
  const { toy1 } = await loadCodecs(join(folder, "a.td"), { includeDirs: ["examples/toy"] });
  t.is(
    disassembleHex(toy1, "00 f0 02 81 00 ff 02 81 02 81 02 81"),
    ".short 0xf000, 0x8102\n.short 0xff00, 0x8102, 0x8102\nli r1, 2",
  );
});

test("zeros between functions are one line", (t) => {
  for (const [codec, end] of [
    [gfx900, "\ts_endpgm"],
    [gfx1030, "\ts_endpgm"],
    [hexagonv66, "\t{\n\t\tjumpr r31\n\t}"],
  ]) {
    const text = `f:\n${end}\n\t.zero 4092\ng:\n${end}\n`;
    const { sections } = readElf(codec.assembleObject(text));
    t.is(codec.disassemble(sections), `// section .text:\n${text}`);
    t.regex(codec.disassemble(sections, { listing: true }), /^\t\t\.\.\.\n\n0+1000 <g>:$/m);
  }
});

test("random words and runs of zeros come back from their text", (t) => {
  const piece = fc.oneof(
    fc.uint8Array({ minLength: 4, maxLength: 4 }).map((word) => [...word]),
    fc.nat(80).map((count) => Array(count).fill(0)),
  );
  const property = fc.property(fc.constantFrom(gfx900, gfx1200, hexagonv66), fc.array(piece), (codec, pieces) => {
    const bytes = Uint8Array.from(pieces.flat());
    return toHex(codec.assemble(codec.disassemble(bytes)).bytes) === toHex(bytes);
  });
  t.notThrows(() => fc.assert(property, { seed: 5, numRuns: 300 }));
});
