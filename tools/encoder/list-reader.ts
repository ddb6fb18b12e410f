import type { Form, Operand, OperandList } from "../../runtime/codec/types.ts";
import { remember } from "../../runtime/memo.ts";
import type { Input } from "../../runtime/operands/input.ts";
import { Options } from "../../runtime/operands/options.ts";
import { parserOfText } from "../../runtime/operands/pieces.ts";
import { endsLine, IS_WORD, SPACE } from "../../runtime/text/characters.ts";
import { LINES, TOKENS, TokenCache } from "../../runtime/text/token-cache.ts";

const COMMA = 44;
const COLON = 58;

export const MNEMONIC_OWNER = 1;

/** What one processor's assembler remembers. */
export class ReadCaches {
  readonly tokens = new TokenCache(TOKENS);
  readonly tails = new TokenCache({ ...LINES, valueWords: 12 });
  private readonly owners = new Map<Operand | string, number>();

  /** Runs of the same optional operands share an owner, whichever forms they end. */
  ownerOf(reader: Operand | Options): number {
    const key = reader instanceof Options ? reader.operands.map((operand) => this.ownerOf(operand)).join() : reader;
    return remember(this.owners, key, () => MNEMONIC_OWNER + 1 + this.owners.size);
  }
}

/** Does what a list form's parser does, but parses each spelling of an operand only once. */
export class ListReader {
  private readonly slots: Int32Array;
  private readonly operands: readonly Operand[];
  private readonly owners: Int32Array;
  private readonly separators: readonly ((input: Input) => boolean)[] | undefined;
  private readonly options: Options | undefined;
  private readonly optionsOwner: number;
  private readonly caches: ReadCaches;

  constructor(form: Form, { slots, separators, options }: OperandList, caches: ReadCaches) {
    this.slots = Int32Array.from(slots);
    this.operands = slots.flatMap((slot) => form.operands[slot] ?? []);
    this.owners = Int32Array.from(this.operands, (operand) => caches.ownerOf(operand));
    this.separators = separators?.map(parserOfText);
    this.options = options;
    this.optionsOwner = options ? caches.ownerOf(options) : 0;
    this.caches = caches;
  }

  parse(input: Input, values: Int32Array): boolean {
    const { slots, owners, separators, options } = this;
    const { bytes, view } = input;
    let { at } = input;
    for (let index = 0; index < slots.length; index++) {
      if (index > 0 && separators !== undefined) {
        input.at = at;
        if (!separators[index - 1](input)) return false;
        at = input.at;
      } else if (index > 0 && bytes[at++] !== COMMA) {
        input.at = at - 1;
        if (!input.operandComma()) return false;
        at = input.at;
      }
      if (bytes[at] === SPACE) at++;
      const endsForm = index + 1 === slots.length && options === undefined;
      let cache = this.caches.tokens;
      let found = cache.find(view, bytes.length, at, owners[index]);
      let standsAlone = cache.end > at && (endsForm ? endsLine(bytes, cache.end) : endsOperand(bytes, cache.end));
      if (endsForm && !standsAlone) {
        cache = this.caches.tails;
        found = cache.find(view, bytes.length, at, owners[index]);
        standsAlone = cache.end > at && endsLine(bytes, cache.end);
      }
      if (found && standsAlone) {
        values[slots[index]] = cache.entries[cache.valuesAt];
        at = cache.end;
        continue;
      }
      input.at = at;
      input.usedContext = false;
      if (!this.operands[index].parse(input, values, slots[index])) return false;
      at = input.at;
      if (standsAlone && at === cache.end && !input.usedContext) cache.claim(values[slots[index]]);
    }
    input.at = at;
    return options === undefined || this.parseOptions(input, values, options);
  }

  private parseOptions(input: Input, values: Int32Array, options: Options): boolean {
    const cache = this.caches.tails;
    const { entries } = cache;
    const { slots } = options;
    const found = cache.find(input.view, input.bytes.length, input.at, this.optionsOwner);
    const isWhole = cache.end >= 0 && endsLine(input.bytes, cache.end) && slots.length <= cache.valueWords;
    if (found && isWhole) {
      for (let index = 0; index < slots.length; index++) values[slots[index]] = entries[cache.valuesAt + index];
      input.at = cache.end;
      return true;
    }
    input.usedContext = false;
    if (!options.parse(input, values)) return false;
    if (isWhole && input.at === cache.end && !input.usedContext) {
      cache.claim(0);
      for (let index = 0; index < slots.length; index++) entries[cache.valuesAt + index] = values[slots[index]];
    }
    return true;
  }
}

/** An operand that does not end its form stops at a comma, or at a blank and a word or colon. */
function endsOperand(bytes: Uint8Array, at: number): boolean {
  return (
    bytes[at] === COMMA ||
    endsLine(bytes, at) ||
    (bytes[at] === SPACE && (IS_WORD[bytes[at + 1]] === 1 || bytes[at + 1] === COLON))
  );
}
