// Selected AMDGPU code against lli's values, llvm-mc's syntax and llc's lengths.
import test from "ava";
import selectors from "tdgen/amdgpu/isel";
import { UnknownMeaning } from "tdgen/runtime/isel";
import { llc, lli, llvmAssemble } from "../isel/support/llvm.js";
import { moduleOf, randomFunctions } from "../isel/support/random-ir.js";
import { functionsIn, inputsFor, lengthOf, run } from "../isel/support/run.js";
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
];
/** llc 22 makes `x - umin(x, literal)` a plain `v_subrev_u32_e32`, without the `clamp` that would saturate it. */
const MISCOMPILED_BY_LLC = ["gfx801 f132"];
const COUNT = Number(process.env.ISEL_FUNCTIONS ?? 250);
const total = (code) => [...code.values()].reduce((sum, lines) => sum + lengthOf(lines), 0);
const flagsOf = (id) => (id.endsWith("wave64") ? ["-mattr=+wavefrontsize64"] : []);

for (const [seed, id] of PROCESSORS.entries()) {
  test.serial(`${id} computes what lli does, and so does llc's code by the same meanings`, (t) => {
    const selector = selectors[id];
    const functions = [...xnorFunctions, ...randomFunctions(100 + seed, COUNT)];
    const inputs = functions.map((each, index) => inputsFor(each, index + 1));
    const expected = lli(functions, inputs);
    const text = selector.compile(moduleOf(functions));
    llvmAssemble(selector.name, text, ...flagsOf(id));
    const [ours, theirs] = [functionsIn(text), llc(selector.name, moduleOf(functions), ...flagsOf(id))];
    let agreed = 0;
    const differed = [];
    functions.forEach((each, index) => {
      t.deepEqual(run(selector, each, ours.get(each.name), inputs[index]), expected[index], moduleOf([each]));
      try {
        if (`${run(selector, each, theirs.get(each.name), inputs[index])}` === `${expected[index]}`) agreed++;
        else differed.push(each.name);
      } catch (failure) {
        // llc also uses SDWA, op_sel and dual issue, which have no meanings.
        if (!(failure instanceof UnknownMeaning)) throw failure;
      }
    });
    t.log(`${total(ours)} instructions, llc ${total(theirs)}; ${agreed} of llc's ${functions.length} functions ran`);
    t.deepEqual(
      differed.filter((name) => !MISCOMPILED_BY_LLC.includes(`${id} ${name}`)),
      [],
    );
    t.true(agreed > functions.length / 2);
    t.true(total(ours) <= 1.05 * total(theirs));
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

test("scalar loads take no more instructions than llc's", (t) => {
  const pointer = "ptr addrspace(4)";
  const bodies = [1, 2, 3, 4, 8, 16].flatMap((dwords) => {
    const [type, suffix] = dwords === 1 ? ["i32", "i32"] : [`<${dwords} x i32>`, `v${dwords}i32`];
    const buffer = (offset) =>
      `%v = call ${type} @llvm.amdgcn.s.buffer.load.${suffix}(<4 x i32> %d, i32 ${offset}, i32 0)`;
    const load = (base, offset, align) =>
      `%q = getelementptr i8, ${pointer} ${base}, i64 ${offset}\n%v = load ${type}, ${pointer} %q, align ${align}`;
    const indexed = `%z = zext i32 %o to i64\n%r = getelementptr i8, ${pointer} %p, i64 %z\n`;
    const loads = [4, 64].flatMap((align) => [
      ...[0, 960, 1024, 0xfffc0, 0x100000, 2 ** 32, -64].map((offset) => load("%p", offset, align)),
      ...[0, 64].map((offset) => indexed + load("%r", offset, align)),
    ]);
    return [...loads, ...[0, 1020, 1024, 0x100000, "%o"].map(buffer), `%s = add nuw i32 %o, 64\n${buffer("%s")}`].map(
      (body) => [type, body],
    );
  });
  const text = [...bodies, ["i64", "%v = call i64 @llvm.readcyclecounter()"]]
    .map(
      ([type, body], index) =>
        `define amdgpu_ps ${type} @f${index}(<4 x i32> inreg %d, ${pointer} inreg %p, i32 inreg %o) {\n${body}\nret ${type} %v\n}\n`,
    )
    .join("");
  for (const cpu of ["gfx600", "gfx700", "gfx801", "gfx900", "gfx1030", "gfx1100", "gfx1200"]) {
    const assembly = selectors[cpu].compile(text);
    llvmAssemble(cpu, assembly);
    const theirs = llc(cpu, text);
    const longer = [...functionsIn(assembly)].filter(([name, lines]) => lines.length > lengthOf(theirs.get(name)));
    t.deepEqual(
      longer.map(([name, lines]) => `${cpu} ${name}: ${lines.join("; ")} against ${theirs.get(name).join("; ")}`),
      [],
    );
  }
});
