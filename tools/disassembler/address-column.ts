// The end of a listing's line: the address and the bytes, in a comment.
import type { Conventions } from "../../runtime/codec/types.ts";
import { code, SPACE } from "../../runtime/text/characters.ts";
import { fourDigits, UPPER_LETTERS, type Writer } from "../../runtime/text/writer.ts";

const COLON = code(":");
const COMMENT_COLUMN = 60;
const PAGE = 0x10000;
/** Each byte's two digits. */
const DIGITS = Uint16Array.from({ length: 256 }, (_, byte) => fourDigits(byte, UPPER_LETTERS));

export class AddressColumn {
  private readonly out: Writer;
  private readonly comment: string;
  private readonly wordSize: number;
  private readonly isLittleEndian: boolean;
  /** All but an address's last four digits are spelt once for each page. */
  private pageStart = -PAGE;
  private readonly pageText: Float64Array;
  private pageLength = 0;

  constructor(out: Writer, { comments, wordSize, bigEndian }: Conventions) {
    this.out = out;
    this.comment = `${comments[0]} `;
    this.pageText = new Float64Array(this.comment.length + 2);
    this.wordSize = wordSize;
    this.isLittleEndian = !bigEndian;
  }

  print(lineStart: number, address: number, code: DataView, at: number, size: number): void {
    const { out } = this;
    const { view, buffer } = out;
    if (address < this.pageStart || address >= this.pageStart + PAGE) this.spellPage(address);
    out.padTo(lineStart + COMMENT_COLUMN);
    const { pageText, pageLength } = this;
    let end = out.length;
    for (let done = 0; done < pageLength; done += 8) view.setFloat64(end + done, pageText[done >> 3], true);
    end += pageLength;
    view.setInt32(end, (DIGITS[(address >> 8) & 0xff] << 16) | DIGITS[address & 0xff]);
    buffer[end + 4] = COLON;
    end += 5;
    if (this.wordSize === 4 && (size & 3) === 0) {
      for (let offset = 0; offset < size; offset += 4, end += 9) {
        const word = code.getInt32(at + offset, this.isLittleEndian);
        buffer[end] = SPACE;
        view.setInt32(end + 1, (DIGITS[word >>> 24] << 16) | DIGITS[(word >> 16) & 0xff]);
        view.setInt32(end + 5, (DIGITS[(word >> 8) & 0xff] << 16) | DIGITS[word & 0xff]);
      }
      out.length = end;
    } else {
      out.length = end;
      this.printUnits(code, at, size, " ", " ", true);
    }
  }

  /** Whole words if they are that, and otherwise bytes. */
  unitFor(size: number): number {
    return (size & (this.wordSize - 1)) === 0 ? this.wordSize : 1;
  }

  printUnits(code: DataView, at: number, size: number, lead: string, separator: string, upperCase: boolean): void {
    const unit = this.unitFor(size);
    for (let offset = 0; offset < size; offset++) {
      const inUnit = offset % unit;
      if (inUnit === 0) this.out.text(offset === 0 ? lead : separator);
      const index = this.isLittleEndian ? offset + unit - 1 - 2 * inUnit : offset;
      this.out.hexDigits(code.getUint8(at + index), 2, upperCase);
    }
  }

  private spellPage(address: number): void {
    const page = Math.floor(address / PAGE);
    const digits = page.toString(16).toUpperCase();
    const text = this.comment + digits.padStart(digits.length > 8 ? 12 : 8, "0");
    this.pageStart = page * PAGE;
    this.pageLength = new TextEncoder().encodeInto(text, new Uint8Array(this.pageText.buffer)).written;
  }
}
