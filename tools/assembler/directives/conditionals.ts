// `.if` and its kin. A branch that is not taken is skipped at once, so other statements need not ask whether they count.
import type { Input } from "../../../runtime/operands/input.ts";
import type { OpenConditional } from "../source/source-text.ts";
import { nextDirective, rawText, readDirective } from "../source/statements.ts";
import type { TranslationUnit } from "../unit.ts";
import { type Directive, type Directives, readName, readSign, readString } from "./arguments.ts";
import { readRest } from "./macro-arguments.ts";

/** Undefined, having complained, if the text is wrong. */
type IfTest = (unit: TranslationUnit) => boolean | undefined;

const isNotZero = number((sign) => sign !== 0);
const isBlank: IfTest = ({ input }) => readRest(input) === "";

const CONDITIONS: ReadonlyMap<string, IfTest> = new Map([
  [".if", isNotZero],
  [".ifne", isNotZero],
  [".ifeq", not(isNotZero)],
  [".ifgt", number((sign) => sign > 0)],
  [".ifge", number((sign) => sign >= 0)],
  [".iflt", number((sign) => sign < 0)],
  [".ifle", number((sign) => sign <= 0)],
  [".ifb", isBlank],
  [".ifnb", not(isBlank)],
  [".ifc", areSameText],
  [".ifnc", not(areSameText)],
  [".ifeqs", areSameStrings],
  [".ifnes", not(areSameStrings)],
  [".ifdef", isDefined],
  [".ifndef", not(isDefined)],
  [".ifnotdef", not(isDefined)],
]);

/** The directives that matter in a branch that is skipped. All that open a conditional are alike there. */
const MARKS = new Map<string, string>([
  ...Array.from(CONDITIONS.keys(), (name) => [name, ".if"] as const),
  ...[".else", ".elseif", ".endif"].map((name) => [name, name] as const),
]);

export const CONDITIONAL_DIRECTIVES: Directives = {
  ...Object.fromEntries(Array.from(CONDITIONS, ([name, condition]) => [name, open(condition)])),
  ".elseif": endBranch,
  ".else": endBranch,
  ".endif": ({ input, source }, start) =>
    source.conditionals.pop() === undefined ? input.reject(start, "has no .if before it") : input.expectEnd(),
};

/** Reports a conditional that the text leaves open. */
export function reportUnclosed({ input, faults }: TranslationUnit, { start }: OpenConditional): void {
  const { at } = input;
  input.at = start;
  const name = input.symbol();
  faults.add({ start, end: input.at, message: `'${name}' has no .endif after it` });
  input.at = at;
}

function open(condition: IfTest): Directive {
  return (unit, start) => {
    const conditional = { start, hasElse: false };
    const holds = test(unit, condition);
    if (holds) unit.source.conditionals.push(conditional);
    // If the condition is wrong, either branch might only add faults that are none.
    return holds || skipBranches(unit, conditional, holds === false);
  };
}

function test(unit: TranslationUnit, condition: IfTest): boolean | undefined {
  let holds: boolean | undefined;
  const isRead = unit.attempt(() => {
    holds = condition(unit);
    return holds !== undefined && unit.input.expectEnd();
  });
  return isRead ? holds : undefined;
}

/** The branch before this `.else` or `.elseif` was taken, so no other is. */
function endBranch(unit: TranslationUnit, start: number): boolean {
  const { input, source } = unit;
  const conditional = source.conditionals.pop();
  if (conditional === undefined) return input.reject(start, "has no .if before it");
  input.at = start;
  noteBranch(unit, conditional, readDirective(input, MARKS) === ".else", start);
  return skipBranches(unit, conditional, false);
}

function noteBranch(unit: TranslationUnit, conditional: OpenConditional, isElse: boolean, start: number): void {
  const { input, faults } = unit;
  if (conditional.hasElse) faults.add({ start, end: input.at, message: "this conditional has already had its .else" });
  else if (isElse) unit.attempt(() => input.expectEnd());
  conditional.hasElse ||= isElse;
}

/** Skips to the `.endif`, or with `mayTake` to the first branch that holds. */
function skipBranches(unit: TranslationUnit, conditional: OpenConditional, mayTake: boolean): boolean {
  const { input, source } = unit;
  let isLooking = mayTake;
  for (let depth = 0, at = nextDirective(input); at >= 0; at = nextDirective(input)) {
    const word = readDirective(input, MARKS);
    if (word === ".if") depth++;
    else if (word === ".endif" && depth-- === 0) return input.expectEnd();
    else if (depth === 0 && (word === ".else" || word === ".elseif")) {
      noteBranch(unit, conditional, word === ".else", at);
      const holds: boolean | undefined = isLooking && (word === ".else" || test(unit, isNotZero));
      if (holds) return source.conditionals.push(conditional) > 0;
      isLooking &&= holds !== undefined;
    }
  }
  reportUnclosed(unit, conditional);
  return true;
}

function not(condition: IfTest): IfTest {
  return (unit) => {
    const holds = condition(unit);
    return holds === undefined ? undefined : !holds;
  };
}

function number(holds: (sign: number) => boolean): IfTest {
  return ({ input }) => {
    const sign = readSign(input);
    return sign === undefined ? undefined : holds(sign);
  };
}

function isDefined({ input, symbols }: TranslationUnit): boolean | undefined {
  const name = readName(input);
  return name === undefined ? undefined : symbols.isDefined(name);
}

function areSameText({ input }: TranslationUnit): boolean | undefined {
  const [, first, second] = /^((?:"(?:[^"\\]|\\.)*"|[^,"])*),(.*)$/s.exec(readRest(input)) ?? [];
  return first === undefined ? void input.expected("','") : first.trim() === second.trim();
}

function areSameStrings({ input }: TranslationUnit): boolean | undefined {
  const first = readSpelling(input);
  const second = first !== undefined && input.expect(",") ? readSpelling(input) : undefined;
  return second === undefined ? undefined : first === second;
}

/** A string as it is written, escapes and all. */
function readSpelling(input: Input): string | undefined {
  input.peek();
  const start = input.at;
  return readString(input) && rawText(input.bytes, start, input.at);
}
