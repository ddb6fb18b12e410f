// How two forms of one instruction differ: in size, fields, fixed bits, operands, text and rules.
import { memoizePair, memoizeWeakly } from "../../../runtime/memo.ts";
import { formatRange } from "../../model/types/bits.ts";
import { describeSlices, extract, maskOf, runsOf } from "../table/bits.ts";
import { pairUp, unique } from "../table/collections.ts";
import type {
  LinkedForm,
  LinkedLookup,
  LinkedOperand,
  LinkedRule,
  LinkedSyntax,
  OperandType,
} from "../table/linked.ts";
import type { TableSlice } from "../table/types.ts";
import type { Difference } from "./changes.ts";
import { respeltFlag } from "./meanings.ts";
import { namedSyntax, pairOperands } from "./pairing.ts";
import { describeDefault } from "./parts.ts";

export type CompareOperands = (before: LinkedOperand, after: LinkedOperand) => readonly Difference[];

/** A difference, if the two sides differ. */
export function differ(aspect: Difference["aspect"], subject: string, before?: string, after?: string): Difference[] {
  return before === after ? [] : [{ aspect, subject, before, after }];
}

export function formDifferences(before: LinkedForm, after: LinkedForm, compareOperands: CompareOperands): Difference[] {
  if (before.stream || after.stream) return streamDifferences(before, after, compareOperands);
  const both = (describe: (form: LinkedForm) => string | undefined) => [describe(before), describe(after)] as const;
  const differences = [
    ...differ("format", "", ...both(({ layout }) => layout.format)),
    ...differ("format", "", ...both(({ layout }) => `${layout.size * 8} bits`)),
    ...differ("format", "", ...both(({ layout }) => (layout.bigEndian ? "big-endian" : "little-endian"))),
    ...differ("field", "opcode", ...both(({ layout }) => describeSlices(layout.opcode) || undefined)),
    ...fixedDifferences(before, after),
    ...syntaxDifferences(before, after, compareOperands),
  ];
  return differences.concat(ruleDifferences(before, after, differences.length === 0 ? compareOperands : undefined));
}

/** For a byte code. Against a table that has no fields for one, only the operands' names and order are compared. */
function streamDifferences(before: LinkedForm, after: LinkedForm, compareOperands: CompareOperands): Difference[] {
  const [old, current] = [before.stream, after.stream];
  const family = differ("format", "", before.layout.format, after.layout.format);
  if (!old || !current) return [...family, ...syntaxDifferences(before, after, () => [])];
  const constants = pairUp(old.constants, current.constants, [(text) => text, (text) => text.split("=")[0]]);
  const differences = [
    ...family,
    ...constants.pairs.flatMap(([was, is]) => differ("fixed", "", was, is)),
    ...constants.removed.flatMap((text) => differ("fixed", "", text, undefined)),
    ...constants.added.flatMap((text) => differ("fixed", "", undefined, text)),
    ...syntaxDifferences(old, current, compareOperands),
  ];
  return differences.concat(ruleDifferences(before, after, differences.length === 0 ? compareOperands : undefined));
}

/** Conditions are compared only with `compareOperands`, since one usually follows any other change to its form. */
function ruleDifferences(
  before: LinkedForm,
  after: LinkedForm,
  compareOperands: CompareOperands | undefined,
): Difference[] {
  if (!before.rules || !after.rules || before.rules.length + after.rules.length === 0) return [];
  // What was a trait in an older table may since have become an effect, or the other way round.
  const key = ({ text }: LinkedRule): string => text.split(" = ")[0];
  const comparable = (own: readonly LinkedRule[], others: readonly LinkedRule[]): LinkedRule[] =>
    own.filter(
      (rule) => before.version === after.version || rule.condition || others.some((other) => key(other) === key(rule)),
    );
  const { pairs, removed, added } = pairUp(
    comparable(before.rules, after.rules),
    comparable(after.rules, before.rules),
    [({ text, condition }) => `${text} ${condition}`, ({ text }) => text],
  );
  const asOperand = (type: OperandType = []): LinkedOperand => ({ name: "", type, slices: [] });
  const isChanged = ([old, rule]: readonly [LinkedRule, LinkedRule]): boolean =>
    compareOperands !== undefined &&
    (old.condition !== rule.condition ||
      old.types.some((type, index) => compareOperands(asOperand(type), asOperand(rule.types[index])).length > 0));
  return [
    ...pairs
      .filter(isChanged)
      .map(([, { text }]): Difference => ({ aspect: "rule", subject: "", before: text, after: text })),
    ...removed.flatMap(({ text }) => differ("rule", "", text, undefined)),
    ...added.flatMap(({ text }) => differ("rule", "", undefined, text)),
  ];
}

function syntaxDifferences(before: LinkedSyntax, after: LinkedSyntax, compareOperands: CompareOperands): Difference[] {
  const operands = pairOperands(before, after);
  const newNames = new Map(operands.pairs.map(([old, { name }]) => [old.name, name]));
  const comesOrGoes = (old?: LinkedOperand, operand?: LinkedOperand): Difference[] => {
    const { name, slices } = (old ?? operand) as LinkedOperand;
    return slices.length > 0
      ? differ("field", name, bits(old), bits(operand))
      : differ("operand", name, old?.name, operand?.name);
  };
  const differences: Difference[] = [];
  for (const [old, operand] of operands.pairs) {
    const words = respeltFlag(old, operand);
    const own = words ? differ("spelling", operand.name, ...words) : compareOperands(old, operand);
    differences.push(...useDifferences(old, operand), ...own);
  }
  for (const old of operands.removed) differences.push(...comesOrGoes(old, undefined));
  for (const operand of operands.added) differences.push(...comesOrGoes(undefined, operand));
  differences.push(...textDifferences(before, after, newNames));
  // A lookup usually follows any other change to its form.
  const plain = differences.filter((each) => each.before !== each.after);
  return plain.length > 0 ? plain : differences;
}

