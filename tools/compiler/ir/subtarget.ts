// Honours a function's "target-cpu" and "target-features".
import { fail } from "../../../runtime/diagnostics/index.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { Attribute } from "./attributes.ts";

/** A processor in one of its modes, such as a wave size. */
export interface Subtarget {
  readonly name: string;
  readonly patterns: Patterns;
}

/** The first of the modes is the one that the user chose. */
export function chooseSubtarget(
  chosen: Patterns,
  loadModes: () => readonly Subtarget[],
  cpu?: Attribute,
  features?: Attribute,
): Patterns {
  const { name } = chosen;
  if (cpu && cpu.value !== "" && cpu.value !== name)
    fail(`this function is for ${cpu.value}, and is being compiled for ${name}`, cpu.span);
  if (features === undefined) return chosen;
  const modes = loadModes();
  // The last setting of a feature counts.
  const settings = new Map(features.value.split(",").map((setting) => [setting.slice(1), setting]));
  let suitable = modes;
  for (const [feature, setting] of settings) {
    if (setting === "") continue;
    const isKnown = /^[+-]/.test(setting) && modes.some(({ patterns }) => patterns.has(feature));
    suitable = suitable.filter(
      ({ patterns }) =>
        patterns.processor.harmless.features.includes(setting) ||
        (isKnown && patterns.has(feature) === (setting[0] === "+")),
    );
    if (suitable.length === 0) fail(`the feature setting '${setting}' is not supported on ${name}`, features.span);
  }
  return suitable[0].patterns;
}
