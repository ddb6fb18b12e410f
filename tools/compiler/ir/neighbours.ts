// Variables that lie close together are addressed from the first of them, so that one register serves them all.
import { roundUp } from "../../../runtime/round-up.ts";
import { SymbolGroup } from "../graph/symbols.ts";
import type { GlobalVariable } from "../output/variables.ts";

/** As far as the loads and stores of most processors reach from a register. */
const REACH = 2040;

interface OpenSection {
  size: number;
  group: SymbolGroup | undefined;
  groupStart: number;
}

export class Neighbours {
  private readonly places = new Map<string, { readonly group: SymbolGroup; readonly offset: number }>();
  /** Nothing but variables goes in these, in the order that they are added. */
  private readonly sections = new Map<string, OpenSection>(
    [".data", ".bss"].map((name) => [name, { size: 0, group: undefined, groupStart: 0 }]),
  );

  add({ symbol, data, addressSpace, isCommon, isThreadLocal }: GlobalVariable): void {
    const section = isCommon || symbol.group ? undefined : this.sections.get(symbol.section ?? "");
    if (section === undefined) return;
    const start = roundUp(section.size, symbol.alignment);
    section.size = start + data.size;
    // The linker may take another module's weak variable.
    if (symbol.binding === "weak" || isThreadLocal || addressSpace !== 0) return;
    if (section.group === undefined || start - section.groupStart > REACH) {
      section.group = new SymbolGroup();
      section.groupStart = start;
    }
    section.group.add(symbol.name, start - section.groupStart);
    this.places.set(symbol.name, { group: section.group, offset: start - section.groupStart });
  }

  placeOf(name: string): { readonly group: SymbolGroup; readonly offset: number } | undefined {
    return this.places.get(name);
  }
}
