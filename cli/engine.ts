import { setFlagsFromString } from "node:v8";

/** Evaluation is over in seconds and keeps most of what it allocates: optimise sooner, and collect less often. */
const ENGINE_FLAGS = [
  "--max-inlined-bytecode-size=60",
  "--max-inlined-bytecode-size-cumulative=150",
  "--semi-space-growth-factor=16",
  "--heap-growing-percent=700",
];

export function tuneForEvaluation(): void {
  setFlagsFromString(ENGINE_FLAGS.join(" "));
}

/** Selection is as brief, but all that it allocates dies with each function. */
export function tuneForSelection(): void {
  setFlagsFromString([...ENGINE_FLAGS, "--no-allocation-site-pretenuring", "--no-parallel-scavenge"].join(" "));
}
