// Finds bytes that are valid on both sides and mean different things. Each finding is a word, read back on both.
import { memoizePair } from "../../../runtime/memo.ts";
import { maskOf, place } from "../table/bits.ts";
import { type Pairing, uniqueBy } from "../table/collections.ts";
import {
  type LinkedForm,
  type LinkedOperand,
  type LinkedRow,
  type LinkedTable,
  type OperandType,
  valueIn,
} from "../table/linked.ts";
import { PART_PRIORITY } from "../table/types.ts";
import type { Hazard } from "./changes.ts";
import { complete } from "./completion.ts";
import { Likeness } from "./likeness.ts";
import { type Clash, clash, clashOfOperands, respeltFlag } from "./meanings.ts";
import { keywords, pairOperands } from "./pairing.ts";
import { isAssembled, read, samples } from "./readings.ts";
import { example, literalSize, PatternSet, type RowPattern, readWord, reorder } from "./words.ts";

const CAUSES: readonly Hazard["cause"][] = ["size", "register", "field", "value", "opcode"];

/** An operand's value that may read differently on the other side. */
interface Probe extends Clash {
  readonly mask: bigint;
  readonly bits: bigint;
}

export function findHazards(
  before: LinkedTable,
  after: LinkedTable,
  pairs: Pairing<LinkedRow>["pairs"],
  wanted: ReadonlySet<LinkedRow>,
  likeness: Likeness,
): Hazard[] {
  const [oldPatterns, newPatterns] = [new PatternSet(before.rows), new PatternSet(after.rows)];
  const sameNames = new Set(pairs.map(([old, row]) => `${old.name} ${row.name}`));
  const partners = new Map(pairs);
  const predecessors = new Map(pairs.map(([old, row]) => [row, old]));
  const hazards = new Map<string, Hazard>();
  const isKept = (old: LinkedRow | undefined, row: LinkedRow | undefined): boolean =>
    old !== undefined && old.opcode === row?.opcode && likeness.isSame(old.form, row.form);
  const attempts = memoizePair((_: LinkedForm, __: LinkedForm): string[] => []);

  function witness(old: RowPattern, current: RowPattern, probe?: Probe): bigint | undefined {
    const { mask = 0n, bits = 0n } = probe ?? {};
    const [fixed, match] = [old.mask | current.mask, old.match | current.match];
    if (((match ^ bits) & fixed & mask) !== 0n) return undefined;
    function mayDiffer(word: bigint): boolean {
      const [was, is] = probe ? [readWord(old.row, word), readWord(current.row, word)] : [];
      return !was || !is || clashOfOperands(old.row.form, was, current.row.form, is);
    }
    const word = complete([old.row.form, current.row.form], match | bits, fixed | mask, mayDiffer);
    if (word === undefined || !mayDiffer(word)) return undefined;
    // The shorter one's literal would lie where the longer one has its fields.
    const shorter = old.row.form.layout.size < current.row.form.layout.size ? old.row : current.row;
    const isSameSize = old.row.form.layout.size === current.row.form.layout.size;
    if (!isSameSize && literalSize(readWord(shorter, word) ?? []) > 0) return undefined;
    // Where a table cannot tell two instructions apart, as with a byte code's shared opcodes, nothing has changed hands.
    if (newPatterns.hasEqualClaim(partners.get(old.row), current.row, word)) return undefined;
    if (oldPatterns.hasEqualClaim(predecessors.get(current.row), old.row, word)) return undefined;
    return oldPatterns.decodesAs(word, old.row) && newPatterns.decodesAs(word, current.row) ? word : undefined;
  }

  function tryProbes(old: RowPattern, current: RowPattern, probes: readonly Probe[]): void {
    const rows = [old.row, current.row];
    const { format } = old.row;
    for (const probe of probes) {
      const { cause, subject } = probe;
      const key = `${cause} ${cause === "register" ? "" : format} ${subject}`;
      // The probes of an operand that has moved all look for one hazard.
      if (cause === "field" && hazards.has(key)) return;
      const word = hazards.has(key) ? undefined : witness(old, current, probe);
      if (word === undefined) continue;
      const found = example(rows, word);
      if (found.before !== found.after) hazards.set(key, { cause, format, subject, ...found });
    }
  }

  for (const old of before.rows.map(oldPatterns.of)) {
    const { name, format, form } = old.row;
    for (const current of newPatterns.overlapping(old.mask, old.match)) {
      if (!wanted.has(old.row) && !wanted.has(current.row)) continue;
      // No word passes between two instructions that are both as they were.
      if (isKept(old.row, partners.get(old.row)) && isKept(predecessors.get(current.row), current.row)) continue;
      const rows = [old.row, current.row];
      if (rows.some((row) => row.form.priority === PART_PRIORITY) && format !== current.row.format) continue;
      const isNamesake = name === current.row.name || sameNames.has(`${name} ${current.row.name}`);
      const isSameForm = partners.get(old.row) === current.row || keywords(form) === keywords(current.row.form);
      const isOther = !isNamesake || !isSameForm;
      if (isOther || form.layout.size !== current.row.form.layout.size) {
        const cause = isOther ? "opcode" : "size";
        const key = `${cause} ${format} ${isOther ? name : ""}`;
        const word = hazards.has(key) ? undefined : witness(old, current);
        if (word !== undefined) hazards.set(key, { cause, format, subject: name, ...example(rows, word) });
        continue;
      }
      // Instructions that share both forms differ alike. A second is tried in case a third form takes the first's words.
      if (attempts(form, current.row.form).push(name) > MOST_ATTEMPTS) continue;
      for (const each of probes(form, current.row.form)) tryProbes(old, current, each);
    }
  }
  const ordered = CAUSES.flatMap((cause) => [...hazards.values()].filter((hazard) => hazard.cause === cause));
  return uniqueBy(ordered, ({ bytes }) => bytes);
}

