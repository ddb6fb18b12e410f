// An instruction in a rule's result. It does what its semantics say, or else what its `Meaning` does.
import type { DagTerm, InstructionSpec, Meaning, RegisterChoice } from "../../../runtime/match/types.ts";
import { integerType, typeNamed, type ValueType } from "../../../runtime/match/value-type.ts";
import { memoizeWeakly } from "../../../runtime/memo.ts";
import {
  evaluateTerm,
  frozen,
  isAnySet,
  isArithmetic,
  resized,
  type TypedBits,
  typedBits,
} from "../../../tools/compiler/patterns/meaning.ts";
import { termsWithin } from "../../../tools/compiler/patterns/terms.ts";
import { refuse } from "../../../tools/semantics/table.ts";
import type { BitVector } from "../../../tools/symbolic/expression.ts";
import { byteAfter } from "../../../tools/symbolic/machine-state.ts";
import { not } from "../../../tools/symbolic/simplify.ts";
import { resize } from "../../../tools/symbolic/slices.ts";
import { bytesAt, memoryReadBy } from "../../../tools/symbolic/start.ts";
import { substitution } from "../../../tools/symbolic/walks.ts";
import { memoryOf } from "./accesses.ts";
import { type HeldBits, type InstructionEffect, LANE, type OperandHolding } from "./effects.ts";
import { asNumber, holdingsOf } from "./holdings.ts";
import { SPECIAL_OPERATIONS } from "./operations.ts";
import { fromRegisters, inRegisters, type RegisterHolder } from "./registers.ts";
import type { RuleSide } from "./side.ts";

interface GivenOperand {
  readonly value: TypedBits;
  readonly holding: OperandHolding;
  /** Set if it is held as a number. */
  readonly written?: BitVector;
}

type OutputReader = (index: number, type: ValueType) => TypedBits;

const termsOf = memoizeWeakly((meaning: Meaning): DagTerm[] =>
  meaning.outputs.flatMap((term) => (term ? termsWithin(term) : [])),
);

/** Whether a meaning speaks of what semantics do not: an intrinsic, or an address space that no memory holds. */
function isBeyondSemantics(side: RuleSide, meaning: Meaning): boolean {
  return termsOf(meaning).some((term) => {
    if (!("op" in term)) return false;
    const space = term.op === "load" ? term.args[1] : undefined;
    if (space) return !("value" in space) || memoryOf(side, space.value) === undefined;
    return !isArithmetic(term.op) && !SPECIAL_OPERATIONS.has(term.op);
  });
}

export function applyInstruction(
  side: RuleSide,
  name: string,
  type: ValueType,
  args: readonly TypedBits[],
  modifiers = "",
): TypedBits {
  const { ask } = side.setting;
  const spec = ask((processor) => processor.spec(name));
  const { meaning } = spec;
  const given = args.map((value, index) => give(side, spec, index, value));
  const holdings = given.map(({ holding }) => holding);
  const effect =
    meaning && isBeyondSemantics(side, meaning) ? "" : ask((processor) => processor.effect(name, holdings, modifiers));
  const output =
    typeof effect === "string"
      ? byMeaning(
          side,
          meaning?.outputs.some(Boolean) && modifiers === ""
            ? meaning
            : refuse(effect || "a meaning says nothing of modifiers"),
          given,
        )
      : bySemantics(side, name, effect, given);
  return { ...output(0, type), output };
}

