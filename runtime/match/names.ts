import { memoize } from "../memo.ts";

/**
 * The copy of a name that V8 keeps for keys. Matchers compare names by address until they meet one that was built at run
 * time, and from then on by their characters.
 */
export const interned = memoize((name: string): string => Object.keys({ [name]: true })[0]);
