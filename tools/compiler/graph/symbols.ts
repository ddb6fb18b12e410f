// Addresses that only the linker knows, and their text.
import { NO_NODES, Node } from "../../../runtime/match/node.ts";
import type { NodeHook } from "../../../runtime/match/types.ts";
import { UNTYPED } from "../../../runtime/match/value-type.ts";

/** An operand that only an assembler can settle. */
export class UnresolvedText {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  toString(): string {
    return this.text;
  }
}

export function unresolved(text: string): Node {
  return new Node("text", UNTYPED, NO_NODES, 0n, new UnresolvedText(text));
}

/** A constant, a symbol, or a sum or difference of those, as an assembler reads it. */
export function linkText(node: Node): string | undefined {
  const { op, args } = node;
  if (op === "imm") return String(node.signed);
  if (op === "symbol") return node.data as string;
  if (op !== "add" && op !== "sub") return undefined;
  const [left, right] = [linkText(args[0]), linkText(args[1])];
  if (left === undefined || right === undefined) return undefined;
  if (op === "sub") return `${left}-(${right})`;
  return right[0] === "-" ? left + right : `${left}+${right}`;
}

/** The operation `spell`. A node that has no such text is passed on, and no operand will take it as a number. */
export const spell: NodeHook = ([{ data }, node], builder) => {
  const text = linkText(node);
  if (text === undefined) return builder.make("spell", UNTYPED, [node]);
  return builder.text(new UnresolvedText(String(data).replace("$", () => text)));
};
