// Records to the model of selection.

import type { Def, Records } from "../../../dsl/index.ts";
import type { InstructionSpec } from "../../../runtime/match/types.ts";
import { remember } from "../../../runtime/memo.ts";
import { citation } from "../../../tools/compiler/patterns/tables.ts";
import type { Findings } from "../../findings.ts";
import { readPlaceholders } from "../encodings/row-syntax.ts";
import { availabilityAmong, FeatureSet, type SharedResults } from "../records/features.ts";
import { hookModule } from "../records/hook-module.ts";
import { onlyOne } from "../records/identity.ts";
import { operationName } from "../records/operation-name.ts";
import { exportedName, failAt, flag, intIn } from "../records/record-fields.ts";
import type * as model from "../types/index.ts";
import type { HookName, OperationModel, ProcessorSelection, RuleModel, Selection } from "../types/patterns.ts";
import { readBank, readBankBits, readStatedRegisters, refuseFileAsPrefix } from "./banks.ts";
import { Conditions } from "./conditions.ts";
import {
  readConvention,
  readCounterparts,
  readDataLayout,
  readFixedRegister,
  readFrame,
  readHarmless,
  readMove,
} from "./conventions.ts";
import { signatureOf } from "./inference.ts";
import { type InstructionSignature, originsOfMeanings, readSignature } from "./meanings.ts";
import { fileOf, ruleNameCandidates, uniqueNames } from "./names.ts";
import { OperandSpecs } from "./operands.ts";
import { compileRule, type RuleContext, readRules, sizeOf } from "./rules.ts";
import { readDivergence, readLaneControl, readThreadFrame } from "./threads.ts";
import { readTiming } from "./timing.ts";
import { complain, TreeReader, treeOf } from "./trees.ts";

type ProcessorContents = Omit<ProcessorSelection, "id">;

