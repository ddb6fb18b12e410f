// What selection knows of an instruction on every processor: which operands it deals in, and what it computes.

import { Dag, Def } from "../../../dsl/index.ts";
import type { DagTerm, Meaning } from "../../../runtime/match/types.ts";
import { operandNames } from "../../../runtime/text/template.ts";
import { type Placeholder, readRowSyntax } from "../encodings/row-syntax.ts";
import { assemblyText, flag, intIn, originOf } from "../records/record-fields.ts";
import type { Origin } from "../types/index.ts";
import { Inference } from "./inference.ts";
import { type Scope, termOf } from "./terms.ts";
import { complain, type Site, type Tree, type TreeReader } from "./trees.ts";

export interface InstructionSignature {
  readonly def: Def;
  /** Its `Meaning`. */
  readonly record: Def | undefined;
  /** The names of operands, and of flags' records. An output that is also read is in both. */
  readonly outputs: readonly string[];
  readonly inputs: readonly string[];
  readonly meaning: Meaning | undefined;
  /** The value of the first output, if it is written, and its type. */
  readonly first:
    | { readonly tree: Tree | undefined; readonly output: number; readonly type: string | undefined }
    | undefined;
  readonly cost: number;
  readonly earlyClobber: boolean;
  readonly isSlow: boolean;
  /** By operand, the size of the numbers that a bundle hook finds room for. */
  readonly literalBits: ReadonlyMap<string, number>;
  readonly inFlags: readonly string[];
  readonly modifiers: string;
}

type Placeholders = ReadonlyMap<string, Placeholder>;

const DEFAULT_COST = 16;

/** The operands that have text, and whether each may be left out. */
function listed(instruction: Def, field: string, known: Placeholders): { name: string; isOptional: boolean }[] {
  if (instruction.has("BitPattern")) {
    const role = field === "OutOperandList" ? "IsOutput" : "IsInput";
    const { placeholders } = readRowSyntax(instruction, known);
    return placeholders.flatMap(({ def, entry }) => (flag(def, role) ? { name: entry.name, isOptional: false } : []));
  }
  const { args, names } = instruction.dag(field);
  const written = operandNames(instruction.string("AsmString"));
  return args.flatMap((operand, index) => {
    const name = names[index];
    if (!(operand instanceof Def) || name === undefined || !written.includes(name)) return [];
    return { name, isOptional: operand.isA("Optional") || operand.isA("Inferred") };
  });
}

export function originsOfMeanings(signatures: readonly InstructionSignature[]): Map<Meaning, Origin> {
  return new Map(signatures.flatMap(({ meaning, record }) => (meaning && record ? [[meaning, originOf(record)]] : [])));
}

export function readSignature(
  instruction: Def,
  record: Def | undefined,
  reader: TreeReader,
  flags: readonly string[],
  placeholders: Placeholders,
): InstructionSignature {
  const site: Site = { def: record ?? instruction, field: "Pattern" };
  const sets = (record?.list("Pattern") ?? []).map((set) => {
    if (!(set instanceof Dag) || (set.operator as Def).name !== "set" || set.args.length !== 2) {
      return complain(site, "a meaning is a list of (set $output, value); to only read a flag, name it in Tied");
    }
    const isKnown = set.args[1] !== undefined || set.names[1] !== undefined;
    return {
      target: reader.single(site, set.args[0], set.names[0]),
      value: isKnown ? reader.single(site, set.args[1], set.names[1]) : undefined,
    };
  });
  const read = new Set<string>(record?.strings("Tied"));
  const collect = (tree: Tree): void => {
    if (tree.operator === undefined) for (const name of tree.names) read.add(name);
    tree.args.forEach(collect);
  };
  for (const { value } of sets) if (value) collect(value);
  const written = sets.map(({ target }) => target.names[0]);
  const declared = listed(instruction, "OutOperandList", placeholders).map(({ name }) => name);
  const given = listed(instruction, "InOperandList", placeholders).filter(
    ({ name, isOptional }) => !isOptional || read.has(name),
  );
  const outputs = [...declared, ...flags.filter((name) => written.includes(name))];
  const inputs = [
    ...new Set([...given.map(({ name }) => name), ...[...flags, ...declared].filter((name) => read.has(name))]),
  ];
  const stray = written.find((name) => !outputs.includes(name));
  if (stray !== undefined || written.includes(undefined as unknown as string)) {
    complain(site, `'${instruction.name}' has no output called $${stray ?? ""}`);
  }

  // An input and the output that is tied to it have one name, and may have different types.
  const types = new Inference();
  for (const name of flags) types.unify(site, types.of(name), "i1");
  for (const { target, value } of sets) {
    if (value === undefined) continue;
    types.visit(site, value);
    for (const type of flags.includes(target.names[0]) ? ["i1"] : target.types)
      types.unify(site, types.of(value), type);
  }
  const slots = new Map(inputs.map((name, slot) => [name, slot]));
  let count = inputs.length;
  const scope: Scope = {
    reader,
    types,
    slots,
    zeros: [],
    newSlot: () => count++,
    slotOfType: () => undefined,
    useInstruction: () => complain(site, "a meaning is made of operations, not instructions"),
  };
  const stated = (value: Tree | undefined): Tree | undefined =>
    value?.operator?.libraryName === "reading" ? undefined : value;
  const values = outputs.map((name): DagTerm | undefined => {
    const value = stated(sets[written.indexOf(name)]?.value);
    return value && termOf(site, value, scope);
  });
  const typeOf = (name: string): string =>
    types.of(name).known ??
    (read.has(name) && values.some(Boolean) ? complain(site, `the type of $${name} cannot be inferred`) : "untyped");
  const [first] = sets;
  const output = outputs.indexOf(written[0]);
  return {
    def: instruction,
    record,
    outputs,
    inputs,
    meaning: values.some(Boolean) || read.size > 0 ? { inputs: inputs.map(typeOf), outputs: values } : undefined,
    first: first && {
      tree: stated(first.value),
      output,
      type: first.value ? types.of(first.value).known : first.target.types[0],
    },
    cost: record?.int("Cost") ?? DEFAULT_COST,
    earlyClobber: record !== undefined && flag(record, "EarlyClobber"),
    isSlow: record !== undefined && flag(record, "Slow"),
    literalBits: new Map(
      (instruction.has("BitPattern") ? readRowSyntax(instruction, placeholders).placeholders : []).map(
        ({ def, entry }) => [entry.name, intIn(def, "LiteralBits", 0, 32)],
      ),
    ),
    inFlags: record?.strings("InFlags") ?? [],
    modifiers: record ? assemblyText(record, "Modifiers") : "",
  };
}
