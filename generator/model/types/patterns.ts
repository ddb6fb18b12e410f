// The model of a description's patterns. Terms, banks and conventions are already as the runtime takes them.

import type { Span } from "../../../runtime/diagnostics/index.ts";
import type { BankRegister, DagTerm, InstructionSpec, OperandSpec } from "../../../runtime/match/types.ts";
import type { Register } from "../../../runtime/operands/meaning.ts";
import type { DivergenceRule } from "../../../tools/compiler/graph/divergence.ts";
import type {
  Bank,
  BankSize,
  Convention,
  FrameRules,
  Harmless,
  LaneControl,
  Move,
  PatternTable,
} from "../../../tools/compiler/patterns/tables.ts";
import type { TimingRule } from "../../../tools/compiler/patterns/timing-rules.ts";
import type { Origin } from "./index.ts";

export interface HookName {
  readonly module: string;
  readonly exported: string;
}

export interface OperationModel {
  /** Whether the description declares it, and not the prelude. */
  readonly isOwn: boolean;
  readonly commutes: boolean;
  readonly hasEffects: boolean;
  readonly intrinsic: string;
  readonly arity: number | undefined;
  readonly isLanewise: boolean;
  readonly isUniformlyTyped: boolean;
  readonly hook: HookName | undefined;
  readonly register: BankRegister | undefined;
}

export type NodeCheck = "one_use" | "uniform" | "divergent" | "scalar";

/** What a rule matches. A shape with no `op` matches any node. */
export interface NodePattern {
  op?: string;
  args: NodePattern[];
  /** In each lane of a constant. */
  value?: bigint;
  checks: NodeCheck[];
  /** The slot that it fills. Shapes with one slot match one node. */
  slot?: number;
  /** The type to test for. */
  type?: string;
  /** The slot of a node that must be of its type. */
  typedLike?: number;
  /** What is inferred of its type: a name, or a number that shapes of one type share. */
  inferred?: string | number | { readonly conditionOf: number };
}

export interface RuleModel {
  readonly origin: Origin;
  readonly stage: string;
  readonly shape: NodePattern;
  /** By slot. */
  readonly names: readonly string[];
  readonly guards: readonly DagTerm[];
  readonly result: DagTerm;
  readonly cost: number;
  readonly earlyClobber: boolean;
  /** The instructions in its result. */
  readonly instructions: readonly string[];
  /** A bit for each of the target's processors. */
  readonly processors: bigint;
}

export interface ProcessorSelection {
  readonly id: string;
  /** Indexes into the rules. */
  readonly rules: readonly number[];
  readonly instructions: ReadonlyMap<string, InstructionSpec>;
  readonly bankSizes: readonly BankSize[];
  readonly moves: readonly Move[];
  readonly conventions: readonly Convention[];
  readonly frames: readonly FrameRules[];
  readonly laneControls: readonly LaneControl[];
  readonly divergence: readonly DivergenceRule[];
  readonly timing: readonly TimingRule[];
  readonly harmless: readonly Partial<Harmless>[];
}

export interface OperandRecord {
  /** Its class's, if it has none. */
  readonly name: string;
  readonly isAnonymous: boolean;
}

export interface Selection {
  readonly operations: ReadonlyMap<string, OperationModel>;
  readonly banks: readonly Bank[];
  /** By name. Any other register of a bank is in the file that its prefix names. */
  readonly statedRegisters: ReadonlyMap<string, Register>;
  /** Best first. */
  readonly rules: readonly RuleModel[];
  /** What generated code calls each of the rules. */
  readonly ruleNames: readonly string[];
  /** What operations and hooks compute. Only `check` uses these. */
  readonly definitions: readonly RuleModel[];
  /** Where each is stated. */
  readonly meanings: ReadonlyMap<NonNullable<InstructionSpec["meaning"]>, Origin>;
  /** Those of all the processors, in order, and where each is defined. */
  readonly moves: ReadonlyMap<Move, Span>;
  readonly operandRecords: ReadonlyMap<OperandSpec, OperandRecord>;
  readonly architecture: string;
  readonly dataLayout: string;
  readonly counterparts: PatternTable["counterparts"];
  readonly oppositeBranches: readonly (readonly [string, string])[];
  readonly wordBits: number;
  readonly scopes: readonly string[];
  readonly groupSpace: number | undefined;
  readonly hasLibrary: boolean;
  readonly separateSpaces: readonly number[];
  readonly splitsVectors: boolean;
  readonly branchReach: number;
  readonly spreadsRegisters: boolean;
  readonly hooks: HookName | undefined;
  readonly processors: readonly ProcessorSelection[];
}
