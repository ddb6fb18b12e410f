// A number that decides a size may name later symbols. A round then goes by its value in the round before, and the
// source is assembled again until no such number changes.
import { remember } from "../../../runtime/memo.ts";
import { whyNoNumber } from "../../../runtime/text/expression.ts";
import type { SettledValue, TranslationUnit } from "../unit.ts";
import { readExpressionValue } from "./symbols.ts";

/** With `isPlace`, an address in the current section counts as its offset. `check` says what is wrong with a number. */
export function readSettledValue(
  unit: TranslationUnit,
  isPlace = false,
  check: (value: bigint) => string | undefined = () => undefined,
): SettledValue | undefined {
  const { input, faults } = unit;
  const read = readExpressionValue(unit);
  if (read?.term === undefined) return undefined;
  const { start, end, section } = read;
  const fault = (): string | undefined => {
    const { term } = read;
    if (term === undefined || (!term.minus && (!term.base || (isPlace && term.base.section === section))))
      return term && check(term.value);
    return (
      whyNoNumber(term) ??
      (isPlace ? "is not an address in this section" : "is an address, which is not known until the code is linked")
    );
  };
  if (!read.term.pending) {
    const reason = fault();
    return reason === undefined ? { value: read.term.value, size: 1 } : void input.reject(start, reason);
  }
  const settled = remember(unit.settledValues, start, () => ({ value: 0n, size: 1 }));
  const used = settled.value;
  unit.endings.push(() => {
    const reason = fault();
    if (reason !== undefined) faults.add({ start, end, message: `'${input.slice(start, end)}' ${reason}` });
    settled.value = read.term?.value ?? used;
    if (settled.value !== used) unit.unsettledAt = start;
  });
  return settled;
}
