// What a rule matches, as a dag. The matchers have it only in pieces.
import type { NodePattern, RuleModel } from "../../model/types/patterns.ts";
import { commentText, LINE_WIDTH } from "../code.ts";

const ROOM = LINE_WIDTH - "  // ".length;

/** Its lines. `$0` is the node in slot 0. */
export function patternComment({ stage, shape }: RuleModel): string[] {
  const lines = [commentText(`${stage}:`)];
  for (const word of commentText(dagOf(shape)).split(" ")) {
    if (lines[lines.length - 1].length + word.length < ROOM) lines[lines.length - 1] += ` ${word}`;
    else lines.push(`  ${word}`);
  }
  return lines;
}

function dagOf({ op, args, value, type, slot, checks }: NodePattern): string {
  const isOperation = op !== undefined && op !== "imm";
  const node = isOperation ? `(${[op, ...args.map(dagOf)].join(" ")})` : (value?.toString() ?? op);
  const typed = type === undefined || node === undefined ? (node ?? type) : `(${type} ${node})`;
  const named = [typed ?? [], slot === undefined ? [] : `$${slot}`].flat().join(":") || "node";
  return checks.reduce((inner, check) => `(${check} ${inner})`, named);
}
