// What one of LLVM's operands is, given the bits that its field holds. Whatever C++ decides is left raw.

import type { Def, Records } from "../../../dsl/index.ts";
import { memoize, remember } from "../../../runtime/memo.ts";
import { registerCalled } from "../../../runtime/operands/meaning.ts";
import { type Availability, EVERYWHERE, type Processors } from "../records/features.ts";
import { hookModule } from "../records/hook-module.ts";
import { failAt, flag, originOf } from "../records/record-fields.ts";
import type { KindBase, NamedValue, OperandKind, Origin } from "../types/index.ts";
import { BARE, meaningFinder, readMeaning, readNumber, readWording, type Wording } from "./meanings.ts";
import { groupsByNames, readNamedRecords } from "./named-records.ts";
import type { Available } from "./processors.ts";
import { explained, numberKind, orLiteral, rawKind, shapeOf, widthOf } from "./raw.ts";
import { type LlvmRegister, RegisterSets } from "./registers.ts";
import { readEntries } from "./signature.ts";
import type { Supplement } from "./supplement.ts";

const METHODS = ["PrintMethod", "EncoderMethod", "DecoderMethod"];
const ONE_GROUP = [EVERYWHERE];

export class OperandKinds {
  private readonly supplement: Supplement;
  private readonly findMeaning: (names: readonly string[]) => Def | undefined;
  private readonly meanings = new Map<Def, Def | undefined>();
  private readonly sets: RegisterSets;
  private readonly supplied: ReadonlyMap<Def, Def>;
  private readonly readsAltNames: boolean;
  private readonly origin: Origin;
  private readonly namedValues: ReadonlyMap<Def | undefined, readonly Available<NamedValue>[]>;
  private readonly groups: readonly Processors[];
  private readonly kinds = new Map<Def, Map<number | string, OperandKind | string>>();
  private readonly raws = new Map<Def | string, Map<number, OperandKind>>();
  private readonly withLiterals = new Map<OperandKind, OperandKind>();

  constructor(records: Records, target: Def, supplement: Supplement, availability: Availability) {
    const supplied = [...records.derivedFrom("NumberFor"), ...records.derivedFrom("HookFor")];
    this.supplement = supplement;
    this.findMeaning = meaningFinder(supplement.meanings);
    this.sets = new RegisterSets(records);
    this.supplied = new Map(supplied.map((def) => [def.def("For"), def]));
    this.readsAltNames = target.defs("AssemblyParsers").some((def) => flag(def, "ShouldEmitMatchRegisterAltName"));
    this.origin = originOf(target);
    const naming = supplement.meanings.filter((meaning) => meaning.isA("AsRecordNames"));
    this.namedValues = new Map(naming.map((meaning) => [meaning, readNamedRecords(meaning, records, availability)]));
    this.groups = groupsByNames([...this.namedValues.values()].flat());
  }

  /** The groups of processors on which an instruction's operands take the same names. */
  groupsFor(instruction: Def): readonly Processors[] {
    const takesNames = ({ def }: { readonly def: Def }): boolean => this.namedValues.has(this.meaningOf(def));
    return this.groups.length === 1 || readEntries(instruction).some(takesNames) ? this.groups : ONE_GROUP;
  }

  /** The kind, or else the reason why only C++ knows it. `context` is such a reason in how it is used. */
  kind(def: Def, held: number, context?: string, group: Processors = EVERYWHERE): OperandKind | string {
    const supplied = this.supplied.get(def);
    if (context && !supplied) return context;
    const byBits = remember(this.kinds, def, () => new Map<number | string, OperandKind | string>());
    const meaning = this.meaningOf(def);
    const names = this.namedValues.get(meaning);
    return remember(byBits, names ? `${held} ${group}` : held, () => {
      if (supplied) return suppliedKind(supplied, baseOf(def, held), held);
      if (this.supplement.rawOperands.includes(def.name)) return "it is numbered in C++";
      const present = names?.flatMap(([owners, name]) => ((owners & group) === group ? [name] : [])) ?? [];
      if (meaning && !meaning.isA("AsRegister")) return readMeaning(meaning, baseOf(def, held), held, present);
      // A class's decoder is always C++, and can only undo the encodings that its registers state.
      const methods = def.isA("RegisterClass") || (meaning && this.registersOf(def)) ? "" : methodsOf(def);
      if (methods !== "") return methods;
      const registers = this.registersOf(def);
      if (registers) return this.registerKind(def, registers, held);
      if (!def.isA("Operand")) return "its class is chosen in C++";
      return def.dag("MIOperandInfo").args.length > 0
        ? "it has parts without names"
        : numberKind(baseOf(def, held), held);
    });
  }

