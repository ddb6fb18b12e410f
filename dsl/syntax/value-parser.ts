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
          const start = this.CONSUME(K[text]).startOffset;
          return { kind: "primitive", source: this.source, start, end: this.end(), text };
        },
      ],
    ),
    [K.bits, () => this.bitsType()],
    [K.list, () => this.listType()],
  ]);

  private bitsType(): TypeNode {
    const start = this.CONSUME(K.bits).startOffset;
    this.CONSUME(T.OpenAngle);
    const width = this.integer();
    this.CONSUME(T.CloseAngle);
    return { kind: "bits", source: this.source, start, end: this.end(), width };
  }

  private listType(): TypeNode {
    const start = this.CONSUME(K.list).startOffset;
    const element = this.angledType();
    return { kind: "list", source: this.source, start, end: this.end(), element };
  }

  private readonly angledType = (): TypeNode => {
    this.descend();
    this.CONSUME(T.OpenAngle);
    const type = this.type();
    this.CONSUME(T.CloseAngle);
    this.depth--;
    return type;
  };

  protected identifier(): Name {
    const token = this.CONSUME(T.Identifier);
    return { kind: "name", source: this.source, start: token.startOffset, end: endOf(token), text: token.image };
  }

  private integer(): LiteralNode {
    const token = this.CONSUME(T.Integer);
    return this.literal("integer", token, token.image);
  }

  private text(): LiteralNode {
    const first = this.CONSUME(T.Text);
    let text = this.unquote(first);
    while (!this.RECORDING_PHASE && this.peek() === T.Text) text += this.unquote(this.CONSUME(T.Text));
    return this.literal("string", first, text);
  }

  private code(): LiteralNode {
    const token = this.CONSUME(T.Code);
    return this.literal("code", token, token.image.slice(2, -2).replaceAll("\r\n", "\n"));
  }

  private readonly primary: () => Expression = this.choice<Expression>("primary", [
    [T.Identifier, () => this.identifier()],
    [T.Integer, () => this.integer()],
    [T.Text, () => this.text()],
    [T.Code, () => this.code()],
    [T.OpenParen, () => this.dag()],
    [T.Bang, () => this.operation()],
    [T.Cond, () => this.cond()],
    [T.OpenBracket, () => this.list()],
    [T.OpenBrace, () => this.bits()],
    [T.Question, () => this.literal("unset", this.CONSUME(T.Question), "")],
    [K.true, () => this.literal("integer", this.CONSUME(K.true), "1")],
    [K.false, () => this.literal("integer", this.CONSUME(K.false), "0")],
  ]);

  /** In the name of a def, `{` opens the body and not a bit range. */
  private isAtSuffix(inName: boolean): boolean {
    const type = this.peek();
    return type === T.Dot || type === T.OpenAngle || type === T.OpenBracket || (type === T.OpenBrace && !inName);
  }

  /** A value with its suffixes. */
  private operand(inName: boolean): Expression {
    let value = this.primary();
    const { depth } = this;
    while (!this.RECORDING_PHASE && this.isAtSuffix(inName)) {
      this.descend();
      value = this.suffix(value);
    }
    this.depth = depth;
    return value;
  }

  protected value(inName = false): Expression {
    this.descend();
    const first = this.operand(inName);
    const isPasted = !this.RECORDING_PHASE && this.peek() === T.Hash;
    const value = isPasted ? this.SUBRULE(this.paste, { ARGS: [first, inName] }) : first;
    this.depth--;
    return value;
  }

  private readonly paste = this.RULE("paste", (first: Expression, inName: boolean): Expression => {
    const operands = [first];
    this.AT_LEAST_ONE(() => {
      this.CONSUME(T.Hash);
      this.OPTION({ GATE: () => this.peek() !== T.OpenBrace, DEF: () => operands.push(this.operand(inName)) });
    });
    return { kind: "paste", source: this.source, start: this.ACTION(() => first.start), end: this.end(), operands };
  });

  private suffix(subject: Expression): Expression {
    const opening = this.peek();
    const { source, start } = subject;
    if (opening === T.Dot) {
      const field = this.CONSUME(T.Dot) && this.identifier();
      return { kind: "access", source, start, end: field.end, subject, field };
    }
    const pieces = opening === T.OpenAngle ? this.angled() : opening === T.OpenBrace ? this.braced() : this.bracketed();
    const end = this.end();
    if (opening === T.OpenAngle && subject.kind === "name")
      return { kind: "reference", source, start, end, name: subject, pieces };
    const kind = opening === T.OpenBracket ? "listSlice" : "bitSlice";
    return { kind, source, start, end, subject, pieces, trailingComma: this.peek(-1) === T.Comma };
  }

  /** `7-4` is the two numbers 7 and -4. */
  private rangeEnd(): Expression | undefined {
    const type = this.peek();
    if (type === T.Minus || type === T.Ellipsis) return this.CONSUME(type) && this.value();
    if (type !== T.Integer || this.LA(1).image[0] !== "-") return undefined;
    const token = this.CONSUME(T.Integer);
    return this.literal("integer", token, token.image.slice(1));
  }

  protected piece(): RangePiece {
    const first = this.value();
    if (this.peek() !== T.Equals) return { first, last: this.rangeEnd(), name: undefined };
    return { first: this.CONSUME(T.Equals) && this.value(), last: undefined, name: first };
  }

  private piecesBetween(open: TokenType, close: TokenType): RangePiece[] {
    this.CONSUME(open);
    const pieces = this.commaList(this.piece, close, close === T.CloseBracket);
    this.CONSUME(close);
    return pieces;
  }

  protected readonly angled = (): RangePiece[] => this.piecesBetween(T.OpenAngle, T.CloseAngle);
  protected readonly braced = (): RangePiece[] => this.piecesBetween(T.OpenBrace, T.CloseBrace);
  private readonly bracketed = (): RangePiece[] => this.piecesBetween(T.OpenBracket, T.CloseBracket);

  private bits(): Sequence {
    const start = this.CONSUME(T.OpenBrace).startOffset;
    const items = this.commaList(this.value, T.CloseBrace);
    this.CONSUME(T.CloseBrace);
    return { kind: "bits", source: this.source, start, end: this.end(), items, type: undefined };
  }

  private list(): Sequence {
    const start = this.CONSUME(T.OpenBracket).startOffset;
    const items = this.commaList(this.value, T.CloseBracket, true);
    this.CONSUME(T.CloseBracket);
    const type = this.optional(T.OpenAngle, this.angledType);
    return { kind: "list", source: this.source, start, end: this.end(), items, type };
  }

  private operation(): Expression {
    const { image, startOffset: start } = this.CONSUME(T.Bang);
    const type = this.optional(T.OpenAngle, this.angledType);
    this.CONSUME(T.OpenParen);
    const operands = this.commaList(this.value, T.CloseParen);
    this.CONSUME(T.CloseParen);
    return { kind: "operation", source: this.source, start, end: this.end(), operator: image, type, operands };
  }

  private cond(): Expression {
    const { image, startOffset: start } = this.CONSUME(T.Cond);
    this.CONSUME(T.OpenParen);
    const clause = (): Expression[] => [this.value(), this.CONSUME(T.Colon) && this.value()];
    const operands = this.commaList(clause, T.CloseParen, true).flat();
    this.CONSUME(T.CloseParen);
    const end = this.end();
    return { kind: "operation", source: this.source, start, end, operator: image, type: undefined, operands };
  }

  private readonly label = (): string => this.CONSUME(T.Colon) && this.CONSUME(T.Variable).image.slice(1);

  /** `$name` alone is `?:$name`. */
  private readonly loneLabel = (): Expression => {
    const token = this.CONSUME(T.Variable);
    return this.literal("unset", token, token.image.slice(1));
  };

  private dag(): Expression {
    const start = this.CONSUME(T.OpenParen).startOffset;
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
    this.CONSUME(T.CloseParen);
    return { kind: "dag", source: this.source, start, end: this.end(), operator, name, items, names };
  }
}
