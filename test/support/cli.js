import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const main = join(root, "dist/cli/main.js");

/** Runs the built command line. Returns its status, stdout and stderr. */
export function tdgen(args, options = {}) {
  return spawnSync(process.execPath, [main, ...args], { encoding: "utf8", maxBuffer: 2 ** 30, cwd: root, ...options });
}

/** What the command line prints. The test fails unless it exits with 0. */
export function succeed(t, ...args) {
  const { status, stdout, stderr } = tdgen(args);
  t.is(status, 0, stderr);
  return stdout;
}

/** A folder holding the given files, removed when the test ends. Its name has a space, as users' folders do. */
export function scratch(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "tdgen test-"));
  t.teardown(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The path of one such file. */
export const scratchFile = (t, name, content) => join(scratch(t, { [name]: content }), name);
