// `tdgen records --null-backend` beside llvm-tblgen on LLVM's targets (set LLVM_SOURCE), and how it grows with its input.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { llvmTargets, TBLGEN } from "../test/dsl/support/llvm.js";
import { report, tdgen, time, workFolder } from "./measure.js";
import { FORGET_TREES } from "./support/trees.js";

const GOALS = { AMDGPU: 3, RISCV: 1.25, X86: 0.8 };
/** The smaller targets are mostly Intrinsics.td, which is over before the engine is warm. */
const LEAST_GOAL = 0.7;
const folder = workFolder("records");

function peakMegabytes(command) {
  const { stderr } = spawnSync("/usr/bin/time", ["-f", "%M", ...command], { stdio: ["ignore", "ignore", "pipe"] });
  return Math.round(Number(stderr.toString().trim().split("\n").at(-1)) / 1024);
}

const targets = llvmTargets();
if (targets.length === 0) console.log("Set LLVM_SOURCE to the llvm/ folder of an LLVM 21 tree to time its targets.");
for (const { name, args } of targets) {
  const ours = tdgen("records", ...args, "--null-backend");
  const theirs = [TBLGEN, ...args, "--null-backend"];
  // A first run parses the text and saves its trees, which later ones read.
  const [, first, later, llvm] = time([FORGET_TREES, ours, ours, theirs], { runs: 3 });
  const goal = GOALS[name] ?? LEAST_GOAL;
  const figures = `${later.toFixed(3)} s, ${TBLGEN} ${llvm.toFixed(3)} s: ${(llvm / later).toFixed(2)}x`;
  report(`records ${name}`, `${figures}, a first run ${(llvm / first).toFixed(2)}x`, `${goal}x`, llvm / later >= goal);
  if (name !== "AMDGPU") continue;
  const [mine, peer, json] = [ours, theirs, tdgen("records", ...args, "--dump-json")].map(peakMegabytes);
  report("records AMDGPU, peak memory", `${mine} MB, ${TBLGEN} ${peer} MB`, "less", mine < peer);
  report("records AMDGPU --dump-json, peak memory", `${json} MB`, "under 2048 MB", json < 2048);
}

const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");
const GROWING = {
  records: (scale) => `
    class Format<bits<20> op> {
      bits<64> Inst; bits<8> dst; bits<9> src; string Text = "op" # op;
      let Inst{19-0} = op; let Inst{27-20} = dst; let Inst{36-28} = src; let Inst{63-37} = 0x3d;
    }
    multiclass Forms<int op> { foreach form = 0...4 in def _#form : Format<op>; }
    foreach op = 1...${5_000 * scale} in defm I#op : Forms<op>;`,
  "fields per record": (scale) => `
    class Wide<int n> { ${lines(2_000 * scale, (at) => `int f${at} = !add(n, ${at});`)} }
    foreach n = 1...200 in def W#n : Wide<n>;`,
  "list length": (scale) => `
    defvar all = !foreach(i, !range(${200_000 * scale}), !mul(i, 3));
    def L {
      list<int> odd = !foldl([]<int>, all, kept, i, !if(!and(i, 1), kept # [i], kept));
      list<int> even = !listremove(all, odd);
      string text = !interleave(even, ",");
    }`,
};

for (const [name, text] of Object.entries(GROWING)) {
  const commands = [1, 10].map((scale) => {
    const path = join(folder, `${scale}.td`);
    writeFileSync(path, text(scale));
    return tdgen("records", path, "--null-backend");
  });
  const [small, large] = time(commands, { runs: 3 });
  const [less, more] = commands.map(peakMegabytes);
  const figures = `${small.toFixed(2)} s to ${large.toFixed(2)} s, ${less} MB to ${more} MB`;
  report(`ten times the ${name}`, figures, "at most 10x", large <= 10 * small && more <= 10 * less);
}