/** Undefined for a description without patterns. */
export function readSelection(records: Records, target: model.Target, findings: Findings): Selection | undefined {
  const settings = onlyOne(records, "Selection");
  if (settings === undefined) {
    const [rule] = records.derivedFrom("Rewrite");
    return rule && failAt(rule, undefined, "a description with patterns needs def : Selection;");
  }
  const processorDefs = target.processors.map(({ origin }) => records.get(origin.record) as Def);
  const availability = availabilityAmong(processorDefs);
  const bankDefs = records.derivedFrom("RegisterBank");
  const banks = bankDefs.map(readBank);
  for (const def of bankDefs) refuseFileAsPrefix(def, records);
  const flags = banks.flatMap(({ name, isFlag }) => (isFlag ? name : []));
  const reader = new TreeReader(records);
  const placeholders = readPlaceholders(records.derivedFrom("Placeholder").filter((def) => def.has("Letter")));

  const meanings = new Map<Def, Def[]>();
  for (const def of records.derivedFrom("Meaning")) {
    const all = remember(meanings, def.def("Of"), () => []);
    const earlier = all.find((other) => (availability.of(other) & availability.of(def)) !== 0n);
    const note = { message: "the first is", span: earlier?.span };
    if (earlier) findings.attempt(() => failAt(def, undefined, `'${def.def("Of").name}' has two meanings`, note));
    all.push(def);
  }
  // An instruction has a signature for each of its meanings. Patterns are read against the first.
  const signatures = new Map<Def, InstructionSignature[]>();
  const signaturesOf = (def: Def): InstructionSignature[] =>
    remember(signatures, def, () =>
      (meanings.get(def) ?? [undefined]).map((meaning) => readSignature(def, meaning, reader, flags, placeholders)),
    );
  const firstSignature = (def: Def): InstructionSignature => signaturesOf(def)[0];
  const context: RuleContext = {
    reader,
    useInstruction(site, instruction, count) {
      const { inputs, first } = firstSignature(instruction);
      if (count !== inputs.length) {
        const list = inputs.map((name) => `$${name}`).join(", ");
        complain(site, `'${instruction.name}' takes ${inputs.length} operands (${list}), not ${count}`);
      }
      return first?.output === 0 ? first.type : undefined;
    },
  };

  const opposites = records.derivedFrom("OppositeBranches").map((def) => [def.def("First"), def.def("Second")]);
  const counterparts = records.derivedFrom("Counterpart");
  const paired = [...opposites.flat(), ...counterparts.flatMap((def) => [def.def("Of"), def.def("Instruction")])];
  findings.attemptEach([...meanings.keys(), ...settings.defs("Uses"), ...paired], firstSignature);
  const selecting = [...meanings.values()]
    .flat()
    .filter((def) => flag(def, "Selects") && signatures.has(def.def("Of")));
  const stated = [
    ...findings.attemptEach(selecting, (def) =>
      ownRule(def, firstSignature(def.def("Of")), availability.of(def), records, context),
    ),
    ...findings
      .attemptEach(records.derivedFrom("Rewrite"), (def) => readRules(def, availability.of(def), context))
      .flat(),
  ]
    .map((rule) => ({ rule, size: sizeOf(rule.shape) }))
    .sort((a, b) => a.rule.cost - b.rule.cost || b.size - a.size)
    .map(({ rule }) => rule);
  const rules = stated.filter(({ stage }) => stage !== "definition");
  const conditions = new Conditions(target.processors);
  const candidatesOf = (rule: RuleModel): string[] =>
    ruleNameCandidates(rule, conditions.of(rule.processors)?.flat() ?? []);
  const ruleNames = uniqueNames(
    rules,
    candidatesOf,
    ({ stage, shape, guards, result, cost, earlyClobber, ...rule }) => [
      [stage, shape, guards, result, cost, earlyClobber],
      [fileOf(rule.origin.span), conditions.of(rule.processors)],
    ],
  );
  const unnamed = findings.attemptEach(records.derivedFrom("Move"), (def) => ({
    def,
    move: readMove(def, bankDefs, context),
  }));
  const moveNames = uniqueNames(
    unnamed,
    ({ def, move }) => [
      def.anonymous ? `move_${banks[move.from].name}_to_${banks[move.to].name}_${move.type}` : def.name,
    ],
    ({ def, move }) => [move, conditions.of(availability.of(def))],
  );
  const moves = unnamed.map(({ def, move }, at) => ({
    def,
    move: { origin: citation(fileOf(def.span), moveNames[at]), ...move },
  }));

  const laneControls = findings.attemptEach(records.derivedFrom("LaneControl"), (def) => ({
    def,
    control: readLaneControl(def, context),
  }));
  const threadFrames = new Map(
    findings.attemptEach(
      records.derivedFrom("ThreadFrame"),
      (def) => [def, readThreadFrame(def, bankDefs, context)] as const,
    ),
  );
  const timing = readTiming(records, target, context, findings);

  const specs = new OperandSpecs(
    banks,
    {
      negated: settings.string("NegatedTag"),
      magnitude: settings.string("MagnitudeTag"),
    },
    (bank, register) =>
      records
        .derivedFrom("Passing")
        .some((def) => def.def("Bank") === bankDefs[bank] && def.ints("Registers").includes(register)),
  );
  const byName = new Map(Array.from(signatures, ([def, all]) => [def.name, all]));
  const described = new Map<model.Form, Map<string, InstructionSpec>>();
  const readProcessor = (present: readonly model.Instruction[], features: FeatureSet): ProcessorContents => {
    const exists = (def: Def): boolean => features.has(def);
    const limits = records
      .derivedFrom("SharedReadLimit")
      .filter(exists)
      .map((def) => ({ only: def.defs("Only"), count: def.int("Count") }));
    const instructions = new Map<string, InstructionSpec>();
    const add = (signature: InstructionSignature, instruction: model.Instruction): void => {
      let limit: number | undefined;
      for (const { only, count } of limits) {
        if (only.length === 0 || only.includes(signature.def)) limit = Math.min(limit ?? count, count);
      }
      const ofForm = remember(described, instruction.form, () => new Map<string, InstructionSpec>());
      const key = `${(signature.record ?? signature.def).id} ${limit}`;
      instructions.set(
        signature.def.name,
        remember(ofForm, key, () => specs.instruction(signature, instruction, limit)),
      );
    };
    const holds = ({ record }: InstructionSignature): boolean => record === undefined || exists(record);
    for (const instruction of present) {
      const signature = byName.get(instruction.origin.record)?.find(holds);
      if (signature !== undefined && !instructions.has(signature.def.name)) add(signature, instruction);
    }
    const isPresent = (name: string): boolean => instructions.has(name);
    const applies = (at: number): boolean =>
      rules[at].instructions.every(isPresent) && features.isAmong(rules[at].processors);
    return {
      instructions,
      bankSizes: findings.attemptEach(records.derivedFrom("BankSize").filter(exists), (def) => ({
        bank: bankDefs.indexOf(def.def("Bank")),
        bits: readBankBits(def),
      })),
      rules: [...rules.keys()].filter(applies),
      moves: moves.filter(({ def, move }) => exists(def) && isPresent(move.instruction)).map(({ move }) => move),
      frames: findings.attemptEach(records.derivedFrom("Frame").filter(exists), (def) => ({
        ...readFrame(def, bankDefs, exists),
        threads: threadFrames.get(def),
      })),
      laneControls: laneControls.flatMap(({ def, control }) => (exists(def) ? control : [])),
      divergence: records.derivedFrom("Divergence").filter(exists).map(readDivergence),
      timing: timing.flatMap(({ rule, needs }) => (needs.every(exists) ? rule : [])),
      harmless: records.derivedFrom("Harmless").filter(exists).map(readHarmless),
      conventions: findings.attemptEach(records.derivedFrom("CallingConv").filter(exists), (def) =>
        readConvention(def, bankDefs, exists),
      ),
    };
  };
  const shared: SharedResults<readonly model.Instruction[], ProcessorContents> = new Map();
  const processors = target.processors.map(({ id, name, instructions }, index): ProcessorSelection => {
    const features = new FeatureSet(name, index, availability);
    return { id, ...features.share(shared, instructions, () => readProcessor(instructions, features)) };
  });
  return {
    operations: new Map(records.derivedFrom("SDNode").map((def) => [operationName(def), readOperation(def, bankDefs)])),
    banks: banks.map(({ names: _, runSyntax: __, ...bank }) => bank),
    statedRegisters: readStatedRegisters(records),
    rules,
    ruleNames,
    definitions: stated.filter(({ stage }) => stage === "definition"),
    meanings: originsOfMeanings([...signatures.values()].flat()),
    moves: new Map(moves.map(({ def, move }) => [move, def.span])),
    operandRecords: specs.records,
    architecture: settings.string("Architecture"),
    dataLayout: readDataLayout(settings, target.conventions.bigEndian),
    oppositeBranches: opposites.map(([first, second]) => [first.name, second.name]),
    counterparts: readCounterparts(counterparts),
    wordBits: intIn(settings, "WordBits", 0, 64),
    scopes: settings.strings("Scopes"),
    separateSpaces: settings.ints("SeparateSpaces"),
    groupSpace: settings.get("GroupSpace") === undefined ? undefined : settings.int("GroupSpace"),
    hasLibrary: flag(settings, "HasLibrary"),
    splitsVectors: flag(settings, "SplitsVectors"),
    branchReach: intIn(settings, "BranchReach", 0, 1 << 30),
    spreadsRegisters: flag(settings, "SpreadsRegisters"),
    hooks: hookOf(settings),
    processors,
  };
}

