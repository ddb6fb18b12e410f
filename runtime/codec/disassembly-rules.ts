// What a description says for the sake of disassembly. targets/prelude/disassembly.td explains each part.

/** Bits `high` to `low` have this value. */
export type BitsTest = readonly [high: number, low: number, value: number];
export type LengthRule = readonly [size: number, ...tests: BitsTest[]];

export type FeatureSource = { readonly feature: string; readonly value: number } & (
  | { readonly kind: "symbol"; readonly suffix: string; readonly bit: number }
  | { readonly kind: "note"; readonly key: string }
);

export type BankBits = {
  readonly high: number;
  readonly low: number;
  readonly fields: readonly string[];
  readonly formats: readonly string[];
  readonly after: string;
};
export type BankSwitch = {
  readonly record: string;
  readonly prefix: string;
  readonly size: number;
  readonly banks: readonly BankBits[];
};

export type FarJump = { readonly start: string; readonly shift: number; readonly jump: string };

export type DisassemblyRules = {
  readonly lengths: readonly LengthRule[];
  readonly ignoredFields: readonly (readonly [format: string, ...fields: string[]])[];
  readonly featureSources: readonly FeatureSource[];
  readonly bankSwitches?: readonly BankSwitch[];
  readonly farJumps?: readonly FarJump[];
};
