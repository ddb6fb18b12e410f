import { basename, resolve } from "node:path";
import {
  type EvaluateOptions,
  type Evaluation,
  evaluate,
  type Listener,
  type Records,
  type SymbolInfo,
} from "../dsl/index.ts";
import { withPrelude } from "../generator/package/package-files.ts";
import type { Source, Span } from "../runtime/diagnostics/index.ts";
import { remember } from "../runtime/memo.ts";
import type { Declared, FileIndex, FileRange, Index } from "./messages.ts";
import type { Root } from "./roots.ts";

const absolutePaths = new WeakMap<Source, string>();

export function placeOf({ source, start, end }: Span): FileRange {
  return { path: remember(absolutePaths, source, () => resolve(source.path)), start, end };
}

export function isAt(place: FileRange, span?: Span): boolean {
  return span?.start === place.start && placeOf(span).path === place.path;
}

/** `file.td:12` */
export function lineOf({ source, start }: Span): string {
  return `${basename(source.path)}:${source.locate(start).line}`;
}

export type FileAccess = Required<Pick<EvaluateOptions, "cache" | "readFile">>;

export interface IndexedRoot {
  readonly evaluation: Evaluation;
  readonly index: Index;
}

export function indexRoot(root: Root, access: FileAccess): IndexedRoot {
  const listener = new Indexer();
  const evaluation = evaluate(root.input, withPrelude({ ...root, ...access, listener, keepSlices: true }));
  const texts = new Map(evaluation.files.map((file) => [resolve(file), access.readFile(file) ?? ""]));
  return { evaluation, index: listener.finish(texts) };
}

/** Plain TableGen that describes no processor has nothing to check. */
export function isDescription(records: Records): boolean {
  return records.derivedFrom("Processor").length > 0;
}

/** Gathers what name resolution reports into plain data, which can cross to the server's thread. */
class Indexer implements Listener {
  private readonly symbols: Declared[] = [];
  private readonly files = new Map<Source, { numbers: Map<number, number>; mentions: Map<number, [number, number]> }>();

  declaration(symbol: SymbolInfo): void {
    this.numberOf(symbol);
  }

  reference({ source, start, end }: Span, symbol: SymbolInfo): void {
    this.file(source).mentions.set(start, [end, this.numberOf(symbol)]);
  }

  /** `texts` holds every file that was read, by path, whether or not it mentions a name. */
  finish(texts: ReadonlyMap<string, string>): Index {
    const files = new Map<string, FileIndex>();
    for (const [path, text] of texts) files.set(path, { text, mentions: new Int32Array() });
    for (const [source, { mentions }] of this.files) {
      const flat = new Int32Array(3 * mentions.size);
      let at = 0;
      for (const [start, [end, symbol]] of mentions) {
        flat[at++] = start;
        flat[at++] = end;
        flat[at++] = symbol;
      }
      files.set(resolve(source.path), { text: source.text, mentions: flat });
    }
    return { symbols: this.symbols, files };
  }

  /** All the records that one `def` makes are one symbol, named as it is written. */
  private numberOf({ kind, span, type }: SymbolInfo): number {
    const file = this.file(span.source);
    return remember(file.numbers, span.start, () => {
      const name = span.source.text.slice(span.start, span.end);
      const number = this.symbols.push({ ...placeOf(span), kind, name, type }) - 1;
      if (!file.mentions.has(span.start)) file.mentions.set(span.start, [span.end, number]);
      return number;
    });
  }

  private file(source: Source): { numbers: Map<number, number>; mentions: Map<number, [number, number]> } {
    return remember(this.files, source, () => ({ numbers: new Map(), mentions: new Map() }));
  }
}
