// Directives that say which source file and line the code comes from.
import type { Input } from "../../../runtime/operands/input.ts";
import { DIGIT } from "../../../runtime/text/characters.ts";
import { type DebugFile, LINE_MARKS, type SourceLocation } from "../../dwarf/line-table.ts";
import type { TranslationUnit } from "../unit.ts";
import { type Directives, readName, readNumber, readText, readWideInteger, startsString } from "./arguments.ts";
import { writeLineTable } from "./debug-sections.ts";

const LARGEST = 2 ** 32 - 1;

export const LINE_DIRECTIVES: Directives = {
  ".file": (unit, start) => {
    const { input } = unit;
    if (DIGIT[input.peek()] < 10) return numberedFile(unit, start);
    const name = readText(input);
    if (name !== undefined && !unit.set.objects.omitsFileSymbols) unit.fileNames.push(name);
    return name !== undefined && input.expectEnd();
  },
  ".loc": ({ input, lines, sections }) => {
    input.peek();
    const start = input.at;
    const file = readNumber(input, 0, LARGEST);
    if (file === undefined) return false;
    if (!lines.files.has(file)) return input.reject(start, "is not the number of a .file");
    const line = DIGIT[input.peek()] < 10 ? readNumber(input, 0, LARGEST) : 0;
    const column = DIGIT[input.peek()] < 10 ? readNumber(input, 0, LARGEST) : 0;
    if (line === undefined || column === undefined) return false;
    const { isStatement } = lines.location;
    // A column that is too large for DWARF's readers counts as unknown.
    const location = {
      file,
      line,
      column: column > 0xffff ? 0 : column,
      isStatement,
      isa: 0,
      discriminator: 0,
      marks: [],
    };
    while (!input.atEnd()) if (!readLocationOption(input, location)) return false;
    if (lines.isWaiting) lines.addRow(sections.current);
    lines.location = location;
    lines.isWaiting = true;
    return true;
  },
};

/** `.file number ["folder"] "name" [md5 number] [source "text"]` */
function numberedFile(unit: TranslationUnit, start: number): boolean {
  const { input, lines } = unit;
  const numberStart = input.at;
  const number = readNumber(input, 0, LARGEST);
  const numberEnd = input.at;
  const file = number === undefined ? undefined : readFile(input);
  if (number === undefined || file === undefined) return false;
  if (number > 0 && lines.files.has(number)) {
    input.at = numberEnd;
    return input.reject(numberStart, "is already the number of a file");
  }
  if (lines.files.size === 0) unit.endings.push(() => writeLineTable(unit, start));
  lines.files.set(number, file);
  return true;
}

function readFile(input: Input): DebugFile | undefined {
  const first = readText(input);
  const hasFolder = first !== undefined && startsString(input);
  const name = hasFolder ? readText(input) : first;
  if (first === undefined || name === undefined) return undefined;
  let md5: number[] | undefined;
  let source: string | undefined;
  while (!input.atEnd()) {
    if (input.expect("md5")) {
      md5 = readWideInteger(input)?.reverse();
      if (md5 === undefined) return undefined;
    } else {
      source = input.expect("source") ? readText(input) : undefined;
      if (source === undefined) return undefined;
    }
  }
  return { folder: hasFolder ? first : "", name: name || "<stdin>", md5, source };
}

function readLocationOption(input: Input, location: SourceLocation): boolean {
  const start = input.at;
  const word = readName(input);
  if (word === undefined) return false;
  const mark = LINE_MARKS.get(word);
  if (mark !== undefined) return location.marks.push(mark) > 0;
  if (word !== "is_stmt" && word !== "isa" && word !== "discriminator")
    return input.reject(start, `is not one of ${[...LINE_MARKS.keys()].join(", ")}, is_stmt, isa and discriminator`);
  const value = readNumber(input, 0, word === "is_stmt" ? 1 : LARGEST);
  if (value === undefined) return false;
  if (word === "is_stmt") location.isStatement = value === 1;
  else location[word] = value;
  return true;
}
