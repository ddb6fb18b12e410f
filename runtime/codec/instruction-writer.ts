// An `Instruction` to its bytes or its text. Each fault is thrown as a `DiagnosticError`.
import { didYouMean, fail } from "../diagnostics/index.ts";
import { sameMeaning } from "../operands/meaning.ts";
import { MeaningParser } from "../operands/meaning-parser.ts";
import { INVALID, MOST_SLOTS, meaningOf, measureAll, type Operand, printed } from "../operands/operand.ts";
import { Optional } from "../operands/options.ts";
import type { Encodable, Signature } from "./instruction.ts";
import { loadLiteral, storeLiteral } from "./literals.ts";
import { LONGEST_FORMAT, type Row, type Table } from "./types.ts";

export class InstructionWriter {
  private readonly rows: ReadonlyMap<string, Row>;
  private readonly bigEndian: boolean;
  private readonly parser = new MeaningParser();
  private readonly values = new Int32Array(MOST_SLOTS);
  private readonly words = new Int32Array(LONGEST_FORMAT / 4 + 2);
  private readonly bytes = new Uint8Array(this.words.buffer);

  constructor({ rows, parts = [], conventions }: Table) {
    this.rows = new Map([...rows, ...parts].map((row) => [row[3], row]));
    this.bigEndian = conventions.bigEndian;
  }

  rowOf(record: string): Row {
    const { rows } = this;
    return (
      rows.get(record) ?? fail(`this processor has no record '${record}'${didYouMean(String(record), rows.keys())}`)
    );
  }

  encode(instruction: Encodable): Uint8Array {
    const row = this.resolve(instruction);
    const { layout, reserved } = row[2];
    const { input } = this.parser;
    this.pack(row, this.values);
    for (const [at, byte] of instruction.reserved?.subarray(0, layout.size).entries() ?? [])
      this.bytes[at] |= byte & (reserved[at >> 2] >> (8 * at));
    storeLiteral(input, this.bytes, layout.size, this.bigEndian);
    return this.bytes.slice(0, layout.size + input.literalSize);
  }

  print(instruction: Encodable): string {
    const row = this.resolve(instruction);
    return this.textOf(row) ?? fail(`the operands of '${row[3]}' have no spelling`);
  }

  /** The fields that its operands call for. */
  fieldsOf(instruction: Encodable): Record<string, number> {
    return this.resolve(instruction)[2].nameFields(new Uint32Array(this.values.buffer));
  }

  /** Leaves the instruction's checked fields in `values`, and its literal in the parser's input. */
  private resolve(instruction: Encodable): Row {
    const { record, operands, fields, literal, address = 0 } = instruction;
    const row = this.rowOf(record);
    const { context, input } = this.parser;
    context.address = address;
    input.literalSize = 0;
    if (literal) loadLiteral(context, literal, 0, literal.length, this.bigEndian);
    if (operands === undefined && fields !== undefined) this.takeFields(row, fields, literal?.length ?? 0);
    else this.takeOperands(row, operands ?? {}, instruction);
    const fault = row[2].fault?.(this.values);
    return fault === undefined ? row : fail(`in '${record}', ${fault}`);
  }

  private takeOperands(row: Row, given: Signature["operands"], { fields, literal }: Encodable): void {
    const [, , form, record] = row;
    const { values, parser } = this;
    const { context, input } = parser;
    const { operandNames, textOrder, layout } = form;
    for (const name in given) {
      if (!operandNames.includes(name)) fail(`'${record}' has no operand '${name}'${didYouMean(name, operandNames)}`);
    }
    const before = fields && this.unpacked(row, (name) => fields[name] ?? 0);
    values.fill(0);
    for (let index = 0; index < operandNames.length; index++) {
      const [name, slot] = [operandNames[index], textOrder[index]];
      const operand = form.operands[slot] as Operand;
      const meaning = Object.hasOwn(given, name) ? given[name] : undefined;
      // Two values may mean the same. An operand that has not changed keeps the one that it had.
      const size = before ? operand.measure(before[slot]) : INVALID;
      const isWhole = size === 0 || (size === literal?.length && input.literalSize === 0);
      if (meaning === undefined) {
        values[slot] = operand instanceof Optional ? operand.default : fail(`'${record}' needs the operand '${name}'`);
      } else if (before && isWhole && sameMeaning(meaningOf(operand, before[slot], context), meaning)) {
        values[slot] = before[slot];
        if (size > 0) this.keepLiteral(size);
      } else {
        const fault = parser.parse(operand, meaning, values, slot);
        if (fault !== undefined) fail(`the operand '${name}' of '${record}': ${fault}`);
      }
    }
    if (layout.settle?.(input, 0, values) === false) {
      parser.load(record);
      input.at = record.length;
      fail(parser.complaint(() => layout.settle?.(input, 0, values)));
    }
  }

  private takeFields(row: Row, fields: NonNullable<Encodable["fields"]>, literalSize: number): void {
    const [, , { layout, operands }, record] = row;
    for (const name in fields) {
      if (!layout.fields.includes(name)) fail(`'${record}' has no field '${name}'${didYouMean(name, layout.fields)}`);
    }
    const wanted = (name: string, slot: number): number => {
      const operand = operands[slot];
      if (Object.hasOwn(fields, name)) return fields[name] as number;
      return operand instanceof Optional ? operand.default >>> 0 : fail(`'${record}' needs a value for '${name}'`);
    };
    this.values.set(this.unpacked(row, wanted));
    const held = new Int32Array(MOST_SLOTS);
    (layout.plain ?? layout).decode(this.words, held);
    for (const [slot, name] of layout.fields.entries()) {
      if (held[slot] >>> 0 === wanted(name, slot) && operands[slot]?.measure(this.values[slot]) !== INVALID) continue;
      fail(`the field '${name}' of '${record}' cannot be ${wanted(name, slot)}`);
    }
    const needed = measureAll(operands, this.values);
    if (needed !== literalSize) fail(`these fields of '${record}' call for a literal of ${needed} bytes`);
    this.keepLiteral(literalSize);
  }

  /** The values that the decoder would find for these fields. */
  private unpacked(row: Row, fieldOf: (name: string, slot: number) => number): Int32Array {
    const { layout } = row[2];
    const values = new Int32Array(MOST_SLOTS);
    values.set(layout.fields.map(fieldOf));
    this.pack(row, values);
    layout.decode(this.words, values);
    return values;
  }

  private pack([, opcode, { layout, match }]: Row, values: Int32Array): void {
    this.words.set(match);
    layout.encode(this.words, opcode, values);
  }

  private keepLiteral(size: number): void {
    const { input, context } = this.parser;
    input.literalSize = size;
    input.literalLow = context.literalLow;
    input.literalHigh = context.literalHigh;
  }

  private textOf([mnemonic, , form]: Row): string | undefined {
    const { input, context } = this.parser;
    context.literalLow = input.literalLow;
    context.literalHigh = input.literalHigh;
    return printed(context, (out) => out.text(mnemonic) && form.print(out, this.values));
  }
}
