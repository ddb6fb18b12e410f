// Expected words and texts are llvm-mc 22's.

import test from "ava";
import fc from "fast-check";
import { spell, toBytes } from "../support/words.js";
import { testBothWays, testRefusals, testSpellings } from "./support/case-tests.js";
import { casesIn } from "./support/cases.js";
import { ours } from "./support/ours.js";

const cases = casesIn("vector-cases.txt");

testBothWays(cases);

testSpellings([
  ["gfx1100", "v_lshrrev_b64 v[2:3], src_scc, src_scc", "d73d0002 0001fafd"],
  ["gfx900", "v_cndmask_b32 v0, src_shared_base, v1, src_shared_base", "d1000000 03ae02eb"],
  ["gfx1100", "v_dot2_f32_bf16 v7, v8, 0x3e22, v9", "cc1a4007 1c25f108"],
  ["gfx1100", "v_dot2_f32_bf16 v7, v8, 0.159, v9", "cc1a4007 1c25ff08 00003e23"],
  ["gfx1100", "v_dot2_bf16_bf16 v7, v8, v9, 0.15915494", "d6670007 03e21308"],
  ["gfx900", "v_mov_b32 v0, v1, row_shl:1, row_mask:3", "7e0002fa 3f010101"],
  ["gfx900", "v_add_f32 v0, v1, v2", "02000501"],
  ["gfx900", "v_add_f32 v0, v1, s2", "d1010000 00000501"],
  ["gfx900", "v_add_f32 v0, neg(abs(v1)), v2", "d1010100 20020501"],
  ["gfx900", "v_add_f32 v0, v1, v2 src1_sel:WORD_1", "020004f9 05061601"],
  ["gfx900", "v_fma_f32_e64 v0, v1, v2, |1| clamp", "d1cb8400 02060501"],
  ["gfx900", "v_cmp_lt_f32 v1, v2", "7c820501"],
  ["gfx900", "v_add_f64 v[0:1], 0x3ff00000, v[2:3]", "d2800000 000204f2"],
  ["gfx1030", "v_mov_b32 v0, v1 row_shl:1 bound_ctrl:0", "7e0002fa ff090101"],
  ["gfx1100", "v_mov_b32 v0, v1 row_shl:1 bound_ctrl:0", "7e0002fa ff010101"],
  ["gfx1100", "v_fma_f16 v0, v1, v2, v3 op_sel:[1,0,0,1]", "d6484800 040e0501"],
  ["gfx1100", "v_add_f16_e64 v0.h, v1.l, v2.h", "d5325000 00020501"],
  ["gfx1100", "v_ffbh_u32_e64 v0, v1", "d5b90000 00000101"],
  ["gfx1100", "v_pk_fmac_f16 v4, 0x38003800, v16", "780820f0"],
  ["gfx942", "v_mfma_f32_4x4x1f32 v[0:3], a0, v1, v[4:7]", "d3c20000 0c120300"],
  ["gfx1200", "v_min_f32 v0, v1, v2", "2a000501"],
]);

testRefusals([
  ["gfx900", "v_add_f32 v0, s1, s2", /^the constant bus carries one/],
  ["gfx900", "v_cndmask_b32 v0, s1, v2, vcc", /^the constant bus carries one/],
  ["gfx1030", "v_fma_f32 v0, s1, s2, 1.5", /^the constant bus carries two/],
  ["gfx1030", "v_lshlrev_b64 v[0:1], s1, s[2:3]", /^the constant bus carries one/],
  ["gfx900", "v_fma_f32 v0, v1, v2, 1.5", /^'1.5' is not an inline constant/],
  ["gfx900", "v_fract_f64 v[0:1], 0.1", /^'0.1' cannot be held exactly in 32 bits/],
  ["gfx900", "v_fma_f32_e32 v0, v1, v2, v3", /has no instruction 'v_fma_f32_e32'/],
  ["gfx90a", "v_add_f64 v[1:2], v[2:3], v[4:5]", /^'v\[1:2\]' is misaligned/],
  ["gfx90a", "v_mfma_f32_16x16x1f32 v[0:15], v20, v21, v[2:17]", /^the addend must be the result's registers/],
  ["gfx1030", "v_cmp_lt_f32 vcc, v0, v1", /'vcc_lo' \(the wave size is 32\)/],
  ["gfx1100", "v_add_f16_e64 v0.l, v1.l, v2.l op_sel:[1,0,0]", /^op_sel must agree/],
  ["gfx1100", "v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v2, v2", /^one result must be an even register/],
  ["gfx1100", "v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v3, v5", /^the first sources must be in different banks/],
  ["gfx1100_wave64", "v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v2", /has no instruction 'v_dual_mov_b32'/],
]);

test("words that break a rule are data, also after the same instruction has been printed", async (t) => {
  const { codec } = await ours("gfx900");
  const [twice, twoScalars] = ["d1010000 00000201", "d1010000 00000401"];
  const lines = codec.disassemble(toBytes(`${twice} d1010000 00000402 ${twice} ${twoScalars}`)).split("\n");
  t.is(lines[2], "v_add_f32_e64 v0, s1, s1");
  t.regex(lines[3], /^\.long .*v_add_f32_e64, but the constant bus carries one/);
  t.is(codec.decode(toBytes(twoScalars)), undefined);
});

test("a 16-bit literal keeps the high half that compilers give it", async (t) => {
  const { assemble, disassemble } = await ours("gfx900");
  t.is(disassemble("4e0a02ff ffff8000"), "v_sub_u16_e32 v5, -32768, v1");
  t.deepEqual(assemble("v_sub_u16_e32 v5, -32768, v1"), { code: "4e0a02ff ffff8000" });
});

test("only an object's listing, which is not assembly text, spells that literal as objdump does", async (t) => {
  const { codec } = await ours("gfx900");
  const bytes = toBytes("4e0a02ff ffff8000 ".repeat(4).trim());
  const sections = [{ name: ".text", address: 0, bytes, symbols: [] }];
  const count = (text, pattern) => text.match(pattern)?.length;
  t.is(count(codec.disassemble(sections, { listing: true }), /v5, 0x8000, v1 .* 4E0A02FF FFFF8000$/gm), 4);
  t.is(count(codec.disassemble(sections), /v5, -32768, v1$/gm), 4);
  t.deepEqual([...codec.assemble(codec.disassemble(bytes, { listing: true })).bytes], [...bytes]);
});

for (const processor of new Set(cases.map(([name]) => name))) {
  test(`${processor}: vector instructions with bits flipped come back`, async (t) => {
    const { codec } = await ours(processor);
    const codes = cases.flatMap(([name, code]) => (name === processor ? code : []));
    const flipped = fc.tuple(fc.constantFrom(...codes), fc.array(fc.nat(95), { maxLength: 3 })).map(([code, bits]) => {
      const words = code.split(" ").map((word) => Number.parseInt(word, 16));
      for (const bit of bits) words[(bit >> 5) % words.length] ^= 1 << bit;
      return spell(words);
    });
    const bytes = toBytes(fc.sample(flipped, { seed: 1, numRuns: 1000 }).join(""));
    t.true(bytes.equals(codec.assemble(codec.disassemble(bytes)).bytes));
  });
}
