// What a processor's registers hold when a program starts.
import type { Instruction } from "../../runtime/codec/instruction.ts";
import type { ProcessorSemantics } from "../semantics/processor.ts";
import { integerType } from "../semantics/scalar-types.ts";
import { SymbolicExecution } from "./execution.ts";
import { type BitVector, unknownFunction, variable } from "./expression.ts";
import type { Surroundings } from "./machine-state.ts";
import { plus } from "./simplify.ts";
import { join, partsOf } from "./slices.ts";

/** Its keys are as in `s 4`. */
export interface StartingState {
  /** The registers that `Start` sets to a constant, such as a mode. */
  readonly constants: ReadonlyMap<string, BitVector>;
  /** The registers of the lane mask, with the first lane of each. */
  readonly mask: ReadonlyMap<string, number>;
}

export const NO_INSTRUCTION: Instruction = {
  ...{ record: "", mnemonic: "", format: "", opcode: 0, size: 0, address: 0 },
  ...{ operands: {}, fields: {} },
};

/** Where nothing is known of any register or byte. */
export function unknownSurroundings(isBigEndian: boolean): Surroundings {
  let count = 0;
  return {
    isBigEndian,
    address: variable("address", 64),
    register: ({ file, bits }, index) => variable(`${file} ${index}`, bits),
    load: bytesAt,
    garbage: (bits) => variable(`garbage ${count++}`, bits),
  };
}

const MEMORY = "memory ";

/** The memory of which an expression is a byte, if it is one. */
export const memoryReadBy = ({ op, name }: BitVector): string | undefined =>
  op === "function" && name.startsWith(MEMORY) ? name.slice(MEMORY.length) : undefined;

/** A memory is a function from an address to a byte. */
export function bytesAt(memory: string, address: BitVector, size: number): BitVector {
  return join(Array.from({ length: size }, (_, at) => unknownFunction(MEMORY + memory, 8, [plus(address, at)])));
}

/** A trap in `Start` says only that whole programs cannot run on this processor. */
export function startingState(processor: ProcessorSemantics): StartingState {
  const { lanes, table } = processor;
  const execution = new SymbolicExecution(processor, unknownSurroundings(false));
  const mask = new Map<string, number>();
  if (lanes) {
    let first = 0;
    const whole = execution.valueWith({}, processor.tree(lanes, "mask", [lanes.mask], integerType(lanes.count)));
    for (const { op, name, bits, args } of partsOf(whole)) {
      mask.set(op === "slice" ? args[0].name : name, first);
      first += bits;
    }
  }
  execution.numbers = new Map([["stack", variable("stack", 64)]]);
  execution.run({ ...NO_INSTRUCTION, operands: { stack: 0 } }, { body: table.start, isBare: true });
  const { writes } = execution.state;
  const constants = [...writes].flatMap(([key, { value }]) =>
    value.value === undefined || mask.has(key) ? [] : [[key, value] as const],
  );
  return { constants: new Map(constants), mask };
}
