// A record: one description that is parsed, printed, encoded and decoded. Whatever is read can be written both ways.

import type { EffectsDefinition } from "../codec/effects.ts";
import type { Output } from "../operands/output.ts";
import { code, SPACE } from "../text/characters.ts";
import { templateParts } from "../text/template.ts";
import type { BitReader, BitWriter } from "./bits.ts";
import { CountedOperand } from "./groups.ts";
import { ReferenceOperand } from "./leaves.ts";
import { NONE, partOf, type RecordPart, TOKEN, toRead, type WrittenOperand } from "./record-parts.ts";
import { RecordValue } from "./record-value.ts";
import type { TextReader } from "./text-reader.ts";
import type { ByteOperand, ByteValue, NameScope, RecordCheck, Refusal } from "./types.ts";

/** A constant and its width, an operand, an operand that depends on a flag, or the first field of a later operand. */
export type FieldSpec =
  | readonly [value: number, width: number]
  | { readonly [operand: string]: ByteOperand }
  | readonly ["when", flag: string, operand: string, kind: ByteOperand]
  | readonly ["first", operand: string, width: number];

export interface RecordOptions {
  /** Only an instruction has one. */
  readonly format?: string;
  /** Gives the message of the first rule that the numbers among its values break. */
  rules?(values: Int32Array): string | undefined;
  readonly effects?: EffectsDefinition;
  /** Whether it only stands around another record, and means what that means. */
  readonly isWrapper?: boolean;
  /** Whether its variables only say where a value is. */
  readonly isIndirect?: boolean;
  readonly aliases?: readonly string[];
  readonly textOperands?: Readonly<Record<string, ByteOperand>>;
  readonly check?: RecordCheck<never>;
}

/** The first word of an instruction's text, after any operand that stands before it. A label has none. */
export function mnemonicOf(text: string): string {
  return /^(?:\$\w+ )?([^\s$]*)/.exec(text)?.[1] ?? "";
}

export class RecordOperand implements ByteOperand<RecordValue> {
  readonly name: string;
  readonly texts: readonly string[];
  readonly mnemonic: string;
  readonly format: string;
  readonly slots = new Map<string, number>();
  /** The first slots are the operands that have bytes. The rest have only text. */
  readonly encodedSlots: number;
  /** The operands in the order of the text. */
  readonly written: readonly WrittenOperand[];
  /** Whether an operand of its own is a name or a list, as a label is. */
  readonly hasNames: boolean;
  readonly isBlank: boolean;
  readonly isWrapper: boolean;
  readonly isIndirect: boolean;
  readonly effects: EffectsDefinition | undefined;
  /** The constant bytes that it starts with. */
  readonly opcode: readonly number[];
  readonly fields: readonly RecordPart[];
  private readonly printed: readonly RecordPart[];
  private readonly spellings: readonly (readonly RecordPart[])[];
  private readonly check: RecordCheck<never> | undefined;
  private readonly rules: RecordOptions["rules"];
  private readonly numbers: Int32Array;
  private readonly zeros: readonly ByteValue[];

  constructor(name: string, text: string, specs: readonly FieldSpec[], options: RecordOptions = {}) {
    const operands = new Map<string, RecordPart>();
    const slotOf = (operand: string): number => {
      if (!this.slots.has(operand)) this.slots.set(operand, this.slots.size);
      return this.slots.get(operand) as number;
    };
    const declare = (operand: string, kind: ByteOperand, flag = NONE): RecordPart => {
      operands.set(operand, partOf({ kind, slot: slotOf(operand), flag }));
      return operands.get(operand) as RecordPart;
    };
    this.fields = specs.flatMap((spec) => {
      if (!isTuple(spec)) return Object.entries(spec).map(([operand, kind]) => declare(operand, kind));
      if (spec[0] === "first") return partOf({ slot: slotOf(spec[1]), width: spec[2] });
      return spec[0] === "when"
        ? declare(spec[2], spec[3], slotOf(spec[1]))
        : partOf({ value: spec[0], width: spec[1] });
    });
    this.encodedSlots = this.slots.size;
    for (const [operand, kind] of Object.entries(options.textOperands ?? {})) declare(operand, kind);
    this.name = name;
    this.mnemonic = mnemonicOf(text);
    this.format = options.format ?? "";
    this.texts = [text, ...(options.aliases ?? [])];
    const pieces = this.texts.map((each) =>
      templateParts(each).flatMap(
        ({ name, text }) =>
          operands.get(name ?? "") ?? Array.from(text.match(TOKEN) ?? [], (token) => partOf({ token })),
      ),
    );
    this.printed = pieces[0];
    // The longest is tried first, as a shorter one may be its start.
    this.spellings = pieces
      .map((each) => toRead(each, options.format !== undefined))
      .sort((a, b) => b.length - a.length);
    const names = [...this.slots.keys()];
    this.written = this.printed.flatMap(({ kind, slot, flag }) =>
      kind ? { name: names[slot], slot, kind, flag } : [],
    );
    this.hasNames = this.fields.some(({ kind }) => kind instanceof ReferenceOperand || kind instanceof CountedOperand);
    this.isBlank = text === "";
    const variable = this.fields.findIndex(({ slot, width }) => slot !== NONE || width !== 8);
    this.opcode = this.fields.slice(0, variable < 0 ? undefined : variable).map(({ value }) => value);
    this.isWrapper = options.isWrapper ?? false;
    this.isIndirect = options.isIndirect ?? false;
    this.effects = options.effects;
    this.check = options.check;
    this.rules = options.rules;
    this.numbers = new Int32Array(options.rules ? this.slots.size : 0);
    this.zeros = Array.from(this.slots, () => 0);
  }

