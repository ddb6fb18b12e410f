// What the slots and stubs that a linker made stand for. The source names their symbols, and linking makes them again.
import { remember } from "../../runtime/memo.ts";
import type { ElfRelocation, ElfSection } from "../elf/reader.ts";
import { type CodeScanner, constantsOf, isOneOf } from "./code-scan.ts";
import type { Labels } from "./labels.ts";
import type { RebuiltObject } from "./object.ts";

export const TABLE_SYMBOL = "_GLOBAL_OFFSET_TABLE_";
export const TABLE_SECTION = ".got";

export class LinkerTables {
  /** The address that slots are counted from. */
  readonly base: number | undefined;
  private readonly object: RebuiltObject;
  private readonly labels: Labels;
  private readonly scanner: CodeScanner;
  private readonly relocations: ReadonlyMap<number, ElfRelocation>;
  private readonly stubs = new Map<ElfSection, Map<number, string | undefined>>();

  constructor(object: RebuiltObject, labels: Labels, scanner: CodeScanner) {
    const { symbols, sections, relocations } = object.elf;
    this.object = object;
    this.labels = labels;
    this.scanner = scanner;
    this.relocations = new Map(object.isLinked ? relocations.map((each) => [each.address, each]) : []);
    this.base = (
      symbols.find(({ name }) => name === TABLE_SYMBOL) ?? sections.find(({ name }) => name === ".got.plt")
    )?.address;
  }

  isSlot(address: number): boolean {
    const section = this.object.sectionAt(address);
    const isAligned = address % this.object.elf.addressSize === 0;
    return section?.name.startsWith(TABLE_SECTION) === true && isAligned && address < section.address + section.size;
  }

  /** The symbol whose address the slot holds once the file is loaded. */
  symbolInSlot(address: number): string | undefined {
    const { object, labels } = this;
    const table = object.sectionAt(address);
    if (table === undefined || !this.isSlot(address)) return undefined;
    const rules = object.codec.instructionSet.objects.addresses?.linked;
    const relocation = this.relocations.get(address);
    if (relocation && relocation.type !== rules?.loadType)
      return rules?.slotTypes.includes(relocation.type) && !relocation.addend ? relocation.symbol?.name : undefined;
    const held = Number(relocation?.addend ?? object.integerAt(table, address, object.elf.addressSize));
    const section = object.sectionAt(held);
    if (!object.isGiven(section)) return undefined;
    const { name, addend } = labels.linkedAt(section, held);
    return addend === 0n ? name : labels.localAt(section, held);
  }

  /** A stub starts by making the address of its symbol's slot. */
  symbolOfStub(address: number): string | undefined {
    const { object } = this;
    const section = object.sectionAt(address);
    if (!section?.isCode) return undefined;
    const relative = object.codec.instructionSet.objects.addresses?.relative ?? [];
    const stubs = remember(this.stubs, section, () => {
      const found = new Map<number, string | undefined>();
      for (const { address: start, instructions } of this.scanner.scan(section).statements) {
        const first = instructions.find((each) => relative.some((rule) => isOneOf(each, rule.instructions)));
        const [distance] = first ? constantsOf(first, object.elf.bigEndian) : [];
        if (distance !== undefined) found.set(start, this.symbolInSlot(start + Number(BigInt.asIntN(32, distance))));
      }
      return found;
    });
    const name = stubs.get(address);
    return name !== undefined && this.labels.suitsOperands(name) ? name : undefined;
  }
}
