// #define, #ifdef and #ifndef. A file's directives are found in its text, and choose the parts that are lexed.
import { type Diagnostic, error, type Source, type Span } from "../../runtime/diagnostics/index.ts";
import { matchBlockComment, STRING } from "./tokens.ts";

/** Includes are listed too, because the macros that an included file defines hold after it. */
export interface PreprocessorDirective extends Span {
  readonly word: string;
  readonly operand: string | undefined;

  readonly endsLine: boolean;
}

export interface TextRange {
  readonly start: number;
  readonly end: number;
}

const MAYBE_DIRECTIVE = /#(?:ifn?def|define|else|endif)|include\s*["/]/g;
/** Anywhere but first on its line, `#` is the paste operator. */
const DIRECTIVE =
  /#(?<=(?:^|\*\/)[ \t\ufeff]*#)(?:(?:ifdef|ifndef|define)(?:[ \t]+[A-Za-z_]\w*)?|else|endif)(?=\s|\/[/*]|$)/;
const INCLUDE = /\binclude\s*(?:\/\*.*?\*\/\s*|\/\/.*\s+)?(?=")/;
/** What can hide a directive comes first: strings, comments and code. */
const LANDMARK = new RegExp(
  [STRING, /\/\/.*|\/\*|\[\{/, DIRECTIVE, INCLUDE].map(({ source }) => source).join("|"),
  "gm",
);
const LINE_END = /[ \t]*(?:$|\/[/*])/my;

export function findDirectives(source: Source): PreprocessorDirective[] {
  const { text } = source;
  let last = -1;
  for (const { index } of text.matchAll(MAYBE_DIRECTIVE)) last = index;
  const directives: PreprocessorDirective[] = [];
  let included = -1;
  let hasCodeEnd = true;
  LANDMARK.lastIndex = 0;
  while (LANDMARK.lastIndex <= Math.max(last, included)) {
    const found = LANDMARK.exec(text);
    if (!found) break;
    const { 0: image, index: start } = found;
    const end = start + image.length;
    if (image === "/*") LANDMARK.lastIndex = start + (matchBlockComment(text, start)?.[0].length ?? text.length);
    else if (image === "[{" && hasCodeEnd) {
      const close = text.indexOf("}]", end);
      hasCodeEnd = close >= 0;
      LANDMARK.lastIndex = Math.max(close, end);
    } else if (image[0] === "i") included = end;
    else if (start === included) {
      const operand = image.slice(1, -1).replaceAll("\\\\", "\\");
      directives.push({ source, start, end, word: "include", operand, endsLine: true });
    } else if (image[0] === "#") {
      const [word, operand] = image.split(/[ \t]+/);
      LINE_END.lastIndex = end;
      directives.push({ source, start, end, word, operand, endsLine: LINE_END.test(text) });
    }
  }
  return directives;
}

/** Follows the directives. Returns whether the text after each one counts, as a string of 0 and 1. */
export function decide(
  directives: readonly PreprocessorDirective[],
  macros: Set<string>,
  include: (directive: PreprocessorDirective) => void,
  report: (diagnostic: Diagnostic) => void,
): string {
  const open: { directive: PreprocessorDirective; outer: boolean; holds: boolean }[] = [];
  let live = true;
  let decisions = "";
  for (const directive of directives) {
    const { word, operand } = directive;
    if (!directive.endsLine) report(error(`only a comment may follow ${word} on its line`, directive));
    if (word === "#else" || word === "#endif") {
      const test = open.pop();
      if (!test) report(error(`${word} without #ifdef or #ifndef`, directive));
      else if (word === "#endif") live = test.outer;
      else {
        if (test.directive.word === word) report(error("a second #else for one #ifdef or #ifndef", directive));
        open.push({ ...test, directive });
        live = test.outer && !test.holds;
      }
    } else if (operand === undefined) {
      report(error(`expected a macro name after ${word}`, directive));
    } else if (word === "#ifdef" || word === "#ifndef") {
      const holds = macros.has(operand) === (word === "#ifdef");
      open.push({ directive, outer: live, holds });
      live &&= holds;
    } else if (live && word === "#define") macros.add(operand);
    else if (live) include(directive);
    decisions += live ? "1" : "0";
  }
  for (const { directive } of open) report(error(`this ${directive.word} has no #endif`, directive));
  return decisions;
}

/** The parts of the text that count. */
export function liveRanges(
  { text }: Source,
  directives: readonly PreprocessorDirective[],
  decisions: string,
): TextRange[] {
  const ranges: TextRange[] = [];
  let start: number | undefined = 0;
  for (const [at, directive] of directives.entries()) {
    if (directive.word === "include") continue;
    if (start !== undefined) ranges.push({ start, end: directive.start });
    start = decisions[at] === "1" ? directive.end : undefined;
  }
  return start === undefined ? ranges : [...ranges, { start, end: text.length }];
}
