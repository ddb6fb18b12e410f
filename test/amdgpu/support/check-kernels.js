// Builds random kernels with clang, compiles them with a selector, runs them, and compares them with the host.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runKernel } from "tdgen/amdgpu/run";
import semantics from "tdgen/amdgpu/semantics";
import { Emulator } from "tdgen/runtime/emulator";
import { tool } from "../../support/tools.js";
import { INPUT, ITEMS, randomKernels, SCALARS, WORDS } from "./random-kernels.js";

function inFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), "tdgen-"));
  try {
    return work((name) => join(folder, name));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The kernels' IR, which suits every processor, and for each seed the words that its kernel should write. */
export function buildKernels(seeds, features) {
  const compile = (...options) => tool("clang-22", ["-x", "c", "-w", "-", ...options], randomKernels(seeds, features));
  const printed = inFolder((path) => compile("-O0", "-o", path("host")) + tool(path("host"), []));
  const wanted = printed.split("\n").map((line) => line.trim());
  const target = ["--target=amdgcn-amd-amdhsa", "-nogpulib", "-fno-vectorize", "-fno-slp-vectorize"];
  return { seeds, wanted, ir: compile("-O2", ...target, "-S", "-emit-llvm", "-o", "-") };
}

/** The bytes of a code object, from files of assembly that llvm-mc takes. */
export function linkKernels(id, ...assemblies) {
  const [cpu, mode] = id.split("_");
  const options = ["-triple=amdgcn-amd-amdhsa", `-mcpu=${cpu}`, ...(mode ? ["-mattr=+wavefrontsize64"] : [])];
  return inFolder((path) => {
    const objects = assemblies.map((text, at) => {
      writeFileSync(path(`${at}.s`), text);
      tool("llvm-mc-22", [...options, "-filetype=obj", path(`${at}.s`), "-o", path(`${at}.o`)]);
      return path(`${at}.o`);
    });
    tool("ld.lld-22", ["-shared", ...objects, "-o", path("kernels.co")]);
    return readFileSync(path("kernels.co"));
  });
}

/** A line for each kernel that faults or writes a wrong word. */
export async function wrongKernels(id, code, { seeds, wanted }) {
  const codec = (await import(`tdgen/amdgpu/${id}`)).default;
  return seeds.flatMap((seed, at) => {
    const args = [new Uint32Array(ITEMS * WORDS), INPUT, ...SCALARS.map((each) => ({ value: Uint32Array.of(each) }))];
    try {
      const emulator = new Emulator(codec, semantics, { processor: id, maxSteps: 5e7 });
      runKernel(emulator, code, { kernel: `k${seed}`, grid: [ITEMS], group: [ITEMS], args });
    } catch (fault) {
      return `k${seed} on ${id}: ${fault.message}`;
    }
    const wrong = wanted[at].split(" ").findIndex((word, index) => Number(word) !== args[0][index]);
    return wrong < 0 ? [] : `k${seed} on ${id}: word ${wrong % WORDS} of item ${Math.floor(wrong / WORDS)} is wrong`;
  });
}

export async function selectorOf(id) {
  return (await import(`tdgen/amdgpu/${id.split("_")[0]}.isel`))[id];
}
