/** Past these, evaluation stops with an error. docs/language.md states them. */
export const LIMITS = {
  nesting: 200,
  valueDepth: 1_000,
  includeDepth: 100,
  bitsWidth: 65_536,
  listLength: 10_000_000,
  stringLength: 100_000_000,
  records: 5_000_000,
  recursion: 100_000,
  errors: 100,
} as const;
