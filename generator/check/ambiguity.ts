import { mnemonicOf } from "../../runtime/bytecode/record.ts";
import type { Diagnostic } from "../../runtime/diagnostics/index.ts";
import { memoize, remember } from "../../runtime/memo.ts";
import type { Form, Instruction, Origin, Piece, Target } from "../model/types/index.ts";
import { definitionsOf, nameOf, pairAllows, warning } from "./finding.ts";
import { TOO_MANY_STEPS } from "./pair-search.ts";
import { sharedText, skeletonOf } from "./spellings.ts";
import { sharedStreamText } from "./stream-spellings.ts";

/** One way to write an instruction. A byte code's has no pieces, as its operands nest. */
interface ReadableText {
  readonly instruction: Instruction;
  readonly pieces: readonly Piece[];
}

/** Instructions that read a text that an earlier one of equal priority reads too. Each is reported once. */
export function findAmbiguousSyntax({ processors, openFeatures }: Target): Diagnostic[] {
  const found = new Map<Origin, Diagnostic>();
  const keyOf = memoize((pieces: readonly Piece[]) => skeletonOf(pieces));

  /** `whereBoth` names a processor that has two instructions, if there is one. */
  function search(
    all: readonly Instruction[],
    whereBoth: (a: Instruction, b: Instruction) => string | undefined,
  ): void {
    const groups = new Map<string, ReadableText[]>();
    const add = (key: string, later: ReadableText): void => {
      const { instruction: b } = later;
      const group = remember(groups, `${b.form.priority} ${key.toLowerCase()}`, (): ReadableText[] => []);
      for (const earlier of group) {
        const { instruction: a } = earlier;
        if (found.has(b.origin)) break;
        if (a === b || pairAllows("ambiguous-syntax", a, b) || !haveSameRules(a.form, b.form)) continue;
        const text = textOfBoth(earlier, later);
        const where = text === undefined ? undefined : whereBoth(a, b);
        if (text !== undefined && where !== undefined) found.set(b.origin, describe(a, b, text, where, !openFeatures));
      }
      group.push(later);
    };
    for (const instruction of all) {
      const { mnemonic, form } = instruction;
      if (form.isReadInCpp) continue;
      if (form.stream)
        for (const each of new Set(form.stream.texts.map(mnemonicOf))) add(each, { instruction, pieces: [] });
      else
        for (const pieces of [form.pieces, ...form.aliases])
          add(`${mnemonic} ${keyOf(pieces)}`, { instruction, pieces });
    }
  }

  if (openFeatures) search(openFeatures.instructions, openFeatures.whereBoth);
  else {
    const lists = new Set(processors.map(({ instructions }) => instructions));
    for (const { instructions, name } of processors) {
      if (lists.delete(instructions)) search(instructions, () => name);
    }
  }
  return [...found.values()];
}

function textOfBoth(a: ReadableText, b: ReadableText): string | undefined | typeof TOO_MANY_STEPS {
  const [first, second] = [a, b].map(({ instruction }) => instruction.form.stream);
  if (first && second) return sharedStreamText(first, second);
  const text = sharedText(a.pieces, b.pieces);
  return text === undefined ? undefined : b.instruction.mnemonic + text;
}

/** A rule that only one has may be what tells them apart. */
function haveSameRules({ rules: first = [] }: Form, { rules: second = [] }: Form): boolean {
  return first.length === second.length && first.every(({ message }, index) => message === second[index].message);
}

function describe(
  earlier: Instruction,
  later: Instruction,
  text: string | typeof TOO_MANY_STEPS,
  where: string,
  hasPriorities: boolean,
): Diagnostic {
  const { span, notes } = definitionsOf(earlier, later);
  const what = text === TOO_MANY_STEPS ? "have too many texts to compare" : `both read the text '${text}'`;
  return warning(
    "ambiguous-syntax",
    `'${nameOf(later)}' and '${nameOf(earlier)}' ${what} on ${where}`,
    span,
    ...notes,
    ...(hasPriorities ? [{ message: "if that is meant, give the one to assemble a higher Priority" }] : []),
  );
}
