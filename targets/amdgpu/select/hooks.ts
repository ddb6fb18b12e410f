// What selection for AMDGPU leaves to TypeScript.

import type { SelectionHooks } from "tdgen/runtime/isel";
import { CodeObjectDescriber } from "./descriptors.ts";
import { moveShiftAmounts } from "./shift-amounts.ts";

export const hooks: SelectionHooks = {
  finish(machine, patterns) {
    if (patterns.has("gfx90a") && !patterns.has("gfx942")) moveShiftAmounts(machine, patterns);
  },
  describeModule: (patterns) => new CodeObjectDescriber(patterns),
};
