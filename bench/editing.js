// How long an edit takes to show, in `gen --watch` and in the language server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { main, root } from "../test/support/cli.js";
import { startEditor } from "../test/support/lsp.js";
import { report, workFolder } from "./measure.js";

const folder = workFolder("editing");
const median = (samples) => Math.round(samples.sort((a, b) => a - b)[samples.length >> 1]);

async function milliseconds(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

cpSync(join(root, "targets"), join(folder, "targets"), { recursive: true });
const args = [main, "gen", "--watch", "targets/amdgpu/amdgpu.td", "-o", "generated"];
const watcher = spawn(process.execPath, args, { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
let output = "";
watcher.stdout.setEncoding("utf8").on("data", (text) => {
  output += text;
});
async function until(pattern) {
  while (!pattern.test(output)) await once(watcher.stdout, "data");
}
await until(/watching/);
const edited = join(folder, "targets/amdgpu/scalar/sop2.td");
const original = readFileSync(edited, "utf8");
const [shown, written] = [[], []];
for (const opcode of ["0x5b", "0x5c", "0x5d", "0x5e", "0x5f"]) {
  output = "";
  writeFileSync(edited, original.replace(/(S_MUL_U64 .*)0x55/, `$1${opcode}`));
  const times = await Promise.all([/renumbered/, / ms\n/].map((pattern) => milliseconds(() => until(pattern))));
  shown.push(times[0]);
  written.push(times[1]);
}
watcher.kill();
report("watch, an AMDGPU opcode: the report", `${median(shown)} ms`, "500 ms", median(shown) <= 500);
report("watch, an AMDGPU opcode: the files", `${median(written)} ms`);

if (process.env.LLVM_SOURCE) {
  cpSync(join(process.env.LLVM_SOURCE, "lib/Target/AMDGPU"), join(folder, "llvm"), { recursive: true });
  const target = { input: "AMDGPU.td", output: "out", includeDirs: [join(process.env.LLVM_SOURCE, "include")] };
  writeFileSync(join(folder, "llvm/tdgen.config.json"), JSON.stringify({ targets: [target] }));
  const editor = await startEditor(join(folder, "llvm"));
  const file = "SMInstructions.td";
  const definition = () => editor.ask("definition", file, ": |InstSI");
  await editor.open(file);
  report("lsp, LLVM's AMDGPU.td: the first answer", `${Math.round(await milliseconds(definition))} ms`);
  const samples = [];
  for (let edit = 0; edit < 9; edit++) {
    await editor.edit(file, "\n", "\n\n");
    samples.push(await milliseconds(() => Promise.all([definition(), editor.ask("completion", file, ": Inst|SI")])));
  }
  report("lsp, LLVM's AMDGPU.td: answers while typing", `${median(samples)} ms`);
  await editor.close();
}
