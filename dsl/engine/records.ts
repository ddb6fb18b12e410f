import type { Span } from "../../runtime/diagnostics/index.ts";
import type { Def } from "./def.ts";
import type { RecordLayout } from "./layout.ts";
import { clientKey, Provenance } from "./library.ts";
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
  provenance = new Provenance();
  /** @internal Whether names given to its methods and its records' mean the library's classes and fields. */
  prefersLibrary = false;
  /** @internal By key. */
  readonly classes = new Map<string, Class>();
  /** @internal Look-ups by expressions see no record with a higher id. */
  horizon = Number.POSITIVE_INFINITY;
  /** @internal Kept only on request. */
  slices: Map<Def, NumberSlice[]> | undefined = undefined;
  private readonly all: Def[] = [];
  private readonly byName = new NameIndex<Def>();
  private readonly libraryDefs = new NameIndex<Def>();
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
    return [...new Set(Array.from(this.classes.values(), ({ name }) => name))];
  }

  hasClass(name: string): boolean {
    return this.classes.has(this.classKey(name));
  }

  /** @internal From now on, a client's class is not taken for a library's, even one that is not included. */
  preferLibrary(): void {
    this.prefersLibrary = true;
  }

  /** @internal The class that a name given to a method means. */
  classKey(name: string): string {
    if (this.prefersLibrary || !this.provenance.library) return name;
    return this.classes.has(clientKey(name)) ? clientKey(name) : name;
  }

  /** @internal The class that a name stands for where it is written. */
  classAt(name: string, place: Span): Class | undefined {
    return (this.provenance.isClient(place) ? this.classes.get(clientKey(name)) : undefined) ?? this.classes.get(name);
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
    return this.clientDef(name) ?? this.libraryDef(name);
  }

  /** @internal */
  libraryDef(name: string): Def | undefined {
    return this.provenance.library && this.libraryDefs.get(name);
  }

  /** @internal Any record but the library's named ones. */
  clientDef(name: string): Def | undefined {
    return this.byName.get(name) ?? (name.startsWith(ANONYMOUS) ? this.byNumber[numberIn(name)] : undefined);
  }

  /** In order of definition. Empty for an unknown class. */
  derivedFrom(className: string): readonly Def[] {
    return this.derivedFromKey(this.classKey(className));
  }

  /** @internal */
  derivedFromKey(key: string): readonly Def[] {
    const known = this.byClass.get(key) ?? { defs: [], searched: 0 };
    if (known.searched === this.all.length) return known.defs;
    const defs = known.defs.slice();
    let layout: RecordLayout | undefined;
    let derives = false;
    for (let at = known.searched; at < this.all.length; at++) {
      const def = this.all[at];
      // Neighbours mostly have the same classes.
      if (def.layout !== layout) derives = def.layout.ancestors.has(key);
      layout = def.layout;
      if (derives) defs.push(def);
    }
    this.byClass.set(key, { defs, searched: this.all.length });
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
      const index = this.provenance.isLibrary(def.span) ? this.libraryDefs : this.byName;
      const first = (isNumbered && this.get(def.name)) || index.add(def);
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
