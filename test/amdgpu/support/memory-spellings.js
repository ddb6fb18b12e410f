// Text to try in and after the operands of vector memory instructions, most of it wrong for any one of them.
import { words } from "./spellings.js";

export const OPERANDS = [
  ...["v1", "v255", "v[2:3]", "v[3:4]", "v[254:255]", "v[2:4]", "v[2:5]", "v[2:6]", "v[2:7]", "v[2:9]", "a1", "a[2:3]"],
  ...["s2", "s[2:3]", "s[4:7]", "s[2:5]", "s[4:11]", "ttmp[4:7]", "ttmp2", "vcc", "vcc_lo", "exec", "exec_lo", "m0"],
  ...["off", "null", "0", "-16", "65", "0.5", "src_scc", "[v1, v3]", "[v1, v3, v5]", "[v1, v3, v5, v[6:7]]"],
];

const hints = (kind, names) => words(names).map((name) => `th:TH_${kind}_${name}`);

export const MODIFIERS = [
  ...words("glc slc dlc scc sc0 sc1 nt noglc noslc nv gds nogds lds tfe lwe offen idxen addr64 scale_offset"),
  ...words("unorm r128 a16 d16 da done compr vm row_en scope:SCOPE_SE scope:SCOPE_SYS scope:SCOPE_CU th:TH_DEFAULT"),
  ...[0, 1, -1, 2047, 2048, -2048, -2049, 4095, 4096, -4096, -4097, 65535, 65536].map((n) => `offset:${n}`),
  ...[2 ** 23 - 1, 2 ** 23, -(2 ** 23), -(2 ** 23) - 1].map((n) => `offset:${n}`),
  ...["offset0:255", "offset1:256", "offset0:1 offset1:2", "offset1:2 offset0:1", "slc glc", "offset:4 glc"],
  ...["offset0:1, offset1:2", "offset:4, glc", "th:TH_LOAD_NT, scope:SCOPE_SE", "scope:SCOPE_SYS, th:TH_LOAD_NT"],
  ...["th:TH_LOAD_BYPASS, scope:SCOPE_SYS"],
  ...hints("LOAD", "RT NT HT LU NT_RT RT_NT NT_HT BYPASS WB"),
  ...hints("STORE", "RT NT WB NT_WB LU"),
  ...hints("ATOMIC", "RT RETURN RT_RETURN NT NT_RETURN CASCADE_RT CASCADE_NT"),
  ...["th:TH_LOAD_BYPASS scope:SCOPE_SYS", "scope:SCOPE_SYS th:TH_STORE_BYPASS", "th:TH_LOAD_LU scope:SCOPE_SYS"],
  ...words(`format:22 format:127 format:128 format:[BUF_FMT_32_FLOAT] format:[BUF_FMT_10_11_11_UINT]
    format:[BUF_DATA_FORMAT_32] format:[BUF_NUM_FORMAT_SINT] format:[BUF_NUM_FORMAT_FLOAT,BUF_DATA_FORMAT_32]`),
  ...words(`QUAD_PERM,0,1,2,3 QUAD_PERM,4,0,0,0 SWAP,8 SWAP,3 REVERSE,2 REVERSE,32 BROADCAST,8,7 BROADCAST,8,8
    BITMASK_PERM,"01pip" BITMASK_PERM,"01pi" ROTATE,1,31 FFT,17 FFT,32`).map((mode) => `offset:swizzle(${mode})`),
];
