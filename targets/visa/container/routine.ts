// A kernel or function, apart from its code: what it declares, and the names that its instructions may use.
import { type bytecode, didYouMean, withArticle } from "tdgen/runtime";

export interface Facts {
  readonly platforms: readonly { readonly name: string; readonly code: number }[];
  readonly register: readonly { readonly bytes: number }[];
  readonly types: readonly { readonly name: string; readonly bytes: number }[];
  readonly pitches: readonly { readonly shape: number; readonly bytes: number }[];
  readonly predefined: readonly Builtin[];
}

/** declarations.td explains the fields. */
export interface Builtin {
  readonly kind: string;
  readonly index: number;
  readonly name: string;
  readonly type: string;
  readonly g4: string;
  readonly isFixed: number;
  readonly grf: number;
  readonly element: number;
  readonly binding: number;
}

/** In the order of their tables. `first` is the index of the first one declared, and `width` that of the count. */
export const TABLES = [
  { part: "general", kind: "general variable", first: 32, width: 32, most: 2 ** 24 },
  { part: "address", kind: "address variable", first: 0, width: 16, most: 0xffff },
  { part: "predicate", kind: "predicate", first: 1, width: 16, most: 0xffff },
  { part: "sampler", kind: "sampler", first: 0, width: 8, most: 31 },
  { part: "surface", kind: "surface", first: 6, width: 8, most: 249 },
] as const;
export type DeclaredNames = (typeof TABLES)[number];
/** A file has this many of the tables before its labels. */
export const TABLES_BEFORE_LABELS = 3;

/** By the number that a file gives each. */
export const LABEL_KINDS = ["label", "subroutine", "callable kernel"];
const LONGEST_NAME = 1023;

export interface Variable extends bytecode.Named {
  readonly index: number;
  /** An index into `Facts.types`. */
  readonly type: number;
  /** It has one of these two. */
  readonly declaration: bytecode.RecordValue | undefined;
  readonly builtin: Builtin | undefined;
}

export interface RoutineLabel extends bytecode.Named {
  readonly index: number;
  readonly attributes: bytecode.RecordValue[];
  /** Where its first use and its definition are. */
  usedBy?: bytecode.RecordValue;
  definedBy?: bytecode.RecordValue;
}

/** A kernel as the finalizer compiled it for one platform. */
export interface MachineCode {
  readonly platform: number;
  readonly parts: Uint8Array[];
}

export class Routine implements bytecode.NameScope {
  readonly name: string;
  readonly isKernel: boolean;
  readonly facts: Facts;
  readonly declarations = new Map<string, bytecode.RecordValue[]>(TABLES.map(({ kind }) => [kind, []]));
  readonly labels: RoutineLabel[] = [];
  readonly inputs: bytecode.RecordValue[] = [];
  readonly attributes: bytecode.RecordValue[] = [];
  /** What `.funcdecl` names. */
  readonly declaredFunctions: string[] = [];
  readonly machineCodes: MachineCode[] = [];
  strings: string[];
  /** Whether it was read from a binary, where no label or string can be added. */
  private isComplete = false;
  /** Braces let a text use a name twice, and a file's names are made to differ. */
  private readonly namesInFile = new Set<string>();
  private readonly stringIndexes = new Map<string, number>();
  private readonly variables = new Map<string, Variable[]>(TABLES.map(({ kind }) => [kind, []]));
  private readonly variablesByName = new Map<string, Variable>();
  private readonly labelsByName = new Map<string, RoutineLabel>();
  /** For each open brace, what the names declared in it meant before. */
  private readonly blocks: Map<string, Variable | undefined>[] = [];

  constructor(name: string, isKernel: boolean, facts: Facts) {
    this.name = name;
    this.isKernel = isKernel;
    this.facts = facts;
    this.strings = [name];
    for (const builtin of facts.predefined) {
      const { kind, index, name, type } = builtin;
      const variable = {
        kind,
        name,
        index,
        type: facts.types.findIndex((each) => each.name === type),
        declaration: undefined,
        builtin,
      };
      this.tableOf(kind)[index] = variable;
      this.variablesByName.set(name, variable);
      if (kind === TABLES[0].kind) this.variablesByName.set(`V${index}`, variable);
    }
    for (const name of this.variablesByName.keys()) this.namesInFile.add(name);
  }

  /** Takes a binary's strings. */
  complete(strings: string[]): void {
    this.strings = strings;
    this.isComplete = true;
    for (let index = strings.length - 1; index >= 0; index--) this.stringIndexes.set(strings[index], index);
  }

