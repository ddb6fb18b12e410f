// A depth-first search through two instructions of a byte code side by side. No state is entered twice.
import { remember } from "../../runtime/memo.ts";

export const TOO_MANY_STEPS = Symbol("too many steps");
const MOST_STEPS = 100_000;

export class PairSearch {
  private readonly ids = new Map<object, number>();

  /** A number that stands for a part of the model, in a state's key. */
  idOf(part: object): number {
    return remember(this.ids, part, () => this.ids.size);
  }

  /** States with one key must have the same future. */
  run<State>(
    start: State,
    next: (state: State) => Iterator<State>,
    keyOf: (state: State) => string,
    isGoal: (state: State) => boolean,
  ): State | undefined | typeof TOO_MANY_STEPS {
    const seen = new Set<string>();
    const path: Iterator<State>[] = [[start].values()];
    while (path.length > 0) {
      const { done, value: state } = path[path.length - 1].next();
      if (done) path.pop();
      else if (isGoal(state)) return state;
      else if (seen.size === MOST_STEPS) return TOO_MANY_STEPS;
      else if (seen.size < seen.add(keyOf(state)).size) path.push(next(state));
    }
    return undefined;
  }
}
