// Instructions with modifiers: an operand that is negated or has its magnitude taken, and text after the operands.

import { mapList } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import type { InstructionSpec } from "../../../runtime/match/types.ts";
import { remember } from "../../../runtime/memo.ts";
import { instructionSpec } from "./instruction-specs.ts";

const modifiedForms = new WeakMap<InstructionSpec, Map<string, InstructionSpec>>();

/** The same instruction, by name, with these modifiers. */
export function withModifiers(spec: InstructionSpec, parts: Pick<InstructionSpec, "tags" | "suffix">): InstructionSpec {
  const forms = remember(modifiedForms, spec, () => new Map<string, InstructionSpec>());
  return remember(forms, `${parts.tags?.join(";")} ${parts.suffix}`, () =>
    instructionSpec(spec.name, { ...spec, ...parts }),
  );
}

export const isSignOperation = ({ op }: Node): boolean => op === "fneg" || op === "fabs";

export function hasSignOperation(nodes: readonly Node[]): boolean {
  for (let at = 0; at < nodes.length; at++) if (isSignOperation(nodes[at])) return true;
  return false;
}

/** Lets the operands that can do so change the signs of their inputs. */
export function foldSigns(
  spec: InstructionSpec,
  given: readonly Node[],
): { instruction: InstructionSpec; args: readonly Node[] } {
  const tags = given.map((): string[] => []);
  const args = mapList(given, (arg, at) => {
    const { negated, magnitude, inline } = spec.inputs[at];
    let node = arg;
    if (inline?.bits !== arg.type.bits || arg.type.lanes > 1) return arg;
    if (negated && node.op === "fneg" && tags[at].push(negated)) [node] = node.args;
    if (magnitude && node.op === "fabs" && tags[at].push(magnitude)) [node] = node.args;
    return node;
  });
  return { instruction: tags.some((each) => each.length > 0) ? withModifiers(spec, { tags }) : spec, args };
}
