// Bit-field diagrams of both sides, cut into words and aligned bit for bit.
import { memoize } from "../../../runtime/memo.ts";
import { formatRange } from "../../model/types/bits.ts";
import { pairOperands } from "../compare/pairing.ts";
import { maskOf } from "../table/bits.ts";
import { groupBy, type Pairing, unique } from "../table/collections.ts";
import type { LinkedForm, LinkedRow } from "../table/linked.ts";

export interface Diagram {
  readonly format: string;
  /** The instructions that it shows. */
  readonly names: readonly string[];
  readonly isChanged: boolean;
  readonly words: readonly { readonly ruler: readonly number[]; readonly lanes: readonly Lane[] }[];
}

interface Lane {
  readonly side: "before" | "after";
  readonly cells: readonly Cell[];
}

interface Cell {
  readonly role: "field" | "opcode" | "fixed" | "unused" | "outside";
  readonly text: string;
  readonly bits: string;
  readonly width: number;
  readonly isChanged: boolean;
}

/** What one bit is for. `digit` is a fixed bit's value, or which bit of its field it is. */
interface DiagramBit {
  readonly role: Cell["role"];
  readonly name: string;
  readonly digit: number;
}

const OUTSIDE: DiagramBit = { role: "outside", name: "", digit: 0 };
const WORD = 32;

/** One for each way in which a format's bits pair up: the changed first, and then those with the most instructions. */
export function diagrams({ pairs, removed, added }: Pairing<LinkedRow>): Diagram[] {
  const paired = new Set(pairs.flat().map(({ format }) => format));
  const lone = (rows: readonly LinkedRow[]): LinkedRow[] => rows.filter(({ format }) => !paired.has(format));
  const sides: (readonly [LinkedRow | undefined, LinkedRow | undefined])[] = [
    ...pairs,
    ...lone(removed).map((row) => [row, undefined] as const),
    ...lone(added).map((row) => [undefined, row] as const),
  ];
  const keyOf = memoize((form?: LinkedForm) => form && `${form.layout.format} ${JSON.stringify(bitsOf(form))}`);
  const idOf = memoize((_key: string | undefined) => ids++);
  let ids = 0;
  const groups = groupBy(sides, (rows) => rows.map((row) => idOf(keyOf(row?.form))).join());
  const drawn = [...groups.values()].map((group): Diagram => {
    const rows = group.map(([old, row]) => (row ?? old) as LinkedRow);
    const words = draw(group[0][0]?.form, group[0][1]?.form);
    const isChanged = words.some(({ lanes }) => lanes.some(({ cells }) => cells.some((cell) => cell.isChanged)));
    return { format: rows[0].format, names: unique(rows.map(({ name }) => name)), isChanged, words };
  });
  const operandCells = ({ words }: Diagram): number =>
    words.flatMap(({ lanes }) => lanes.flatMap(({ cells }) => cells)).filter(({ role }) => role === "field").length;
  return drawn.sort(
    (a, b) =>
      Number(b.isChanged) - Number(a.isChanged) || b.names.length - a.names.length || operandCells(b) - operandCells(a),
  );
}

function bitsOf({ layout, operands, mask, match }: LinkedForm): DiagramBit[] {
  const isSet = (word: bigint, bit: number): boolean => ((word >> BigInt(bit)) & 1n) === 1n;
  const bits = Array.from({ length: layout.size * 8 }, (_, bit): DiagramBit => {
    return { role: isSet(mask, bit) ? "fixed" : "unused", name: "", digit: Number(isSet(match, bit)) };
  });
  const mark = (role: DiagramBit["role"], name: string, slices: LinkedForm["layout"]["opcode"]): void => {
    for (const [from, to, width] of slices) {
      for (let step = 0; step < width; step++) bits[to + step] = { role, name, digit: from + step };
    }
  };
  for (const { name, slices } of layout.fields) {
    if (operands.some((operand) => operand.name === name)) mark("field", name, slices);
    else if ((maskOf(slices) & match) === 0n) mark("unused", name, slices);
  }
  mark("opcode", "opcode", layout.opcode);
  return bits;
}

function draw(before: LinkedForm | undefined, after: LinkedForm | undefined): Diagram["words"] {
  const [old, current] = [before && bitsOf(before), after && bitsOf(after)];
  const renames = before && after ? pairOperands(before, after).pairs : [];
  const newName = new Map(renames.map(([operand, { name }]) => [operand.name, name]));
  const isZero = ({ role, digit }: DiagramBit): boolean => role === "unused" || (role === "fixed" && digit === 0);
  const differs = (bit: number): boolean => {
    if (!old || !current) return false;
    const [was, is] = [old[bit] ?? OUTSIDE, current[bit] ?? OUTSIDE];
    if (isZero(was) && isZero(is)) return false;
    return was.role !== is.role || was.digit !== is.digit || (newName.get(was.name) ?? was.name) !== is.name;
  };
  const length = Math.max(old?.length ?? 0, current?.length ?? 0);
  return Array.from({ length: Math.ceil(length / WORD) }, (_, word) => {
    const top = Math.min(length, (word + 1) * WORD);
    const ruler = Array.from({ length: top - word * WORD }, (_, index) => top - 1 - index);
    const lane = (side: Lane["side"], bits?: DiagramBit[]): Lane[] =>
      bits ? [{ side, cells: cut(bits, ruler, differs) }] : [];
    return { ruler, lanes: [...lane("before", old), ...lane("after", current)] };
  });
}

function cut(bits: readonly DiagramBit[], ruler: readonly number[], differs: (bit: number) => boolean): Cell[] {
  const at = (bit: number): DiagramBit => bits[bit] ?? OUTSIDE;
  const runs: number[][] = [];
  for (const bit of ruler) {
    const continues = runs.length > 0 && at(bit).role === at(bit + 1).role && at(bit).name === at(bit + 1).name;
    if (continues) runs[runs.length - 1].push(bit);
    else runs.push([bit]);
  }
  return runs.map((run) => {
    const { role, name } = at(run[0]);
    return {
      role,
      text: role === "fixed" ? run.map((bit) => at(bit).digit).join("") : name,
      bits: formatRange(run[run.length - 1], run.length),
      width: run.length,
      // Zeros that give way to a field are not themselves the news.
      isChanged:
        role !== "outside" &&
        run.some((bit) => differs(bit) && (role !== "fixed" || at(bit).digit === 1)) &&
        role !== "unused",
    };
  });
}
