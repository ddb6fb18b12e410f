// POSIX extended regular expressions, rewritten as JavaScript's.
import { Script } from "node:vm";
import type { Span } from "../../runtime/diagnostics/index.ts";
import { Exhausted, spend } from "../engine/budget.ts";
import { EvaluationFault } from "../engine/fault.ts";
import { LIMITS } from "../limits.ts";

const CLASSES = new Map(
  Object.entries({
    alnum: "0-9A-Za-z",
    alpha: "A-Za-z",
    blank: " \\t",
    cntrl: "\\x00-\\x1f\\x7f",
    digit: "0-9",
    graph: "!-~",
    lower: "a-z",
    print: " -~",
    punct: "!-/:-@\\[-`{-~",
    space: " \\t-\\r",
    upper: "A-Z",
    xdigit: "0-9A-Fa-f",
  }),
);

const ESCAPE_OR_BRACKETS = /\\([^1-9])|\[(\^?)(\]?(?:\[:\w+:\]|[^\]])*)\]/gs;
const STEPS_PER_TIMER = 2_000;
const MOST_UNTIMED_TRIES = 1_000_000;
const MOST_MATCHERS = 1_000;

const literal = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

function translate(pattern: string): RegExp | undefined {
  let valid = pattern !== "";
  const member = (text: string, name: string | undefined): string => {
    valid &&= name === undefined || CLASSES.has(name);
    return CLASSES.get(name ?? "") ?? literal(text);
  };
  const source = pattern.replace(
    ESCAPE_OR_BRACKETS,
    (_, escaped: string | undefined, negation: string, members: string) =>
      escaped ? literal(escaped) : `[${negation}${members.replace(/\[:(\w+):\]|[^-]/gs, member)}]`,
  );
  try {
    return valid && !source.includes("(?") ? new RegExp(source, "s") : undefined;
  } catch {
    return undefined;
  }
}

interface TranslatedPattern {
  readonly expression: RegExp;
  /** Infinite if it repeats a group or refers back to one, since its time may then grow exponentially. */
  readonly repetitions: number;
  /** How many optional parts and further alternatives it has. */
  readonly branches: number;
}

/** A description tries a few patterns on many texts. */
const matchers = new Map<string, TranslatedPattern>();

function matcherOf(pattern: string, span: Span): TranslatedPattern {
  const known = matchers.get(pattern);
  if (known) return known;
  const expression = translate(pattern);
  if (!expression) throw new EvaluationFault(`"${pattern}" is not a valid regular expression`, span);
  const { source } = expression;
  const countOf = (marks: RegExp): number => source.match(marks)?.length ?? 0;
  const repetitions = countOf(/\)[*+{]|\\[1-9]/g) > 0 ? Number.POSITIVE_INFINITY : countOf(/[*+{]/g);
  const matcher = { expression, repetitions, branches: countOf(/[?|]/g) };
  if (matchers.size === MOST_MATCHERS) matchers.clear();
  matchers.set(pattern, matcher);
  return matcher;
}

/**
 * Gives `use` a test for the pattern, for texts of up to `length` characters.
 * One that could backtrack for long runs against a timer.
 */
export function withPattern<Result>(
  pattern: string,
  length: number,
  span: Span,
  use: (matcher: RegExp) => Result,
): Result {
  const { expression: matcher, repetitions, branches } = matcherOf(pattern, span);
  // A match may start anywhere, each repetition may end anywhere, and each branch may go two ways.
  const tries = (length + 2) ** (repetitions + 1) * 2 ** branches;
  spend(Math.ceil(STEPS_PER_TIMER * Math.min(tries / MOST_UNTIMED_TRIES, 1)), span);
  if (tries <= MOST_UNTIMED_TRIES) return use(matcher);
  const work = Symbol.for("tdgen.pattern");
  try {
    Reflect.set(globalThis, work, () => use(matcher));
    return new Script('globalThis[Symbol.for("tdgen.pattern")]()').runInThisContext({
      timeout: LIMITS.patternMilliseconds,
    });
  } catch {
    throw new Exhausted(`matching "${pattern}" takes more than ${LIMITS.patternMilliseconds / 1000} seconds`, span);
  } finally {
    Reflect.deleteProperty(globalThis, work);
  }
}
