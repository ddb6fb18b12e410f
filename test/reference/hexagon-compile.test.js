// Whole programs, compiled by us and run under QEMU. The expected values are lli's, or those of llc's code.

import test from "ava";
import { hexagonv66 } from "tdgen/hexagon/isel";
import { moduleRunner } from "../compiler/support/linked.js";
import { checkByLli, PRINTING_MAIN } from "../compiler/support/lli.js";
import { testPassing } from "../compiler/support/passing.js";
import { randomProgram, splitProgram } from "../compiler/support/random-programs.js";
import { HEXAGON_FLAGS, programBuilder } from "../emulator/support/programs.js";
import { scratch } from "../support/cli.js";
import { range } from "../support/random.js";
import { tool } from "../support/tools.js";

const QEMU = ["qemu-hexagon", "-cpu", "v67"];
const FLAGS = [...HEXAGON_FLAGS, "-mhvx", "-mhvx-length=128b"];
const run = (...args) => tool(QEMU[0], [...QEMU.slice(1), ...args]);
const typesOf = (text) => text.split(" ").map((type) => type.split("x").map(Number));
const builders = (t) => [programBuilder(scratch(t), FLAGS, hexagonv66), programBuilder(scratch(t), HEXAGON_FLAGS)];

function checkRandomProgram(t, link, seed, options) {
  const program = randomProgram(seed, options);
  t.is(Number(`0x${link(program, `declare i32 @check()${PRINTING_MAIN}`)}`), checkByLli(program), `seed ${seed}`);
}

// llc's own code for most of these gives another result, so none of their functions is left to it.
test("random IR gives lli's result", (t) => {
  const link = moduleRunner(scratch(t), FLAGS, hexagonv66, QEMU);
  for (const seed of range(4, (at) => 100 + at))
    checkRandomProgram(t, link, seed, { vectors: typesOf("8x4 16x3 32x2 32x4") });
});

test("random IR on vectors that are whole, short, long and odd gives lli's result", (t) => {
  const link = moduleRunner(scratch(t), FLAGS, hexagonv66, QEMU);
  const groups = ["8x128 16x64 32x32", "8x32 16x32 32x32", "8x64 32x64 16x128", "8x19 32x24 16x8", "8x8 32x8 64x8"];
  for (const [at, group] of [...groups, ...groups].entries())
    checkRandomProgram(t, link, at + 1, { functions: 2, statements: 5, vectors: typesOf(group) });
});

test("Csmith's programs print what they do when llc compiles them", (t) => {
  const [ours, theirs] = builders(t);
  for (const seed of [2, 3]) {
    const [mine, peer] = [ours, theirs].map(({ csmith }) => run(csmith(seed, [`-O${seed % 3}`])));
    t.is(mine, peer, `seed ${seed}`);
  }
});

test("stb_image, xxHash and variadic calls print what they do when llc compiles them", (t) => {
  const [ours, theirs] = builders(t);
  for (const name of ["images", "hashes", "calls"]) {
    const [mine, peer] = [ours, theirs].map(({ sample }) => run(sample(name), "1"));
    t.is(mine, peer, name);
  }
});

test("loops that clang has vectorised print what llc's scalar ones do", (t) => {
  const [ours, theirs] = builders(t);
  const vectorised = ours.sample("filters", ["-O2", "-fvectorize", "-mllvm", "-hexagon-autohvx"]);
  t.regex(tool("llvm-objdump-22", ["-d", "--mattr=+hvxv66", vectorised]), /vmem/);
  t.is(run(vectorised, "1"), run(theirs.sample("filters"), "1"));
});

test("integers and short vectors are passed and returned as llc does, after any number of words", (t) => {
  const link = moduleRunner(scratch(t), FLAGS, hexagonv66, QEMU);
  testPassing(t, link, typesOf("1 24 33 64 65 128 8x4 16x4 32x4 8x32"), 8);
});

