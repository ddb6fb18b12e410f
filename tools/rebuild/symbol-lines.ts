// What the source says about symbols, apart from where their labels stand.
import { expressionOf, quoted } from "../disassembler/references.ts";
import { loadUleb128 } from "../elf/integers.ts";
import type { ElfSymbol } from "../elf/reader.ts";
import { BINDING, SECTION_TYPE, SPECIAL_SECTION, SYMBOL_TYPE, VISIBILITY } from "../elf/types.ts";
import { stringLiteral } from "./data-lines.ts";
import type { Labels } from "./labels.ts";
import type { RebuiltObject } from "./object.ts";

const TYPES = new Map<number, string>(
  (["function", "object", "tls_object"] as const).map((name) => [SYMBOL_TYPE[name], name]),
);
const VISIBILITIES = new Map<number, string>(Object.entries(VISIBILITY).map(([name, value]) => [value, name]));

export class SymbolLines {
  private readonly object: RebuiltObject;
  private readonly labels: Labels;

  constructor(object: RebuiltObject, labels: Labels) {
    this.object = object;
    this.labels = labels;
  }

  /** Its binding, visibility and type. */
  declaration(symbol: ElfSymbol, visibility = symbol.visibility): string[] {
    const { binding, type } = symbol;
    const name = quoted(this.labels.nameOf(symbol));
    const lines: string[] = [];
    if (binding !== BINDING.local) lines.push(`\t${binding === BINDING.weak ? ".weak" : ".globl"} ${name}`);
    if (visibility !== 0) lines.push(`\t.${VISIBILITIES.get(visibility)} ${name}`);
    if (TYPES.has(type)) lines.push(`\t.type ${name},@${TYPES.get(type)}`);
    else if (type !== SYMBOL_TYPE.notype) this.object.warn(`the symbol '${symbol.name}' loses its type, ${type}`);
    if (binding > BINDING.weak) this.object.warn(`the symbol '${symbol.name}' loses its binding, ${binding}`);
    return lines;
  }

  /** The symbols that no label defines. They come last, so that no instruction takes one for a keyword's value. */
  unplaced(): string[] {
    const { object } = this;
    const lines = object.symbols.flatMap((symbol) => (object.isPlaced(symbol) ? [] : this.unplacedSymbol(symbol)));
    for (const { type, bytes } of object.elf.sections) {
      if (type !== SECTION_TYPE.addrsig) continue;
      lines.push("\t.addrsig");
      for (let at = 0; at < bytes.length; ) {
        const [index, end] = loadUleb128(bytes, at);
        const symbol = object.elf.symbols[index - 1];
        if (symbol) lines.push(`\t.addrsig_sym ${quoted(this.labels.nameOf(symbol))}`);
        at = end;
      }
    }
    return lines;
  }

  private unplacedSymbol(symbol: ElfSymbol): string[] {
    const { object, labels } = this;
    const { type, specialSection, address, size } = symbol;
    const name = quoted(labels.nameOf(symbol));
    if (type === SYMBOL_TYPE.file) return [`\t.file ${stringLiteral(new TextEncoder().encode(symbol.name))}`];
    const section = object.sectionOf(symbol);
    // The linker's own symbols are in its own sections, and a group's name is in the group.
    if (section !== undefined && !object.isGiven(section)) return [];
    const lines = this.declaration(symbol);
    if (section !== undefined) {
      const start = labels.localAt(section, section.address);
      lines.push(`\t.set ${name}, ${expressionOf(start, "", BigInt(address - section.address))}`);
    } else if (specialSection === SPECIAL_SECTION.absolute) {
      lines.push(`\t.set ${name}, ${symbol.exactValue ?? address}`);
    } else if (specialSection !== SPECIAL_SECTION.undefined) {
      return [...lines, this.common(symbol, name)];
    }
    return size > 0 ? [...lines, `\t.size ${name}, ${size}`] : lines;
  }

  /** Its value is its alignment. */
  private common({ specialSection, address: alignment, size, name: given }: ElfSymbol, name: string): string {
    const { directives, commonAlignmentIsExponent } = this.object.codec.instructionSet.objects;
    const own = directives.find((each) => each.kind === "common" && each.sectionIndex === specialSection);
    if (own) return `\t${own.name} ${name}, ${size}, ${alignment}`;
    if (specialSection !== SPECIAL_SECTION.common)
      this.object.warn(
        `the symbol '${given}' becomes a plain common one, and loses its section index, ${specialSection}`,
      );
    return `\t.comm ${name}, ${size}, ${commonAlignmentIsExponent ? Math.log2(alignment || 1) : alignment}`;
  }
}
