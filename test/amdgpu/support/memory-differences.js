// Where tdgen and llvm-mc 22 differ on purpose over vector memory instructions. docs/amdgpu.md has the same list.
import { generationOf } from "./processors.js";

/** A rule is a pattern for the text, or a function of the text, the processor and our error. */
const anyOf =
  (...rules) =>
  (text, ...rest) =>
    rules.some((rule) => (rule instanceof RegExp ? rule.test(text) : rule(text, ...rest)));
const on = (generations, pattern) => (text, processor) =>
  generations.includes(generationOf(processor)) && pattern.test(text);

/** We set the cache bits that LLVM's compiler does, and its assembler does not. */
const isWriteBack = (text, processor) => processor === "gfx90a" && text.startsWith("buffer_wbl2");

/** What llvm-mc accepts and we refuse. */
export const refusesMore = anyOf(
  isWriteBack,
  // It loses bits or operands.
  on([6, 7, 8, 9, 10, 11], /buffer.* offset:(4096|65535)$/),
  /^scratch.* src_scc/,
  on([12], /buffer.* src_scc/),
  /^exp mrt0 v1, v2, v3, v4 compr/,
  /^buffer_(wbl2|inv)( sc0)? nt$/,
  on([12], /^flat_atomic\w+ v\S+, v\S+, (s\S+|vcc|exec|null|ttmp\S+) th:TH_ATOMIC_RETURN/),
  // An address or data of the wrong length.
  (text, _, error) => /^image_(sample|gather)/.test(text) && /v\[2:9\]|v\[6:7\]\]/.test(text) && /needs/.test(error),
  /^image_atomic.* tfe/,
  // Spellings that nothing prints.
  /^(global|scratch|flat|cluster).* (null|exec)\b/,
  /^image_sample\w* off,/,
  / (nogds|th:TH_\w+_RT)$/,
  on([7, 8], /^flat.* offset:0$/),
  on([10, 11, 12], /BUF_(DATA|NUM)_FORMAT/),
  (text, processor) => processor === "gfx1010" && /^scratch\w+ off, off.* lds/.test(text),
  // On gfx1250, tensor instructions, runs that go past v255 and those that may start at an odd number are not described.
  /^tensor_|:(25[6-9]|2[6-8]\d)\]|_tr6_b96 v\[\d*[13579]:/,
);

/** What we accept and llvm-mc refuses. */
export const acceptsMore = anyOf(
  isWriteBack,
  // It has no record for an image's longest addresses, nor for every use of tfe.
  /MSAA_ARRAY|^image_atomic.* tfe|^image_(gather4|msaa).* tfe.* d16/,
  on([6, 7, 8, 9], /^image_(sample|gather|get_lod)\S* v\S+, v\[2:[4-9]\]/),
  on([10, 11, 12], /^image_(?!bvh)(?!.* dim:)/),
  (text, processor) => processor === "gfx942" && /atomic\w+_f\d+ a/.test(text),
  // It takes hint 3 at system scope for a bypass, even in an atomic.
  /NT_RETURN scope:SCOPE_SYS/,
);

/** What both accept, and llvm-mc leaves a bit out of. */
export const dropsBits = anyOf(
  isWriteBack,
  (text, processor) => /gfx90a|gfx942/.test(processor) && /atomic\w+_f\d+ (.* scc|.*\ba\[?\d.* sc1)/.test(text),
  on([10], /^buffer_atomic.* dlc/),
);
