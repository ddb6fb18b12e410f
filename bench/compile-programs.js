// `tdgen isel` beside llc -O2 on C: the instructions that its code executes, its speed, and how that grows with a function.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadSelectors } from "tdgen";
import hexagon from "tdgen/hexagon/isel";
import { programBuilder } from "../test/emulator/support/programs.js";
import { tool } from "../test/support/tools.js";
import { compare, geometricMean, report, tdgen, time } from "./measure.js";
import { architectures } from "./support/architectures.js";

const GOALS = { "RISC-V": { instructions: 1.1, speed: 1 }, Hexagon: { instructions: 1.3, speed: 3 } };
const LINES = 100_000;
const SAMPLES = ["images", "hashes", "filters"];

function executed(path, cwd) {
  const [node, ...args] = tdgen("run", "--stats", path, "1");
  return Number(/instructions: (\d+)/.exec(spawnSync(node, args, { encoding: "utf8", cwd }).stderr)[1]);
}

/** The samples, and then Csmith's programs until there are enough lines. Each keeps its names to itself. */
function largeModule(builder, folder) {
  const parts = [];
  for (let lines = 0, seed = 1; lines < LINES; ) {
    const name = SAMPLES[parts.length] ?? `csmith${seed}`;
    if (parts.length >= SAMPLES.length) builder.csmith(seed++);
    const path = join(folder, `${name}.c.ll`);
    const text = readFileSync(path, "utf8").replaceAll("@main(", `@main.${name}(`);
    lines += text.split("\n").length;
    parts.push(`${path}.bc`);
    tool("opt-22", ["-passes=internalize", `--internalize-public-api-list=main.${name}`, "-o", `${path}.bc`], text);
  }
  tool("llvm-link-22", ["-S", ...parts, "-o", join(folder, "module.ll")]);
  return join(folder, "module.ll");
}

/** One function of small loops with branches and calls, in which 24 values stay live. */
function longFunction(folder, flags, count) {
  const v = (at) => `v${at % 24}`;
  const step = (at) =>
    `for (int i = 0; i < p[${at}]; i++) { if (p[i] & ${v(at)}) ${v(at + 1)} += g(${v(at + 7)}); else ${v(at + 3)} ^= p[i + 1]; }`;
  const names = Array.from({ length: 24 }, (_, at) => v(at));
  const source = `int g(int); int f(int *p) { int ${names.map((name, at) => `${name} = p[${at}]`)};
    ${Array.from({ length: count }, (_, at) => step(at)).join("\n")} return ${names.join(" + ")}; }`;
  const path = join(folder, `long${count}.ll`);
  writeFileSync(path, tool("clang-22", [...flags, "-O1", "-S", "-emit-llvm", "-xc", "-", "-o", "-"], source));
  return path;
}

for (const { name, cpu, description, flags, cwd } of architectures("compile")) {
  const goals = GOALS[name];
  const selector = (description ? await loadSelectors(description) : hexagon)[cpu];
  const [ours, theirs] = [programBuilder(cwd, flags, selector), programBuilder(join(cwd, "llc"), flags)];
  const ratios = SAMPLES.map((each) => executed(ours.sample(each), cwd) / executed(theirs.sample(each), cwd));
  const mean = geometricMean(ratios);
  const figure = `${mean.toFixed(3)} of llc's`;
  report(`isel ${name}, instructions executed`, figure, goals.instructions, mean <= goals.instructions);

  const isel = (path) => tdgen("isel", "--mcpu", cpu, path);
  const module = largeModule(ours, cwd);
  const llc = ["llc-22", "-O2", module, "-o", "-"];
  compare(`isel ${name}, a module of 100,000 lines`, isel(module), llc, goals.speed, { cwd, runs: 3 });

  const [small, large] = time(
    [200, 2000].map((count) => isel(longFunction(cwd, flags, count))),
    { cwd, runs: 1 },
  );
  const times = `${small.toFixed(2)} s and ${large.toFixed(2)} s`;
  report(`isel ${name}, one function of 200 and 2,000 loops`, times, "linear", large <= 10 * small);
}
