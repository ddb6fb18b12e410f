// Compilers keep their local labels out of an object. Putting them back lets the text be edited and assembled again.
import type { InstructionPrinter } from "./instruction-printer.ts";
import { type CodeSymbol, relocationsBetween, type Section, symbolBefore } from "./section.ts";

/** Adds a label, `prefix` and its address, at each instruction that a branch reaches and that has none. */
export function withBranchLabels(section: Section, printer: InstructionPrinter, prefix: string): Section {
  const { out } = printer;
  const { bytes, symbols, address } = section;
  const isStart = new Uint8Array(bytes.length);
  const targets = new Set<number>();
  const { length } = out;
  let at = 0;
  for (const end of [...symbols.map((symbol) => symbol.address - address), bytes.length]) {
    for (; at < end; at += printer.size) {
      isStart[at] = 1;
      out.address = address + at;
      const isBranch = printer.print(bytes, at, end) && out.targetStart >= 0;
      // Where a relocation gives the target, the offset means nothing yet.
      if (
        isBranch &&
        relocationsBetween(section, out.address, out.address + printer.size).every((each) => each.isApplied)
      )
        targets.add(out.target);
      out.length = length;
    }
  }
  const labels = [...targets].flatMap((target): CodeSymbol[] => {
    const near = symbolBefore(section, target);
    if (isStart[target - address] !== 1 || (near?.address === target && near.isLabel)) return [];
    return [{ name: prefix + target.toString(16), address: target, isLabel: true }];
  });
  return { ...section, symbols: [...symbols, ...labels].sort((a, b) => a.address - b.address) };
}
