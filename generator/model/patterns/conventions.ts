// Reads moves, frames and calling conventions.

import type { Def } from "../../../dsl/index.ts";
import type { BankRegister, DagTerm } from "../../../runtime/match/types.ts";
import { typeNamed } from "../../../runtime/match/value-type.ts";
import { remember } from "../../../runtime/memo.ts";
import type {
  ArgumentMemory,
  Convention,
  EntryValue,
  FrameRules,
  Harmless,
  Move,
  Passing,
  PatternTable,
} from "../../../tools/compiler/patterns/tables.ts";
import { assemblyText, failAt, flag, intIn } from "../records/record-fields.ts";
import type { RuleContext } from "./rules.ts";
import { complain } from "./trees.ts";

export function readMove(def: Def, banks: readonly Def[], context: RuleContext): Omit<Move, "origin"> {
  const site = { def, field: "Result" };
  const tree = context.reader.single(site, def.dag("Result"));
  const [{ operator, args }, output] =
    tree.operator?.name === "output" ? [tree.args[0], tree.args[1]?.value] : [tree, 0n];
  if (!operator?.isA("Instruction") || args.some((arg) => arg.operator))
    return complain(site, "a move is one instruction");
  context.useInstruction(site, operator, args.length);
  return {
    from: banks.indexOf(def.def("From")),
    to: banks.indexOf(def.def("To")),
    type: def.def("Type").string("TypeName"),
    instruction: operator.name,
    args: args.map(
      ({ text, value }): DagTerm =>
        text !== undefined ? { text } : value === undefined ? { slot: 0 } : { value, type: "i64" },
    ),
    output: Number(output),
    ifUniform: flag(def, "IfUniform"),
  };
}

export function readConvention(def: Def, banks: readonly Def[], exists: (def: Def) => boolean): Convention {
  const passings = (field: string): Passing[] =>
    def
      .defs(field)
      .filter(exists)
      .map((passing) => ({
        bank: banks.indexOf(passing.def("Bank")),
        registers: passing.ints("Registers"),
        when: passing.strings("When"),
        aligned: flag(passing, "Aligned"),
        alignedFrom: intIn(passing, "AlignedFrom", 0, 1023) || undefined,
        fillsGaps: flag(passing, "FillsGaps") || undefined,
        pieceBits: intIn(passing, "PieceBits", 0, 1 << 16) || undefined,
        lanePerRegister: flag(passing, "LanePerRegister"),
      }));
  const lines = (field: string): string[] => def.strings(field).map((line) => assemblyText(def, field, line));
  const entryValues = def
    .defs("EntryValues")
    .filter(exists)
    .map((each) => readEntryValue(each, banks));
  return {
    name: def.string("Name"),
    arguments: passings("Arguments"),
    results: passings("Results"),
    scratch: passings("Scratch"),
    preserved: passings("Preserved"),
    otherNames: def.strings("OtherNames"),
    stackSlot: intIn(def, "StackSlot", 0, 64),
    stackStart: intIn(def, "StackStart", 0, 1024) || undefined,
    mostRegisters: intIn(def, "MostRegisters", 0, 1024),
    vaListSize: intIn(def, "VaListSize", 0, 64),
    variadicSystem: def.string("VariadicSystem") || undefined,
    leastCopy: intIn(def, "LeastCopy", 0, 64) || undefined,
    dropsUnused: def.int("DropsUnused"),
    keptByAttribute: def.string("KeptByAttribute"),
    prologue: lines("Prologue"),
    epilogue: lines("Epilogue"),
    voidEpilogue: lines("VoidEpilogue"),
    reserved: def
      .defs("Reserved")
      .filter(exists)
      .map((each) => ({
        bank: banks.indexOf(each.def("Bank")),
        registers: each.ints("Registers"),
        unlessAttributes: each.strings("UnlessAttributes"),
        unlessInputs: maskOf(each.ints("UnlessInputs")),
        ifInputs: maskOf(each.ints("IfInputs")),
        ifSystem: each.string("IfSystem"),
        note: assemblyText(each, "Note"),
      })),
    converts: def
      .defs("Converts")
      .filter(exists)
      .map((each) => each.string("TypeName")),
    extendsArguments: flag(def, "ExtendsArguments"),
    isEntryPoint: flag(def, "IsEntryPoint") || undefined,
    lacksStack: !flag(def, "HasStack") || undefined,
    notOnSystems: def.strings("NotOnSystems"),
    alignment: 2 ** intIn(def, "AlignmentLog2", 0, 16),
    entryValues,
    argumentMemory:
      def.get("InMemory") === undefined ? undefined : readArgumentMemory(def.def("InMemory"), entryValues),
  };
}

