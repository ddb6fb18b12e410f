import { unique } from "../table/collections.ts";
import type { LinkedRow, OperandType } from "../table/linked.ts";
import type { RegisterChange, RegisterPlace } from "./changes.ts";
import { printedNames } from "./parts.ts";

export type Registers = ReadonlyMap<string, RegisterPlace>;

/** The registers and files that the instructions' operands can name. */
export function registersOf(rows: readonly LinkedRow[]): Registers {
  const registers = new Map<string, RegisterPlace>();
  const seen = new Set<OperandType>();
  function visit({ type }: { type: OperandType }): void {
    if (seen.has(type)) return;
    seen.add(type);
    for (const choice of type) {
      if ((choice.kind === "compound" && choice.printed) || choice.kind === "record") choice.operands.forEach(visit);
      if (choice.kind === "run") note(choice.prefix, { encoding: choice.encoding, count: choice.count });
      if (choice.kind === "registers") for (const [name, encoding] of printedNames(choice)) note(name, { encoding });
    }
  }
  // Fields may number one register differently. The lowest number does not depend on the order of the instructions.
  function note(name: string, place: RegisterPlace): void {
    const known = registers.get(name);
    const order = known ? place.encoding - known.encoding || (known.count ?? 0) - (place.count ?? 0) : -1;
    if (order < 0) registers.set(name, place);
  }
  for (const { form } of rows) (form.stream ?? form).operands.forEach(visit);
  return registers;
}

export function registerChanges(before: Registers, after: Registers): RegisterChange[] {
  const encoding = (change: RegisterChange): number => (change.before ?? change.after)?.encoding ?? 0;
  return unique([...before.keys(), ...after.keys()])
    .map((name) => ({ name, before: before.get(name), after: after.get(name) }))
    .filter(({ before, after }) => before?.encoding !== after?.encoding || before?.count !== after?.count)
    .sort((a, b) => encoding(a) - encoding(b));
}
