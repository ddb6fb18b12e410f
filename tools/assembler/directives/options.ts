// Directives such as `.option norvc`, which say which forms the assembler may put in place of an instruction.
import type { OptionWord } from "../../../runtime/codec/rewrites.ts";
import { alternatives } from "../../../runtime/diagnostics/wording.ts";
import type { FormOptions } from "../../../runtime/operands/input.ts";
import type { Directive } from "./arguments.ts";

/** Each call gives directives with a stack of their own. */
export function optionDirectives(all: readonly OptionWord[]): [name: string, Directive][] {
  const saved: FormOptions[] = [];
  const directiveOf =
    (words: readonly OptionWord[]): Directive =>
    ({ input }) => {
      input.peek();
      const start = input.at;
      const option = words.find(({ word }) => input.accept(word));
      if (option === undefined) return input.expected(alternatives(words.map(({ word }) => `'${word}'`)));
      if (option.stack === "save") saved.push(input.forms);
      const forms = option.stack === "restore" ? saved.pop() : input.forms;
      if (forms === undefined) return input.reject(start, "has nothing to restore");
      input.forms = { compresses: option.compresses ?? forms.compresses, relaxes: option.relaxes ?? forms.relaxes };
      return input.expectEnd();
    };
  const names = new Set(all.map(({ directive }) => directive));
  return [...names].map((name) => [name, directiveOf(all.filter(({ directive }) => directive === name))]);
}
