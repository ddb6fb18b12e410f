// How two types of one operand differ: in range, sign, scale, names, registers and the fields within them.
import { memoizePair } from "../../../runtime/memo.ts";
import { pairUp, unique, uniqueBy } from "../table/collections.ts";
import type { OperandType } from "../table/linked.ts";
import type { RunChoice } from "../table/types.ts";
import type { Difference } from "./changes.ts";
import { type CompareOperands, differ } from "./forms.ts";
import { Likeness } from "./likeness.ts";
import { type Part, partsOf } from "./parts.ts";
import type { Registers } from "./registers.ts";

/** What follows from a change to a register itself is left out, since that is said once for the whole processor. */
export function operandComparer(oldRegisters: Registers, newRegisters: Registers): CompareOperands {
  const compareTypes = memoizePair((before: OperandType, after: OperandType): Difference[] => {
    if (new Likeness().isSame(before, after)) return [];
    const [old, current] = [partsOf(before), partsOf(after)];
    const paths = unique([...old.keys(), ...current.keys()]);
    const sameParts = paths.length === old.size && paths.length === current.size;
    return paths.flatMap((path) => {
      const [was, is] = [old.get(path), current.get(path)];
      const moved = differSets("field", path, was?.bits, is?.bits);
      // A byte code's alternative has no bits of its own to come or go with.
      if (!was || !is) return moved.length > 0 ? moved : differSets("syntax", path, was?.spellings, is?.spellings);
      const respelt = differSets("syntax", path, was.spellings, is.spellings);
      const text = respelt.length > 0 ? respelt : differSets("syntax", path, was.constants, is.constants);
      return [
        ...moved,
        ...differSets("range", path, was.ranges, is.ranges),
        ...differSets("range", path, was.defaults, is.defaults),
        // A part that comes or goes takes its text with it.
        ...(sameParts ? text : respelt.filter(hasOtherKeyword)),
        ...nameDifferences(path, was, is),
        ...runDifferences(path, was, is),
      ];
    });
  });

  /** Whether the register's own change accounts for an operand having it at these numbers. */
  function isExplained(name: string, before: number | undefined, after: number | undefined): boolean {
    const [old, current] = [oldRegisters.get(name), newRegisters.get(name)];
    if (!old || !current) return old !== current;
    return before !== undefined && after !== undefined && after - before === current.encoding - old.encoding;
  }

  function nameDifferences(path: string, { names: old }: Part, { names: current }: Part): Difference[] {
    return unique([...old.keys(), ...current.keys()]).flatMap((member) => {
      const [was, is] = [old.get(member), current.get(member)];
      if ((was ?? is)?.isRegister && isExplained(member, was?.value, is?.value)) return [];
      return differ("value", path, was && `${was.value}`, is && `${is.value}`).map((found) => ({ ...found, member }));
    });
  }

  function runDifferences(path: string, before: Part, after: Part): Difference[] {
    const [old, current] = [before, after].map(({ runs }) => uniqueBy(runs, (run) => JSON.stringify(run)));
    const { pairs, removed, added } = pairUp(old, current, [describeRun, ({ prefix }) => prefix]);
    const isNews = ({ prefix }: RunChoice): boolean => !isExplained(prefix, undefined, undefined);
    const shortfall = (run: RunChoice, registers: Registers): number =>
      (registers.get(run.prefix)?.count ?? 0) - run.count;
    return [
      ...pairs.flatMap(([was, is]) => {
        const isSameShare = shortfall(was, oldRegisters) === shortfall(is, newRegisters);
        const explained = isSameShare && isExplained(was.prefix, was.encoding, is.encoding);
        const describe = (run: RunChoice): string => {
          const limit = explained || was.count === is.count ? "" : ` up to ${run.prefix}${run.count - 1}`;
          const start = explained || was.encoding === is.encoding ? "" : ` with ${run.prefix}0 as ${run.encoding}`;
          return describeRun(run) + limit + start;
        };
        return differ("range", path, describe(was), describe(is));
      }),
      ...removed.filter(isNews).flatMap((run) => differ("range", path, describeRun(run), undefined)),
      ...added.filter(isNews).flatMap((run) => differ("range", path, undefined, describeRun(run))),
    ];
  }

  return (before, after) =>
    compareTypes(before.type, after.type)
      // How many registers it takes then follows from the other operands, and is compared as a rule.
      .filter((found) => !(before.lookup || after.lookup) || !isLengthOnly(found, before.type, after.type))
      .map((found) => ({ ...found, subject: after.name + found.subject }));
}

/** Whether a run of some length came or went, in a register file that both types take. */
function isLengthOnly({ aspect, before, after }: Difference, ...types: OperandType[]): boolean {
  if (aspect !== "range" || (before && after)) return false;
  const prefix = /^(\w+?)\[?N/.exec(before ?? after ?? "")?.[1];
  return types.every((type) =>
    partsOf(type)
      .get("")
      ?.runs.some((run) => run.prefix === prefix),
  );
}

function hasOtherKeyword({ before = "", after = "" }: Difference): boolean {
  const [old, current] = [before, after].map((text) => /^\w+[:(]/.exec(text)?.[0]);
  return old !== undefined && current !== undefined && old !== current;
}

/** What both sets have is left out. */
function differSets(
  aspect: Difference["aspect"],
  path: string,
  before?: Set<string>,
  after?: Set<string>,
): Difference[] {
  const only = (one?: Set<string>, other?: Set<string>): string | undefined =>
    [...(one ?? [])].filter((text) => !other?.has(text)).join(" or ") || undefined;
  return differ(aspect, path, only(before, after), only(after, before));
}

function describeRun({ prefix, length, alignment }: RunChoice): string {
  const run = length === 1 ? `${prefix}N` : `${prefix}[N:N+${length - 1}]`;
  return alignment === 1 ? run : `${run} aligned to ${alignment}`;
}
