// The Hexagon compiler beside llc -O2: its speed on a large module, and the instructions that its code executes.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hexagonv66 } from "tdgen/hexagon/isel";
import { HEXAGON_FLAGS, programBuilder } from "../test/emulator/support/programs.js";
import { tool } from "../test/support/tools.js";
import { compare, report, tdgen, workFolder } from "./measure.js";

const LINES = 100_000;
const SAMPLES = ["images", "hashes", "filters"];
const folder = workFolder("hexagon-compile");
const builders = [
  programBuilder(folder, HEXAGON_FLAGS, hexagonv66),
  programBuilder(workFolder("hexagon-llc"), HEXAGON_FLAGS),
];

const ratios = SAMPLES.map((name) => {
  const [ours, theirs] = builders.map(({ sample }) => {
    const [node, ...args] = tdgen("run", "--stats", sample(name), "1");
    return Number(/instructions: (\d+)/.exec(spawnSync(node, args, { encoding: "utf8" }).stderr)[1]);
  });
  return ours / theirs;
});
const mean = ratios.reduce((a, b) => a * b) ** (1 / ratios.length);
report("isel Hexagon, instructions executed", `${mean.toFixed(3)} of llc's`, "1.3", mean <= 1.3);

// The samples, and then Csmith's programs until there are enough lines. Each keeps its names to itself.
const parts = [];
for (let lines = 0, seed = 1; lines < LINES; ) {
  const name = SAMPLES[parts.length] ?? `csmith${seed}`;
  if (parts.length >= SAMPLES.length) builders[0].csmith(seed++);
  const path = join(folder, `${name}.c.ll`);
  const text = readFileSync(path, "utf8").replaceAll("@main(", `@main.${name}(`);
  lines += text.split("\n").length;
  parts.push(`${path}.bc`);
  tool("opt-22", ["-passes=internalize", `--internalize-public-api-list=main.${name}`, "-o", `${path}.bc`], text);
}
const module = join(folder, "module.ll");
tool("llvm-link-22", ["-S", ...parts, "-o", module]);
compare(
  "isel Hexagon, a module of 100,000 lines",
  tdgen("isel", "--mcpu", "hexagonv66", module),
  ["llc-22", "-O2", module, "-o", "-"],
  3,
  { runs: 3 },
);
