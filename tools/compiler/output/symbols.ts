// The directives that declare a symbol to the assembler.

/** Its names are spelt as in assembly, with quotes where they are needed. */
export interface LinkedSymbol {
  readonly name: string;
  readonly binding: "global" | "weak" | "local";
  readonly visibility: "hidden" | "protected" | undefined;
  /** Undefined for `.text`. */
  readonly section: string | undefined;
  /** Its COMDAT group, of which the linker keeps one copy. */
  readonly group: string | undefined;
  /** In bytes. */
  readonly alignment: number;
}

export function isOrdinary({ binding, visibility, section, alignment }: LinkedSymbol): boolean {
  return binding !== "weak" && visibility === undefined && section === undefined && alignment === 1;
}

export function bindingOf({ name, binding, visibility }: LinkedSymbol): string {
  const bound = binding === "local" ? "" : `\t.${binding === "weak" ? "weak" : "globl"} ${name}\n`;
  return visibility ? `${bound}\t.${visibility} ${name}\n` : bound;
}

/** The lines that come before a function's code, down to its label. */
export function functionHeading(symbol: LinkedSymbol): string {
  const { name, section, group, alignment } = symbol;
  const flags = group ? `"axG",@progbits,${group},comdat` : '"ax",@progbits';
  const placed = section ? `\t.section ${section},${flags}\n` : "\t.text\n";
  const aligned = alignment > 1 ? `\t.p2align ${Math.log2(alignment)}\n` : "";
  return `${placed}${bindingOf(symbol)}${aligned}\t.type ${name},@function\n${name}:`;
}

export function functionEnding({ name }: LinkedSymbol): string {
  return `\t.size ${name}, .-${name}`;
}

/** A second name, which takes the type of the first. */
export function printAlias(alias: LinkedSymbol, target: LinkedSymbol): string {
  return `${bindingOf(alias)}\t.set ${alias.name}, ${target.name}\n`;
}
