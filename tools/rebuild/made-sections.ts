// Sections that directives of their own make: notes, build attributes and the compiler's name.

import type { NoteDirective } from "../assembler/dialect.ts";
import { closerOf } from "../assembler/dialect.ts";
import { loadUleb128, sameBytes } from "../elf/integers.ts";
import { unpackMessage } from "../elf/message-pack.ts";
import type { ElfSection } from "../elf/reader.ts";
import { SECTION_TYPE } from "../elf/types.ts";
import { stringLiteral, stringsIn } from "./data-lines.ts";
import type { RebuiltObject } from "./object.ts";
import { yamlLines } from "./yaml-writer.ts";

const NOTE_HEADER = 12;

/** The directives that make all of a section, if there are such. */
export function directivesFor(object: RebuiltObject, section: ElfSection): string[] | undefined {
  if (section.name === ".comment") return identLines(object, section);
  const candidates =
    section.type === SECTION_TYPE.note ? [noteLines(object, section)] : attributeLines(object, section);
  return candidates.find((lines) => {
    const made = lines && object.assembled(lines.join("\n"))?.sections.find(({ name }) => name === section.name);
    return made !== undefined && made.flags === section.flags && sameBytes(made.bytes, section.bytes);
  });
}

/** A linker puts the strings in an order of its own, and an assembler starts with an empty one. */
function identLines({ isLinked }: RebuiltObject, { bytes }: ElfSection): string[] | undefined {
  const strings = stringsIn(bytes);
  if (strings === undefined || (!isLinked && (bytes[0] !== 0 || strings.length < 2))) return undefined;
  const given = isLinked ? strings.filter(({ length }) => length > 0) : strings.slice(1);
  return given.map((text) => `\t.ident ${stringLiteral(text)}`);
}

function noteLines(object: RebuiltObject, section: ElfSection): string[] | undefined {
  const { bytes, address } = section;
  const blocks: string[][] = [];
  for (let at = 0; at < bytes.length; ) {
    const [ownerSize, size, type] = [0, 4, 8].map((field) =>
      Number(object.integerAt(section, address + at + field, 4)),
    );
    const start = at + NOTE_HEADER + padded(ownerSize);
    const owner = new TextDecoder().decode(bytes.subarray(at + NOTE_HEADER, at + NOTE_HEADER + ownerSize - 1));
    const isIt = (each: NoteDirective): boolean => each.owner === owner && each.type === type;
    const note = object.codec.instructionSet.dialect?.notes.find(isIt);
    const value = note && unpackMessage(bytes.subarray(start, start + size));
    if (note === undefined || value === undefined) return undefined;
    blocks.push([`\t${note.name}`, "---", ...yamlLines(value), "...", `\t${closerOf(note.name)}`]);
    at = start + padded(size);
  }
  return blocks.length > 0 ? blocks.flat() : undefined;
}

function padded(size: number): number {
  return size + (-size & 3);
}

/** The section does not say which values are strings. Either none is, or those with odd tags. */
function attributeLines({ codec }: RebuiltObject, { name, bytes }: ElfSection): string[][] {
  return codec.instructionSet.objects.directives.flatMap((directive) => {
    if (directive.kind !== "attribute" || directive.section !== name) return [];
    return [true, false].map((hasStrings) => {
      const lines: string[] = [];
      // Before the attributes are a version, a length, the vendor with its end, a tag and a length again.
      for (let at = 11 + directive.vendor.length; at < bytes.length; ) {
        const [tag, start] = loadUleb128(bytes, at);
        const stringEnd = hasStrings && tag % 2 === 1 ? bytes.indexOf(0, start) : -1;
        const [value, end] =
          stringEnd < 0 ? loadUleb128(bytes, start) : [stringLiteral(bytes.subarray(start, stringEnd)), stringEnd + 1];
        lines.push(`\t${directive.name} ${tag}, ${value}`);
        at = end;
      }
      return lines;
    });
  });
}
