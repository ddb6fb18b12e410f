import { remember } from "../../runtime/memo.ts";
import type { RelocationRule } from "../../runtime/operands/operand.ts";
import type { ExpressionValue } from "../../runtime/text/expression.ts";
import { SECTION_FLAG, SECTION_TYPE } from "../elf/types.ts";
import { ByteBuffer } from "./byte-buffer.ts";
import { SectionMapping } from "./mapping.ts";
import type { VariableValue } from "./symbol-table.ts";

export interface SectionKind {
  readonly type: number;
  readonly flags: number;
  readonly entrySize: number;
  /** The name of its COMDAT group. */
  readonly group?: string;
}

export interface PendingRelocation {
  readonly offset: number;
  readonly type: number;
  readonly term: ExpressionValue;
  /** Whether it names its symbol even where the section's start would do. */
  readonly keepsSymbol?: boolean;
}

const { a, w, x, T } = SECTION_FLAG;
const { progbits, nobits, note, init_array, fini_array, preinit_array } = SECTION_TYPE;
/** By the first word of a section's name. */
const USUAL_KINDS = new Map<string, readonly [type: number, flags: number]>([
  ["text", [progbits, a | x]],
  ["init", [progbits, a | x]],
  ["fini", [progbits, a | x]],
  ["rodata", [progbits, a]],
  ["data", [progbits, a | w]],
  ["bss", [nobits, a | w]],
  ["tdata", [progbits, a | w | T]],
  ["tbss", [nobits, a | w | T]],
  ["init_array", [init_array, a | w]],
  ["fini_array", [fini_array, a | w]],
  ["preinit_array", [preinit_array, a | w]],
  ["note", [note, 0]],
]);
/** `.init.x` is no code, `.data1` is data, and a note's name may go on in any way. */
const FIRST_WORD = /^\.(note|(?:ro)?data(?=1$)|(?!(?:init|fini)\.)[^.]+)/;

/** What a section of this name is, unless its directive says otherwise. */
export function usualKind(name: string): SectionKind {
  const usual = USUAL_KINDS.get(FIRST_WORD.exec(name)?.[1] ?? "");
  return { type: usual?.[0] ?? progbits, flags: usual?.[1] ?? 0, entrySize: 0 };
}

/** A section being assembled. */
export class OutputSection {
  readonly name: string;
  readonly kind: SectionKind;
  /** Where the source first names it. */
  readonly at: number;
  readonly buffer = new ByteBuffer();
  readonly mapping = new SectionMapping();
  readonly relocations: PendingRelocation[] = [];
  /** By address, the operands such as %pcrel_hi(x) that another instruction may name by their label. */
  readonly relativeOperands = new Map<number, { readonly value: VariableValue; readonly rule: RelocationRule }>();
  /** Its address, in plain bytes that are loaded at a known one. */
  start: number | undefined = undefined;
  alignment = 1;
  /** Zeros that count towards its size and take no memory, in a section that has no bytes in the file. */
  reserved = 0;

  constructor(name: string, kind: SectionKind, at: number) {
    this.name = name;
    this.kind = kind;
    this.at = at;
  }

  get size(): number {
    return this.buffer.length + this.reserved;
  }

  /** Replaces bytes that are already there. Where zeros are reserved, only whether all are zero matters. */
  place(address: number, bytes: Uint8Array, size: number): void {
    if (this.reserved === 0) this.buffer.overwrite(address, bytes, size);
    else if (bytes.subarray(0, size).some((byte) => byte !== 0)) this.buffer.append(bytes, size);
  }
}

/** All the sections, and the one that statements go to. */
export class Sections {
  current: OutputSection;
  previous: OutputSection | undefined = undefined;
  /** What `.pushsection` saved. */
  readonly stack: Pick<Sections, "current" | "previous">[] = [];
  private readonly byKey = new Map<string, OutputSection>();

  constructor() {
    this.current = this.named(".text", 0);
  }

  get count(): number {
    return this.byKey.size;
  }

  get all(): OutputSection[] {
    return [...this.byKey.values()];
  }

  /** `unique` tells apart sections that have one name. */
  named(name: string, at: number, kind = usualKind(name), unique = -1): OutputSection {
    return remember(this.byKey, `${name}\0${kind.group ?? ""}\0${unique}`, () => new OutputSection(name, kind, at));
  }

  enter(section: OutputSection): void {
    this.previous = this.current;
    this.current = section;
  }
}
