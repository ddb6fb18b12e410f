/** One processor for each instruction set. */
export const PROCESSORS = [600, 700, 801, 803, 900, 906, 908, "90a", 942, 1010, 1030, 1100, 1200, 1250].map(
  (number) => `gfx${number}`,
);

/** The same, and each that has both wave sizes in wave64 too. */
export const IN_BOTH_WAVES = [...PROCESSORS, ...[1010, 1030, 1100, 1200].map((number) => `gfx${number}_wave64`)];

/** The other instruction sets, each with the one above that it is nearest to. */
export const RELATIVES = {
  gfx810: "gfx801",
  gfx904: "gfx900",
  "gfx9-generic": "gfx900",
  gfx950: "gfx942",
  "gfx9-4-generic": "gfx942",
  gfx1011: "gfx1010",
  gfx1013: "gfx1010",
  gfx1150: "gfx1100",
};

/** 9 for gfx90a, 12 for gfx1250, 11 for gfx11-generic and gfx1100_wave64. */
export function generationOf(processor) {
  return Number(/^gfx(1\d|\d)/.exec(processor)[1]);
}
