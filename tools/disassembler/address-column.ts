// The end of a listing's line: the address and the bytes, in a comment.
import type { Conventions } from "../../runtime/codec/types.ts";
import { code, SPACE } from "../../runtime/text/characters.ts";
import { fourDigits, UPPER_LETTERS, type Writer } from "../../runtime/text/writer.ts";

const COLON = code(":");
const COMMENT_COLUMN = 60;
const PAGE = 0x10000;

export class AddressColumn {
  private readonly out: Writer;
  private readonly comment: string;
  private readonly wordSize: number;
  private readonly isLittleEndian: boolean;
  /** All but an address's last four digits are spelt once for each page. */
  private pageStart = -PAGE;
  private pageText: Int32Array = new Int32Array();
  private pageLength = 0;

  constructor(out: Writer, { comments, wordSize, bigEndian }: Conventions) {
    this.out = out;
    this.comment = `${comments[0]} `;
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
    for (let done = 0; done < pageLength; done += 4) view.setInt32(end + done, pageText[done >> 2], true);
    end += pageLength;
    view.setInt32(end, fourDigits(address & (PAGE - 1), UPPER_LETTERS));
    buffer[end + 4] = COLON;
    end += 5;
    if (this.wordSize === 4 && (size & 3) === 0) {
      for (let offset = 0; offset < size; offset += 4, end += 9) {
        const word = code.getInt32(at + offset, this.isLittleEndian);
        buffer[end] = SPACE;
        view.setInt32(end + 1, fourDigits(word >>> 16, UPPER_LETTERS));
        view.setInt32(end + 5, fourDigits(word & 0xffff, UPPER_LETTERS));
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
    const encoded = new Uint8Array(4 * text.length);
    this.pageStart = page * PAGE;
    this.pageLength = new TextEncoder().encodeInto(text, encoded).written;
    this.pageText = new Int32Array(encoded.buffer);
  }
}
