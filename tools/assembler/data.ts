import type { Input } from "../../runtime/operands/input.ts";
import { isSuffixOf, rejectSuffix } from "../../runtime/operands/relocatable.ts";
import type { ObjectConventions } from "../elf/types.ts";
import type { InstructionSet } from "./instruction-set.ts";

/** Directives that emit integers, and the size of each integer in bytes. */
export const DATA_DIRECTIVES: ReadonlyMap<string, number> = new Map([
  [".byte", 1],
  [".short", 2],
  [".long", 4],
  [".quad", 8],
  [".2byte", 2],
  [".4byte", 4],
  [".int", 4],
  [".8byte", 8],
  [".value", 2],
]);

/** Reads a list of integers, signed or unsigned, or addresses, that fills the rest of the line. */
export function readData(input: Input, size: number, set: InstructionSet): Uint8Array | undefined {
  const { address } = input;
  const bytes = readItems(input, size, set);
  input.address = address;
  return bytes;
}

function readItems(input: Input, size: number, set: InstructionSet): Uint8Array | undefined {
  const { address } = input;
  const bytes: number[] = [];
  if (input.atEnd()) return new Uint8Array();
  do {
    // In a list, `.` is the address of the item.
    input.address = address + bytes.length;
    input.peek();
    const start = input.at;
    if (!input.target()) {
      input.expected("a number");
      return undefined;
    }
    const isAddress = input.labels !== 0 && !input.toNumber();
    if (isAddress ? !link(input, start, bytes.length, size, set.objects) : !fits(input, start, size)) return undefined;
    for (let index = 0; index < size; index++) {
      const byte = set.conventions.bigEndian ? size - 1 - index : index;
      bytes.push(isAddress ? 0 : (byte < 4 ? input.low : input.high) >>> (8 * byte));
    }
  } while (input.accept(","));
  return input.expectEnd() ? new Uint8Array(bytes) : undefined;
}

/** Whether the integer just read fits in `size` bytes, signed or unsigned. */
export function fits(input: Input, start: number, size: number): boolean {
  const isWithin = size >= 8 || (input.value >= -(2 ** (8 * size - 1)) && input.value < 2 ** (8 * size));
  return isWithin || input.reject(start, `does not fit in ${8 * size} bits`);
}

function link(input: Input, start: number, offset: number, size: number, objects: ObjectConventions): boolean {
  const { term, links } = input;
  const { base, minus } = term;
  if (links === undefined) return false;
  const pair = objects.differenceRelocations?.find(([itemSize]) => itemSize === size);
  if (base && minus && !term.suffix && pair) {
    const common = { end: input.at, inLiteral: false };
    links.set(start, {
      ...common,
      term: { value: term.value + minus.offset, base, pending: false },
      rules: [{ type: pair[1], suffix: "", offset }],
    });
    const rules = [{ type: pair[2], suffix: "", offset }];
    links.set(start + 1, { ...common, term: { value: minus.offset, base: minus, pending: false }, rules });
    return true;
  }
  if (minus !== undefined && (base === undefined || minus.section !== input.symbols?.section))
    return input.reject(start, "subtracts an address that is not in this section");
  const sized = objects.dataRelocations.filter((rule) => rule.size === size && rule.relative === (minus !== undefined));
  const rule = sized.find(({ suffix }) => isSuffixOf(term.suffix, suffix));
  if (rule === undefined) return rejectSuffix(input, start, sized);
  // The linker subtracts the item's own address, and the text a label's.
  const value = minus === undefined ? term.value : term.value + BigInt(input.address);
  links.set(start, { term: { ...term, value }, end: input.at, rules: [{ ...rule, offset }], inLiteral: false });
  return true;
}
