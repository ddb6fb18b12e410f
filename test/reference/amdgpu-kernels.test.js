// Whole kernels as clang and llc write them, and kernel descriptors with random settings, against llvm-mc.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import fc from "fast-check";
import * as codecs from "tdgen/amdgpu";
import { PROCESSORS } from "../amdgpu/support/processors.js";
import { scratch } from "../support/cli.js";
import { faultsOf } from "../support/codec.js";
import { describeObject, linkShared } from "../support/objects.js";
import { tool } from "../support/tools.js";

const amdgpu = { ...codecs };
const [CALLS, TEMPLATES, LINKAGE] = ["calls.cl", "templates.hip", "linkage.ll"].map((name) => `programs/${name}`);
const [LANES, MEMORY, RESOURCES] = ["lanes", "memory", "resources"].map((name) => `kernels/${name}.cl`);
const WAVE64 = "-mwavefrontsize64";
const UNPLACED_LDS = "-amdgpu-enable-lower-module-lds=0";
const FAR_BRANCHES = ["-mllvm", "-amdgpu-s-branch-bits=4"];

const BUILDS = [
  ["gfx700", LINKAGE, "-O2"],
  ["gfx801", MEMORY, "-O0"],
  ["gfx802", CALLS, "-O2"],
  ["gfx803", CALLS, "-O0", "-mcode-object-version=4"],
  ["gfx900", MEMORY, "-O2"],
  ["gfx900", TEMPLATES, "-O2"],
  ["gfx906", CALLS, "-O2", "-cl-kernel-arg-info", "-ffunction-sections"],
  ["gfx908", LANES, "-O2", "-mcode-object-version=5"],
  ["gfx90a", CALLS, "-O2"],
  ["gfx90a:sramecc+:xnack-", TEMPLATES, "-O0"],
  ["gfx942", LINKAGE, "-O2"],
  ["gfx942", RESOURCES, "-O2", "-mllvm", "-amdgpu-kernarg-preload-count=8"],
  ["gfx950", MEMORY, "-O2"],
  ["gfx9-4-generic", CALLS, "-O2"],
  ["gfx1151", CALLS, "-O2"],
  ["gfx1010", RESOURCES, "-O0"],
  ["gfx1010", CALLS, "-O2", WAVE64],
  ["gfx1030", LINKAGE, "-O0", UNPLACED_LDS],
  ["gfx1030", LANES, "-O2", WAVE64, "-DWAVE64"],
  ["gfx1100", RESOURCES, "-O0"],
  ["gfx1100", CALLS, "-O2", ...FAR_BRANCHES],
  ["gfx1200", TEMPLATES, "-O2"],
  ["gfx1200", MEMORY, "-O0", WAVE64],
];

function compile(target, file, options) {
  const language = file.endsWith(".hip")
    ? ["-xhip", "--cuda-device-only", "-nogpuinc", `--offload-arch=${target}`]
    : ["-cl-std=CL2.0", "--target=amdgcn-amd-amdhsa", `-mcpu=${target}`];
  const [compiler, ...args] = file.endsWith(".ll")
    ? ["llc-22", `-mcpu=${target}`]
    : ["clang-22", "-S", "-w", "-nogpulib", ...language];
  return execFileSync(compiler, [...args, ...options, `test/amdgpu/${file}`, "-o", "-"]);
}

function llvmMc(processor, features, source, output) {
  const target = ["-triple=amdgcn-amd-amdhsa", `-mcpu=${processor}`, ...features.map((each) => `-mattr=${each}`)];
  return spawnSync("llvm-mc-22", [...target, "-filetype=obj", "-o", output], { input: source, encoding: "utf8" });
}

/** Assembles a source both ways, and returns the path of our object. */
function compare(t, processor, features, source) {
  const folder = scratch(t);
  const [ours, theirs] = ["ours.o", "theirs.o"].map((name) => join(folder, name));
  const codec = amdgpu[processor.replaceAll("-", "_") + (features.includes("+wavefrontsize64") ? "_wave64" : "")];
  writeFileSync(ours, codec.assembleObject(source));
  t.is(llvmMc(processor, features, source, theirs).stderr, "");
  t.deepEqual(describeObject(ours), describeObject(theirs));
  return ours;
}

