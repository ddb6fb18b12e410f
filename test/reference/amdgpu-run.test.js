// Runs what clang and llc build for each generation and wave size. The same C on the host gives the right values.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { buildSync } from "esbuild";
import { runKernel } from "tdgen/amdgpu/run";
import semantics from "tdgen/amdgpu/semantics";
import { Emulator } from "tdgen/runtime/emulator";
import { codecOf } from "../amdgpu/support/ours.js";
import { launchBrowser } from "../support/browser.js";
import { root } from "../support/cli.js";
import { llcCodeObject, openClToIr } from "../support/opencl.js";
import { xorshift } from "../support/random.js";
import { inTemporaryFolder, tool } from "../support/tools.js";

const COUNT = 1000;
const VARIANTS = {
  gfx900: [],
  gfx90a: [],
  gfx942: [],
  gfx1030: [],
  gfx1030_wave64: ["-mattr=+wavefrontsize64"],
  gfx1100: [],
  gfx1100_wave64: ["-mattr=+wavefrontsize64"],
  gfx1200: [],
  gfx1200_true16_wave64: ["-mattr=+real-true16,+wavefrontsize64"],
};
const EDGES = [0, 1, -1, 2 ** 31, 0x7f800000, 0xfff00000, 0x7c00fc00, 0x3f800000, 0x00800000, 0x00100000, 0x7f7fffff];

const { below, pick } = xorshift(18);
const word = () => below(2 ** 32);
const kinds = [word, word, () => pick(EDGES), () => word() >>> below(32), () => (word() & 0x83ffffff) + 0x3e000000];
const words = Uint32Array.from({ length: 3 * COUNT }, () => pick(kinds)());

const read = (name) => readFileSync(new URL(`../amdgpu/run/${name}`, import.meta.url), "utf8");
const compileC = (...options) =>
  tool("clang-22", ["-x", "c", "-O2", "-w", "-ffp-contract=off", "-", ...options], read("functions.c"));
const functions = compileC("--target=amdgcn-amd-amdhsa", "-nogpulib", "-S", "-emit-llvm", "-o", "-");
const waves = openClToIr(read("waves.cl"));

let onHost;
test.before((t) => {
  const printed = inTemporaryFolder((folder) => {
    const program = join(folder, "functions");
    compileC(`-DCOUNT=${COUNT}`, "-lm", "-o", program);
    return tool(program, [], Buffer.from(words.buffer));
  });
  onHost = printed
    .trim()
    .split("\n")
    .map((line) => line.split(" "));
  t.is(onHost.length, 15);
});

/** Gives a function that runs one of the kernels, and returns its first buffer. */
async function build(id, ir, options = []) {
  const codec = await codecOf(id);
  const code = llcCodeObject(ir, id.split("_")[0], [...VARIANTS[id], ...options]);
  return (kernel, count, ...more) => {
    const args = [new Uint32Array(count), words, ...more];
    runKernel(new Emulator(codec, semantics, { processor: id }), code, { kernel, grid: [count], group: [128], args });
    return [...args[0]];
  };
}

for (const id of Object.keys(VARIANTS)) {
  test.serial(`C gives the host's values on ${id}`, async (t) => {
    const run = await build(id, functions);
    const wrong = onHost.flatMap(([name, ...wanted]) => {
      const got = run(name, COUNT);
      const at = got.findIndex((each, index) => each !== Number(wanted[index]));
      return at < 0 ? [] : [`${name}(${words.subarray(3 * at, 3 * at + 3)}) is ${got[at]}, not ${wanted[at]}`];
    });
    t.deepEqual(wrong, []);
  });

  test.serial(`lanes and waves work together on ${id}`, async (t) => {
    const run = await build(id, waves, ["-amdgpu-atomic-optimizer-strategy=DPP"]);
    const given = [...words.subarray(0, 256)];
    const sumOf = (list) => list.reduce((sum, each) => (sum + (each % 5 ? each : 0)) >>> 0, 0);
    const total = new Uint32Array(1);
    t.deepEqual(
      run("scan", 256, total),
      given.map((each, at) => (each % 5 ? sumOf(given.slice(0, at)) : 0)),
    );
    t.is(total[0], sumOf(given));
    t.deepEqual(
      run("shuffle", 256),
      given.map((each, at) => given[(at & -32) | (each & 31)]),
    );
    t.deepEqual(
      run("histogram", 256),
      given.map((_, at) => given.filter((each) => each % 128 === at).length),
    );
  });
}

test.serial("a kernel runs in a browser", async (t) => {
  const contents = `
    import gfx1100 from "tdgen/amdgpu/gfx1100";
    import { runKernel } from "tdgen/amdgpu/run";
    import semantics from "tdgen/amdgpu/semantics";
    import { Emulator } from "tdgen/runtime/emulator";
    globalThis.launch = (code, kernel, words) => {
      const args = [new Uint32Array(128), Uint32Array.from(words)];
      runKernel(new Emulator(gfx1100, semantics), Uint8Array.from(code), { kernel, grid: [128], group: [128], args });
      return [...args[0]];
    };`;
  const [bundle] = buildSync({
    stdin: { contents, resolveDir: root },
    bundle: true,
    write: false,
    logLevel: "error",
  }).outputFiles;
  const browser = await launchBrowser();
  t.teardown(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: bundle.text });
  const given = [[...llcCodeObject(functions, "gfx1100")], "fused", [...words]];
  const [, ...wanted] = onHost.find(([name]) => name === "fused");
  t.deepEqual(await page.evaluate((all) => globalThis.launch(...all), given), wanted.slice(0, 128).map(Number));
});
