// Type inference. What must hold is unified at once. What is only likely waits until nothing else is known.
import { F32, type ScalarType } from "./scalar-types.ts";
import { refuse } from "./table.ts";

export class TypeSlot {
  private parent: TypeSlot | undefined;
  private type: ScalarType | undefined;
  private wantsFloat: boolean;
  private guessed = false;

  constructor(type?: ScalarType, wantsFloat = false) {
    this.type = type;
    this.wantsFloat = wantsFloat;
  }

  private get root(): TypeSlot {
    if (this.parent === undefined) return this;
    this.parent = this.parent.root;
    return this.parent;
  }

  get known(): ScalarType | undefined {
    return this.root.type;
  }

  /** Whether it has the machine's word only for want of any other type. */
  get isGuessed(): boolean {
    return this.root.guessed;
  }

  /** `user` is what needs the two to agree. */
  unify(other: TypeSlot, user: string): void {
    const [a, b] = [this.root, other.root];
    if (a === b) return;
    if (a.type && b.type && a.type !== b.type) refuse(`${a.type.name} and ${b.type.name} do not agree in '${user}'`);
    b.parent = a;
    a.type ??= b.type;
    a.wantsFloat ||= b.wantsFloat;
    if (a.wantsFloat && a.type?.fractionBits === 0) refuse(`${a.type.name} is not a float, in '${user}'`);
  }

  /** Takes the type if it has none, and can. Returns whether it did. */
  suggest(type: ScalarType | undefined, isGuessed = false): boolean {
    const { root } = this;
    if (root.type || !type || (root.wantsFloat && type.fractionBits === 0)) return false;
    root.type = type;
    root.guessed = isGuessed;
    return true;
  }
}

/** Returns whether it gave some slot a type. */
export type TypeHint = () => boolean;

export function alike(a: TypeSlot, b: TypeSlot): TypeHint {
  return () => a.suggest(b.known, b.isGuessed) || b.suggest(a.known, a.isGuessed);
}

/** Gives every slot a type. */
export function settle(slots: readonly TypeSlot[], hints: readonly TypeHint[], word: ScalarType): void {
  let waiting = hints;
  const follow = (): void => {
    for (let before = -1; before !== waiting.length; ) {
      before = waiting.length;
      waiting = waiting.filter((hint) => !hint());
    }
  };
  follow();
  for (const slot of slots) if (slot.suggest(word, true) || slot.suggest(F32, true)) follow();
}
