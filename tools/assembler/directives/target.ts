// The directives that a description declares.

import { remember } from "../../../runtime/memo.ts";
import { code } from "../../../runtime/text/characters.ts";
import { leb128, storeInteger } from "../../elf/integers.ts";
import type { TargetDirective } from "../../elf/types.ts";
import type { TranslationUnit } from "../unit.ts";
import { readNumber, readString, readText, startsString } from "./arguments.ts";
import { common } from "./symbols.ts";

type Kind<K> = Extract<TargetDirective, { kind: K }>;

/** Starts the attributes that hold for the whole file. */
const FILE_TAG = 1;

export function runTargetDirective(directive: TargetDirective, unit: TranslationUnit, start: number): boolean {
  if (directive.kind === "processor") return processor(directive, unit);
  if (directive.kind === "hint")
    return unit.input.atEnd() || (readNumber(unit.input, 0, 2 ** 31) !== undefined && unit.input.expectEnd());
  if (directive.kind === "common") return common(false, directive)(unit, start);
  if (directive.kind === "abiVersion") return abiVersion(directive, unit);
  return directive.kind === "attribute" && attribute(directive, unit, start);
}

function processor({ prefixes, options }: Kind<"processor">, unit: TranslationUnit): boolean {
  const { input, set } = unit;
  input.peek();
  const start = input.at;
  const text = readText(input);
  if (text === undefined) return false;
  const name = prefixes.map((prefix) => prefix + set.name).find((each) => text.startsWith(each));
  let rest = text.slice(name?.length);
  for (const [option, mask, flags] of options) {
    if (!rest.startsWith(option)) continue;
    if ((unit.flags & mask) === 0) return input.reject(start, `has '${option}', which ${set.name} does not take`);
    const earlier = options.find((other) => other[1] === mask && other[2] === (unit.flags & mask))?.[0] ?? option;
    if (earlier !== option) return input.reject(start, `has '${option}', but this is being assembled for '${earlier}'`);
    unit.flags = ((unit.flags & ~mask) | flags) >>> 0;
    rest = rest.slice(option.length);
  }
  if (name !== undefined && rest === "") return input.expectEnd();
  return input.reject(start, `is not what is being assembled for, "${prefixes[0]}${set.name}"`);
}

function abiVersion({ first, last, bias }: Kind<"abiVersion">, unit: TranslationUnit): boolean {
  const version = readNumber(unit.input, first, last);
  if (version !== undefined) unit.abiVersion = version + bias;
  return version !== undefined && unit.input.expectEnd();
}

/** A tag that is given again takes the later value. */
function attribute(directive: Kind<"attribute">, unit: TranslationUnit, start: number): boolean {
  const { input } = unit;
  const tag = readNumber(input, 0, 2 ** 31 - 1);
  if (tag === undefined || !input.expect(",")) return false;
  const value = startsString(input) ? readString(input) : readNumber(input, 0, 2 ** 31 - 1);
  if (value === undefined || !input.expectEnd()) return false;
  if (!unit.isLinked) return true;
  const attributes = remember(unit.attributes, directive.section, () => {
    unit.endings.push(() => writeAttributes(directive, unit, start));
    return new Map();
  });
  attributes.set(tag, [...leb128(tag), ...(typeof value === "number" ? leb128(value) : [...value, 0])]);
  return true;
}

/** The section is `A`, a length, the vendor, a tag and a length again, and then the attributes. */
function writeAttributes(
  { vendor, section, sectionType }: Kind<"attribute">,
  unit: TranslationUnit,
  start: number,
): void {
  const { bigEndian } = unit.set.conventions;
  const opening = [code("A"), 0, 0, 0, 0, ...Array.from(vendor, code), 0, FILE_TAG, 0, 0, 0, 0];
  const bytes = Uint8Array.from([opening, ...(unit.attributes.get(section)?.values() ?? [])].flat());
  const tagAt = opening.length - 5;
  storeInteger(bytes, 1, 4, BigInt(bytes.length - 1), bigEndian);
  storeInteger(bytes, tagAt + 1, 4, BigInt(bytes.length - tagAt), bigEndian);
  unit.sections.named(section, start, { type: sectionType, flags: 0, entrySize: 0 }).buffer.append(bytes, bytes.length);
}
