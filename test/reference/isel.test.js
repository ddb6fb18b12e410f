// Selected AMDGPU code against lli's values, llvm-mc's syntax and llc's lengths.
import test from "ava";
import selectors from "tdgen/amdgpu/isel";
import { llc, lli, llvmAssemble, withoutLlcCrashes } from "../isel/support/llvm.js";
import { moduleOf, randomFunctions } from "../isel/support/random-ir.js";
import { functionsIn, inputsFor, run, totalLength } from "../isel/support/run.js";
import { XNOR_TOTALS, xnorFunctions } from "../isel/support/xnor.js";

const PROCESSORS = [
  "gfx600",
  "gfx700",
  "gfx801",
  "gfx900",
  "gfx906",
  "gfx90a",
  "gfx942",
  "gfx1010",
  "gfx1030",
  "gfx1030_wave64",
  "gfx1100",
  "gfx1100_wave64",
  "gfx1200",
  "gfx950",
  "gfx1150",
];
/** llc 22 makes `x - umin(x, literal)` a plain `v_subrev_u32_e32`, without the `clamp` that would saturate it. */
const MISCOMPILED_BY_LLC = ["gfx801 f132"];
const COUNT = Number(process.env.ISEL_FUNCTIONS ?? 250);
const flagsOf = (id) => (id.endsWith("wave64") ? ["-mattr=+wavefrontsize64"] : []);

for (const [seed, id] of PROCESSORS.entries()) {
  test.serial(`${id} computes what lli does, and so does llc's code by the same semantics`, (t) => {
    const selector = selectors[id];
    const functions = [...xnorFunctions, ...withoutLlcCrashes(selector.name, randomFunctions(100 + seed, COUNT))];
    const inputs = functions.map((each, index) => inputsFor(each, index + 1));
    const expected = lli(functions, inputs);
    const text = selector.compile(moduleOf(functions));
    llvmAssemble(selector.name, text, ...flagsOf(id));
    const [ours, theirs] = [functionsIn(text), llc(selector.name, moduleOf(functions), ...flagsOf(id))];
    const differed = [];
    functions.forEach((each, index) => {
      t.deepEqual(run(selector, each, ours.get(each.name), inputs[index]), expected[index], moduleOf([each]));
      if (`${run(selector, each, theirs.get(each.name), inputs[index])}` !== `${expected[index]}`)
        differed.push(each.name);
    });
    t.log(`${totalLength(ours)} instructions, llc ${totalLength(theirs)}`);
    t.deepEqual(
      differed.filter((name) => !MISCOMPILED_BY_LLC.includes(`${id} ${name}`)),
      [],
    );
    t.true(totalLength(ours) <= 1.05 * totalLength(theirs));
  });
}

test("no xnor function is longer than either of llc's selectors makes it", (t) => {
  const text = moduleOf(xnorFunctions);
  for (const cpu of Object.keys(XNOR_TOTALS)) {
    const peers = [llc(cpu, text), llc(cpu, text, "-global-isel")];
    for (const [name, lines] of functionsIn(selectors[cpu].compile(text))) {
      for (const peer of peers) t.true(lines.length <= peer.get(name).length, `${name} on ${cpu}`);
    }
  }
});
