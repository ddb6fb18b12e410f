// Builds random kernels with clang, compiles them with a selector, runs them, and compares them with the host.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runKernel } from "tdgen/amdgpu/run";
import semantics from "tdgen/amdgpu/semantics";
import { Emulator } from "tdgen/runtime/emulator";
import { inTemporaryFolder, tool } from "../../support/tools.js";
import { codecOf } from "./ours.js";
import { INPUT, ITEMS, randomKernels, SCALARS, WORDS } from "./random-kernels.js";

export function irOf(source, ...options) {
  const target = ["--target=amdgcn-amd-amdhsa", "-nogpulib", "-fno-vectorize", "-fno-slp-vectorize"];
  return tool("clang-22", ["-xc", "-w", "-", "-O2", ...target, ...options, "-S", "-emit-llvm", "-o", "-"], source);
}

/** For each kernel, the words that it should write. */
export function runOnHost(source) {
  const printed = inTemporaryFolder(
    (folder) =>
      tool("clang-22", ["-xc", "-w", "-", "-o", join(folder, "host")], source) + tool(join(folder, "host"), []),
  );
  return printed.split("\n").map((line) => line.trim());
}

/** The IR suits every processor. */
export function buildKernels(seeds, features) {
  const source = randomKernels(seeds, features);
  return { seeds, wanted: runOnHost(source), ir: irOf(source) };
}

export function llvmOptions(id) {
  const [cpu, mode] = id.split("_");
  return [`-mcpu=${cpu}`, ...(mode ? ["-mattr=+wavefrontsize64"] : [])];
}

/** llc guesses that a function from another file needs no more registers than those in this one. */
export function llc(id, ir) {
  return tool("llc-22", ["-O2", ...llvmOptions(id), "-o", "-"], ir)
    .replace(/(?<=\.set amdgpu\.max_num_vgpr, )\d+/, /^gfx1[12]00/.test(id) ? "192" : "128")
    .replace(/(?<=\.set amdgpu\.max_num_sgpr, )\d+/, "102");
}

/** The bytes of a code object, from files of assembly that llvm-mc takes. */
export function linkKernels(id, ...assemblies) {
  const options = ["-triple=amdgcn-amd-amdhsa", ...llvmOptions(id)];
  return inTemporaryFolder((folder) => {
    const objects = assemblies.map((text, at) => {
      writeFileSync(join(folder, `${at}.s`), text);
      tool("llvm-mc-22", [...options, "-filetype=obj", join(folder, `${at}.s`), "-o", join(folder, `${at}.o`)]);
      return join(folder, `${at}.o`);
    });
    tool("ld.lld-22", ["-shared", ...objects, "-o", join(folder, "kernels.co")]);
    return readFileSync(join(folder, "kernels.co"));
  });
}

/** What a kernel writes. */
export async function wordsOf(id, code, kernel) {
  const codec = await codecOf(id);
  const args = [new Uint32Array(ITEMS * WORDS), INPUT, ...SCALARS.map((each) => ({ value: Uint32Array.of(each) }))];
  const emulator = new Emulator(codec, semantics, { processor: id, maxSteps: 5e7 });
  runKernel(emulator, code, { kernel, grid: [ITEMS], group: [ITEMS], args });
  return args[0];
}

/** A line for each kernel that faults or writes a wrong word. */
export async function wrongKernels(id, code, { seeds, wanted }) {
  const lines = [];
  for (const [at, seed] of seeds.entries()) {
    try {
      const words = await wordsOf(id, code, `k${seed}`);
      const wrong = wanted[at].split(" ").findIndex((word, index) => Number(word) !== words[index]);
      if (wrong >= 0)
        lines.push(`k${seed} on ${id}: word ${wrong % WORDS} of item ${Math.floor(wrong / WORDS)} is wrong`);
    } catch (fault) {
      lines.push(`k${seed} on ${id}: ${fault.message}`);
    }
  }
  return lines;
}

export async function selectorOf(id) {
  return (await import(`tdgen/amdgpu/${id.split("_")[0]}.isel`))[id];
}
