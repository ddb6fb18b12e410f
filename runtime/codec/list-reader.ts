import type { Options } from "../operands/options.ts";
import type { Input } from "./input.ts";
import type { TokenCache } from "./token-cache.ts";
import type { Form, Operand, OperandList } from "./types.ts";

const SPACE = 32;
const COMMA = 44;
const NEWLINE = 10;

/** Does what a list form's parser does, but parses each spelling of an operand only once. */
export class ListReader {
  private readonly slots: Int32Array;
  private readonly operands: readonly Operand[];
  private readonly owners: Int32Array;
  private readonly options: Options | undefined;
  private readonly cache: TokenCache;

  /** `ownerOf` gives each operand its own number in the cache. */
  constructor(form: Form, list: OperandList, cache: TokenCache, ownerOf: (operand: Operand) => number) {
    this.slots = Int32Array.from(list.slots);
    this.operands = list.slots.flatMap((slot) => form.operands[slot] ?? []);
    this.owners = Int32Array.from(this.operands, ownerOf);
    this.options = list.options;
    this.cache = cache;
  }

  parse(input: Input, values: Int32Array): boolean {
    const { slots, owners, cache } = this;
    const { bytes, view } = input;
    let { at } = input;
    for (let index = 0; index < slots.length; index++) {
      if (index > 0 && bytes[at++] !== COMMA) {
        input.at = at - 1;
        if (!input.accept(",")) return false;
        at = input.at;
      }
      if (bytes[at] === SPACE) at++;
      const found = cache.find(view, bytes.length, at, owners[index]);
      const { end } = cache;
      const standsAlone = end > at && bytes[end] === (index + 1 < slots.length ? COMMA : NEWLINE);
      if (found && standsAlone) {
        values[slots[index]] = cache.value;
        at = end;
        continue;
      }
      input.at = at;
      input.usedContext = false;
      if (!this.operands[index].parse(input, values, slots[index])) return false;
      at = input.at;
      if (standsAlone && at === end && !input.usedContext) cache.store(values[slots[index]]);
    }
    input.at = at;
    return this.options === undefined || this.options.parse(input, values);
  }
}
