// What selection for AMDGPU leaves to TypeScript.

import type { SelectionHooks } from "tdgen/runtime/isel";
import { CodeObjectDescriber } from "./descriptors.ts";
import { hooks as hazards } from "./hazards.ts";

export const hooks: SelectionHooks = {
  ...hazards,
  describeModule: (patterns) => new CodeObjectDescriber(patterns),
};
