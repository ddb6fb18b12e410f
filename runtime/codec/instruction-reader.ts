// Bytes to an `Instruction`.
import { remember } from "../memo.ts";
import { hasParts, type OperandMeaning } from "../operands/meaning.ts";
import { Context, INVALID, MOST_SLOTS, meaningOf, type Operand } from "../operands/operand.ts";
import { Decoder, type Entry } from "./decoder.ts";
import type { Instruction, Signature } from "./instruction.ts";
import { loadLiteral } from "./literals.ts";
import { type Form, type Layout, LONGEST_FORMAT, type Table } from "./types.ts";

/** Meanings are made once and shared, in a table with this many bits of index. */
const INDEX_BITS = 14;

/** What reading needs of a form, gathered once. */
interface FormPlan extends Pick<Form, "nameOperands" | "fault" | "reserved"> {
  readonly format: string;
  readonly size: number;
  /** In the order of the text: the operands, their slots, and the numbers that their meanings are kept under. */
  readonly operands: readonly Operand[];
  readonly slots: Int32Array;
  readonly owners: Int32Array;
  /** The layout that gives the raw fields, if its own does not. */
  readonly plain: Layout | undefined;
  /** Whether some bit of a field stands in two places. */
  readonly repeatsBits: boolean;
}

/** The instruction at an offset, or undefined if there is none. `address` is where it stands when it runs. */
export type Decode<S extends Signature> = (
  bytes: Uint8Array,
  offset?: number,
  address?: number,
) => Instruction<S> | undefined;

/** A table's `decode` alone, for a program that needs no assembler. */
export function decoderOf<S extends Signature>(table: Table): Decode<S> {
  let reader: InstructionReader | undefined;
  return (bytes, offset = 0, address = offset) => {
    reader ??= new InstructionReader(new Decoder(table.rows), table.conventions.bigEndian);
    return reader.read(bytes, offset, bytes.length, address) as Instruction<S> | undefined;
  };
}

export class InstructionReader {
  private readonly decoder: Decoder;
  private readonly bigEndian: boolean;
  private readonly context = new Context();
  private readonly owners = new Map<Operand, number>();
  private readonly plans = new Map<Form, FormPlan>();
  /** By their operands' names. Forms that share one make few functions hot, and not many lukewarm. */
  private readonly namers = new Map<string, Form["nameOperands"]>();
  private readonly repeating = new Map<Layout, boolean>();
  private readonly planByEntry: (FormPlan | undefined)[];
  /** The owner, value and literal of each of `meanings`. A new one takes the place of any with the same hash. */
  private readonly keys = new Int32Array(3 << INDEX_BITS);
  private readonly meanings: OperandMeaning[] = new Array(1 << INDEX_BITS).fill(null);
  /** The decoder's values. */
  private readonly unsigned: Uint32Array;
  /** The operands of the instruction being read, and how many of them have been handed to its form. */
  private readonly found: OperandMeaning[] = new Array(MOST_SLOTS).fill(null);
  private taken = 0;
  /** Its size, with its literal. */
  private size = 0;
  private readonly takeNext = (): OperandMeaning => this.found[this.taken++];

  constructor(decoder: Decoder, bigEndian: boolean) {
    this.decoder = decoder;
    this.bigEndian = bigEndian;
    this.planByEntry = new Array(decoder.entries.length).fill(undefined);
    this.unsigned = new Uint32Array(decoder.values.buffer);
  }

  /** The instruction at `at`, which must finish by `end`. */
  read(bytes: Uint8Array, at: number, end: number, address: number): Instruction | undefined {
    if (!(at >= 0 && at < end)) return undefined;
    const { decoder } = this;
    this.context.address = address;
    for (let entry = decoder.firstMatch(bytes, at, end); entry !== undefined; entry = decoder.nextMatch()) {
      const plan = this.planByEntry[entry.index] ?? this.planFor(entry);
      decoder.decodeFields(entry);
      if (!this.readOperands(plan, bytes, at, end)) continue;
      if (plan.plain !== undefined) decoder.readFields(plan.plain);
      // The copies of a bit that is placed twice must agree.
      if (!plan.repeatsBits || setsNoOtherBit(entry.layout, decoder.values, decoder.words))
        return this.build(entry, plan, bytes, at);
    }
    return undefined;
  }

  /** Fills `found` and `size`. */
  private readOperands(plan: FormPlan, bytes: Uint8Array, at: number, end: number): boolean {
    const { found, keys, meanings } = this;
    const { values } = this.decoder;
    const { slots, owners, fault } = plan;
    this.size = plan.size;
    for (let index = 0; index < slots.length; index++) {
      const value = values[slots[index]];
      const owner = owners[index];
      const place = placeOf(owner, value);
      if (keys[3 * place] === owner && keys[3 * place + 1] === value) found[index] = meanings[place];
      else if (!this.readOperand(plan, index, bytes, at, end)) return false;
    }
    return at + this.size <= end && (fault === undefined || fault(values) === undefined);
  }

