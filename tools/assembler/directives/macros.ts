// Directives that define and call macros, and repeat statements.
import type { Input } from "../../../runtime/operands/input.ts";
import { NO_TEXT } from "../source/argument-texts.ts";
import { MacroBody } from "../source/body.ts";
import { Macro, type MacroParameter } from "../source/macro.ts";
import { nextDirective, nextStatement, skipStatement } from "../source/statements.ts";
import type { TranslationUnit } from "../unit.ts";
import { type Directive, type Directives, readName, readNumber } from "./arguments.ts";
import { readArgument, readCallArguments } from "./macro-arguments.ts";

interface Brackets {
  readonly openers: readonly string[];
  readonly closers: readonly string[];
}

const MACRO: Brackets = { openers: [".macro"], closers: [".endm", ".endmacro"] };
const REPETITION: Brackets = { openers: [".rept", ".rep", ".irp", ".irpc"], closers: [".endr"] };

export const MACRO_DIRECTIVES: Directives = {
  ".macro": define,
  ".endm": exit,
  ".endmacro": exit,
  ".exitm": exit,
  ".purgem": ({ input, macros }) => {
    input.peek();
    const start = input.at;
    const name = readName(input);
    return (
      name !== undefined && (macros.byName.delete(name) ? input.expectEnd() : input.reject(start, "is not a macro"))
    );
  },
  ".altmacro": setting({ isAlternate: true }),
  ".noaltmacro": setting({ isAlternate: false }),
  ".macros_on": setting({ areOn: true }),
  ".macros_off": setting({ areOn: false }),
  ".rept": repeat(readCount),
  ".rep": repeat(readCount),
  ".irp": repeat((unit) => readValues(unit, false)),
  ".irpc": repeat((unit) => readValues(unit, true)),
  ".endr": ({ input }, start) => input.reject(start, "has no .rept, .irp or .irpc before it"),
};

/** Reads the arguments after a macro's name, and goes on to its body. */
export function callMacro(unit: TranslationUnit, macro: Macro, start: number): boolean {
  const { input, macros, source } = unit;
  const values = readCallArguments(unit, macro, start);
  if (values === undefined) return false;
  const body = macro.body(input.bytes, macros.isAlternate);
  return unit.stopAtLimit(start, source.expand(start, body, macro.nextUse(values, macros.calls++)));
}

function setting(settings: Partial<TranslationUnit["macros"]>): Directive {
  return ({ input, macros }) => {
    Object.assign(macros, settings);
    return input.expectEnd();
  };
}

function exit({ input, source }: TranslationUnit, start: number): boolean {
  return input.expectEnd() && (source.exitExpansion() || input.reject(start, "is not in a macro"));
}

function define(unit: TranslationUnit, start: number): boolean {
  const { input, macros, faults } = unit;
  input.peek();
  const nameStart = input.at;
  const name = readName(input);
  const nameEnd = input.at;
  const parameters: MacroParameter[] = [];
  const isRead = unit.attempt(() => (name === undefined ? input.expected("a name") : readParameters(unit, parameters)));
  const text = findBody(unit, start, MACRO);
  if (name === undefined || !isRead || text === undefined) return true;
  const earlier = macros.byName.get(name);
  if (earlier === undefined) macros.byName.set(name, new Macro(name, nameStart, parameters, text));
  else faults.add({ start: nameStart, end: nameEnd, message: `'${name}' is already a macro` }, earlier.definedAt);
  return input.expectEnd();
}

/** Each is `name[:req or :vararg][=value]`. */
function readParameters(unit: TranslationUnit, parameters: MacroParameter[]): boolean {
  const { input } = unit;
  for (input.accept(","); !input.atEnd(); input.accept(",")) {
    const start = input.at;
    const name = readName(input);
    if (name === undefined) return false;
    if (parameters.some((other) => other.name === name)) return input.reject(start, "is already a parameter");
    if (parameters.at(-1)?.isVararg) return input.reject(start, "follows a :vararg parameter, which must be the last");
    const isQualified = input.accept(":");
    const isRequired = isQualified && input.expect("req");
    const isVararg = isQualified && !isRequired && input.expect("vararg");
    if (isQualified && !isRequired && !isVararg) return false;
    const otherwise = input.accept("=") ? readArgument(unit) : NO_TEXT;
    if (otherwise === undefined) return false;
    parameters.push({ name, isRequired, isVararg, otherwise });
  }
  return true;
}

interface Repetition {
  readonly runs: number;
  readonly parameters: readonly string[];
  readonly values: readonly number[];
}

function repeat(readHeading: (unit: TranslationUnit) => Repetition | undefined): Directive {
  return (unit, start) => {
    const { input, macros, source } = unit;
    const heading = readHeading(unit);
    const isRead = heading !== undefined && input.expectEnd();
    const text = findBody(unit, start, REPETITION);
    if (!isRead || text === undefined) return isRead;
    if (!input.expectEnd()) return false;
    const { runs, parameters, values } = heading;
    if (runs === 0) return true;
    const style = { parameters, hasBareNames: macros.isAlternate, countsCalls: parameters.length > 0 };
    const body = MacroBody.of(input.bytes, text.start, text.end, style);
    return unit.stopAtLimit(start, source.expand(start, body, { runs, values, firstRun: 0, calls: macros.calls }));
  };
}

function readCount({ input }: TranslationUnit): Repetition | undefined {
  const runs = readNumber(input, 0, 2 ** 32 - 1);
  return runs === undefined ? undefined : { runs, parameters: [], values: [] };
}

/** `name, value…`, or `name, characters`. */
function readValues(unit: TranslationUnit, isByCharacter: boolean): Repetition | undefined {
  const { input } = unit;
  const name = readName(input);
  if (name === undefined || !input.expect(",")) return undefined;
  const values: number[] = [];
  // Empty arguments count only before one that is not.
  let count = 0;
  while (!input.atEnd() && !(isByCharacter && values.length > 0)) {
    const start = input.at;
    const value = readArgument(unit);
    if (value === undefined) return undefined;
    values.push(value);
    if (input.at > start) count = values.length;
    input.accept(",");
  }
  const each = isByCharacter ? charactersOf(unit, values[0] ?? NO_TEXT) : values.slice(0, count);
  return { runs: each.length, parameters: [name], values: each };
}

function charactersOf({ source: { texts } }: TranslationUnit, text: number): number[] {
  return Array.from(texts.bytes.slice(texts.start(text), texts.start(text + 1)), (byte) =>
    texts.of(Uint8Array.of(byte)),
  );
}

/** Finds the statements up to the word that closes the directive at `start`, and moves past that word. */
function findBody(
  { input, faults }: TranslationUnit,
  start: number,
  { openers, closers }: Brackets,
): { start: number; end: number } | undefined {
  const first = bodyStart(input);
  for (let depth = 0, at = nextDirective(input); at >= 0; at = nextDirective(input)) {
    const word = input.symbol()?.toLowerCase() ?? "";
    if (openers.includes(word)) depth++;
    else if (closers.includes(word) && depth-- === 0) return { start: first, end: at };
  }
  const last = input.at;
  input.at = start;
  const name = input.symbol();
  faults.add({ start, end: input.at, message: `'${name}' has no ${closers[0]} after it` });
  input.at = last;
  return undefined;
}

function bodyStart(input: Input): number {
  skipStatement(input);
  const headingEnd = input.at;
  nextStatement(input);
  const start = input.at;
  input.at = headingEnd;
  return start;
}
