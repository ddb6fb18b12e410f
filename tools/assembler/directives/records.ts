// A block of named settings that fill a record of bits. It gets its room at once, and its bits when all symbols are known.
import { didYouMean } from "../../../runtime/diagnostics/index.ts";
import { code } from "../../../runtime/text/characters.ts";
import { BINDING, SYMBOL_TYPE, VISIBILITY } from "../../elf/types.ts";
import type { RecordDirective } from "../dialect.ts";
import type { Formulas } from "../formula.ts";
import { RecordPacker } from "../record-values.ts";
import { addressOf, isTemporary, type VariableValue } from "../symbol-table.ts";
import type { TranslationUnit } from "../unit.ts";
import { type Directive, readName } from "./arguments.ts";
import { type Block, findBlock } from "./blocks.ts";
import { readValue } from "./symbols.ts";

const HASH = code("#");

export function recordDirective(record: RecordDirective, formulas: Formulas): Directive {
  const settings = new Map<string, number>();
  for (const [index, { name, isSetting }] of record.fields.entries())
    if (isSetting) settings.set(record.prefix + name, index);
  const packer = new RecordPacker(record, formulas);
  return (unit, start) => {
    const { input, sections, symbols, faults } = unit;
    const subject = readName(input);
    const heading = { start, end: input.at };
    const isNamed = unit.attempt(() => (subject === undefined ? input.expected("a name") : input.expectEnd()));
    const block = findBlock(unit, record.name, start);
    if (block === undefined) return true;
    const after = input.at;
    const given = readSettings(unit, record, settings, block);
    input.at = heading.end;
    const section = sections.current;
    const address = section.size;
    if (subject !== undefined && isNamed) defineSymbol(unit, record, subject, start);
    section.buffer.fill(Uint8Array.of(0), record.size);
    input.at = after;
    if (subject === undefined || given === undefined) return true;

    unit.endings.push(() => {
      const bytes = packer.pack(unit, given, heading);
      if (bytes !== undefined) section.place(address, bytes, bytes.length);
      if (record.links.length === 0) return;
      input.at = heading.end;
      const target = symbols.lookUp(subject, true);
      if (!unit.isLinked) faults.add({ ...heading, message: `'${record.name}' needs a linker: use --format elf` });
      else if (target?.base === undefined || target.minus || (isTemporary(subject) && !target.base.section))
        faults.add({ ...heading, message: `'${subject}' must be a label` });
      else {
        for (const { offset, type } of record.links) {
          const term = { ...target, value: target.value + BigInt(offset) };
          section.relocations.push({ offset: address + offset, type, term });
        }
      }
    });
    return input.expectEnd();
  };
}

/** By the index of their field. Undefined if a line is wrong. */
function readSettings(
  unit: TranslationUnit,
  { name: directive, prefix, absent, fields }: RecordDirective,
  settings: ReadonlyMap<string, number>,
  block: Block,
): (VariableValue | undefined)[] | undefined {
  const { input } = unit;
  const given = new Array<VariableValue | undefined>(fields.length).fill(undefined);
  const readSetting = (): boolean => {
    const start = input.at;
    const written = input.symbol();
    if (written === undefined) return input.expected(`a setting of ${directive}`);
    const index = settings.get(written) ?? settings.get(written.toLowerCase());
    if (index === undefined) {
      const word = written.toLowerCase();
      const isElsewhere = word.startsWith(prefix) && absent.includes(word.slice(prefix.length));
      const reason = `is not a setting of ${directive}`;
      return input.reject(
        start,
        isElsewhere ? `${reason} on ${unit.set.name}` : reason + didYouMean(word, settings.keys()),
      );
    }
    if (given[index] !== undefined) return input.reject(start, "is already set");
    given[index] = readValue(unit);
    return given[index] !== undefined;
  };
  let isRight = true;
  for (input.at = block.start; input.at < block.end; input.nextLine()) {
    if (!input.atEnd() && input.peek() !== HASH && input.at < block.end && !unit.attempt(readSetting)) isRight = false;
  }
  return isRight ? given : undefined;
}

function defineSymbol(
  unit: TranslationUnit,
  { suffix, size, protectsSymbol }: RecordDirective,
  subject: string,
  at: number,
): void {
  const { symbols } = unit;
  const section = unit.sections.current;
  const described = symbols.entry(subject);
  const entry = symbols.entry(subject + suffix);
  entry.binding = described.binding ?? (described.definedAt < 0 ? BINDING.global : BINDING.local);
  entry.visibility = described.visibility;
  entry.type = SYMBOL_TYPE.object;
  entry.size = symbols.valueOf(at, { value: BigInt(size), pending: false });
  unit.define(entry.name, at, symbols.valueOf(at, addressOf(entry.name, section, section.size)), true);
  if (protectsSymbol) described.visibility ||= VISIBILITY.protected;
}
