// HVX shuffles beside llc: whether they are right under QEMU, their static counts, and the time to compile them.
// HVX_MASKS sets how many are run, HVX_COMPARED how many llc compiles too, and HVX_SEED which they are.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hexagonv66 } from "tdgen/hexagon/isel";
import { countCode, llc, MOST_INSTRUCTIONS, shuffleFunction, wrongShuffles } from "../test/hexagon/support/execute.js";
import { masks, STRUCTURED } from "../test/hexagon/support/masks.js";
import { median, report, workFolder } from "./measure.js";

const COUNT = Number(process.env.HVX_MASKS ?? 100_000);
const COMPARED = Number(process.env.HVX_COMPARED ?? 1440);
const SEED = Number(process.env.HVX_SEED ?? Date.now() % 1_000_000);
const BATCH = 2880;
/** No vector sequence of llc's is near this, and none that moves lanes one by one is below it. */
const SCALARISED = 60;

const percent = (some, all) => (100 * some.length) / all.length;

function timed(action) {
  const start = performance.now();
  return { text: action(), ms: performance.now() - start };
}

const cases = masks(COUNT, SEED);
let wrong = 0;
for (let first = 0; first < COUNT; first += BATCH) {
  const batch = cases.slice(first, first + BATCH);
  const texts = batch.map((each, index) => {
    const ir = shuffleFunction(`f${index}`, each);
    const { text, ms } = timed(() => hexagonv66.compile(ir));
    each.ours = { ...countCode(text)[0], ms };
    return text;
  });
  wrong += wrongShuffles(texts.join(""), batch).length;
}
report(`wrong under QEMU, of ${COUNT} (seed ${SEED})`, wrong, 0, wrong === 0);
for (const [shape, limit] of Object.entries(MOST_INSTRUCTIONS)) {
  const counts = cases.filter((each) => each.shape === shape).map(({ ours }) => ours.instructions);
  const most = counts.reduce((a, b) => Math.max(a, b));
  report(`instructions, ${shape}`, `median ${median(counts)}, most ${most}`, limit, most <= limit);
}

// llc's time is that of its passes on each function of one module, so neither its start nor its parsing counts.
const compared = cases.slice(-COMPARED);
const trace = join(workFolder("hvx"), "trace.json");
const module = compared.map((each, index) => shuffleFunction(`f${index}`, each)).join("");
const tracing = ["--time-trace", "--time-trace-granularity=200", `--time-trace-file=${trace}`];
for (const [index, counts] of countCode(llc(module, tracing)).entries()) compared[index].llc = { ...counts, ms: 0 };
for (const { name, args, dur } of JSON.parse(readFileSync(trace, "utf8")).traceEvents)
  if (name === "OptFunction") compared[Number(args.detail.slice(1))].llc.ms += dur / 1000;

const isScalarised = ({ llc }) => llc.instructions > SCALARISED;
const groups = {
  "all masks": compared,
  "llc keeps in vectors": compared.filter((each) => !isScalarised(each)),
  "llc scalarises": compared.filter(isScalarised),
};
for (const [name, group] of Object.entries(groups)) {
  const goal = (value) => (group === compared ? value : undefined);
  const medians = (key, digits) =>
    ["ours", "llc"].map((who) => median(group.map((each) => each[who][key])).toFixed(digits));
  const noWorse = percent(
    group.filter(({ ours, llc }) => ours.instructions <= llc.instructions && ours.packets <= llc.packets),
    group,
  );
  const structured = group.filter(({ family }) => family in STRUCTURED);
  const fewer = percent(
    structured.filter(({ ours, llc }) => ours.instructions < llc.instructions),
    structured,
  );
  const [mine, theirs] = medians("ms", 2);
  report(`${name} (${group.length}): median instructions`, medians("instructions", 0).join(", llc "));
  report("  no more instructions or packets than llc", `${noWorse.toFixed(1)}%`, goal("99%"), noWorse >= 99);
  report("  structured, with fewer instructions", `${fewer.toFixed(1)}%`, goal("35%"), fewer >= 35);
  report(
    "  median time",
    `${mine} ms, llc ${theirs} ms: ${(theirs / mine).toFixed(1)}x`,
    goal("5x"),
    theirs / mine >= 5,
  );
}
const [mine, theirs] = [({ ours }) => ours.ms, ({ llc }) => llc.ms].map((ms) =>
  compared.reduce((sum, each) => sum + ms(each), 0),
);
report("total time", `${mine.toFixed(0)} ms, llc ${theirs.toFixed(0)} ms: ${(theirs / mine).toFixed(1)}x`);
const slowest = cases.reduce((most, { ours }) => Math.max(most, ours.ms), 0);
report("slowest mask, the first included", `${slowest.toFixed(1)} ms`, "100 ms", slowest <= 100);
