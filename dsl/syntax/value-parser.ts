// The grammar of types and values, with embedded actions. Chevrotain runs each rule once on dummy tokens to record it.
import { EmbeddedActionsParser, EOF, type IOrAlt, type IToken, type TokenType } from "chevrotain";
import { type Diagnostic, error, Source, type Span } from "../../runtime/diagnostics/index.ts";
import { LIMITS } from "../limits.ts";
import type { Expression, LiteralNode, Name, RangePiece, Sequence, TypeNode } from "./ast.ts";
import { messages } from "./syntax-errors.ts";
import { endOf, K, T, vocabulary } from "./tokens.ts";

const ESCAPES: Record<string, string> = { "\\": "\\", "'": "'", '"': '"', t: "\t", n: "\n" };

/** By the index of a token type. */
const ENDS_VALUE: boolean[] = [];
for (const type of [
  T.Comma,
  T.Semicolon,
  T.Colon,
  T.CloseAngle,
  T.CloseParen,
  T.CloseBracket,
  T.CloseBrace,
  T.Integer,
  T.Identifier,
]) {
  ENDS_VALUE[type.tokenTypeIdx as number] = true;
}

export class TooDeep extends Error {}

export class ValueParser extends EmbeddedActionsParser {
  protected source = new Source("", "");
  protected diagnostics: Diagnostic[] = [];
  protected depth = 0;
  /** Chevrotain's own: the tokens, and the index of the last one consumed. */
  declare private tokVector: IToken[];
  declare protected currIdx: number;
  /** Lists are gathered here and then cut to size, because an array that grows by itself wastes most of its room. */
  private readonly gathered: unknown[] = [];
  private gatheredCount = 0;

  constructor() {
    super(vocabulary, { maxLookahead: 1, skipValidations: true, errorMessageProvider: messages });
  }

  /** The type of a token yet to be consumed. */
  protected peek(distance = 1): TokenType {
    const index = this.currIdx + distance;
    return index < this.tokVector.length ? this.tokVector[index].tokenType : EOF;
  }

  /** Whether the next token has a type. While the grammar is recorded, every part must be visited. */
  protected mayBe(type: TokenType): boolean {
    return this.RECORDING_PHASE || this.peek() === type;
  }

  /** OPTION number `index` of a rule, for a part that one token announces. It spares Chevrotain's look-ahead. */
  protected optional<Part>(index: number, first: TokenType, part: () => Part): Part | undefined {
    if (this.RECORDING_PHASE) return this.option(index, part);
    return this.peek() === first ? part() : undefined;
  }

  protected forget(): void {
    this.gathered.length = 0;
    this.gatheredCount = 0;
  }

  /** Where the last consumed token ends. */
  protected end(): number {
    return this.RECORDING_PHASE ? 0 : endOf(this.tokVector[this.currIdx]);
  }

  protected spanOf(token: IToken): Span {
    return { source: this.source, start: token.startOffset, end: endOf(token) };
  }

  protected name(token: IToken): Name {
    return { kind: "name", source: this.source, start: token.startOffset, end: endOf(token), text: token.image };
  }

  protected descend(): void {
    if (++this.depth > LIMITS.nesting) throw new TooDeep();
  }

  private literal(kind: LiteralNode["kind"], first: IToken, text: string): LiteralNode {
    return { kind, source: this.source, start: first.startOffset, end: this.end(), text };
  }

  protected unquote(token: IToken): string {
    const text = token.image.slice(1, -1);
    if (!text.includes("\\")) return text;
    return text.replace(/\\(.)/g, (sequence, letter: string, at: number) => {
      if (letter in ESCAPES) return ESCAPES[letter];
      const start = token.startOffset + 1 + at;
      const message = `unknown escape '${sequence}'; a string knows \\\\, \\', \\", \\t and \\n`;
      this.diagnostics.push(error(message, { source: this.source, start, end: start + 2 }));
      return letter;
    });
  }

