// The mnemonics that a processor reads, and what to write in place of those that it lacks.
import type { Def, Records } from "../../../dsl/index.ts";
import { didYouMean } from "../../../runtime/diagnostics/index.ts";
import { memoizeWeakly, remember } from "../../../runtime/memo.ts";
import { printedNames, type Successor } from "../../../tools/assembler/catalogue.ts";
import type { Findings } from "../../findings.ts";
import { failAt } from "../records/record-fields.ts";
import type { Instruction, Processor } from "../types/index.ts";

type MnemonicSource = Pick<Processor, "instructions" | "aliases">;

export const suffixesOf = memoizeWeakly((instructions: readonly Instruction[]): string[] => {
  const suffixes = new Set<string>();
  for (const { form } of instructions) if (form.suffix) suffixes.add(form.suffix);
  return [...suffixes];
});

const namesIn = new WeakMap<readonly Instruction[], ReadonlyMap<string, string>>();

/** From each mnemonic that is read to the one that is printed, both without a suffix. */
export function namesOf({ instructions, aliases }: MnemonicSource): ReadonlyMap<string, string> {
  return remember(namesIn, instructions, () => {
    const mnemonics = instructions.map(({ mnemonic }) => mnemonic);
    return printedNames(mnemonics, aliases, suffixesOf(instructions));
  });
}

export function readSuccessors(
  records: Records,
  processors: readonly MnemonicSource[],
  findings: Findings,
): Successor[] {
  function known(def: Def, field: string, name: string): string {
    // An instruction that could not be read is not missing.
    if (findings.hasErrors || processors.some((processor) => namesOf(processor).has(name))) return name;
    const all = new Set(processors.flatMap((processor) => [...namesOf(processor).keys()]));
    return failAt(def, field, `no processor has an instruction '${name}'${didYouMean(name, all)}`);
  }
  return findings.attemptEach(records.derivedFrom("Successor"), (def) => {
    const use = def.strings("ToMnemonics").map((name) => known(def, "ToMnemonics", name));
    if (use.length === 0) failAt(def, "ToMnemonics", "a successor needs at least one instruction");
    return {
      of: known(def, "FromMnemonic", def.string("FromMnemonic")),
      use,
      caveat: def.string("Caveat") || undefined,
    };
  });
}
