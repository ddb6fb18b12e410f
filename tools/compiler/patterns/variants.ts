// A target's processors share one table. An entry says which of them have it, and where they differ.

/** Alternatives, each a list of `+name` and `-name` that must all hold. A name is a feature's, or a `processorTag`. */
export type Condition = readonly (readonly string[])[];

export type Conditional<T> = T & { readonly only?: Condition };

/** What is the same on all processors, and in `variants` the rest. */
export type Varying<T> = Conditional<Partial<T>> & { readonly variants?: readonly Conditional<Partial<T>>[] };

/** For where features do not tell a processor from the others. */
export function processorTag(id: string): string {
  return `processor ${id}`;
}

/** `names` are a processor's features, and its tag. */
export function appliesTo(names: ReadonlySet<string>, { only }: Conditional<object>): boolean {
  return only?.some((all) => all.every((each) => names.has(each.slice(1)) === (each[0] === "+"))) ?? true;
}

/** Undefined if the processor lacks the entry. */
export function variantFor<T>(names: ReadonlySet<string>, entry: Varying<T>): T | undefined {
  const variant = (entry.variants ?? [entry]).find((each) => appliesTo(names, each));
  return variant && ({ ...entry, ...variant } as T);
}
