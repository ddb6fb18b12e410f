// A label that is out of reach cannot be read as its branch's operand. So each text of a branch that can be relaxed
// gets a twin, whose label reaches as far as the relaxed form does.
import type { Instruction, Operand, OperandKind, Piece, Syntax } from "../types/index.ts";
import type { Alias, Replacement } from "../types/rewrites.ts";

/** `farKinds` has the labels of the relaxation's source, by operand. */
export function farTexts(
  { origin, source: { instruction } }: Replacement,
  farKinds: ReadonlyMap<string, OperandKind>,
  aliases: readonly Alias[],
): Alias[] {
  return [...ownTexts(instruction), ...aliases].flatMap((alias): Alias[] => {
    const [only, second] = alias.result;
    if (second !== undefined || only.instruction !== instruction) return [];
    const kinds = new Map([...farKinds].map(([name, kind]) => [only.arguments.get(name), kind]));
    if (!alias.operands.some(({ name }) => kinds.has(name))) return [];
    return [{ ...alias, ...withKinds(alias, kinds), origin, printPriority: 0, isFarText: true }];
  });
}

/** An instruction's own text and its other spellings, as aliases of it. */
function ownTexts(instruction: Instruction): Alias[] {
  const { origin, mnemonic, form } = instruction;
  return [form.pieces, ...form.aliases].map((rest) => {
    const isWritten = (operand: Operand): boolean =>
      rest.some((piece) =>
        piece.type === "operand"
          ? piece.operand === operand
          : piece.type === "options" && piece.operands.includes(operand),
      );
    const values = form.operands.map((each) => [each.name, isWritten(each) ? each.name : each.implied] as const);
    return {
      origin,
      operands: form.operands.filter(isWritten),
      pieces: [{ type: "text", text: mnemonic }, ...rest],
      result: [{ instruction, arguments: new Map(values) }],
      printPriority: 0,
    };
  });
}

function withKinds({ operands, pieces }: Syntax, kinds: ReadonlyMap<unknown, OperandKind>): Syntax {
  const changed = new Map(operands.map((each) => [each, { ...each, kind: kinds.get(each.name) ?? each.kind }]));
  const swap = (operand: Operand): Operand => changed.get(operand) ?? operand;
  const swapIn = (piece: Piece): Piece => {
    if (piece.type === "text") return piece;
    if (piece.type === "operand") return { ...piece, operand: swap(piece.operand) };
    return { ...piece, operands: piece.operands.map(swap) };
  };
  return { operands: [...changed.values()], pieces: pieces.map(swapIn) };
}
