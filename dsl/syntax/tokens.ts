// The Chevrotain lexer. It never fails: what is no token becomes `Invalid`, which matters only outside a false #ifdef.

import { createToken, type IToken, Lexer, type TokenType } from "chevrotain";
import { NameTable } from "./names.ts";

const token = (name: string, label: string, pattern: RegExp | string): TokenType =>
  createToken({ name, label, pattern, line_breaks: false });
const mark = (name: string, text: string): TokenType => token(name, `'${text}'`, text);
const keyword = (text: string): TokenType => createToken({ name: text, label: `'${text}'`, pattern: Lexer.NA });

const COMMENT_MARK = /\/\*|\*\//g;
const DIRECTIVE = /#(?:(?:ifdef|ifndef|define)(?:[ \t]+[A-Za-z_]\w*)?|else|endif)(?=\s|\/[/*]|$)/y;

function matchBlockComment(text: string, offset: number): [string] | null {
  if (text[offset + 1] !== "*") return null;
  COMMENT_MARK.lastIndex = offset;
  let depth = 0;
  for (let found = COMMENT_MARK.exec(text); found; found = COMMENT_MARK.exec(text)) {
    depth += found[0] === "/*" ? 1 : -1;
    if (depth === 0) return [text.slice(offset, COMMENT_MARK.lastIndex)];
  }
  return null;
}

/** Anywhere but first on its line, `#` is the paste operator. */
function matchDirective(text: string, offset: number, earlier: IToken[]): RegExpExecArray | null {
  DIRECTIVE.lastIndex = offset;
  const found = DIRECTIVE.exec(text);
  const previous = earlier.at(-1);
  return found && (!previous || text.slice(endOf(previous), offset).includes("\n")) ? found : null;
}

const NAME_STARTS = [..."_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** Keywords are lexed as names, which is much faster than a pattern for each. This is the last name's type. */
let nameType: TokenType | undefined;
const nameMatch: [string] = [""];

function matchName(text: string, offset: number): [string] {
  const spelling = names.read(text, offset);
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
  Directive: createToken({ name: "Directive", pattern: matchDirective, start_chars_hint: ["#"], line_breaks: false }),
  Integer: token("Integer", "a number", /0x[0-9a-fA-F]+|0b[01]+|[+-]\d+|\d+(?!\w)/),
  Identifier: createToken({
    name: "Identifier",
    label: "a name",
    pattern: matchName,
    start_chars_hint: NAME_STARTS,
    line_breaks: false,
  }),
  Text: token("Text", "a string", /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"/),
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

const KEYWORDS = [
  ...(["assert", "bit", "bits", "class", "code", "dag", "def", "defm", "defset", "deftype", "defvar", "dump"] as const),
  ...(["else", "false", "field", "foreach", "if", "in", "include", "int", "let", "list", "multiclass"] as const),
  ...(["string", "then", "true"] as const),
];

const keywords = new Map<string, TokenType>(KEYWORDS.map((text) => [text, keyword(text)]));
export const K = Object.fromEntries(keywords) as Record<(typeof KEYWORDS)[number], TokenType>;
export const vocabulary = [...Object.values(T), ...keywords.values()];

const names = new NameTable(keywords);
let lexer: Lexer | undefined;

/** A file's tokens outlive several collections and then are garbage, which is the dearest kind. So they are reused. */
const pool: IToken[] = [];
let pooled = 0;

function makeToken(image: string, startOffset: number, _: number, matched: TokenType): IToken {
  const tokenType = (matched === T.Identifier && nameType) || matched;
  const tokenTypeIdx = tokenType.tokenTypeIdx as number;
  if (pooled === pool.length) pool.push({ image, startOffset, tokenTypeIdx, tokenType });
  const token = pool[pooled++];
  token.image = image;
  token.startOffset = startOffset;
  token.tokenTypeIdx = tokenTypeIdx;
  token.tokenType = tokenType;
  return token;
}

/** Lends `use` a function that lexes. Its tokens are valid until `use` returns. */
export function withLexer<Result>(use: (tokenize: (text: string) => IToken[]) => Result): Result {
  const options = { positionTracking: "onlyOffset", skipValidations: true, ensureOptimizations: true } as const;
  const ready = lexer ?? Object.assign(new Lexer(vocabulary, options), { createTokenInstance: makeToken });
  lexer = ready;
  const before = pooled;
  try {
    return use((text) => ready.tokenize(text).tokens);
  } finally {
    pooled = before;
    if (pooled === 0) pool.length = 0;
  }
}
