import type { Def } from "./def.ts";
import { NameIndex } from "./name-index.ts";
import type { Assignment, Class } from "./shape.ts";

const ANONYMOUS = "anonymous_";

/** The result of evaluation. */
export class Records {
  /** @internal */
  readonly classes = new Map<string, Class>();
  /** @internal Look-ups by expressions see no record with a higher id. */
  horizon = Number.POSITIVE_INFINITY;
  private readonly all: Def[] = [];
  private readonly byName = new NameIndex<Def>();
  private readonly byClass = new Map<string, { defs: Def[]; searched: number }>();
  /** Names that look like those of anonymous records, but are given in the text. */
  private readonly taken = new Set<string>();
  private owners: ReadonlyMap<object, string> | undefined;
  private ids = 0;
  private anonymousNames = 0;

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

  get(name: string): Def | undefined {
    return this.byName.get(name);
  }

  /** In order of definition. Empty for an unknown class. */
  derivedFrom(className: string): readonly Def[] {
    const known = this.byClass.get(className) ?? { defs: [], searched: 0 };
    if (known.searched === this.all.length) return known.defs;
    const defs = known.defs.concat(this.all.slice(known.searched).filter((def) => def.isA(className)));
    this.byClass.set(className, { defs, searched: this.all.length });
    return defs;
  }

  /** @internal */
  visible(name: string): Def | undefined {
    const def = this.byName.get(name);
    return def && def.id <= this.horizon ? def : undefined;
  }

  /** @internal Returns the record that already has the name, if there is one. */
  add(def: Def): Def | undefined {
    const first = this.byName.add(def);
    if (first) return first;
    def.listed = true;
    this.all.push(def);
    if (!def.anonymous && !def.expansion && def.name.startsWith(ANONYMOUS)) this.taken.add(def.name);
    return undefined;
  }

  /** @internal */
  nextId(): number {
    return this.ids++;
  }

  /** @internal */
  anonymousName(): string {
    const name = ANONYMOUS + this.anonymousNames++;
    return this.taken.size > 0 && this.taken.has(name) ? this.anonymousName() : name;
  }
}