  private readonly types: IOrAlt<TypeNode>[] = [
    { ALT: () => this.name(this.CONSUME(T.Identifier)) },
    ...(["bit", "int", "string", "code", "dag"] as const).map((text) => ({
      ALT: (): TypeNode => {
        const start = this.CONSUME(K[text]).startOffset;
        return { kind: "primitive", source: this.source, start, end: this.end(), text };
      },
    })),
    {
      ALT: () => {
        const start = this.CONSUME(K.bits).startOffset;
        this.CONSUME(T.OpenAngle);
        const width = this.integer();
        this.CONSUME(T.CloseAngle);
        return { kind: "bits", source: this.source, start, end: this.end(), width };
      },
    },
    {
      ALT: () => {
        const start = this.CONSUME(K.list).startOffset;
        const element = this.angledType();
        return { kind: "list", source: this.source, start, end: this.end(), element };
      },
    },
  ];

  protected readonly type: () => TypeNode = this.RULE("type", () => this.OR(this.types));

  private readonly angledType = (): TypeNode => {
    this.descend();
    this.CONSUME1(T.OpenAngle);
    const type = this.SUBRULE(this.type);
    this.CONSUME1(T.CloseAngle);
    this.depth--;
    return type;
  };

  private integer(): LiteralNode {
    const token = this.CONSUME(T.Integer);
    return this.literal("integer", token, token.image);
  }

  private readonly primaries: IOrAlt<Expression>[] = [
    { ALT: () => this.name(this.CONSUME(T.Identifier)) },
    { ALT: () => this.integer() },
    { ALT: () => this.text() },
    { ALT: () => this.SUBRULE(this.dag) },
    { ALT: () => this.SUBRULE(this.operation) },
    { ALT: () => this.SUBRULE(this.list) },
    { ALT: () => this.SUBRULE(this.bits) },
    { ALT: () => this.SUBRULE(this.cond) },
    { ALT: () => this.literal("unset", this.CONSUME(T.Question), "") },
    { ALT: () => this.literal("integer", this.CONSUME(K.true), "1") },
    { ALT: () => this.literal("integer", this.CONSUME(K.false), "0") },
    {
      ALT: () => {
        const token = this.CONSUME(T.Code);
        return this.literal("code", token, token.image.slice(2, -2).replaceAll("\r\n", "\n"));
      },
    },
  ];

  private text(): LiteralNode {
    const first = this.CONSUME(T.Text);
    let text = this.unquote(first);
    if (this.mayBe(T.Text))
      this.MANY2(() => {
        text += this.unquote(this.CONSUME1(T.Text));
      });
    return this.literal("string", first, text);
  }

  /** In the name of a def, `{` opens the body and not a bit range. */
  private isAtSuffix(inName: boolean): boolean {
    const type = this.peek();
    return type === T.Dot || type === T.OpenAngle || type === T.OpenBracket || (type === T.OpenBrace && !inName);
  }

  /** A value with its suffixes. Most values have none, so one test skips the loop. */
  private operand(inName: boolean): Expression {
    const value = this.OR(this.primaries);
    return this.RECORDING_PHASE || this.isAtSuffix(inName) ? this.withSuffixes(value, inName) : value;
  }

  private withSuffixes(subject: Expression, inName: boolean): Expression {
    let value = subject;
    const depth = this.depth;
    if (this.RECORDING_PHASE) this.MANY(() => this.SUBRULE(this.suffix));
    while (!this.RECORDING_PHASE && this.isAtSuffix(inName)) {
      this.descend();
      value = this.SUBRULE(this.suffix, { ARGS: [value] });
    }
    this.depth = depth;
    return value;
  }

  private readonly pasted = this.RULE("pasted", (inName: boolean) => this.operand(inName));

  private expression(inName: boolean): Expression {
    this.descend();
    const first = this.operand(inName);
    const value = this.mayBe(T.Hash) ? this.paste(first, inName) : first;
    this.depth--;
    return value;
  }

