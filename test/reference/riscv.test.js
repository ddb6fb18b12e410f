import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { disassembleObject, readElf } from "tdgen/runtime";
import { scratch } from "../support/cli.js";
import { range, xorshift } from "../support/random.js";
import { codecs, contents, listedLines, llvmListing, llvmObject, mappingSymbols } from "../support/riscv.js";
import { tool } from "../support/tools.js";

const PROGRAM = `extern int table[], other(int); static short count; _Thread_local int own; const char *name = "x";
int f(int a, unsigned b) {
  switch (a) { case 0: return other(table[1]); case 1: return count++; case 2: return own; case 3: return b / a + 99999;
    case 4: for (unsigned i = 0; i < b; i++) table[i] ^= other(i * b) >> 3; }
  return *name;
}`;

/** R is a register, N a small number, W a word, L a label and S any symbol. */
const LINES =
  `add R, R, R;and R, R, R;sub R, R, R;mulh R, R, R;addi R, R, N;andi R, R, N;sltu R, R, N;slli R, R, 3;mv R, R
not R, R;sgt R, R, R;zext.h R, R;li R, W;li R, N;lui R, 1;lw R, N(R);sw R, N(R);lbu R, (R);la R, S;lh R, S;sb R, S, R
lui R, %hi(S+4);sw R, %lo(S)(R);addi R, R, %lo(W);1: auipc R, %pcrel_hi(S)|lw R, %pcrel_lo(1b)(R);call S;tail S;j S;jal L
beqz R, S;bnez R, L;beq R, R, L;bgtu R, R, L;blez R, L;jr R;jalr R, N(R);ret;csrr R, mepc;csrs mie, 3;rdtimeh R;fence
.option push|.option norvc|nop|.option pop`.split(/[;\n]/);

function randomSource(seed, count) {
  const { below, pick } = xorshift(seed);
  const label = () => `.L${below(count / 50)}`;
  const fill = {
    R: () => pick(["zero", "ra", "sp", "s0", "a0", "a0", "a1", "x31"]),
    N: () => (below(64) - 16) * pick([1, 4, 16]),
    W: () => (below(2) ? below(2 ** 32) : (below(80) - 40) << below(20)),
    L: label,
    S: () => (below(3) ? label() : "elsewhere"),
  };
  const line = () => pick(LINES).replace(/\b[RNWLS]\b/g, (letter) => fill[letter]());
  return range(count, (i) => (i % 50 ? "" : `.L${i / 50}: `) + line().replaceAll("|", "\n")).join("\n");
}

function compare(t, cpu, text) {
  const file = join(scratch(t), "a.o");
  llvmObject(cpu, text, file);
  const theirs = readFileSync(file);
  const ours = codecs[cpu].assembleObject(text);
  t.deepEqual(contents(ours), contents(theirs));
  t.deepEqual(mappingSymbols(ours), mappingSymbols(theirs));
  const listing = codecs[cpu].disassemble(readElf(theirs).sections, { listing: true });
  const instructions = (text) => listedLines(text).filter((line) => !line.includes("R_RISCV"));
  t.deepEqual(instructions(listing), instructions(llvmListing(cpu, theirs, file)));
}

const MIXED = `.word 5;f: nop;.word 0x13;.byte 1, 2, 3;.p2align 2;g: addi a0, a0, 1;.zero 4;nop;.ascii "abcd";call g;tail f
auipc t0, 0;addi a0, a0, 1;jalr 4(t0);auipc t0, 0;addi t0, t0, 1;jalr 4(t0);auipc t0, 0;beqz a0, f;jalr 4(t0)
.fill 2, 2, 1;nop;.word elsewhere;.half 1;.p2align 4;.byte 2;.data;.word 1;nop;.section .late,"ax";.p2align 3;nop`;

test("data among code and far jumps are listed as by llvm-objdump", (t) => {
  compare(t, "rv32imc", MIXED);
  const bytes = codecs.rv32imc.assembleObject(MIXED);
  const listing = codecs.rv32imc.disassemble(readElf(bytes).sections, { listing: true });
  t.is(listing, llvmListing("rv32imc", bytes, join(scratch(t), "a.o")).replace(/^\n.*\n/, ""));
});

test("an object with call and la relocations, and with data among its code, is rebuilt", (t) => {
  const file = join(scratch(t), "a.o");
  for (const text of [MIXED, randomSource(2, 500)]) {
    llvmObject("rv32imc", text, file);
    const theirs = readFileSync(file);
    const source = disassembleObject(codecs.rv32imc, readElf(theirs), { warn: t.fail });
    const again = codecs.rv32imc.assembleObject(source);
    t.deepEqual(contents(again), contents(theirs));
    const inText = (bytes) => mappingSymbols(bytes).filter((line) => line.includes(".text"));
    t.deepEqual(inText(again), inText(theirs));
  }
});

for (const cpu of ["rv32im", "rv32imc"]) {
  test(`${cpu}: hand-written code is assembled and listed as by LLVM`, (t) => compare(t, cpu, randomSource(1, 3000)));

  test(`${cpu}: clang's code is assembled and listed as by LLVM`, (t) => {
    for (const flags of [["-O0"], ["-O2"], ["-Os", "-mcmodel=medany"]]) {
      const args = ["--target=riscv32", `-march=${cpu}`, "-mno-relax", ...flags, "-S", "-xc", "-", "-o", "-"];
      compare(t, cpu, tool("clang-22", args, PROGRAM));
    }
  });
}
