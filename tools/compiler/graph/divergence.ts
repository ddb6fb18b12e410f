// The operations whose result does not simply differ between threads where an operand does.
import type { Node } from "../../../runtime/match/node.ts";

/** targets/prelude/threads.td explains each field. */
export interface DivergenceRule {
  readonly divergent: readonly string[];
  readonly uniform: readonly string[];
  readonly privateSpaces: readonly number[];
}

const LOADS = ["load", "zextload", "sextload", "atomic_load"];
const BY_SPACE = "by its address space";

export class DivergenceRules {
  private readonly byOp = new Map<string, boolean | typeof BY_SPACE>(LOADS.map((op) => [op, BY_SPACE]));
  private readonly privateSpaces: readonly number[];

  constructor(rules: readonly DivergenceRule[]) {
    this.privateSpaces = rules.flatMap(({ privateSpaces }) => privateSpaces);
    for (const { divergent, uniform } of rules) {
      for (const op of divergent) this.byOp.set(op, true);
      for (const op of uniform) this.byOp.set(op, false);
    }
  }

  /** Undefined if its operands decide. */
  of({ op, args }: Node): boolean | undefined {
    const rule = this.byOp.get(op);
    return rule === BY_SPACE ? this.privateSpaces.includes(Number(args[1].value)) || undefined : rule;
  }
}
