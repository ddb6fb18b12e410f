// .debug_line: the source files, and a program whose run gives the line of each address.
import { remember } from "../../runtime/memo.ts";
import { leb128 } from "../elf/integers.ts";
import { type DwarfWriter, placeIn } from "./writer.ts";

export interface DebugFile {
  readonly folder: string;
  readonly name: string;
  readonly md5: readonly number[] | undefined;
  readonly source: string | undefined;
}

export interface SourceLocation {
  file: number;
  line: number;
  column: number;
  isStatement: boolean;
  isa: number;
  discriminator: number;
  /** The opcodes of the flags that hold for this row alone. */
  marks: number[];
}

export const LINE_MARKS: ReadonlyMap<string, number> = new Map([
  ["basic_block", 7],
  ["prologue_end", 10],
  ["epilogue_begin", 11],
]);

const OPCODE = { copy: 1, advancePc: 2, advanceLine: 3, file: 4, column: 5, negateStatement: 6, addPc: 8, isa: 12 };
const EXTENDED = { endSequence: 1, address: 2, discriminator: 4 };
/** How many operands each standard opcode has. */
const OPERAND_COUNTS = [0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1];
const [LINE_BASE, LINE_RANGE, FIRST_SPECIAL] = [-5, 14, OPERAND_COUNTS.length + 1];
/** What `addPc` adds. */
const CONSTANT_STEP = Math.floor((255 - FIRST_SPECIAL) / LINE_RANGE);
/** The columns of the tables of folders and files: what each holds, and in which form. */
const COLUMN = { path: [1, 0x1f], folder: [2, 0x0f], md5: [5, 0x1e], source: [0x81, 0x40, 0x1f] };
const FIRST_LOCATION: SourceLocation = {
  file: 1,
  line: 1,
  column: 0,
  isStatement: true,
  isa: 0,
  discriminator: 0,
  marks: [],
};

interface CodeSection {
  readonly size: number;
}

export class LineTable {
  /** By number. Only DWARF 5 has a file 0, which names the folder of the compilation. */
  readonly files = new Map<number, DebugFile>();
  /** What the last `.loc` said, and whether no code has come since. */
  location = FIRST_LOCATION;
  isWaiting = false;
  private readonly rows = new Map<CodeSection, { address: number; location: SourceLocation }[]>();

  get version(): number {
    return this.files.has(0) ? 5 : 4;
  }

  /** Gives the waiting location to the end of a section. */
  addRow(section: CodeSection): void {
    remember(this.rows, section, () => []).push({ address: section.size, location: this.location });
    this.isWaiting = false;
  }

  /** `strings` is .debug_line_str, which only DWARF 5 asks for. */
  write(out: DwarfWriter, strings: () => DwarfWriter, codeAlignment: number): void {
    out.withLength(() => {
      out.integer(this.version, 2);
      if (this.version >= 5) out.add([out.addressSize, 0]);
      out.withLength(() => {
        out.add([codeAlignment, 1, 1, LINE_BASE & 0xff, LINE_RANGE, FIRST_SPECIAL, ...OPERAND_COUNTS]);
        this.writeFiles(out, strings);
      });
      for (const section of this.rows.keys()) this.writeSequence(out, section, codeAlignment);
    });
  }

  private writeFiles(out: DwarfWriter, strings: () => DwarfWriter): void {
    const root = this.files.get(0);
    const folders = new Map([[root?.folder ?? "", 0]]);
    const listed = Array.from(this.files, ([number, file]) => {
      const slash =
        number > 0 && (file.folder === "" || file.folder === root?.folder) ? file.name.lastIndexOf("/") : -1;
      const folder = slash < 0 ? file.folder : file.name.slice(0, Math.max(slash, 1));
      const index = folder === "" ? 0 : remember(folders, folder, () => folders.size);
      return { ...file, number, index, name: file.name.slice(slash + 1) };
    }).sort((a, b) => a.number - b.number);
    if (root === undefined) {
      for (const folder of [...folders.keys()].slice(1)) out.string(folder);
      out.add([0]);
      for (const { name, index } of listed) {
        out.string(name);
        out.add([...leb128(index), 0, 0]);
      }
      out.add([0]);
      return;
    }
    const pool = strings();
    const places = new Map<string, DwarfWriter["here"]>();
    const refer = (text: string): void => {
      const isNew = !places.has(text);
      out.address(
        remember(places, text, () => pool.here),
        4,
      );
      if (isNew) pool.string(text);
    };
    out.add([1, ...COLUMN.path, ...leb128(folders.size)]);
    for (const folder of folders.keys()) refer(folder);
    const hasMd5 = listed.every(({ md5 }) => md5 !== undefined);
    const hasSource = listed.some(({ source }) => source !== undefined);
    const columns = [
      COLUMN.path,
      COLUMN.folder,
      ...(hasMd5 ? [COLUMN.md5] : []),
      ...(hasSource ? [COLUMN.source] : []),
    ];
    out.add([columns.length, ...columns.flat(), ...leb128(listed.length)]);
    for (const { name, index, md5 = [], source = "" } of listed) {
      refer(name);
      out.add([...leb128(index), ...(hasMd5 ? md5 : [])]);
      if (hasSource) refer(source);
    }
  }

  private writeSequence(out: DwarfWriter, section: CodeSection, codeAlignment: number): void {
    let last = FIRST_LOCATION;
    let lastAddress = -1;
    const stepsTo = (address: number): number => Math.floor((address - lastAddress) / codeAlignment);
    for (const { address, location } of this.rows.get(section) ?? []) {
      const { file, line, column, isStatement, isa, discriminator, marks } = location;
      if (file !== last.file) out.add([OPCODE.file, ...leb128(file)]);
      if (column !== last.column) out.add([OPCODE.column, ...leb128(column)]);
      if (discriminator !== 0)
        out.add([0, leb128(discriminator).length + 1, EXTENDED.discriminator, ...leb128(discriminator)]);
      if (isa !== last.isa) out.add([OPCODE.isa, ...leb128(isa)]);
      if (isStatement !== last.isStatement) out.add([OPCODE.negateStatement]);
      out.add([...LINE_MARKS.values()].filter((mark) => marks.includes(mark)));
      if (lastAddress < 0) {
        out.add([0, out.addressSize + 1, EXTENDED.address]);
        out.address(placeIn(section, address), out.addressSize);
        lastAddress = address;
      }
      out.add(advance(line - last.line, stepsTo(address)));
      last = location;
      lastAddress = address;
    }
    const steps = stepsTo(section.size);
    if (steps > 0) out.add(steps === CONSTANT_STEP ? [OPCODE.addPc] : [OPCODE.advancePc, ...leb128(steps)]);
    out.add([0, 1, EXTENDED.endSequence]);
  }
}

/** Adds a row. A special opcode does that in one byte, if both steps are small. */
function advance(lines: number, steps: number): number[] {
  const isFar = lines < LINE_BASE || lines >= LINE_BASE + LINE_RANGE;
  const lead = isFar ? [OPCODE.advanceLine, ...leb128(lines, true)] : [];
  const rest = isFar ? 0 : lines;
  if (rest === 0 && steps === 0) return [...lead, OPCODE.copy];
  const special = (count: number): number => FIRST_SPECIAL + rest - LINE_BASE + count * LINE_RANGE;
  if (special(steps) <= 255) return [...lead, special(steps)];
  if (special(steps - CONSTANT_STEP) <= 255) return [...lead, OPCODE.addPc, special(steps - CONSTANT_STEP)];
  return [...lead, OPCODE.advancePc, ...leb128(steps), isFar ? OPCODE.copy : special(0)];
}
