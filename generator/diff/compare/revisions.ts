// Compares two revisions of some processors. A change that several of them share is said once.
import { remember } from "../../../runtime/memo.ts";
import type { Processor } from "../../model/types/index.ts";
import { groupBy } from "../table/collections.ts";
import { encoderTable } from "../table/from-model.ts";
import { CHANGE_LISTS, type Comparison } from "./changes.ts";
import type { ComparedPair, CompareOptions } from "./compare.ts";
import { type Diff, diffTables } from "./diff.ts";
import { changesBetween, missingProcessors } from "./edits.ts";

/** One target's processors. */
export interface Revisions {
  readonly before: readonly Processor[];
  readonly after: readonly Processor[];
}

const NO_CHANGES = { hazards: [], registers: [], added: [], removed: [], renamed: [], renumbered: [], details: [] };

/** `names` are those of the two revisions. There is a step for each set of processors that change alike. */
export function diffRevisions(targets: readonly Revisions[], names: readonly string[], options: CompareOptions): Diff {
  const [before, after] = names;
  const sides = targets.map((target) => [{ processors: target.before }, { processors: target.after }]);
  const added = sides.flatMap(([old, current]) => missingProcessors(current, old));
  const removed = sides.flatMap(([old, current]) => missingProcessors(old, current));
  const steps = targets.flatMap((target) => stepsOf(target, names, options));
  if (added.length + removed.length > 0 || steps.length === 0) {
    const comparison = { before, after, processors: { changed: [], added, removed }, ...NO_CHANGES, notCompared: [] };
    steps.unshift({ comparison, pairing: { pairs: [], removed: [], added: [] } });
  }
  return { processors: names, steps };
}

function stepsOf(target: Revisions, [before, after]: readonly string[], options: CompareOptions): ComparedPair[] {
  const changes = new Map<string, { list: string; change: object; ids: string[]; step: ComparedPair }>();
  for (const edit of changesBetween({ processors: target.before }, { processors: target.after })) {
    const [step] = diffTables([encoderTable(edit.before), encoderTable(edit.after)], options).steps;
    for (const list of CHANGE_LISTS) {
      for (const change of step.comparison[list]) {
        // A detail's scope says which instructions it holds for, whichever of them a processor has.
        const key = `${list} ${JSON.stringify(change, (name, value) => (isIncidental(list, name) ? undefined : value))}`;
        const shared = remember(changes, key, () => ({ list, change, ids: [] as string[], step }));
        shared.ids.push(...edit.ids);
      }
    }
  }
  const order = target.after.map(({ id }) => id);
  const groups = [...groupBy(changes.values(), ({ ids }) => `${order.filter((id) => ids.includes(id))}`)];
  return groups.map(([key, members]) => {
    const changed = key.split(",");
    const lists = CHANGE_LISTS.map((name) => [
      name,
      members.filter(({ list }) => list === name).map(({ change }) => change),
    ]);
    const comparison: Comparison = {
      before,
      after,
      processors: { changed, added: [], removed: [] },
      ...Object.fromEntries(lists),
      notCompared: [],
    };
    return { comparison, pairing: members[0].step.pairing };
  });
}

const isIncidental = (list: string, name: string): boolean => list === "details" && name === "instructions";
