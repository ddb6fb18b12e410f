import type { ExpressionValue } from "../../runtime/text/expression.ts";
import { storeInteger } from "../elf/integers.ts";

/** An address that the linker fills in. */
export interface DwarfLink {
  readonly offset: number;
  readonly size: number;
  readonly isRelative: boolean;
  readonly term: ExpressionValue;
}

/** The bytes that are added to a section of debug information. */
export class DwarfWriter {
  readonly bytes: number[] = [];
  readonly links: DwarfLink[] = [];
  readonly addressSize: number;
  private readonly section: object;
  private readonly start: number;
  private readonly bigEndian: boolean;

  /** `start` is the size that the section already has. */
  constructor(section: object, start: number, addressSize: number, bigEndian: boolean) {
    this.section = section;
    this.start = start;
    this.addressSize = addressSize;
    this.bigEndian = bigEndian;
  }

  /** Where the next byte goes in the section. */
  get offset(): number {
    return this.start + this.bytes.length;
  }

  get here(): ExpressionValue {
    return placeIn(this.section, this.offset);
  }

  add(bytes: Iterable<number>): void {
    for (const byte of bytes) this.bytes.push(byte);
  }

  string(text: string): void {
    this.add(new TextEncoder().encode(`${text}\0`));
  }

  integer(value: number | bigint, size: number, at = this.bytes.length): void {
    const bytes = new Uint8Array(size);
    storeInteger(bytes, 0, size, BigInt(value), this.bigEndian);
    for (const [index, byte] of bytes.entries()) this.bytes[at + index] = byte;
  }

  address(term: ExpressionValue, size: number, isRelative = false): void {
    if (term.base !== undefined) this.links.push({ offset: this.offset, size, isRelative, term });
    this.integer(term.base === undefined ? term.value : 0, size);
  }

  /** Puts the size of what `write` adds before it, once zeros have brought its end to a multiple of `alignment`. */
  withLength(write: () => void, alignment = 1): void {
    const at = this.bytes.length;
    this.integer(0, 4);
    write();
    while (this.offset % alignment !== 0) this.bytes.push(0);
    this.integer(this.bytes.length - at - 4, 4, at);
  }
}

export function placeIn(section: object, offset: number): ExpressionValue {
  const value = BigInt(offset);
  return { value, pending: false, base: { name: "", section, offset: value } };
}
