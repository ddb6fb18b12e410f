// The operands and fields of an instruction that selection makes, as decoding it would give them.

import type { NumberRange, RegisterChoice } from "../../../runtime/match/types.ts";
import { remember } from "../../../runtime/memo.ts";
import { type OperandMeaning, type Register, registerCalled, withTag } from "../../../runtime/operands/meaning.ts";
import { roundUp } from "../../../runtime/round-up.ts";
import { refuse } from "../../../tools/semantics/table.ts";
import { lowBits } from "../../model/types/bits.ts";
import type { ImmediateKind, Operand, OperandKind } from "../../model/types/index.ts";
import { isFlag, tagsOf } from "../../model/types/tags.ts";

/** What an operand means when the text leaves it out. */
export function defaultMeaning(operand: Operand): OperandMeaning {
  return meaningOfOperand(operand, operand.optional?.default ?? 0) ?? null;
}

/** Sets the flags that some text names. Any other operand that it names becomes one that semantics may not read. */
export function applyModifiers(
  text: string,
  optional: readonly Operand[],
  operands: Record<string, OperandMeaning>,
  fields: Record<string, number>,
): void {
  const get = (): never => refuse("a modifier is text that only an assembler can read");
  for (const word of text.match(/\S+/g) ?? []) {
    const operand = optional.find(({ kind }) => kindsWithin(kind).some((each) => canStart(each, word))) ?? get();
    if (isFlag(operand)) [operands[operand.name], fields[operand.name]] = [true, 1];
    else
      for (const owner of [operands, fields]) Object.defineProperty(owner, operand.name, { get, configurable: true });
  }
}

function canStart(kind: OperandKind, word: string): boolean {
  if (kind.type === "names") return kind.names.some(([text]) => text === word);
  const [first] = kind.type === "compound" ? kind.pieces : [];
  return first?.type === "text" && first.text.trim() !== "" && word.startsWith(first.text.trim());
}

function meaningOfOperand(operand: Operand, value: number): OperandMeaning | undefined {
  if (isFlag(operand)) return value !== 0;
  return meaningOfKind(operand.kind, value | operand.implied) ?? (operand.optional ? null : undefined);
}

function meaningOfKind(kind: OperandKind, value: number): OperandMeaning | undefined {
  switch (kind.type) {
    case "immediate": {
      const number = (kind.signed ? Number(BigInt.asIntN(kind.width, BigInt(value))) : value) * kind.scale + kind.bias;
      return value >>> 0 <= lowBits(kind.width) >>> 0 && number >= kind.min && number <= kind.max ? number : undefined;
    }
    case "names": {
      const [text, , register] = kind.names.find(([, named]) => named === value) ?? [];
      return text === undefined || !kind.runLength ? text : (register ?? registerCalled(text, kind.runLength));
    }
    case "oneOf": {
      const meanings = kind.alternatives.map((each) => meaningOfKind(each, value));
      const index = meanings.findIndex((each) => each !== undefined);
      const tag = tagsOf(kind)[index];
      return tag ? withTag(meanings[index] ?? null, tag) : meanings[index];
    }
    case "compound": {
      let packed = kind.match;
      const parts = kind.operands.map((operand) => {
        let part = 0;
        for (const { from, to, width } of kind.fields.find(({ name }) => name === operand.name)?.slices ?? []) {
          part |= ((value >>> to) & lowBits(width)) << from;
          packed |= value & (lowBits(width) << to);
        }
        return [operand.name, meaningOfOperand(operand, part)] as const;
      });
      if (!kind.printed || packed !== value || parts.some(([, meaning]) => meaning === undefined)) return undefined;
      return parts.length === 1 && !kind.isNamed ? parts[0][1] : (Object.fromEntries(parts) as OperandMeaning);
    }
    default:
      return undefined;
  }
}

/** A kind, and those that it is made of. */
function kindsWithin(kind: OperandKind | undefined): OperandKind[] {
  if (kind?.type === "oneOf") return [kind, ...kind.alternatives.flatMap(kindsWithin)];
  if (kind?.type === "compound") return [kind, ...kind.operands.flatMap((operand) => kindsWithin(operand.kind))];
  return kind ? [kind] : [];
}

/** What each of an operand's names means. */
function namedMeanings(kind: OperandKind | undefined): [string, OperandMeaning][] {
  return kindsWithin(kind).flatMap((each) => {
    if (each.type !== "names") return [];
    // A register's other names follow its first, and mean what that does.
    const registers = new Map<number, OperandMeaning>();
    return each.names.map(([text, value, stated]): [string, OperandMeaning] => [
      text,
      each.runLength ? remember(registers, value, () => stated ?? registerCalled(text, each.runLength)) : text,
    ]);
  });
}

/** What an operand means if a pattern gives it as text: a flag's word or nothing, a number, a name, or a run of registers. */
export function meaningOfText(operand: Operand | undefined, text: string): OperandMeaning | undefined {
  const named = namedMeanings(operand?.kind).find(([each]) => each === text)?.[1];
  if (operand?.optional && text === "") return defaultMeaning(operand);
  if (operand && named !== undefined) return isFlag(operand) || named;
  if (/^-?\d+$/.test(text)) return BigInt(text);
  const [, file, first, last] = /^(\w+)\[(\d+):(\d+)\]$/.exec(text) ?? [];
  const count = Number(last) - Number(first) + 1;
  const isRun = (kind: OperandKind): boolean =>
    kind.type === "registerRun" && kind.file.prefix === file && kind.length === count;
  return kindsWithin(operand?.kind).some(isRun) ? { file, index: Number(first), count } : undefined;
}

/** The registers that an operand may be given. `prefix` is their bank's. */
export function registersFor(kind: OperandKind | undefined, choice: RegisterChoice, prefix: string): Register[] {
  const { length, alignment, below = length, text } = choice;
  const named = new Map(namedMeanings(kind));
  if (text !== undefined) return [named.get(text) as Register];
  const step = roundUp(length, alignment);
  return Array.from({ length: Math.floor(below / step) }, (_, at) => {
    const meaning = length === 1 ? named.get(prefix + at * step) : undefined;
    return typeof meaning === "object" ? (meaning as Register) : { file: prefix, index: at * step, count: length };
  });
}

/** The field's value that says how a number is held. Without a range, it is an inline constant. */
export function fieldOfNumber(kind: OperandKind | undefined, range: NumberRange | undefined): number | undefined {
  for (const each of kindsWithin(kind)) {
    if (each.type === "literal" && range?.literalBits === Math.min(8 * each.size, each.numberType.integerWidth))
      return each.marker;
    if (each.type === "inlineConstants" && !range) return each.names[0]?.[1];
  }
  return undefined;
}

/** The field that holds a range's numbers as they are. It may take them with or without a sign, but reads back one way. */
export function plainField(kind: OperandKind | undefined, { min, max }: NumberRange): ImmediateKind | undefined {
  return kindsWithin(kind).find(
    (each): each is ImmediateKind =>
      each.type === "immediate" &&
      each.scale === 1 &&
      each.bias === 0 &&
      BigInt(each.min) === min &&
      BigInt(each.max) === max,
  );
}
