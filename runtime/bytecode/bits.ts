// Fields of up to 32 bits, packed from the low bit of each byte up.

import { swapBytes } from "../codec/literals.ts";
import { type Diagnostic, DiagnosticError, error, fail } from "../diagnostics/index.ts";
import { hex } from "../diagnostics/wording.ts";
import type { NameScope } from "./types.ts";

const NOWHERE = -1;

abstract class BitCursor {
  bit = 0;
  /** Where the next field is, if it was set apart from the rest of its operand. */
  detour = NOWHERE;
  scope: NameScope;
  /** The shifts of a 64-bit number's halves, in the order of their bytes. */
  readonly halves: readonly bigint[];
  private readonly bigEndian: boolean;

  constructor(scope: NameScope, bigEndian: boolean) {
    this.scope = scope;
    this.bigEndian = bigEndian;
    this.halves = bigEndian ? [32n, 0n] : [0n, 32n];
  }

  get offset(): number {
    return this.bit / 8;
  }

  /** Passes over the next field, and returns its first bit. */
  protected advance(width: number): number {
    const { detour, bit } = this;
    if (detour === NOWHERE) {
      this.bit = bit + width;
      return bit;
    }
    this.detour = NOWHERE;
    return detour;
  }

  protected inOrder(value: number, width: number): number {
    return this.bigEndian && width % 8 === 0 ? swapBytes(value, width >> 3) : value;
  }
}

/** Bit positions are 32-bit integers. */
const LARGEST = 2 ** 27;

export class BitWriter extends BitCursor {
  private buffer = new Uint8Array(256);

  write(value: number, width: number): void {
    const at = this.advance(width);
    this.reserve(8);
    const { buffer } = this;
    let rest = this.inOrder(value, width) & (-1 >>> (32 - width));
    let index = at >> 3;
    buffer[index] |= rest << (at & 7);
    for (rest >>>= 8 - (at & 7); rest !== 0; rest >>>= 8) buffer[++index] |= rest;
  }

  /** Leaves zeros that `fill` may replace, and returns where they are. */
  skip(width: number): number {
    this.write(0, width);
    return this.bit - width;
  }

  fill(bit: number, value: number, width: number): void {
    this.detour = bit;
    this.write(value, width);
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.offset);
    this.bit += 8 * bytes.length;
  }

  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.offset);
  }

  private reserve(size: number): void {
    const needed = (this.bit >> 3) + size;
    if (needed <= this.buffer.length) return;
    if (needed > LARGEST) fail(`the output would be larger than ${LARGEST >> 20} MB`);
    const larger = new Uint8Array(Math.min(2 * needed, LARGEST));
    larger.set(this.buffer);
    this.buffer = larger;
  }
}

export class BitReader extends BitCursor {
  readonly bytes: Uint8Array;
  readonly path: string;
  /** The offset that reading stops at. */
  end: number;
  /** Why the reading that got furthest failed, and where. */
  reason = "";
  failedAt = NOWHERE;

  constructor(bytes: Uint8Array, path: string, scope: NameScope, bigEndian: boolean) {
    super(scope, bigEndian);
    if (bytes.length > LARGEST) fail(`'${path}' is larger than ${LARGEST >> 20} MB`);
    this.bytes = bytes;
    this.path = path;
    this.end = bytes.length;
  }

  /** An unsigned number, or undefined past the end. */
  read(width: number): number | undefined {
    const at = this.advance(width);
    if (at + width > 8 * this.end) {
      return this.refuse(
        this.end === this.bytes.length ? "the file ends too soon" : "the code ends too soon",
        8 * this.end,
      );
    }
    const { bytes } = this;
    let index = at >> 3;
    let value = bytes[index] >> (at & 7);
    for (let have = 8 - (at & 7); have < width; have += 8) value |= bytes[++index] << have;
    return this.inOrder(value & (-1 >>> (32 - width)), width) >>> 0;
  }

  /** Notes why a reading fails. By default the fault is in the field just read. */
  refuse(reason: string, bit = this.bit - 1): undefined {
    if (bit >= this.failedAt) {
      this.failedAt = bit;
      this.reason = reason;
    }
    return undefined;
  }

  /** A value that has to be there. `what` names it in the error. */
  require<V>(value: V | undefined, what: string): V {
    if (value === undefined) this.fail(`${this.reason}, in ${what}`, this.failedAt >> 3);
    this.failedAt = NOWHERE;
    return value;
  }

  fail(message: string, offset = this.offset): never {
    throw new DiagnosticError([this.error(message, offset)]);
  }

  error(message: string, offset: number): Diagnostic {
    return error(`${this.path}: byte ${hex(offset)}: ${message}`);
  }
}
