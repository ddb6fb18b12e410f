// Decides a rule's guard, from constants and from what is known of the nodes in its slots.

import { blankList, mapList } from "../../../runtime/match/lists.ts";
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
  /** The slots that it reads. Where each is a constant or nothing is known of it, as is usual, the last verdict may serve. */
  private readonly slots: readonly number[];
  /** For each of those, whether it asks for more than its size. */
  private readonly readsBits: readonly boolean[];
  private readonly lastTypes: (ValueType | undefined)[];
  private readonly lastValues: (bigint | undefined)[];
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
    this.readsBits = mapList(this.slots, (slot) =>
      [term, ...operands].some((each) => "slot" in each && each.slot === slot),
    );
    this.lastTypes = blankList(this.slots.length);
    this.lastValues = blankList(this.slots.length);
  }

  holds(slots: Node[], builder: NodeBuilder, root: Node): boolean {
    if (!this.isPure) return this.decide(slots, builder, root);
    const { lastTypes, lastValues } = this;
    for (let index = 0; index < this.slots.length; index++) {
      const node = slots[this.slots[index]];
      const value = this.readsBits[index] && node.op === "imm" ? node.value : undefined;
      if (this.readsBits[index] && value === undefined && (node.hasKnownBits || node.data === "nuw"))
        return this.decide(slots, factBuilder, root);
      if (node.type === lastTypes[index] && value === lastValues[index]) continue;
      lastTypes[index] = node.type;
      lastValues[index] = value;
      this.lastVerdict = undefined;
    }
    this.lastVerdict ??= this.decide(slots, factBuilder, root);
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
