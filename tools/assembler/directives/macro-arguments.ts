// Cuts the text after a macro's name into arguments. They are text, and mean nothing until the body is read.
import { didYouMean } from "../../../runtime/diagnostics/index.ts";
import type { Input } from "../../../runtime/operands/input.ts";
import { classOf, code, IS_BLANK, IS_SYMBOL, NEWLINE, toUtf8 } from "../../../runtime/text/characters.ts";
import type { ArgumentTexts } from "../source/argument-texts.ts";
import type { Macro } from "../source/macro.ts";
import { IS_PLAIN, quotedEnd, rawText, skipStatement } from "../source/statements.ts";
import type { TranslationUnit } from "../unit.ts";
import { readConstant } from "./arguments.ts";

const [COMMA, OPEN, CLOSE, QUOTE, EQUALS, DOT, PERCENT, LESS, GREATER, BANG] = [...',()"=.%<>!'].map(code);
/** Blanks beside one of these do not end an argument. */
const IS_OPERATOR = classOf("+-~/*=|^&!<>");

/** A value for each parameter. */
export function readCallArguments(unit: TranslationUnit, macro: Macro, start: number): number[] | undefined {
  const { input } = unit;
  const { parameters } = macro;
  const nameEnd = input.at;
  const values = macro.defaults.slice();
  let hasKeywords = false;
  for (let position = 0; !input.atEnd(); position++) {
    const from = input.at;
    const keyword = readParameterName(input);
    hasKeywords ||= keyword !== undefined;
    const index = keyword === undefined ? position : parameters.findIndex(({ name }) => name === keyword);
    if (index < 0) {
      const hint = didYouMean(
        keyword ?? "",
        parameters.map(({ name }) => name),
      );
      input.at = from + (keyword ?? "").length;
      return void input.reject(from, `is not a parameter of '${macro.name}'${hint}`);
    }
    const text = readArgument(unit, parameters[position]?.isVararg === true);
    if (text === undefined) return undefined;
    if (hasKeywords && keyword === undefined)
      return void input.reject(from, "needs a name, as the argument before it has");
    if (index >= parameters.length)
      return void input.reject(from, `is one argument too many: '${macro.name}' takes ${parameters.length}`);
    // Empty quotes are an argument, and nothing at all is not.
    if (unit.source.texts.length(text) > 0 || input.bytes[input.at - 1] === QUOTE) values[index] = text;
    if (input.peek() === COMMA) input.at++;
  }
  let missing = 0;
  while (missing < values.length && !(parameters[missing].isRequired && values[missing] === macro.defaults[missing]))
    missing++;
  if (missing === values.length) return values;
  input.at = nameEnd;
  return void input.reject(start, `needs a value for '${parameters[missing].name}'`);
}

/** Reads `name=`, if that is next. */
function readParameterName(input: Input): string | undefined {
  const { bytes, at } = input;
  let end = at;
  while (IS_SYMBOL[bytes[end]] === 1) end++;
  let equals = end;
  while (IS_BLANK[bytes[equals]] === 1) equals++;
  if (end === at || bytes[equals] !== EQUALS || bytes[equals + 1] === EQUALS) return undefined;
  const name = input.symbol();
  if (name !== undefined) input.at = equals + 1;
  return name;
}

/** Returns the number of its text. */
export function readArgument(
  { input, macros, source: { texts } }: TranslationUnit,
  isVararg = false,
): number | undefined {
  const first = input.peek();
  const start = input.at;
  if (macros.isAlternate && first === PERCENT) {
    input.at++;
    const value = readConstant(input);
    return value === undefined ? undefined : texts.of(toUtf8(String(value)));
  }
  const bracketed = macros.isAlternate && first === LESS ? readBracketed(input) : undefined;
  if (bracketed !== undefined) return texts.of(Uint8Array.from(bracketed));
  if (!isVararg) return readPlainArgument(input, texts);
  skipStatement(input);
  return texts.of(input.bytes, start, input.at);
}

/** The rest of the statement, as it is written. */
export function readRest(input: Input): string {
  input.peek();
  const start = input.at;
  skipStatement(input);
  return rawText(input.bytes, start, input.at);
}

/** `<text>`, in which `!` makes the next character plain. */
function readBracketed(input: Input): number[] | undefined {
  const { bytes } = input;
  const text: number[] = [];
  for (let at = input.at + 1; bytes[at] !== NEWLINE; at++) {
    if (bytes[at] === GREATER) {
      input.at = at + 1;
      return text;
    }
    if (bytes[at] === BANG && bytes[at + 1] !== NEWLINE) at++;
    text.push(bytes[at]);
  }
  return undefined;
}

/** Outside round brackets, it ends at a comma, or at blanks with no operator beside them. Strings lose their quotes. */
function readPlainArgument(input: Input, texts: ArgumentTexts): number | undefined {
  const { bytes } = input;
  const start = input.at;
  let depth = 0;
  for (let followsOperator = false; ; ) {
    const end = input.at;
    const byte = input.peek();
    const isLast = IS_PLAIN[byte] !== 1 && input.atEnd();
    const { at } = input;
    const isOperator = IS_OPERATOR[byte] === 1 || (byte === DOT && IS_SYMBOL[bytes[at + 1]] === 0);
    if (isLast || (depth === 0 && (byte === COMMA || (at > end && !isOperator && !followsOperator)))) {
      input.at = end;
      const text = texts.finish();
      return depth === 0 ? text : void input.reject(start, "has no closing bracket");
    }
    if (depth > 0) texts.add(bytes, end, at);
    depth += byte === OPEN ? 1 : byte === CLOSE && depth > 0 ? -1 : 0;
    followsOperator = isOperator;
    let next = IS_PLAIN[byte] === 1 ? at + 1 : quotedEnd(bytes, at);
    if (IS_SYMBOL[byte] === 1) while (IS_SYMBOL[bytes[next]] === 1) next++;
    input.at = next;
    if (byte !== QUOTE) texts.add(bytes, at, input.at);
    else if (input.at > at + 1 && bytes[input.at - 1] === QUOTE) texts.add(bytes, at + 1, input.at - 1);
    else {
      texts.finish();
      return void input.reject(at, "has no closing quote");
    }
  }
}
