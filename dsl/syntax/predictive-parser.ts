// Chevrotain runs each rule once on dummy tokens to record the grammar, and then keeps a stack of rules while it parses.
// One token decides nearly all of TableGen, so these helpers record as Chevrotain does, and then parse with plain calls.
import {
  EmbeddedActionsParser,
  EOF,
  type ILookaheadStrategy,
  type IToken,
  LLkLookaheadStrategy,
  type TokenType,
} from "chevrotain";
import { messages } from "./syntax-errors.ts";
import { endOf, T, vocabulary } from "./tokens.ts";

/** A part of the grammar, after the token that it starts with. */
export type Production<Result> = readonly [first: TokenType, parse: () => Result];

/** The number of an OPTION that Chevrotain records but never runs. */
const RECORDED_ONLY = 9;

/** Builds a function when it is first called. */
function deferred<Given extends unknown[], Result>(
  build: () => (...given: Given) => Result,
): (...given: Given) => Result {
  let built: ((...given: Given) => Result) | undefined;
  return function (this: unknown, ...given) {
    built ??= build();
    return built.apply(this, given);
  };
}

/** Most of Chevrotain's look-ahead functions serve only to report an error, and building them all would delay each start. */
function deferredLookahead(): ILookaheadStrategy {
  const strategy = new LLkLookaheadStrategy({ maxLookahead: 1 });
  return {
    validate: (grammar) => strategy.validate(grammar),
    buildLookaheadForAlternation: (place) => deferred(() => strategy.buildLookaheadForAlternation(place)),
    buildLookaheadForOptional: (place) => deferred(() => strategy.buildLookaheadForOptional(place)),
  };
}

export class PredictiveParser extends EmbeddedActionsParser {
  /** Chevrotain's own: the tokens, and the index of the last one consumed. */
  declare private tokVector: IToken[];
  declare protected currIdx: number;
  /** The type of the next token. While the grammar is recorded it is `EOF`, which starts nothing. */
  protected ahead: TokenType = EOF;
  /** Lists are gathered here and then cut to size, because an array that grows by itself wastes most of its room. */
  private readonly gathered: unknown[] = [];
  private gatheredCount = 0;

  constructor() {
    super(vocabulary, {
      maxLookahead: 1,
      lookaheadStrategy: deferredLookahead(),
      skipValidations: true,
      errorMessageProvider: messages,
    });
  }

  /** Goes on from a token of the input. */
  protected seek(index: number): void {
    this.currIdx = index - 1;
    this.ahead = this.LA(1).tokenType;
  }

  /** Chevrotain's CONSUME is left only to record a token, and to report one that is missing. */
  protected take(type: TokenType): IToken {
    if (this.ahead !== type) return this.CONSUME(type);
    const { tokVector } = this;
    const index = ++this.currIdx;
    this.ahead = tokVector[index + 1].tokenType;
    return tokVector[index];
  }

  /** A part that one token announces. */
  protected optional<Part>(first: TokenType, part: () => Part): Part | undefined {
    if (this.ahead === first) return part();
    return this.RECORDING_PHASE ? this.option(RECORDED_ONLY, part) : undefined;
  }

  /**
   * Chevrotain's OR is left only to report a token that starts no production. A production runs outside the rule, so
   * it needs a rule of its own to use OR, OPTION or MANY.
   */
  protected choice<Result>(name: string, productions: readonly Production<Result>[]): () => Result {
    const alternatives = productions.map(([, parse]) => ({ ALT: parse }));
    const rule = this.RULE(`${name}Rule`, () => this.OR(alternatives));
    const byToken = new Map(productions);
    return () => {
      const parse = byToken.get(this.ahead);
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
    if (this.RECORDING_PHASE || this.ahead === close) return [];
    const start = this.gatheredCount;
    do {
      const parsed = item.call(this);
      this.gathered[this.gatheredCount++] = parsed;
    } while (this.ahead === T.Comma && this.take(T.Comma) && !(mayTrail && this.ahead === close));
    const items = this.gathered.slice(start, this.gatheredCount) as Item[];
    this.gatheredCount = start;
    return items;
  }
}