  /** `raw<simm12>(0x1f)`. `neighbours` are the instruction's other operands. */
  raw(def: Def, held: number, neighbours: readonly { readonly def: Def }[]): OperandKind {
    const { restrictions, literal } = this.supplement;
    const raw = remember(this.rawsOf(def), held, () => {
      const [name, values] = [operandName(def), restrictions.get(stringIn(def, "DecoderMethod"))];
      return explained(rawKind(baseOf(def, held), `raw<${name}>`, held, values), name);
    });
    const isOfType = (operand: Def, type: string): boolean =>
      type !== "" && stringIn(operand, "OperandType").startsWith(type);
    if (!isOfType(def, literal.type) || (literal.marker & ~held) !== 0) return raw;
    if (neighbours.some((other) => isOfType(other.def, literal.holderType))) return raw;
    return remember(this.withLiterals, raw, () => orLiteral(raw, held, literal.marker));
  }

  /** For bits that are no operand's. */
  bits(held: number, prefix = ""): OperandKind {
    const base = { name: `${prefix}Raw${shapeOf(held)}`, origin: this.origin, description: "" };
    return remember(this.rawsOf(prefix), held, () => rawKind(base, `${prefix}raw`, held));
  }

  /** What is supplied reads one field, so an operand that has several cannot be. */
  refuseIfSupplied(def: Def, parts: readonly string[]): void {
    const supplied = this.supplied.get(def);
    if (supplied) failAt(supplied, undefined, `'${operandName(def)}' has the parts ${parts.join(", ")}: supply those`);
  }

  readonly registersOf = memoize((def: Def): readonly LlvmRegister[] | undefined => {
    const registerClass = def.isA("RegisterOperand") ? def.def("RegClass") : def;
    return registerClass.isA("RegisterClass") ? this.sets.members(registerClass) : undefined;
  });

  /** Whether `kind`, which is the operand's, is its registers by name. */
  namesRegisters(def: Def, kind: OperandKind): boolean {
    return kind.type === "names" && kind.runLength !== undefined && this.registersOf(def) !== undefined;
  }

  implied(def: Def, kind: OperandKind, held: number): number {
    return this.namesRegisters(def, kind) ? impliedBits(this.registersOf(def) ?? [], held) : 0;
  }

  wording(def: Def): Wording {
    const meaning = this.meaningOf(def);
    return meaning ? readWording(meaning) : BARE;
  }

  /** For a register, or an operand that needs no bits because its class has one register. */
  onlyRegister(def: Def): LlvmRegister | undefined {
    if (def.isA("Register")) return this.sets.members(def)[0];
    const [only, other] = (methodsOf(def, ["PrintMethod"]) === "" && this.registersOf(def)) || [];
    return only?.name && !other ? only : undefined;
  }

  /** The names of the one register or word that an operand can be, the printed one first. */
  onlyNames(def: Def): readonly string[] {
    const meaning = this.meaningOf(def);
    if (meaning?.isA("AsWords") && meaning.strings("Words").length === 1) return meaning.strings("Words");
    const only = this.onlyRegister(def);
    return only ? this.namesOf(only, def) : [];
  }

  /** The supplement's, unless the description supplies the operand. The printer has the last word on the text. */
  private meaningOf(def: Def): Def | undefined {
    if (this.supplement.meanings.length === 0 || this.supplied.has(def)) return undefined;
    return remember(this.meanings, def, () => {
      const fields = ["PrintMethod", "DecoderMethod", "EncoderMethod"].filter((field) => methodsOf(def, [field]));
      const isPlain = def.isA("Operand") && def.dag("MIOperandInfo").args.length === 0;
      return this.findMeaning([def.name, fields.length > 0 ? def.string(fields[0]) : isPlain ? "printOperand" : ""]);
    });
  }

