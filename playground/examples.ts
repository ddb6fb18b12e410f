import type { PlaygroundState } from "./address.ts";
import examples from "./examples.json" with { type: "json" };

/** By title. The page starts with the first. */
export const EXAMPLES = new Map<string, PlaygroundState>(
  examples.map(({ title, processors, lines }) => [title, { processors, text: lines.join("\n"), line: 1, index: 0 }]),
);
