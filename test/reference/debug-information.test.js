// A compiler's output with -g gives the tables that llvm-mc makes of it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { gfx900 } from "tdgen/amdgpu";
import { hexagonv66 } from "tdgen/hexagon";
import { scratch } from "../support/cli.js";
import { tool } from "../support/tools.js";

const LOOP = "int g(int);\nint f(int *p, int n) {\n  int s = 0;\n  while (n--)\n    s += g(p[n]);\n  return s;\n}\n";
const CATCH = "void g();\nint f() {\n  try { g(); } catch (int x) { return x; }\n  return 0;\n}\n";

for (const [codec, triple, cpu, source, flags] of [
  [gfx900, "amdgcn-amd-amdhsa", "gfx900", LOOP, ["-xc", "-g", "-nogpulib"]],
  [hexagonv66, "hexagon", "hexagonv66", LOOP, ["-xc", "-gdwarf-4"]],
  [hexagonv66, "hexagon-linux-musl", "hexagonv66", CATCH, ["-xc++", "-g"]],
]) {
  test(`${triple} ${flags.join(" ")}`, (t) => {
    const text = tool("clang-22", [`--target=${triple}`, `-mcpu=${cpu}`, ...flags, "-O2", "-S", "-o-", "-"], source);
    const folder = scratch(t);
    const [ours, theirs] = ["ours.o", "llvm.o"].map((name) => join(folder, name));
    writeFileSync(ours, codec.assembleObject(text));
    tool("llvm-mc-22", [`-triple=${triple}`, `-mcpu=${cpu}`, "-filetype=obj", "-o", theirs], text);
    const [got, wanted] = [ours, theirs].map((file) => tool("llvm-dwarfdump-22", ["--all", file]).replace(file, ""));
    t.regex(wanted, /FDE cie[\s\S]*end_sequence/);
    t.is(got, wanted);
  });
}
