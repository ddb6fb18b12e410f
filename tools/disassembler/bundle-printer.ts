// The round trip is kept here for a target with bundles: each one's text is assembled again before it is trusted.
import type { AddressNames, Bundler } from "../../runtime/codec/bundles.ts";
import type { Conventions } from "../../runtime/codec/types.ts";
import { Input } from "../../runtime/operands/input.ts";
import { Output } from "../../runtime/operands/output.ts";
import { NEWLINE } from "../../runtime/text/characters.ts";
import { collectText } from "../../runtime/text/writer.ts";

export class BundlePrinter {
  /** How many bytes the last call covered. */
  size = 0;
  /** Why the last call printed nothing. */
  reason = "";
  private readonly wordSize: number;
  private readonly bundler: Bundler;
  readonly out: Output;
  private scratch: Output | undefined = undefined;
  private readonly echo: Input;

  constructor(conventions: Conventions, bundler: Bundler, out: Output) {
    this.wordSize = conventions.wordSize;
    this.bundler = bundler;
    this.out = out;
    this.echo = new Input(out.buffer, conventions);
  }

  /** Prints the bundle at `at`, if there is one whose text gives back its bytes. A listing has any whole words. */
  print(bytes: Uint8Array, at: number, end: number, names: AddressNames | undefined, listing: boolean): boolean {
    if (!listing || names === undefined) return this.printChecked(bytes, at, end, names);
    this.decode(bytes, at, end);
    if (this.size < this.wordSize) return false;
    this.bundler.list(this.out, names);
    return true;
  }

  /** The text of a bundle, whether or not it gives back its bytes. */
  uncheckedText(bytes: Uint8Array, names: AddressNames): string | undefined {
    if (!this.bundler.decode(bytes, 0, bytes.length)) return undefined;
    // Names of any length may flush a buffer, so this text has one of its own.
    this.scratch ??= new Output(() => {});
    const { scratch } = this;
    return collectText((sink) => {
      scratch.sink = sink;
      scratch.address = this.out.address;
      this.bundler.print(scratch, names);
      scratch.flush();
    });
  }

  private printChecked(bytes: Uint8Array, at: number, end: number, names: AddressNames | undefined): boolean {
    const { bundler, out } = this;
    if (!this.decode(bytes, at, end)) return false;
    const start = out.length;
    bundler.print(out);
    const isLegal = this.readBack(start);
    let isExact = isLegal && this.gave(bytes, at);
    // The first text is the one for the comment, if no other gives the bytes.
    for (let hasAnother = isLegal; !isExact && hasAnother; ) {
      hasAnother = bundler.reorder?.() === true;
      out.length = start;
      bundler.print(out);
      isExact = this.readBack(start) && this.gave(bytes, at);
    }
    this.reason = isExact ? "" : this.whyNot(start);
    if (!isExact || names) out.length = start;
    if (isExact && names) bundler.print(out, names);
    return isExact;
  }

  private decode(bytes: Uint8Array, at: number, end: number): boolean {
    const isBundle = this.bundler.decode(bytes, at, end);
    this.size = this.bundler.size;
    this.reason = isBundle ? "" : this.bundler.reason;
    return isBundle;
  }

  private readBack(start: number): boolean {
    const { echo, out } = this;
    out.buffer[out.length] = NEWLINE;
    echo.at = start;
    echo.address = out.address;
    return this.bundler.read(echo);
  }

  private gave(bytes: Uint8Array, at: number): boolean {
    const { bundler, size } = this;
    for (let index = 0; index < size; index++) if (bundler.bytes[index] !== bytes[at + index]) return false;
    return bundler.size === size;
  }

  /** The text on one line, and what is wrong with it. */
  private whyNot(start: number): string {
    const { echo, out } = this;
    const fault = this.bundler.reason || "this text would give other bytes";
    const [first, ...rest] = echo
      .slice(start, out.length)
      .split("\n")
      .map((line) => line.trim());
    return `${[first, rest.slice(0, -1).join("; "), ...rest.slice(-1)].join(" ").trim()} (${fault})`;
  }
}