const MOST_PROBES = 4;
const MOST_ATTEMPTS = 2;

type ProbedLayout = LinkedForm["layout"];

/** For each operand that may read differently, the values to try. */
const probes = memoizePair((before: LinkedForm, after: LinkedForm): Probe[][] => {
  const { pairs, removed, added } = pairOperands(before, after);
  const isSameOrder = before.layout.bigEndian === after.layout.bigEndian;
  return [
    ...pairs.map(([old, operand]) =>
      isSameOrder && isInPlace(old, operand) ? revalued(before.layout, old, operand) : moved(old, before.layout),
    ),
    ...removed.map((operand) => moved(operand, before.layout)),
    ...added.map((operand) => moved(operand, after.layout)),
  ].filter(({ length }) => length > 0);
});

const isInPlace = memoizePair((old: LinkedOperand, operand: LinkedOperand) => `${old.slices}` === `${operand.slices}`);

function probe(
  layout: ProbedLayout,
  operand: LinkedOperand,
  value: number,
  { cause, subject }: Clash,
): Probe | undefined {
  const { slices } = operand;
  const bits = place(slices, value);
  if (valueIn(operand, bits) !== value) return undefined;
  return { cause, subject, mask: reorder({ layout }, maskOf(slices)), bits: reorder({ layout }, bits) };
}

function revalued(layout: ProbedLayout, old: LinkedOperand, operand: LinkedOperand): Probe[] {
  if (respeltFlag(old, operand)) return [];
  return clashes(old.type, operand.type)
    .map(({ value, cause, subject }) =>
      probe(layout, old, value, { cause, subject: cause === "register" ? subject : operand.name }),
    )
    .filter((each) => each !== undefined);
}

const moved = memoizePair((operand: LinkedOperand, layout: ProbedLayout): Probe[] =>
  samples(operand.type)
    .filter((value) => value !== (operand.default ?? 0) && isAssembled(operand.type, value))
    .map((value) => probe(layout, operand, value, { cause: "field", subject: operand.name }))
    .filter((each) => each !== undefined)
    // One value for each highest bit reaches every bit that the other side may read differently.
    .filter(({ bits }, index, all) => index < MOST_PROBES || bits > 2n * all[index - 1].bits - 1n || isPower(bits)),
);

const isPower = (bits: bigint): boolean => (bits & (bits - 1n)) === 0n;

/** The values that both types take and read differently. */
const clashes = memoizePair((before: OperandType, after: OperandType): (Clash & { value: number })[] => {
  if (new Likeness().isSame(before, after)) return [];
  return [...new Set([...samples(before), ...samples(after)])].flatMap((value) => {
    const [was, is] = [read(before, value), read(after, value)];
    const found = was && is && clash(was, is, after);
    return found && isAssembled(before, value) && isAssembled(after, value) ? [{ ...found, value }] : [];
  });
});
