// llvm-tblgen, and the descriptions that LLVM and Debian ship.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { description } from "../../llvm-descriptions/support/llvm.js";

export const TBLGEN = "llvm-tblgen-22";

export function tblgen(args, input) {
  const result = spawnSync(TBLGEN, ["--no-warn-on-unused-template-args", ...args], { input, maxBuffer: 2 ** 31 });
  if (result.error) throw result.error;
  return result;
}

export const DEBIAN_INCLUDES = "/usr/lib/llvm-22/include";

export function debianFiles() {
  const inFolder = (folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith(".td"))
      .map((name) => join(folder, name));
  return [...new Set(["llvm", "mlir"].flatMap((name) => inFolder(join(DEBIAN_INCLUDES, name))))].sort();
}

/** The targets of the LLVM tree that LLVM_SOURCE names, each with the arguments that evaluate it. */
export function llvmTargets() {
  const source = process.env.LLVM_SOURCE;
  if (!source) return [];
  return readdirSync(join(source, "lib/Target")).flatMap((name) => {
    const { file, includeDirs, flags } = description(name);
    return existsSync(file) ? [{ name, file, includeDirs, args: [...flags, file] }] : [];
  });
}
