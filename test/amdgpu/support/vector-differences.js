// Where tdgen and llvm-mc differ on purpose. docs/amdgpu.md has the same list.
const DELIBERATE = {
  printed: [
    ({ text }) => /^v_(nop|clrexcp)$/.test(text),
    ({ text }) => /^v_wmma.*0\.15915494309/.test(text),
    ({ text }) => /^v_mfma.*src_/.test(text),
  ],
  encoded: [
    // A modifier on a constant stays a modifier. llvm-mc folds it into the number, or drops it.
    ({ text }) => /(neg|abs|sext)\((\d|0x)|\|(\d|0x)/.test(text),
  ],
  refused: [
    ({ text, tdgen }) => /-\|0x|\|1\||neg\(0\.5|sext\(1\)/.test(text) && !/bus/.test(tdgen),
    // A modifier that has no bit, or a register that is too wide for its field or cannot be written.
    ({ text }) => /^v_(div_scale|interp_p\w+_f32).*(abs|\|)|sext.*(row_|dpp8)/.test(text),
    ({ text }) => /^v_(cmp\w+ scc|\w+_co_\w+ v\S+ scc|mfma.*(scc|src_)|s_\w+ \S+ v)/.test(text),
    ({ text, tdgen }) => /row_|dpp8/.test(text) && /this operand takes|no room for a literal/.test(tdgen),
    ({ tdgen }) => /second literal/.test(tdgen),
    // A number that loses bits.
    ({ tdgen }) => /cannot be held exactly|must be an integer|does not fit in 16/.test(tdgen),
    // A literal where there can be none, of which llvm-mc writes only the marker.
    ({ text, tdgen }) => /lit\(/.test(text) && /found 'lit'/.test(tdgen),
    ({ text }) => /[biu]16.* 0xffff\b.*src0_sel/.test(text),
    // A suffix that names another encoding than the one used.
    ({ tdgen }) => /has no instruction '\w+_e(32|64)'/.test(tdgen),
  ],
  accepted: [
    ({ text }) => /rev\w+ .*lds_direct/.test(text),
    // Modifiers in another order than llvm-mc prints them.
    ({ text }) => /(_sel:\w+|bank_mask:\w+|dpp8:\S+|wait_exp:\d) (clamp|mul|div|\w+_sel|row_mask)/.test(text),
    ({ text }) => /f64.*\|(0x|\d)/.test(text),
    ({ text }) => /^v_dot2c.*lit\(/.test(text),
    // vcc left out.
    ({ text }) => /^v_(cmp|cndmask|add|sub)/.test(text) && !/vcc|\bs\d|\bs\[/.test(text),
    // A whole register, for its low half, beside a half.
    ({ text }) => /\.[lh]\b/.test(text) && /\bv(1|200)(?![\d.])/.test(text),
    ({ text }) => /^v_(read|write)lane_b32_e64/.test(text),
  ],
};

export function isDeliberate(difference) {
  return DELIBERATE[difference.kind].some((rule) => rule(difference));
}
