// Where tdgen and llvm-mc 22 differ on purpose over vector memory instructions. docs/amdgpu.md has the same list.
import { onGenerations, onProcessors, waiver } from "./waivers.js";

/** We set the cache bits that LLVM's compiler does, and its assembler does not. */
const WRITE_BACK = ["buffer_wbl2's cache bits", onProcessors(/gfx90a/, /^buffer_wbl2/)];
/** Code that llvm-mc prints, and whose text we refuse, is data. */
const unread = (printed, refused, ...rest) => [
  waiver(printed, "printed", ...rest),
  waiver(refused, "refused", ...rest),
];

export const WAIVERS = [
  waiver(7132, "reordered", "modifiers in another order than llvm-mc reads", /./),

  waiver(1, "printed", ...WRITE_BACK),
  waiver(5, "accepted", ...WRITE_BACK),
  waiver(1, "encoded", ...WRITE_BACK),

  waiver(15, "printed", "two spaces before a modifier", /^tensor_stop {2}\w/),

  // llvm-mc loses bits or operands.
  waiver(344, "refused", "an offset too large for its field", onGenerations(6, 11, /buffer.* offset:(4096|65535)$/)),
  waiver(222, "refused", "src_scc as a scratch base", /^scratch.* src_scc/),
  waiver(93, "refused", "src_scc as a buffer's offset", onGenerations(12, 12, /buffer.* src_scc/)),
  waiver(11, "refused", "four registers in a compressed export", /^exp mrt0 v1, v2, v3, v4 compr/),
  waiver(1, "refused", "nt on a cache instruction", /^buffer_(wbl2|inv)( sc0)? nt$/),
  waiver(
    4,
    "refused",
    "an atomic that returns with no result",
    onGenerations(12, 12, /^flat_atomic\w+ v\S+, v\S+, (s\S+|vcc|exec|null|ttmp\S+) th:TH_ATOMIC_RETURN/),
  ),
  waiver(
    45,
    "encoded",
    "scc on a float atomic",
    onProcessors(/gfx90a|gfx942/, /atomic\w+_f\d+ (.* scc|.*\ba\[?\d.* sc1)/),
  ),
  waiver(233, "encoded", "dlc on a buffer's atomic", onGenerations(10, 10, /^buffer_atomic.* dlc/)),

  // An address or data of the wrong length.
  waiver(
    48,
    "refused",
    "a padded image address",
    onGenerations(10, 12, /^image_(sample|gather).*(v\[2:9\]|v\[6:7\]\])/),
  ),
  waiver(2, "printed", "tfe with too few registers", /^image_atomic.* tfe/),

  // Spellings that compilers do not write.
  ...unread(53, 76, "null or exec as a base", /^(global|scratch|flat|cluster).* (null|exec)\b/),
  waiver(144, "refused", "off as a sample's result", /^image_sample\w* off,/),
  waiver(677, "refused", "a default that is spelt out", / (nogds|th:TH_\w+_RT)$/),
  ...unread(2, 2, "lds with no address", onProcessors(/gfx1010/, /^scratch\w+ off, off.* lds/)),

  // llvm-mc has no record for these.
  waiver(455, "accepted", "the longest image addresses", /MSAA_ARRAY/),
  waiver(
    25,
    "accepted",
    "tfe with an atomic or a 16-bit gather",
    /^image_atomic.* tfe|^image_(gather4|msaa).* tfe.* d16/,
  ),
  waiver(
    21,
    "accepted",
    "a long address before GFX10",
    onGenerations(6, 9, /^image_(sample|gather|get_lod)\S* v\S+, v\[2:[4-9]\]/),
  ),
  waiver(4, "accepted", "accumulators in a float atomic", onProcessors(/gfx942/, /atomic\w+_f\d+ a/)),
  waiver(6, "accepted", "hint 3 at system scope in an atomic", /NT_RETURN scope:SCOPE_SYS/),
];
