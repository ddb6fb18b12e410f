// Runs Intel's tools, each in a folder of its own: they write beside their input, and over it.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inTemporaryFolder } from "../../support/tools.js";

/** The .visaasm files that ocloc dumps for our OpenCL kernels. They are kept between runs. */
export function compiledKernels(platform) {
  const debugging = ["-options", "-cl-std=CL2.0 -g -cl-opt-disable"];
  return [...dumps(platform, "varied.cl"), ...dumps(platform, "stack.cl", debugging, { IGC_FunctionControl: "3" })];
}

function dumps(platform, file, options = [], settings = {}) {
  const source = readFileSync(new URL(`../kernels/${file}`, import.meta.url));
  const folder = join(
    tmpdir(),
    `tdgen-ocloc-${platform}-${createHash("sha1").update(source).digest("hex").slice(0, 12)}`,
  );
  if (!existsSync(folder)) {
    const cwd = `${folder}-${process.pid}`;
    mkdirSync(cwd);
    writeFileSync(join(cwd, file), source);
    const env = { ...process.env, ...settings, IGC_ShaderDumpEnable: "1", IGC_DumpToCurrentDir: "1" };
    execFileSync("ocloc", ["compile", "-file", file, "-device", platform, ...options], { cwd, env });
    if (existsSync(folder)) rmSync(cwd, { recursive: true });
    else renameSync(cwd, folder);
  }
  return readdirSync(folder)
    .filter((name) => name.endsWith(".visaasm"))
    .map((name) => ({ name, text: readFileSync(join(folder, name), "utf8") }));
}

export const GENX_OPTIONS = ["-stopafter", "CFG", "-noverifyCISA", "-keepScalarJmp"];

/** GenX_IR's G4 just after lowering, for text or bytes: each routine's dump, in the order of their names. */
export function intelG4(platform, input, { whole = false } = {}) {
  return inTemporaryFolder((cwd) => {
    const file = typeof input === "string" ? "input.visaasm" : "input.isa";
    writeFileSync(join(cwd, file), input);
    // Intel splits wide instructions between lowering and the first dump.
    const options = [
      "-platform",
      platform.toUpperCase(),
      "-dumpPassesAll",
      "-noSplitInstructions",
      ...GENX_OPTIONS.slice(whole ? 2 : 0),
    ];
    const run = spawnSync("GenX_IR", [file, ...options], {
      cwd,
      timeout: 60_000,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    const made = readdirSync(cwd).filter((name) => name.endsWith(".after.CFGConstruction.g4"));
    if (made.length === 0)
      throw new Error(`GenX_IR failed: ${run.error ?? run.signal ?? ""} ${run.stderr}${run.stdout}`);
    return made.sort().map((name) => readFileSync(join(cwd, name), "utf8"));
  });
}
