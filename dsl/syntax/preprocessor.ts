// #define, #ifdef and #ifndef. A file's directives are listed once; deciding them again needs no tokens.
import type { IToken } from "chevrotain";
import { type Diagnostic, error, type Source, type Span } from "../../runtime/diagnostics/index.ts";
import { endOf, K, T } from "./tokens.ts";

/** Includes are listed too, because the macros that an included file defines hold after it. */
export interface Directive extends Span {
  readonly word: string;
  readonly operand: string | undefined;
  /** Its place among the file's tokens. */
  readonly index: number;
  readonly endsLine: boolean;
}

export function findDirectives(source: Source, tokens: readonly IToken[]): Directive[] {
  const directives: Directive[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    if (token.tokenType !== T.Directive && token.tokenType !== K.include) continue;
    const next = tokens[index + 1];
    if (token.tokenType === T.Directive) {
      const [word, operand] = token.image.split(/[ \t]+/);
      const end = endOf(token);
      const endsLine = !next || source.text.slice(end, next.startOffset).includes("\n");
      directives.push({ source, start: token.startOffset, end, word, operand, index, endsLine });
    } else if (next?.tokenType === T.Text) {
      const operand = next.image.slice(1, -1).replaceAll("\\\\", "\\");
      const span = { source, start: next.startOffset, end: endOf(next) };
      directives.push({ ...span, word: "include", operand, index, endsLine: true });
    }
  }
  return directives;
}

/** Follows the directives. Returns whether the text after each one counts, as a string of 0 and 1. */
export function decide(
  directives: readonly Directive[],
  macros: Set<string>,
  include: (directive: Directive) => void,
  report: (diagnostic: Diagnostic) => void,
): string {
  const open: { directive: Directive; outer: boolean; holds: boolean }[] = [];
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

/** The tokens that the parser sees. */
export function liveTokens(tokens: IToken[], directives: readonly Directive[], decisions: string): IToken[] {
  if (directives.every(({ word }) => word === "include")) return tokens;
  const live = tokens.slice(0, directives[0].index);
  directives.forEach(({ word, index }, at) => {
    if (decisions[at] === "0") return;
    const end = directives[at + 1]?.index ?? tokens.length;
    for (let next = word === "include" ? index : index + 1; next < end; next++) live.push(tokens[next]);
  });
  return live;
}