  private paste(first: Expression, inName: boolean): Expression {
    const operands = [first];
    this.MANY1(() => {
      this.CONSUME(T.Hash);
      this.OPTION({
        GATE: () => this.LA(1).tokenType !== T.OpenBrace,
        DEF: () => operands.push(this.SUBRULE(this.pasted, { ARGS: [inName] })),
      });
    });
    return { kind: "paste", source: this.source, start: first.start, end: this.end(), operands };
  }

  protected readonly value: () => Expression = this.RULE("value", () => this.expression(false));
  protected readonly recordName: () => Expression = this.RULE("recordName", () => this.expression(true));

  /** A lone name, number or string is most of any file, and needs no rule. */
  protected atom(): Expression | undefined {
    if (this.RECORDING_PHASE || !ENDS_VALUE[this.peek(2).tokenTypeIdx as number]) return undefined;
    const type = this.peek();
    if (type === T.Identifier) return this.name(this.CONSUME(T.Identifier));
    return type === T.Integer ? this.integer() : type === T.Text ? this.text() : undefined;
  }

  protected item(): Expression {
    return this.atom() ?? this.SUBRULE(this.value);
  }

  private readonly suffixes: IOrAlt<Name | RangePiece[]>[] = [
    { ALT: () => this.CONSUME(T.Dot) && this.name(this.CONSUME(T.Identifier)) },
    { ALT: () => this.SUBRULE(this.braced) },
    { ALT: () => this.SUBRULE(this.bracketed) },
    { ALT: () => this.SUBRULE(this.angled) },
  ];

  private readonly suffix: (subject: Expression) => Expression = this.RULE(
    "suffix",
    (subject: Expression): Expression => {
      const opening = this.peek();
      const found = this.OR(this.suffixes);
      if (this.RECORDING_PHASE) return subject;
      const { source, start } = subject;
      const end = this.end();
      if (!Array.isArray(found)) return { kind: "access", source, start, end, subject, field: found };
      if (opening === T.OpenAngle && subject.kind === "name")
        return { kind: "reference", source, start, end, name: subject, pieces: found };
      const kind = opening === T.OpenBracket ? "listSlice" : "bitSlice";
      return { kind, source, start, end, subject, pieces: found, trailingComma: this.peek(-1) === T.Comma };
    },
  );

  private readonly rangeEnds: IOrAlt<Expression>[] = [
    {
      // `7-4` is the two numbers 7 and -4.
      GATE: () => this.LA(1).image[0] === "-",
      ALT: () => {
        const token = this.CONSUME(T.Integer);
        return this.literal("integer", token, token.image.slice(1));
      },
    },
    { ALT: () => this.CONSUME(T.Minus) && this.SUBRULE1(this.value) },
    { ALT: () => this.CONSUME(T.Ellipsis) && this.SUBRULE2(this.value) },
  ];

  private readonly rangeEnd = (): Expression => this.OR1(this.rangeEnds);
  private readonly namedValue = (): Expression => this.CONSUME(T.Equals) && this.SUBRULE3(this.value);

  protected piece(): RangePiece {
    const first = this.item();
    const named = this.optional(1, T.Equals, this.namedValue);
    if (named && !this.RECORDING_PHASE) return { first: named, last: undefined, name: first };
    const isRange = this.mayBe(T.Integer) || this.mayBe(T.Minus) || this.mayBe(T.Ellipsis);
    return { first, last: isRange ? this.OPTION2(this.rangeEnd) : undefined, name: undefined };
  }

  /** Items with commas between them, up to a closing token. It records the grammar, and loops by itself for speed. */
  protected commaList<Item>(item: () => Item, close?: TokenType, mayTrail = false): Item[] {
    if (this.RECORDING_PHASE) this.AT_LEAST_ONE_SEP({ SEP: T.Comma, DEF: () => item.call(this) });
    if (this.RECORDING_PHASE || this.peek() === close) return [];
    const start = this.gatheredCount;
    do {
      const parsed = item.call(this);
      this.gathered[this.gatheredCount++] = parsed;
    } while (this.peek() === T.Comma && this.CONSUME(T.Comma) && !(mayTrail && this.peek() === close));
    const items = this.gathered.slice(start, this.gatheredCount) as Item[];
    this.gatheredCount = start;
    return items;
  }

