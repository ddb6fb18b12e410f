import { printable } from "../../runtime/diagnostics/wording.ts";

const decoder = new TextDecoder();
/** Below the longest string that JavaScript can hold. */
const LARGEST_PLAIN = 2 ** 27;
const UNUSUAL = /[^\0 -~]/;

/** Names, each of which ends in a zero byte. */
export class StringTable {
  private readonly bytes: Uint8Array;
  /** All of it, if it is printable ASCII. Decoding thousands of names one by one takes several times as long. */
  private readonly plain: string | undefined;

  constructor(bytes: Uint8Array) {
    const text = bytes.length < LARGEST_PLAIN ? decoder.decode(bytes) : "";
    this.bytes = bytes;
    this.plain = text.length === bytes.length && !UNUSUAL.test(text) ? text : undefined;
  }

  /** -1 if the name has no end. */
  endOf(start: number): number {
    return this.plain?.indexOf("\0", start) ?? this.bytes.indexOf(0, start);
  }

  slice(start: number, end: number): string {
    // A line break in a name would start a line of assembly.
    return this.plain?.slice(start, end) ?? printable(decoder.decode(this.bytes.subarray(start, end)));
  }
}
