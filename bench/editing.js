// How long an edit takes to show, in `gen --watch` and in the language server.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { main, root } from "../test/support/cli.js";
import { startEditor } from "../test/support/lsp.js";
import { median, milliseconds, report, workFolder } from "./measure.js";

const folder = workFolder("editing");
const middle = (samples) => Math.round(median(samples));

// What is edited, its file, the text and what it becomes, and what the report must say.
const EDITS = [
  ["a scalar opcode", "amdgpu/scalar/sop2.td", /(S_MUL_U64 .*)0x55/, "$10x5b", /renumbered/],
  ["a vector row", "amdgpu/vector/vop2.td", /(V_ADD_F32 .*)0x03\]/, "$1____]", /added|removed/],
  ["a memory row", "amdgpu/memory/global.td", /(GLOBAL_LOAD_DWORDX2 .*)Get<2>/, "$1Get<3>", /vdst/],
  ["a field of SMRD", "amdgpu/scalar/smem-formats.td", "Inst<14-9> ", "Inst<9-14> ", /sbase/],
  ["a field of VOP3", "amdgpu/vector/formats.td", "Inst<60-59>", "Inst<59-60>", /omod/],
  ["an operand's range", "amdgpu/vector/modifiers.td", "Within<4, 1, 15>", "Within<4, 1, 14>", /1[45]/],
  ["a pattern", "amdgpu/select/scalar.td", "(S_ADDC_U32 $a, 0, $c)", "(S_ADDC_U32 0, $a, $c)", /no encoding/],
  ["a Hexagon row", "hexagon/scalar/alu32.td", /(A2_svavgh .*)000s/, "$1010s", /renumbered/],
  ["a vISA opcode", "visa/instructions/alu.td", '0x02, "avg"', '0xf2, "avg"', /renumbered/],
];
const RUNS = Number(process.env.BENCH_RUNS ?? 5);
/** People pause between saves. */
const PAUSE_MS = 400;

async function startWatcher() {
  for (const path of ["targets", "tdgen.config.json"])
    cpSync(join(root, path), join(folder, path), { recursive: true });
  const watcher = spawn(process.execPath, [main, "gen", "--watch"], { cwd: folder });
  let output = "";
  const heard = new EventEmitter();
  for (const stream of [watcher.stdout, watcher.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
      heard.emit("text");
    });
  }
  async function until(pattern) {
    while (!pattern.test(output)) await once(heard, "text", { signal: AbortSignal.timeout(30_000) });
  }
  await until(/watching/);
  return {
    stop: () => watcher.kill(),
    /** The milliseconds until each pattern is printed. */
    async save(file, text, ...patterns) {
      await sleep(PAUSE_MS);
      output = "";
      writeFileSync(join(folder, "targets", file), text);
      return Promise.all(patterns.map((pattern) => milliseconds(() => until(pattern))));
    },
  };
}

function reportSaves(name, samples) {
  const [shown, written] = [0, 1].map((column) => middle(samples.map((times) => times[column])));
  report(`watch, ${name}`, `the report ${shown} ms, the files ${written} ms`, "1 s to the report", shown <= 1000);
}

const DONE = / ms\n/;
const [opcodeEdit, ...edits] = EDITS.map(([name, file, from, to, shown]) => {
  const original = readFileSync(join(root, "targets", file), "utf8");
  const edited = original.replace(from, to);
  if (edited === original) throw new Error(`${file} no longer has the text that is edited for ${name}`);
  return { name, file, shown, texts: [edited, original] };
});
const saveEdit = (watcher, { file, texts, shown }, run) => watcher.save(file, texts[run % 2], shown, DONE);
async function repeated(action) {
  const samples = [];
  for (let run = 0; run < RUNS; run++) samples.push(await action(run));
  return samples;
}

let watcher;
const firstEdits = await repeated(async () => {
  watcher?.stop();
  watcher = await startWatcher();
  return saveEdit(watcher, opcodeEdit, 0);
});
reportSaves("the first edit after the start", firstEdits);
const afterErrors = await repeated(async (run) => {
  await watcher.save(opcodeEdit.file, `${opcodeEdit.texts[0]}def Broken : Missing;`, /error/);
  return saveEdit(watcher, opcodeEdit, run + 1);
});
reportSaves("an edit after an error", afterErrors);
if (RUNS % 2 === 0) await saveEdit(watcher, opcodeEdit, 1);
for (const edit of [opcodeEdit, ...edits])
  reportSaves(edit.name, await repeated((run) => saveEdit(watcher, edit, run)));
watcher.stop();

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
  report("lsp, LLVM's AMDGPU.td: answers while typing", `${middle(samples)} ms`);
  await editor.close();
}
