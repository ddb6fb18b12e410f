// What an instruction's operands can hold on one processor, worked out from how they are spelt.

import type {
  InlineChoice,
  InstructionSpec,
  NumberRange,
  OperandSpec,
  RegisterChoice,
} from "../../../runtime/match/types.ts";
import { remember } from "../../../runtime/memo.ts";
import type { Bank } from "../../../tools/compiler/patterns/tables.ts";
import { bitsOf } from "../../../tools/semantics/floats.ts";
import { floatOfSize } from "../../../tools/semantics/scalar-types.ts";
import type * as model from "../types/index.ts";
import type { OperandRecord } from "../types/patterns.ts";
import type { InstructionSignature } from "./meanings.ts";

export interface NamedBank extends Bank {
  /** How a run is written after the prefix, with `$first` and `$last`. */
  readonly runSyntax: string;
  /** For a flag, its spellings. */
  readonly names: readonly string[];
}

/** Whether some convention lets the allocator give out this register of a bank. */
export type IsAllocated = (bank: number, register: number) => boolean;

interface Choices {
  registers: RegisterChoice[];
  numbers: NumberRange[];
  inline?: OperandSpec["inline"];
  negated?: string;
  magnitude?: string;
}

/** The tags of the spellings that change a float's sign. */
export type SignTags = Required<Pick<OperandSpec, "negated" | "magnitude">>;

export class OperandSpecs {
  /** The record that each spec was read from. */
  readonly records = new Map<OperandSpec, OperandRecord>();
  private readonly banks: readonly NamedBank[];
  private readonly specs = new Map<string, Map<model.OperandKind | string, OperandSpec>>();
  private readonly traits = new Map<model.Traits, object>();

  private readonly signTags: SignTags;

  private readonly isAllocated: IsAllocated;

  constructor(banks: readonly NamedBank[], signTags: SignTags, isAllocated: IsAllocated) {
    this.isAllocated = isAllocated;
    this.signTags = signTags;
    this.banks = banks;
  }

  instruction(
    signature: InstructionSignature,
    { form, effects }: model.Instruction,
    sharedReads: number | undefined,
  ): InstructionSpec {
    const all = [...signature.outputs, ...signature.inputs];
    const specOf = (name: string): OperandSpec => {
      const kind = form.operands.find((operand) => operand.name === name)?.kind;
      const literalBits = signature.literalBits.get(name) ?? 0;
      const isFlag = signature.inFlags.includes(name);
      const specs = remember(this.specs, `${literalBits} ${isFlag}`, () => new Map());
      return remember(specs, kind ?? name, () => {
        const choices: Choices = { registers: [], numbers: [] };
        const bank = this.banks.findIndex((each) => each.name === name);
        if (kind) this.collect(kind, choices);
        else if (bank >= 0) choices.registers.push({ bank, length: 1, alignment: 1 });
        if (literalBits > 0) choices.numbers.push(anyNumberOf(literalBits));
        // An operand that takes a flag among other registers is given those others, unless its meaning says not.
        const kept = choices.registers.filter((choice) => this.banks[choice.bank].isFlag === isFlag);
        const spec = kept.length > 0 ? { ...choices, registers: kept } : choices;
        this.records.set(spec, { name: kind?.name ?? name, isAnonymous: kind?.origin.isAnonymous ?? false });
        return spec;
      });
    };
    const outputs = signature.outputs.map(specOf);
    const ties = signature.inputs.flatMap((name, input): [number, number][] => {
      const output = signature.outputs.indexOf(name);
      return output < 0 || this.banks.some((bank) => bank.name === name) ? [] : [[output, input]];
    });
    const inputs = signature.inputs.map(specOf);
    const isPerThread = [...outputs, ...inputs].some(({ registers }) =>
      registers.some(({ bank }) => this.banks[bank].perThread),
    );
    return {
      name: signature.def.name,
      operandNames: all,
      outputs,
      inputs,
      cost: signature.cost,
      ties: ties.length > 0 ? ties : undefined,
      earlyClobber: signature.earlyClobber || undefined,
      isSlow: signature.isSlow || undefined,
      accessesMemory: accessesMemory(effects) || undefined,
      sharedReads: isPerThread ? sharedReads : undefined,
      meaning: signature.meaning,
      suffix: signature.modifiers || undefined,
      traits: form.row && remember(this.traits, form.row.traits, () => plainTraits(form.row?.traits.fields ?? [])),
    };
  }

