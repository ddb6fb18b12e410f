// The round trip is kept here, for any description: text is assembled again before it is trusted.
import { type Decoder, type Entry, loadWord } from "../codec/decoder.ts";
import type { Encoder } from "../codec/encoder.ts";
import { Input } from "../codec/input.ts";
import type { Output } from "../codec/output.ts";
import { type Conventions, INVALID } from "../codec/types.ts";
import { NEWLINE } from "../text/characters.ts";

export class InstructionPrinter {
  /** How many bytes the last call covered. */
  size = 0;
  /** Why the last call printed nothing. */
  reason = "";
  private readonly conventions: Conventions;
  private readonly decoder: Decoder;
  private readonly encoder: Encoder;
  private readonly out: Output;
  /** Reads back what was just printed. */
  private readonly echo: Input;

  constructor(conventions: Conventions, decoder: Decoder, encoder: Encoder, out: Output) {
    this.conventions = conventions;
    this.decoder = decoder;
    this.encoder = encoder;
    this.out = out;
    this.echo = new Input(out.buffer, conventions);
  }

  /** Prints the instruction at `at`, if there is one whose text gives back its bytes. */
  print(bytes: Uint8Array, at: number, end: number): boolean {
    const { decoder, out } = this;
    const entry = decoder.decode(bytes, at, end);
    out.targetStart = -1;
    if (entry === undefined) return this.explainMiss(end - at);
    const start = out.length;
    const { form } = entry;
    this.size = decoder.size;
    if (this.size > form.layout.size) this.loadLiteral(bytes, at + form.layout.size, at + this.size);
    const printed = out.text(entry.mnemonic) && form.print(out, decoder.values);
    if (printed && this.givesBack(start, bytes, at)) return true;
    this.reason = printed
      ? `${this.echo.slice(start, out.length)} (this text would give other bytes)`
      : `${entry.mnemonic} with operands that have no spelling`;
    out.length = start;
    out.targetStart = -1;
    return false;
  }

  private givesBack(start: number, bytes: Uint8Array, at: number): boolean {
    const { echo, encoder, out, size } = this;
    out.buffer[out.length] = NEWLINE;
    echo.at = start;
    echo.address = out.address;
    if (encoder.read(echo) === undefined || encoder.size !== size) return false;
    const encoded = encoder.bytes;
    for (let index = 0; index < size; index++) if (encoded[index] !== bytes[at + index]) return false;
    return true;
  }

  private loadLiteral(bytes: Uint8Array, start: number, end: number): void {
    if (this.conventions.bigEndian) {
      const reversed = Uint8Array.from(bytes.subarray(start, end)).reverse();
      this.setLiteral(reversed, 0, reversed.length);
    } else {
      this.setLiteral(bytes, start, end);
    }
  }

  private setLiteral(bytes: Uint8Array, start: number, end: number): void {
    this.out.literalLow = loadWord(bytes, start, end);
    this.out.literalHigh = loadWord(bytes, start + 4, end);
  }

  private explainMiss(available: number): false {
    const { nearMiss } = this.decoder;
    this.size = Math.min(available, nearMiss?.form.layout.size ?? this.conventions.wordSize);
    this.reason = nearMiss === undefined ? "" : this.whyNot(nearMiss, available);
    return false;
  }

  private whyNot({ mnemonic, form }: Entry, available: number): string {
    const { values } = this.decoder;
    const name = mnemonic || form.layout.format;
    this.decoder.decodeFields(form);
    const slot = form.operands.findIndex((operand, index) => operand?.measure(values[index]) === INVALID);
    if (slot < 0 || available < form.layout.size) return `${name}, cut short`;
    return `${name}, but ${form.layout.fields[slot]} cannot be ${values[slot] >>> 0}`;
  }
}
