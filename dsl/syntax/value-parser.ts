// The grammar of types and values, with embedded actions. Chevrotain runs each rule once on dummy tokens to record it.
import { EmbeddedActionsParser, type IOrAlt, type IToken } from "chevrotain";
import { type Diagnostic, error, Source, type Span } from "../../runtime/diagnostics/index.ts";
import { LIMITS } from "../limits.ts";
import type { Expression, Literal, Name, Piece, Sequence, TypeNode } from "./ast.ts";
import { messages } from "./syntax-errors.ts";
import { endOf, K, T, vocabulary } from "./tokens.ts";

const ESCAPES: Record<string, string> = { "\\": "\\", "'": "'", '"': '"', t: "\t", n: "\n" };

export class TooDeep extends Error {}

export class ValueParser extends EmbeddedActionsParser {
  protected source = new Source("", "");
  protected diagnostics: Diagnostic[] = [];
  protected depth = 0;

  constructor() {
    super(vocabulary, { maxLookahead: 1, skipValidations: true, errorMessageProvider: messages });
  }

  /** Where the last consumed token ends. */
  protected end(): number {
    return this.RECORDING_PHASE ? 0 : endOf(this.LA(0));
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

  private literal(kind: Literal["kind"], first: IToken, text: string): Literal {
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

  private integer(): Literal {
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

  private text(): Literal {
    const first = this.CONSUME(T.Text);
    let text = this.unquote(first);
    this.MANY2(() => {
      text += this.unquote(this.CONSUME1(T.Text));
    });
    return this.literal("string", first, text);
  }

  /** In the name of a def, `{` opens the body and not a bit range. */
  private isAtSuffix(inName: boolean): boolean {
    const type = this.LA(1).tokenType;
    return type === T.Dot || type === T.OpenAngle || type === T.OpenBracket || (type === T.OpenBrace && !inName);
  }

  /** A value with its suffixes. Most values have none, so one test skips the loop. */
  private operand(inName: boolean): Expression {
    let value = this.OR(this.primaries);
    if (!this.RECORDING_PHASE && !this.isAtSuffix(inName)) return value;
    const depth = this.depth;
    this.MANY({
      GATE: () => this.isAtSuffix(inName),
      DEF: () => {
        this.descend();
        value = this.SUBRULE(this.suffix, { ARGS: [value] });
      },
    });
    this.depth = depth;
    return value;
  }

  private readonly pasted = this.RULE("pasted", (inName: boolean) => this.operand(inName));

  private expression(inName: boolean): Expression {
    this.descend();
    const first = this.operand(inName);
    const value = this.RECORDING_PHASE || this.LA(1).tokenType === T.Hash ? this.paste(first, inName) : first;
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

  private readonly suffix: (subject: Expression) => Expression = this.RULE("suffix", (subject: Expression) => {
    const { source } = this;
    const start = subject?.start;
    const slice = (kind: "bitSlice" | "listSlice", pieces: Piece[]): Expression => {
      const trailingComma = !this.RECORDING_PHASE && this.LA(-1).tokenType === T.Comma;
      return { kind, source, start, end: this.end(), subject, pieces, trailingComma };
    };
    return this.OR<Expression>([
      {
        ALT: () => {
          this.CONSUME(T.Dot);
          const field = this.name(this.CONSUME(T.Identifier));
          return { kind: "access", source, start, end: field.end, subject, field };
        },
      },
      { ALT: () => slice("bitSlice", this.SUBRULE(this.braced)) },
      { ALT: () => slice("listSlice", this.SUBRULE(this.bracketed)) },
      {
        ALT: () => {
          const pieces = this.SUBRULE(this.angled);
          if (subject?.kind !== "name") return slice("bitSlice", pieces);
          return { kind: "reference", source, start, end: this.end(), name: subject, pieces };
        },
      },
    ]);
  });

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

  protected piece(): Piece {
    const first = this.SUBRULE(this.value);
    const named = this.OPTION1(this.namedValue);
    if (named && !this.RECORDING_PHASE) return { first: named, last: undefined, name: first };
    return { first, last: this.OPTION2(this.rangeEnd), name: undefined };
  }

  /** Items with commas between them, and perhaps one after the last. */
  private commaList<Item>(item: () => Item): Item[] {
    const items: Item[] = [];
    let separated = true;
    const comma = (): IToken => this.CONSUME(T.Comma);
    this.MANY({
      GATE: () => separated,
      DEF: () => {
        items.push(item());
        separated = this.OPTION(comma) !== undefined;
      },
    });
    return items;
  }

  private piecesBetween(name: string, open: typeof T.Comma, close: typeof T.Comma): () => Piece[] {
    const piece = (): Piece => this.piece();
    return this.RULE(name, () => {
      this.CONSUME(open);
      const pieces = this.commaList(piece);
      this.CONSUME(close);
      return pieces;
    });
  }

  protected readonly angled = this.piecesBetween("angled", T.OpenAngle, T.CloseAngle);
  protected readonly braced = this.piecesBetween("braced", T.OpenBrace, T.CloseBrace);
  private readonly bracketed = this.piecesBetween("bracketed", T.OpenBracket, T.CloseBracket);
  private readonly item = (): Expression => this.SUBRULE(this.value);

  private readonly bits = this.RULE("bits", (): Sequence => {
    const start = this.CONSUME(T.OpenBrace).startOffset;
    const items = this.commaList(this.item);
    this.CONSUME(T.CloseBrace);
    return { kind: "bits", source: this.source, start, end: this.end(), items, type: undefined };
  });

  private readonly list = this.RULE("list", (): Sequence => {
    const start = this.CONSUME(T.OpenBracket).startOffset;
    const items = this.commaList(this.item);
    this.CONSUME(T.CloseBracket);
    const type = this.OPTION1(this.angledType);
    return { kind: "list", source: this.source, start, end: this.end(), items, type };
  });

  private readonly operation = this.RULE("operation", (): Expression => {
    const { image, startOffset: start } = this.CONSUME(T.Bang);
    const type = this.OPTION1(this.angledType);
    this.CONSUME(T.OpenParen);
    const operands = this.commaList(this.item);
    this.CONSUME(T.CloseParen);
    return { kind: "operation", source: this.source, start, end: this.end(), operator: image, type, operands };
  });

  private readonly cond = this.RULE("cond", (): Expression => {
    const { image, startOffset: start } = this.CONSUME(T.Cond);
    this.CONSUME(T.OpenParen);
    const clause = (): Expression[] => [this.item(), this.CONSUME(T.Colon) && this.SUBRULE1(this.value)];
    const operands = this.commaList(clause).flat();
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
    const name = this.OPTION1(this.label);
    const names: (string | undefined)[] = [];
    const items = this.commaList(() => {
      const item = this.OR(this.dagItems);
      names.push(item.kind === "unset" && item.text ? item.text : this.OPTION2(this.itemLabel));
      return item;
    });
    this.CONSUME(T.CloseParen);
    return { kind: "dag", source: this.source, start, end: this.end(), operator, name, items, names };
  });
}
