// What `blockaddress` gives. IR may only compare one with null or pass it to `indirectbr`, so a small number serves,
// and the branch is a switch on it. The passes then stay free to split, merge and drop blocks.
import { remember } from "../../../runtime/memo.ts";

export class BlockAddresses {
  private readonly byFunction = new Map<string, Map<string, bigint>>();

  /** They count from 1 in each function, in the order that they are asked for. */
  numberOf(owner: string, label: string): bigint {
    const numbers = remember(this.byFunction, owner, () => new Map<string, bigint>());
    return remember(numbers, label, () => BigInt(numbers.size + 1));
  }
}
