// The Chevrotain lexer. It never fails: what is no token becomes `Invalid`, for the parser to report.

import { createToken, type IToken, Lexer, type TokenType } from "chevrotain";
import { NameTable } from "./names.ts";

const token = (name: string, label: string, pattern: RegExp | string): TokenType =>
  createToken({ name, label, pattern, line_breaks: false });
const mark = (name: string, text: string): TokenType => token(name, `'${text}'`, text);
const keyword = (text: string): TokenType => createToken({ name: text, label: `'${text}'`, pattern: Lexer.NA });

export const STRING = /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"/;
const COMMENT_MARK = /\/\*|\*\//g;

export function matchBlockComment(text: string, offset: number): [string] | null {
  if (text[offset + 1] !== "*") return null;
  COMMENT_MARK.lastIndex = offset;
  let depth = 0;
  for (let found = COMMENT_MARK.exec(text); found; found = COMMENT_MARK.exec(text)) {
    depth += found[0] === "/*" ? 1 : -1;
    if (depth === 0) return [text.slice(offset, COMMENT_MARK.lastIndex)];
  }
  return null;
}

/** The file being lexed, and where the part that Chevrotain sees starts in it. */
let whole = "";
let base = 0;

const NAME_STARTS = [..."_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** Keywords are lexed as names, which is much faster than a pattern for each. This is the last name's type. */
let nameType: TokenType | undefined;
const nameMatch: [string] = [""];

function matchName(_: string, offset: number): [string] {
  const spelling = names.read(whole, base + offset);
  nameType = spelling.keyword;
  nameMatch[0] = spelling.text;
  return nameMatch;
}

export function endOf(token: IToken): number {
  return token.startOffset + token.image.length;
}

export const T = {
  Space: createToken({ name: "Space", pattern: /[ \t\r\n\ufeff]+|\/\/[^\r\n]*/, group: Lexer.SKIPPED }),
  Comment: createToken({
    name: "Comment",
    pattern: matchBlockComment,
    start_chars_hint: ["/"],
    line_breaks: false,
    group: Lexer.SKIPPED,
  }),

  Integer: token("Integer", "a number", /0x[0-9a-fA-F]+|0b[01]+|[+-]\d+|\d+(?!\w)/),
  Identifier: createToken({
    name: "Identifier",
    label: "a name",
    pattern: matchName,
    start_chars_hint: NAME_STARTS,
    line_breaks: false,
  }),
  Text: token("Text", "a string", STRING),
  Code: token("Code", "a code block", /\[\{[\s\S]*?\}\]/),
  Variable: token("Variable", "a $name", /\$[A-Za-z_]\w*/),
  Cond: token("Cond", "'!cond'", /!cond\b/),
  Bang: token("Bang", "an operator", /![A-Za-z]+/),
  Unclosed: token("Unclosed", "unclosed text", /"[^\r\n]*|(?:\/\*|\[\{)[\s\S]*/),
  Ellipsis: mark("Ellipsis", "..."),
  Dot: mark("Dot", "."),
  Comma: mark("Comma", ","),
  Semicolon: mark("Semicolon", ";"),
  Colon: mark("Colon", ":"),
  Equals: mark("Equals", "="),
  Question: mark("Question", "?"),
  Hash: mark("Hash", "#"),
  Minus: mark("Minus", "-"),
  OpenParen: mark("OpenParen", "("),
  CloseParen: mark("CloseParen", ")"),
  OpenBrace: mark("OpenBrace", "{"),
  CloseBrace: mark("CloseBrace", "}"),
  OpenBracket: mark("OpenBracket", "["),
  CloseBracket: mark("CloseBracket", "]"),
  OpenAngle: mark("OpenAngle", "<"),
  CloseAngle: mark("CloseAngle", ">"),
  Invalid: token("Invalid", "an invalid character", /[\0-\x7f]|[\x80-\uffff]+/),
};

export const KEYWORDS = [
  ...(["assert", "bit", "bits", "class", "code", "dag", "def", "defm", "defset", "deftype", "defvar", "dump"] as const),
  ...(["else", "false", "field", "foreach", "if", "in", "include", "int", "let", "list", "multiclass"] as const),
  ...(["string", "then", "true"] as const),
];

const keywords = new Map<string, TokenType>(KEYWORDS.map((text) => [text, keyword(text)]));
export const K = Object.fromEntries(keywords) as Record<(typeof KEYWORDS)[number], TokenType>;
export const vocabulary = [...Object.values(T), ...keywords.values()];

const names = new NameTable(keywords);
let lexer: Lexer | undefined;

function makeToken(image: string, offset: number, index: number, matched: TokenType): IToken {
  const keyword = matched === T.Identifier ? nameType : undefined;
  const tokenTypeIdx = keyword ? (keyword.tokenTypeIdx as number) : index;
  return { image, startOffset: base + offset, tokenTypeIdx, tokenType: keyword ?? matched };
}

export function tokenize(text: string, start: number, end: number): IToken[] {
  const options = { positionTracking: "onlyOffset", skipValidations: true, ensureOptimizations: true } as const;
  lexer ??= Object.assign(new Lexer(vocabulary, options), { createTokenInstance: makeToken });
  whole = text;
  base = start;
  return lexer.tokenize(text.slice(start, end)).tokens;
}
