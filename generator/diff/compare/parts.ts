// An operand type taken apart. A type may have many spellings of the same bits, and it is the bits that are compared.

import { hex } from "../../../runtime/diagnostics/wording.ts";
import { remember } from "../../../runtime/memo.ts";
import { describeSlices } from "../table/bits.ts";
import { uniqueBy } from "../table/collections.ts";
import {
  fillSyntax,
  type LinkedChoice,
  type LinkedCompound,
  type LinkedOperand,
  type LinkedRecord,
  type LinkedSyntax,
  type OperandType,
} from "../table/linked.ts";
import type { NamesChoice, NumberChoice, RunChoice } from "../table/types.ts";

/** The operand itself, or a field within it, with what every spelling says of it. */
export interface Part {
  readonly bits: Set<string>;
  readonly defaults: Set<string>;
  readonly ranges: Set<string>;
  readonly spellings: Set<string>;
  /** Each spelling with the constant bits that it stands for. */
  readonly constants: Set<string>;
  readonly names: Map<string, { readonly value: number; readonly isRegister: boolean }>;
  readonly runs: RunChoice[];
}

/** By path, such as `.count`. The operand's own is empty. */
export function partsOf(type: OperandType): Map<string, Part> {
  const parts = new Map<string, Part>();
  const partAt = (path: string): Part =>
    remember(parts, path, () => {
      return {
        bits: new Set(),
        defaults: new Set(),
        ranges: new Set(),
        spellings: new Set(),
        constants: new Set(),
        names: new Map(),
        runs: [],
      };
    });

  function visit(choices: OperandType, path: string): void {
    const part = partAt(path);
    for (const choice of choices) {
      if (choice.kind === "compound") visitCompound(choice, path);
      else if (choice.kind === "record") visitRecord(choice, choices.length > 1 ? `${path}.${choice.name}` : path);
      else if (choice.kind === "run") part.runs.push(choice);
      else if ("names" in choice) {
        const isRegister = choice.kind === "registers";
        for (const [name, value] of printedNames(choice)) remember(part.names, name, () => ({ value, isRegister }));
      } else part.ranges.add(describeChoice(choice));
    }
  }

  function visitCompound(compound: LinkedCompound, path: string): void {
    if (!compound.printed) return;
    // One that adds no text is written as its operand is.
    if (!/^(, )?\$\{\w+\}$/.test(compound.syntax)) partAt(path).spellings.add(spell(compound));
    partAt(path).constants.add(`${spell(compound)} = ${hex(compound.match >>> 0)}`);
    for (const operand of compound.operands) {
      const inner = isWrapper(compound) ? path : `${path}.${operand.name}`;
      if (inner !== path) partAt(inner).bits.add(describeSlices(operand.slices));
      if (operand.default !== undefined) partAt(inner).defaults.add(describeDefault(operand));
      visit(operand.type, inner);
    }
  }

  function visitRecord(record: LinkedRecord, path: string): void {
    const part = partAt(path);
    part.ranges.add(record.constants.join(", ") || "no fixed bits");
    part.spellings.add(spell(record));
    for (const operand of record.operands) {
      const inner = `${path}.${operand.name}`;
      partAt(inner).bits.add(describeSlices(operand.slices));
      if (operand.default !== undefined) partAt(inner).defaults.add(describeDefault(operand));
      visit(operand.type, inner);
    }
  }

  visit(type, "");
  return parts;
}

/** The other names of a value are only read, and change no encoding. */
export const printedNames = ({ names }: NamesChoice): NamesChoice["names"] => uniqueBy(names, ([, value]) => value);

export const describeDefault = (operand: LinkedOperand): string =>
  operand.default === undefined ? "required" : `default ${operand.default}`;

/** Text around a whole value, as in `offset:$value`. */
function isWrapper({ operands, match }: LinkedCompound): boolean {
  return (
    operands.length === 1 &&
    (match === 0 || operands[0].name === "value") &&
    operands[0].slices.every(([from, to]) => from === to)
  );
}

function spell({ syntax, operands }: LinkedSyntax): string {
  const optional = new Set(operands.flatMap((operand) => (operand.default === undefined ? [] : [operand.name])));
  const only =
    operands.length === 1 && operands[0].name === "value" ? placeholder(syntax, operands[0].type) : undefined;
  return fillSyntax(syntax, (name) => (optional.has(name) ? `[${only ?? name}]` : (only ?? name)));
}

/** What stands for an operand that has no name of its own: `N` for a number, and `rN` for a register with a suffix. */
function placeholder(syntax: string, [first]: OperandType): string {
  if (first?.kind === "run" && syntax.startsWith("$")) return `${first.prefix}N`;
  return first?.kind === "number" || first?.kind === "literal" ? "N" : "x";
}

function describeChoice(
  choice: Exclude<LinkedChoice, LinkedCompound | LinkedRecord | RunChoice | NamesChoice>,
): string {
  if (choice.kind === "number") return describeNumber(choice);
  if (choice.kind === "opaque") return choice.name;
  const { size, marker, min, max } = choice;
  const limits = [
    min === undefined ? [] : `from ${numberText(min)}`,
    max === undefined ? [] : `up to ${numberText(max)}`,
  ];
  return `${size * 8}-bit literal (${[`code ${marker}`, ...limits.flat()].join(", ")})`;
}

/** `u20`, `s8×4`, or `u7 (1..100)` when the bounds are not the field's own. */
function describeNumber({ width, signed, scale, bias, min, max, branch }: NumberChoice): string {
  if (min === max) return `only ${numberText(min)}`;
  const lowest = signed ? -(2 ** (width - 1)) : 0;
  const isWhole = min === lowest * scale + bias && max === (lowest + 2 ** width - 1) * scale + bias;
  return [
    `${signed ? "s" : "u"}${width}`,
    scale === 1 ? "" : `×${scale}`,
    bias === 0 ? "" : `${bias > 0 ? "+" : ""}${bias}`,
    isWhole ? "" : ` (${numberText(min)}..${numberText(max)})`,
    branch ? ` steps of ${branch[0]} bytes from pc+${branch[1]}` : "",
  ].join("");
}

const numberText = (number: number): string => (Math.abs(number) > 999 ? hex(number) : `${number}`);
