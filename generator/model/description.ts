import type { Records } from "../../dsl/index.ts";
import type { Target } from "./types/index.ts";

/** A root .td file, evaluated and read. */
export interface Description {
  readonly records: Records;
  /** The root, then each included file. */
  readonly files: readonly string[];
  /** Without the instructions and processors that have faults. */
  readonly target: Target;
  /** The findings that it allows everywhere. */
  readonly allowed: ReadonlySet<string>;
}