  /** Returns why it cannot be declared, if so. A binary file's names need not differ: there, `rename` makes them. */
  declare({ kind, first, most }: DeclaredNames, declaration: bytecode.RecordValue, rename = false): string | undefined {
    const declared = this.declarations.get(kind) as bytecode.RecordValue[];
    const wanted = declaration.named("name").name;
    const name = rename ? unused(wanted, this.variablesByName, declared.length) : wanted;
    const block = this.blocks.at(-1);
    const earlier = this.variablesByName.get(name);
    if (block ? block.has(name) : earlier)
      return `'${name}' is ${earlier?.declaration ? "already declared" : "predefined"}`;
    if (declared.length === most) return `'${name}' is one ${kind} too many: ${most} is the limit`;
    const variable = {
      kind,
      name,
      index: first + declared.length,
      type: declaration.number("type"),
      declaration,
      builtin: undefined,
    };
    const nameInFile = unused(name, this.namesInFile, declared.length);
    this.namesInFile.add(nameInFile);
    declaration.set("name", { kind: "name", name: nameInFile });
    declared.push(declaration);
    block?.set(name, earlier);
    this.tableOf(kind)[variable.index] = variable;
    this.variablesByName.set(name, variable);
    return undefined;
  }

  addLabel(kind: string, wanted: string): RoutineLabel {
    const label = {
      kind,
      name: unused(wanted, this.labelsByName, this.labels.length),
      index: this.labels.length,
      attributes: [],
    };
    this.labels.push(label);
    this.labelsByName.set(label.name, label);
    return label;
  }

  get depth(): number {
    return this.blocks.length;
  }

  openBlock(): void {
    this.blocks.push(new Map());
  }

  closeBlock(): void {
    for (const [name, earlier] of this.blocks.pop() ?? []) {
      if (earlier) this.variablesByName.set(name, earlier);
      else this.variablesByName.delete(name);
    }
  }

  /** The value of an attribute. One that has none is 1. */
  attribute(name: string): number | undefined {
    const node = this.attributes.findLast((each) => each.named("name").name === name);
    return node && ((node.get("value") ?? 1) as number);
  }

  find(kind: string, name: string): bytecode.Named | string {
    const variable = this.variablesByName.get(name);
    if (variable?.kind === kind) return variable;
    if (this.variables.has(kind))
      return variable ? `is ${withArticle(variable.kind)}, and not ${withArticle(kind)}` : "is not declared";
    const fault = faultInName(name);
    if (fault !== undefined) return fault;
    const isLabel = LABEL_KINDS.includes(kind);
    if (this.isComplete && !(isLabel ? this.labelsByName : this.stringIndexes).has(name))
      return "is not in this routine";
    if (!isLabel) return { kind, name };
    const label = this.labelsByName.get(name) ?? this.addLabel(kind, name);
    return label.kind === kind ? label : `is ${withArticle(label.kind)}, and not ${withArticle(kind)}`;
  }

  declares(name: string): boolean {
    return this.variablesByName.has(name);
  }

  suggest(name: string): string {
    return this.declares(name) ? "" : didYouMean(name, this.variablesByName.keys());
  }

  at(kind: string, index: number): bytecode.Named | undefined {
    if (this.variables.has(kind)) return this.tableOf(kind)[index];
    if (LABEL_KINDS.includes(kind)) return this.labels[index]?.kind === kind ? this.labels[index] : undefined;
    const text = { kind, name: this.strings[index], index };
    return index < this.strings.length ? text : undefined;
  }

  indexOf(named: bytecode.Named): number {
    if ("index" in named) return named.index as number;
    const index = this.stringIndexes.get(named.name) ?? this.strings.push(named.name) - 1;
    this.stringIndexes.set(named.name, index);
    return index;
  }

  /** Notes the labels that an instruction uses or defines. Returns one that it defines for a second time. */
  track(node: bytecode.RecordValue): RoutineLabel | undefined {
    if (!node.record.hasNames) return undefined;
    const defined = node.named<RoutineLabel>("label");
    if (defined?.definedBy) return defined;
    if (defined) defined.definedBy = node;
    const target = node.named<RoutineLabel>("target");
    if (target && "attributes" in target) target.usedBy ??= node;
    for (const label of node.list<RoutineLabel>("targets")) label.usedBy ??= node;
    return undefined;
  }

  /** A callable kernel is in another file. */
  get undefinedLabels(): RoutineLabel[] {
    return this.labels.filter(({ kind, usedBy, definedBy }) => usedBy && !definedBy && kind !== LABEL_KINDS[2]);
  }

  private tableOf(kind: string): Variable[] {
    return this.variables.get(kind) as Variable[];
  }
}

export function faultInName(name: string): string | undefined {
  if (name.includes("\0")) return "holds a zero byte";
  const isLong = name.length > LONGEST_NAME / 3 && new TextEncoder().encode(name).length > LONGEST_NAME;
  return isLong ? `is longer than ${LONGEST_NAME} bytes` : undefined;
}

function unused(wanted: string, taken: { has(name: string): boolean }, hint: number): string {
  let name = wanted;
  for (let suffix = hint; taken.has(name); suffix++) name = `${wanted}_${suffix}`;
  return name;
}
