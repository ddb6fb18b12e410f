// A processor that --mattr makes from another often has the same rows in other forms. Its table then lists only those.
import type { Form, Processor } from "../model/types/index.ts";

/** A form's name, and something that is the same for two processors exactly when the form's code is. */
export type FormBinder = (form: Form) => { readonly name: string };

/** With nothing new, the rows are dropped. */
export type Replacement = { readonly old: string; readonly new: string | undefined };

/** Undefined if the variant differs from the base in any other way. */
export function replacementsOf(
  base: Processor,
  bindInBase: FormBinder,
  variant: Processor,
  bindInVariant: FormBinder,
): Replacement[] | undefined {
  const names = ({ aliases, registers, registerFiles }: Processor): string =>
    JSON.stringify([[...aliases], registers, registerFiles]);
  if (names(base) !== names(variant)) return undefined;
  const changes = new Map<ReturnType<FormBinder>, ReturnType<FormBinder> | undefined>();
  let next = 0;
  for (const { encodingOrigin, mnemonic, form } of base.instructions) {
    if (form.row !== undefined) return undefined;
    const twin = variant.instructions.at(next);
    const isKept = twin?.encodingOrigin === encodingOrigin && twin.mnemonic === mnemonic;
    const [old, replacement] = [bindInBase(form), isKept ? bindInVariant(twin.form) : undefined];
    if (changes.has(old) && changes.get(old) !== replacement) return undefined;
    changes.set(old, replacement);
    if (isKept) next++;
  }
  if (next < variant.instructions.length) return undefined;
  return [...changes].flatMap(([old, now]) => (old === now ? [] : { old: old.name, new: now?.name }));
}
