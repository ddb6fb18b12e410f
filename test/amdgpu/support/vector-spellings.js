// Texts that no disassembler prints, made from one that it does: right ones, boundary ones and wrong ones.
import { withCommas, words } from "./spellings.js";

const OPERANDS = words(`
  v1 v200 v[2:3] v[3:4] [v2,v3] v1.l v1.h v200.h a1 s1 s[2:3] m0 vcc vcc_lo exec null scc
  0 64 65 -16 -17 0x3c00 0xffff 0x10000 0x3f800000 0x3ff00000 0xffffffff 0x3ff0000000000000 0.5 -4.0 1.5 0.15915494
  lit(1) lit(1.0) -s1 |s1| |1| -|0x1234| neg(0.5) sext(1)`);
const SIGNS = ["-$", "|$|", "-|$|", "abs($)", "neg($)", "-abs($)", "neg(|$|)", "neg(abs($))", "sext($)"];
const MODIFIERS = words(`
  clamp mul:1 mul:2 mul:4 div:2 mul:3 high byte_sel:2 dst_sel:BYTE_1 src0_sel:WORD_1 row_mask:3 bound_ctrl:0 fi:1 fi:0
  row_shl:0 row_shr:15 row_share:0 quad_perm:[3,2,1,0] dpp8:[7,6,5,4,3,2,1,0] cbsz:7 abid:16 blgp:1 index_key:1`);
const SCALARS = words("src_scc src_shared_base src_vccz 0x1234");
const BFLOATS = words("0x3e22 0x3e23 0.15915494 0.159 0x3f80");
const TRIES = 6;

export function respell(text, random) {
  const pick = (list) => list[random() % list.length];
  const [, mnemonic, list, modifiers] = /^(\S+) ?((?:\S+, )*(?:[^\s:]+(?::\d+\])?(?=\s|$))?)(.*)$/.exec(text);
  const operands = list === "" ? [] : list.split(", ");
  const stem = mnemonic.replace(/_(e32|e64_dpp|e64|sdwa|dpp)$/, "");
  const line = (name, listed, more = "") => `${name} ${listed.join(", ")}${modifiers}${more}`;
  const changed = (name) => {
    if (operands.length === 0) return line(name, operands);
    const index = random() % operands.length;
    const operand = random() % 4 === 0 ? pick(SIGNS).replace("$", operands[index]) : pick(OPERANDS);
    return line(name, operands.with(index, operand));
  };
  const twice = (source) =>
    line(
      mnemonic,
      operands.map((operand, index) => (index === 0 || (index === 1 && /^(s|vcc)/.test(operand)) ? operand : source)),
    );
  return [
    ...withCommas(text).slice(0, 1),
    ...(/64|cndmask|_co_/.test(stem) ? [twice(pick(SCALARS))] : []),
    ...(/bf16/.test(stem) ? BFLOATS.map((number) => line(mnemonic, operands.with(-2, number))) : []),
    ...["", "_e32", "_e64"].map((suffix) => line(stem + suffix, operands)),
    line(
      stem,
      operands.filter((operand) => !operand.startsWith("vcc")),
    ),
    ...Array.from({ length: TRIES }, () => changed(pick([stem, mnemonic]))),
    ...Array.from({ length: 2 }, () => line(pick([stem, mnemonic]), operands, ` ${pick(MODIFIERS)}`)),
  ];
}
