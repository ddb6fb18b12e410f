// Real compiled code: Debian's OpenCL library, built once for each processor and kept in the temporary folder.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tool } from "../../support/tools.js";

const LIBRARY = "/usr/lib/clc/amdgcn-amd-amdhsa.bc";
const folder = join(tmpdir(), "tdgen-libclc-22");

function cached(name, make) {
  const path = join(folder, name);
  if (!existsSync(path)) {
    mkdirSync(folder, { recursive: true });
    make(`${path}.${process.pid}`);
    renameSync(`${path}.${process.pid}`, path);
  }
  return path;
}

/** Every exported function but those on vectors of 3, 8 or 16, which only repeat the others. */
function bitcode() {
  return cached("clc.bc", (output) => {
    const symbols = tool("llvm-nm-22", ["--defined-only", "--extern-only", LIBRARY]);
    const names = Array.from(symbols.matchAll(/ [TW] (\S+)$/gm), ([, name]) => name);
    const options = names.filter((name) => !/Dv(3|8|16)_/.test(name)).map((name) => `--func=${name}\n`);
    const list = cached("functions.rsp", (path) => writeFileSync(path, options.join("")));
    execFileSync("llvm-extract-22", ["--recursive", `@${list}`, LIBRARY, "-o", output]);
  });
}

/** The path of the object file. Building one takes about 30 s. */
export function libclcObject(processor) {
  return cached(`${processor}.o`, (output) =>
    execFileSync("llc-22", ["-O2", `-mcpu=${processor}`, "-filetype=obj", bitcode(), "-o", output]),
  );
}

/** The `address`, `text` and `code` of each instruction in a listing. */
export function instructionsIn(listing) {
  const lines = listing.matchAll(/^\t(.*?) *\/\/ (\w+):((?: [\dA-F]{8})+)/gm);
  return Array.from(lines, ([, text, address, code]) => ({ address, text, code: code.slice(1).toLowerCase() }));
}

export function objdump(path, ...options) {
  return instructionsIn(tool("llvm-objdump-22", ["-d", ...options, path]));
}