for (const [target, file, ...options] of BUILDS) {
  test.serial(`${target} ${file} ${options.join(" ")}: the object is llvm-mc's, and links`, (t) => {
    const [processor, ...settings] = target.split(":");
    const features = settings.map((setting) => setting.at(-1) + setting.slice(0, -1));
    if (options.includes(WAVE64)) features.push("+wavefrontsize64");
    const object = compare(t, processor, features, compile(target, file, options));
    // lld does not place .amdgpu_lds symbols.
    if (options.includes(UNPLACED_LDS)) return;
    t.regex(tool("llvm-readelf-22", ["--notes", linkShared(object)]), /\.symbol: +\S+\.kd/);
  });
}

test.serial("the sample of the quick tests is llvm-mc's", (t) => {
  compare(t, "gfx90a", [], readFileSync("test/amdgpu/programs/by-hand.s"));
});

const VALUES = [
  0, 0, 1, 1, 1, 2, 3, 4, 7, 8, 15, 16, 17, 31, 33, 63, 64, 91, 96, 99, 102, 103, 255, 256, 257, 512, 513,
];
const everySetting = [
  ...new Set(
    PROCESSORS.flatMap((processor) => amdgpu[processor].instructionSet.dialect.records[0].fields)
      .filter(({ isSetting }) => isSetting)
      .map(({ name }) => name),
  ),
];

/** Where llvm-mc takes a value that spills into other bits, or that the hardware does not allow. */
const KNOWINGLY_REFUSED = /named_barrier_count is|shared_vgpr_count is \d+, and must be 0,/;

for (const id of [
  ...PROCESSORS,
  "gfx802",
  "gfx810",
  "gfx950",
  "gfx1013",
  "gfx1151",
  "gfx1010_wave64",
  "gfx1200_wave64",
]) {
  test.serial(`${id}: random settings give llvm-mc's descriptors, and both refuse the same ones`, (t) => {
    const [processor, wave] = id.split("_");
    const features = wave ? ["+wavefrontsize64"] : [];
    const value = fc.constantFrom(...VALUES);
    const others = fc.dictionary(fc.constantFrom(...everySetting), value, { maxKeys: 3 });
    const needed = { next_free_vgpr: value, next_free_sgpr: value };
    if (/90a|942|950/.test(id)) needed.accum_offset = fc.constantFrom(4, 4, 8, 6, 64);
    const blocks = fc.sample(fc.tuple(fc.record(needed), others), { seed: 22, numRuns: 600 }).map((parts, index) => {
      const lines = Object.entries(Object.assign({}, ...parts)).map(([name, each]) => `.amdhsa_${name} ${each}\n`);
      return `k${index}:\n.amdhsa_kernel k${index}\n${lines.join("")}.end_amdhsa_kernel\n`;
    });
    const faults = blocks.map((block) => faultsOf(() => amdgpu[id].assembleObject(block)).join());
    const accepted = blocks.filter((_, index) => faults[index] === "");
    t.true(accepted.length > 50);
    compare(t, processor, features, `.rodata\n${accepted.join("")}`);

    // After an error in a block, llvm-mc reads its other lines as unknown directives. A marker tells blocks apart.
    const refused = blocks.filter((_, index) => faults[index] !== "" && !KNOWINGLY_REFUSED.test(faults[index]));
    const marked = refused.map((block) => `${block}\n.warning "marker"\n`).join("");
    const reports = llvmMc(processor, features, marked, join(scratch(t), "none.o")).stderr.split("warning: marker");
    t.is(reports.length, refused.length + 1);
    t.deepEqual(
      refused.filter((_, index) => !reports[index].includes("error:")),
      [],
    );
  });
}
