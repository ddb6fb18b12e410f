// Expected lines are llvm-objdump 22's.
import test from "ava";
import gfx1250 from "tdgen/amdgpu/gfx1250";

const LISTED = [
  "s_set_vgpr_msb 0x79",
  "v_fma_f32 v0 /*v256*/, -v1 /*v257*/, |v2 /*v514*/|, v3 /*v771*/",
  "v_fmamk_f32 v0 /*v256*/, v1 /*v257*/, 0x1234, v2 /*v770*/",
  "v_add_f64_e32 v[0:1] /*v[256:257]*/, v[2:3] /*v[258:259]*/, v[254:255] /*v[766:767]*/",
  "v_dual_add_f32 v0 /*v256*/, v1 /*v257*/, v2 /*v514*/ :: v_dual_fmamk_f32 v1 /*v257*/, v2 /*v258*/, 0x1234, v3 /*v771*/",
  "v_wmma_ld_scale_paired_b32 v1, v2",
  "ds_store_2addr_b32 v1 /*v257*/, v2 /*v514*/, v3 /*v771*/",
  "global_store_b32 v0 /*v256*/, v1 /*v513*/, s[0:1]",
  "buffer_store_b32 v0 /*v256*/, v1 /*v257*/, s[0:3], s4 offen",
  "s_branch 1",
  "v_mov_b32_e32 v0, v1",
];
const plain = LISTED.map((line) => `${line.replace(/ \/\*.*?\*\//g, "")}\n`).join("");
const { bytes } = gfx1250.assemble(plain);

test("a listing shows the registers that s_set_vgpr_msb selects, up to a branch", (t) => {
  const listing = gfx1250.disassemble([{ name: ".text", address: 0, bytes, symbols: [] }], { listing: true });
  const lines = Array.from(listing.matchAll(/^\t(.*?) *\/\/ \w+:/gm), ([, text]) => text);
  t.deepEqual(lines, LISTED);
});

test("other text has no such comments, and the assembler passes over them", (t) => {
  t.is(gfx1250.disassemble(bytes), plain);
  t.deepEqual(gfx1250.assemble(LISTED.join("\n")).bytes, bytes);
});
