// The expected symbols, lines and bytes are those of llvm-mc and llvm-objdump.
import test from "ava";
import { disassembleObject, readElf } from "tdgen/runtime";
import { codecs, contents, mappingSymbols } from "../support/riscv.js";

const { rv32imc } = codecs;
const object = rv32imc.assembleObject("f: nop; .word 0x13; .byte 1; .p2align 2; call f; .data; .word 1");

test("mapping symbols mark code and data, and padding belongs to what is before it", (t) => {
  t.deepEqual(mappingSymbols(object), ["$d .data+0", "$d .text+2", "$x .text+0", "$x .text+8"]);
});

test("a listing shows marked data as data, and names a far jump's target", (t) => {
  t.deepEqual(rv32imc.disassemble(readElf(object).sections, { listing: true }).split("\n").slice(3), [
    "00000000 <f>:",
    "       0: 0001         \tnop",
    "       2: 13 00 00 00  \t.word\t0x00000013",
    "       6: 01 00        \t.short\t0x0001",
    "       8: 00000097     \tauipc\tra, 0x0",
    "       c: ff8080e7     \tjalr\t-0x8(ra) <f>",
    "",
  ]);
});

test("rebuilding keeps marked data as data", (t) => {
  const again = rv32imc.assembleObject(disassembleObject(rv32imc, readElf(object), { warn: t.fail }));
  t.deepEqual([contents(again), mappingSymbols(again)], [contents(object), mappingSymbols(object)]);
});

test("a relocation for two instructions is rebuilt as the pseudo-instruction", (t) => {
  const source = disassembleObject(rv32imc, readElf(rv32imc.assembleObject("call far; tail far+4; call t0, far")));
  t.deepEqual(source.match(/^\t(call|tail|\.reloc).*/gm), [
    "\tcall far",
    "\ttail far+4",
    "\t.reloc ., R_RISCV_CALL_PLT, far",
  ]);
});
