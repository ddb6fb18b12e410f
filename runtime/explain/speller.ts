import type { Codec } from "../codec/codec.ts";
import type { Entry } from "../codec/decoder.ts";
import { Output } from "../codec/output.ts";
import type { Operand } from "../codec/types.ts";
import { InstructionPrinter } from "../disasm/instruction-printer.ts";

/** The text of one instruction that decodes, whole and operand by operand. */
export class Speller {
  readonly text: string;
  /** Whether the text assembles to these very bytes. */
  readonly isCanonical: boolean;
  private readonly out = new Output(() => {});

  constructor({ instructionSet, decoder, encoder }: Codec, { mnemonic, form }: Entry, bytes: Uint8Array) {
    const { out } = this;
    // Printing also leaves the instruction's literal in `out`, for its operands.
    this.isCanonical = new InstructionPrinter(instructionSet.conventions, decoder, encoder, out).print(
      bytes,
      0,
      bytes.length,
    );
    decoder.decode(bytes, 0, bytes.length);
    this.text = this.spell(() => out.text(mnemonic) && form.print(out, decoder.values)) ?? mnemonic;
  }

  operand(operand: Operand, value: number): string {
    return this.spell(() => operand.print(this.out, value)) ?? "has no spelling";
  }

  private spell(print: () => boolean): string | undefined {
    this.out.length = 0;
    return print() ? new TextDecoder().decode(this.out.buffer.subarray(0, this.out.length)).trim() : undefined;
  }
}
