// The layouts of a comparison's instructions, as diagrams of both sides.
import { memoize, remember } from "../../../runtime/memo.ts";
import { type DiagramBit, type DiagramLane, diagramHtml } from "../../../tools/diagrams/diagram.ts";
import { pairOperands } from "../compare/pairing.ts";
import { maskOf } from "../table/bits.ts";
import { groupBy, type Pairing } from "../table/collections.ts";
import type { LinkedForm, LinkedRow } from "../table/linked.ts";

export interface Diagram {
  readonly format: string;
  /** The instructions that it shows. */
  readonly rows: LinkedRow[];
  /** A `lone` layout has instructions that are only on one side. */
  state: (typeof STATES)[number];
  readonly html: string;
}

/** `from` is which bit of its field it is. */
type LayoutBit = DiagramBit & { readonly from?: number };
type RowSides = readonly [LinkedRow | undefined, LinkedRow | undefined];

/** The most worth seeing comes first. */
const STATES = ["changed", "lone", "same"] as const;

/** One for each distinct picture. `titles` name the two sides. */
export function diagrams({ pairs, removed, added }: Pairing<LinkedRow>, titles: readonly string[]): Diagram[] {
  const sides: RowSides[] = [
    ...pairs,
    ...removed.map((row) => [row, undefined] as const),
    ...added.map((row) => [undefined, row] as const),
  ];
  const ids = new Map<string, number>();
  const idOf = memoize((form?: LinkedForm) => {
    if (form === undefined) return undefined;
    const bits = bitsOf(form).map(({ role, name, digit, from }) => `${role} ${name} ${digit ?? from}`);
    return remember(ids, `${form.layout.format} ${bits}`, () => ids.size);
  });
  const drawn = new Map<string, Diagram>();
  /** For each side, the diagram that already shows a layout. */
  const showing = [new Map<number | undefined, Diagram>(), new Map<number | undefined, Diagram>()];
  for (const group of groupBy(sides, (rows) => rows.map((row) => idOf(row?.form)).join()).values()) {
    const [before, after] = group[0].map((row) => row?.form);
    const rows = group.map(([old, row]) => (row ?? old) as LinkedRow);
    const { format } = rows[0];
    let diagram = before && after ? undefined : showing[before ? 0 : 1].get(idOf(before ?? after));
    if (diagram === undefined) {
      const lanes = lanesOf(before, after, titles);
      const html = diagramHtml(lanes);
      const state = lanes.length > 1 ? "changed" : before && after ? "same" : "lone";
      diagram = remember(drawn, `${format} ${html}`, () => ({ format, rows: [], state, html }));
    }
    if (diagram.state === "same" && !(before && after)) {
      diagram.state = "lone";
      diagram.rows.unshift(...rows);
    } else diagram.rows.push(...rows);
    showing[0].set(idOf(before), diagram);
    showing[1].set(idOf(after), diagram);
  }
  return [...drawn.values()].sort(
    (a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state) || b.rows.length - a.rows.length,
  );
}

function bitsOf({ layout, operands, mask, match }: LinkedForm): LayoutBit[] {
  const isSet = (word: bigint, bit: number): boolean => ((word >> BigInt(bit)) & 1n) === 1n;
  const bits = Array.from({ length: layout.size * 8 }, (_, bit): LayoutBit => {
    return isSet(mask, bit)
      ? { role: "fixed", name: "", digit: isSet(match, bit) ? "1" : "0" }
      : { role: "unused", name: "" };
  });
  const mark = (role: LayoutBit["role"], name: string, slices: LinkedForm["layout"]["opcode"]): void => {
    for (const [from, to, width] of slices) {
      for (let step = 0; step < width; step++) bits[to + step] = { role, name, from: from + step };
    }
  };
  for (const { name, slices } of layout.fields) {
    if (operands.some((operand) => operand.name === name)) mark("field", name, slices);
    else if ((maskOf(slices) & match) === 0n) mark("unused", name, slices);
  }
  mark("opcode", "opcode", layout.opcode);
  const bundleBits = BigInt(layout.bundleBits ?? 0);
  return bits.map((bit, position) => (isSet(bundleBits, position) ? { role: "fixed", name: "packet" } : bit));
}

/** Two sides that look alike share one lane. */
function lanesOf(
  before: LinkedForm | undefined,
  after: LinkedForm | undefined,
  titles: readonly string[],
): DiagramLane[] {
  if (!before || !after) {
    const bits = bitsOf((before ?? after) as LinkedForm);
    return [before ? { title: titles[0], side: "before", bits } : { title: titles[1], side: "after", bits }];
  }
  const [old, current] = [bitsOf(before), bitsOf(after)];
  const newName = new Map(pairOperands(before, after).pairs.map(([operand, { name }]) => [operand.name, name]));
  const isZero = ({ role, digit }: LayoutBit): boolean => role === "unused" || digit === "0";
  const differs = (was: LayoutBit | undefined, is: LayoutBit | undefined): boolean => {
    if (!was || !is) return true;
    // A table from before packets' bits were saved counts them with the opcode.
    if (before.layout.bundleBits !== after.layout.bundleBits && [was.name, is.name].includes("packet")) return false;
    const isSame = was.role === is.role && was.digit === is.digit && was.from === is.from;
    return !isSame || (newName.get(was.name) ?? was.name) !== is.name;
  };
  // Zeros that give way to a field are not themselves the news.
  const marked = (bits: readonly LayoutBit[], other: readonly LayoutBit[]): DiagramBit[] =>
    bits.map((bit, position) => {
      const isNews = !isZero(bit) || (bit.digit === "0" && other.at(position)?.digit === "1");
      return { ...bit, isMoved: isNews && differs(old.at(position), current.at(position)) };
    });
  const lanes: DiagramLane[] = [
    { title: titles[0], side: "before", bits: marked(old, current) },
    { title: titles[1], side: "after", bits: marked(current, old) },
  ];
  const isAlike =
    old.length === current.length &&
    lanes.every(({ bits }) => bits.every(({ isMoved }) => !isMoved)) &&
    old.every((bit, position) => isZero(bit) || bit.name === current[position].name);
  return isAlike ? [{ ...lanes[1], title: "both" }] : lanes;
}
