// A meaning to the value of its field. It is spelt and then parsed, so it is checked exactly as assembly text is.
import { fail } from "../diagnostics/index.ts";
import { NEWLINE } from "../text/characters.ts";
import { Complaints } from "../text/complaints.ts";
import { Input } from "./input.ts";
import { hasParts, type OperandMeaning } from "./meaning.ts";
import { Context, type Operand, spellingOf } from "./operand.ts";
import { Optional } from "./options.ts";

const LONGEST_TEXT = 1 << 12;

export class MeaningParser {
  readonly context = new Context();
  /** It keeps the literal from one operand to the next. */
  readonly input = new Input(new Uint8Array(LONGEST_TEXT + 1), { comments: [], ignoreCase: true });
  private readonly utf8 = new TextEncoder();

  /** Stores the value in `values[slot]`, or else returns what is wrong with the meaning. */
  parse(operand: Operand, meaning: OperandMeaning, values: Int32Array, slot: number): string | undefined {
    return this.parseText(operand, spellingOf(operand, meaning, this.context), meaning, values, slot);
  }

  /** The same for a meaning that the caller has spelt. */
  parseText(
    operand: Operand,
    text: string | undefined,
    meaning: OperandMeaning,
    values: Int32Array,
    slot: number,
  ): string | undefined {
    const { input } = this;
    const { literalSize } = input;
    if (text === "" && operand instanceof Optional) values[slot] = operand.default;
    else if (text === undefined) return `it cannot be ${shown(meaning)}`;
    else if (!this.read(operand, text, values, slot)) {
      input.literalSize = literalSize;
      return this.complaint(() => this.read(operand, text, values, slot));
    }
    return undefined;
  }

  /** Runs a reading that fails, to find out why. */
  complaint(read: () => void): string {
    const complaints = new Complaints();
    this.input.complaints = complaints;
    read();
    this.input.complaints = undefined;
    return complaints.verdict(this.input).message;
  }

  /** Makes a text the one line of `input`. */
  load(text: string): void {
    const { input } = this;
    const { read, written } = this.utf8.encodeInto(text, input.bytes);
    if (read < text.length || written > LONGEST_TEXT) fail(`an operand's text has at most ${LONGEST_TEXT} bytes`);
    input.bytes[written] = NEWLINE;
    input.at = 0;
    input.address = this.context.address;
  }

  private read(operand: Operand, text: string, values: Int32Array, slot: number): boolean {
    this.load(text.replaceAll("\n", "\\n"));
    return operand.parse(this.input, values, slot) && this.input.expectEnd();
  }
}

/** As a program would write it. */
export function shown(meaning: OperandMeaning): string {
  if (!hasParts(meaning)) return typeof meaning === "string" ? JSON.stringify(meaning) : String(meaning);
  return `{ ${Object.entries(meaning)
    .map(([name, part]) => `${name}: ${shown(part)}`)
    .join(", ")} }`;
}
