// Names where there is no container to give them.
import type { ByteTable, Named, NameScope } from "../../runtime/bytecode/types.ts";
import { withArticle } from "../../runtime/diagnostics/wording.ts";

/** For the parts of a file that hold no names. */
export const NO_NAMES: NameScope = { find: () => "is not declared", at: () => undefined, indexOf: () => 0 };

export interface Numbered extends Named {
  readonly index: number;
}

/** Calls each thing by its kind's prefix and its index, as in V33. */
export class NumberedNames implements NameScope {
  private readonly prefixes: ReadonlyMap<string, string>;

  constructor({ namePrefixes }: ByteTable) {
    this.prefixes = new Map(namePrefixes);
  }

  find(kind: string, name: string): Numbered | string {
    const index = Number(/\d{1,10}$/.exec(name)?.[0] ?? 0) >>> 0;
    const named = this.at(kind, index);
    if (named.name === name) return named;
    return `is not ${withArticle(kind)}: outside a file, those go by their index, as in ${this.at(kind, 1).name}`;
  }

  at(kind: string, index: number): Numbered {
    return { kind, name: `${this.prefixes.get(kind) ?? "_"}${index}`, index };
  }

  indexOf(named: Named): number {
    return (named as Numbered).index;
  }
}
