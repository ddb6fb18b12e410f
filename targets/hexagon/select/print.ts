// A function as assembly: its packets, and then its tables.
import {
  fail,
  functionEnding,
  functionHeading,
  I32,
  isRegisters,
  type MachineFunction,
  type MachineInstruction,
  type MachineOperand,
  type Patterns,
  remember,
  treeBuilder,
  Unit,
} from "tdgen/runtime/isel";
import { vectorLength } from "../shuffle/machine.js";
import { ConstantTable, PAGE, Page } from "./constants.js";
import { pack } from "./packer.js";

const RETURN_ADDRESS = 31;

/** How many instructions each packet of a function has, and the tables that it loads. */
const finished = new WeakMap<MachineFunction, { sizes: readonly number[]; pages: Pages }>();

type Pages = ReadonlyMap<number, readonly ConstantTable[]>;

/** Offsets are signed, so a page's label stands after the tables that they would not otherwise reach. */
const tablesBefore = (tables: readonly ConstantTable[]): number => Math.max(0, tables.length - PAGE / 2);
const labelOf = (name: string, page: number): string => name.replace(/^("?)(.*)\1$/s, `$1.L$2.tables${page}$1`);

/** Gives the tables their places, adds the return, and puts the code in the order of its packets. */
export function finishFunction(machine: MachineFunction, patterns: Patterns): void {
  const pages = pagesOf(machine.code);
  const resolve = (input: MachineOperand): MachineOperand => {
    const data = isRegisters(input) ? undefined : input.data;
    if (data instanceof Page) return treeBuilder.text(`#${labelOf(machine.name, data.number)}`);
    if (!(data instanceof ConstantTable)) return input;
    const tables = pages.get(data.page) ?? [];
    return treeBuilder.constant(I32, BigInt(tables.indexOf(data) - tablesBefore(tables)));
  };
  const code = machine.code.map((each) => ({ ...each, inputs: each.inputs.map(resolve) }));
  const jump = patterns.instruction("J2_jumpr");
  const address = new Unit(jump.inputs[0].registers[0].bank, RETURN_ADDRESS);
  const last = { instruction: jump, outputs: [], inputs: [[address]], origin: "the return" };
  const packets = pack(code, last, patterns);
  machine.code = packets.flat();
  finished.set(machine, { sizes: packets.map(({ length }) => length), pages });
}

export function printFunction(machine: MachineFunction, texts: readonly string[], patterns: Patterns): string {
  const { name } = machine;
  const { sizes, pages } = finished.get(machine) ?? fail(`${name} has not been put in packets`);
  const lines = [functionHeading(machine.symbol)];
  let next = 0;
  for (const size of sizes) {
    lines.push("\t{", ...texts.slice(next, next + size).map((text) => `\t\t${text}`), "\t}");
    next += size;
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
