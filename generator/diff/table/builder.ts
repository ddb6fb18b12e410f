import {
  type EncoderTable,
  TABLE_VERSION,
  type TableForm,
  type TableInstruction,
  type TableLayout,
  type TableOperandType,
  type TableRule,
} from "./types.ts";

/** Holds each distinct entry once. Ids are names and not positions, so that an edit changes few lines of a table. */
class Pool<Entry extends { readonly id: string }> {
  readonly entries: Entry[] = [];
  private readonly ids = new Map<string, string>();
  private readonly uses = new Map<string, number>();

  add(name: string, content: Omit<Entry, "id">): string {
    const key = JSON.stringify(content);
    const known = this.ids.get(key);
    if (known !== undefined) return known;
    const use = (this.uses.get(name) ?? 0) + 1;
    const id = use === 1 ? name : `${name} ${use}`;
    this.uses.set(name, use);
    this.ids.set(key, id);
    this.entries.push({ id, ...JSON.parse(key) });
    return id;
  }
}

export class TableBuilder {
  readonly operandTypes = new Pool<TableOperandType>();
  readonly layouts = new Pool<TableLayout>();
  readonly rules = new Pool<TableRule>();
  readonly forms = new Pool<TableForm>();

  finish(
    processor: string,
    instructions: readonly TableInstruction[],
    { undescribedFormats = [], aliases = [], successors = [] }: Partial<EncoderTable> = {},
  ): EncoderTable {
    return {
      version: TABLE_VERSION,
      processor,
      undescribedFormats,
      aliases,
      successors,
      operandTypes: this.operandTypes.entries,
      layouts: this.layouts.entries,
      rules: this.rules.entries,
      forms: this.forms.entries,
      instructions,
    };
  }
}
