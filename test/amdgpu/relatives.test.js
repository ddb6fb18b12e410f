// What sets near processors apart, and other spellings.
// A row has a text, and llvm-mc 22's code for it, and llvm-mc's text for that code if it differs.
import test from "ava";
import { toBytes } from "../support/words.js";
import { testSpellings } from "./support/case-tests.js";
import { codecOf, ours } from "./support/ours.js";
import { RELATIVES } from "./support/processors.js";

const OWN = [
  ["gfx810", "buffer_load_format_d16_xyzw v[1:2], off, s[4:7], s1", "e02c0000 01010100"],
  ["gfx810", "image_load v[5:6], v1, s[8:15] dmask:0xf d16", "f0000f00 80020501"],
  ["gfx904", "v_fma_mix_f32 v0, v1, v2, v3", "d3a00000 040e0501"],
  [
    "gfx950",
    "v_mfma_scale_f32_16x16x128_f8f6f4 a[0:3], v[4:9], v[12:15], a[0:3], v1, v2 op_sel:[1,0,0] cbsz:2 blgp:4",
    "d3ac0800 00020501 d3ad8a00 84021904",
    "v_mfma_scale_f32_16x16x128_f8f6f4 a[0:3], v[4:9], v[12:15], a[0:3], v1, v2 op_sel:[1,0,0] op_sel_hi:[0,0,0] cbsz:2 blgp:4",
  ],
  ["gfx950", "v_cvt_scalef32_pk_fp4_f32 v1, -v1, v2, s3 op_sel:[0,0,1,1]", "d23d6001 200e0501"],
  ["gfx950", "v_cvt_scalef32_pk32_f32_fp6 v[2:33], v[2:7], v6", "d2560002 00020d02"],
  ["gfx950", "v_bitop3_b32 v5, v1, v2, s3 bitop3:0xa5", "d2340405 b00e0501"],
  ["gfx950", "v_permlane16_swap_b32 v1, v2 fi:1", "d1990801 00000102", "v_permlane16_swap_b32_e64 v1, v2 fi:1"],
  ["gfx950", "ds_read_b96_tr_b6 v[1:3], v0", "d9c20000 01000000"],
  ["gfx950", "buffer_load_dwordx4 off, s[8:11], s3 lds", "e05d0000 03020000"],
  ["gfx1012", "v_dot4c_i32_i8 v5, v1, v2", "1a0a0501"],
  ["gfx1013", "image_bvh_intersect_ray v[4:7], v[9:19], s[4:7]", "f1989f01 00010409"],
  ["gfx1151", "s_add_f32 s5, s1, 0.5", "a005f001"],
  [
    "gfx1151",
    "v_add3_u32_e64_dpp v5, v1, s2, v3 row_shl:1",
    "d6550005 040c04fa ff010101",
    "v_add3_u32_e64_dpp v5, v1, s2, v3 row_shl:1 row_mask:0xf bank_mask:0xf",
  ],
];

