// Adds the tables that `.file`, `.loc` and the `.cfi_` directives have filled to their sections.
import { DwarfWriter } from "../../dwarf/writer.ts";
import { SECTION_FLAG, SECTION_TYPE } from "../../elf/types.ts";
import type { OutputSection } from "../sections.ts";
import type { TranslationUnit } from "../unit.ts";

export function writeLineTable(unit: TranslationUnit, start: number): void {
  const { lines, set, faults } = unit;
  const numbers = [...lines.files.keys()].filter((number) => number > 0).sort((a, b) => a - b);
  const missing = numbers.findIndex((number, index) => number !== index + 1) + 1;
  if (missing > 0) faults.add({ start, end: start, message: `no .file gives the number ${missing}` });
  const table = new DebugSection(unit, start, ".debug_line");
  let strings: DebugSection | undefined;
  const stringWriter = (): DwarfWriter => {
    strings = new DebugSection(unit, start, ".debug_line_str", SECTION_FLAG.M | SECTION_FLAG.S);
    return strings.out;
  };
  lines.write(table.out, stringWriter, set.objects.dwarf?.codeAlignment ?? 1);
  table.finish();
  strings?.finish();
}

export function writeCallFrames(unit: TranslationUnit, start: number): void {
  const { frames, set, faults } = unit;
  const { dwarf, addressSize } = set.objects;
  if (frames.open)
    faults.add({ start: frames.open.at, end: frames.open.at, message: "this frame has no .cfi_endproc" });
  for (const name of [".eh_frame", ".debug_frame"]) {
    if (dwarf === undefined || !frames.sections.has(name)) continue;
    const isForUnwinder = name === ".eh_frame";
    const table = new DebugSection(unit, start, name, isForUnwinder ? SECTION_FLAG.a : 0, addressSize);
    frames.write(table.out, dwarf, isForUnwinder);
    table.finish();
  }
}

/** Plain bytes hold only code, so there it writes nothing. */
class DebugSection {
  readonly out: DwarfWriter;
  private readonly unit: TranslationUnit;
  private readonly start: number;
  private readonly section: OutputSection | undefined;

  constructor(unit: TranslationUnit, start: number, name: string, flags = 0, alignment = 1) {
    const kind = { type: SECTION_TYPE.progbits, flags, entrySize: flags & SECTION_FLAG.M ? 1 : 0 };
    const section = unit.isLinked ? unit.sections.named(name, start, kind) : undefined;
    if (section) {
      section.alignment = Math.max(section.alignment, alignment);
      section.buffer.fill(Uint8Array.of(0), -section.size & (alignment - 1));
    }
    const { objects, conventions } = unit.set;
    this.out = new DwarfWriter(section ?? this, section?.size ?? 0, objects.addressSize, conventions.bigEndian);
    this.unit = unit;
    this.start = start;
    this.section = section;
  }

  finish(): void {
    const { section, out, start, unit } = this;
    if (section === undefined) return;
    section.buffer.append(Uint8Array.from(out.bytes), out.bytes.length);
    for (const { offset, size, isRelative, term } of out.links) {
      const rule = unit.set.objects.dataRelocations.find(
        (each) => each.size === size && each.relative === isRelative && each.suffix === "",
      );
      if (rule === undefined) {
        const wanted = `${isRelative ? "relative " : ""}relocation of ${size} bytes`;
        unit.faults.add({
          start,
          end: start,
          message: `${section.name} needs a ${wanted}, and ${unit.set.name} has none`,
        });
        return;
      }
      section.relocations.push({ offset, type: rule.type, term });
    }
  }
}
