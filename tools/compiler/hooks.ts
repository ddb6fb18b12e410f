// What a target's `Selection` record may leave to TypeScript.
import type { Span } from "../../runtime/diagnostics/index.ts";
import type { Sink } from "../../runtime/text/writer.ts";
import type { MachineFunction } from "./machine/code.ts";
import type { Patterns } from "./patterns/patterns.ts";
import type { GraphHooks, PatternTable } from "./patterns/tables.ts";

export interface SelectionHooks extends GraphHooks {
  /** Runs once registers are allocated, and may change `code`. */
  finish?(code: MachineFunction, patterns: Patterns): void;
  /** The function's text, in place of its label and a line for each instruction. */
  print?(code: MachineFunction, lines: readonly string[], patterns: Patterns, explain: boolean): string;
  /** For what a loader needs to know of a module's functions. */
  describeModule?(patterns: Patterns): ModuleDescriber;
  /** For a target whose input is its own code and not LLVM IR: reads a file with the processor's codec, and prints. */
  translate?(codec: unknown, patterns: Patterns, file: Uint8Array, options: TranslateOptions, sink: Sink): void;
}

export interface ModuleDescriber {
  add(code: MachineFunction): void;
  /** The text that comes before the module's own, and the text that follows it. */
  finish(flag: (name: string) => { readonly value: string; readonly span: Span } | undefined): [string, string];
}

export interface TranslateOptions {
  /** Names the input in diagnostics. */
  readonly path?: string;
  /** Adds to each instruction the file and line of the rule that made it. */
  readonly explain?: boolean;
  /** Passes on, marked, the instructions that no rule matches. */
  readonly keepUnmatched?: boolean;
}

export interface SelectionTable extends PatternTable {
  readonly hooks?: SelectionHooks;
}
