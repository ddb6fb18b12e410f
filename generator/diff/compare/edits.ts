// Finds the processors that an edit changed, without comparing their tables.
import { memoizeWeakly, remember } from "../../../runtime/memo.ts";
import type { Form, Instruction, OperandKind, Processor, Target } from "../../model/types/index.ts";
import { groupBy } from "../table/collections.ts";
import { Likeness } from "./likeness.ts";

/** Two states of a processor, cut down to what a comparison of them needs. */
export interface ProcessorEdit {
  readonly before: Processor;
  readonly after: Processor;
  readonly ids: string[];
}

/** The ids of the processors of one target that another lacks. */
export function missingProcessors(from: Pick<Target, "processors">, among: Pick<Target, "processors">): string[] {
  return from.processors.filter(({ id }) => !among.processors.some((other) => other.id === id)).map(({ id }) => id);
}

export function changesBetween(before: Pick<Target, "processors">, after: Pick<Target, "processors">): ProcessorEdit[] {
  const likeness = new Likeness();
  const known = new Map<readonly Instruction[], Map<readonly Instruction[], ProcessorEdit | undefined>>();
  const changes: ProcessorEdit[] = [];

  function changeOf(earlier: Processor, later: Processor): ProcessorEdit | undefined {
    const [gone, come] = differing(earlier.instructions, later.instructions, likeness);
    const [partsGone, partsCome] = differing(earlier.parts ?? [], later.parts ?? [], likeness);
    const count = gone.length + come.length + partsGone.length + partsCome.length;
    if (count === 0) return undefined;
    const isNeeded = contextOf([...gone, ...come, ...partsGone, ...partsCome], earlier);
    const cutDown = (processor: Processor, name: string): Processor => ({
      ...processor,
      name,
      instructions: processor.instructions.filter(isNeeded),
      parts: processor.parts?.filter(isNeeded),
    });
    const change = {
      before: cutDown(earlier, "before"),
      after: cutDown(later, "after"),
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

/**
 * A comparison says which of a format's instructions a change holds for, pairs instructions by name, and looks for
 * registers in every operand. So the changed formats and names stay whole, and of the rest one use of each
 * kind of register.
 */
function contextOf(changed: readonly Instruction[], processor: Processor): (instruction: Instruction) => boolean {
  const nameOf = ({ mnemonic, form, opcode }: Instruction): string => mnemonic || `${form.layout.format} ${opcode}`;
  const formats = new Set(changed.map(({ form }) => form.layout.format));
  const names = new Set(changed.map(nameOf));
  const isSameRow = (a: Instruction, b: Instruction): boolean =>
    a.mnemonic === b.mnemonic && a.form.layout.format === b.form.layout.format;
  const kinds = new Set<OperandKind>();
  const forms = new Set<Form>();
  const usesByOpcode = new Map<number, Instruction[]>();
  for (const instruction of [...processor.instructions, ...(processor.parts ?? [])]) {
    const { size } = kinds;
    if (forms.size === forms.add(instruction.form).size) continue;
    for (const { kind } of instruction.form.operands) for (const each of registerKindsIn(kind)) kinds.add(each);
    if (kinds.size > size) remember(usesByOpcode, instruction.opcode, () => []).push(instruction);
  }
  return (instruction) =>
    formats.has(instruction.form.layout.format) ||
    names.has(nameOf(instruction)) ||
    (usesByOpcode.get(instruction.opcode)?.some((use) => isSameRow(use, instruction)) ?? false);
}

const registerKindsIn = memoizeWeakly((kind: OperandKind): readonly OperandKind[] => {
  if (kind.type === "oneOf") return kind.alternatives.flatMap(registerKindsIn);
  if (kind.type === "compound") return kind.printed ? kind.operands.flatMap((each) => registerKindsIn(each.kind)) : [];
  return kind.type === "registerRun" || (kind.type === "names" && kind.isRegisters) ? [kind] : [];
});

/** The instructions of each list that have no like in the other. */
function differing(a: readonly Instruction[], b: readonly Instruction[], likeness: Likeness): Instruction[][] {
  const isSame = (x: Instruction, y: Instruction): boolean =>
    x.opcode === y.opcode && x.mnemonic === y.mnemonic && likeness.isSame(x.form, y.form);
  // Most rows are where they were, so only the stretch between the first and the last difference is searched.
  const shared = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shared && isSame(a[head], b[head])) head++;
  while (head + tail < shared && isSame(a[a.length - 1 - tail], b[b.length - 1 - tail])) tail++;
  const later = b.slice(head, b.length - tail);
  const byOpcode = groupBy(later, ({ opcode }) => opcode);
  const come = new Set(later);
  const gone = a.slice(head, a.length - tail).filter((old) => {
    const twin = byOpcode.get(old.opcode)?.find((each) => come.has(each) && isSame(old, each));
    return !(twin && come.delete(twin));
  });
  return [gone, [...come]];
}