function hookOf(def: Def): HookName | undefined {
  if (!def.has("Module") || def.string("Module") === "") return undefined;
  return { module: hookModule(def), exported: exportedName(def) };
}

function readOperation(def: Def, banks: readonly Def[]): OperationModel {
  const { result, operands } = signatureOf(def);
  return {
    isOwn: def.libraryName === undefined,
    commutes: flag(def, "Commutes"),
    hasEffects: flag(def, "HasEffects"),
    isLanewise: flag(def, "IsLanewise"),
    intrinsic: def.string("IntrinsicName"),
    arity: operands?.length,
    isUniformlyTyped: [result, ...(operands ?? [])].every((type) => type === "SameType"),
    hook: hookOf(def),
    register: def.isA("FixedRegister") ? readFixedRegister(def, banks) : undefined,
  };
}

/** The rule that selects an instruction wherever its first value is wanted. */
function ownRule(
  def: Def,
  signature: InstructionSignature,
  processors: bigint,
  records: Records,
  context: RuleContext,
): RuleModel {
  const { first } = signature;
  if (first?.tree === undefined) return complain({ def, field: "Pattern" }, "a meaning that selects needs a value");
  const args = signature.inputs.map((name, at) =>
    treeOf({ names: [name], types: signature.meaning?.inputs.slice(at, at + 1) }),
  );
  const call = treeOf({ operator: signature.def, args });
  const result =
    first.output === 0
      ? call
      : treeOf({ operator: records.get("output"), args: [call, treeOf({ value: BigInt(first.output) })] });
  const source = { tree: treeOf({ ...first.tree, types: first.type ? [first.type] : [] }), guards: [], zeros: [] };
  return compileRule({ def, stage: "select", cost: 0, processors, source, guards: [], result }, context);
}
