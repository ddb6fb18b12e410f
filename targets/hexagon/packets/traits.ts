// What packets.td, placeholders.td and objects.td say about instructions, operands and packets.
import type { Operand } from "tdgen/runtime";

export interface HexagonTraits {
  readonly slots: readonly number[];
  readonly prefersSlot3?: boolean;

  readonly alone?: boolean;
  readonly onlyWithArithmetic?: boolean;
  readonly emptiesSlot1?: boolean;
  readonly noStoreInSlot1?: boolean;
  readonly onlyAluInSlot1?: boolean;

  readonly alu?: boolean;
  readonly arithmetic?: boolean;
  readonly float?: boolean;
  readonly loads?: boolean;
  readonly stores?: boolean;
  readonly isCompound?: boolean;
  readonly isNop?: boolean;
  readonly isExtender?: boolean;

  readonly branches?: boolean;
  readonly mayLead?: boolean;
  readonly mayFollow?: boolean;

  readonly setsStatus?: boolean;
  readonly lateCondition?: boolean;

  readonly vector?: boolean;
  /** Sets of pipes, of which it needs one. */
  readonly pipes?: readonly number[];
  readonly vectorAccess?: string;
  readonly temporary?: boolean;
  /** The register by which a new-value store names what this gathers. */
  readonly gathers?: number;
}

export interface Fixup {
  readonly suffix: string;
  readonly alone: number;
  readonly extender: number;
  readonly extended: number;
  readonly relative: boolean;
  readonly staysShort?: boolean;
}

export interface HexagonOperandTraits {
  readonly file?: number;
  readonly span?: number;
  /** By field value, where that is not the register's own number. */
  readonly numbers?: readonly number[];
  readonly written?: boolean;
  readonly updated?: boolean;
  /** How the text names a value that the field holds as a distance. */
  readonly newValue?: Operand;

  readonly extendable?: boolean;
  readonly alwaysExtended?: boolean;
  readonly relative?: boolean;
  readonly near?: boolean;
  readonly fixups?: readonly Fixup[];
  /** The text has a whole word, and the field its bits from here up. */
  readonly halfAt?: number;
  /** The text has 64 bits. The field holds the upper word in this many low bits, and the lower word above them. */
  readonly upperWordBits?: number;
}

export interface Parameters {
  readonly mostWords: number;
  readonly parseBits: number;
  readonly last: number;
  readonly notLast: number;
  readonly loopEnd: number;
  readonly duplex: number;

  readonly duplexClass: number;
  readonly duplexHigh: number;
  readonly duplexLow: number;
  readonly duplexes: readonly (readonly string[])[];

  /** What names each file's registers. */
  readonly files: readonly Operand[];
  readonly generalFile: number;
  readonly conditionFile: number;
  readonly controlFile: number;
  readonly readOnly: readonly number[];
  readonly allConditions: number;
  readonly status: number;
  readonly loopRegisters: readonly (readonly number[])[];
  readonly hasOrderedMemory?: boolean;
}
