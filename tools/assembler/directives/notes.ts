// A block of YAML that becomes an ELF note.

import { storeInteger } from "../../elf/integers.ts";
import { messagePack } from "../../elf/message-pack.ts";
import { SECTION_FLAG, SECTION_TYPE } from "../../elf/types.ts";
import { packCompiledYaml } from "../compiled-yaml.ts";
import type { NoteDirective } from "../dialect.ts";
import type { TranslationUnit } from "../unit.ts";
import { readDocument } from "../yaml-document.ts";
import type { Directive } from "./arguments.ts";
import { type Block, findBlock } from "./blocks.ts";

const ALIGNMENT = 4;
const HEADER_SIZE = 12;
/** A string in either kind of quotes, or a comment of YAML's own. */
const VERBATIM = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\n]*'?|#.*`;
const encoder = new TextEncoder();

export function noteDirective(note: NoteDirective): Directive {
  return (unit, start) => {
    const { input } = unit;
    unit.attempt(() => input.expectEnd());
    const block = findBlock(unit, note.name, start);
    if (block === undefined) return true;
    const clean = commentRemover(unit);
    const content =
      packCompiledYaml(input.bytes.subarray(block.start, block.end), note.shape, clean) ??
      packAnyYaml(unit, block, note, clean);
    if (content !== undefined) addNote(unit, start, note, content);
    return input.expectEnd();
  };
}

function packAnyYaml(
  { input, faults }: TranslationUnit,
  { start, end }: Block,
  { shape }: NoteDirective,
  clean: (text: string) => string,
): Uint8Array | undefined {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(input.bytes.subarray(start, end));
  const byteAt = (index: number): number => Math.min(start + encoder.encode(text.slice(0, index)).length, end);
  const report = (from: number, to: number, message: string): void =>
    faults.add({ start: byteAt(from), end: byteAt(to), message });
  const damage = text.indexOf("\ufffd");
  if (damage >= 0) return void report(damage, damage, "YAML must be UTF-8");
  return messagePack(readDocument(clean(text.replace(/\r(?!\n)/g, "\n")), shape, report));
}

/** The assembler's comments become blanks, so that everything else keeps its place. */
function commentRemover({ set }: TranslationUnit): (text: string) => string {
  const starters = set.conventions.comments.map((comment) => comment.replace(/\W/g, "\\$&")).join("|");
  const pattern = new RegExp(`${VERBATIM}|((?:${starters}).*)`, "g");
  return (text) => text.replace(pattern, (all, comment) => (comment ? " ".repeat(all.length) : all));
}

function addNote(
  { sections, set }: TranslationUnit,
  start: number,
  { owner, type }: NoteDirective,
  content: Uint8Array,
): void {
  const padded = (size: number): number => size + (-size & (ALIGNMENT - 1));
  const name = encoder.encode(`${owner}\0`);
  const bytes = new Uint8Array(HEADER_SIZE + padded(name.length) + padded(content.length));
  for (const [index, word] of [name.length, content.length, type].entries())
    storeInteger(bytes, 4 * index, 4, BigInt(word), set.conventions.bigEndian);
  bytes.set(name, HEADER_SIZE);
  bytes.set(content, HEADER_SIZE + padded(name.length));
  const section = sections.named(".note", start, { type: SECTION_TYPE.note, flags: SECTION_FLAG.a, entrySize: 0 });
  section.alignment = Math.max(section.alignment, ALIGNMENT);
  section.buffer.append(bytes, bytes.length);
}
