import type { NodePattern, Selection } from "../types/patterns.ts";
import { product } from "./trees.ts";

/** Each order of the operands that commute. A constant is only ever second. */
export function commutations(shape: NodePattern, operations: Selection["operations"]): NodePattern[] {
  const variants = product(shape.args.map((arg) => commutations(arg, operations)));
  const commutes = operations.get(shape.op ?? "")?.commutes;
  return variants.flatMap((args) => {
    const [a, b, ...rest] = args;
    if (!commutes || b.op === "imm") return { ...shape, args };
    const swapped = { ...shape, args: [b, a, ...rest] };
    return a.op === "imm" ? swapped : [{ ...shape, args }, swapped];
  });
}
