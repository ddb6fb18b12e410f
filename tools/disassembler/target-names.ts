// Names for the addresses that branches go to.
import type { AddressNames } from "../../runtime/codec/bundles.ts";
import type { Output } from "../../runtime/operands/output.ts";
import { type CodeSymbol, type Section, symbolBefore } from "./section.ts";

export const LONGEST_LABEL = 4096;

/** Whether the symbol is one of `labels`, and exactly at the target. */
export function isLabelFor(
  { name, address, isLabel }: CodeSymbol,
  target: number,
  labels: ReadonlySet<string>,
): boolean {
  return address === target && isLabel && labels.has(name) && name.length <= LONGEST_LABEL;
}

/** For the printer of a bundle. */
export function namesIn(section: Section, labels: ReadonlySet<string>): AddressNames {
  return {
    labelAt: (address) => {
      const near = symbolBefore(section, address);
      return near && isLabelFor(near, address, labels) ? near.name : undefined;
    },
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
  out.text(label + rest);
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
