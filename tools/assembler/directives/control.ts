// Directives that read other files, stop the assembler, or speak to its user.
import { terminated } from "../../../runtime/text/characters.ts";
import type { TranslationUnit } from "../unit.ts";
import { type Directive, type Directives, readOptional, readText } from "./arguments.ts";

export const CONTROL_DIRECTIVES: Directives = {
  ".include": (unit, start) => {
    const file = readFile(unit);
    if (file === undefined || !unit.input.expectEnd()) return false;
    return unit.stopAtLimit(start, unit.source.include(start, terminated(file.bytes), file.path));
  },
  ".incbin": (unit, start) => {
    const { input } = unit;
    const { bytes } = readFile(unit) ?? {};
    const skipped = bytes && readOptional(input, 0, bytes.length, 0);
    const count = skipped === undefined ? undefined : readOptional(input, 0, 2 ** 53, 2 ** 53);
    if (bytes === undefined || skipped === undefined || count === undefined || !input.expectEnd()) return false;
    const taken = bytes.subarray(skipped, skipped + count);
    return unit.fill(start, taken, taken.length);
  },
  ".end": ({ input, source }) => {
    if (!input.expectEnd()) return false;
    source.stop();
    return true;
  },
  ".err": message("error", "the source asks for an error here"),
  ".error": message("error", "the source asks for an error here"),
  ".warning": message("warning", "the source asks for a warning here"),
  ".print": ({ input, printed }) => {
    input.peek();
    const start = input.at;
    if (readText(input) === undefined) return false;
    printed.push(input.slice(start + 1, input.at - 1));
    return input.expectEnd();
  },
};

function readFile({ input, files }: TranslationUnit): { path: string; bytes: Uint8Array } | undefined {
  input.peek();
  const start = input.at;
  const name = readText(input);
  if (name === undefined) return undefined;
  const file = files.find(name);
  return typeof file === "string" ? void input.reject(start, file) : file;
}

function message(severity: "error" | "warning", otherwise: string): Directive {
  return ({ input, faults, warnings }, start) => {
    const end = input.at;
    const text = input.atEnd() ? otherwise : readText(input);
    if (text === undefined || !input.expectEnd()) return false;
    // The text comes from a file, and must not send control characters to a terminal.
    const fault = { start, end, message: text.replace(/\p{Cc}+/gu, " ").trim() };
    if (severity === "error") faults.add(fault);
    else warnings.push(fault);
    return true;
  };
}
