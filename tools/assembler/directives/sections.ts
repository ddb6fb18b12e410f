// Directives that choose the section which statements go to.
import type { Input } from "../../../runtime/operands/input.ts";
import { type ObjectConventions, SECTION_FLAG, SECTION_TYPE } from "../../elf/types.ts";
import { MOST_SECTIONS } from "../../elf/writer.ts";
import { type SectionKind, usualKind } from "../sections.ts";
import type { TranslationUnit } from "../unit.ts";
import {
  type Directive,
  type Directives,
  readKeyword,
  readName,
  readNumber,
  readString,
  readText,
  startsString,
} from "./arguments.ts";

const { progbits, nobits, note, init_array, fini_array } = SECTION_TYPE;
const FLAGS = new Map(Object.entries(SECTION_FLAG));
const FLAG_WORDS = Object.entries({ alloc: "a", write: "w", execinstr: "x", tls: "T" });
const COMMENT: SectionKind = { type: progbits, flags: SECTION_FLAG.M | SECTION_FLAG.S, entrySize: 1 };

export const SECTION_DIRECTIVES: Directives = {
  ".text": usual(".text"),
  ".data": usual(".data"),
  ".bss": usual(".bss"),
  ".rodata": usual(".rodata"),
  ".tdata": usual(".tdata"),
  ".tbss": usual(".tbss"),
  ".section": section,
  ".pushsection": (unit, start) => {
    const { stack, current, previous } = unit.sections;
    stack.push({ current, previous });
    return section(unit, start);
  },
  ".popsection": ({ input, sections }, start) => {
    const outer = sections.stack.pop();
    if (outer === undefined) return input.reject(start, "has no .pushsection before it");
    Object.assign(sections, outer);
    return input.expectEnd();
  },
  ".previous": ({ input, sections }, start) => {
    if (sections.previous === undefined) return input.reject(start, "has no change of section before it");
    sections.enter(sections.previous);
    return input.expectEnd();
  },
  ".ident": ({ input, sections, isLinked }, start) => {
    const text = readString(input);
    if (text === undefined) return false;
    if (!isLinked) return input.expectEnd();
    const { buffer } = sections.named(".comment", start, COMMENT);
    // The section starts with an empty string.
    const lead = buffer.length === 0 ? 1 : 0;
    const bytes = new Uint8Array(lead + text.length + 1);
    bytes.set(text, lead);
    buffer.append(bytes, bytes.length);
    return input.expectEnd();
  },
};

function usual(name: string): Directive {
  const kind = usualKind(name);
  return ({ input, sections }, start) => {
    sections.enter(sections.named(name, start, kind));
    return input.expectEnd();
  };
}

/** `.section name[, "flags"[, @type[, entry size][, group, comdat][, unique, number]]]` */
function section({ input, sections, set }: TranslationUnit, start: number): boolean {
  const name = readSectionName(input);
  if (name === undefined) return false;
  const isDescribed = input.accept(",");
  const kind = isDescribed ? readKind(input, usualKind(name), set.objects.sectionFlags) : usualKind(name);
  if (kind === undefined) return false;
  const isUnique = input.accept(",");
  const unique = !isUnique ? -1 : input.expect("unique") && input.expect(",") && readNumber(input, 0, 2 ** 32);
  if (typeof unique !== "number" || !input.expectEnd()) return false;
  if (sections.count > MOST_SECTIONS) return input.reject(start, `goes past the limit of ${MOST_SECTIONS} sections`);
  const found = sections.named(name, start, kind, unique);
  const isSame =
    found.kind.type === kind.type && found.kind.flags === kind.flags && found.kind.entrySize === kind.entrySize;
  if (isDescribed && !isSame) return input.reject(start, "changes the section's flags or type");
  sections.enter(found);
  return true;
}

function readSectionName(input: Input): string | undefined {
  if (startsString(input)) return readText(input);
  let name = readName(input);
  while (name !== undefined && input.startsWith("-")) {
    input.at++;
    name += `-${input.symbol() ?? ""}`;
  }
  return name;
}

/** `#alloc, #write` and so on, as their letters. */
function readFlagWords(input: Input): string | undefined {
  let letters = "";
  do {
    const found = input.expect("#") ? FLAG_WORDS.find(([word]) => input.expect(word)) : undefined;
    if (found === undefined) return undefined;
    letters += found[1];
  } while (input.accept(","));
  return letters;
}

function readKind(
  input: Input,
  usual: SectionKind,
  ownFlags: ObjectConventions["sectionFlags"],
): SectionKind | undefined {
  input.peek();
  const start = input.at;
  const letters = input.startsWith("#") ? readFlagWords(input) : readText(input);
  if (letters === undefined) return undefined;
  let { flags } = usual;
  for (const letter of letters) {
    const flag = ownFlags?.findLast(([own]) => own === letter)?.[1] ?? FLAGS.get(letter);
    if (flag === undefined) return void input.reject(start, `has the flag '${letter}', which is not supported`);
    flags |= flag;
  }
  const type = input.accept(",") ? readKeyword(input, { progbits, nobits, note, init_array, fini_array }) : usual.type;
  if (type === undefined) return undefined;
  const entrySize = flags & SECTION_FLAG.M ? input.expect(",") && readNumber(input, 1, 2 ** 31) : 0;
  if (typeof entrySize !== "number") return undefined;
  if ((flags & SECTION_FLAG.G) === 0) return { type, flags, entrySize };
  const group = input.expect(",") ? readName(input) : undefined;
  return group !== undefined && input.expect(",") && input.expect("comdat")
    ? { type, flags, entrySize, group }
    : undefined;
}
