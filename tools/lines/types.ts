import type { RoutineCode } from "../bytecode/container.ts";

/** Bytes that a line gives. Lines are counted from 1. */
export interface LineBytes {
  readonly line: number;
  readonly bytes: Uint8Array;
  readonly address: number;
  /** The section that they are in, unless that holds code. */
  readonly dataSection?: string;
  readonly isRelocated?: boolean;
  /** In a byte code's file, whose names they use. */
  readonly routine?: RoutineCode;
}

export interface LineFault {
  /** Left out if it is the whole text's. */
  readonly line?: number;
  readonly message: string;
}

export interface ReadLines {
  readonly code: readonly LineBytes[];
  readonly faults: readonly LineFault[];
}
