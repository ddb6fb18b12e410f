// Reads the records of threads that run together.
import type { Def } from "../../../dsl/index.ts";
import type { DivergenceRule } from "../../../tools/compiler/graph/divergence.ts";
import type { LaneControl } from "../../../tools/compiler/patterns/tables.ts";
import { assemblyText } from "../records/record-fields.ts";
import type { RuleContext } from "./rules.ts";

export function readLaneControl(def: Def, context: RuleContext): LaneControl {
  const instruction = (field: string, inputs: number): string => {
    context.useInstruction({ def, field }, def.def(field), inputs);
    return def.def(field).name;
  };
  return {
    active: assemblyText(def, "Active"),
    copy: instruction("Copy", 1),
    not: instruction("Not", 1),
    and: instruction("And", 2),
    andNot: instruction("AndNot", 2),
    or: instruction("Or", 2),
    narrow: instruction("Narrow", 1),
    branchIfNone: instruction("BranchIfNone", 1),
  };
}

export function readDivergence(def: Def, { reader }: RuleContext): DivergenceRule {
  const names = (field: string): string[] => def.defs(field).map((each) => reader.nameOf(each));
  return { divergent: names("Divergent"), uniform: names("Uniform"), privateSpaces: def.ints("PrivateSpaces") };
}
