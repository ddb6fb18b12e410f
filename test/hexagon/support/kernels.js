// Compiles, links and runs kernels.c.

import { join } from "node:path";
import { root } from "../../support/cli.js";
import { tool } from "../../support/tools.js";
import { llvmFeatures } from "./llvm.js";

/** Writes assembly or an object, as the name of `output` says. */
export function compile(output, processor, ...options) {
  const target = [
    "--target=hexagon",
    `-m${processor.slice(-3)}`,
    "-mhvx",
    "-mhvx-length=128b",
    "-mllvm",
    "-hexagon-autohvx",
    "-fvectorize",
  ];
  const stage = output.endsWith(".s") ? "-S" : "-c";
  const source = join(root, "test/hexagon/kernels.c");
  tool("clang-22", [...target, "-O2", "-ffreestanding", "-w", ...options, stage, source, "-o", output]);
  return output;
}

/** What the program prints. */
export function linkAndRun(object, ...options) {
  tool("ld.lld-22", ["-static", ...options, object, "-o", `${object}.elf`]);
  return tool("qemu-hexagon", ["-cpu", "v67", `${object}.elf`]);
}

export function objdump(object, processor, ...options) {
  return tool("llvm-objdump-22", ["-dz", `--mattr=${llvmFeatures(processor)}`, ...options, object]);
}

/** The lines of a listing that show words. */
export function wordLines(listing) {
  return listing.split("\n").filter((line) => /^ *[\da-f]+:\t/.test(line));
}
