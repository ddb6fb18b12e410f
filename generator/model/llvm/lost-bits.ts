// Operand bits that an LLVM instruction encodes nowhere, where nothing points to C++ that could make up for them.
import type { Diagnostic } from "../../../runtime/diagnostics/index.ts";
import { remember } from "../../../runtime/memo.ts";
import { allowedBy, errorAt } from "../records/record-fields.ts";
import { heldBits } from "../types/bits.ts";
import type { Register } from "../types/index.ts";
import type { LlvmEncoding } from "./encodings.ts";
import { hasOwnParser, methodsOf, type OperandKinds, operandName } from "./operands.ts";
import type { LlvmSyntax } from "./syntax.ts";

/** A form's operands, and the first encoding that has it. */
export interface FirstOfForm extends Pick<LlvmSyntax, "entries" | "unencoded"> {
  readonly encoding: LlvmEncoding;
}

/** `exempt` names operands to pass over. */
export function findLostBits(
  { encoding, entries, unencoded }: FirstOfForm,
  exempt: readonly string[],
  kinds: OperandKinds,
): Diagnostic[] {
  const { def, bitsDef } = encoding;
  const { layout } = encoding.template;
  const isFinishedInCpp = methodsOf(def, ["DecoderMethod", "PostEncoderMethod"]) !== "";
  if (isFinishedInCpp || bitsDef.bits("Inst").width < 8 * layout.size) return [];
  if (allowedBy(def).includes("unencoded-operand")) return [];
  const messages = entries.flatMap(({ name, def: operand, whole }) => {
    if (exempt.includes(name) || methodsOf(operand) !== "" || (whole && methodsOf(whole.def) !== "")) return [];
    const field = layout.fields.find((each) => each.name === name);
    if (field === undefined) {
      const isLost = unencoded.some((each) => each.name === name) && !hasOwnParser(operand);
      return isLost ? `$${name} is encoded nowhere: no field has its name` : [];
    }
    const held = heldBits(field.slices);
    const registers = kinds.registersOf(operand);
    const lost = registers ? lostOfRegisters(registers, held) : gapsIn(held);
    const bit = 31 - Math.clz32(lost & -lost);
    return lost === 0 ? [] : `bit ${bit} of $${name} is encoded nowhere, and ${operandName(operand)} needs it`;
  });
  return messages.map((text) => ({ ...errorAt(def, undefined, text), severity: "warning", code: "unencoded-operand" }));
}

/** A number's low bits may be left to its alignment. */
function gapsIn(held: number): number {
  return ~held & -(held & -held) & (-1 >>> Math.clz32(held));
}

/** The bits that tell two registers apart. Where some share an encoding, or all would just fit, C++ numbers them. */
function lostOfRegisters(registers: readonly Register[], held: number): number {
  const encodings = new Set(registers.map(({ encoding }) => encoding));
  if (encodings.size < registers.length || (encodings.size <= held + 1 && (held & (held + 1)) === 0)) return 0;
  const byValue = new Map<number, number>();
  const differences = Array.from(
    encodings,
    (encoding) => encoding ^ remember(byValue, encoding & held, () => encoding),
  );
  return differences.find((bits) => bits !== 0) ?? 0;
}