  private collect(kind: model.OperandKind, choices: Choices, suffix?: string, isChosen = false): void {
    const add = (choice: RegisterChoice): void => {
      if (
        choice.bank >= 0 &&
        !choices.registers.some(({ bank, length }) => bank === choice.bank && (!isChosen || length === choice.length))
      )
        choices.registers.push(choice);
    };
    switch (kind.type) {
      case "oneOf":
        // Where other operands choose the alternative, they may choose between lengths.
        for (const each of kind.alternatives)
          this.collect(each, choices, undefined, isChosen || kind.choice !== undefined);
        return;
      case "compound": {
        // One that adds text, such as a negation, is another value. A modifier's prefix is no part of its value.
        const [inner, other] = kind.operands.filter(({ optional }) => !optional);
        const texts = kind.pieces.flatMap((piece) => (piece.type === "text" ? piece.text : []));
        if (!inner || other || !kind.printed) return;
        for (const sign of ["negated", "magnitude"] as const)
          if (kind.tag && kind.tag === this.signTags[sign]) choices[sign] = kind.tag;
        // A register may have to be written with the part of it that is meant. The first spelling is the low part.
        if (/^\.\w+$/.test(texts.join("")) && inner.kind.type === "registerRun")
          this.collect(inner.kind, choices, texts.join(""));
        else if (texts.every((text) => /^(\w+:|#)?$/.test(text))) this.collect(inner.kind, choices);
        return;
      }
      case "registerRun": {
        const { file, length, alignment } = kind;
        add({
          bank: this.banks.findIndex(({ prefix }) => prefix === file.prefix),
          length,
          alignment,
          below: file.count,
          suffix,
        });
        return;
      }
      case "names":
        for (const bank of this.banks.keys()) this.namedRegisters(kind, bank).forEach(add);
        return;
      case "immediate": {
        const { min, max, scale } = kind;
        choices.numbers.push({
          min: BigInt(min),
          max: BigInt(max),
          step: BigInt(Math.abs(scale)),
          literalBits: 0,
        });
        return;
      }
      case "literal":
        // Such a literal reads a small number as a high half, so it cannot be given a constant's bits.
        if (kind.highHalf) return;
        choices.numbers.push(isHighHalf(kind.numberType) ? highHalfChoice(kind) : literalChoice(kind));
        return;
      case "inlineConstants":
        choices.inline ??= inlineChoice(kind);
        return;
      default:
    }
  }

  /** Registers that are listed by name, as `r0` or `r1:0`. */
  private namedRegisters({ names }: model.NamesKind, bank: number): RegisterChoice[] {
    const { prefix, runSyntax, names: spellings } = this.banks[bank];
    const texts = new Set(names.map(([text]) => text));
    if (spellings.length > 0)
      return spellings.flatMap((text) => (texts.has(text) ? { bank, length: 1, alignment: 1, text } : []));
    return [1, 2, 4].flatMap((length) => {
      const spelling = (first: number): string =>
        prefix +
        (length === 1 ? first : runSyntax.replace("$first", `${first}`).replace("$last", `${first + length - 1}`));
      // A class may lack the first register, as where that one reads as 0 in an address, if no value is ever given it.
      const first = length === 1 && !this.isAllocated(bank, 0) && !texts.has(spelling(0)) ? 1 : 0;
      let below = first;
      while (texts.has(spelling(below))) below += length;
      return below === first ? [] : { bank, length, alignment: length, below };
    });
  }
}

function accessesMemory({ flags, cases }: model.Instruction["effects"]): boolean {
  return flags.includes("loads") || flags.includes("stores") || cases.some(({ effects }) => accessesMemory(effects));
}

/** Those that are not operands or other traits. */
function plainTraits(fields: Iterable<readonly [string, model.TraitValue]>): object {
  return Object.fromEntries(
    [...fields].filter(([, value]) => [value].flat().every((each) => typeof each !== "object")),
  );
}

function anyNumberOf(literalBits: number): NumberRange {
  const count = 1n << BigInt(literalBits);
  return { min: -count / 2n, max: count - 1n, step: 1n, literalBits };
}

/** Instructions differ in how they extend a literal, so one that is narrower than its operand is kept positive. */
function literalChoice({ numberType, size, min, max }: model.LiteralKind): NumberRange {
  const bits = Math.min(8 * size, numberType.integerWidth);
  const isExtended = bits < numberType.integerWidth;
  const highest = 2 ** (isExtended && min < 0 ? bits - 1 : bits) - 1;
  const isUsable = !isExtended || bits >= 32;
  const lowest = isExtended ? 0 : -(2 ** (bits - 1));
  return {
    min: BigInt(Math.max(min, lowest)),
    max: isUsable ? BigInt(Math.min(max, highest, Number.MAX_SAFE_INTEGER)) : -1n,
    step: 1n,
    literalBits: bits,
  };
}

/** Whether it is a double without the low half of its fraction. */
function isHighHalf({ width, exponentBits }: model.NumberType): boolean {
  return width === 32 && exponentBits === 11;
}

/** Numbers near 0 are left out, as their text would be read as an inline integer. */
function highHalfChoice({ numberType: { width } }: model.LiteralKind): NumberRange {
  const step = 1n << BigInt(width);
  return { min: 256n * step, max: (step - 256n) * step, step, literalBits: width };
}

function inlineChoice({ numberType, names }: model.InlineConstantsKind): InlineChoice {
  const { width, fractionBits } = numberType;
  const texts = names.map(([text]) => text);
  const isInteger = (text: string): boolean => /^-?\d+$/.test(text);
  const integers: [bigint, bigint][] = [];
  const sorted = texts
    .filter(isInteger)
    .map((text) => BigInt.asIntN(width, BigInt(text)))
    .sort((a, b) => Number(a - b));
  for (const number of sorted) {
    const last = integers.at(-1);
    if (last && number <= last[1] + 1n) last[1] = number;
    else integers.push([number, number]);
  }
  const format = floatOfSize(width);
  if (format?.fractionBits !== fractionBits) return { bits: width, integers, floats: [] };
  const floats = texts.filter((text) => /^-?\d+\.\d+$/.test(text)).map(Number);
  return { bits: width, integers, floats: floats.map((float) => [bitsOf(float, format), float]) };
}
