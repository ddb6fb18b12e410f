// G4, the form that Intel's finalizer works on, as plain data.

export interface G4Routine {
  readonly name: string;
  readonly isKernel: boolean;
  readonly code: G4Statement[];
  /** What the rules have raised, such as `hasStackCalls` and `argumentSize`. */
  readonly properties: Record<string, number>;
}

/** `source` counts the routine's vISA instructions from 0, labels too. */
export type G4Statement = { readonly source: number } & (
  | G4Instruction
  | { readonly kind: "label"; readonly name: string }
  | { readonly kind: "unmatched"; readonly text: string }
);

export interface G4Instruction {
  readonly kind: "instruction";
  readonly source: number;
  opcode: string;
  lanes: number;
  firstLane: number;
  noMask: boolean;
  saturate: boolean;
  predicate: G4Predicate | undefined;
  /** `sel` takes a condition and writes no flag. */
  condition: { readonly relation: string; readonly flag?: G4Register } | undefined;
  dst: G4Operand | undefined;
  readonly sources: G4Operand[];
  options: readonly string[];
  details: Readonly<Record<string, number | string | readonly string[]>> | undefined;
  /** The file and line of the rule. */
  readonly rule: string;
}

export interface G4Predicate {
  readonly flag: G4Register;
  readonly inverted: boolean;
  readonly combination: "any" | "all" | undefined;
}

export type G4Operand =
  | G4Register
  | { readonly kind: "immediate"; readonly type: string; readonly value: bigint }
  | { readonly kind: "relocation"; readonly type: string; readonly relocation: string; readonly symbol: string }
  | { readonly kind: "address"; readonly name: string; readonly offset: number }
  | { readonly kind: "label"; readonly name: string };

/** An indirect operand with a row for each address has no vertical stride. */
export type Region = readonly [vertical: number | undefined, width: number, horizontal: number];

export interface G4Register {
  readonly kind: "register";
  /** An indirect one is named for its address variable. A fixed one is in the machine's own registers. */
  readonly storage: "variable" | "temporary" | "indirect" | "fixed" | "null";
  readonly name: string;
  readonly type: string;
  readonly row: number;
  readonly column: number;
  /** Added to an indirect operand's address. */
  readonly offset: number;
  /** As a source. */
  readonly region: Region;
  /** As a destination. */
  readonly stride: number;
  readonly modifier: "" | "abs" | "neg" | "negabs" | "not";
  /** How many its variable has. */
  readonly elements: number;
  /** The variable whose bytes a temporary shares. */
  readonly aliasOf: string | undefined;
}

export const SCALAR: Region = [0, 1, 0];
export const PACKED: Region = [1, 1, 0];

export function register(
  storage: G4Register["storage"],
  name: string,
  type: string,
  rest: Partial<G4Register> = {},
): G4Register {
  const { row = 0, column = 0, offset = 0, region = PACKED, stride = 1, modifier = "", elements = 0, aliasOf } = rest;
  return { kind: "register", storage, name, type, row, column, offset, region, stride, modifier, elements, aliasOf };
}
