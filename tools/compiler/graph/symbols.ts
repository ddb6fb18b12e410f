// Addresses that only the linker knows, and their text.

import { NO_NODES, Node } from "../../../runtime/match/node.ts";
import type { NodeHook } from "../../../runtime/match/types.ts";
import { UNTYPED } from "../../../runtime/match/value-type.ts";
import { countBefore } from "../../../runtime/sorted.ts";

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

/** Symbols that are known distances apart. It stands for the first. */
export class SymbolGroup {
  private readonly members: { readonly name: string; readonly offset: number }[] = [];

  /** In the order of their offsets. */
  add(name: string, offset: number): void {
    this.members.push({ name, offset });
  }

  /** An address, by the name that a reader would expect. */
  textAt(offset: bigint): string {
    const member = this.members[Math.max(0, countBefore(this.members, (each) => each.offset <= offset) - 1)];
    const rest = offset - BigInt(member.offset);
    return rest === 0n ? member.name : `${member.name}${rest < 0n ? "" : "+"}${rest}`;
  }

  toString(): string {
    return this.members[0].name;
  }
}

/** A number or an address, which belongs to no block. */
export function isConstant({ op, args }: Node): boolean {
  return op === "imm" || op === "symbol" || (op === "add" && args[0].op === "symbol" && args[1].op === "imm");
}

/** A constant, a symbol, or a sum or difference of those, as an assembler reads it. */
export function linkText(node: Node): string | undefined {
  const { op, args } = node;
  if (op === "imm") return String(node.signed);
  if (op === "symbol") return String(node.data);
  if (op === "add" && args[0].data instanceof SymbolGroup && args[1].op === "imm")
    return args[0].data.textAt(args[1].signed);
  if (op !== "add" && op !== "sub") return undefined;
  const [left, right] = [linkText(args[0]), linkText(args[1])];
  if (left === undefined || right === undefined) return undefined;
  if (op === "sub") return `${left}-(${right})`;
  return right[0] === "-" ? left + right : `${left}+${right}`;
}

/** An instruction's relocations may keep only 32 bits of an offset, and a linker would not say so. */
function isFar({ op, args }: Node): boolean {
  return op === "add" && args[1].op === "imm" && BigInt.asIntN(32, args[1].signed) !== args[1].signed;
}

/** The operation `spell`. A node that has no such text is passed on, and no operand will take it as a number. */
export const spell: NodeHook = ([{ data }, node], builder) => {
  const text = isFar(node) ? undefined : linkText(node);
  if (text === undefined) return builder.make("spell", UNTYPED, [node]);
  return builder.text(new UnresolvedText(String(data).replace("$", () => text)));
};
