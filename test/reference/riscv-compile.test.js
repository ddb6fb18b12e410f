import { readFileSync } from "node:fs";
import test from "ava";
import { moduleRunner } from "../compiler/support/linked.js";
import { checkByLli, PRINTING_MAIN } from "../compiler/support/lli.js";
import { testPassing } from "../compiler/support/passing.js";
import { randomProgram, splitProgram } from "../compiler/support/random-programs.js";
import { compile, selector } from "../compiler/support/riscv.js";
import { SAMPLES } from "../compiler/support/samples.js";
import { programBuilder } from "../emulator/support/programs.js";
import { scratch } from "../support/cli.js";
import { range } from "../support/random.js";
import { tool } from "../support/tools.js";

const FLAGS = ["--target=riscv32", "-march=rv32im", "-mno-relax"];
const builders = (t) => [programBuilder(scratch(t), FLAGS, selector), programBuilder(scratch(t), FLAGS)];

test("the quick tests' values are lli's", (t) => {
  for (const { name, text, result } of SAMPLES) t.is(checkByLli(text), result, name);
});

test("random IR gives lli's result, with every other function from llc", (t) => {
  const run = moduleRunner(scratch(t), FLAGS, selector, ["qemu-riscv32"]);
  for (const seed of range(12, (at) => 100 + at)) {
    const program = randomProgram(seed);
    const [ours, theirs] = splitProgram(program);
    t.is(Number(`0x${run(ours, theirs + PRINTING_MAIN)}`), checkByLli(program), `seed ${seed}`);
  }
});

test("integers and vectors are passed and returned as llc does, after any number of words", (t) => {
  const integers = [1, 24, 33, 64, 65, 100, 128].map((bits) => [bits]);
  const vectors = [8, 16, 32, 64].flatMap((bits) => [2, 3, 4].map((lanes) => [bits, lanes]));
  testPassing(t, moduleRunner(scratch(t), FLAGS, selector, ["qemu-riscv32"]), [...integers, ...vectors], 11);
});

test("Csmith's programs print what they do when llc compiles them", (t) => {
  const [ours, theirs] = builders(t);
  for (const seed of [2, 3, 4, 5, 6, 7]) {
    const [mine, peer] = [ours, theirs].map(({ csmith }) => tool("qemu-riscv32", [csmith(seed, [`-O${seed % 3}`])]));
    t.is(mine, peer, `seed ${seed}`);
  }
});

test("stb_image, xxHash and variadic calls print what they do when llc compiles them", (t) => {
  const [ours, theirs] = builders(t);
  for (const name of ["images", "hashes", "calls"]) {
    const [mine, peer] = [ours, theirs].map(({ sample }) => tool("qemu-riscv32", [sample(name), "1"]));
    t.is(mine, peer, name);
  }
});

test("what the processor lacks becomes the library calls that llc makes", (t) => {
  const source = readFileSync(new URL("../compiler/support/library.c", import.meta.url));
  const ir = tool(
    "clang-22",
    [...FLAGS, "-O2", "-w", "-fno-math-errno", "-S", "-emit-llvm", "-xc", "-", "-o", "-"],
    source,
  );
  const callees = (assembly) => [...new Set(assembly.match(/(?<=^\t(call|tail)\s)\S+/gm))].sort();
  const expected = callees(tool("llc-22", ["-O2"], ir));
  t.true(expected.includes("__addsf3"));
  t.deepEqual(callees(compile(ir)), expected);
});
