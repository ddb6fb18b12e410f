// What a hover says about a def or a defm: its semantics, its bit layout on each generation, and its evaluated fields.

import { type Def, type Records, showValue } from "../dsl/index.ts";
import { Findings } from "../generator/findings.ts";
import { fixedBits, formatRange, layoutParts, memoryBit } from "../generator/model/types/bits.ts";
import type { Instruction, Target } from "../generator/model/types/index.ts";
import { firstFew } from "../runtime/diagnostics/wording.ts";
import { remember } from "../runtime/memo.ts";
import { isAt } from "./indexer.ts";
import { codeBlock } from "./markdown.ts";
import type { FileRange } from "./messages.ts";
import { describeSemantics } from "./semantics-hover.ts";

const MOST_LAYOUTS = 16;
const MOST_FIELDS = 60;
const MOST_NAMES = 12;
const LONGEST_VALUE = 140;

/** `name` is the word under the cursor, and `place` is where that is declared. */
export function describeRecords(records: Records, target: Target | undefined, place: FileRange, name: string): string {
  const named = records.get(name);
  const made = records.defs.filter((def) => isAt(place, def.span) || def.origin.some(({ span }) => isAt(place, span)));
  const defs = named && isAt(place, named.span) ? [named] : made;
  const shown = named && defs.includes(named) ? named : defs[0];
  if (shown === undefined) return "";
  const others = defs.filter((def) => def !== shown).map((def) => def.name);
  const blocks = [
    describeSemantics(records, new Set(defs)),
    target && layouts(target, new Set(defs.map((def) => def.name))),
    codeBlock(
      fieldsOf(shown) + (others.length === 0 ? "" : `\n// Also makes ${firstFew(others, MOST_NAMES)}`),
      "tablegen",
    ),
  ];
  return blocks.filter(Boolean).join("\n\n");
}

function fieldsOf(def: Def): string {
  const lines = def.fieldNames.slice(0, MOST_FIELDS).map((field) => {
    const value = new Findings().attempt(() => showValue(def.get(field))) ?? "an error";
    return `  ${field} = ${value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}...` : value};`;
  });
  const rest = def.fieldNames.length - lines.length;
  const parents = def.classes.length === 0 ? "" : ` : ${firstFew(def.classes, MOST_NAMES)}`;
  return [`def ${def.name}${parents} {`, ...lines, ...(rest > 0 ? [`  // and ${rest} more`] : []), "}"].join("\n");
}

function layouts({ processors }: Target, records: ReadonlySet<string>): string {
  const sharers = new Map<string, Set<string>>();
  for (const { name, instructions } of processors) {
    for (const instruction of instructions) {
      if (!records.has(instruction.origin.record) && !records.has(instruction.encodingOrigin.record)) continue;
      const { mnemonic, origin, form } = instruction;
      const text = `${mnemonic || origin.record} (${form.layout.format})\n${diagram(instruction)}`;
      remember(sharers, text, () => new Set<string>()).add(name);
    }
  }
  const blocks = [...sharers]
    .slice(0, MOST_LAYOUTS)
    .map(([text, names]) => `${firstFew([...names], MOST_NAMES)}: ${text}`);
  return blocks.length === 0 ? "" : codeBlock(blocks.join("\n\n"), "text");
}

/** Two lines for each 32 bits: the ranges, and under each what it holds. */
function diagram(instruction: Instruction): string {
  const { layout, constants } = instruction.form;
  const { mask, match } = fixedBits(instruction);
  const owners = new Array<string | undefined>(8 * layout.size);
  for (const { name, label, to, width } of layoutParts(layout)) {
    if (!constants.has(name)) owners.fill(label, to, to + width);
  }
  const digit = (bit: number): string => {
    const at = memoryBit(layout, bit);
    return (mask[at >> 5] >>> at) & 1 ? String((match[at >> 5] >>> at) & 1) : ".";
  };
  const lines: string[] = [];
  for (let base = 0; base < 8 * layout.size; base += 32) {
    const cells: string[][] = [];
    for (let high = Math.min(base + 32, 8 * layout.size) - 1, low = high; high >= base; high = --low) {
      while (low > base && owners[low - 1] === owners[high]) low--;
      const digits = Array.from({ length: high - low + 1 }, (_, index) => digit(high - index)).join("");
      const content = digits.includes(".") ? (owners[high] ?? digits) : `${owners[high] ? "op=" : ""}${digits}`;
      cells.push([formatRange(low, high - low + 1), content]);
    }
    for (const row of [0, 1]) {
      const padded = cells.map((cell) => cell[row].padEnd(Math.max(cell[0].length, cell[1].length)));
      lines.push(`  ${padded.join(" | ").trimEnd()}`);
    }
  }
  return lines.join("\n");
}