const SPELLINGS = [
  ["gfx1250", "ds_load_tr6_b96 v[1:3], v4", "dbec0000 01000004"],
  ["gfx1250", "global_load_tr6_b96 v[127:129], v[4:5], off", "ee1d007c 0000007f 00000004"],
  ["gfx900", "v_pk_add_f16 v0, v1, v2 noclamp", "d38f4000 18020501", "v_pk_add_f16 v0, v1, v2"],
  [
    "gfx900",
    "s_waitcnt vmcnt_sat(3) & lgkmcnt_sat(2) expcnt_sat(1)",
    "bf8c0213",
    "s_waitcnt vmcnt(3) expcnt(1) lgkmcnt(2)",
  ],
  ["gfx900", "flat_load_dword v0, v[2:3] inst_offset:16", "dc500010 00000002", "flat_load_dword v0, v[2:3] offset:16"],
  [
    "gfx1200",
    "global_load_b32 v0, v[2:3], off inst_offset:-16",
    "ee05007c 00000000 fffff002",
    "global_load_b32 v0, v[2:3], off offset:-16",
  ],
  [
    "gfx1200",
    "bvh_intersect_ray v[4:7], [v9, v10, v[11:13], v[14:16], v[17:19]], s[4:7]",
    "d3c64010 11000804 0e0b0a09",
    "image_bvh_intersect_ray v[4:7], [v9, v10, v[11:13], v[14:16], v[17:19]], s[4:7]",
  ],
  ["gfx908", "v_accvgpr_read_b32 v2, acc3", "d3d84002 18000103", "v_accvgpr_read_b32 v2, a3"],
  ["gfx900", "s_mov_b64 [vcc_lo,vcc_hi], [exec_lo, exec_hi]", "beea017e", "s_mov_b64 vcc, exec"],
  ["gfx900", "s_mov_b32_e32 s0, 1", "be800081", "s_mov_b32 s0, 1"],
  [
    "gfx900",
    "tbuffer_load_format_x v1, off, s[4:7], dfmt:15, nfmt:2, s1",
    "e9780000 01010100",
    "tbuffer_load_format_x v1, off, s[4:7], s1 format:[BUF_DATA_FORMAT_RESERVED_15,BUF_NUM_FORMAT_USCALED]",
  ],
  [
    "gfx900",
    "v_pk_add_f16 v0, v1, v2 op_sel:[1] op_sel_hi:[1]",
    "d38f4800 08020501",
    "v_pk_add_f16 v0, v1, v2 op_sel:[1,0] op_sel_hi:[1,0]",
  ],
  [
    "gfx900",
    "v_pk_add_f16 v0, v1, v2 op_sel:[0,1,0] op_sel_hi:[0,1,1]",
    "d38f5000 10020501",
    "v_pk_add_f16 v0, v1, v2 op_sel:[0,1] op_sel_hi:[0,1]",
  ],
  [
    "gfx900",
    "v_mov_b32_sdwa v5, v1 dst_sel:5 dst_unused:0",
    "7e0a02f9 00060501",
    "v_mov_b32_sdwa v5, v1 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD",
  ],
  [
    "gfx942",
    "v_smfmac_f32_16x16x64bf8fp8 v[0:3], a[2:3], v[4:7], v1",
    "d3f90000 0c060902",
    "v_smfmac_f32_16x16x64_bf8_fp8 v[0:3], a[2:3], v[4:7], v1",
  ],
  [
    "gfx1100",
    "tbuffer_load_format_x v4, off, s[12:15], s3 format:[BUF_DATA_FORMAT_32, BUF_NUM_FORMAT_FLOAT]",
    "e8b00000 03030400",
    "tbuffer_load_format_x v4, off, s[12:15], s3 format:[BUF_FMT_32_FLOAT]",
  ],
  ["gfx1100", "scratch_load_b32 v5, v1, null", "dc510000 05fc0001", "scratch_load_b32 v5, v1, off"],
  ["gfx1100", "v_xor_add_u32 v5, v1, v2, s3", "d6450005 000e0501", "v_xad_u32 v5, v1, v2, s3"],
  [
    "gfx1200",
    "s_load_b32 s5, s[4:5], s0 scope:2",
    "f4400142 00000000",
    "s_load_b32 s5, s[4:5], s0 offset:0x0 scope:SCOPE_DEV",
  ],
];

testSpellings(
  [...OWN, ...SPELLINGS].map(([processor, text, code, printed = text]) => [processor, text, code, printed]),
);

test("the nearest processor has none of those instructions", async (t) => {
  const bases = { ...RELATIVES, gfx1012: "gfx1010", gfx1151: "gfx1100" };
  for (const [processor, text] of OWN) t.is((await ours(bases[processor])).assemble(text).code, undefined, text);
});

test("a processor lacks what llvm-mc says that it lacks, and another has it", async (t) => {
  const has = async (processor, mnemonic) => [...(await codecOf(processor)).encoder.mnemonics].includes(mnemonic);
  for (const [lacking, mnemonic, other] of [
    ["gfx904", "v_mad_mix_f32", "gfx900"],
    ["gfx9-generic", "v_mad_mix_f32", "gfx900"],
    ["gfx9-generic", "v_fma_mix_f32", "gfx904"],
    ["gfx950", "v_mfma_f32_16x16x8_xf32", "gfx942"],
    ["gfx9-4-generic", "v_cvt_f32_fp8", "gfx942"],
    ["gfx9-4-generic", "v_mfma_f32_16x16x32_fp8_fp8", "gfx942"],
    ["gfx1150", "s_minimum_f32", "gfx1200"],
  ])
    t.deepEqual([await has(lacking, mnemonic), await has(other, mnemonic)], [false, true], `${lacking} ${mnemonic}`);
});

test("an image instruction needs its dim from GFX10", async (t) => {
  const tdgen = await ours("gfx1030");
  t.deepEqual(tdgen.assemble("image_load v0, v0, s[0:7] dmask:1"), {
    error: "expected 'dim', found the end of the line",
  });
});

test("a listing names a scaled product whose unused bits are set, as AMD's own libraries have it", async (t) => {
  const { codec } = await ours("gfx950");
  const listing = codec.disassemble(toBytes("d3ac6000 00023f16 d3ad0c7c 8a025908"), { listing: true });
  t.is(
    listing.split("//")[0].trim(),
    "v_mfma_scale_f32_16x16x128_f8f6f4 v[124:127], a[8:11], v[44:47], 0, v22, v31 op_sel_hi:[0,0,0] cbsz:4 blgp:4",
  );
});
