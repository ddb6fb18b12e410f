/** Past these, evaluation stops with an error. docs/language.md states them. */
export const LIMITS = {
  nesting: 200,
  dagDepth: 1_000,
  includeDepth: 100,
  inclusions: 100_000,
  ancestors: 1_000,
  bitsWidth: 65_536,
  listLength: 10_000_000,
  stringLength: 100_000_000,
  valueSize: 50_000_000,
  records: 2_000_000,
  recursion: 100_000,
  steps: 200_000_000,
  patternMilliseconds: 2_000,
  errors: 100,
} as const;

/** Thrown by code that knows no position. The field or statement at hand supplies one. */
export class TooLarge extends Error {}
