// The grammar of types and values, with embedded actions.
import type { IToken, TokenType } from "chevrotain";
import { type Diagnostic, error, Source, type Span } from "../../runtime/diagnostics/index.ts";
import { LIMITS } from "../limits.ts";
import type { Expression, LiteralNode, Name, RangePiece, Sequence, TypeNode } from "./ast.ts";
import { PredictiveParser, type Production } from "./predictive-parser.ts";
import { endOf, K, T } from "./tokens.ts";

const ESCAPES: Record<string, string> = { "\\": "\\", "'": "'", '"': '"', t: "\t", n: "\n" };

export class TooDeep extends Error {}

export class ValueParser extends PredictiveParser {
  protected source = new Source("", "");
  protected diagnostics: Diagnostic[] = [];
  protected depth = 0;

  protected spanOf(token: IToken): Span {
    return { source: this.source, start: token.startOffset, end: endOf(token) };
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

  protected readonly type: () => TypeNode = this.choice<TypeNode>("type", [
    [T.Identifier, () => this.identifier()],
    ...(["bit", "int", "string", "code", "dag"] as const).map(
      (text): Production<TypeNode> => [
        K[text],
        () => {
          const start = this.take(K[text]).startOffset;
          return { kind: "primitive", source: this.source, start, end: this.end(), text };
        },
      ],
    ),
    [K.bits, () => this.bitsType()],
    [K.list, () => this.listType()],
  ]);

  private bitsType(): TypeNode {
    const start = this.take(K.bits).startOffset;
    this.take(T.OpenAngle);
    const width = this.integer();
    this.take(T.CloseAngle);
    return { kind: "bits", source: this.source, start, end: this.end(), width };
  }

  private listType(): TypeNode {
    const start = this.take(K.list).startOffset;
    const element = this.angledType();
    return { kind: "list", source: this.source, start, end: this.end(), element };
  }

  private readonly angledType = (): TypeNode => {
    this.descend();
    this.take(T.OpenAngle);
    const type = this.type();
    this.take(T.CloseAngle);
    this.depth--;
    return type;
  };

  protected identifier(): Name {
    const { image: text, startOffset: start } = this.take(T.Identifier);
    return { kind: "name", source: this.source, start, end: start + text.length, text };
  }

  private integer(): LiteralNode {
    const token = this.take(T.Integer);
    return this.literal("integer", token, token.image);
  }

  private text(): LiteralNode {
    const first = this.take(T.Text);
    let text = this.unquote(first);
    while (this.ahead === T.Text) text += this.unquote(this.take(T.Text));
    return this.literal("string", first, text);
  }

  private code(): LiteralNode {
    const token = this.take(T.Code);
    return this.literal("code", token, token.image.slice(2, -2).replaceAll("\r\n", "\n"));
  }

  private readonly primaries: readonly Production<Expression>[] = [
    [T.Identifier, () => this.identifier()],
    [T.Integer, () => this.integer()],
    [T.Text, () => this.text()],
    [T.Code, () => this.code()],
    [T.OpenParen, () => this.dag()],
    [T.Bang, () => this.operation()],
    [T.Cond, () => this.cond()],
    [T.OpenBracket, () => this.list()],
    [T.OpenBrace, () => this.bits()],
    [T.Question, () => this.literal("unset", this.take(T.Question), "")],
    [K.true, () => this.literal("integer", this.take(K.true), "1")],
    [K.false, () => this.literal("integer", this.take(K.false), "0")],
  ];
  private readonly primary: () => Expression = this.choice("primary", this.primaries);
  /** The tokens that start a value where it may be left out. There, `{` opens a body. */
  protected readonly optionalValueStarts = new Set(
    this.primaries.map(([first]) => first).filter((first) => first !== T.OpenBrace),
  );

  /** A value with its suffixes. In the name of a def, `{` opens the body and not a bit range. */
  private operand(inName: boolean): Expression {
    let value = this.ahead === T.Identifier ? this.identifier() : this.primary();
    const { depth } = this;
    for (let { ahead } = this; ; { ahead } = this) {
      if (ahead !== T.Dot && ahead !== T.OpenAngle && ahead !== T.OpenBracket && (ahead !== T.OpenBrace || inName))
        break;
      this.descend();
      value = this.suffix(value);
    }
    this.depth = depth;
    return value;
  }

  protected value(inName = false): Expression {
    this.descend();
    const first = this.operand(inName);
    const value = this.ahead === T.Hash ? this.paste(first, inName) : first;
    this.depth--;
    return value;
  }

  private paste(first: Expression, inName: boolean): Expression {
    const operands = [first];
    while (this.ahead === T.Hash) {
      this.take(T.Hash);
      if (this.optionalValueStarts.has(this.ahead)) operands.push(this.operand(inName));
    }
    return { kind: "paste", source: this.source, start: first.start, end: this.end(), operands };
  }

  private suffix(subject: Expression): Expression {
    const opening = this.ahead;
    const { source, start } = subject;
    if (opening === T.Dot) {
      const field = this.take(T.Dot) && this.identifier();
      return { kind: "access", source, start, end: field.end, subject, field };
    }
    const pieces = opening === T.OpenAngle ? this.angled() : opening === T.OpenBrace ? this.braced() : this.bracketed();
    const end = this.end();
    if (opening === T.OpenAngle && subject.kind === "name")
      return { kind: "reference", source, start, end, name: subject, pieces };
    const kind = opening === T.OpenBracket ? "listSlice" : "bitSlice";
    return { kind, source, start, end, subject, pieces, trailingComma: this.LA(-1).tokenType === T.Comma };
  }

  /** `7-4` is the two numbers 7 and -4. */
  private rangeEnd(): Expression | undefined {
    const type = this.ahead;
    if (type === T.Minus || type === T.Ellipsis) return this.take(type) && this.value();
    if (type !== T.Integer || this.LA(1).image[0] !== "-") return undefined;
    const token = this.take(T.Integer);
    return this.literal("integer", token, token.image.slice(1));
  }

  protected piece(): RangePiece {
    const first = this.value();
    if (this.ahead !== T.Equals) return { first, last: this.rangeEnd(), name: undefined };
    return { first: this.take(T.Equals) && this.value(), last: undefined, name: first };
  }

  private piecesBetween(open: TokenType, close: TokenType): RangePiece[] {
    this.take(open);
    const pieces = this.commaList(this.piece, close, close === T.CloseBracket);
    this.take(close);
    return pieces;
  }

  protected readonly angled = (): RangePiece[] => this.piecesBetween(T.OpenAngle, T.CloseAngle);
  protected readonly braced = (): RangePiece[] => this.piecesBetween(T.OpenBrace, T.CloseBrace);
  private readonly bracketed = (): RangePiece[] => this.piecesBetween(T.OpenBracket, T.CloseBracket);

  private bits(): Sequence {
    const start = this.take(T.OpenBrace).startOffset;
    const items = this.commaList(this.value, T.CloseBrace);
    this.take(T.CloseBrace);
    return { kind: "bits", source: this.source, start, end: this.end(), items, type: undefined };
  }

  private list(): Sequence {
    const start = this.take(T.OpenBracket).startOffset;
    const items = this.commaList(this.value, T.CloseBracket, true);
    this.take(T.CloseBracket);
    const type = this.optional(T.OpenAngle, this.angledType);
    return { kind: "list", source: this.source, start, end: this.end(), items, type };
  }

  private operation(): Expression {
    const { image, startOffset: start } = this.take(T.Bang);
    const type = this.optional(T.OpenAngle, this.angledType);
    this.take(T.OpenParen);
    const operands = this.commaList(this.value, T.CloseParen);
    this.take(T.CloseParen);
    return { kind: "operation", source: this.source, start, end: this.end(), operator: image, type, operands };
  }

  private cond(): Expression {
    const { image, startOffset: start } = this.take(T.Cond);
    this.take(T.OpenParen);
    const clause = (): Expression[] => [this.value(), this.take(T.Colon) && this.value()];
    const operands = this.commaList(clause, T.CloseParen, true).flat();
    this.take(T.CloseParen);
    const end = this.end();
    return { kind: "operation", source: this.source, start, end, operator: image, type: undefined, operands };
  }

  private readonly label = (): string => this.take(T.Colon) && this.take(T.Variable).image.slice(1);

  /** `$name` alone is `?:$name`. */
  private readonly loneLabel = (): Expression => {
    const token = this.take(T.Variable);
    return this.literal("unset", token, token.image.slice(1));
  };

  private dag(): Expression {
    const start = this.take(T.OpenParen).startOffset;
    const operator = this.value();
    const name = this.optional(T.Colon, this.label);
    const labels: (string | undefined)[] = [];
    const items = this.commaList(() => {
      const item = this.optional(T.Variable, this.loneLabel) ?? this.value();
      const label = this.optional(T.Colon, this.label);
      labels.push(item.kind === "unset" && item.text ? item.text : label);
      return item;
    }, T.CloseParen);
    const names = labels.slice();
    this.take(T.CloseParen);
    return { kind: "dag", source: this.source, start, end: this.end(), operator, name, items, names };
  }
}
