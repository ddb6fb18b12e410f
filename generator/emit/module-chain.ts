// The chain of forms modules, in which each processor declares only what differs from the one before.
import type { RecordNames } from "../model/encodings/record-names.ts";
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
  /** The `records` of the last module that has used the name. */
  takenFor: RecordNames | undefined;
}

/** One processor's link in the chain. */
export class ChainModule {
  /** The names of its instructions. */
  readonly records: RecordNames;
  private readonly declarations: Declarations;
  /** What each name means, here and in the modules before. */
  private readonly visible: Map<string, NamedDeclaration>;
  private readonly index: number;
  /** By the id of a declaration. */
  private readonly bindings: (NamedDeclaration | undefined)[];
  private readonly declared: NamedDeclaration[] = [];

  /** A module with the same `records` as the one before keeps all its names, and only adds to them. */
  constructor(declarations: Declarations, records: RecordNames, previous?: ChainModule) {
    this.records = records;
    this.declarations = declarations;
    this.bindings =
      records === previous?.records ? previous.bindings : new Array(declarations.all.length).fill(undefined);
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
    const { uses } = declaration;
    for (let at = 0; at < uses.length; at++) this.bind(uses[at], record);
    const name = this.freshName(declaration, record);
    let binding = this.visible.get(name);
    if (binding?.declaration !== declaration || !this.meansTheSame(binding)) {
      binding = {
        name,
        declaration,
        uses: uses.map((used) => this.bind(used, record)),
        module: this.index,
        takenFor: undefined,
      };
      this.visible.set(name, binding);
      this.declared.push(binding);
    }
    binding.takenFor = this.records;
    this.bindings[declaration.id] = binding;
    return binding;
  }

  /** Whether the names in an earlier module's declaration are bound here as they were there. */
  private meansTheSame({ uses }: NamedDeclaration): boolean {
    for (let at = 0; at < uses.length; at++) if (this.bindings[uses[at].declaration.id] !== uses[at]) return false;
    return true;
  }

  /** No name holds a count, so that a new declaration leaves the others' names as they are. */
  private freshName({ hint, uses }: Reference, record: string): string {
    if (!this.isTaken(hint) && (record === "" || !VAGUE.has(hint))) return hint;
    const short = hint.length > LONGEST_STEM ? hint.split("_")[0] : hint;
    let name = record === "" ? hint : identifier(`${short}_of_${record}`);
    const last = uses.at(-1)?.hint;
    if (this.isTaken(name) && last !== undefined) name += `_with_${last}`;
    while (this.isTaken(name)) name += "_alt";
    return name;
  }

  private isTaken(name: string): boolean {
    return this.visible.get(name)?.takenFor === this.records;
  }
}
