import type { Span } from "../../runtime/diagnostics/index.ts";
import type { Def } from "./def.ts";
import type { RecordLayout } from "./layout.ts";
import { NameIndex } from "./name-index.ts";
import type { Assignment, Class } from "./prototype.ts";

export const ANONYMOUS = "anonymous_";

function numberIn(name: string): number {
  return Number(/^anonymous_(0|[1-9]\d*)$/.exec(name)?.[1] ?? -1);
}

/** A range of bits that was taken from a named number. */
export interface NumberSlice {
  readonly span: Span;
  readonly value: number;
  /** The highest bit taken. */
  readonly top: number;
}

/** The result of evaluation. */
export class Records {
  /** @internal The path of the file that was evaluated. */
  rootPath = "";
  /** @internal */
  readonly classes = new Map<string, Class>();
  /** @internal Look-ups by expressions see no record with a higher id. */
  horizon = Number.POSITIVE_INFINITY;
  /** @internal Kept only on request. */
  slices: Map<Def, NumberSlice[]> | undefined = undefined;
  private readonly all: Def[] = [];
  private readonly byName = new NameIndex<Def>();
  private readonly byClass = new Map<string, { defs: Def[]; searched: number }>();
  private owners: ReadonlyMap<object, string> | undefined;
  /** Anonymous records, whose names are made only when they are asked for. */
  private readonly byNumber: (Def | undefined)[] = [];
  /** Numbers in names that look anonymous, but are given in the text. */
  private readonly taken = new Set<number>();
  private ids = 0;

  /** Every record, in order of definition. */
  get defs(): readonly Def[] {
    return this.all;
  }

  get classNames(): readonly string[] {
    return [...this.classes.keys()];
  }

  hasClass(name: string): boolean {
    return this.classes.has(name);
  }

  /** The class whose body holds an assignment, if it is a class's that does. */
  classOf({ body }: Assignment): string | undefined {
    this.owners ??= new Map(Array.from(this.classes.values(), ({ assignments, name }) => [assignments, name]));
    return this.owners.get(body);
  }

  /** Those that the record's fields have taken so far, if the evaluation was asked to keep them. */
  slicesIn(def: Def): readonly NumberSlice[] {
    return this.slices?.get(def) ?? [];
  }

  get(name: string): Def | undefined {
    return this.byName.get(name) ?? (name.startsWith(ANONYMOUS) ? this.byNumber[numberIn(name)] : undefined);
  }

  /** In order of definition. Empty for an unknown class. */
  derivedFrom(className: string): readonly Def[] {
    const known = this.byClass.get(className) ?? { defs: [], searched: 0 };
    if (known.searched === this.all.length) return known.defs;
    const defs = known.defs.slice();
    let layout: RecordLayout | undefined;
    let derives = false;
    for (let at = known.searched; at < this.all.length; at++) {
      const def = this.all[at];
      // Neighbours mostly have the same classes.
      if (def.layout !== layout) derives = def.isA(className);
      layout = def.layout;
      if (derives) defs.push(def);
    }
    this.byClass.set(className, { defs, searched: this.all.length });
    return defs;
  }

  /** @internal */
  visible(name: string): Def | undefined {
    const def = this.get(name);
    return def && def.id <= this.horizon ? def : undefined;
  }

  /** @internal Returns the record that already has the name, if there is one. */
  add(def: Def): Def | undefined {
    if (def.anonymous) this.byNumber[def.number] = def;
    else {
      const isNumbered = def.name.startsWith(ANONYMOUS);
      const first = (isNumbered && this.get(def.name)) || this.byName.add(def);
      if (first) return first;
      if (isNumbered) this.taken.add(numberIn(def.name));
    }
    def.listed = true;
    this.all.push(def);
    return undefined;
  }

  /** @internal */
  nextId(): number {
    return this.ids++;
  }

  /** @internal */
  nextNumber(): number {
    while (this.taken.has(this.byNumber.length)) this.byNumber.push(undefined);
    return this.byNumber.push(undefined) - 1;
  }
}
