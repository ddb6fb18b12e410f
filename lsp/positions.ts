// An index is as old as its last analysis. This carries its offsets over to the text that the editor has now.
import { pathToFileURL } from "node:url";
import type { Location, Position } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { remember } from "../runtime/memo.ts";
import type { FileRange, Index } from "./messages.ts";

/** Moves an offset from one text to another, taking them to differ in one stretch. */
function mover(from: string, to: string): (offset: number) => number {
  if (from === to) return (offset) => offset;
  const shorter = Math.min(from.length, to.length);
  let head = 0;
  while (head < shorter && from[head] === to[head]) head++;
  let tail = 0;
  while (head + tail < shorter && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  return (offset) => {
    if (offset >= from.length - tail) return offset + to.length - from.length;
    return Math.min(offset, to.length - tail);
  };
}

export class Positions {
  private readonly index: Index;
  private readonly open: ReadonlyMap<string, TextDocument>;
  private readonly files = new Map<string, { document: TextDocument; move: (offset: number) => number }>();

  constructor(index: Index, open: ReadonlyMap<string, TextDocument>) {
    this.index = index;
    this.open = open;
  }

  locationOf({ path, start, end }: FileRange): Location {
    const { document, move } = remember(this.files, path, () => {
      const text = this.index.files.get(path)?.text ?? "";
      const current = this.open.get(path) ?? TextDocument.create(pathToFileURL(path).href, "tablegen", 0, text);
      return { document: current, move: mover(text, current.getText()) };
    });
    return {
      uri: document.uri,
      range: { start: document.positionAt(move(start)), end: document.positionAt(move(end)) },
    };
  }

  /** A position in an open file, as an offset in the text that was analysed. */
  offsetOf(path: string, position: Position): number {
    const document = this.open.get(path);
    if (document === undefined) return -1;
    return mover(document.getText(), this.index.files.get(path)?.text ?? "")(document.offsetAt(position));
  }
}
