// A library's names must never clash with those of a file that uses it, however many the library gains.
// So the file's classes, records and new fields are kept apart from the library's, and hide them in its own text.
import type { Span } from "../../runtime/diagnostics/index.ts";

export interface Library {
  /** The file that brings it in. Without that among the included files, there is one name space, as in LLVM. */
  readonly root: string;
  /** Its other files are in this folder. */
  readonly folder: string;
  /** The fields that a file sets by declaring them again. Declaring any other makes a field of the file's own. */
  readonly openFields: ReadonlySet<string>;
}

/** Tells where text comes from. Without a library, all of it is the same. */
export class Provenance {
  readonly library: Library | undefined;
  private readonly paths: ReadonlySet<string>;

  constructor(library?: Library, paths: Iterable<string> = []) {
    this.library = library;
    this.paths = new Set(paths);
  }

  isLibrary({ source }: Span): boolean {
    return this.library !== undefined && this.paths.has(source.path);
  }

  /** Whether it is in a file that uses the library. */
  isClient({ source }: Span): boolean {
    return this.library !== undefined && !this.paths.has(source.path);
  }
}

/** What a client's class or field is filed under. No name in the text can look like it. */
export function clientKey(name: string): string {
  return `${name}'`;
}
