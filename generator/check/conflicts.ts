import { DecodeTree } from "../../runtime/codec/decode-tree.ts";
import { type Diagnostic, error } from "../../runtime/diagnostics/index.ts";
import { hexBytes } from "../../runtime/diagnostics/wording.ts";
import { remember } from "../../runtime/memo.ts";
import { compatible, fixedBits } from "../model/types/bits.ts";
import type { Instruction, Origin, PossibleConflict, Target } from "../model/types/index.ts";
import { definitionsOf, nameOf, pairAllows } from "./finding.ts";
import { findOverlap } from "./overlap.ts";
import { TOO_MANY_STEPS } from "./pair-search.ts";
import { findStreamOverlap } from "./stream-overlap.ts";

/** More than this only repeats one mistake, such as a format that leaves out its opcode. */
const MOST_CONFLICTS = 1000;

/** Every pair of instructions that match one word with equal priority, once however many processors have it. */
export function findConflicts(target: Target): Diagnostic[] {
  const conflicts: Diagnostic[] = [];
  const counts = { error: 0, warning: 0 };
  const reported = new Map<Origin, Set<Origin>>();
  for (const pair of target.openFeatures?.possibleConflicts ?? possibleConflicts(target)) {
    const { first: a, second: b } = pair;
    if (counts.error === MOST_CONFLICTS) break;
    if (counts[pair.severity] === MOST_CONFLICTS) continue;
    const partners = remember(reported, a.encodingOrigin, () => new Set<Origin>());
    if (partners.has(b.encodingOrigin) || pairAllows("decoding-conflict", a, b)) continue;
    const bytes =
      a.form.stream && b.form.stream
        ? findStreamOverlap(a.form.stream, b.form.stream, target.conventions.bigEndian)
        : findOverlap(a, b);
    if (bytes === undefined) continue;
    partners.add(b.encodingOrigin);
    conflicts.push(describe(pair, bytes));
    if (++counts[pair.severity] < MOST_CONFLICTS) continue;
    conflicts.push({ ...error(`stopped after ${MOST_CONFLICTS} conflicts`), severity: pair.severity });
  }
  return conflicts;
}

/** Pairs whose fixed bits agree. */
function* possibleConflicts({ processors }: Target): Generator<PossibleConflict> {
  const lists = new Set(processors.map(({ instructions }) => instructions));
  const remedy = "give the one to decode a higher Priority";
  // Processors share most of their instructions.
  const paired = new Map<Instruction, Set<Instruction>>();
  for (const { name, instructions } of processors) {
    if (!lists.delete(instructions)) continue;
    for (const [first, second] of withCompatibleBits(instructions)) {
      const partners = remember(paired, first, () => new Set<Instruction>());
      if (partners.has(second)) continue;
      partners.add(second);
      yield { first, second, where: name, severity: "error", remedy };
    }
  }
}

function* withCompatibleBits(instructions: readonly Instruction[]): Generator<readonly [Instruction, Instruction]> {
  const patterns = instructions.map((instruction) => {
    const { mask, match } = fixedBits(instruction);
    return { mask, match, instruction };
  });
  for (const leaf of new DecodeTree(patterns).leaves()) {
    for (let second = 1; second < leaf.length; second++) {
      for (let first = 0; first < second; first++) {
        const [a, b] = [leaf[first], leaf[second]];
        if (a.instruction.form.priority === b.instruction.form.priority && compatible(a, b)) {
          yield [a.instruction, b.instruction];
        }
      }
    }
  }
}

function describe(
  { first, second, where, severity, remedy }: PossibleConflict,
  bytes: Uint8Array | typeof TOO_MANY_STEPS,
): Diagnostic {
  const { span, notes } = definitionsOf(first, second);
  const isKnown = bytes !== TOO_MANY_STEPS;
  const what = isKnown ? `both match the bytes ${hexBytes(bytes)}` : "have too many encodings to compare";
  return {
    severity: isKnown ? severity : "warning",
    message: `'${nameOf(second)}' and '${nameOf(first)}' ${what} on ${where}`,
    span,
    notes: [...notes, { message: `if the overlap is meant, ${remedy}` }],
    code: "decoding-conflict",
  };
}
