// What a rule matches, as a dag. The matchers have it only in pieces.
import type { NodePattern, RuleModel } from "../../model/types/patterns.ts";
import { commentText } from "../code.ts";

/** `$0` is the node in slot 0. */
export function patternComment({ stage, shape }: RuleModel): string {
  return commentText(`${stage}: ${dagOf(shape)}`);
}

function dagOf({ op, args, value, type, slot, checks }: NodePattern): string {
  const isOperation = op !== undefined && op !== "imm";
  const node = isOperation ? `(${[op, ...args.map(dagOf)].join(" ")})` : (value?.toString() ?? op);
  const typed = type === undefined || node === undefined ? (node ?? type) : `(${type} ${node})`;
  const named = [typed ?? [], slot === undefined ? [] : `$${slot}`].flat().join(":") || "node";
  return checks.reduce((inner, check) => `(${check} ${inner})`, named);
}
