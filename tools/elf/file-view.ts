import { fail } from "../../runtime/diagnostics/index.ts";
import { remember } from "../../runtime/memo.ts";
import { StringTable } from "./string-table.ts";

/** A range of the file. */
export interface ByteRange {
  readonly offset: number;
  readonly size: number;
}

const LONGEST_NAME = 1 << 16;
/** Names may share their ends, but a file that gives many times its size in tables and names only repeats itself. */
const MOST_REUSE = 16;

/** The bytes of an ELF file. Every offset and count is checked before it is used. */
export class FileView {
  readonly bytes: Uint8Array;
  /** In bytes: 4 or 8. */
  readonly addressSize: number;
  readonly littleEndian: boolean;
  private readonly path: string;
  private readonly view: DataView;
  private readonly strings = new Map<ByteRange, StringTable>();
  private used = 0;

  constructor(bytes: Uint8Array, path: string) {
    // A Buffer's own methods are slower.
    this.bytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.path = path;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.addressSize = 4 * bytes[4];
    this.littleEndian = bytes[5] === 1;
  }

  /** An unsigned number of 2, 4 or 8 bytes. Past 53 bits, it is rounded. */
  number(at: number, size = this.addressSize): number {
    const { view, littleEndian } = this;
    this.require(at, size);
    if (size === 2) return view.getUint16(at, littleEndian);
    if (size === 4) return view.getUint32(at, littleEndian);
    const low = view.getUint32(littleEndian ? at : at + 4, littleEndian);
    const high = view.getUint32(littleEndian ? at + 4 : at, littleEndian);
    // The sum would be a boxed float even when small, and so would every offset that is worked out from it.
    return high === 0 ? low : high * 2 ** 32 + low;
  }

  /** A signed number of an address's size. */
  signed(at: number): bigint {
    const { view, littleEndian, addressSize } = this;
    this.require(at, addressSize);
    return addressSize === 4 ? BigInt(view.getInt32(at, littleEndian)) : view.getBigInt64(at, littleEndian);
  }

  name(table: ByteRange, offset: number): string {
    const strings = remember(this.strings, table, () => new StringTable(this.content(table)));
    const end = strings.endOf(offset);
    if (end < 0 || end - offset >= LONGEST_NAME) this.corrupt(table.offset + offset, "a name has no end");
    this.use(table.offset + offset, end - offset);
    return strings.slice(offset, end);
  }

  content({ offset, size }: ByteRange): Uint8Array {
    this.use(offset, size);
    return this.bytes.subarray(offset, offset + size);
  }

  /** Reads each entry of a table. */
  entries<T>({ offset, size }: ByteRange, entrySize: number, read: (at: number, index: number) => T): T[] {
    this.use(offset, size);
    const entries: T[] = [];
    for (let at = offset; at + entrySize <= offset + size; at += entrySize) entries.push(read(at, entries.length));
    return entries;
  }

  corrupt(at: number, reason: string): never {
    return fail(`${this.path}: truncated or corrupt ELF file: at byte ${at}, ${reason}`);
  }

  private require(at: number, size: number): void {
    if (at + size > this.bytes.length)
      this.corrupt(at, `${size} bytes are needed, and the file ends at ${this.bytes.length}`);
  }

  private use(at: number, size: number): void {
    this.require(at, size);
    this.used += size;
    if (this.used > MOST_REUSE * this.bytes.length) this.corrupt(at, "its sections or names overlap again and again");
  }
}
