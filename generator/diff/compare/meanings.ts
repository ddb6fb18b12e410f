// Whether two readings mean different things. Another spelling of one meaning, such as a number's name, does not.
import type { LinkedOperand, LinkedSyntax, OperandType } from "../table/linked.ts";
import type { Hazard } from "./changes.ts";
import { pairOperands } from "./pairing.ts";
import { type DecodedOperand, numberIn } from "./readings.ts";

export interface Clash {
  readonly cause: Hazard["cause"];
  readonly subject: string;
}

const VALUE: Clash = { cause: "value", subject: "" };

/** `afterType` says which old names the second side still reads. */
export function clash(before: DecodedOperand, after: DecodedOperand, afterType: OperandType): Clash | undefined {
  const [old, current] = [before.choice, after.choice];
  // Text around one operand, such as a sign or a half's suffix, leaves the question to that operand.
  const [was, is] = [before, after].map(({ parts }) => (parts?.length === 1 ? parts[0] : undefined));
  const innerType = current.kind === "compound" && is ? current.operands[0].type : afterType;
  const isAlike = old.kind === "compound" && current.kind === "compound" && old.syntax === current.syntax;
  if (was && is && isAlike) return clash(was, is, innerType);
  if (was && isRegister(was) && isRegister(after)) return clash(was, after, afterType);
  if (is && isRegister(is) && isRegister(before)) return clash(before, is, innerType);
  if (old.kind === "compound" && current.kind === "compound") {
    if (old.syntax !== current.syntax && before.value === after.value && ![before, after].every(hasName))
      return undefined;
    return clashOfOperands(old, before.parts ?? [], current, after.parts ?? []) ? VALUE : undefined;
  }
  if (old.kind === "number" && current.kind === "number") {
    const same =
      numberIn(old, before.value) === numberIn(current, after.value) && `${old.branch}` === `${current.branch}`;
    return same ? undefined : VALUE;
  }
  if (old.kind === "opaque" || current.kind === "opaque") return before.value === after.value ? undefined : VALUE;
  if (before.text === after.text || stillReads(afterType, before.text, after.value)) return undefined;
  if (old.kind === "run" && current.kind === "run" && old.prefix === current.prefix && old.length !== current.length)
    return VALUE;
  if (old.kind === "run") return { cause: "register", subject: `${old.prefix}N` };
  if (old.kind === "registers") return { cause: "register", subject: before.text };
  if (current.kind === "run" || current.kind === "registers") return VALUE;
  const isPlain = ({ kind }: DecodedOperand["choice"]): boolean => kind === "number" || kind === "compound";
  return (isPlain(old) || isPlain(current)) && before.value === after.value ? undefined : VALUE;
}

const isRegister = ({ choice }: DecodedOperand): boolean => choice.kind === "run" || choice.kind === "registers";
const hasName = ({ choice, parts }: DecodedOperand): boolean => parts?.some(hasName) ?? choice.kind !== "number";

function stillReads(type: OperandType, text: string, value: number): boolean {
  return type.some((choice) => "names" in choice && choice.names.some((name) => name[0] === text && name[1] === value));
}

export function clashOfOperands(
  before: LinkedSyntax,
  was: readonly DecodedOperand[],
  after: LinkedSyntax,
  is: readonly DecodedOperand[],
): boolean {
  const oldReading = (operand: LinkedOperand): DecodedOperand => was[before.operands.indexOf(operand)];
  const newReading = (operand: LinkedOperand): DecodedOperand => is[after.operands.indexOf(operand)];
  const isSet = (operand: LinkedOperand, { value }: DecodedOperand): boolean => value !== (operand.default ?? 0);
  const { pairs, removed, added } = pairOperands(before, after);
  return (
    pairs.some(([old, operand]) =>
      respeltFlag(old, operand)
        ? oldReading(old).value !== newReading(operand).value
        : clash(oldReading(old), newReading(operand), operand.type),
    ) ||
    removed.some((operand) => isSet(operand, oldReading(operand))) ||
    added.some((operand) => isSet(operand, newReading(operand)))
  );
}

/** The two words of a modifier that is there or not, where it keeps its field and changes its word. */
export function respeltFlag(old: LinkedOperand, operand: LinkedOperand): [before: string, after: string] | undefined {
  const [before, after] = [flagWord(old), flagWord(operand)];
  return old.name === operand.name && before && after && before !== after ? [before, after] : undefined;
}

function flagWord({ type, default: usual }: LinkedOperand): string | undefined {
  const [choice] = type;
  if (usual === undefined || type.length !== 1 || choice.kind !== "names") return undefined;
  return choice.names.some(([, value]) => value > 1) ? undefined : choice.names.find(([, value]) => value === 1)?.[0];
}
