// Honours a function's "target-cpu" and "target-features".

import { fail } from "../../../runtime/diagnostics/index.ts";
import { remember } from "../../../runtime/memo.ts";
import type { Patterns } from "../patterns/patterns.ts";
import { type Attribute, isHarmless } from "./attributes.ts";

/** A processor in one of its modes, such as a wave size. */
export interface Subtarget {
  readonly name: string;
  readonly patterns: Patterns;
}

/** A module names the same hundreds of features for each of its functions. */
const choices = new WeakMap<Patterns, Map<string, Patterns>>();

/** The first of the modes is the one that the user chose. */
export function chooseSubtarget(
  chosen: Patterns,
  loadModes: () => readonly Subtarget[],
  cpu?: Attribute,
  features?: Attribute,
): Patterns {
  const { name } = chosen;
  if (cpu && cpu.value !== "" && cpu.value !== name && !isHarmless(cpu, chosen.processor.harmless))
    fail(`this function is for ${cpu.value}, and is being compiled for ${name}`, cpu.span, {
      message: `if its code suits ${name}, a description can list "target-cpu=${cpu.value}" in HarmlessAttributes`,
    });
  if (features === undefined) return chosen;
  const known = remember(choices, chosen, () => new Map<string, Patterns>());
  return remember(known, features.value, () => chooseMode(name, loadModes(), features));
}

function chooseMode(name: string, modes: readonly Subtarget[], features: Attribute): Patterns {
  // The last setting of a feature counts.
  const settings = new Map(features.value.split(",").map((setting) => [setting.slice(1), setting]));
  let suitable = modes;
  for (const [feature, setting] of settings) {
    if (setting === "") continue;
    const isKnown = /^[+-]/.test(setting) && modes.some(({ patterns }) => patterns.has(feature));
    suitable = suitable.filter(
      ({ patterns }) =>
        patterns.processor.harmless.features.includes(setting) ||
        (!isKnown && setting[0] === "-" && patterns.processor.harmless.features.includes("-*")) ||
        (isKnown && patterns.has(feature) === (setting[0] === "+")),
    );
    if (suitable.length === 0) fail(`the feature setting '${setting}' is not supported on ${name}`, features.span);
  }
  return suitable[0].patterns;
}
