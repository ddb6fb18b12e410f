// Whatever repeats or allocates in proportion to a value pays here, so that no input runs or grows without end.
import { getHeapStatistics } from "node:v8";
import type { Span } from "../../runtime/diagnostics/index.ts";
import { LIMITS } from "../limits.ts";
import { EvaluationFault } from "./fault.ts";

const STEPS_BETWEEN_CHECKS = 200_000;
const USABLE_HEAP = 0.7;

let spent = 0;
let nextCheck = 0;

/** Ends the whole evaluation. */
export class Exhausted extends EvaluationFault {}

export function resetBudget(): void {
  spent = 0;
  nextCheck = STEPS_BETWEEN_CHECKS;
}

/** A step is about the work of one element of a list. */
export function spend(steps: number, span: Span): void {
  spent += steps;
  if (spent < nextCheck) return;
  if (spent > LIMITS.steps) throw new Exhausted(`evaluation takes more than ${LIMITS.steps} steps`, span);
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  if (used + 8 * steps > limit * USABLE_HEAP) {
    throw new Exhausted("evaluation needs more memory than Node allows (see --max-old-space-size)", span);
  }
  nextCheck = spent + STEPS_BETWEEN_CHECKS;
}
