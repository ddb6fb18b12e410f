// What an operand's text means, as plain data.

/** A run of `count` registers, from number `index` of a file. A register with only a name is a file of its own. */
export type Register = {
  readonly file: string;
  readonly index: number;
  readonly count: number;
  /** Set where the text lists the run in the unusual order, as `v0:1` does beside `v1:0`. */
  readonly reversed?: true;
};

/** The address that a branch goes to. */
export type BranchTarget = { readonly target: number };

/** A number that is written with a point, since `1.0` and `1` have other bits. */
export type Float = { readonly float: number };

/** `null` is an operand that the text leaves out. */
export type OperandMeaning = number | bigint | string | boolean | null | MeaningParts;
export type MeaningParts = { readonly [name: string]: OperandMeaning };

/** A meaning with marks around it, such as a minus. A number or a name then moves to `value`. */
export type Tagged<Meaning, Tag extends string> =
  | Exclude<Meaning, object>
  | ((Meaning extends object ? Meaning : { readonly value: Meaning }) & { readonly [Each in Tag]?: boolean });

export function hasParts(meaning: OperandMeaning | undefined): meaning is MeaningParts {
  return typeof meaning === "object" && meaning !== null;
}

export function isRegister(meaning: unknown): meaning is Register {
  const { file, index, count } = (meaning ?? {}) as Partial<Register>;
  return typeof file === "string" && Number.isInteger(index) && Number.isInteger(count);
}

/** The part of a meaning that has no other. */
export function onlyPart(meaning: OperandMeaning, name: string): OperandMeaning | undefined {
  return hasParts(meaning) && Object.keys(meaning).length === 1 ? meaning[name] : undefined;
}

export function sameMeaning(a: OperandMeaning | undefined, b: OperandMeaning | undefined): boolean {
  if (a === b || !hasParts(a) || !hasParts(b)) return a === b;
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((name) => sameMeaning(a[name], b[name]));
}

export function withTag(meaning: OperandMeaning, tag: string): MeaningParts {
  return hasParts(meaning) ? { ...meaning, [tag]: true } : { value: meaning, [tag]: true };
}

/** The reverse of `withTag`. */
export function withoutTag(meaning: MeaningParts, tag: string): OperandMeaning {
  const { [tag]: _, ...rest } = meaning;
  return onlyPart(rest, "value") ?? rest;
}

/** The register that a name such as `r4`, `r5:4`, `r[4:5]` or `sp` stands for. `count` is for a name that shows none. */
export function registerCalled(name: string, count = 1): Register {
  const [, file, first, last] = /^(\D*?)\[?(\d+)(?::(\d+))?\]?$/.exec(name) ?? [];
  if (file === undefined) return { file: name, index: 0, count };
  if (last === undefined) return { file, index: Number(first), count };
  const [low, high] = [Number(first), Number(last)].sort((a, b) => a - b);
  const register = { file, index: low, count: high - low + 1 };
  return low === Number(first) && !name.endsWith("]") ? { ...register, reversed: true } : register;
}

/** `r4` or `r[4:5]` */
export function registerName({ file, index, count }: Register): string {
  return count === 1 ? `${file}${index}` : `${file}[${index}:${index + count - 1}]`;
}

/** A number as assembly text has it. */
export function spellNumber(meaning: OperandMeaning): string | undefined {
  if (typeof meaning === "bigint" || Number.isSafeInteger(meaning)) return String(meaning);
  const float = typeof meaning === "number" && !Number.isInteger(meaning) ? meaning : onlyPart(meaning, "float");
  if (typeof float !== "number" || !Number.isFinite(float)) return undefined;
  return Object.is(float, -0) ? "-0.0" : String(float).replace(/^-?\d+$/, "$&.0");
}