  parse(input: TextReader): RecordValue | undefined {
    input.peek();
    const start = input.at;
    let values: ByteValue[] | undefined;
    for (let index = 0; values === undefined; index++) {
      if (index === this.spellings.length) return undefined;
      input.at = start;
      values = this.read(input, this.spellings[index]);
    }
    const node = new RecordValue(this, values, start, input.at);
    const refusal = this.complete(node, input.scope, true);
    if (refusal === undefined) return node;
    input.refuseRecord(refusal);
    return undefined;
  }

  /** Runs the hook, which may fill in operands, and then the rules. */
  complete(node: RecordValue, scope: NameScope, isText: boolean): Refusal | undefined {
    const refusal = this.check?.(node, scope as never, isText);
    if (refusal !== undefined || this.rules === undefined) return refusal;
    for (let slot = 0; slot < node.values.length; slot++) {
      const value = node.values[slot];
      this.numbers[slot] = typeof value === "number" ? value : 0;
    }
    const reason = this.rules(this.numbers);
    return reason === undefined ? undefined : { node, reason, isRule: true };
  }

  private read(input: TextReader, steps: readonly RecordPart[]): ByteValue[] | undefined {
    let values: ByteValue[] | undefined;
    for (let index = 0; index < steps.length; index++) {
      const { kind, slot, flag, token, value: byte, isPrefix, standsAlone } = steps[index];
      if (kind !== undefined) {
        if (flag !== NONE && values?.[flag] === 0) continue;
        const value = standsAlone ? input.operand(kind) : kind.parse(input);
        if (value === undefined) return undefined;
        values ??= this.zeros.slice();
        values[slot] = value;
      } else if (byte !== 0 && input.peek() === byte) input.at++;
      else if (!(isPrefix ? input.expectPrefix(token) : input.expect(token))) return undefined;
    }
    return values ?? this.zeros.slice();
  }

  print(out: Output, { values }: RecordValue): void {
    const { printed } = this;
    for (let index = 0; index < printed.length; index++) {
      const { kind, slot, flag, token } = printed[index];
      if (kind !== undefined) {
        if (flag === NONE || values[flag] !== 0) kind.print(out, values[slot]);
      } else if (code(token) === SPACE) out.space();
      else out.text(token);
    }
  }

  encode(out: BitWriter, { values }: RecordValue): void {
    const { fields } = this;
    let apart: number[] | undefined;
    for (let index = 0; index < fields.length; index++) {
      const { kind, slot, flag, value, width } = fields[index];
      if (slot === NONE) out.write(value, width);
      else if (kind === undefined) {
        apart ??= [];
        apart[slot] = out.skip(width);
      } else if (flag === NONE || values[flag] !== 0) {
        out.detour = apart?.[slot] ?? out.detour;
        kind.encode(out, values[slot]);
      }
    }
  }

  decode(input: BitReader): RecordValue | undefined {
    const start = input.bit >> 3;
    const values = this.zeros.slice();
    let apart: number[] | undefined;
    const { fields } = this;
    for (let index = 0; index < fields.length; index++) {
      const { kind, slot, flag, value, width } = fields[index];
      if (kind === undefined) {
        const found = input.read(width);
        if (found === undefined) return undefined;
        if (slot === NONE && found !== value) return input.refuse("a tag or a reserved field has an unknown value");
        if (slot === NONE) continue;
        apart ??= [];
        apart[slot] = input.bit - width;
      } else if (flag === NONE || values[flag] !== 0) {
        input.detour = apart?.[slot] ?? input.detour;
        const found = kind.decode(input);
        if (found === undefined) return undefined;
        values[slot] = found;
      }
    }
    const node = new RecordValue(this, values, start, input.bit >> 3);
    const refusal = this.complete(node, input.scope, false);
    if (refusal === undefined) return node;
    return input.refuse(refusal.isRule ? refusal.reason : `an operand ${refusal.reason}`);
  }
}

function isTuple(spec: FieldSpec): spec is Extract<FieldSpec, readonly unknown[]> {
  return Array.isArray(spec);
}