test("vectors and conditions outlive calls, and are passed as llc passes them", (t) => {
  const link = moduleRunner(scratch(t), FLAGS, hexagonv66, QEMU);
  const types = [...range(19, () => "<32 x i32>"), "<64 x i32>", "<16 x i32>", "<4 x i32>", "<128 x i32>"];
  const lanes = (type) => Number(/\d+/.exec(type)[0]);
  const sum = (name, type, value) => `%${name} = call i32 @llvm.vector.reduce.add.v${lanes(type)}i32(${type} ${value})`;
  // Each function compares its arguments, passes them on with the first ones swapped, and only then uses the conditions.
  const caller = (name, callee) => `define i32 @${name}(${types.map((type, at) => `${type} %a${at}`)}) {
    ${range(6, (at) => `%q${at} = icmp ult <32 x i32> %a${at}, %a${at + 12}`).join("\n")}
    %h0 = ${callee ? `call i32 @${callee}(${types.map((type, at) => `${type} %a${at < 18 ? at ^ 1 : at}`)})` : "add i32 0, 1"}
    ${types
      .map((type, at) => {
        const chosen =
          at < 6 ? `select <32 x i1> %q${at}, ${type} %a${at}, ${type} %a18` : `add ${type} %a${at}, %a${at}`;
        return `%v${at} = ${chosen}\n${sum(`s${at}`, type, `%v${at}`)}
          %m${at} = mul i32 %h${at}, 31\n%h${at + 1} = add i32 %m${at}, %s${at}`;
      })
      .join("\n")}
    ret i32 %h${types.length}\n}\n`;
  const constant = (type, at) =>
    `${type} <${range(lanes(type), (lane) => `i32 ${((at + 1) * (lane + 3) * 7919) % 1009}`)}>`;
  const program = `${caller("f0")}${caller("f1", "f0")}${caller("f2", "f1")}define i32 @check() {
    %r = call i32 @f2(${types.map(constant)})\nret i32 %r\n}\n`;
  const [ours, theirs] = splitProgram(program);
  t.is(Number(`0x${link(ours, theirs + PRINTING_MAIN)}`), checkByLli(program));
});

test("vectors of floats are compared, chosen, converted and added as lli does it", (t) => {
  const link = moduleRunner(scratch(t), FLAGS, hexagonv66, QEMU);
  const special = [0, 0x80000000, 0x7f800000, 0xff800000, 0x7fc00000, 1, 0x3f800000, 0xc2f60000];
  for (const lanes of [8, 64]) {
    const [F, W, Q] = ["float", "i32", "i1"].map((lane) => `<${lanes} x ${lane}>`);
    const words = (lane) => `<${range(lanes, (at) => `i32 ${lane(at) | 0}`)}>`;
    const steps = "oeq one olt ole ugt uge ueq uno".split(" ").map(
      (test, at) => `%q${at} = fcmp ${test} ${F} %a, %b
        %c${at} = select ${Q} %q${at}, ${F} %sum, ${F} %negated
        %w${at} = bitcast ${F} %c${at} to ${W}
        %m${at} = mul ${W} %h${at}, ${words((lane) => 2 * lane + 3)}
        %h${at + 1} = add ${W} %m${at}, %w${at}\n`,
    );
    const program = `@a = global ${W} ${words((at) => special[at % 8])}\n@b = global ${W} ${words((at) => special[(at >> 3) ^ 1])}
      define i32 @check() {
        %a = load ${F}, ptr @a, align 4
        %b = load ${F}, ptr @b, align 4
        %h0 = load ${W}, ptr @a, align 4
        %converted = sitofp ${W} %h0 to ${F}
        %sum = fadd ${F} %converted, %converted
        %negated = fneg ${F} %b
        ${steps.join("")}%r = call i32 @llvm.vector.reduce.add.v${lanes}i32(${W} %h${steps.length})
        ret i32 %r\n}\n`;
    t.is(Number(`0x${link(program, `declare i32 @check()${PRINTING_MAIN}`)}`), checkByLli(program));
  }
});
