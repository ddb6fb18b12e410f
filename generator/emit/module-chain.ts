// The chain of forms modules, in which each processor declares only what differs from the one before.
import { identifier } from "./code.ts";
import type { Declarations, Reference } from "./declarations.ts";

/** These hints say only what kind of thing is declared. */
const VAGUE = new Set(["Form", "Rules", "Choices", "Traits", "Effects"]);
/** Of a longer hint, only the first word is kept beside a record's name. */
const LONGEST_STEM = 24;

interface NamedDeclaration {
  readonly name: string;
  readonly declaration: Reference;
  /** What the names in its text were bound to. */
  readonly uses: readonly NamedDeclaration[];
  readonly module: number;
}

/** One processor's link in the chain. */
export class ChainModule {
  private readonly declarations: Declarations;
  /** What each name means, here and in the modules before. */
  private readonly visible: Map<string, NamedDeclaration>;
  private readonly index: number;
  /** By the id of a declaration. */
  private readonly bindings: (NamedDeclaration | undefined)[];
  private readonly taken = new Set<string>();
  private readonly declared: NamedDeclaration[] = [];

  constructor(declarations: Declarations, previous?: ChainModule) {
    this.declarations = declarations;
    this.bindings = new Array(declarations.all.length).fill(undefined);
    this.visible = previous?.visible ?? new Map();
    this.index = previous ? previous.index + 1 : 0;
  }

  /**
   * The name of a declaration on this processor. It is declared here unless an earlier module's will do. `record` is
   * the first that uses it, and tells it from others with its hint.
   */
  nameOf(declaration: Reference, record = ""): string {
    return this.bind(declaration, record).name;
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
  private bind(declaration: Reference, record: string): NamedDeclaration {
    return this.bindings[declaration.id] ?? this.bindAnew(declaration, record);
  }

  private bindAnew(declaration: Reference, record: string): NamedDeclaration {
    const uses = declaration.uses.map((used) => this.bind(used, record));
    const name = this.freshName(declaration.hint, record, uses);
    let binding = this.visible.get(name);
    if (binding?.declaration !== declaration || binding.uses.some((used, index) => used !== uses[index])) {
      binding = { name, declaration, uses, module: this.index };
      this.visible.set(name, binding);
      this.declared.push(binding);
    }
    this.bindings[declaration.id] = binding;
    return binding;
  }

  /** No name holds a count, so that a new declaration leaves the others' names as they are. */
  private freshName(hint: string, record: string, uses: readonly NamedDeclaration[]): string {
    let name = hint;
    const short = hint.length > LONGEST_STEM ? hint.split("_")[0] : hint;
    if (record !== "" && (this.taken.has(name) || VAGUE.has(hint))) name = identifier(`${short}_of_${record}`);
    const last = uses.at(-1)?.declaration.hint;
    if (this.taken.has(name) && last !== undefined) name += `_with_${last}`;
    while (this.taken.has(name)) name += "_alt";
    this.taken.add(name);
    return name;
  }
}
