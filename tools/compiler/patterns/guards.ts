// Decides a rule's guard, from constants and from what is known of the nodes in its slots.

import type { Node, NodeBuilder } from "../../../runtime/match/node.ts";
import type { DagTerm } from "../../../runtime/match/types.ts";
import type { ValueType } from "../../../runtime/match/value-type.ts";
import { factBuilder } from "../graph/builders.ts";
import type { Patterns } from "./patterns.ts";
import {
  type Build,
  compileBuild,
  compileFold,
  type FoldTerm,
  type TypeOf,
  termsWithin,
  typeIn,
  typeOfTerm,
} from "./terms.ts";

export class Guard {
  private readonly fold: FoldTerm;
  private readonly typeOf: TypeOf;
  private readonly build: Build;
  /** Whether the nodes that it builds can be thrown away. */
  private readonly isPure: boolean;
  /** The slots that it reads. Where nothing is known of them, as is usual, their types alone decide it. */
  private readonly slots: readonly number[];
  /** For each of those, whether it asks for more than its size. */
  private readonly readsBits: readonly boolean[];
  private readonly lastTypes: (ValueType | undefined)[];
  private lastVerdict: boolean | undefined = undefined;

  constructor(term: DagTerm, patterns: Patterns) {
    const { operations } = patterns.table;
    const terms = termsWithin(term);
    this.fold = compileFold(term);
    this.typeOf = typeOfTerm(term);
    this.build = compileBuild(term, patterns);
    this.isPure = terms.every(
      (each) => !("args" in each) || ("op" in each && each.keep === undefined && !operations[each.op]?.hook),
    );
    this.slots = [...new Set(terms.flatMap(slotsNamedBy))];
    const operands = terms.flatMap((each) => ("op" in each && !asksSize(each.op) ? each.args : []));
    this.readsBits = this.slots.map((slot) => [term, ...operands].some((each) => "slot" in each && each.slot === slot));
    this.lastTypes = this.slots.map(() => undefined);
  }

  holds(slots: Node[], builder: NodeBuilder, root: Node): boolean {
    if (!this.isPure) return this.decide(slots, builder, root);
    let isAsBefore = true;
    for (let index = 0; index < this.slots.length; index++) {
      const { hasKnownBits, op, data, type } = slots[this.slots[index]];
      if (this.readsBits[index] && (hasKnownBits || op === "imm" || data === "nuw"))
        return this.decide(slots, factBuilder, root);
      isAsBefore &&= type === this.lastTypes[index];
    }
    if (!isAsBefore || this.lastVerdict === undefined) {
      for (let index = 0; index < this.slots.length; index++) this.lastTypes[index] = slots[this.slots[index]].type;
      this.lastVerdict = this.decide(slots, factBuilder, root);
    }
    return this.lastVerdict;
  }

  private decide(slots: Node[], builder: NodeBuilder, root: Node): boolean {
    const value = this.fold(slots);
    if (value !== undefined) return value === typeIn(this.typeOf, slots).mask;
    const verdict = this.build(slots, builder, root);
    return verdict.op === "imm" && verdict.value === verdict.type.mask;
  }
}

const asksSize = (op: string): boolean => op === "size_of" || op === "width";

function slotsNamedBy(term: DagTerm): number[] {
  if ("slot" in term) return [term.slot];
  if ("text" in term || typeof term.type === "string") return [];
  return [typeof term.type === "number" ? term.type : term.type.conditionOf];
}
