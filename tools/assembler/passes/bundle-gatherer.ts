// A bundle is read as a whole, so macros, conditionals and labels within it are dealt with first. What is left of its
// statements becomes a text of its own, which is read next.
import { code, DIGIT, IS_SYMBOL } from "../../../runtime/text/characters.ts";
import type { Directive } from "../directives/arguments.ts";
import { CONDITIONAL_DIRECTIVES } from "../directives/conditionals.ts";
import { callMacro, MACRO_DIRECTIVES } from "../directives/macros.ts";
import { MacroBody } from "../source/body.ts";
import { nextStatement, skipStatement } from "../source/statements.ts";
import type { TranslationUnit } from "../unit.ts";

const HASH = code("#");
/** No other directive may stand there. One that sets a variable would change the instructions before it. */
const WITHIN_BUNDLES = new Map(Object.entries({ ...MACRO_DIRECTIVES, ...CONDITIONAL_DIRECTIVES }));

/** Returns false, and has done nothing, unless a bundle that needs this starts at `start`. */
export function gatherBundle(
  unit: TranslationUnit,
  start: number,
  brackets: string,
  defineLabel: (name: string, start: number) => void,
): boolean {
  const { input, source } = unit;
  const [open, close] = [...brackets].map(code);
  if (input.bytes[start] !== open || source.isGathered(start)) return false;
  const texts = [{ start, end: start + 1 }];
  const { shift } = source;
  let isPlain = true;
  input.at = start + 1;
  while (input.at < input.end || source.leave()) {
    isPlain &&= source.shift === shift;
    const first = input.peek();
    const from = input.at;
    const action = first === HASH || input.atEnd() ? undefined : actionAt(unit, defineLabel);
    isPlain &&= action === undefined && first !== HASH;
    if (action !== undefined && unit.attempt(() => action(unit, from))) continue;
    if (action === undefined && first !== HASH && !input.atEnd()) {
      skipStatement(input);
      texts.push({ start: from, end: input.at });
      if (first === open || input.bytes.subarray(from, input.at).includes(close)) break;
    }
    nextStatement(input);
  }
  if (isPlain) return false;
  input.at = Math.min(input.at, input.end - 1);
  const use = { runs: 1, values: [source.texts.of(Uint8Array.of(code("\n")))], firstRun: 0, calls: 0 };
  return unit.stopAtLimit(start, source.expand(start, MacroBody.joining(texts), use));
}

/** What the statement that is next does, if it is no instruction. */
function actionAt(
  { input, macros, symbols }: TranslationUnit,
  defineLabel: (name: string, start: number) => void,
): Directive | undefined {
  const start = input.at;
  const isNumeric = DIGIT[input.bytes[start]] < 10 && input.smallNumber();
  const name = isNumeric ? "" : input.symbol();
  if (name !== undefined && input.accept(":")) {
    // In `r1:0 = r3:2`, r1 is no label.
    if (isNumeric || IS_SYMBOL[input.bytes[input.at]] === 0 || symbols.mayBeVariable(name)) {
      return () => {
        defineLabel(isNumeric ? symbols.nextNumericLabel(input.small) : name, start);
        return true;
      };
    }
  } else if (name) {
    const macro = macros.byName.get(name);
    if (macro !== undefined) return (unit) => callMacro(unit, macro, start);
    if (name.startsWith("."))
      return (
        WITHIN_BUNDLES.get(name.toLowerCase()) ??
        (() => input.reject(start, "cannot stand within brackets: move it before them"))
      );
  }
  input.at = start;
  return undefined;
}
