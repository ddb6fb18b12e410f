// Finds out why an instruction's operands do not suit a form. A mnemonic has several forms, and the one that reads
// furthest is often not the one that was meant: a form that suits all but one operand is.
import { code, IS_BLANK } from "../text/characters.ts";
import type { Complaints } from "../text/complaints.ts";
import type { Input } from "./input.ts";

export type Parser = (input: Input, values: Int32Array) => boolean;

const COMMA = code(",");
const OPENERS = new Set([..."[("].map(code));
const CLOSERS = new Set([..."])"].map(code));

/** Takes the steps as a parser does. `operands` are those that read one operand each. */
export function diagnose(
  steps: readonly Parser[],
  operands: ReadonlySet<Parser>,
  input: Input,
  complaints: Complaints,
  values: Int32Array,
): boolean {
  for (const [index, step] of steps.entries()) {
    const { at, literalSize } = input;
    const isRead = step(input, values);
    if (!operands.has(step)) {
      if (isRead) continue;
      return false;
    }
    if (isRead) {
      complaints.taken(at, input.at);
      continue;
    }
    input.at = at;
    input.peek();
    const start = input.at;
    const end = skipOperand(input);
    input.complaints = undefined;
    if (end > start && steps.slice(index + 1).every((later) => later(input, values)) && input.atEnd()) {
      Object.assign(input, { at, literalSize, complaints: complaints.nearMiss(start, end) });
      step(input, values);
    }
    input.complaints = complaints;
    return false;
  }
  const { at } = input;
  if (input.accept(",") && !input.atEnd()) input.expected("no more operands");
  input.at = at;
  return true;
}

function skipOperand(input: Input): number {
  let end = input.at;
  for (let depth = 0; !input.atEnd(); end = ++input.at) {
    const byte = input.bytes[input.at];
    if (depth === 0 && (byte === COMMA || (input.at > end && IS_BLANK[input.bytes[end]] === 1))) break;
    depth += OPENERS.has(byte) ? 1 : CLOSERS.has(byte) ? -1 : 0;
  }
  input.at = end;
  return end;
}
