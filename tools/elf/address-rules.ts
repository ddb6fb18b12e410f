// How a target's code makes addresses. targets/prelude/disassembly.td explains each part.

export type DistancePart = {
  readonly instructions: readonly string[];
  readonly shift: number;
  readonly suffix: string;
  readonly slotSuffix: string;
};

export type AddressSequence = { readonly starts: readonly string[]; readonly parts: readonly DistancePart[] };

export type RelativeConstant = {
  readonly instructions: readonly string[];
  readonly suffix: string;
  readonly isFromEnd?: boolean;
};

export type LinkedAddresses = {
  readonly loadType: number;
  readonly slotTypes: readonly number[];
  readonly slotOffsetSuffix: string;
  readonly hasAbsoluteConstants?: boolean;
  readonly hasRelativeJumpTables?: boolean;
};

export type AddressRules = {
  readonly sequences?: readonly AddressSequence[];
  readonly relative?: readonly RelativeConstant[];
  readonly linked?: LinkedAddresses;
};
