// Cuts the text after a macro's name into arguments. They are text, and mean nothing until the body is read.
import { didYouMean } from "../../../runtime/diagnostics/index.ts";
import type { Input } from "../../../runtime/operands/input.ts";
import { classOf, code, IS_BLANK, IS_SYMBOL, NEWLINE } from "../../../runtime/text/characters.ts";
import type { Macro } from "../source/macro.ts";
import { quotedEnd, rawText, skipStatement } from "../source/statements.ts";
import type { TranslationUnit } from "../unit.ts";
import { readConstant } from "./arguments.ts";

const [COMMA, OPEN, CLOSE, QUOTE, EQUALS, DOT, PERCENT, LESS, GREATER, BANG] = [...',()"=.%<>!'].map(code);
/** Blanks beside one of these do not end an argument. */
const IS_OPERATOR = classOf("+-~/*=|^&!<>");

/** A value for each parameter. */
export function readCallArguments(unit: TranslationUnit, macro: Macro, start: number): string[] | undefined {
  const { input } = unit;
  const { parameters } = macro;
  const nameEnd = input.at;
  const values = parameters.map(({ otherwise }) => otherwise);
  let missing = parameters.filter(({ isRequired }) => isRequired);
  let hasKeywords = false;
  for (let position = 0; !input.atEnd(); position++) {
    const from = input.at;
    const keyword = readKeyword(input);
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
    if (text !== "" || input.bytes[input.at - 1] === QUOTE) {
      values[index] = text;
      if (missing.length > 0) missing = missing.filter((each) => each !== parameters[index]);
    }
    input.accept(",");
  }
  if (missing.length === 0) return values;
  input.at = nameEnd;
  return void input.reject(start, `needs a value for '${missing[0].name}'`);
}

/** Reads `name=`, if that is next. */
function readKeyword(input: Input): string | undefined {
  const { bytes, at } = input;
  let end = at;
  while (IS_SYMBOL[bytes[end]] === 1) end++;
  let equals = end;
  while (IS_BLANK[bytes[equals]] === 1) equals++;
  if (end === at || bytes[equals] !== EQUALS || bytes[equals + 1] === EQUALS) return undefined;
  input.at = equals + 1;
  return rawText(bytes, at, end);
}

export function readArgument({ input, macros }: TranslationUnit, isVararg = false): string | undefined {
  const first = input.peek();
  if (macros.isAlternate && first === PERCENT) {
    input.at++;
    return readConstant(input)?.toString();
  }
  const bracketed = macros.isAlternate && first === LESS ? readBracketed(input) : undefined;
  return bracketed ?? (isVararg ? readRest(input) : readPlainArgument(input));
}

/** The rest of the statement, as it is written. */
export function readRest(input: Input): string {
  input.peek();
  const start = input.at;
  skipStatement(input);
  return rawText(input.bytes, start, input.at);
}

/** `<text>`, in which `!` makes the next character plain. */
function readBracketed(input: Input): string | undefined {
  const { bytes } = input;
  let text = "";
  for (let at = input.at + 1; bytes[at] !== NEWLINE; at++) {
    if (bytes[at] === GREATER) {
      input.at = at + 1;
      return text;
    }
    if (bytes[at] === BANG && bytes[at + 1] !== NEWLINE) at++;
    text += String.fromCharCode(bytes[at]);
  }
  return undefined;
}

/** Outside round brackets, it ends at a comma, or at blanks with no operator beside them. Strings lose their quotes. */
function readPlainArgument(input: Input): string | undefined {
  const { bytes } = input;
  const start = input.at;
  let text = "";
  let depth = 0;
  for (let followsOperator = false; ; ) {
    const end = input.at;
    const isLast = input.atEnd();
    const { at } = input;
    const byte = bytes[at];
    const isOperator = IS_OPERATOR[byte] === 1 || (byte === DOT && IS_SYMBOL[bytes[at + 1]] === 0);
    if (isLast || (depth === 0 && (byte === COMMA || (at > end && !isOperator && !followsOperator)))) {
      input.at = end;
      return depth === 0 ? text : void input.reject(start, "has no closing bracket");
    }
    if (depth > 0) text += rawText(bytes, end, at);
    depth += byte === OPEN ? 1 : byte === CLOSE && depth > 0 ? -1 : 0;
    followsOperator = isOperator;
    input.at = quotedEnd(bytes, at);
    if (IS_SYMBOL[byte] === 1) while (IS_SYMBOL[bytes[input.at]] === 1) input.at++;
    if (byte !== QUOTE) text += rawText(bytes, at, input.at);
    else if (input.at > at + 1 && bytes[input.at - 1] === QUOTE) text += rawText(bytes, at + 1, input.at - 1);
    else return void input.reject(at, "has no closing quote");
  }
}
