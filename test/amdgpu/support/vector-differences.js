// Where tdgen and llvm-mc 22 differ on purpose over the vector ALU. docs/amdgpu.md has the same list.
import { generationOf } from "./processors.js";
import { onGenerations, onProcessors, waiver } from "./waivers.js";

const MODIFIED_NUMBER = /(neg|abs|sext)\((\d|0x)|\|(\d|0x)/;
const MATRIX_SCALAR = /^v_(mfma|wmma).*(scc|src_)/;
const isDpp = (text) => /row_|dpp8|quad_perm/.test(text);

/** Whether a source of a VOP3 encoding has the code for a literal. */
const marksLiteral = (code) =>
  [0, 9, 18].some((shift) => ((Number.parseInt(code.split(" ")[1], 16) >>> shift) & 0x1ff) === 0xff);
const dppLiteral = ({ text, llvm }) => isDpp(text) && /^(cc|d[4-7])/.test(llvm) && marksLiteral(llvm);

const onGfx125 = (pattern) => onProcessors(/^gfx125/, pattern);
const hasWholeRegisters = (processor) => /fake16|^gfx12(?!.*true16)/.test(processor);
const DUAL_DOT = onGfx125(/v_dual_dot2acc/);

export const WAIVERS = [
  // llvm-mc writes lit(1) in 64 bits, and in VOP3 with a code that it cannot decode.
  waiver(51, "encoded", "lit in a 64-bit operand", onGfx125(/^v_\w+(64|sad_|_pk16_b|_pk_\w+f32).*lit\(/)),
  waiver(51, "refused", "lit64 with no room for it", onGfx125(/lit64\(/)),
  waiver(5, "printed", "lit64 for a zero that is always a literal", onGfx125(/^v_fma[am]k_f64.*lit64\(0x0\)/)),
  waiver(14, "encoded", "an inline constant that llvm-mc makes a literal", /^v_cvt_pk_[bf][fp]8_f16\S* \S+ [-\d]/),
  waiver(1, "refused", "64 bits in a pair of singles", /^v_pk_\w+_f32 .*0x3ff0000000000000/),
  waiver(1, "printed", "a literal that llvm-mc will not make inline", /^v_cvt_pk_[bf][fp]8_f16\S* \S+ [-\d]/),
  // llvm-mc takes VOPD3 for a dual dot product, with other constants and banks than for any other pair.
  waiver(24, "printed", "a dual dot product in VOPD3", DUAL_DOT),
  waiver(191, "encoded", "a dual dot product in VOPD", DUAL_DOT),
  waiver(123, "refused", "a dual dot product's banks", DUAL_DOT),
  waiver(151, "accepted", "a dual dot product's constants", DUAL_DOT),
  waiver(2, "accepted", "an inline double's high half", onGfx125(/f64.*0x3ff00000\b.*(::|row_share)/)),
  waiver(113, "accepted", "v1.l for v1", ({ text, processor }) => hasWholeRegisters(processor) && /v1\.l/.test(text)),
  waiver(2, "refused", "a vector source in a scalar function", /^v_s_\w+ \S+ v\d/),

  waiver(3, "printed", "one text for two encodings", /^v_(nop|clrexcp|pipeflush)$/),
  waiver(6, "printed", "a double's spelling for a half", /^v_wmma.*0\.15915494309/),
  waiver(7, "printed", "a scalar as a matrix", MATRIX_SCALAR),
  waiver(3, "printed", "a literal in DPP", dppLiteral),

  waiver(113, "encoded", "a modifier that llvm-mc folds into its number", MODIFIED_NUMBER),

  waiver(118, "refused", "a modifier on a number, with no bit", MODIFIED_NUMBER),
  waiver(25, "refused", "a magnitude with no bit", /^v_(div_scale|interp_p\w+_f32).*(abs|\|)/),
  waiver(8, "refused", "sext with no bit", /sext.*(row_|dpp8)|^v_(cvt_pk_f32_[bf]|ldexp_f16).*sext/),
  waiver(1, "refused", "clamp with no bit", onGenerations(6, 7, /^v_div_scale.* clamp/)),
  waiver(29, "refused", "scc as a result", /^v_(\w+ scc|(\w+_co_|div_scale|mad_\w64)\w+ v\S+ scc)/),
  waiver(11, "refused", "a scalar as a matrix", MATRIX_SCALAR),
  waiver(
    5,
    "refused",
    "a pair for DPP's single register",
    ({ text }) =>
      isDpp(text) &&
      !/64 |64_dpp v\[/.test(text.replace("_e64", "").replaceAll("v64", "")) &&
      /v\[[23]:[34]\]|\[v2,v3\]/.test(text),
  ),
  waiver(
    3,
    "refused",
    "one register for DPP's pair",
    ({ text }) => isDpp(text) && /^v_\w+[fb]64.* v(1|200)\b/.test(text),
  ),
  waiver(20, "refused", "a double that is not exact in 32 bits", /^v_\w+f64.* 0\.15915494\b/),
  waiver(25, "refused", "a literal in DPP", dppLiteral),
  waiver(
    115,
    "refused",
    "a literal in VOP3 before GFX10",
    ({ text, llvm, processor }) =>
      generationOf(processor) < 10 && /lit\(/.test(text) && /^d/.test(llvm) && marksLiteral(llvm),
  ),
  waiver(11, "refused", "a second literal", /^v_.*(mad|fma)[am]k_(?=.*0x1234).*lit\(|lit\(.*(mad|fma)[am]k_/),
  waiver(
    32,
    "refused",
    "a fraction in a 16-bit integer",
    /^v_(\w+[biu]16|cvt_pk_f16_[bf]\w8)\w* .*(\b1\.5|lit\(1\.0\))/,
  ),
  waiver(2, "refused", "32 bits in a half", /^v_(ldexp_f16|wmma_f16)\w* .*0x3f[8f]00000/),
  waiver(7, "refused", "a number that SDWA cuts short", /^v_(\w+[biu]16\w* .*0xffff\b|pk_fmac.*0x3f800000).*src0_sel/),
  waiver(
    571,
    "refused",
    "another encoding's suffix",
    /^(v_(read|write)lane_b32_e32|v_dual_\w+_e32|l?ds_\w+_load_e32|v_interp_\w+_f32_e64) /,
  ),

  waiver(
    150,
    "accepted",
    "modifiers in another order",
    /(_sel:\w+|bank_mask:\w+|dpp8:\S+|wait_exp:\d|_reuse) (clamp|mul|div|\w+_sel|row_mask|index_key)/,
  ),
  waiver(
    69,
    "accepted",
    "vcc left out",
    ({ text }) =>
      /^v_(cmp|cndmask|add|sub)/.test(text) &&
      !/vcc|\bs\d|\bs\[/.test(text) &&
      /^v_(cmp|cndmask|\w+(_co_|[cb]_u32|brev_u32|_[iu]32))/.test(text),
  ),
  waiver(
    131,
    "accepted",
    "a whole register beside a half",
    ({ text }) => /\.[lh]\b/.test(text) && /\bv(1|200)(?![\d.])/.test(text),
  ),
  // Operands that llvm-mc reads in an instruction's relatives, or prints, and that have an encoding.
  waiver(47, "accepted", "lds_direct in a reversed instruction", /rev\w+ .*lds_direct/),
  waiver(10, "accepted", "the magnitude of a double's number", /f64.*\|(0x|\d)/),
  waiver(12, "accepted", "an inline constant as a matrix", /^v_wmma.*(0\.159|0xffffffff|0x3f800000|0x3c00)/),
  waiver(
    46,
    "accepted",
    "an inline 16-bit constant in DPP or SDWA",
    /^v_(\w+16|align).*(0\.159|0x3e22|0x3f80\b).*(row_|dpp8|src0_sel)/,
  ),
  waiver(6, "accepted", "a number in v_cvt_f32_f16", /^v_cvt_f32_f16(_e64)? v\d+, [-\d]/),
  waiver(3, "accepted", "sext of a byte or an exponent", /^v_(cvt_(pk_)?f32_[bf]\w+8|ldexp_f16).*sext/),
  waiver(
    2,
    "accepted",
    "32 bits or lit in a count or a pair",
    /^v_(align.*(0x3f800000|0x10000)$|dot2.*0xffffffff.*dpp8|(dot2acc|align).*lit\()/,
  ),
  waiver(1, "accepted", "m0 as v_writelane's value", /^v_writelane_b32 \S+ m0/),
  waiver(20, "accepted", "_e64 on a lane's move", /^v_(read|write)lane_b32_e64/),
];

/** With those that only the sweep of gfx1251 meets. */
export const ALL_WAIVERS = [
  ...WAIVERS,
  waiver(0, "refused", "one literal at two widths in a 64-bit shift", onGfx125(/rev_[bi]64 .*0x1234, 0x1234/)),
  waiver(0, "refused", "DPP with gfx942's opcode", onGfx125(/^v_cvt_pk_f32_[bf]\w8.*row_share/)),
];

/** The counts on gfx1251, and on gfx1250 with real-true16. */
export const IN_OTHER_MODES = {
  "accepted, 32 bits or lit in a count or a pair": 1,
  "accepted, _e64 on a lane's move": 4,
  "accepted, a dual dot product's constants": 328,
  "accepted, a whole register beside a half": 71,
  "accepted, an inline 16-bit constant in DPP or SDWA": 19,
  "accepted, an inline constant as a matrix": 4,
  "accepted, an inline double's high half": 3,
  "accepted, modifiers in another order": 3,
  "accepted, the magnitude of a double's number": 5,
  "accepted, v1.l for v1": 46,
  "accepted, vcc left out": 4,
  "encoded, a dual dot product in VOPD": 396,
  "encoded, a modifier that llvm-mc folds into its number": 22,
  "encoded, an inline constant that llvm-mc makes a literal": 30,
  "encoded, lit in a 64-bit operand": 94,
  "printed, a dual dot product in VOPD3": 45,
  "printed, a literal in DPP": 1,
  "printed, a literal that llvm-mc will not make inline": 2,
  "printed, lit64 for a zero that is always a literal": 2,
  "refused, 32 bits in a half": 1,
  "refused, 64 bits in a pair of singles": 2,
  "refused, DPP with gfx942's opcode": 1,
  "refused, a double that is not exact in 32 bits": 3,
  "refused, a dual dot product's banks": 233,
  "refused, a fraction in a 16-bit integer": 13,
  "refused, a literal in DPP": 14,
  "refused, a magnitude with no bit": 3,
  "refused, a modifier on a number, with no bit": 21,
  "refused, a pair for DPP's single register": 20,
  "refused, a scalar as a matrix": 1,
  "refused, a second literal": 5,
  "refused, a vector source in a scalar function": 2,
  "refused, another encoding's suffix": 498,
  "refused, lit64 with no room for it": 100,
  "refused, one literal at two widths in a 64-bit shift": 1,
  "refused, one register for DPP's pair": 5,
  "refused, scc as a result": 7,
  "refused, sext with no bit": 3,
};
