// Finds, reads and parses a file and everything that it includes.

import { readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { utf16Fault } from "../../runtime/diagnostics/encoding.ts";
import { type Diagnostic, error, type Note, Source, type Span } from "../../runtime/diagnostics/index.ts";
import { LIMITS } from "../limits.ts";
import type { BodyItem, Statement } from "./ast.ts";
import { TreePacker, TreeUnpacker } from "./packed.ts";
import { decide, findDirectives, liveRanges, type PreprocessorDirective } from "./preprocessor.ts";
import { collect, StatementStream } from "./stream.ts";

export interface LoaderOptions {
  readonly includeDirs?: readonly string[];
  /** Searched after the including file's folder and `includeDirs`. The default is the current folder. */
  readonly baseDir?: string;
  /** Search as llvm-tblgen does: `baseDir`, then `includeDirs`, and only then the including file's folder. */
  readonly llvmSearchOrder?: boolean;
  readonly defines?: readonly string[];
  /** Replaces the file system. Returns nothing for a file that is not there. */
  readonly readFile?: (path: string) => string | undefined;
  readonly cache?: ParseCache;
  /** @internal */
  readonly store?: TreeStore;
}

/**
 * Keeps trees between runs, by a file's text and the way that its #ifdefs went.
 * It gives the bytes that it has, or else a way to save them, if it can.
 */
export type TreeStore = (text: string, decisions: string) => { bytes?: Uint8Array; save?(bytes: Uint8Array): void };

/** The sizes of the descriptions that the store serves, in characters. A smaller one is parsed in no time. */
const STORED_SIZES = { least: 200_000, most: 50_000_000 };

type DiagnosticSink = (diagnostic: Diagnostic) => void;

interface ParseTree {
  readonly statements: readonly Statement[];
  readonly diagnostics: readonly Diagnostic[];
}

interface ParsedFile {
  readonly source: Source;
  readonly directives: readonly PreprocessorDirective[];
  /** A tree for each way that the file's #ifdefs have gone. */
  readonly trees: Map<string, ParseTree>;
}

/** Pass the same one to several evaluations, and a file is parsed again only when its text has changed. */
export class ParseCache {
  /** @internal */
  readonly files = new Map<string, ParsedFile>();
}

/** One inclusion of a file. Asking for its content reports its syntax errors. */
export interface Inclusion {
  readonly source: Source;
  statements(): Iterable<Statement>;
  items(): readonly BodyItem[];
  /** By the offset of the path in the `include`. A file that could not be read is absent. */
  readonly includes: ReadonlyMap<number, Inclusion>;
}

export function readFromDisk(path: string): string | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, "utf8") : undefined;
  } catch {
    return undefined;
  }
}

export class Loader {
  /** The root, then every included file. */
  readonly files = new Set<string>();
  /** Whether a file is missing, so that most later errors would only follow from that. */
  incomplete = false;
  private inclusions = 0;
  private size = 0;
  private readonly options: LoaderOptions;
  private readonly report: DiagnosticSink;
  private readonly macros: Set<string>;
  private readonly scanned: Map<string, ParsedFile>;
  private readonly includedAt = new Map<Source, Span>();
  private readonly open: { path: string; macros: number }[] = [];

  constructor(options: LoaderOptions, report: DiagnosticSink) {
    this.options = options;
    this.report = report;
    this.macros = new Set(options.defines);
    this.scanned = options.cache?.files ?? new Map();
  }

  loadRoot(root: string | Source): Inclusion | undefined {
    const source = typeof root === "string" ? this.read(root) : root;
    return source ? this.load(source, undefined) : this.refuse(`cannot read '${root}'`, undefined);
  }

  /** The chain of includes that led to a file. */
  includeNotes(source: Source): Note[] {
    const notes: Note[] = [];
    for (let span = this.includedAt.get(source); span; span = this.includedAt.get(span.source)) {
      notes.push({ message: "included", span });
    }
    return notes;
  }

  private read(path: string): Source | undefined {
    const text = (this.options.readFile ?? readFromDisk)(path);
    return text === undefined ? undefined : new Source(path, text.replace(/^\ufeff/, ""));
  }

  private refuse(message: string, span: Span | undefined, ...notes: Note[]): undefined {
    this.incomplete = true;
    this.report(error(message, span, ...notes));
  }

