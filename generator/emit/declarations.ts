// One processor's operands, layouts and forms, as named declarations in order of use.
import { Code, type Data, identifier } from "./code.ts";
import type { Template } from "./render.ts";

/** A use of a declaration in another. */
export class Reference extends Code {}

export interface Declaration {
  readonly name: string;
  /** Equal for two declarations exactly when their text is, apart from the name. */
  readonly key: string;
  readonly uses: readonly string[];
  render(): string;
}

export class Declarations {
  readonly all: Declaration[] = [];
  private readonly byKey = new Map<string, Reference>();
  private readonly names = new Set<string>();
  private readonly lastSuffix = new Map<string, number>();
  private uses: string[] = [];

  /** Declares what `build` describes, unless the same is declared under this hint already. */
  declare<View extends Data>(hint: string, render: Template<View & { name: string }>, build: () => View): Reference {
    const outerUses = this.uses;
    this.uses = [];
    const view = build();
    const { uses } = this;
    this.uses = outerUses;
    const key = hint + JSON.stringify(view);
    const known = this.byKey.get(key);
    if (known) return known;
    const name = this.freshName(identifier(hint));
    this.all.push({ name, key, uses, render: () => render(Object.assign({ name }, view)) });
    const reference = new Reference(name);
    this.byKey.set(key, reference);
    return reference;
  }

  /** Notes that the declaration being built refers to another. */
  use(reference: Reference): Reference {
    this.uses.push(reference.text);
    return reference;
  }

  private freshName(base: string): string {
    let name = base;
    let suffix = this.lastSuffix.get(base) ?? 1;
    while (this.names.has(name)) name = `${base}_${++suffix}`;
    this.lastSuffix.set(base, suffix);
    this.names.add(name);
    return name;
  }
}

/** The chain of forms modules, in which each processor declares only what differs from the one before. */
export class ModuleChain {
  /** What each name means so far: its text, and which modules hold what it uses. */
  private readonly visible = new Map<string, { meaning: string; module: number }>();
  private length = 0;

  /** Returns the declarations that the next module needs, and the names that they use from earlier ones. */
  extend(declarations: readonly Declaration[]): { changed: Declaration[]; inherited: string[] } {
    const module = this.length++;
    const changed = declarations.filter(({ name, key, uses }) => {
      const meaning = key + uses.map((used) => this.visible.get(used)?.module);
      if (this.visible.get(name)?.meaning === meaning) return false;
      this.visible.set(name, { meaning, module });
      return true;
    });
    const used = new Set(changed.flatMap(({ uses }) => uses));
    return { changed, inherited: [...used].filter((name) => this.visible.get(name)?.module !== module).sort() };
  }
}
