import { DecodeTree } from "../../runtime/codec/decode-tree.ts";
import { type Diagnostic, error } from "../../runtime/diagnostics/index.ts";
import { hexBytes } from "../../runtime/diagnostics/wording.ts";
import { remember } from "../../runtime/memo.ts";
import { compatible, fixedBits } from "../model/types/bits.ts";
import type { Instruction, Origin, Processor, Rivals, Target } from "../model/types/index.ts";
import { nameOf, pairAllows } from "./finding.ts";
import { findOverlap } from "./overlap.ts";

/** More than this only repeats one mistake, such as a format that leaves out its opcode. */
const MOST_CONFLICTS = 1000;

type Pair = Omit<Rivals, "isTwin"> & Partial<Rivals>;

/** Every pair of instructions that match one word with equal priority, once however many processors have it. */
export function findConflicts({ processors }: Target): Diagnostic[] {
  const conflicts: Diagnostic[] = [];
  const reported = new Map<Origin, Set<Origin>>();
  const searched = new Set<readonly Instruction[]>();
  for (const processor of processors) {
    if (searched.has(processor.instructions)) continue;
    searched.add(processor.instructions);
    for (const rivals of processor.rivals ?? suspects(processor.instructions)) {
      const { first: a, second: b } = rivals;
      const partners = remember(reported, a.encodingOrigin, () => new Set<Origin>());
      const word = partners.has(b.encodingOrigin) ? undefined : findOverlap(a, b);
      if (word === undefined || pairAllows("decoding-conflict", a, b)) continue;
      partners.add(b.encodingOrigin);
      conflicts.push(describe(processor, rivals, word));
      if (conflicts.length === MOST_CONFLICTS)
        return [...conflicts, error(`stopped after ${MOST_CONFLICTS} conflicts`)];
    }
  }
  return conflicts;
}

/** Pairs whose fixed bits agree. */
function* suspects(instructions: readonly Instruction[]): Generator<Pair> {
  const patterns = instructions.map((instruction) => {
    const { mask, match } = fixedBits(instruction);
    return { mask, match, instruction };
  });
  for (const leaf of new DecodeTree(patterns).leaves()) {
    for (let second = 1; second < leaf.length; second++) {
      for (let first = 0; first < second; first++) {
        const [a, b] = [leaf[first], leaf[second]];
        if (a.instruction.form.priority === b.instruction.form.priority && compatible(a, b)) {
          yield { first: a.instruction, second: b.instruction };
        }
      }
    }
  }
}

function describe(processor: Processor, { first: a, second: b, isTwin }: Pair, word: Uint8Array): Diagnostic {
  const [first, second] = [a, b].map(nameOf);
  const remedy = processor.rivals ? "put one in another DecoderNamespace" : "give the one to decode a higher Priority";
  const diagnostic = error(
    `'${second}' and '${first}' both match the bytes ${hexBytes(word)} on ${processor.name}`,
    b.origin.span,
    { message: `'${first}' is defined`, span: a.origin.span },
    { message: `if the overlap is meant, ${remedy}` },
  );
  // LLVM refuses only twins, so only they stop generation.
  return { ...diagnostic, severity: isTwin === false ? "warning" : "error", code: "decoding-conflict" };
}