  private rawsOf(owner: Def | string): Map<number, OperandKind> {
    return remember(this.raws, owner, () => new Map<number, OperandKind>());
  }

  /** A register's names, the printed one first. */
  private namesOf({ name, altNames, namesByIndex }: LlvmRegister, def: Def): string[] {
    const meaning = this.meaningOf(def);
    const index = (meaning?.isA("AsRegister") && meaning.string("NameIndex")) || this.supplement.registerNameIndex;
    const names = [namesByIndex?.get(index) ?? name, name, ...(this.readsAltNames ? altNames : [])];
    return [...new Set(names)].map((each) => this.supplement.registerPrefix + each);
  }

  private registerKind(def: Def, registers: readonly LlvmRegister[], held: number): OperandKind | string {
    const byValue = new Map<number, string>();
    for (const { name, encoding } of registers) {
      if (name === "") return "its registers are named in C++";
      const other = remember(byValue, encoding & held, () => name);
      if (other !== name) return `${other} and ${name} are told apart in C++`;
    }
    if (byValue.size === 0) return "its class is empty";
    const implied = impliedBits(registers, held);
    const byRegister = registers.map((register) => {
      const [own, value] = [this.supplement.registerPrefix + register.name, (register.encoding & held) | implied];
      // To a program a register is the same whichever name is printed.
      return this.namesOf(register, def).map(
        (text, at): NamedValue => (at === 0 && text !== own ? [text, value, registerCalled(own)] : [text, value]),
      );
    });
    // As plain names: the classes that a processor's instructions happen to use are not the registers that it has.
    return {
      ...baseOf(def, held),
      description: `a register of ${operandName(def)}`,
      type: "names",
      isRegisters: false,
      runLength: 1,
      names: [...byRegister.map(([printed]) => printed), ...byRegister.flatMap((names) => names.slice(1))],
    };
  }
}

/** What all the registers' numbers have beyond the field, as 8 is for a field of three bits that holds 8 to 15. */
function impliedBits(registers: readonly LlvmRegister[], held: number): number {
  const beyond = registers[0].encoding & ~held;
  return registers.every(({ encoding }) => (encoding & ~held) === beyond) ? beyond : 0;
}

/** The C++ functions that an operand names, such as `DecoderMethod decodeImm`. */
export function methodsOf(def: Def, fields: readonly string[] = METHODS): string {
  return fields
    .filter((field) => !["", "printOperand"].includes(stringIn(def, field)))
    .map((field) => `${field} ${def.string(field).replace(/^\s*\[.*/s, "(a lambda)")}`)
    .join(", ");
}

/** An operand with no name of its own goes by its class, and by that of its registers. */
export function operandName(def: Def): string {
  const registers = def.isA("RegisterOperand") ? def.def("RegClass") : undefined;
  const parts = def.anonymous ? [def.classes.at(-1), ...(registers ? [operandName(registers)] : [])] : [def.name];
  return parts.join(".").replace(/[^\w.]/g, "_");
}

/** Whether a C++ predicate decides what text the operand takes. */
export function hasOwnParser(def: Def): boolean {
  return def.isA("Operand") && def.def("ParserMatchClass").name !== "ImmAsmOperand";
}

function baseOf(def: Def, held: number): KindBase {
  const origin = { ...originOf(def), isAnonymous: false };
  return { name: `${operandName(def)}_${shapeOf(held)}`, origin, description: "" };
}

function stringIn(def: Def, field: string): string {
  return def.has(field) ? def.string(field) : "";
}

function suppliedKind(def: Def, base: KindBase, held: number): OperandKind {
  if (def.isA("HookFor")) {
    const [module, exported] = [hookModule(def), def.string("Export")];
    const origin = { ...base.origin, span: def.span };
    return { ...base, origin, type: "hook", module, exported, width: widthOf(held) };
  }
  return readNumber(def, base, held);
}
