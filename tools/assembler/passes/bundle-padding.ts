// As in llvm-mc, the bundle just before an alignment takes what it can of the padding, unless a label comes before
// its end. That is known only at the end, so such a bundle is read again then. Nothing else moves.
import type { FormOptions } from "../../../runtime/operands/input.ts";
import { code } from "../../../runtime/text/characters.ts";
import type { OutputSection } from "../sections.ts";
import type { TranslationUnit } from "../unit.ts";

/** A statement that is read again at the end. */
export interface Deferred {
  readonly at: number;
  readonly shift: number;
  readonly section: OutputSection;
  readonly address: number;
  readonly size: number;
  readonly forms: FormOptions;
}

const DOT = code(".");

export class BundlePadding {
  private readonly unit: TranslationUnit;
  private readonly deferred: Deferred[];
  private readonly rooms = new Map<Deferred, number>();
  // The last statement that made bytes.
  private at = 0;
  private shift = 0;
  private section: OutputSection | undefined = undefined;
  private address = 0;
  private size = 0;

  constructor(unit: TranslationUnit, deferred: Deferred[]) {
    this.unit = unit;
    this.deferred = deferred;
    unit.beforePadding = (room) => this.offer(room);
  }

  /** The statement at `at` is about to add `size` bytes. */
  note(at: number, section: OutputSection, size: number): void {
    if (size === 0) return;
    this.at = at;
    this.shift = this.unit.source.shift;
    this.section = section;
    this.address = section.size;
    this.size = size;
  }

  roomAfter(statement: Deferred): number {
    return statement.address + statement.size < this.unit.symbols.firstPlace ? (this.rooms.get(statement) ?? 0) : 0;
  }

  private offer(room: number): void {
    const { at, shift, section, address, size, deferred } = this;
    const { input, sections, symbols } = this.unit;
    const end = address + size;
    this.section = undefined;
    if (section !== sections.current || end !== section.size || input.bytes[at] === DOT) return;
    if (room === 0 || end >= symbols.firstPlace) return;
    const last = deferred.at(-1);
    if (last?.at !== at || last.shift !== shift)
      deferred.push({ at, shift, section, address, size, forms: input.forms });
    this.rooms.set(deferred[deferred.length - 1], room);
  }
}
