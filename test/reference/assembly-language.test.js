// Random programs against llvm-mc: the same sections, symbols and relocations, or a refusal with a position.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import test from "ava";
import * as amdgpu from "tdgen/amdgpu";
import { hexagonv66 } from "tdgen/hexagon";
import { scratch } from "../support/cli.js";
import { faultsOf } from "../support/codec.js";
import { describeObject } from "../support/objects.js";
import { randomProgram } from "../support/random-assembly.js";
import { tool } from "../support/tools.js";

const PROGRAMS = Number(process.env.PROGRAMS ?? 60);

const VERSION = ["number", "minor", "stepping"].map((part) => `.amdgcn.gfx_generation_${part}`);
const COUNTERS = [".amdgcn.next_free_vgpr", ".amdgcn.next_free_sgpr"];
const CONSTANTS = "GFX7 GFX10 GFX11 GFX12 W64_BIT W32_BIT MDP_BIT".split(" ").map((name) => `UC_VERSION_${name}`);
const hsa = (cpu) => ["-triple=amdgcn-amd-amdhsa", `-mcpu=${cpu}`];

const AMDGPU = {
  hasAssignments: true,
  halves: [],
  words: [],
  functions: ["max", "or"],
  symbols: [...VERSION, ...COUNTERS, ...COUNTERS, CONSTANTS[1]],
  suffixes: [""],
  instructions: [
    ({ below }) => `v_add_f32 v${below(99)}, s${below(99)}, v[${below(99)}] // v200`,
    ({ pick }) => `s_mov_b64 ${pick(["s[2*10:2*10+1]", "[s40, s41]", "vcc"])}, ttmp[4:5]`,
    ({ pick }) => `v_mov_b32 v7, ${pick(COUNTERS)}\n.set ${pick(COUNTERS)}, 3`,
    ({ pick, symbol }) =>
      `s_add_u32 s0, s1, ${pick([`${symbol()}@rel32@lo+4`, `${symbol()}@abs32@hi`, "outside@gotpcrel32@lo"])}`,
    ({ pick }) => `s_add_u32 s0 s[given + 1] ${pick(["first", "first + 4", "first - 4"])}`,
    ({ pick, symbol }) => `${pick(["s_branch", "s_cbranch_scc1"])} ${symbol()}`,
    ({ below }) => {
      const label = `.L${below(2 ** 30)}`;
      return `s_cbranch_vccz ${label}\ns_branch ${label}\n.fill ${61 + below(4)}, 4, 0xbf800000\n${label}:`;
    },
  ],
};

const HEXAGON = {
  halves: [".half", ".hword"],
  words: [".word"],
  functions: [],
  symbols: [],
  suffixes: ["@GOT", "@GOTREL", "@TPREL", "@DTPREL"],
  instructions: [
    ({ pick }) =>
      pick(["{ }", "{ }:endloop0", "nop", "r0 = #given", "nop; .long 5", "nop\n.falign\nr0 = asrrnd(r1,#3)"]),
    ({ below }) => `1: {\n p0 = cmp.gt(r${below(12)},#${below(40)})\n.if 1\n if (p0.new) jump:t 1b\n.endif\n}`,
    ({ below }) => `.attribute ${4 + below(2)}, ${below(200)}`,
    ({ pick, symbol }) => `${pick(["call", "jump", "if (p0) jump"])} ${symbol()}`,
    ({ pick, symbol }) => {
      const suffix = pick(["@TPREL", "@DTPREL", "@GOT", "@GOTREL", "@IEGOT"]);
      const operand = pick(["#", "##"]) + pick([symbol(), `outside${suffix}`]);
      return pick([`r3 = ${operand}`, `r3 = add(r2,${operand})`, `r3 = memw(r2+${operand})`]);
    },
  ],
};

/** A label such as `1:` has no name, so an assembler that must keep its symbol makes one up. Its place tells it apart. */
function withPlacesForNames(object) {
  const invented = /\.L\d+\^\d+|\.Ltmp\d+/;
  const places = new Map(
    object.symbols.map((line) => line.split(" ")).map((words) => [words[0], `${words.at(-1)}+${words[1]}`]),
  );
  const renamed = (lines) => lines.map((line) => line.replace(invented, (name) => places.get(name))).sort();
  return { ...object, symbols: renamed(object.symbols), relocations: renamed(object.relocations) };
}

/** LLVM leaves -1 in an AMDGPU branch that the linker will overwrite, and may align a section of code to one byte. */
function read(file) {
  const text = JSON.stringify(withPlacesForNames(describeObject(file)));
  return JSON.parse(text.replace(/ffff(?=8[2567]bf)/g, "0000").replace(/(?<="kind":"1 6 \d+ )[12] /g, "4 "));
}

for (const [cpu, codec, options, target] of [
  ["gfx90a", amdgpu.gfx90a, hsa("gfx90a"), AMDGPU],
  ["gfx1010", amdgpu.gfx1010, hsa("gfx1010"), AMDGPU],
  ["hexagonv66", hexagonv66, ["-triple=hexagon", "-mcpu=hexagonv66"], HEXAGON],
]) {
  test(`random programs for ${cpu} give llvm-mc's objects`, (t) => {
    const folder = scratch(t);
    const [ours, theirs] = ["ours.o", "llvm.o"].map((name) => join(folder, name));
    let compared = 0;
    for (let seed = 1; seed <= PROGRAMS; seed++) {
      const input = randomProgram(seed + 1000 * cpu.length, target);
      const faults = faultsOf(() => writeFileSync(ours, codec.assembleObject(input, "a.s", { defsym: { given: 5 } })));
      for (const fault of faults) t.regex(fault, /^a\.s:\d+:\d+: /);
      if (faults.length > 0) continue;
      const args = [...options, "--defsym=given=5", "-filetype=obj", "-o", theirs];
      if (spawnSync("llvm-mc-22", args, { input, timeout: 5000 }).status !== 0) continue;
      compared++;
      const [got, wanted] = [read(ours), read(theirs)];
      if (!isDeepStrictEqual(got, wanted)) t.deepEqual(got, wanted, input);
    }
    t.true(compared > PROGRAMS * 0.6, `only ${compared} programs were compared`);
  });
}

test("every AMDGPU processor predefines llvm-mc's symbols", (t) => {
  const source = [...VERSION, ...COUNTERS, ...CONSTANTS].map((name) => `.long ${name}\n`).join("");
  const codecs = new Map(
    Object.values(amdgpu).flatMap((each) => (each.assemble ? [[each.instructionSet.name, each]] : [])),
  );
  t.true(codecs.size > 30);
  for (const [cpu, codec] of codecs) {
    const wanted = tool("llvm-mc-22", hsa(cpu), source).match(/(?<=\.long\s+)\S+/g);
    t.deepEqual([...new Uint32Array(codec.assemble(source).bytes.buffer)], wanted.map(Number), cpu);
  }
});
