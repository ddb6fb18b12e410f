// What semantics can ask about an instruction. Each answer is known before the instruction runs.
import type { Instruction } from "../../runtime/codec/instruction.ts";
import { hasParts, type Register } from "../../runtime/operands/meaning.ts";
import { type TypedTree, typeOf } from "./elaborate.ts";
import { type OperandUse, registerIn, untagged } from "./operands.ts";
import type { ProcessorSemantics } from "./processor.ts";
import { refuse } from "./table.ts";

export interface QueryContext {
  readonly processor: ProcessorSemantics;
  readonly operands: { bitsOf(register: Register): number };
  readonly instruction: Instruction | undefined;
  readonly parts: { readonly marks: readonly string[] };
  /** The addresses of the packet, and of the next. */
  readonly address: number;
  readonly next: number;
  operandOf(tree: TypedTree): OperandUse;
}

type InstructionQuery = (tree: TypedTree, context: QueryContext) => number | boolean;

export const QUERIES: ReadonlyMap<string, InstructionQuery> = new Map(
  Object.entries({
    has({ args, text }, context) {
      const { meaning } = context.operandOf(args[0]);
      const found = text === "" ? meaning : hasParts(meaning) && Object.hasOwn(meaning, text) && meaning[text];
      return found !== undefined && found !== null && found !== false;
    },
    is({ args, text }, context) {
      const plain = untagged(context.operandOf(args[0]).meaning);
      return (hasParts(plain) ? plain.file : plain) === text;
    },
    register_index: ({ args }, context) => registerIn(context.operandOf(args[0])).index,
    register_bits: ({ args }, context) => context.operands.bitsOf(registerIn(context.operandOf(args[0]))),
    size_of: ({ args }) => typeOf(args[0]).bits,
    is_float: ({ args }) => typeOf(args[0]).fractionBits > 0,
    encoded: ({ text }, { instruction }) =>
      instruction && Object.hasOwn(instruction.fields, text)
        ? instruction.fields[text]
        : refuse(`there is no field '${text}'`),
    on: ({ text }, { processor }) => processor.isIn(text),
    is_variant: ({ text }, { instruction }) => instruction?.record.endsWith(text) ?? false,
    has_mark: ({ text }, { parts }) => parts.marks.includes(text),
    this_pc: (_, { address }) => address,
    next_pc: (_, { next }) => next,
    lane_count: (_, { processor }) => processor.lanes?.count ?? 1,
  } satisfies Record<string, InstructionQuery>),
);
