// Finds a rule that always wins over another.

import { commutations } from "../../model/patterns/commutations.ts";
import { textOfData } from "../../model/patterns/names.ts";
import type { NodePattern, RuleModel, Selection } from "../../model/types/patterns.ts";

/** Rules of `select` compete on what their operands cost, so one hides another only if it uses the same instructions. */
export function competitionKey({ stage, shape, instructions }: RuleModel): string {
  return `${stage} ${shape.op} ${instructions}`;
}

/** The two must have the same `competitionKey`. */
export function hides(earlier: RuleModel, later: RuleModel, { operations }: Selection): boolean {
  const isSame = (): boolean =>
    textOfData([earlier.shape, earlier.guards, earlier.result]) ===
    textOfData([later.shape, later.guards, later.result]);
  if (earlier.stage === "select" || earlier.guards.length > 0)
    return covers(earlier.shape, later.shape, new Map()) && isSame();
  const [specific] = commutations(later.shape, operations);
  return commutations(earlier.shape, operations).some((shape) => covers(shape, specific, new Map()));
}

/** Whether `general` matches every node that `specific` does. */
function covers(general: NodePattern, specific: NodePattern, bound: Map<number, NodePattern>): boolean {
  const { op, value, type, slot, checks, args, typedLike } = general;
  const first = slot === undefined ? undefined : bound.get(slot);
  if (first && (first.slot === undefined || first.slot !== specific.slot)) return false;
  if (slot !== undefined) bound.set(slot, specific);
  return (
    (typedLike === undefined || bound.get(typedLike)?.inferred === specific.inferred) &&
    (type === undefined || type === specific.inferred) &&
    (value === undefined || value === specific.value) &&
    checks.every((check) => specific.checks.includes(check)) &&
    (op === undefined ||
      (op === specific.op &&
        args.length === specific.args.length &&
        args.every((arg, at) => covers(arg, specific.args[at], bound))))
  );
}
