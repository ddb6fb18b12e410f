// One side of a rule: its value, what it stores and where it jumps.
import type { BankRegister, InstructionTerm } from "../../../runtime/match/types.ts";
import { typeNamed, type ValueType } from "../../../runtime/match/value-type.ts";
import {
  evaluateTerm,
  frozen,
  isAnySet,
  isArithmetic,
  resized,
  sizeOfType,
  type TypedBits,
  typedBits,
  type World,
} from "../../../tools/compiler/patterns/meaning.ts";
import { refuse } from "../../../tools/semantics/table.ts";
import { type BitVector, number, unknownFunction, variable } from "../../../tools/symbolic/expression.ts";
import type { ByteStore, ConditionalJump } from "../../../tools/symbolic/machine-state.ts";
import type { Target } from "../../model/types/index.ts";
import type { RuleModel, Selection } from "../../model/types/patterns.ts";
import { Assignments } from "./assignments.ts";
import { applyInstruction } from "./instructions.ts";
import { SPECIAL_OPERATIONS } from "./operations.ts";
import type { CheckedProcessor } from "./processors.ts";
import type { Asker } from "./shared-answers.ts";

/** What both sides of a rule share. */
export interface RuleSetting {
  readonly target: Target;
  readonly selection: Selection;
  readonly ask: Asker<CheckedProcessor>;
  /** What must be so for the rule to apply. */
  readonly assumptions: BitVector[];
  /** Which of so many ways to hold the next operand. */
  pickHolding(count: number, isConstant: boolean): number;
  fresh(kind: string, bits: number): BitVector;
}

/** The source is evaluated with all that it leaves open chosen one way, and then the other. */
export type SideRole = "result" | "source" | "other source";

export class RuleSide implements World {
  readonly setting: RuleSetting;
  readonly role: SideRole;
  readonly stores: ByteStore[] = [];
  readonly jumps: ConditionalJump[] = [];
  readonly assignments = new Assignments();
  /** When it traps. */
  readonly traps: BitVector[] = [];
  /** When it does what is undefined, such as an access that is not aligned as it says. */
  readonly undefinedCases: BitVector[] = [];
  /** The operations with no definition that it has used, with the sizes of their operands and results. */
  readonly undefinedOperations = new Set<string>();
  /** Says which register an instruction overwrites behind the selector's back. */
  clobber: string | undefined;
  /** The registers in no bank that its instructions without outputs have set. */
  readonly hidden = new Set<string>();
  /** Whether it has left anything open. */
  hasChosen = false;

  constructor(setting: RuleSetting, role: SideRole) {
    this.setting = setting;
    this.role = role;
  }

  garbage(bits: number): BitVector {
    this.hasChosen = true;
    return this.role === "result" ? this.setting.fresh("garbage", bits) : number(this.role === "source" ? 0 : -1, bits);
  }

  instruction(term: InstructionTerm, type: ValueType, args: readonly TypedBits[], modifiers: string): TypedBits {
    return applyInstruction(this, term.instruction, type, args, modifiers);
  }

  operation(op: string, type: ValueType, args: readonly TypedBits[]): TypedBits | undefined {
    const { operations, definitions } = this.setting.selection;
    const defined = definitions.length > 0 ? this.defined(op, type, args) : undefined;
    if (defined) return defined;
    const model = operations.get(op);
    if (model?.hook) refuse("it calls a hook that guarantees nothing");
    const special = model?.isOwn ? undefined : SPECIAL_OPERATIONS.get(op)?.(this, type, args);
    if (special || isArithmetic(op)) return special;
    if (model?.register) return this.fixedRegister(model.register, type);
    if (model?.hasEffects) refuse("it has an effect with no definition");
    const values = args.map((arg) => frozen(arg, this));
    const name = `${op}(${values.map(({ bits }) => bits)}) ${type.bits}`;
    this.undefinedOperations.add(name);
    const bits = unknownFunction(name, sizeOfType(type), values);
    const output = (index: number, wanted: ValueType): TypedBits =>
      typedBits(wanted, unknownFunction(`${name} output ${index}`, sizeOfType(wanted), values));
    return typedBits(type, bits, { output });
  }

  /** The bits of an operand that must not be poison, such as an address. */
  definite({ bits, poison }: TypedBits): BitVector {
    this.undefinedCases.push(isAnySet(poison));
    return bits;
  }

  fixedRegister({ bank, index }: BankRegister, type: ValueType): TypedBits {
    const { banks, statedRegisters } = this.setting.selection;
    const { prefix, bits } = banks[bank];
    const register = statedRegisters.get(prefix + index) ?? { file: prefix, index };
    const read = this.setting.ask(({ machine }) => machine?.semantics.aliasOf(register.file, register.index)?.read);
    const constant = [read].flat(Number.POSITIVE_INFINITY as 1).filter((part) => part !== "same");
    const isConstant = constant.length === 1 && typeof constant[0] === "number";
    const value = isConstant ? number(constant[0] as number, bits) : variable(`${prefix}${index}`, bits);
    return resized(typedBits(typeNamed(`i${bits}`), value), type, this);
  }

  /** The value that the first `Definition` which applies gives. */
  private defined(op: string, type: ValueType, args: readonly TypedBits[]): TypedBits | undefined {
    for (const definition of this.setting.selection.definitions) {
      const slots = definition.shape.op === op ? slotsOf(definition, type, args) : undefined;
      if (slots === undefined || !this.setting.ask((processor) => processor.has(definition))) continue;
      if (!definition.guards.every((guard) => evaluateTerm(guard, slots, this).bits.value === 1n)) continue;
      const value = evaluateTerm(definition.result, slots, this);
      // Such an operation gives an operand's text, which the operand takes whatever its range.
      const isText = type.bits === 0 && (op === "spell" || this.setting.selection.operations.get(op)?.hook);
      return isText ? { ...value, text: "" } : value;
    }
    return undefined;
  }
}

/** A definition's operands are names or numbers. */
function slotsOf({ shape }: RuleModel, type: ValueType, args: readonly TypedBits[]): TypedBits[] | undefined {
  const slots: TypedBits[] = [];
  const whole = typedBits(type, number(0, sizeOfType(type)));
  const isMatch = (pattern: typeof shape, value: TypedBits): boolean => {
    if (pattern.slot !== undefined) slots[pattern.slot] = value;
    const isOfType = typeof pattern.inferred !== "string" || [pattern.inferred, "untyped"].includes(value.type.name);
    return isOfType && (pattern.value === undefined || value.bits === number(pattern.value, value.bits.bits));
  };
  const matches = shape.args.length === args.length && shape.args.every((each, index) => isMatch(each, args[index]));
  return matches && isMatch(shape, whole) ? slots : undefined;
}
