// Bytes to an `Instruction`.
import { remember } from "../memo.ts";
import { hasParts, type OperandMeaning } from "../operands/meaning.ts";
import { Context, INVALID, MOST_SLOTS, meaningOf, type Operand } from "../operands/operand.ts";
import { Decoder, type Entry, loadLiteral } from "./decoder.ts";
import type { Instruction, Signature } from "./instruction.ts";
import { LONGEST_FORMAT, type Table } from "./types.ts";

/** The meanings of field values below this are made once, and shared. */
const REMEMBERED = 1 << 12;

/** One operand's meanings, by value. */
type Meanings = (OperandMeaning | undefined)[];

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
  private readonly byOperand = new Map<Operand, Meanings>();
  /** By entry, for each of its operands. */
  private readonly byEntry: (readonly Meanings[] | undefined)[];
  private readonly fields = new Int32Array(MOST_SLOTS);
  private readonly unsigned = new Uint32Array(this.fields.buffer);
  private readonly stray = new Int32Array(LONGEST_FORMAT / 4);
  /** The operands of the instruction being read, and how many of them have been handed to its form. */
  private readonly found: OperandMeaning[] = new Array(MOST_SLOTS).fill(null);
  private taken = 0;
  private readonly takeNext = (): OperandMeaning => this.found[this.taken++];

  constructor(decoder: Decoder, bigEndian: boolean) {
    this.decoder = decoder;
    this.bigEndian = bigEndian;
    this.byEntry = decoder.entries.map(() => undefined);
  }

  /** The instruction at `at`, which must finish by `end`. */
  read(bytes: Uint8Array, at: number, end: number, address: number): Instruction | undefined {
    if (!(at >= 0 && at < end)) return undefined;
    const { decoder } = this;
    this.context.address = address;
    for (let entry = decoder.firstMatch(bytes, at, end); entry !== undefined; entry = decoder.nextMatch()) {
      const size = this.readOperands(entry, bytes, at, end);
      const instruction = size === INVALID ? undefined : this.build(entry, bytes, at, size);
      if (instruction !== undefined) return instruction;
    }
    return undefined;
  }

  /** Fills `found`. Returns the instruction's size, or `INVALID`. */
  private readOperands(entry: Entry, bytes: Uint8Array, at: number, end: number): number {
    const { decoder, context, found } = this;
    const { values } = decoder;
    const { form } = entry;
    const { textOrder, operands, layout } = form;
    const known = this.byEntry[entry.index] ?? this.meaningsFor(entry);
    let size = layout.size;
    decoder.decodeFields(form);
    for (let index = 0; index < known.length; index++) {
      const value = values[textOrder[index]];
      let meaning = value >>> 0 < REMEMBERED ? known[index][value] : undefined;
      if (meaning === undefined) {
        const operand = operands[textOrder[index]] as Operand;
        const literalSize = operand.measure(value);
        if (literalSize === INVALID || at + layout.size + literalSize > end) return INVALID;
        if (literalSize > 0) {
          // Operands share one literal, so they must agree on its size.
          if (size > layout.size && size !== layout.size + literalSize) return INVALID;
          loadLiteral(context, bytes, at + layout.size, literalSize, this.bigEndian);
          size = layout.size + literalSize;
        }
        context.wasUsed = false;
        meaning = meaningOf(operand, value, context);
        if (meaning === undefined) return INVALID;
        if (!context.wasUsed && value >>> 0 < REMEMBERED) known[index][value] = frozen(meaning);
      }
      found[index] = meaning;
    }
    return at + size <= end && form.fault?.(values) === undefined ? size : INVALID;
  }

  private build({ record, mnemonic, opcode, form }: Entry, bytes: Uint8Array, at: number, size: number) {
    const { decoder, fields, stray } = this;
    const { words } = decoder;
    const { layout, match, reserved } = form;
    (layout.plain ?? layout).decode(words, fields);
    for (let word = 0; word < match.length; word++) stray[word] = match[word];
    layout.encode(stray, opcode, fields);
    let anyReserved = 0;
    for (let word = 0; word < match.length; word++) {
      // The copies of a bit that is placed twice disagree.
      if ((stray[word] & ~words[word]) !== 0) return undefined;
      stray[word] = words[word] & reserved[word];
      anyReserved |= stray[word];
    }
    this.taken = 0;
    const instruction: Instruction = {
      record,
      mnemonic: mnemonic || (form.mnemonic ?? ""),
      format: layout.format,
      opcode,
      size,
      address: this.context.address,
      operands: form.nameOperands(this.takeNext),
      fields: form.nameFields(this.unsigned),
    };
    const extras: { literal?: Uint8Array; reserved?: Uint8Array } = instruction;
    if (size > layout.size) extras.literal = copyOf(bytes, at + layout.size, at + size);
    if (anyReserved !== 0) extras.reserved = new Uint8Array(stray.buffer).slice(0, layout.size);
    return instruction;
  }

  private meaningsFor({ index, form }: Entry): readonly Meanings[] {
    const meanings = form.textOrder.map((slot) =>
      remember(this.byOperand, form.operands[slot] as Operand, () => new Array(REMEMBERED).fill(undefined)),
    );
    this.byEntry[index] = meanings;
    return meanings;
  }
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