  private piecesBetween(name: string, open: TokenType, close: TokenType): () => RangePiece[] {
    return this.RULE(name, () => {
      this.CONSUME(open);
      const pieces = this.commaList(this.piece, close, close === T.CloseBracket);
      this.CONSUME(close);
      return pieces;
    });
  }

  protected readonly angled = this.piecesBetween("angled", T.OpenAngle, T.CloseAngle);
  protected readonly braced = this.piecesBetween("braced", T.OpenBrace, T.CloseBrace);
  private readonly bracketed = this.piecesBetween("bracketed", T.OpenBracket, T.CloseBracket);

  private readonly bits = this.RULE("bits", (): Sequence => {
    const start = this.CONSUME(T.OpenBrace).startOffset;
    const items = this.commaList(this.item, T.CloseBrace);
    this.CONSUME(T.CloseBrace);
    return { kind: "bits", source: this.source, start, end: this.end(), items, type: undefined };
  });

  private readonly list = this.RULE("list", (): Sequence => {
    const start = this.CONSUME(T.OpenBracket).startOffset;
    const items = this.commaList(this.item, T.CloseBracket, true);
    this.CONSUME(T.CloseBracket);
    const type = this.optional(1, T.OpenAngle, this.angledType);
    return { kind: "list", source: this.source, start, end: this.end(), items, type };
  });

  private readonly operation = this.RULE("operation", (): Expression => {
    const { image, startOffset: start } = this.CONSUME(T.Bang);
    const type = this.optional(1, T.OpenAngle, this.angledType);
    this.CONSUME(T.OpenParen);
    const operands = this.commaList(this.item, T.CloseParen);
    this.CONSUME(T.CloseParen);
    return { kind: "operation", source: this.source, start, end: this.end(), operator: image, type, operands };
  });

  private readonly cond = this.RULE("cond", (): Expression => {
    const { image, startOffset: start } = this.CONSUME(T.Cond);
    this.CONSUME(T.OpenParen);
    const clause = (): Expression[] => [this.item(), this.CONSUME(T.Colon) && this.SUBRULE1(this.value)];
    const operands = this.commaList(clause, T.CloseParen, true).flat();
    this.CONSUME(T.CloseParen);
    const end = this.end();
    return { kind: "operation", source: this.source, start, end, operator: image, type: undefined, operands };
  });

  private readonly label = (): string => this.CONSUME(T.Colon) && this.CONSUME(T.Variable).image.slice(1);
  private readonly dagItems: IOrAlt<Expression>[] = [
    { ALT: () => this.SUBRULE1(this.value) },
    {
      ALT: () => {
        const token = this.CONSUME1(T.Variable);
        return this.literal("unset", token, token.image.slice(1));
      },
    },
  ];
  private readonly itemLabel = (): string => this.CONSUME1(T.Colon) && this.CONSUME2(T.Variable).image.slice(1);

  private readonly dag = this.RULE("dag", (): Expression => {
    const start = this.CONSUME(T.OpenParen).startOffset;
    const operator = this.item();
    const name = this.optional(1, T.Colon, this.label);
    const labels: (string | undefined)[] = [];
    const items = this.commaList(() => {
      const item = this.atom() ?? this.OR(this.dagItems);
      const label = this.optional(2, T.Colon, this.itemLabel);
      labels.push(item.kind === "unset" && item.text ? item.text : label);
      return item;
    }, T.CloseParen);
    const names = labels.slice();
    this.CONSUME(T.CloseParen);
    return { kind: "dag", source: this.source, start, end: this.end(), operator, name, items, names };
  });
}