  private include(directive: PreprocessorDirective): Inclusion | undefined {
    if (this.inclusions++ >= LIMITS.inclusions) {
      const isFirst = this.inclusions === LIMITS.inclusions + 1;
      return isFirst ? this.refuse(`files are included more than ${LIMITS.inclusions} times`, directive) : undefined;
    }
    const name = directive.operand as string;
    const { includeDirs = [], baseDir = ".", llvmSearchOrder } = this.options;
    const beside = dirname(directive.source.path);
    const order = llvmSearchOrder ? [baseDir, ...includeDirs, beside] : [beside, ...includeDirs, baseDir];
    const folders = isAbsolute(name) ? [""] : order;
    for (const folder of folders) {
      const source = this.read(join(folder, name));
      if (!source) continue;
      // With no new macro since the file was entered, it would come back here for ever.
      const path = resolve(source.path);
      if (this.open.some((file) => file.path === path && file.macros === this.macros.size)) {
        return this.refuse(`'${name}' includes itself; guard it with #ifndef`, directive);
      }
      if (this.open.length <= LIMITS.includeDepth) return this.load(source, directive);
      return this.refuse(`includes are nested more than ${LIMITS.includeDepth} deep`, directive);
    }
    const searched = [...new Set(folders)].map((folder) => `'${folder}'`).join(", ");
    const notes = isAbsolute(name) ? [] : [{ message: `searched ${searched}; -I adds a folder` }];
    return this.refuse(`cannot find '${name}'`, directive, ...notes);
  }

  private scan(read: Source): ParsedFile {
    const known = this.scanned.get(read.path);
    if (known?.source.text === read.text) return known;
    const file = { source: read, directives: findDirectives(read), trees: new Map() };
    this.scanned.set(read.path, file);
    return file;
  }

  private load(read: Source, includedAt: Span | undefined): Inclusion | undefined {
    const fault = utf16Fault(read.path, read.text);
    if (fault) return this.refuse(fault, includedAt);
    const { source, directives, trees } = this.scan(read);
    if (includedAt && !this.files.has(source.path)) this.includedAt.set(source, includedAt);
    this.files.add(source.path);
    this.size += source.text.length;

    const includes = new Map<number, Inclusion>();
    const include = (directive: PreprocessorDirective): void => {
      const unit = this.include(directive);
      if (unit) includes.set(directive.start, unit);
    };
    this.open.push({ path: resolve(source.path), macros: this.macros.size });
    const decisions = decide(directives, this.macros, include, this.report);
    this.open.pop();

    const stream = (report: DiagnosticSink): StatementStream =>
      new StatementStream(source, liveRanges(source, directives, decisions), report);
    const cached = (): readonly Statement[] => {
      const diagnostics: Diagnostic[] = [];
      const tree = trees.get(decisions) ?? {
        statements: collect(stream((each) => diagnostics.push(each)).statements()),
        diagnostics,
      };
      trees.set(decisions, tree);
      tree.diagnostics.forEach(this.report);
      return tree.statements;
    };
    return {
      source,
      includes,
      items: () => stream(this.report).items(),
      statements: this.options.cache ? cached : () => this.stored(source, decisions, stream),
    };
  }

  /** The statements from the store, or else from the text. Those of a file without syntax errors are then saved. */
  private stored(
    source: Source,
    decisions: string,
    stream: (report: DiagnosticSink) => StatementStream,
  ): Iterable<Statement> {
    const isServed = this.size >= STORED_SIZES.least && this.size <= STORED_SIZES.most;
    const { bytes, save } = (isServed && this.options.store?.(source.text, decisions)) || {};
    if (bytes) return new TreeUnpacker(bytes, source).statements();
    return save ? this.saving(stream, save) : stream(this.report).statements();
  }

  private *saving(
    stream: (report: DiagnosticSink) => StatementStream,
    save: (bytes: Uint8Array) => void,
  ): Iterable<Statement> {
    const packer = new TreePacker();
    let isSound = true;
    const report: DiagnosticSink = (diagnostic) => {
      isSound = false;
      this.report(diagnostic);
    };
    yield* packer.copy(stream(report).statements());
    const bytes = isSound && packer.bytes();
    if (bytes) save(bytes);
  }
}
