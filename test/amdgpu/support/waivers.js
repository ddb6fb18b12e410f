// Differences from a reference tool that are known. Each has an exact count, so that one more or one fewer fails.
import { generationOf } from "./processors.js";

/** `test` is a pattern for a difference's text, or a function of the difference. */
export const waiver = (count, kind, reason, test) => ({
  count,
  kind,
  reason,
  matches: (difference) =>
    difference.kind === kind && (test instanceof RegExp ? test.test(difference.text) : test(difference)),
});

/** Tests for a waiver: a pattern for the text, on a range of generations or on the processors that another matches. */
export const onGenerations =
  (first, last, pattern) =>
  ({ processor, text }) =>
    generationOf(processor) >= first && generationOf(processor) <= last && pattern.test(text);
export const onProcessors =
  (processors, pattern) =>
  ({ processor, text }) =>
    processors.test(processor) && pattern.test(text);

/** A waiver sees what the reference tool was given and what it made, and never what tdgen said. */
const waiverOf = (waivers, { tdgen, ...difference }) => waivers.find(({ matches }) => matches(difference));

/** The first few differences that no waiver covers. */
export function unexplained(waivers, differences) {
  return differences.filter((difference) => waiverOf(waivers, difference) === undefined).slice(0, 30);
}

/** The waivers whose counts are wrong. A difference counts for the first that covers it. */
export function miscounted(waivers, differences) {
  const covered = differences.map((difference) => waiverOf(waivers, difference));
  return waivers.flatMap((each) => {
    const found = covered.filter((other) => other === each).length;
    return found === each.count && found > 0 ? [] : `${each.kind}, ${each.reason}: ${found}, not ${each.count}`;
  });
}

/** How often each waiver that is needed is, by its kind and reason. */
export function countsOf(waivers, differences) {
  const counts = {};
  for (const { kind, reason } of differences.flatMap((difference) => waiverOf(waivers, difference) ?? []))
    counts[`${kind}, ${reason}`] = (counts[`${kind}, ${reason}`] ?? 0) + 1;
  return counts;
}

/** Runs a sweep once for each processor, however many tests want its result. */
export function once(sweep) {
  const results = new Map();
  return (processor) => results.get(processor) ?? results.set(processor, sweep(processor)).get(processor);
}
