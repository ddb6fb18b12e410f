import test from "ava";
import { gfx900, gfx1030, gfx1030_wave64, gfx1200 } from "tdgen/amdgpu";
import { hexagonv66 } from "tdgen/hexagon";
import { readElf } from "tdgen/runtime";
import { scratch, tdgen } from "../support/cli.js";

const disassemble = (codec, text, options) => codec.disassemble(readElf(codec.assembleObject(text)).sections, options);
const disasm = (t, file, ...options) => tdgen(["disasm", ...options, "a.o"], { cwd: scratch(t, { "a.o": file }) });

test("AMDGPU's relocations are shown as symbols", (t) => {
  const code = [
    "f:",
    "\ts_branch ext",
    "\ts_cbranch_scc0 f",
    "\ts_add_u32 s0, s0, table@rel32@lo+4",
    '\tv_mov_b32_e32 v0, "a b"@abs32@hi-8',
    "\t.long ext+4",
    "\t.quad maybe",
    "\t.long ext-.\n",
  ].join("\n");
  const declared = ".globl f\n.weak maybe\n";
  t.is(disassemble(gfx900, declared + code), `${declared}// section .text:\n${code}`);
  t.regex(
    disassemble(gfx900, code, { listing: true }),
    /s_branch 0 +\/\/ 0+: BF820000\n\t\t0+: {2}R_AMDGPU_REL16\text\n/,
  );
});

test("Hexagon's relocations are shown as symbols", (t) => {
  const packet = (...members) => `\t{\n${members.map((member) => `\t\t${member}\n`).join("")}\t}\n`;
  const code = packet("call ext") + packet("r0 = add(pc,##table@PCREL)", "r2 = memw(r3+##x@GOT)");
  t.is(disassemble(hexagonv66, `f:\n${code}`), `// section .text:\nf:\n${code}`);
});

test("a relocation that no operand can show is printed and reported", (t) => {
  const [text] = readElf(gfx900.assembleObject("f: s_branch ext")).sections.filter(({ isCode }) => isCode);
  const relocations = text.relocations.map((each) => ({ ...each, type: 10, addend: 4n }));
  const warnings = [];
  t.is(
    gfx900.disassemble([{ ...text, relocations }], { warn: (message) => warnings.push(message) }),
    "// section .text:\nf:\n\t.reloc ., R_AMDGPU_REL32_LO, ext+4\n\ts_branch 0\n",
  );
  t.deepEqual(warnings, [
    "no operand can show the relocation R_AMDGPU_REL32_LO at .text+0x0, so it is printed as .reloc",
  ]);
});

test("a processor that the header contradicts is refused", (t) => {
  const file = gfx900.assembleObject("s_nop 0");
  t.like(disasm(t, file, "--mcpu", "gfx1030"), {
    status: 1,
    stderr: "tdgen: error: 'a.o' is for gfx900, and not for gfx1030: leave --mcpu out\n",
  });
  t.like(disasm(t, Object.assign(file, { 18: 62 }), "--mcpu", "gfx900"), {
    status: 1,
    stderr: "tdgen: error: 'a.o' is for x86-64 (machine 62), and gfx900 is AMDGPU (machine 224)\n",
  });
});

const kernel = (name, isWave32) =>
  `.text\n.type ${name},@function\n${name}: .long 0x7d840300\n.rodata\n${name}.kd: .zero 57\n.byte ${4 * isWave32}\n.zero 6\n`;
const compare = (name, mask) => `${name}:\n\tv_cmp_eq_u32_e32 ${mask}, v0, v1\n`;

test("each kernel has the wave size of its descriptor", (t) => {
  const file = gfx1030.assembleObject(kernel("a", 0) + kernel("b", 1) + kernel("c", 0));
  const text = disasm(t, file).stdout;
  t.regex(text, /^\/\/ Assemble with: tdgen asm --mcpu gfx1030 --mattr \+wavefrontsize32 --format elf\n/);
  t.true(text.includes(compare("b", "vcc_lo")));
  for (const name of ["a", "c"])
    t.true(text.includes(`${name}:\n\t.byte 0x00, 0x03, 0x84, 0x7d // v_cmp_eq_u32_e32 vcc, v0, v1\n`));
  t.regex(disasm(t, file, "--listing").stdout, /<a>:\n\tv_cmp_eq_u32_e32 vcc, v0, v1 /);
  t.like(disasm(t, gfx1030.assembleObject(kernel("a", 0)), "--mattr", "+wavefrontsize32"), {
    status: 1,
    stderr:
      "tdgen: error: 'a.o' is for wavefrontsize64, which --mattr +wavefrontsize32 contradicts: leave --mattr out\n",
  });
});

test("--mattr for halves of registers leaves the wave size to the descriptor", (t) => {
  const code = ".text\n.type a,@function\na: .long 0x7c040581\n.rodata\na.kd: .zero 57\n";
  for (const [flags, mask] of [
    [0, "vcc"],
    [4, "vcc_lo"],
  ]) {
    const file = gfx1200.assembleObject(`${code}.byte ${flags}\n.zero 6\n`);
    const { stdout } = disasm(t, file, "--mattr", "+real-true16");
    t.true(stdout.includes(`a:\n\tv_cmp_eq_f16_e32 ${mask}, v1.h, v2.l\n`), stdout);
  }
});

test("with no descriptor, the note gives the wave size", (t) => {
  const note = '.section .note,"a",@note\n.byte 0x81, 0xaf\n.ascii ".wavefront_size"\n.byte 64';
  const code = compare("a", "vcc");
  t.true(disasm(t, gfx1030_wave64.assembleObject(code + note)).stdout.includes(code));
});
