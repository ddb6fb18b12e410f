// The one table of operators, for patterns and for semantics.
import { BIT_OPERATORS } from "./bit-operators.ts";
import { FLOAT_OPERATORS } from "./float-operators.ts";
import { INTEGER_OPERATORS } from "./integer-operators.ts";
import type { ScalarOperator } from "./operator.ts";

export const OPERATORS: ReadonlyMap<string, ScalarOperator> = new Map(
  Object.entries({ ...INTEGER_OPERATORS, ...BIT_OPERATORS, ...FLOAT_OPERATORS }),
);
