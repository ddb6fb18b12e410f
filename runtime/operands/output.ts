import { Writer } from "../text/writer.ts";

/** What an operand's printer writes to, and what it may know besides its field. */
export class Output extends Writer {
  /** Where the instruction being printed is. */
  address = 0;
  // The eight bytes after the instruction's format, where its literal is if it has one.
  literalLow = 0;
  literalHigh = 0;
  /** Set by an operand that refers to an address: the address, and where its text is in the buffer. */
  target = 0;
  targetStart = -1;
  targetEnd = -1;
  /** Set by an operand whose usual text would give other bytes: what it printed, and that text. */
  usualText: { readonly exact: string; readonly usual: string } | undefined = undefined;
}