function give(side: RuleSide, { inputs }: InstructionSpec, index: number, value: TypedBits): GivenOperand {
  const { setting } = side;
  const { text, bits } = value;
  if (text) return { value, holding: { key: JSON.stringify(text), text } };
  // Of the lengths that an operand has in a bank, a value gets the least that has room for it.
  const hasRoom = ({ bank, length }: RegisterChoice): boolean =>
    length * setting.selection.banks[bank].bits >= value.type.bits;
  const isTaken = (choice: RegisterChoice): boolean =>
    (inputs[index].registers.find((each) => each.bank === choice.bank && hasRoom(each)) ?? choice) === choice;
  const holdings = holdingsOf(inputs[index]).filter(({ choice }) => (choice ? isTaken(choice) : !value.output));
  const isLeftOut = text === "" && holdings.length === 0 && bits.value !== undefined;
  if (isLeftOut) return { value, holding: { key: '""', text } };
  // A label has no range, and neither has a number that is given as text.
  if (text === "" || holdings.length === 0) return { value, holding: { key: "any" }, written: resize(bits, 64, true) };
  const holding =
    holdings[side.role === "result" ? setting.pickHolding(holdings.length, value.isConstant ?? false) : 0];
  if (holding.choice) return { value, holding };
  const { written, fits } = asNumber(inputs[index], holding, value);
  // What is poison does not fold to a constant.
  setting.assumptions.push(fits, not(isAnySet(value.poison)));
  return { value, holding, written };
}

function byMeaning(side: RuleSide, meaning: Meaning, given: readonly GivenOperand[]): OutputReader {
  const slots = given.map(({ value, written }, index) => {
    const type = typeNamed(meaning.inputs[index]);
    if (value.text && type.bits > 0) refuse("an operand is text that only an assembler can read");
    if (written) return typedBits(type, resize(written, type.bits || 64, true));
    const typed = value.output && value.type.name !== type.name && type.bits === 1 ? value.output(0, type) : value;
    return resized(typedBits(typed.type, frozen(typed, side)), type, side);
  });
  const outputs = meaning.outputs.map((term) => term && evaluateTerm(term, slots, side));
  return (index, type) => {
    const value = outputs[index];
    return value ? resized(value, type, side) : typedBits(type, side.garbage(type.bits || 64));
  };
}

function bySemantics(
  side: RuleSide,
  name: string,
  effect: InstructionEffect,
  given: readonly GivenOperand[],
): OutputReader {
  const inputs = new Map<BitVector, BitVector>();
  for (const [index, { bits, holder }] of effect.inputs.entries()) {
    const { value, written } = given[index];
    if (written || holder) inputs.set(bits, written ?? inRegisters(value, holder as RegisterHolder, side));
  }
  const stored = [...side.stores];
  const own: (root: BitVector) => BitVector = substitution((part) => {
    const memory = stored.length > 0 ? memoryReadBy(part) : undefined;
    if (memory !== undefined) {
      const address = own(part.args[0]);
      return byteAfter(stored, memory, address, bytesAt(memory, address, 1));
    }
    if (part.op !== "variable" || part.name === LANE) return undefined;
    if (side.hidden.has(part.name)) refuse("its instructions pass a value in a register that is in no bank");
    return inputs.get(part) ?? side.garbage(part.bits);
  });
  const outputs = effect.outputs.map(({ bits, holder }): HeldBits => ({ bits: own(bits), holder }));
  for (const { memory, address, byte, when } of effect.stores)
    side.stores.push({ memory, address: own(address), byte: own(byte), when: own(when) });
  for (const { target, when } of effect.jumps) side.jumps.push({ target: own(target), when: own(when) });
  side.traps.push(own(effect.traps));
  // Only a `sequence` keeps instructions in order, so one that has outputs cannot count on being read in this way.
  if (outputs.length === 0) for (const each of effect.hidden) side.hidden.add(each);
  for (const space of effect.spaces) side.undefinedOperations.add(space);
  // The register that a call links is the calling convention's business.
  if (effect.clobbered && effect.jumps.length === 0)
    side.clobber ??= `${name} also sets ${effect.clobbered}, which is not among its outputs: give it a Meaning that says so`;
  return (index, wanted) => {
    const { bits, holder } = outputs[index] ?? { bits: side.garbage(wanted.bits || 64) };
    const type = wanted.bits === 0 ? integerType(bits.bits) : wanted;
    const value = holder ? fromRegisters(bits, holder, type, side) : typedBits(type, bits);
    return { ...value, output: (_, again) => (holder ? fromRegisters(bits, holder, again, side) : value) };
  };
}
