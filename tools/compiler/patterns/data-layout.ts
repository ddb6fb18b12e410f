// The sizes and alignments of types in memory, from a string in the notation of LLVM's `target datalayout`.

/** What LLVM assumes where a layout does not say. */
const DEFAULTS = "e-p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-a:0";
const SPECIFICATION = /^([pifva])(\d*)((?::\d+)+)$/;
/** Mangling, native widths, and the address spaces and alignments of things that selection does not make. */
const UNUSED = /^(m:.|ni?:?[\d:]+|[SAGP]\d+|F[in]\d+|)$/;

export class DataLayout {
  isBigEndian = false;
  /** By `p0`, `i32` and so on: the numbers that follow, in bits. */
  private readonly entries = new Map<string, readonly number[]>();

  constructor(text: string) {
    for (const part of `${DEFAULTS}-${text}`.split("-")) {
      if (part === "e" || part === "E") this.isBigEndian = part === "E";
      const [, letter, number, rest] = SPECIFICATION.exec(part) ?? [];
      if (letter) this.entries.set(letter + Number(number), numbersOf(rest));
    }
  }

  /** `indexBits` is the width of the arithmetic on its addresses. */
  pointer(addressSpace: number): { bits: number; alignment: number; indexBits: number } {
    const [bits, alignment, , indexBits = bits] = this.entries.get(`p${addressSpace}`) ?? this.entries.get("p0") ?? [];
    return { bits, alignment: alignment / 8, indexBits };
  }

  /** In bytes. The letter is `i`, `f`, `v` for a vector, or `a` for a structure. */
  alignment(letter: string, bits: number): number {
    let entry = this.entries.get(letter + bits);
    if (entry === undefined && letter === "i") {
      // An integer is aligned as the next wider one that is listed, or else as the widest.
      const widths = [...this.entries.keys()].filter((key) => key[0] === "i").map((key) => Number(key.slice(1)));
      const wider = widths.filter((width) => width > bits);
      entry = this.entries.get(`i${wider.length > 0 ? Math.min(...wider) : Math.max(...widths)}`);
    }
    return entry ? Math.max(1, entry[0] / 8) : 2 ** Math.ceil(Math.log2(Math.ceil(bits / 8)));
  }

  /** The first part of another layout that says something else than this one. */
  firstConflict(text: string): string | undefined {
    return text.split("-").find((part) => {
      if (part === "e" || part === "E") return this.isBigEndian !== (part === "E");
      const [, letter, number, rest] = SPECIFICATION.exec(part) ?? [];
      if (letter === undefined) return !UNUSED.test(part);
      const [first, second] = numbersOf(rest);
      if (letter !== "p") return Math.max(1, first / 8) !== this.alignment(letter, Number(number));
      const { bits, alignment } = this.pointer(Number(number));
      return first !== bits || second !== 8 * alignment;
    });
  }
}

function numbersOf(text: string): number[] {
  return text.slice(1).split(":").map(Number);
}
