// Programs whose `@check` needs no library, each with the result that lli gives.
import { readFileSync } from "node:fs";
import { randomProgram } from "./random-programs.js";

const RANDOM = {
  1: 0x4f9afd8d,
  2: 0x7e5ab1ad,
  3: 0xd5863424,
  4: 0x6d56a1cf,
  5: 0x6d209c63,
  6: 0x8c34f744,
  7: 0xcfe7aae9,
  8: 0xc6bc96c5,
};
const WRITTEN = { "computed-goto": 0x3f, frames: 0x483, globals: 0x1b4c, loops: 0x46 };

export const sampleText = (name) => readFileSync(new URL(`../${name}.ll`, import.meta.url), "utf8");

export const SAMPLES = [
  ...Object.entries(WRITTEN).map(([name, result]) => ({ name, text: sampleText(name), result })),
  ...Object.entries(RANDOM).map(([seed, result]) => ({
    name: `seed ${seed}`,
    text: randomProgram(Number(seed), { library: false }),
    result,
  })),
];