function readEntryValue(def: Def, banks: readonly Def[]): EntryValue {
  const optional = (field: string): number | undefined =>
    def.get(field) === undefined ? undefined : intIn(def, field, 0, 1023);
  const type = def.def("Operation").def("ResultType").string("TypeName");
  if (typeNamed(type).bits === 0) failAt(def, "Operation", "this operation's result must have a type of its own");
  return {
    op: def.def("Operation").name,
    type,
    bank: banks.indexOf(def.def("Bank")),
    register: optional("Register"),
    shift: optional("Shift"),
    bits: intIn(def, "Bits", 0, 1023),
    alignment: 2 ** intIn(def, "AlignmentLog2", 0, 16),
    always: flag(def, "Always"),
    padsTo: intIn(def, "PadsTo", 0, 1023),
    setting: assemblyText(def, "Setting"),
    unlessAttribute: def.string("UnlessAttribute") || undefined,
    stackSetup:
      def.get("StackSetup") === undefined
        ? undefined
        : def.strings("StackSetup").map((line) => assemblyText(def, "StackSetup", line)),
  };
}

function readArgumentMemory(def: Def, entryValues: readonly EntryValue[]): ArgumentMemory {
  const pointer = def.def("Pointer").name;
  const value = entryValues.find(({ op }) => op === pointer);
  return {
    pointer,
    space: def.int("AddressSpace"),
    alignment: value?.alignment ?? failAt(def, "Pointer", `'${pointer}' is not among the convention's EntryValues`),
    rest: def.def("Rest").name,
    restAlignment: 2 ** intIn(def, "RestAlignmentLog2", 0, 16),
  };
}

export function readFixedRegister(def: Def, banks: readonly Def[]): BankRegister {
  return { bank: banks.indexOf(def.def("Bank")), index: intIn(def, "Index", 0, 1023) };
}

export function readFrame(def: Def, banks: readonly Def[], exists: (def: Def) => boolean): FrameRules {
  const optional = (field: string): BankRegister | undefined =>
    def.get(field) === undefined ? undefined : readFixedRegister(def.def(field), banks);
  const alignment = intIn(def, "Alignment", 1, 1 << 12);
  if ((alignment & (alignment - 1)) !== 0) failAt(def, "Alignment", "an alignment must be a power of two");
  return {
    stackPointer: readFixedRegister(def.def("StackPointer"), banks),
    alignment,
    spills: def
      .defs("Spills")
      .filter(exists)
      .map((spill) => ({
        bank: banks.indexOf(spill.def("Bank")),
        type: spill.def("Type").string("TypeName"),
        through: banks.indexOf(spill.def("Through")),
        movedAs: spill.def("MovedAs").string("TypeName"),
      })),
    returnAddress: def.defs("ReturnAddress").map((each) => readFixedRegister(each, banks)),
    temporary: optional("Temporary"),
    framePointer: optional("FramePointer"),
    addressSpace: def.int("AddressSpace"),
    linkSize: intIn(def, "LinkSize", 0, 64) || undefined,
  };
}

export function readCounterparts(defs: readonly Def[]): PatternTable["counterparts"] {
  const byKind = new Map<string, Record<string, string>>();
  for (const def of defs) {
    const ofKind = remember(byKind, def.string("Kind"), (): Record<string, string> => ({}));
    const { name } = def.def("Of");
    if (Object.hasOwn(ofKind, name)) failAt(def, undefined, `'${name}' has two counterparts of one kind`);
    ofKind[name] = def.def("Instruction").name;
  }
  return defs.length > 0 ? Object.fromEntries(byKind) : undefined;
}

function maskOf(bits: readonly number[]): number {
  return bits.reduce((mask, bit) => mask | (1 << bit), 0);
}

export function readHarmless(def: Def): Partial<Harmless> {
  const names = def.strings("Names");
  if (def.isA("HarmlessAttributes")) return { attributes: names };
  if (def.isA("HarmlessFeatures")) return { features: names };
  return def.isA("HarmlessMetadata") ? { metadata: names } : { moduleFlags: names };
}

/** The byte order is the Target's, as in the assembler and the emulator. */
export function readDataLayout(settings: Def, isBigEndian: boolean): string {
  const text = settings.string("DataLayout");
  const other = isBigEndian ? "e" : "E";
  if (text.split("-").includes(other))
    failAt(settings, "DataLayout", `'${other}' is not the Target's byte order, which its BigEndian gives`);
  const pointers = settings.ints("PointerBits").map((bits, space) => `p${space}:${bits}:${bits}`);
  return [...(isBigEndian ? ["E"] : []), ...pointers, text].join("-");
}
