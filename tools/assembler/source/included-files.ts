import { remember } from "../../../runtime/memo.ts";
import { toUtf8 } from "../../../runtime/text/characters.ts";

export interface IncludeOptions {
  /** Gives the file that `.include` or `.incbin` may mean, or undefined if there is none at that path. */
  readonly readFile?: (path: string) => string | Uint8Array | undefined;
  /** Where to look, in order, for a file that is not at the path as written. */
  readonly includeDirs?: readonly string[];
}

export interface IncludedFile {
  readonly path: string;
  readonly bytes: Uint8Array;
}

/** Reads each file once, however many rounds of assembly there are. */
export class IncludedFiles {
  private readonly options: IncludeOptions;
  private readonly found = new Map<string, IncludedFile | string>();

  constructor(options: IncludeOptions) {
    this.options = options;
  }

  /** The file, or why there is none. */
  find(name: string): IncludedFile | string {
    return remember(this.found, name, () => {
      const { readFile, includeDirs = [] } = this.options;
      if (readFile === undefined) return "cannot be read: the assembler was given no readFile";
      const folders = name.startsWith("/") ? [] : includeDirs;
      for (const path of [name, ...folders.map((folder) => `${folder.replace(/\/$/, "")}/${name}`)]) {
        const content = readFile(path);
        if (content !== undefined) return { path, bytes: toUtf8(content) };
      }
      return `is not in the current folder${folders.length > 0 ? ` or in ${folders.join(", ")}` : ": add its folder with -I"}`;
    });
  }
}
