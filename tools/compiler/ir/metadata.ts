// A module's numbered metadata, which usually comes after the functions that name it.

import type { Source } from "../../../runtime/diagnostics/index.ts";
import { bytesOf } from "./symbols.ts";
import { Tokens } from "./tokens.ts";

const DEFINITION = /;[^\n\r]*|"[^"]*"|(!\d+)\s*=\s*(?:distinct\s+)?!(?=\{)/g;

export class MetadataNodes {
  private readonly source: Source;
  private starts: Map<string, number> | undefined = undefined;
  private readonly known = new Map<string, readonly string[]>();

  constructor(source: Source) {
    this.source = source;
  }

  /** The last word of each item of a list, such as `4` of `i32 4`, or a string's text. Another node has no items. */
  itemsOf(name: string): readonly string[] {
    let items = this.known.get(name);
    if (items === undefined) {
      items = this.read(name);
      this.known.set(name, items);
    }
    return items;
  }

  private read(name: string): string[] {
    if (this.starts === undefined) {
      this.starts = new Map();
      for (const found of this.source.text.matchAll(DEFINITION))
        if (found[1]) this.starts.set(found[1], found.index + found[0].length);
    }
    const start = this.starts.get(name);
    if (start === undefined) return [];
    const tokens = new Tokens(this.source);
    tokens.moveTo(start + 1);
    return tokens.list("}", () => {
      let last = "";
      for (; !tokens.at(",") && !tokens.at("}"); tokens.skip()) last = tokens.text;
      return last.startsWith('!"') ? new TextDecoder().decode(bytesOf(last.slice(2, -1))) : last;
    });
  }
}
