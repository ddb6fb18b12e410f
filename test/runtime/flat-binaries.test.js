// Code that is loaded at a known address. The 6502's bytes are from its opcode table, and RISC-V's are ld.lld's.
import { join } from "node:path";
import test from "ava";
import { loadCodecs } from "tdgen";
import { root, scratch, tdgen } from "../support/cli.js";
import { assembleToHex, disassembleHex, toHex } from "../support/codec.js";

const { m6502 } = await loadCodecs(join(root, "test/runtime/targets/6502.td"));

test("an address takes one byte if it is in the zero page, wherever it is defined", (t) => {
  const text = "top: lda near\nlda table,x\nsta $0200\ninx\nbne top\njmp top\nnear = %10000\ntable: .word top";
  t.is(assembleToHex(m6502, text), "a5 10 bd 0e 06 8d 00 02 e8 d0 f5 4c 00 06 00 06");
  t.is(disassembleHex(m6502, "a5 10 8d 00 02"), "lda $10\nsta $0200");
});

test("sections follow each other from the base address", (t) => {
  const text = ".bss\nv: .zero 2\n.data\n.balign 4\nd: .byte d & $ff\n.text\nlda #<d\nlda #>d\nsta v";
  t.is(toHex(m6502.assemble(text, "a.s", { base: 0xc000 }).bytes), "a9 08 a9 c0 8d 09 c0 00 08");
  t.is(toHex(m6502.assemble(text, "a.s", { base: 0 }).bytes), "a9 08 a9 00 85 09 00 00 08");
  t.is(toHex(m6502.assemble("lda #<end\n.data\n.balign 16\nend:", "a.s", { base: 0 }).bytes), "a9 10");
});

test("asm --base gives labels their loaded addresses", (t) => {
  const cwd = scratch(t, { "a.s": "lui a0, %hi(x)\nlw a0, %lo(x)(a0)\n.data\nx: .word x\n" });
  const asm = (base) =>
    tdgen(["asm", "--td", join(root, "examples/riscv/riscv.td"), "--mcpu", "rv32im", "--base", base, "a.s"], { cwd });
  t.is(
    asm("0x80001800")
      .stdout.match(/\b(?:0x)?[\da-f]{2}\b/g)
      .join(" ")
      .replaceAll("0x", ""),
    "37 25 00 80 03 25 85 80 08 18 00 80",
  );
  const { status, stderr } = asm("12k");
  t.is(status, 2);
  t.is(
    stderr.split("\n")[0],
    "tdgen: error: --base takes an address below 2^53, in decimal or after 0x, and not '12k'",
  );
});
