export { formatExplanation } from "./draw.ts";
export { effectLines } from "./effects.ts";
export { explain, inputBytes } from "./explain.ts";
export type * from "./types.ts";
