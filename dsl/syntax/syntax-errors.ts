// How a syntax error is worded, and where parsing resumes after it.

import { EOF, type IParserErrorMessageProvider, type IToken } from "chevrotain";
import { codePointName } from "../../runtime/diagnostics/wording.ts";
import { K, T } from "./tokens.ts";

const EXPECTED_BY_RULE: Record<string, string> = {
  statementRule: "a statement such as 'def', 'class' or 'let'",
  blockRule: "a statement or '{'",
  bodyItemRule: "a field, 'let', 'defvar' or '}'",
  bodyRule: "':', '{' or ';'",
  multiclassBodyRule: "'{' or ';'",
  typeRule: "a type",
};

const UNCLOSED: Record<string, string> = {
  '"': "this string is not closed on its line",
  "/": "this comment is never closed",
  "[": "this code block is never closed with '}]'",
};

export const END = "the end of the file";

function unexpected(expected: string, found: IToken): string {
  if (found.tokenType === T.Unclosed) return UNCLOSED[found.image[0]];
  if (found.tokenType === T.Invalid)
    return `unexpected character ${/^[!-~]/.test(found.image) ? `'${found.image}'` : codePointName(found.image)}`;
  if (found.tokenType === EOF) return `expected ${expected}, found ${END}`;
  const long = found.tokenType === T.Text || found.tokenType === T.Code || found.image.length > 60;
  return `expected ${expected}, found ${long ? found.tokenType.LABEL : `'${found.image}'`}`;
}

const inRule = ({ actual, ruleName }: { actual: IToken[]; ruleName: string }): string =>
  unexpected(EXPECTED_BY_RULE[ruleName] ?? "a value", actual[0]);

export const messages: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: ({ expected, actual }) => unexpected(expected.LABEL as string, actual),
  buildNotAllInputParsedMessage: ({ firstRedundant }) => unexpected(END, firstRedundant),
  buildNoViableAltMessage: inRule,
  buildEarlyExitMessage: inRule,
};

const DECLARING = new Set([K.class, K.def, K.defm, K.multiclass, K.defvar, K.deftype, K.defset]);
export const STATEMENT_STARTS = [...DECLARING, K.let, K.foreach, K.if, K.include, K.assert, K.dump];
const STARTING = new Set(STATEMENT_STARTS);

export function startsStatement(token: IToken): boolean {
  return STARTING.has(token.tokenType);
}

/** The index of the first token after the statement or body item that starts at `start` and is wrong at `fault`. */
export function resumeAt(tokens: readonly IToken[], start: number, fault: number): number {
  let depth = 0;
  for (let at = start; at < tokens.length; at++) {
    const type = tokens[at].tokenType;
    const past = at >= fault && at > start;
    if (past && depth === 0 && (STARTING.has(type) || type === T.CloseBrace)) return at;
    if (type === T.OpenBrace) depth++;
    else if (type === T.CloseBrace) depth = Math.max(0, depth - 1);
    else if (type === T.Semicolon && depth === 0 && at >= fault) return at + 1;
  }
  return tokens.length;
}

/** The names that skipped tokens seem to declare, as records, classes, variables or fields. */
export function declaredNames(tokens: readonly IToken[]): string[] {
  const declares = (token: IToken, at: number): boolean =>
    token.tokenType === T.Identifier &&
    (DECLARING.has(tokens[at - 1]?.tokenType) || [T.Equals, T.Semicolon].includes(tokens[at + 1]?.tokenType));
  return tokens.filter(declares).map((token) => token.image);
}