const bits = (operand?: LinkedOperand): string | undefined => (operand && describeSlices(operand.slices)) || undefined;

/** In all but their types. */
const useDifferences = memoizePair((old: LinkedOperand, operand: LinkedOperand): Difference[] => [
  ...differ("operand", operand.name, old.name, operand.name),
  ...differ("field", operand.name, bits(old), bits(operand)),
  ...differ("range", operand.name, describeDefault(old), describeDefault(operand)),
  ...lookupDifferences(old, operand),
]);

/** For an operand whose number of registers, or whose presence, follows from other fields. */
function lookupDifferences({ lookup: old }: LinkedOperand, { lookup, name }: LinkedOperand): Difference[] {
  const rule = ({ keys }: LinkedLookup): string => `${name} must suit ${keys.map((key) => key.name).join(", ")}`;
  const lengths = ({ picks, alternatives }: LinkedLookup): string =>
    picks.map((pick) => (pick < 0 ? pick : lengthOf(alternatives[pick] ?? []))).join();
  if (!old || !lookup) return differ("rule", "", old && rule(old), lookup && rule(lookup));
  const isKnown = old.picks.length > 0 && lookup.picks.length > 0;
  if (!isKnown || rule(old) !== rule(lookup) || lengths(old) === lengths(lookup)) return [];
  return [{ aspect: "rule", subject: "", before: rule(lookup), after: rule(lookup) }];
}

function lengthOf([first]: OperandType): number {
  return first?.kind === "compound"
    ? lengthOf(first.operands[0]?.type ?? [])
    : first?.kind === "run"
      ? first.length
      : 0;
}

/** Operands that only one side has are left out of the text, since they have been mentioned. */
function textDifferences(
  before: LinkedSyntax,
  after: LinkedSyntax,
  newNames: ReadonlyMap<string, string>,
): Difference[] {
  const shared = new Set(newNames.values());
  const texts = (showsOptions: boolean): [string, string] => {
    const text = (side: LinkedSyntax, rename: (name: string) => string | undefined): string =>
      namedSyntax(side, ({ name, default: usual }) => {
        const shown = rename(name);
        if (usual === undefined) return shown ?? name;
        return shown === undefined || !showsOptions ? "" : ` [${shown}]`;
      });
    return [text(before, (name) => newNames.get(name)), text(after, (name) => (shared.has(name) ? name : undefined))];
  };
  const required = differ("syntax", "", ...texts(false));
  return required.length > 0 ? required : differ("syntax", "", ...texts(true));
}

function fixedDifferences(before: LinkedForm, after: LinkedForm): Difference[] {
  const differences = unique([...before.fields, ...after.fields].map(({ name }) => name)).flatMap((name) =>
    differ("fixed", name, constant(before, name), constant(after, name)),
  );
  // A reserved bit is written as zero, so only the ones can differ.
  const changed = (before.match & outsideFields(before)) ^ (after.match & outsideFields(after));
  if (changed === 0n) return differences;
  const touching = (form: LinkedForm, bits: bigint): TableSlice[] =>
    runsOf(form.mask & outsideFields(form)).filter((run) => (maskOf([run]) & bits) !== 0n);
  const hasOnes = (run: TableSlice, side: string): boolean =>
    (maskOf([run]) & (side === "before" ? before : after).match) !== 0n;
  const runs = pairUp(touching(before, changed), touching(after, changed), [
    (run) => `${run}`,
    (run, side) => (hasOnes(run, side) ? run[1] + run[2] : undefined),
  ]);
  // Zeros that give way to a field, or take its place, have been mentioned with the field.
  const lone = (form: LinkedForm, run: TableSlice): string | undefined =>
    (maskOf([run]) & changed & form.match) === 0n ? undefined : describeRun(form, run);
  return [
    ...differences,
    ...runs.pairs.flatMap(([old, run]) => differ("fixed", "", describeRun(before, old), describeRun(after, run))),
    ...runs.removed.flatMap((run) => differ("fixed", "", lone(before, run), undefined)),
    ...runs.added.flatMap((run) => differ("fixed", "", undefined, lone(after, run))),
  ];
}

/** A field that has no operand, as `63-57=125`. One that holds zero is as good as reserved, wherever it is. */
function constant({ fields, operands, match }: LinkedForm, name: string): string | undefined {
  const slices = operands.some((one) => one.name === name) ? [] : fields.find((one) => one.name === name)?.slices;
  const value = extract(slices ?? [], match);
  return slices && value !== 0 ? `${describeSlices(slices)}=${value}` : undefined;
}

const outsideFields = ({ layout }: LinkedForm): bigint => outsideOf(layout);

const outsideOf = memoizeWeakly(({ opcode, fields, size }: LinkedForm["layout"]): bigint =>
  BigInt.asUintN(size * 8, ~maskOf([...opcode, ...fields.flatMap(({ slices }) => slices)])),
);

/** `31-26=110000` */
function describeRun({ match }: LinkedForm, [, low, width]: TableSlice): string {
  const digits = BigInt.asUintN(width, match >> BigInt(low)).toString(2);
  return `${formatRange(low, width)}=${digits.padStart(width, "0")}`;
}
