// Directives that define symbols, or say what the linker should know of them.

import type { Input } from "../../../runtime/operands/input.ts";
import { numberValue } from "../../../runtime/text/small-values.ts";
import { BINDING, SPECIAL_SECTION, SYMBOL_TYPE, VISIBILITY } from "../../elf/types.ts";
import { addressOf, type SymbolEntry, type VariableValue } from "../symbol-table.ts";
import { LARGEST_SECTION, type TranslationUnit } from "../unit.ts";
import { type Directive, type Directives, readAlignment, readKeyword, readName, readNumber } from "./arguments.ts";

const { notype, object, tls_object } = SYMBOL_TYPE;

export const SYMBOL_DIRECTIVES: Directives = {
  ".set": set,
  ".equ": set,
  ".equiv": (unit, start) => {
    const name = readName(unit.input);
    const value = name !== undefined && unit.input.expect(",") ? readValue(unit) : undefined;
    if (name !== undefined && value !== undefined) unit.define(name, start, value, true);
    return value !== undefined;
  },
  ".globl": mark({ binding: BINDING.global }),
  ".global": mark({ binding: BINDING.global }),
  ".weak": mark({ binding: BINDING.weak }),
  ".local": mark({ binding: BINDING.local }),
  ".internal": mark({ visibility: VISIBILITY.internal }),
  ".hidden": mark({ visibility: VISIBILITY.hidden }),
  ".protected": mark({ visibility: VISIBILITY.protected }),
  ".type": ({ input, symbols }) => {
    const name = readName(input);
    if (name === undefined) return false;
    input.accept(",");
    const type = readSymbolType(input);
    if (type === undefined) return false;
    const entry = symbols.entry(name);
    // The more specific type wins, and that is the one with the higher number.
    entry.type = Math.max(entry.type ?? 0, type);
    return input.expectEnd();
  },
  ".size": (unit) => {
    const name = readName(unit.input);
    const size = name !== undefined && unit.input.expect(",") ? readValue(unit) : undefined;
    if (name !== undefined) unit.symbols.entry(name).size = size;
    return size !== undefined;
  },
  ".comm": common(false),
  ".lcomm": common(true),
  // A name that is never defined is another object's anyway.
  ".extern": mark({}),
  // In ELF, all that it does is to list the symbol.
  ".no_dead_strip": ({ input, symbols }) => {
    do {
      const name = readName(input);
      if (name === undefined) return false;
      symbols.entry(name).type ??= notype;
    } while (input.accept(","));
    return input.expectEnd();
  },
  ".addrsig": (unit) => {
    unit.listsAddresses = true;
    return unit.input.expectEnd();
  },
  ".addrsig_sym": ({ input, significant }) => {
    const name = readName(input);
    if (name !== undefined) significant.push(name);
    return name !== undefined && input.expectEnd();
  },
};

const TYPES = { function: SYMBOL_TYPE.function, object, tls_object, notype };
const TYPE_SPELLINGS = new Map(
  Object.entries({ ...TYPES, STT_FUNC: TYPES.function, STT_OBJECT: object, STT_TLS: tls_object, STT_NOTYPE: notype }),
);

/** `@function`, `"function"` or `STT_FUNC`, and so on. */
function readSymbolType(input: Input): number | undefined {
  const { at } = input;
  const word = input.symbol();
  const type = TYPE_SPELLINGS.get(word ?? "");
  if (type === undefined) input.at = at;
  return type ?? readKeyword(input, TYPES);
}

function set(unit: TranslationUnit, start: number): boolean {
  const name = readName(unit.input);
  return name !== undefined && unit.input.expect(",") && assign(unit, name, start);
}

/** Reads a variable's value, which fills the rest of the line. */
export function assign(unit: TranslationUnit, name: string, start: number): boolean {
  const value = readValue(unit);
  if (value !== undefined) unit.define(name, start, value, false);
  return value !== undefined;
}

export function readValue(unit: TranslationUnit): VariableValue | undefined {
  return readExpressionValue(unit, true);
}

/** Reads an expression that may name later symbols. */
export function readExpressionValue({ input, symbols }: TranslationUnit, isLast = false): VariableValue | undefined {
  input.peek();
  const start = input.at;
  symbols.allowsPending = true;
  const isPlain = input.plainInteger();
  const isRead = isPlain || input.anyTerm();
  symbols.allowsPending = false;
  if (!isRead) return void input.expected("a number or a symbol");
  const end = input.at;
  if (isLast && !input.expectEnd()) return undefined;
  input.at = end;
  return symbols.valueOf(start, isPlain ? numberValue(input.value) : input.term);
}

function mark(properties: Partial<Pick<SymbolEntry, "binding" | "visibility">>): Directive {
  return ({ input, symbols }) => {
    do {
      input.peek();
      const start = input.at;
      const name = readName(input);
      if (name === undefined) return false;
      const entry = symbols.entry(name);
      const { binding = entry.binding } = properties;
      if (binding !== (entry.binding ?? binding) && binding !== BINDING.weak)
        return input.reject(start, "already has another binding");
      entry.binding = binding;
      entry.visibility = properties.visibility ?? entry.visibility;
    } while (input.accept(","));
    return input.expectEnd();
  };
}

/** `.comm name, size[, alignment]`. The linker places a global one, and a local one goes in .bss. */
export function common(isLocal: boolean, special?: { sectionIndex: number; alignment: number }): Directive {
  return (unit, start) => {
    const { input, symbols, sections } = unit;
    const name = readName(input);
    const size = name !== undefined && input.expect(",") ? readNumber(input, 0, LARGEST_SECTION) : undefined;
    const isExponent = !isLocal && !special && unit.set.objects.commonAlignmentIsExponent === true;
    const alignment =
      size !== undefined && input.accept(",") ? readAlignment(input, isExponent) : (special?.alignment ?? 1);
    if (name === undefined || size === undefined || alignment === undefined || !input.expectEnd()) return false;
    const entry = symbols.entry(name);
    entry.type = object;
    entry.size = symbols.valueOf(start, { value: BigInt(size), pending: false });
    if (special || (!isLocal && entry.binding !== BINDING.local)) {
      entry.binding ??= BINDING.global;
      entry.common = { section: special?.sectionIndex ?? SPECIAL_SECTION.common, alignment };
      unit.define(name, start, undefined, true);
      return true;
    }
    entry.binding = BINDING.local;
    const bss = sections.named(".bss", start);
    const gap = -bss.size & (alignment - 1);
    bss.alignment = Math.max(bss.alignment, alignment);
    unit.define(name, start, symbols.valueOf(start, addressOf(name, bss, bss.size + gap)), true);
    return unit.fill(start, Uint8Array.of(0), gap + size, bss);
  };
}
