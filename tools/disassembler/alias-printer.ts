// Prints an instruction as its alias, and a compressed one as what it stands for. Like all text, that is assembled
// before it is trusted.
import type { Decoder } from "../../runtime/codec/decoder.ts";
import { type Conventions, MOST_SLOTS } from "../../runtime/codec/types.ts";
import { remember } from "../../runtime/memo.ts";
import { ALL_FORMS, type FormOptions, Input } from "../../runtime/operands/input.ts";
import type { Output } from "../../runtime/operands/output.ts";
import { NEWLINE } from "../../runtime/text/characters.ts";
import type { AliasText } from "../rewrites/alias-text.ts";
import type { NumberedInstruction } from "../rewrites/matcher.ts";
import type { RewritingEncoder } from "../rewrites/rewriting-encoder.ts";

const UNCOMPRESSED: FormOptions = { compresses: false, relaxes: true };

export class AliasPrinter {
  private readonly encoder: RewritingEncoder;
  private readonly decoder: Decoder;
  private readonly out: Output;
  private readonly echo: Input;
  /** By record, the best first. */
  private readonly aliases = new Map<string, AliasText[]>();
  /** The directives that switch compression off and on, if there are both. */
  private readonly switches: readonly [off: string, on: string] | undefined;
  private readonly values = new Int32Array(MOST_SLOTS);
  /** What the text so far has left the assembler with. */
  private forms = ALL_FORMS;

  constructor(conventions: Conventions, decoder: Decoder, encoder: RewritingEncoder, out: Output) {
    this.encoder = encoder;
    this.decoder = decoder;
    this.out = out;
    this.echo = new Input(out.buffer, conventions);
    const printed = encoder.texts.filter(({ rule }) => rule.printed);
    for (const text of printed.sort((a, b) => (b.rule.printed ?? 0) - (a.rule.printed ?? 0)))
      remember(this.aliases, text.rule.to[0][0], () => []).push(text);
    const { options } = encoder.rewriter.rules;
    const [off, on] = [false, true].map((wanted) => {
      const option = options.find((each) => each.compresses === wanted && each.relaxes === undefined && !each.stack);
      return option && `${option.directive} ${option.word}`;
    });
    this.switches = off && on ? [off, on] : undefined;
  }

  /** A new text starts. */
  reset(): void {
    this.forms = ALL_FORMS;
  }

  /**
   * Replaces the instruction's own text, which starts at `start`, and may put a directive on a line before it. Returns
   * false, with nothing printed, if no text gives its bytes. An object's listing is not checked.
   */
  respell(start: number, bytes: Uint8Array, indent: string, isChecked: boolean): boolean {
    const { out, values, decoder } = this;
    const { rewriter } = this.encoder;
    const entry = decoder.decode(bytes, 0, bytes.length);
    if (entry === undefined) return true;
    const own = rewriter.numbered(rewriter.rowOf(entry.record), decoder.values);
    const long = rewriter.expanded(own, values);
    let textStart = start;
    const before = this.forms;
    const forms = isChecked ? this.formsFor(own, long) : this.forms;
    if (forms !== this.forms && this.switches !== undefined) {
      out.length = start;
      out.text(`${this.switches[Number(forms.compresses)]}\n${indent}`);
      textStart = out.length;
      this.forms = forms;
    }
    for (const instruction of long ? [long, own] : [own]) {
      for (const alias of [...(this.aliases.get(instruction.row[3]) ?? []), undefined]) {
        out.length = textStart;
        out.targetStart = -1;
        if (this.print(instruction, alias) && (!isChecked || this.givesBack(textStart, bytes))) return true;
      }
    }
    out.length = start;
    out.targetStart = -1;
    this.forms = before;
    return false;
  }

  private formsFor(own: NumberedInstruction, long: NumberedInstruction | undefined): FormOptions {
    const { rewriter } = this.encoder;
    if (long !== undefined) return ALL_FORMS;
    // Once its target is a label, a branch may come within reach because what it jumps over shrinks along with it.
    const label = rewriter.labelIndex(own.row);
    const nearer = label < 0 ? own : { ...own, numbers: own.numbers.with(label, halved(own.numbers[label], own)) };
    const wouldChange = rewriter.regrown(own, this.values).numbers.some((each, index) => each !== own.numbers[index]);
    return wouldChange || rewriter.compressed(nearer, this.values) ? UNCOMPRESSED : this.forms;
  }

  private print(instruction: NumberedInstruction, alias: AliasText | undefined): boolean {
    const { out, values } = this;
    const { rewriter } = this.encoder;
    const [mnemonic, , form] = instruction.row;
    if (alias === undefined) return rewriter.fits(instruction, values) && out.text(mnemonic) && form.print(out, values);
    const variables = rewriter.match({ from: alias.rule.to[0], when: alias.rule.when }, instruction);
    return variables !== undefined && alias.print(out, variables);
  }

  private givesBack(start: number, bytes: Uint8Array): boolean {
    const { echo, encoder, out } = this;
    out.buffer[out.length] = NEWLINE;
    echo.at = start;
    echo.address = out.address;
    echo.forms = this.forms;
    if (!encoder.read(echo) || encoder.size !== bytes.length) return false;
    return bytes.every((byte, index) => byte === encoder.bytes[index]);
  }
}

/** Half a distance, in whole instructions. */
function halved(distance: number, { row }: NumberedInstruction): number {
  const { size } = row[2].layout;
  return Math.trunc(distance / 2 / size) * size;
}
