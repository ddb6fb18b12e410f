// The header's flags are those that llvm-mc 22 writes.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { scratch, tdgen } from "../support/cli.js";

const FLAGS_AT = 48;
const target = (id) => `\t.amdgcn_target "amdgcn-amd-amdhsa--${id}"\n`;

function assemble(t, input, ...options) {
  const path = join(scratch(t), "a.o");
  const { status, stderr } = tdgen(["asm", "--format", "elf", "-o", path, ...options], { input });
  return status === 0 ? { path, flags: readFileSync(path).readUInt32LE(FLAGS_AT) } : { error: stderr.split("\n")[0] };
}

for (const [options, flags] of [
  [["--mcpu", "fiji"], 0x2a],
  [["--mcpu", "carrizo:xnack+"], 0x328],
  [["--mcpu", "gfx90a:xnack-"], 0x63f],
  [["--mcpu", "gfx950:sramecc+:xnack-"], 0xe4f],
  [["--mcpu", "gfx90a", "--mattr", "+xnack,-sramecc"], 0xb3f],
  [["--mcpu", "gfx1010", "--mattr", "+wavefrontsize64,-xnack"], 0x233],
  [["--mcpu", "gfx1100", "--mattr=-xnack"], 0x41],
]) {
  test(`${options.join(" ")} sets the header's flags`, (t) => {
    t.is(assemble(t, "s_nop 0", ...options).flags, flags);
  });
}

for (const [input, options, error] of [
  ["", ["--mcpu", "gfx1100:xnack+"], "tdgen: error: gfx1100 does not take ':xnack+'"],
  ["", ["--mcpu", "gfx90a:xnack"], "tdgen: error: unknown option ':xnack' in 'gfx90a:xnack'"],
  ["", ["--mcpu", "gfx90a:xnack-", "--mattr", "+xnack"], "tdgen: error: ':xnack-' and ':xnack+' contradict each other"],
  ["", ["--mcpu", "fijii:xnack-"], "tdgen: error: unknown processor 'fijii'; did you mean 'fiji'?"],
  [
    `// ${target("gfx900")}`,
    [],
    "tdgen: error: '<stdin>' does not say what it is for, so --mcpu must name its processor",
  ],
  [
    target("gfx90a:xnack+"),
    ["--mcpu", "gfx90a:xnack-"],
    `<stdin>:1:17: error: '"amdgcn-amd-amdhsa--gfx90a:xnack+"' has ':xnack+', but this is being assembled for ':xnack-'`,
  ],
]) {
  test(error, (t) => {
    t.deepEqual(assemble(t, input, ...options), { error });
  });
}

test("asm takes the processor from the directive", (t) => {
  t.is(assemble(t, `\ufeff${target("gfx9-4-generic:xnack+")}s_nop 0`).flags, 0x100075f);
});

test("disasm refuses an option that the file contradicts", (t) => {
  const { path } = assemble(t, "s_nop 0", "--mcpu", "gfx90a:xnack+");
  t.is(tdgen(["disasm", "--mcpu", "gfx90a:xnack+", path]).status, 0);
  const { stderr } = tdgen(["disasm", "--mcpu", "gfx90a:xnack-", path]);
  t.is(stderr, `tdgen: error: '${path}' is for gfx90a:xnack+, and not for gfx90a:xnack-\n`);
});

test("an unknown processor is named as the file's data names it", (t) => {
  const { path } = assemble(t, '.section .note\n.asciz "amdgcn-amd-amdhsa--gfx940:xnack-"', "--mcpu", "gfx942");
  writeFileSync(path, readFileSync(path).with(FLAGS_AT, 0x40));
  t.is(
    tdgen(["disasm", path]).stderr,
    "tdgen: error: the ELF file is for a processor that tdgen does not know: gfx940, AMDGPU (machine 224), flags 0x540\n",
  );
});

test("gen refuses options, which its code could not keep", (t) => {
  const description = `include "prelude.td"
    def : Target;
    def one : Processor<"one"> { let ElfFlags = 1; let OtherNames = ["uno"]; }
    def : ProcessorDirective<".cpu", "">;
    def : ProcessorOption<":ecc+", 3, 3, "+ecc">;
    def NOP : Instruction<"nop">, Format<"N", 32> { let Inst<31-0> = 0; }`;
  const cwd = scratch(t, { "a.td": description });
  const gen = (cpu) => tdgen(["gen", "a.td", "-o", "out", "--mcpu", cpu], { cwd }).stderr;
  t.is(gen("uno"), "");
  t.is(gen("uno:ecc+"), "tdgen: error: generated code takes no options for the ELF header: give them to asm\n");
});
