/** One processor for each instruction set. */
export const PROCESSORS = [600, 700, 801, 803, 900, 906, 908, "90a", 942, 1010, 1030, 1100, 1200, 1250].map(
  (number) => `gfx${number}`,
);

/** 9 for gfx90a, 12 for gfx1250. */
export function generationOf(processor) {
  return Number(processor.split("_")[0].slice(3, -2));
}
