// Where tdgen and llvm-mc 22 differ on purpose over scalar instructions. docs/amdgpu.md has the same list.
import { onGenerations, waiver } from "./waivers.js";

const wordsIn = (code) => code.split(" ").length;

export const WAIVERS = [
  // A register that the field is too narrow for becomes another.
  waiver(
    5642,
    "refused",
    "a read-only register as the result",
    /^s_(?!cmp_|bitcmp|setvskip|movrels)\w+ (src_|vccz|shared_)/,
  ),
  waiver(
    2697,
    "refused",
    "a read-only register in seven bits",
    /^s_(movrels\w+ |(\w*(load|store|atomic|probe|prefetch|discard|barrier|setreg)\w*) .*)(src_|vccz|shared_)/,
  ),
  waiver(16, "refused", "null as a barrier", /^s_\w*barrier\w* (s2, )?null$/),
  waiver(
    98,
    "refused",
    "GFX10's null as a base, which loses its low bit",
    onGenerations(10, 10, /^(?!s_load\w+ null)s_\w+ (\S+, )?null, /),
  ),

  waiver(
    54,
    "refused",
    "a second literal, which the first replaces",
    /^s_(add_u32 s0, lit\(1\), lit\(2\)|fma[am]k_f32 .*lit\()/,
  ),
  waiver(8939, "refused", "a literal where there can be none", /lit(64)?\(/),
  waiver(4833, "refused", "a fraction in an integer's place", /\d\.\d|1e/),
  waiver(4414, "refused", "more bits than the field has", /0x[\da-f]{5}|-0x8001/),
  waiver(765, "refused", "a number too large for a small field", /^s_\w*(probe|prefetch|_rtn_)\w* .*\d/),
  waiver(545, "refused", "an operation that changes the message", onGenerations(11, 12, /sendmsg\(\w+, (?!0(, 0)?\))/)),
  waiver(24, "refused", "noglc where there is no glc", onGenerations(6, 7, /noglc/)),

  waiver(
    1454,
    "accepted",
    "a comma between cache modifiers",
    /\b(dlc|nv|th:\w+|scope:\w+), (glc|th:|scope:|scale_offset)/,
  ),
  waiver(
    617,
    "encoded",
    "lit(1) for 64 bits, which llvm-mc makes a 64-bit literal",
    ({ text, processor, llvm }) => processor === "gfx1250" && /64\b.*\blit\(/.test(text) && wordsIn(llvm) === 3,
  ),
];
