// What --mcpu and --mattr ask for: a processor by any of its names, a variant of it, and options for its ELF header.
import type { ManifestProcessor } from "../generator/project/manifest.ts";
import type { ProcessorDirective, ProcessorOption } from "../tools/elf/types.ts";
import { didYouMean } from "../tools/index.ts";
import { UsageError } from "./report.ts";

export type ProcessorIdentity = Pick<ManifestProcessor, "name" | "otherNames" | "features" | "elfFlags">;

/** Options follow the name, each after a colon. */
export function isNamedBy({ name, otherNames = [] }: ProcessorIdentity, cpu: string): boolean {
  const asked = cpu.split(":", 1)[0].toLowerCase();
  return [name, ...otherNames].some((each) => each.toLowerCase() === asked);
}

/** Of the processors with this name, the first that has every `+feature` of --mattr and no `-feature`. */
export function choose<T extends ProcessorIdentity>(
  all: readonly T[],
  directive: ProcessorDirective | undefined,
  cpu: string,
  mattr = "",
): T {
  const variants = all.filter((processor) => isNamedBy(processor, cpu));
  if (variants.length === 0) throw unknownProcessor(cpu, all);
  const options = directive?.options ?? [];
  const settings = mattr.split(",").filter((setting) => setting !== "");
  const optionFor = (setting: string): ProcessorOption | undefined =>
    options.find((option) => option[3] === setting.replace(/^(?![+-])/, "+"));
  const demands = settings.filter((setting) => optionFor(setting) === undefined);
  const chosen = variants.find(({ features }) =>
    demands.every((demand) => features.includes(featureOf(demand)) !== demand.startsWith("-")),
  );
  const known = new Set([
    ...all.flatMap(({ features }) => features),
    ...options.map(([, , , each = ""]) => featureOf(each)),
  ]);
  const unknown = demands.map(featureOf).find((feature) => !known.has(feature));
  if (unknown !== undefined) throw new UsageError(`unknown feature '${unknown}'${didYouMean(unknown, known)}`);
  if (chosen === undefined) throw new UsageError(`${cpu} has no variant with --mattr ${mattr}`);

  // To switch off what a processor lacks asks for nothing.
  const fromSettings = settings.flatMap((setting) => {
    const option = optionFor(setting);
    return option && !(setting.startsWith("-") && (chosen.elfFlags & option[1]) === 0) ? [option] : [];
  });
  return withHeaderOptions(chosen, [...optionsInName(cpu, options), ...fromSettings]);
}

const featureOf = (setting: string): string => setting.replace(/^[+-]/, "");

function optionsInName(cpu: string, options: readonly ProcessorOption[]): ProcessorOption[] {
  return (cpu.match(/:[^:]*/g) ?? []).map((text) => {
    const option = options.find(([each]) => each === text.toLowerCase());
    if (option) return option;
    const note = options.length === 0 ? "" : `\n  note: the options are ${options.map(([each]) => each).join(", ")}`;
    throw new UsageError(`unknown option '${text}' in '${cpu}'${note}`);
  });
}

function withHeaderOptions<T extends ProcessorIdentity>(processor: T, options: readonly ProcessorOption[]): T {
  let { elfFlags } = processor;
  for (const [text, mask, flags] of options) {
    if ((processor.elfFlags & mask) === 0) throw new UsageError(`${processor.name} does not take '${text}'`);
    const opposite = options.find((other) => other[1] === mask && other[2] !== flags);
    if (opposite) throw new UsageError(`'${text}' and '${opposite[0]}' contradict each other`);
    elfFlags = ((elfFlags & ~mask) | flags) >>> 0;
  }
  return options.length === 0 ? processor : { ...processor, elfFlags };
}

/** The options that some ELF flags have. */
export function optionsInFlags(flags: number, directive: ProcessorDirective | undefined): ProcessorOption[] {
  return directive?.options.filter(([, mask, value]) => (flags & mask) === value) ?? [];
}

export function unknownProcessor(cpu: string, known: readonly ProcessorIdentity[]): UsageError {
  const [asked] = cpu.split(":", 1);
  const names = [...new Set(known.map(({ name }) => name))];
  const suggestion = didYouMean(asked, [...names, ...known.flatMap(({ otherNames }) => otherNames ?? [])]);
  return new UsageError(`unknown processor '${asked}'${suggestion}\n  note: the processors are ${names.join(", ")}`);
}

/** The processor's name that follows one of the directive's prefixes in a text. */
export function nameAfterPrefix(text: string, { prefixes }: ProcessorDirective): string | undefined {
  const prefix = prefixes.find((each) => text.includes(each));
  return prefix === undefined ? undefined : /^[\w.-]+/.exec(text.slice(text.indexOf(prefix) + prefix.length))?.[0];
}
