import type { Diagnostic } from "../../runtime/diagnostics/index.ts";
import { remember } from "../../runtime/memo.ts";
import type { Form, Instruction, Origin, Processor, Target } from "../model/types/index.ts";
import { nameOf, pairAllows, warning } from "./finding.ts";
import { sharedText, skeletonOf } from "./spellings.ts";

/** Instructions that read a text that an earlier one of equal priority reads too. Each is reported once. */
export function findAmbiguousSyntax({ processors }: Target): Diagnostic[] {
  const found = new Map<Origin, Diagnostic>();
  const searched = new Set<readonly Instruction[]>();
  const keys = new Map<Form, string>();
  for (const processor of processors) {
    const { instructions } = processor;
    if (searched.has(instructions)) continue;
    searched.add(instructions);
    const groups = new Map<string, Instruction[]>();
    for (const later of instructions) {
      const { form } = later;
      if (form.isReadInCpp) continue;
      const key = remember(keys, form, () => `${form.priority} ${skeletonOf(form.pieces)}`);
      const group = remember(groups, `${later.mnemonic.toLowerCase()} ${key}`, (): Instruction[] => []);
      for (const earlier of group) {
        if (found.has(later.origin)) break;
        if (pairAllows("ambiguous-syntax", earlier, later) || !haveSameRules(earlier.form, form)) continue;
        const text = sharedText(earlier.form.pieces, form.pieces);
        if (text !== undefined) found.set(later.origin, describe(earlier, later, later.mnemonic + text, processor));
      }
      group.push(later);
    }
  }
  return [...found.values()];
}

/** A rule that only one has may be what tells them apart. */
function haveSameRules({ rules: first = [] }: Form, { rules: second = [] }: Form): boolean {
  return first.length === second.length && first.every(({ message }, index) => message === second[index].message);
}

function describe(earlier: Instruction, later: Instruction, text: string, processor: Processor): Diagnostic {
  return warning(
    "ambiguous-syntax",
    `'${nameOf(later)}' and '${nameOf(earlier)}' both read the text '${text}' on ${processor.name}`,
    later.origin.span,
    { message: `'${nameOf(earlier)}' is defined`, span: earlier.origin.span },
    ...(processor.rivals ? [] : [{ message: "if that is meant, give the one to assemble a higher Priority" }]),
  );
}
