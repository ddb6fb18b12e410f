// An instruction's operands as semantics name them, and the description's rules that apply to each.
import type { Instruction } from "../../runtime/codec/instruction.ts";
import { hasParts, isRegister, type OperandMeaning, type Register } from "../../runtime/operands/meaning.ts";
import type { TypedTree } from "./elaborate.ts";
import { bitsOf } from "./floats.ts";
import { floatOfSize, type ScalarType } from "./scalar-types.ts";
import { type OperandRule, refuse } from "./table.ts";

export interface OperandUse {
  /** Empty for a register that the semantics name. */
  readonly name: string;
  /** Undefined if the instruction lacks it. */
  readonly meaning: OperandMeaning | undefined;
  /** How many of the description's rules are still to be applied. They apply from the last to the first. */
  readonly rules: number;
  /** Whether nothing says what its type is. */
  readonly isGuessed?: boolean;
}

/** The last of the rules that are left which applies. `holds` gives a rule's condition, if that is known. */
export function ruleFor(
  rules: readonly OperandRule[],
  use: OperandUse,
  type: ScalarType,
  format: string | undefined,
  holds: (rule: OperandRule, operand: OperandUse) => bigint | undefined,
): { rule: OperandRule; operand: OperandUse } | undefined {
  const allows = (list: readonly string[], item = ""): boolean => list.length === 0 || list.includes(item);
  for (let at = Math.min(use.rules, rules.length) - 1; at >= 0; at--) {
    const rule = rules[at];
    if (!allows(rule.operands, use.name) || !allows(rule.types, type.name) || !allows(rule.formats, format)) continue;
    const operand = { ...use, rules: at };
    if (holds(rule, operand) ?? refuse("a rule's condition must follow from the instruction alone"))
      return { rule, operand };
  }
  return undefined;
}

/** The operand or register that a tree names. In a rule, `$operand` is `subject`. */
export function operandIn(tree: TypedTree, instruction: Instruction | undefined, subject?: OperandUse): OperandUse {
  const { op, args, text, register, slot } = tree;
  const isGuessed = slot?.isGuessed;
  const rules = Number.POSITIVE_INFINITY;
  if (register) return { name: "", meaning: register, rules: 0, isGuessed };
  if (op === "part") {
    const { name, meaning } = operandIn(args[0], instruction, subject);
    const part = hasParts(meaning) && Object.hasOwn(meaning, text) ? meaning[text] : undefined;
    return { name: `${name}.${text}`, meaning: part, rules, isGuessed };
  }
  if (op !== "operand") return refuse(`an operand or a register is needed, and not '${op}'`);
  if (text === "operand" && subject) return subject;
  const { operands = {}, fields = {} } = instruction ?? {};
  const owner = [operands, fields].find((each) => Object.hasOwn(each, text));
  return { name: text, meaning: owner?.[text], rules, isGuessed };
}

export function registerIn({ name, meaning }: OperandUse): Register {
  if (meaning === undefined) refuse(`there is no operand $${name}`);
  return isRegister(meaning) ? meaning : refuse(`$${name} is not a register`);
}

/** A number or a name, without the tags around it. */
export function untagged(meaning: OperandMeaning | undefined): OperandMeaning | undefined {
  return hasParts(meaning) ? (meaning.value ?? meaning.target ?? meaning) : meaning;
}

export function numberIn({ name, meaning }: OperandUse, type: ScalarType): bigint {
  const plain = untagged(meaning);
  if (plain === undefined) return refuse(`there is no operand $${name}`);
  if (typeof plain === "string") return refuse(`$${name} is the name ${plain}, and no number: test it with 'is'`);
  if (!hasParts(plain)) return BigInt(plain ?? 0);
  if (typeof plain.float !== "number") return refuse(`$${name} has parts, and is no number: take one with 'part'`);
  const format = type.fractionBits > 0 ? type : floatOfSize(type.bits);
  return bitsOf(plain.float, format ?? refuse(`$${name} is a float, and cannot be read as ${type.name}`));
}
