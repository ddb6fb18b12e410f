// A function as assembly: its packets, and then its tables.
import {
  isRegisters,
  type MachineFunction,
  type MachineInstruction,
  type MachineOperand,
  type Patterns,
  printInstruction,
  remember,
  treeBuilder,
  Unit,
} from "tdgen/runtime/isel";
import { vectorLength } from "../shuffle/machine.ts";
import { PAGE, Page, Table } from "./constants.ts";
import { pack } from "./packer.ts";

const RETURN_ADDRESS = 31;

export function printFunction(
  machine: MachineFunction,
  _: readonly string[],
  patterns: Patterns,
  explain: boolean,
): string {
  const { name } = machine;
  const { banks, comment } = patterns.table;
  const pages = pagesOf(machine.code);
  // Offsets are signed, so a page's label stands after the tables that they would not otherwise reach.
  const before = (page: number): number => Math.max(0, (pages.get(page)?.length ?? 0) - PAGE / 2);
  const label = (page: number): string => name.replace(/^("?)(.*)\1$/s, `$1.L$2.tables${page}$1`);
  const resolve = (input: MachineOperand): MachineOperand => {
    const data = isRegisters(input) ? undefined : input.data;
    if (data instanceof Page) return treeBuilder.text(`#${label(data.number)}`);
    if (data instanceof Table)
      return treeBuilder.text(`${(pages.get(data.page)?.indexOf(data) ?? 0) - before(data.page)}`);
    return input;
  };
  const code = machine.code.map((each) => ({ ...each, inputs: each.inputs.map(resolve) }));
  const jump = patterns.instruction("J2_jumpr");
  const address = new Unit(jump.inputs[0].registers[0].bank, RETURN_ADDRESS);
  const last = { instruction: jump, outputs: [], inputs: [[address]], origin: "the return" };

  const lines = ["\t.text", `\t.globl ${name}`, "\t.p2align 4", `\t.type ${name},@function`, `${name}:`];
  for (const packet of pack(code, last, patterns)) {
    const texts = packet.map((each) => {
      const text = printInstruction(each, banks);
      return explain ? `\t\t${text.padEnd(47)} ${comment} ${each.origin}` : `\t\t${text}`;
    });
    lines.push("\t{", ...texts, "\t}");
  }
  lines.push(`\t.size ${name}, .-${name}`);
  if (pages.size > 0) lines.push("\t.section .rodata", `\t.p2align ${Math.log2(vectorLength(patterns))}`);
  for (const [page, tables] of pages) {
    tables.forEach(({ bytes }, index) => {
      if (index === before(page)) lines.push(`${label(page)}:`);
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

function pagesOf(code: readonly MachineInstruction[]): Map<number, Table[]> {
  const pages = new Map<number, Table[]>();
  const tables = new Set<Table>();
  for (const { inputs } of code) {
    for (const input of inputs) if (!isRegisters(input) && input.data instanceof Table) tables.add(input.data);
  }
  for (const table of tables) remember(pages, table.page, () => []).push(table);
  return pages;
}
