// Rows that are written as syntax and bits. A processor's table lists only how they differ from the one before.
import type { Instruction, Processor } from "../model/types/index.ts";
import { type Data, hex } from "./code.ts";
import type { Reference } from "./declarations.ts";
import type { RowEmitter } from "./rows.ts";

const LISTS = ["instructions", "spellings", "parts"] as const;

export class RowTables {
  private readonly emitter: RowEmitter;
  /** The module last written, and its lists in the order that they have when it runs. */
  private module: string | undefined;
  private readonly lists = new Map<string, readonly Instruction[]>();

  constructor(emitter: RowEmitter) {
    this.emitter = emitter;
  }

  /** What the table in `module` says about rows, if the processor has any. */
  view(processor: Processor, module: string, nameOf: (declaration: Reference) => string): Data {
    const { emitter } = this;
    const { bundles: hook } = processor;
    if (!processor.instructions.some(({ form }) => form.row)) return undefined;
    const rowView = ({ opcode, origin, form: { row, layout } }: Instruction): Data =>
      row && {
        template: row.template,
        opcode: hex(opcode, 2 * layout.size),
        shape: nameOf(emitter.shape(row.shape, hook)),
        traits: hook && nameOf(emitter.traits(row.traits, "Instruction", hook)),
        record: origin.isAnonymous ? "" : origin.record,
      };
    const lists = LISTS.map((name) => {
      const before = this.lists.get(name) ?? [];
      const added = new Set(processor[name]?.filter(({ form }) => form.row));
      const dropped: Data[] = [];
      const kept = before.filter((instruction, index) => {
        const { isAnonymous, record } = instruction.origin;
        if (added.delete(instruction)) return true;
        dropped.push({ index, record: isAnonymous ? instruction.form.row?.template : record });
        return false;
      });
      this.lists.set(name, [...kept, ...added]);
      return { name, dropped, added: Array.from(added, rowView) };
    });
    const bundles = hook && {
      hook: nameOf(emitter.hook(hook)),
      parameters: nameOf(emitter.traits(hook.parameters, "Parameter", hook)),
    };
    const { module: previous } = this;
    this.module = module;
    return { previous, lists, bundles };
  }
}
