// Chevrotain runs each rule once on dummy tokens to record the grammar, and then keeps a stack of rules while it parses.
// One token decides nearly all of TableGen, so these helpers record as Chevrotain does, and then parse with plain calls.
import { EmbeddedActionsParser, EOF, type IToken, type TokenType } from "chevrotain";
import { messages } from "./syntax-errors.ts";
import { endOf, T, vocabulary } from "./tokens.ts";

/** A part of the grammar, after the token that it starts with. */
export type Production<Result> = readonly [first: TokenType, parse: () => Result];

/** The number of an OPTION that Chevrotain records but never runs. */
const RECORDED_ONLY = 9;

export class PredictiveParser extends EmbeddedActionsParser {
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

  /** A part that one token announces. */
  protected optional<Part>(first: TokenType, part: () => Part): Part | undefined {
    if (this.RECORDING_PHASE) return this.option(RECORDED_ONLY, part);
    return this.peek() === first ? part() : undefined;
  }

  /**
   * Chevrotain's OR is left only to report a token that starts no production. A production runs outside the rule, so
   * it needs a rule of its own to use OR, OPTION or MANY.
   */
  protected choice<Result>(name: string, productions: readonly Production<Result>[]): () => Result {
    const alternatives = productions.map(([, parse]) => ({ ALT: parse }));
    const rule = this.RULE(`${name}Rule`, () => this.OR(alternatives));
    const byToken: ((() => Result) | undefined)[] = [];
    for (const [first, parse] of productions) byToken[first.tokenTypeIdx as number] = parse;
    return () => {
      const parse = this.RECORDING_PHASE ? undefined : byToken[this.peek().tokenTypeIdx as number];
      return parse ? parse() : this.SUBRULE(rule);
    };
  }

  protected forget(): void {
    this.gathered.length = 0;
    this.gatheredCount = 0;
  }

  /** Where the last consumed token ends. */
  protected end(): number {
    return this.RECORDING_PHASE ? 0 : endOf(this.tokVector[this.currIdx]);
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
}
