// The part of a processor's table that is written as syntax and bits.
import type { Instruction, Processor } from "../model/types/index.ts";
import { type Data, hex, literal } from "./code.ts";
import type { FormEmitter } from "./forms.ts";
import type { ChainModule } from "./module-chain.ts";

const LISTS = ["instructions", "parts", "spellings"] as const;

/** Undefined if the processor has no such rows. */
export function rowTableView(processor: Processor, forms: FormEmitter, module: ChainModule): Data {
  const { bundles: hook } = processor;
  const emitter = forms.rows;
  if (!processor.instructions.some(({ form }) => form.row)) return undefined;
  const { records } = module;
  const texts = new Map<Instruction, string>();
  const recordAt = new Map(Array.from(records, ([{ origin }, record]) => [origin.order, record]));
  const spellings = (processor.spellings ?? []).map((each) => {
    const spelt = each.form.row?.spells ?? each.origin;
    return [each, recordAt.get(spelt.order) ?? spelt.record] as const;
  });
  for (const [instruction, record] of [...records, ...spellings]) {
    const { row, layout } = instruction.form;
    if (row === undefined) continue;
    const shape = `f.${module.nameOf(emitter.shape(row.shape, hook), record)}`;
    const traits = hook ? `, f.${module.nameOf(emitter.traits(row.traits, "Instruction", hook), record)}` : "";
    const opcode = hex(instruction.opcode, 2 * layout.size);
    texts.set(
      instruction,
      `  [${literal(record)}, ${literal(row.mnemonic)}, ${literal(row.template)}, ${opcode}, ${shape}${traits}],\n`,
    );
  }
  const lists = LISTS.map((name) => ({
    name,
    isSpellings: name === "spellings",
    rows: processor[name]?.map((each) => texts.get(each) ?? "").join(""),
  }));
  const bundles = hook && {
    marks: Array.from(hook.marks, ([mark, effects]) => ({
      mark,
      effects: module.nameOf(forms.effects(effects), mark),
    })),
    hook: module.nameOf(emitter.hook(hook)),
    parameters: module.nameOf(emitter.traits(hook.parameters, "Parameter", hook)),
  };
  return { lists, bundles };
}
