// Records in the classes of LLVM's Target.td to the target model.
import type { Def, Records } from "../../../dsl/index.ts";
import { fail } from "../../../runtime/diagnostics/index.ts";
import { remember } from "../../../runtime/memo.ts";
import type { Findings } from "../../findings.ts";
import { NO_OBJECTS } from "../objects/objects.ts";
import { Availability } from "../records/features.ts";
import { onlyTarget } from "../records/identity.ts";
import { failAt, flag } from "../records/record-fields.ts";
import type { Conventions, Instruction, PossibleConflict, Target } from "../types/index.ts";
import type { LlvmInstruction } from "./applications.ts";
import { type LlvmEncoding, readEncodings } from "./encodings.ts";
import { featuresCalled, readFeatures } from "./features.ts";
import { LlvmInstructionReader } from "./instructions.ts";
import { processorsInMode } from "./modes.ts";
import { FeatureSearch, type Gated } from "./open-features.ts";
import { OperandKinds } from "./operands.ts";
import { readPrecedence } from "./precedence.ts";
import { type Available, readProcessors } from "./processors.ts";
import { readLlvmRewrites } from "./rewrites.ts";
import { readSupplement, type Supplement } from "./supplement.ts";

/** It holds from early in LLVM's Target.td, which first includes the types of intrinsics. */
export function usesLlvmClasses(records: Records): boolean {
  return records.hasClass("LLVMType") || records.hasClass("InstrInfo");
}

/** `mattr` changes the features of every processor. */
export function readLlvmTarget(records: Records, path: string, mattr: string, findings: Findings): Target {
  const target = onlyTarget(records, `${path} has no def of class Target: give the root file of a target`);
  const supplement = readSupplement(records, target);
  const isReversed = flag(target.def("InstructionSet"), "isLittleEndianEncoding");
  const encodings = readEncodings(records, supplement, isReversed, findings);
  if (encodings.length === 0 && findings.all.length === 0) failAt(target, undefined, whyNoEncodings(records, target));
  const defs = records.derivedFrom("Processor");
  if (defs.length === 0) fail(`${path} has no def of class Processor`);
  const availability = new Availability(readFeatures(records, mattr, supplement));
  const everyone = (1n << BigInt(defs.length)) - 1n;
  const gates = new Map(
    Array.from(supplement.gates, ([namespace, names]) => {
      const features = names.flatMap((name) => featuresCalled(records, name));
      return [namespace, features.reduce((any, feature) => any | availability.ofAll([feature]), 0n)];
    }),
  );
  const gated = encodings.map((each) => ({
    def: each.def,
    gate: (gates.get(each.namespace) ?? everyone) & processorsInMode(each, records, availability),
  }));
  const owners = gated.map(({ def, gate }) => availability.of(def) & gate);
  const precedence = readPrecedence(encodings, owners, supplement);
  const kinds = new OperandKinds(records, target, supplement, availability);
  const reader = new LlvmInstructionReader(kinds);
  const readForGroups = (encoding: LlvmEncoding, index: number): Available<LlvmInstruction>[] =>
    kinds
      .groupsFor(encoding.def)
      .map((group) => [owners[index] & group, reader.read(encoding, precedence.priorities[index], group)]);
  const byGroup = encodings.map((each, index) => findings.attempt(() => readForGroups(each, index)) ?? []);
  // Every group has the same bits, so the first stands for all where bits are compared.
  const read = byGroup.map((each) => each.at(0)?.[1]);

  const instructions = inTableOrder(byGroup.flat());
  const search = new FeatureSearch(defs, availability);
  const indexes = new Map<Instruction | undefined, number>(read.map((each, index) => [each, index]));
  const gatedOf = (instruction: Instruction): Gated => gated[indexes.get(instruction) as number];
  const possibleConflicts = precedence.overlaps.flatMap(({ first: a, second: b, isTwin }): PossibleConflict[] => {
    const [first, second] = [read[a], read[b]];
    // The C++ decoder of a raw operand may refuse the values with which the two would meet.
    if (!first || !second || (!isTwin && first.form.raw.size + second.form.raw.size > 0)) return [];
    const isOneNamespace = encodings[a].namespace === encodings[b].namespace;
    // LLVM refuses only twins in one namespace, so only they stop generation.
    const isRefused = isTwin && isOneNamespace;
    const where = search.whereBoth(gated[a], gated[b], isRefused);
    const remedy = isOneNamespace
      ? "put one in another DecoderNamespace"
      : "list its namespace in a Supplement's Overlapping";
    return where === undefined ? [] : [{ first, second, where, severity: isRefused ? "error" : "warning", remedy }];
  });
  const aliases = records.derivedFrom("MnemonicAlias").map((def): Available<Def> => [availability.of(def), def]);
  const variant = target.defs("AssemblyParserVariants").at(0);
  const syntax = variant?.has("Name") ? variant.string("Name") : "";
  const rewrites = readLlvmRewrites(records, instructions, availability, kinds, syntax);
  const { options } = supplement;
  const processors = readProcessors(defs, availability, { instructions, aliases, rewrites, options }, findings);
  return {
    conventions: conventionsOf(encodings, supplement),
    processors,
    openFeatures: {
      instructions: instructions.flatMap(([, instruction]) => (indexes.has(instruction) ? instruction : [])),
      repeats: byGroup.flatMap((each) => each.slice(1)).map(([, instruction]) => instruction),
      whereBoth: (a, b) => search.whereBoth(gatedOf(a), gatedOf(b), false),
      possibleConflicts,
    },
    rawOperands: reader.rawOperands(),
    leftOutRewrites: rewrites.leftOut,
    findLostBits: () => reader.lostBits(supplement.encoderOperands),
  };
}

function whyNoEncodings(records: Records, target: Def): string {
  const inPieces = records.derivedFrom("Instruction").some((def) => def.has("Inst") && def.typeOf("Inst") === "dag");
  const reason = inPieces
    ? "its instructions have no fixed length: each `Inst` is a dag, and not bits"
    : "no instruction has both a `Size` and bits in `Inst`, so its encodings are written in C++, if it has any";
  return `a codec cannot be generated for '${target.name}': ${reason}`;
}

/** By format and opcode. */
function inTableOrder<T extends Instruction>(all: Available<T>[]): Available<T>[] {
  const formats = new Map<string, number>();
  for (const [, { form }] of all) remember(formats, form.layout.format, () => formats.size);
  const rank = ({ form }: Instruction): number => formats.get(form.layout.format) ?? 0;
  return all.sort(([, a], [, b]) => rank(a) - rank(b) || a.opcode - b.opcode);
}

function conventionsOf(encodings: readonly LlvmEncoding[], { bigEndian, comments, listing }: Supplement): Conventions {
  const sizes = encodings.reduce((all, { template }) => all | template.layout.size, 8);
  const objects = { ...NO_OBJECTS, ...listing };
  return { wordSize: sizes & -sizes, bigEndian, comments, ignoreCase: true, elfMachine: 0, elfFlagsMask: 0, objects };
}
