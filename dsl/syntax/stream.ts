// Parses a file a few statements at a time, as they are asked for. Tokens and trees then die young, which is cheap.
import type { IToken } from "chevrotain";
import { type Diagnostic, error, type Source } from "../../runtime/diagnostics/index.ts";
import { LIMITS } from "../limits.ts";
import type { BodyItem, Statement } from "./ast.ts";
import { parseBodyItems, parseStatements } from "./parser.ts";
import type { TextRange } from "./preprocessor.ts";
import { startsStatement } from "./syntax-errors.ts";
import { K, T, tokenize } from "./tokens.ts";

const CHUNK = 1 << 15;

export class StatementStream {
  private readonly source: Source;
  /** The text that is still to be lexed, last first. */
  private readonly ranges: TextRange[];
  private readonly report: (diagnostic: Diagnostic) => void;
  private tokens: IToken[] = [];

  constructor(source: Source, ranges: readonly TextRange[], report: (diagnostic: Diagnostic) => void) {
    this.source = source;
    this.ranges = ranges.toReversed();
    this.report = report;
  }

  /** For a file that is included in the body of a class or a def. */
  items(): BodyItem[] {
    while (this.ranges.length > 0) this.lexMore();
    return this.parse(parseBodyItems, this.tokens, undefined);
  }

  /** The statements of the file, or of the `let` block that `brace` opened. Each must be used up before the next. */
  *statements(brace?: IToken, depth = 0): Iterable<Statement> {
    for (;;) {
      if (this.ranges.length > 0 && this.tokens.length < CHUNK >> 4) this.lexMore();
      const { end, closes } = this.findBoundary(brace !== undefined);
      if (closes || this.ranges.length === 0) {
        yield* this.take(closes ? end : this.tokens.length);
        if (closes) this.tokens.shift();
        else if (brace) this.report(error("this '{' is never closed", this.spanAt(brace)));
        return;
      }
      const opening = end === 0 && depth < LIMITS.nesting ? this.findLetBlock() : undefined;
      if (end > 0) yield* this.take(end);
      else if (opening) yield* this.openLetBlock(opening, depth);
      else this.lexMore();
    }
  }

  private spanAt({ startOffset: start }: IToken): TextRange & { source: Source } {
    return { source: this.source, start, end: start + 1 };
  }

  /** Adds at least as many tokens as are waiting, so that a long statement is searched only a few times. */
  private lexMore(): void {
    const { text } = this.source;
    const wanted = 2 * this.tokens.length;
    for (let size = CHUNK; this.ranges.length > 0 && this.tokens.length <= wanted; size *= 2) {
      const { start, end } = this.ranges[this.ranges.length - 1];
      const cut = Math.min(end, text.indexOf("\n", start + size) + 1 || end);
      const tokens = tokenize(text, start, cut);
      // A comment or a block of code may go on past the cut.
      if (cut < end && tokens.at(-1)?.tokenType === T.Unclosed) continue;
      this.tokens = this.tokens.concat(tokens);
      this.ranges.pop();
      if (cut < end) this.ranges.push({ start: cut, end });
      size = CHUNK / 2;
    }
  }

  /** Where the last whole statement among the waiting tokens ends, and whether the block closes there. */
  private findBoundary(inBlock: boolean): { end: number; closes: boolean } {
    const { tokens } = this;
    let end = 0;
    let depth = 0;
    for (let at = 0; at < tokens.length; at++) {
      const type = tokens[at].tokenType;
      if (type === T.OpenBrace) depth++;
      else if (type === T.CloseBrace && depth === 0 && inBlock) return { end: at, closes: true };
      else if (type === T.CloseBrace || type === T.Semicolon) {
        if (type === T.CloseBrace && depth > 0) depth--;
        if (depth === 0 && at + 1 < tokens.length && startsStatement(tokens[at + 1])) end = at + 1;
      }
    }
    return { end, closes: false };
  }

  /** The place of the brace, if the waiting tokens start with `let … in {` and that block does not end among them. */
  private findLetBlock(): number | undefined {
    if (this.tokens[0]?.tokenType !== K.let) return undefined;
    const at = this.tokens.findIndex((token) => token.tokenType === K.in) + 1;
    return at > 0 && this.tokens[at]?.tokenType === T.OpenBrace ? at : undefined;
  }

  private *openLetBlock(at: number, depth: number): Iterable<Statement> {
    const brace = this.tokens[at];
    const closing = {
      ...brace,
      image: "}",
      tokenType: T.CloseBrace,
      tokenTypeIdx: T.CloseBrace.tokenTypeIdx as number,
    };
    const head = this.parse(parseStatements, [...this.tokens.splice(0, at + 1), closing], undefined).at(-1);
    const body = this.statements(brace, depth + 1);
    if (head?.kind === "let") yield { ...head, body };
    else yield* body;
  }

  private take(count: number): Statement[] {
    const batch = this.tokens.splice(0, count);
    return this.parse(parseStatements, batch, this.tokens[0]);
  }

  private parse<Item>(
    parse: (source: Source, tokens: IToken[], next: IToken | undefined, diagnostics: Diagnostic[]) => Item[],
    tokens: IToken[],
    next: IToken | undefined,
  ): Item[] {
    const diagnostics: Diagnostic[] = [];
    const items = parse(this.source, tokens, next, diagnostics);
    diagnostics.forEach(this.report);
    return items;
  }
}

/** Uses a stream up, so that its statements can be kept and read many times. */
export function collect(statements: Iterable<Statement>): Statement[] {
  return Array.from(statements, (node) => (node.kind === "let" ? { ...node, body: collect(node.body) } : node));
}
