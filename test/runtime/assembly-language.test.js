// The expected bytes are llvm-mc 22's.
import test from "ava";
import { loadCodecs } from "tdgen";
import { gfx90a, gfx900, gfx1010, gfx1030 } from "tdgen/amdgpu";
import { hexagonv66 } from "tdgen/hexagon";
import { readElf } from "tdgen/runtime";
import { assembleToHex, faultsOf, toHex } from "../support/codec.js";

const faults = (codec, text, options) => faultsOf(() => codec.assembleObject(text, "a.s", options));

for (const [codec, text, hex] of [
  [gfx900, "a: .byte .-a, .-a, .-a", "00 01 02"],
  [gfx900, ".byte 0xfffffffffffffff0/2, 0xfffffffffffffff0%7, max(0xfffffffffffffff0, 1)", "f8 fe 01"],
  [gfx900, ".fill 1, 8, -1\n.fill 2, 0, 1", "ff ff ff ff 00 00 00 00"],
  [gfx900, '.ascii "\\x041\\1234"', "41 53 34"],
  [gfx900, ".byte 1\n.data\n.pushsection .a\n.popsection\n.previous\n.byte 2", "01 02"],
  [gfx900, ".long -1>>40", "ff ff ff 00"],
  [hexagonv66, ".long -1>>40\n{ }", "ff ff ff ff"],
  [hexagonv66, ".long 1\n.p2align 4", "01 00 00 00 00 40 00 7f 00 40 00 7f 00 c0 00 7f"],
  [gfx90a, ".byte .amdgcn.gfx_generation_number, .amdgcn.gfx_generation_stepping, UC_VERSION_GFX12", "09 0a 09"],
  [
    gfx90a,
    "v_mov_b32 v5, .amdgcn.next_free_vgpr\nv_mov_b32 v[.amdgcn.next_free_vgpr], 0\n.long .amdgcn.next_free_vgpr",
    "86 02 0a 7e 80 02 0c 7e 07 00 00 00",
  ],
]) {
  test(`${codec.instructionSet.name}: ${JSON.stringify(text)}`, (t) => t.is(assembleToHex(codec, text), hex));
}

test("a nop follows a branch that gfx1010 would get wrong", (t) => {
  const start = (codec, count) =>
    toHex(codec.assemble(`s_cbranch_scc1 L\n.fill ${count}, 4, 1\nL: s_endpgm`).bytes.subarray(0, 8));
  t.is(start(gfx1010, 63), "40 00 85 bf 00 00 80 bf");
  t.is(start(gfx1010, 62), "3e 00 85 bf 01 00 00 00");
  t.is(start(gfx1030, 63), "3f 00 85 bf 01 00 00 00");
});

test("a branch that lacks that nop is disassembled to the same bytes", (t) => {
  const { sections } = readElf(gfx1010.assembleObject("f: s_cbranch_scc1 63\n.fill 63, 4, 0xbf800000\ns_endpgm"));
  t.is(
    assembleToHex(gfx1010, gfx1010.disassemble(sections)),
    toHex(sections.find(({ name }) => name === ".text").bytes),
  );
});

test("a branch to a local label out of reach is refused in any format", (t) => {
  const text = "s_branch L\n.zero 400000\nL: s_nop 0";
  const wanted = ["a.s:1:10: 'L' is 400000 bytes away, and this branch reaches -131072 to 131068"];
  t.deepEqual(faults(gfx900, text), wanted);
  t.deepEqual(
    faultsOf(() => gfx900.assemble(text, "a.s")),
    wanted,
  );
  t.deepEqual(faults(gfx900, "L: .zero 400000\ns_branch L"), [
    "a.s:2:10: 'L' is -400004 bytes away, and this branch reaches -131072 to 131068",
  ]);
});

test("what would lose bits or mean nothing is refused", (t) => {
  const lines = [".previous", '.ascii "\\x141"', ".fill 1, 8, 0x100000000", ".set ., 8", "UC_VERSION_GFX7 = 1"];
  t.deepEqual(faults(gfx900, [...lines, ".weak a", ".globl a"].join("\n")), [
    "a.s:1:1: '.previous' has no change of section before it",
    "a.s:2:9: '\\x141' does not fit in a byte",
    "a.s:3:13: '0x100000000' does not fit in 32 bits",
    "a.s:4:1: '.' is the current address, and cannot be set: use .org",
    "a.s:5:1: 'UC_VERSION_GFX7' is predefined",
    "a.s:7:8: 'a' already has another binding",
  ]);
});

test("the caller may define variables", (t) => {
  t.is(toHex(gfx900.assemble(".byte N, M\nN = 1\n.byte N", "a.s", { defsym: { N: 4, M: -1n } }).bytes), "04 ff 01");
  t.deepEqual(faults(gfx900, "N:", { defsym: { N: 4 } }), ["a.s:1:1: 'N' is predefined"]);
  t.deepEqual(faults(gfx900, "", { defsym: { "1x": 4 } }), ["cannot define '1x': it is not a name"]);
  t.deepEqual(faults(gfx900, "", { defsym: { N: 0.5 } }), [
    "cannot define 'N': its value must be an integer of at most 64 bits",
  ]);
});

test("an instruction that looks like an assignment never sets a variable", async (t) => {
  const { p } = await loadCodecs("test/runtime/targets/assignments.td");
  t.is(assembleToHex(p, "acc = later\nhi:lo = later\nlater = 3\nx: y = 2\nacc = y"), "03 50 03 51 02 50");
  t.deepEqual(faults(p, "acc = 256\nhi:lo = 256"), [
    "a.s:1:7: '256' is out of range: this operand takes 0 to 255",
    "a.s:2:9: '256' is out of range: this operand takes 0 to 255",
  ]);
});
