// What a description says of waits and hazards. targets/prelude/timing.td explains each field.

/** An instruction whose operands are all text. */
export interface SpeltInstruction {
  readonly instruction: string;
  readonly operands: readonly string[];
}

/** Other rules name a kind by its record. */
export interface InstructionKind {
  readonly formats?: readonly string[];
  readonly names?: readonly string[];
  readonly among?: readonly string[];
  readonly except?: readonly string[];
  readonly hasResult?: boolean;
  readonly sets?: readonly string[];
  readonly operands?: readonly string[];
}

export interface AccessCounter {
  readonly name: string;
  readonly wait: SpeltInstruction;
  readonly most: number;
  readonly emptyBefore: readonly string[];
}

export interface AccessQueue {
  readonly kind: string;
  readonly counter: string;
  readonly inOrder: boolean;
  readonly disordersAll: boolean;
  readonly writesInOrder: boolean;
  readonly holdsSources: boolean;
}

export type Dependence = "ReadAfterWrite" | "WriteAfterRead" | "WriteAfterWrite" | "InAnyCase";

export interface HazardRule {
  readonly origin: string;
  readonly first: string;
  readonly dependence: Dependence;
  readonly second: string;
  readonly gap: number;
  readonly banks: readonly number[];
  readonly counted: string;
  readonly endedBy: readonly string[];
  readonly remedy?: SpeltInstruction;
  readonly endsBeforeLeaving: boolean;
  readonly arming?: { readonly kind: string; readonly groupSize: number; readonly byOthers: boolean };
}

/** An entry of the table has one of these. */
export interface TimingRule {
  readonly kind?: InstructionKind & { readonly name: string };
  readonly counter?: AccessCounter;
  readonly queue?: AccessQueue;
  readonly hazard?: HazardRule;
  readonly replayed?: string;
  readonly idle?: { readonly instruction: string; readonly most: number };
}

export function matchesName(pattern: string, name: string): boolean {
  const parts = pattern.split("*").map((part) => part.replace(/\W/g, "\\$&"));
  return new RegExp(`^${parts.join(".*")}$`).test(name);
}
