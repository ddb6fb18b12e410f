// Texts to try in place of any operand: right ones, boundary ones and wrong ones.
export const words = (text) => text.trim().split(/\s+/);

const REGISTERS = words(`
  s0 s101 s102 s103 s104 s105 s106 s[3] [s3] ttmp0 ttmp11 ttmp12 ttmp15 ttmp16 v0
  vcc_lo vcc_hi exec_lo exec_hi m0 null flat_scratch_lo flat_scratch_hi xnack_mask_lo xnack_mask_hi tba_lo tma_hi
  vcc exec flat_scratch xnack_mask tba tma
  src_scc vccz src_execz src_shared_base shared_limit src_private_base src_private_limit src_pops_exiting_wave_id
  src_flat_scratch_base_lo src_flat_scratch_base_hi lds_direct
  s[1:2] s[100:101] s[102:103] s[104:105] [s2,s3] ttmp[0:1] ttmp[10:11] ttmp[14:15]
  s[4:6] s[2:4] s[100:102] ttmp[4:6] s[2:5] s[96:99] s[100:103] ttmp[8:11] ttmp[12:15]
  s[4:11] s[96:103] ttmp[4:11] ttmp[8:15] s[4:19] s[88:103] ttmp[0:15]`);

const NUMBERS = words(`
  0 1 15 16 31 32 64 65 127 128 255 256 -1 -16 -17 0x3c00 0x7fff 0x8000 0xffef 0xfff0 0xffff 0x10000 -0x8000 -0x8001
  0xfffff 0x100000 -0x100000 -0x100001 0x7fffff 0x800000 -0x800000 -0x800001 0x3f800000 0x7fffffff 0x80000000
  0xfffffff0 0xffffffff 0x100000000 -0x80000000 -0x80000001 0x3ff0000000000000 0xffffffffffffffff 1+2*3 010 0b11
  0.0 -0.0 0.5 -4.0 1.5 0.1 0.15915494 0.15915494309189532 65520.0 1e-10 1e50
  lit(1) lit(-1) lit(1.0) lit(0x100) lit64(1) lit64(0x123456789)`);

export const OPERANDS = [...REGISTERS, ...NUMBERS];

const CACHE_POLICIES = [
  ...words("glc dlc noglc slc nv scale_offset"),
  ...["dlc glc", "glc glc", "nv scale_offset", "nv scope:SCOPE_SE th:TH_LOAD_NT scale_offset", "th:TH_DEFAULT"],
  ...words("RT NT HT LU BYPASS NT_RT").flatMap((hint) =>
    words("CU DEV SYS").flatMap((scope) => [
      `th:TH_LOAD_${hint} scope:SCOPE_${scope}`,
      `scope:SCOPE_${scope} th:TH_LOAD_${hint}`,
    ]),
  ),
];

/** The text with a comma before each modifier, and before each one alone. */
export function withCommas(text) {
  const gaps = Array.from(text.matchAll(/(?<=\s.*[^,\s:&|])(?<!:: \w+) (?=[a-z])/g), ({ index }) => index);
  const at = (places) => places.reduceRight((line, index) => `${line.slice(0, index)},${line.slice(index)}`, text);
  return gaps.length === 0 ? [] : [...new Set([at(gaps), ...gaps.map((gap) => at([gap]))])];
}

const each = (head, tails) => tails.map((tail) => `${head} ${tail}`);

/** Whole instructions, in spellings that no disassembler prints. */
export const OTHER_SPELLINGS = [
  "s_mov_b32 s0, scc",
  ...["", ", 4", ", s4", ", s4 offset:4", ", s4 offset:-4"].flatMap((offset) =>
    [
      "s_load_dword s1, s[2:3]",
      "s_buffer_load_dword s1, s[4:7]",
      "s_atomic_add s1, s[2:3]",
      "s_atc_probe 1, s[2:3]",
    ].flatMap((head) => each(head + offset, ["", ...CACHE_POLICIES])),
  ),
  ...each("s_add_u32 s0,", ["0x100, 0x100", "0x100, 0x101", "1.5, 0x3fc00000", "lit(1), lit(1)", "lit(1), lit(2)"]),
  ...each("s_fmaak_f32 s0, s1,", ["0x100, 0x100", "0x100, 0x101", "1, 2"]),
  ...each("s_waitcnt", ["lgkmcnt(1) vmcnt(2)", "vmcnt(1) & expcnt(2)", "vmcnt(1), lgkmcnt(0)", "expcnt(8)", "cnt(0)"]),
  ...each("s_waitcnt", ["vmcnt(15)", "vmcnt(16)", "vmcnt(64)", "lgkmcnt(16)", "lgkmcnt(64)", "vmcnt(-1)", ""]),
  ...each("s_waitcnt_depctr", ["depctr_va_vcc(0) & depctr_sa_sdst(0)", "depctr_hold_cnt(0)", "depctr_va_vdst(16)"]),
  ...each("s_delay_alu", ["instid0(NO_DEP)", "instskip(SAME) | instid0(VALU_DEP_1)", "instid1(SKIP_1)"]),
  ...each("s_getreg_b32 s0,", ["hwreg(1, 0, 32)", "hwreg(64)", "hwreg(1, 32, 1)", "hwreg(1, 0, 0)", "hwreg(1, 0, 33)"]),
  ...each("s_getreg_b32 s0,", ["{id: 1, offset: 2, size: 3}", "{size: 3, id: 1}", "{id: 1}"]),
  ...each("s_sendmsg", [
    "sendmsg(1)",
    "sendmsg(2, 1)",
    "sendmsg(MSG_GS, 1)",
    "sendmsg(2, GS_OP_CUT, 3)",
    "sendmsg(16)",
  ]),
  ...each("s_sendmsg", ["sendmsg(MSG_GS)", "sendmsg(MSG_GS, GS_OP_NOP)", "sendmsg(MSG_GS, GS_OP_EMIT)"]),
  ...each("s_sendmsg", ["sendmsg(MSG_GS_DONE, GS_OP_NOP, 0)", "sendmsg(MSG_INTERRUPT, 0)", "sendmsg(MSG_SYSMSG, 2)"]),
  ...each("s_set_gpr_idx_mode", ["gpr_idx()", "gpr_idx(DST, SRC0)", "gpr_idx(DST, DST)"]),
  ...each("s_version", ["UC_VERSION_W32_BIT | UC_VERSION_GFX11", "4 | UC_VERSION_MDP_BIT", "UC_VERSION_W64_BIT"]),
];
