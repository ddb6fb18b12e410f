// A function as assembly: its packets, and then its tables.
import {
  functionEnding,
  functionHeading,
  I32,
  isRegisters,
  LABEL,
  type MachineFunction,
  type MachineInstruction,
  type MachineOperand,
  type Patterns,
  PSEUDO,
  remember,
  treeBuilder,
} from "tdgen/runtime/isel";
import { vectorLength } from "../shuffle/machine.js";
import { traitsOf } from "./resources.js";
import { ConstantTable, PAGE, Page } from "./vectors/constants.js";

/** The tables that each function loads. */
const loaded = new WeakMap<MachineFunction, Pages>();

type Pages = ReadonlyMap<number, readonly ConstantTable[]>;

/** Offsets are signed, so a page's label stands after the tables that they would not otherwise reach. */
const tablesBefore = (tables: readonly ConstantTable[]): number => Math.max(0, tables.length - PAGE / 2);
const labelOf = (name: string, page: number): string => name.replace(/^("?)(.*)\1$/s, `$1.L$2.tables${page}$1`);

export function placeTables(machine: MachineFunction): void {
  const pages = pagesOf(machine.code);
  if (pages.size === 0) return;
  const resolve = (input: MachineOperand): MachineOperand => {
    const data = isRegisters(input) ? undefined : input.data;
    if (data instanceof Page) return treeBuilder.text(`#${labelOf(machine.name, data.number)}`);
    if (!(data instanceof ConstantTable)) return input;
    const tables = pages.get(data.page) ?? [];
    return treeBuilder.constant(I32, BigInt(tables.indexOf(data) - tablesBefore(tables)));
  };
  machine.code = machine.code.map((each) => ({ ...each, inputs: each.inputs.map(resolve) }));
  loaded.set(machine, pages);
}

export function printFunction(machine: MachineFunction, texts: readonly string[], patterns: Patterns): string {
  const { name, code } = machine;
  const pages: Pages = loaded.get(machine) ?? new Map();
  const lines = [functionHeading(machine.symbol)];
  for (let at = 0; at < code.length; at++) {
    const { instruction, sharesBundle } = code[at];
    const before = at > 0 ? code[at - 1] : undefined;
    if (instruction === LABEL) lines.push(texts[at]);
    else if (instruction !== PSEUDO)
      lines.push(`${before?.sharesBundle ? "" : "\t{\n"}\t\t${texts[at]}${sharesBundle ? "" : "\n\t}"}`);
    // The end of a loop marks the packet before it, unless that branches or must be alone, or another way leads here.
    else if (before === undefined || before.flow || before.instruction === LABEL || traitsOf(before).alone)
      lines.push(`\t{\n\t\tnop\n\t}${texts[at]}`);
    else lines[lines.length - 1] += texts[at];
  }
  lines.push(functionEnding(machine.symbol));
  if (pages.size > 0) lines.push("\t.section .rodata", `\t.p2align ${Math.log2(vectorLength(patterns))}`);
  for (const [page, tables] of pages) {
    tables.forEach(({ bytes }, index) => {
      if (index === tablesBefore(tables)) lines.push(`${labelOf(name, page)}:`);
      for (let at = 0; at < bytes.length; at += 32) lines.push(dataLine(bytes, at, at + 32));
    });
  }
  return `${lines.join("\n")}\n`;
}

const LATER_BYTES = Array.from({ length: 256 }, (_, byte) => `,${byte}`);

function dataLine(bytes: Uint8Array, start: number, end: number): string {
  let line = `\t.byte ${bytes[start]}`;
  for (let at = start + 1; at < end; at++) line += LATER_BYTES[bytes[at]];
  return line;
}

function pagesOf(code: readonly MachineInstruction[]): Map<number, ConstantTable[]> {
  const pages = new Map<number, ConstantTable[]>();
  const tables = new Set<ConstantTable>();
  for (const { inputs } of code) {
    for (const input of inputs) if (!isRegisters(input) && input.data instanceof ConstantTable) tables.add(input.data);
  }
  for (const table of tables) remember(pages, table.page, () => []).push(table);
  return pages;
}
