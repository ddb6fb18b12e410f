// Reads the records of threads that run together.
import type { Def } from "../../../dsl/index.ts";
import type { DivergenceRule } from "../../../tools/compiler/graph/divergence.ts";
import type { LaneControl, ThreadFrameRules } from "../../../tools/compiler/patterns/tables.ts";
import { operationName } from "../records/operation-name.ts";
import { assemblyText, failAt, intIn } from "../records/record-fields.ts";
import { readFixedRegister } from "./conventions.ts";
import type { RuleContext } from "./rules.ts";

function instructionIn(def: Def, field: string, inputs: number, context: RuleContext): string {
  context.useInstruction({ def, field }, def.def(field), inputs);
  return def.def(field).name;
}

export function readLaneControl(def: Def, context: RuleContext): LaneControl {
  const instruction = (field: string, inputs: number): string => instructionIn(def, field, inputs, context);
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

export function readDivergence(def: Def): DivergenceRule {
  const names = (field: string): string[] => def.defs(field).map(operationName);
  return { divergent: names("Divergent"), uniform: names("Uniform"), privateSpaces: def.ints("PrivateSpaces") };
}

export function readThreadFrame(def: Def, banks: readonly Def[], context: RuleContext): ThreadFrameRules {
  const [spill, other] = def.defs("Spills");
  if (spill === undefined || other)
    failAt(def, "Spills", "a ThreadFrame has one Spill, for the threads' own registers");
  const count = (field: string): number => intIn(def, field, 1, 1 << 24);
  return {
    bank: banks.indexOf(spill.def("Bank")),
    lanes: count("Lanes"),
    scale: count("Scale"),
    reach: count("Reach"),
    reserved: def.defs("Reserved").map((each) => readFixedRegister(each, banks)),
    laneRegisters: def.ints("LaneRegisters"),
    writeLane: instructionIn(def, "WriteLane", 3, context),
    readLane: instructionIn(def, "ReadLane", 2, context),
    groupRegisters: count("GroupRegisters"),
    groupSizeAttribute: def.string("GroupSizeAttribute"),
    largestGroup: count("LargestGroup"),
    groupSizeStep: count("GroupSizeStep"),
    callRegisters: count("CallRegisters"),
    registerStep: count("RegisterStep"),
  };
}
