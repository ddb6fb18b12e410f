// A function between two passes, as text for people to read.
import type { Node } from "../../../runtime/match/node.ts";
import { type BlockFunction, isRegisters, type MachineOperand, type Unit } from "../machine/code.ts";
import { SsaFunction } from "../ssa/function.ts";

export function printForm(form: SsaFunction | BlockFunction): string {
  const lines = form instanceof SsaFunction ? ssaLines(form) : machineLines(form);
  return `${form.facts.symbol.name}:\n${lines.join("\n")}\n`;
}

const blockText = (index: number, values: readonly string[]): string =>
  `block${index}${values.length > 0 ? `(${values.join(", ")})` : ""}`;

function numbering<T>(): (value: T) => string {
  const numbers = new Map<T, number>();
  return (value) => `%${numbers.get(value) ?? numbers.set(value, numbers.size).size - 1}`;
}

function ssaLines(ssa: SsaFunction): string[] {
  const numbered = numbering<Node>();
  const isInline = ({ op }: Node): boolean => op === "imm" || op === "text" || op === "symbol";
  const name = (node: Node): string =>
    node.op === "imm" ? String(node.signed) : isInline(node) ? String(node.data) : numbered(node);
  const nodes = ssa.graph.liveNodes(ssa.roots()).filter((node) => !isInline(node) && node.op !== "parameter");
  const byBlock = new Map<unknown, Node[]>(ssa.blocks.map((block) => [block, []]));
  for (const node of nodes) byBlock.get(node.home)?.push(node);
  return ssa.blocks.flatMap((block) => [
    `${blockText(
      block.index,
      block.parameters.map((each) => `${each.type.name} ${name(each)}`),
    )}:`,
    ...(byBlock.get(block) ?? []).map((node) => {
      const result =
        node.type.bits > 0 ? `${name(node)} = ${node.divergent ? "divergent " : ""}${node.type.name} ` : "";
      return `\t${result}${node.op} ${node.args.map(name).join(", ")}`.trimEnd();
    }),
    ...(block.returned ? [`\treturn ${block.returned.map(({ node }) => name(node)).join(", ")}`.trimEnd()] : []),
    ...block.successors.map(({ to, args }) => `\t-> ${blockText(to.index, args.map(name))}`),
  ]);
}

function machineLines({ facts, blocks }: BlockFunction): string[] {
  const { banks } = facts.patterns.table;
  const numbered = numbering<Unit>();
  const name = (unit: Unit): string =>
    unit.register < 0 ? `${numbered(unit)}:${banks[unit.bank].prefix}` : banks[unit.bank].prefix + unit.register;
  const operand = (given: MachineOperand): string => {
    if (!isRegisters(given)) return String(given.op === "text" ? given.data : given.signed);
    return given.length === 1 ? name(given[0]) : `[${given.map(name).join(", ")}]`;
  };
  return blocks.flatMap(({ index, parameters, code, successors }) => [
    `${blockText(index, parameters.map(name))}:`,
    ...code.map(({ instruction, outputs, inputs }) =>
      `\t${outputs.length > 0 ? `${outputs.map(operand).join(", ")} = ` : ""}${instruction.name} ${inputs.map(operand).join(", ")}`.trimEnd(),
    ),
    ...successors.map(({ to, args }) => `\t-> ${blockText(to.index, args.map(name))}`),
  ]);
}
