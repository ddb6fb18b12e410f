// What an edit did to the encodings, in diff's words.

import { diffTables, encoderTable, formatDiff, hasChanges } from "../../generator/diff/index.ts";
import type { Instruction, Processor, Target } from "../../generator/model/types.ts";
import { firstFew } from "../../runtime/diagnostics/wording.ts";
import { remember } from "../../runtime/memo.ts";
import type { Fingerprints } from "./fingerprint.ts";

const MOST_NAMES = 6;
/** Once this many changed instructions have been compared, further processors are only named. */
const MOST_COMPARED = 3000;

/** Two states of a processor, cut down to the instructions that differ. */
interface Change {
  readonly before: Processor;
  readonly after: Processor;
  readonly ids: string[];
}

export function editReport(before: Target, after: Target, prints: Fingerprints, color: boolean): string {
  const missing = (from: Target, among: Target): string[] =>
    from.processors.filter(({ id }) => !among.processors.some((other) => other.id === id)).map(({ id }) => id);
  const sharers = new Map<string, string[]>();
  const uncompared: string[] = [];
  let compared = 0;
  for (const change of changesBetween(before, after, prints)) {
    const text = compared < MOST_COMPARED ? describe(change, color) : undefined;
    compared += change.before.instructions.length + change.after.instructions.length;
    if (text !== "") (text === undefined ? uncompared : remember(sharers, text, () => [])).push(...change.ids);
  }
  const line = (label: string, ids: readonly string[]): string[] =>
    ids.length > 0 ? [`${label}: ${firstFew(ids, MOST_NAMES)}\n`] : [];
  const sections = [
    ...line("processors added", missing(after, before)),
    ...line("processors removed", missing(before, after)),
    ...Array.from(sharers, ([text, ids]) => text.replace("before → after", () => firstFew(ids, MOST_NAMES))),
    ...line("also changed", uncompared),
  ];
  return sections.join("\n") || "no encoding changed\n";
}

function changesBetween(before: Target, after: Target, prints: Fingerprints): Change[] {
  const keyOf = ({ mnemonic, opcode, form }: Instruction): string => `${prints.of(form)} ${opcode} ${mnemonic}`;
  const restOf = ({ registers, registerFiles, byteCode }: Processor): number =>
    prints.of([registers, registerFiles, byteCode]);
  const known = new Map<readonly Instruction[], Map<readonly Instruction[], Change | undefined>>();
  const changes: Change[] = [];

  function changeOf(earlier: Processor, later: Processor): Change | undefined {
    const [a, b] = [earlier.instructions, later.instructions];
    // Most rows are where they were, so only the stretch between the first and the last difference is searched.
    const isSame = (x?: Instruction, y?: Instruction): boolean =>
      x !== undefined && x.opcode === y?.opcode && x.mnemonic === y.mnemonic && prints.of(x.form) === prints.of(y.form);
    let head = 0;
    while (isSame(a[head], b[head])) head++;
    let tail = 0;
    while (head + tail < Math.min(a.length, b.length) && isSame(a.at(-1 - tail), b.at(-1 - tail))) tail++;
    const [middleA, middleB] = [a, b].map((each) => each.slice(head, each.length - tail));
    const only = (own: Instruction[], others: Instruction[]): Instruction[] => {
      const keys = new Set(others.map(keyOf));
      return own.filter((instruction) => !keys.has(keyOf(instruction)));
    };
    const [gone, come] = [only(middleA, middleB), only(middleB, middleA)];
    if (gone.length + come.length === 0 && restOf(earlier) === restOf(later)) return undefined;
    const change = {
      before: { ...earlier, name: "before", instructions: gone },
      after: { ...later, name: "after", instructions: come },
      ids: [],
    };
    changes.push(change);
    return change;
  }

  for (const later of after.processors) {
    const earlier = before.processors.find(({ id }) => id === later.id);
    if (earlier === undefined) continue;
    const ofEarlier = remember(known, earlier.instructions, () => new Map());
    remember(ofEarlier, later.instructions, () => changeOf(earlier, later))?.ids.push(later.id);
  }
  return changes;
}

function describe({ before, after }: Change, color: boolean): string {
  const diff = diffTables([encoderTable(before), encoderTable(after)]);
  return diff.steps.some(({ comparison }) => hasChanges(comparison)) ? formatDiff(diff, { color }) : "";
}
