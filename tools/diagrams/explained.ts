// The lanes of a diagram, for instructions that `explain` has cut into fields.
import type { ExplainedField, Explanation } from "../explain/types.ts";
import type { DiagramBit, DiagramLane } from "./diagram.ts";

const ROLES: Record<ExplainedField["role"], DiagramBit["role"]> = {
  opcode: "opcode",
  operand: "field",
  literal: "field",
  constant: "unused",
  reserved: "unused",
  fixed: "fixed",
  bundle: "fixed",
};

type ExplainedSide = readonly [title: string, explanation: Explanation | undefined];

/** Marks the bits in which the two sides differ, and the fields that stand elsewhere on the other side. */
export function explainedLanes(before: ExplainedSide, after: ExplainedSide): DiagramLane[] {
  const both = [before, after].map(([, explanation]) => explanation && bitsOf(explanation));
  return (["before", "after"] as const).flatMap((side, index) => {
    const [own, other] = [both[index], both[1 - index]];
    const marked = own?.map((bit, position): DiagramBit => {
      if (!other) return bit;
      const twin = other.at(position);
      // A field that only has another name has not moved.
      const isElsewhere = bit.name !== twin?.name && other.some(({ name }) => name === bit.name);
      const isField = bit.role === "field" || bit.role === "opcode";
      return {
        ...bit,
        isFlipped: bit.digit !== twin?.digit,
        isMoved: isField && (isElsewhere || bit.role !== twin?.role),
      };
    });
    return marked ? [{ title: [before, after][index][0], side, bits: marked }] : [];
  });
}

function bitsOf({ fields }: Explanation): DiagramBit[] {
  const bits: DiagramBit[] = [];
  for (const { role, name, pieces } of fields) {
    for (const { high, digits } of pieces) {
      for (const [index, digit] of [...digits].entries())
        bits[high - index] = { role: ROLES[role], name: role === "bundle" ? "packet" : name, digit };
    }
  }
  return Array.from(bits, (bit) => bit ?? { role: "unused", name: "" });
}
