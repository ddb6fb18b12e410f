// One processor's rows, ready to be looked up by their text or their bits.
import { type BundleRows, type EffectsByRecord, type Operand, remember } from "tdgen/runtime";
import { ExtendableNumber } from "./constant.js";
import { type HexagonForm, type HexagonRow, isImmediate, Operation } from "./operation.js";
import type { HexagonOperandTraits, HexagonTraits, Parameters } from "./traits.js";

/** There are thousands, and an input uses few: all that takes work is left until it is asked for. */
export class CatalogEntry {
  /** Its place in `Catalog.entries`. */
  readonly index: number;
  readonly form: HexagonForm;
  readonly row: HexagonRow;
  readonly mask: readonly number[];
  readonly match: readonly number[];
  private readonly catalog: Catalog;
  private known: Operation | undefined = undefined;

  constructor(row: HexagonRow, catalog: Catalog) {
    const form = row[2];
    this.index = catalog.entries.push(this) - 1;
    this.form = form;
    this.row = row;
    this.mask = form.mask;
    this.match = [row[1] | 0];
    this.catalog = catalog;
  }

  get template(): string {
    return this.form.template;
  }

  get fault(): HexagonForm["fault"] {
    return this.form.fault;
  }

  get operands(): readonly Operand[] {
    return this.known?.operands ?? this.catalog.operandsOf(this.form);
  }

  get operation(): Operation {
    this.known ??= new Operation(this.row, this.operands, this.catalog.effects[this.row[3]], this.catalog.parameters);
    return this.known;
  }
}

export class Catalog {
  readonly parameters: Parameters;
  readonly effects: EffectsByRecord;
  readonly entries: CatalogEntry[] = [];
  // Each has its highest priorities first.
  readonly words: readonly CatalogEntry[];
  readonly spellings: readonly CatalogEntry[];
  readonly halves: readonly CatalogEntry[];
  readonly halfSpellings: readonly CatalogEntry[];
  readonly nop: Operation;
  readonly extender: Operation;
  /** An extender holds a value divided by this, and the instruction holds the remainder. */
  readonly extenderScale: number;
  private readonly operandLists = new Map<readonly Operand[], readonly Operand[]>();
  private readonly constants = new Map<Operand, Map<HexagonOperandTraits, ExtendableNumber>>();

  constructor(
    { rows, spellings, parts, effects }: BundleRows<HexagonTraits, HexagonOperandTraits>,
    parameters: Parameters,
  ) {
    const entries = (some: readonly HexagonRow[]): CatalogEntry[] =>
      some.map((row) => new CatalogEntry(row, this)).sort((a, b) => b.form.priority - a.form.priority);
    this.parameters = parameters;
    this.effects = effects();
    this.words = entries(rows);
    const halfGroups = new Set(parts.map(([, , form]) => form.layout.format));
    const isHalf = ([, , form]: HexagonRow): boolean => halfGroups.has(form.layout.format);
    this.spellings = entries(spellings.filter((row) => !isHalf(row)));
    this.halfSpellings = entries(spellings.filter(isHalf));
    this.halves = entries(parts);
    const nop = this.words.find(({ form }) => form.traits.isNop);
    const extender = this.words.find(({ form }) => form.traits.isExtender);
    const extension = extender?.form.operands.find(isImmediate);
    if (!nop || !extender || !extension) throw new Error("the description needs a nop and a constant extender");
    this.extenderScale = extension.scale;
    this.nop = nop.operation;
    this.extender = extender.operation;
  }

  /** A form's operands, with those whose text is not their field's put in terms of the text. */
  operandsOf({ operands, roles }: HexagonForm): readonly Operand[] {
    return remember(this.operandLists, operands, () =>
      operands.map((operand, slot) => {
        const role = roles[slot];
        if (!isImmediate(operand) || !(role.extendable || role.fixups)) return role.newValue ?? operand;
        const byRole = remember(this.constants, operand, () => new Map<HexagonOperandTraits, ExtendableNumber>());
        return remember(byRole, role, () => new ExtendableNumber(operand, role, this.extenderScale - 1));
      }),
    );
  }
}