  /** Works out a meaning, and keeps it unless it depends on the address. */
  private readOperand(plan: FormPlan, index: number, bytes: Uint8Array, at: number, end: number): boolean {
    const { context, keys } = this;
    const operand = plan.operands[index];
    const value = this.decoder.values[plan.slots[index]];
    const literalSize = operand.measure(value);
    if (literalSize === INVALID || at + plan.size + literalSize > end) return false;
    if (literalSize > 0) {
      // Operands share one literal, so they must agree on its size.
      if (this.size > plan.size && this.size !== plan.size + literalSize) return false;
      loadLiteral(context, bytes, at + plan.size, literalSize, this.bigEndian);
      this.size = plan.size + literalSize;
    }
    // A value that calls for a literal is kept under the negative of its owner.
    const owner = literalSize === 0 ? plan.owners[index] : -plan.owners[index];
    const literal = literalSize === 0 ? 0 : context.literalLow;
    const place = placeOf(owner, value ^ literal ^ (literal >> 16));
    const isKnown = keys[3 * place] === owner && keys[3 * place + 1] === value && keys[3 * place + 2] === literal;
    context.wasUsed = literalSize > 4;
    const meaning = isKnown ? this.meanings[place] : meaningOf(operand, value, context);
    if (meaning === undefined) return false;
    this.found[index] = meaning;
    if (!isKnown && !context.wasUsed) {
      keys[3 * place] = owner;
      keys[3 * place + 1] = value;
      keys[3 * place + 2] = literal;
      this.meanings[place] = frozen(meaning);
    }
    return true;
  }

  private build(entry: Entry, plan: FormPlan, bytes: Uint8Array, at: number): Instruction {
    const { size } = this;
    const { words } = this.decoder;
    const { reserved } = plan;
    this.taken = 0;
    const instruction: Instruction = {
      record: entry.record,
      mnemonic: entry.mnemonic || (entry.form.mnemonic ?? ""),
      format: plan.format,
      opcode: entry.opcode,
      size,
      address: this.context.address,
      operands: plan.nameOperands(this.takeNext),
      fields: entry.form.nameFields(this.unsigned),
    };
    const extras: { literal?: Uint8Array; reserved?: Uint8Array } = instruction;
    if (size > plan.size) extras.literal = copyOf(bytes, at + plan.size, at + size);
    let anyReserved = 0;
    for (let word = 0; word < reserved.length; word++) anyReserved |= words[word] & reserved[word];
    if (anyReserved !== 0)
      extras.reserved = new Uint8Array(reserved.map((bits, word) => bits & words[word]).buffer, 0, plan.size).slice();
    return instruction;
  }

  private planFor({ index, form, layout }: Entry): FormPlan {
    const plan = remember(this.plans, form, (): FormPlan => {
      const operands = form.textOrder.map((slot) => form.operands[slot] as Operand);
      return {
        format: layout.format,
        size: layout.size,
        operands,
        slots: new Int32Array(form.textOrder),
        owners: new Int32Array(operands.map((each) => remember(this.owners, each, () => this.owners.size + 1))),
        plain: layout.plain,
        nameOperands: remember(this.namers, form.operandNames.join(), () => form.nameOperands),
        fault: form.fault,
        reserved: form.reserved,
        repeatsBits: remember(this.repeating, layout.plain ?? layout, repeatsBits),
      };
    });
    this.planByEntry[index] = plan;
    return plan;
  }
}

function placeOf(owner: number, value: number): number {
  // Neighbouring values, such as the registers that a function uses, get neighbouring places.
  return (Math.imul((owner << 11) + (value >> 4), 0x9e3779b1 | 0) >>> (32 - INDEX_BITS)) ^ (value & 15);
}

const encoded = new Int32Array(LONGEST_FORMAT / 4);

/** Whether encoding these fields sets only bits that `words` has. */
function setsNoOtherBit(layout: Layout, fields: Int32Array, words: Int32Array): boolean {
  const wordCount = (layout.size + 3) >> 2;
  for (let word = 0; word < wordCount; word++) encoded[word] = 0;
  layout.encode(encoded, 0, fields);
  for (let word = 0; word < wordCount; word++) if ((encoded[word] & ~words[word]) !== 0) return false;
  return true;
}

function repeatsBits(layout: Layout): boolean {
  const words = new Int32Array(LONGEST_FORMAT / 4);
  const fields = new Int32Array(MOST_SLOTS);
  for (let bit = 0; bit < 8 * layout.size; bit++) {
    words[bit >> 5] = 1 << bit;
    layout.decode(words, fields);
    if (!setsNoOtherBit(layout, fields, words)) return true;
    words[bit >> 5] = 0;
  }
  return false;
}

/** A `Buffer`'s own `slice` would share its memory. */
function copyOf(bytes: Uint8Array, start: number, end: number): Uint8Array {
  const copy = new Uint8Array(end - start);
  for (let at = start; at < end; at++) copy[at - start] = bytes[at];
  return copy;
}

/** Many instructions share it, so none may change it. */
function frozen(meaning: OperandMeaning): OperandMeaning {
  if (hasParts(meaning)) for (const part of Object.values(Object.freeze(meaning))) frozen(part);
  return meaning;
}
