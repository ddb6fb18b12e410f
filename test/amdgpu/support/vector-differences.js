// Where tdgen and llvm-mc differ on purpose. docs/amdgpu.md has the same list. A pattern is tried on the text.
const MODIFIED_NUMBER = /(neg|abs|sext)\((\d|0x)|\|(\d|0x)/;
const MATRIX_SCALAR = /^v_(mfma|wmma).*(scc|src_)/;
const DPP_LITERAL = ({ text, tdgen }) =>
  /no room for a literal/.test(tdgen) || /^v_fma_mix.*, (0x|lit).*dpp8/.test(text);
const because = (pattern) => (difference) => pattern.test(difference.tdgen);

const DELIBERATE = {
  printed: [
    // LLVM prints one text for two encodings, or a double's spelling for a half.
    /^v_(nop|clrexcp|pipeflush)$/,
    /^v_wmma.*0\.15915494309/,
    MATRIX_SCALAR,
    DPP_LITERAL,
  ],
  // A modifier on a number stays a modifier. llvm-mc folds it into the number, or drops it.
  encoded: [MODIFIED_NUMBER],
  refused: [
    ({ text, tdgen }) => MODIFIED_NUMBER.test(text) && !/bus/.test(tdgen),
    // A modifier that has no bit.
    /^v_(div_scale|interp_p\w+_f32).*(abs|\|)/,
    /^v_interp_p2_f16 .*op_sel:\[\d,1/,
    /sext.*(row_|dpp8)|^v_(cvt_pk_f32_[bf]|ldexp_f16).*sext/,
    // A register that cannot be written, or read there, or is too wide for its field.
    /^v_(\w+ scc|(\w+_co_|div_scale|mad_\w64)\w+ v\S+ scc|s_\w+ \S+ v)/,
    MATRIX_SCALAR,
    ({ text, tdgen }) => /row_|dpp8/.test(text) && /this operand takes/.test(tdgen),
    // A number that loses bits.
    because(/cannot be held exactly|must be an integer|does not fit in 16|second literal/),
    /^v_\w+[biu]16\w* .*\b1\.5/,
    /^v_(\w+[biu]16\w* .*0xffff\b|pk_fmac.*0x3f800000).*src0_sel/,
    // A literal where there can be none.
    because(/found 'lit'/),
    DPP_LITERAL,
    // A suffix that names another encoding than the one used.
    because(/has no instruction '\w+_e(32|64)'/),
  ],
  accepted: [
    // Modifiers in another order than llvm-mc prints them.
    /(_sel:\w+|bank_mask:\w+|dpp8:\S+|wait_exp:\d) (clamp|mul|div|\w+_sel|row_mask)/,
    // vcc left out.
    ({ text }) => /^v_(cmp|cndmask|add|sub)/.test(text) && !/vcc|\bs\d|\bs\[/.test(text),
    // A whole register, for its low half, beside a half.
    ({ text }) => /\.[lh]\b/.test(text) && /\bv(1|200)(?![\d.])/.test(text),
    // An operand that llvm-mc reads in an instruction's relatives, or prints, and that has an encoding.
    /rev\w+ .*lds_direct/,
    /f64.*\|(0x|\d)/,
    /^v_(wmma.*(0\.159|0xffffffff|0x3f800000|0x3c00)|\w+16.*0\.159.*(row_|dpp8))/,
    /^v_cvt_f32_f16(_e64)? v\d+, [-\d]/,
    /^v_cvt_(pk_)?f32_[bf]\w+8.*sext/,
    /^v_dot2c.*lit\(/,
    /^v_(align.*0x3f800000$|dot2.*0xffffffff.*dpp8)/,
    /^v_writelane_b32 \S+ m0/,
    /^v_(read|write)lane_b32_e64/,
  ],
};

export function isDeliberate(difference) {
  return DELIBERATE[difference.kind].some((rule) =>
    rule instanceof RegExp ? rule.test(difference.text) : rule(difference),
  );
}
