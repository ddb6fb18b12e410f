// What the page and a processor's worker say to each other.
import type { SourceLines } from "tdgen/runtime";

/** Asks for the results of a text, and for the fields of one instruction of one line. */
export interface LineQuestion {
  readonly text: string;
  readonly line: number;
  readonly index: number;
}

export type LineResults = Pick<SourceLines, "results" | "errors">;
export type LineDetail = ReturnType<SourceLines["explain"]>;

/** The first message names the processor's module. */
export type ToWorker = { readonly module: string } | LineQuestion;

export type FromWorker =
  | { readonly kind: "loaded" }
  | { readonly kind: "failed"; readonly message: string }
  /** `lines` is left out while the text stays the same. */
  | { readonly kind: "answer"; readonly lines: LineResults | undefined; readonly detail: LineDetail };
