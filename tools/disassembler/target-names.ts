// Names for the addresses that branches go to.
import type { AddressNames } from "../../runtime/codec/bundles.ts";
import type { Output } from "../../runtime/operands/output.ts";
import { type CodeSymbol, type Section, symbolBefore } from "./section.ts";

export const LONGEST_LABEL = 4096;

/** The label that a branch to an address can name, if the text defines one. */
export type LabelFinder = (section: Section, address: number) => string | undefined;

/** Finds the plain labels among a section's symbols that have one of these names. */
export function labelsAmong(names: ReadonlySet<string>): LabelFinder {
  return (section, address) => {
    const near = names.size === 0 ? undefined : symbolBefore(section, address);
    const isLabel = near?.address === address && near.isLabel && names.has(near.name);
    return isLabel && near.name.length <= LONGEST_LABEL ? near.name : undefined;
  };
}

/** For the printer of a bundle. */
export function namesIn(section: Section, labelAt: LabelFinder): AddressNames {
  return {
    labelAt: (address) => labelAt(section, address),
    describe: (out, address, lead) => {
      const near = symbolBefore(section, address) ?? (section.name === "" ? undefined : section);
      if (near) describeTarget(out, near, address, lead);
    },
  };
}

/** Puts a label in place of the offset of the branch just printed. */
export function replaceOffset(out: Output, label: string): void {
  const rest = out.takeBack(out.targetEnd);
  out.length = out.targetStart;
  out.text(label);
  out.text(rest);
}

/** Prints `lead` and something like `<main+0x1c>`. */
export function describeTarget(
  out: Output,
  { name, address }: CodeSymbol | Section,
  target: number,
  lead: string,
): void {
  const offset = target - address;
  out.text(lead);
  out.text("<");
  out.unicode(name);
  if (offset !== 0 && out.text("+")) out.hex(offset | 0, (offset / 2 ** 32) | 0);
  out.text(">");
}
