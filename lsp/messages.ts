// What passes between the server, which must always answer at once, and the worker that does the analysis.
import type { SymbolKind } from "../dsl/index.ts";
import type { FileState } from "../generator/project/input-files.ts";
import type { Diagnostic } from "../runtime/diagnostics/index.ts";

/** Paths are absolute. */
export interface FileRange {
  readonly path: string;
  readonly start: number;
  readonly end: number;
}

export interface Declared extends FileRange {
  readonly kind: SymbolKind;
  readonly name: string;
  readonly type?: string;
}

export interface FileIndex {
  /** As it was analysed. */
  readonly text: string;
  /** For each declaration and reference: its start, its end, and its symbol's number. */
  readonly mentions: Int32Array;
}

export interface Index {
  readonly symbols: readonly Declared[];
  readonly files: ReadonlyMap<string, FileIndex>;
}

export interface FileDiagnostic extends Pick<Diagnostic, "severity" | "message" | "code">, FileRange {
  readonly notes: readonly { readonly message: string; readonly place?: FileRange }[];
}

export type Request =
  | { readonly type: "analyse"; readonly path: string; readonly buffers: ReadonlyMap<string, string> }
  | {
      readonly type: "describe";
      readonly id: number;
      readonly root: string;
      readonly place: FileRange;
      readonly name: string;
    }
  | RenameRequest;

export interface RenameRequest {
  readonly type: "rename";
  readonly id: number;
  readonly path: string;
  readonly offset: number;
  readonly newName: string;
  readonly buffers: ReadonlyMap<string, string>;
}

export interface RangeEdit extends FileRange {
  readonly text: string;
}

/** `files` has the texts that the replacements apply to. */
export type Renaming =
  { readonly replacements: readonly RangeEdit[]; readonly files: Index["files"] } | { readonly refusal: string };

export type Reply =
  | { readonly type: "index"; readonly root: string; readonly index: Index; readonly inputs: readonly FileState[] }
  | { readonly type: "problems"; readonly root: string; readonly problems: readonly FileDiagnostic[] }
  | { readonly type: "analysed"; readonly failure?: string }
  | { readonly type: "description"; readonly id: number; readonly markdown: string }
  | { readonly type: "renamed"; readonly id: number; readonly renaming: Renaming };
