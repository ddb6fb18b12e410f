import type { Entry } from "../../runtime/codec/decoder.ts";
import type { Operand } from "../../runtime/codec/types.ts";
import { Output } from "../../runtime/operands/output.ts";
import type { Codec } from "../codec/codec.ts";
import { InstructionPrinter } from "../disassembler/instruction-printer.ts";

/** The text of one instruction that decodes, whole and operand by operand. */
export class Speller {
  readonly text: string;
  /** Whether the text assembles to these very bytes. */
  readonly isCanonical: boolean;
  /** As decoded, which for an operand that depends on other fields is more than its own. */
  private readonly values: Int32Array;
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
    this.values = decoder.values.slice();
    this.text = spell(this.out, () => out.text(mnemonic) && form.print(out, decoder.values)) ?? mnemonic;
  }

  operand(operand: Operand, slot: number): string {
    return spell(this.out, () => operand.print(this.out, this.values[slot])) ?? "has no spelling";
  }
}

export function spell(out: Output, print: () => boolean): string | undefined {
  out.length = 0;
  return print() ? new TextDecoder().decode(out.buffer.subarray(0, out.length)).trim() : undefined;
}
