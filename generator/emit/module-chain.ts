// The chain of forms modules, in which each processor declares only what differs from the one before.
import type { Declarations, Reference } from "./declarations.ts";

interface Binding {
  readonly name: string;
  readonly declaration: Reference;
  /** What the names in its text were bound to. */
  readonly uses: readonly Binding[];
  readonly module: number;
}

/** One processor's link in the chain. */
export class ChainModule {
  private readonly declarations: Declarations;
  /** What each name means, here and in the modules before. */
  private readonly visible: Map<string, Binding>;
  private readonly index: number;
  private readonly bindings = new Map<Reference, Binding>();
  private readonly taken = new Set<string>();
  private readonly lastSuffix = new Map<string, number>();
  private readonly declared: Binding[] = [];

  constructor(declarations: Declarations, previous?: ChainModule) {
    this.declarations = declarations;
    this.visible = previous?.visible ?? new Map();
    this.index = previous ? previous.index + 1 : 0;
  }

  /** The name of a declaration on this processor. It is declared here unless an earlier module's will do. */
  nameOf(declaration: Reference): string {
    return this.bind(declaration).name;
  }

  /** The text of what this module declares, and the names that this uses from earlier modules. */
  contents(): { declarations: string[]; inherited: string[] } {
    const nameOf = (id: number): string => this.nameOf(this.declarations.all[id]);
    const inherited = new Set<string>();
    for (const { uses } of this.declared)
      for (const { name, module } of uses) if (module !== this.index) inherited.add(name);
    return {
      declarations: this.declared.map(({ declaration }) => declaration.source(nameOf)),
      inherited: [...inherited].sort(),
    };
  }

  /** Two processors get the same object exactly when the declaration means the same on both. */
  bind(declaration: Reference): Binding {
    return this.bindings.get(declaration) ?? this.bindAnew(declaration);
  }

  private bindAnew(declaration: Reference): Binding {
    const uses = declaration.uses.map((used) => this.bind(used));
    const name = this.freshName(declaration.hint);
    let binding = this.visible.get(name);
    if (binding?.declaration !== declaration || binding.uses.some((used, index) => used !== uses[index])) {
      binding = { name, declaration, uses, module: this.index };
      this.visible.set(name, binding);
      this.declared.push(binding);
    }
    this.bindings.set(declaration, binding);
    return binding;
  }

  private freshName(hint: string): string {
    let name = hint;
    let suffix = this.lastSuffix.get(hint) ?? 1;
    while (this.taken.has(name)) name = `${hint}_${++suffix}`;
    if (suffix > 1) this.lastSuffix.set(hint, suffix);
    this.taken.add(name);
    return name;
  }
}
