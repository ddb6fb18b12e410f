// Keeps the variables that count registers up to date. It reads an instruction's text before the encoder does, which
// remembers operands and so does not parse each one.
import type { Input } from "../../../runtime/operands/input.ts";
import { IS_SYMBOL } from "../../../runtime/text/characters.ts";
import type { TranslationUnit } from "../unit.ts";

/** Does nothing unless an instruction starts here. */
export function countRegisters(unit: TranslationUnit): void {
  const { input } = unit;
  const start = input.at;
  const mnemonic = input.symbol();
  const isInstruction = mnemonic?.startsWith(".") === false && !input.accept(":") && !input.accept("=");
  while (isInstruction && !input.atEnd()) {
    if (countRegister(unit) || input.symbol() !== undefined) continue;
    if (IS_SYMBOL[input.bytes[input.at++]] === 1) while (IS_SYMBOL[input.bytes[input.at]] === 1) input.at++;
  }
  input.at = start;
}

function countRegister({ input, set, symbols, faults }: TranslationUnit): boolean {
  const start = input.at;
  for (const { name, prefix } of set.dialect?.counters ?? []) {
    const last = lastRegister(input, prefix);
    if (last === undefined) {
      input.at = start;
      continue;
    }
    const { values } = symbols.entry(name);
    const count = values.at(-1)?.term;
    if (count === undefined || count.pending || count.base || count.minus)
      faults.add({ start, end: input.at, message: `'${name}' must be a known number, to count this register` });
    else if (BigInt.asIntN(64, count.value) <= last)
      values.push(symbols.valueOf(start, { value: BigInt(last + 1), pending: false }));
    return true;
  }
  return false;
}

/** Reads `r4`, `r[4]` or `r[4:7]`. */
function lastRegister(input: Input, prefix: string): number | undefined {
  if (!input.startsWith(prefix)) return undefined;
  input.at += prefix.length;
  if (input.smallNumber()) return input.small;
  const isRange = input.accept("[") && input.integer() && (!input.accept(":") || input.integer());
  return isRange ? input.value : undefined;
}
