// AMDGPU's instructions beside llvm-mc and llvm-objdump, and the times to start and to generate.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { libclcObject, objdump } from "../test/amdgpu/support/libclc.js";
import { ours } from "../test/amdgpu/support/ours.js";
import { encode, scalarFormats } from "../test/amdgpu/support/scalar-formats.js";
import { root } from "../test/support/cli.js";
import { compare, median, report, reportStart, tdgen, time, workFolder } from "./measure.js";

const COUNT = 1_000_000;
const folder = workFolder("amdgpu");

function llvmMcFor(processor, source, object) {
  return ["llvm-mc-22", "-triple=amdgcn-amd-amdhsa", `-mcpu=${processor}`, "-filetype=obj", source, "-o", object];
}

/** As many of each format, with random opcodes and operands. */
async function randomInstructions(processor) {
  const { disassemble } = await ours(processor);
  const formats = scalarFormats(processor).map((format) => {
    const values = format.fields.map(({ plain, width }) => fc.oneof(fc.constantFrom(0, plain), fc.nat(2 ** width - 1)));
    const parts = fc.noBias(fc.tuple(fc.nat(Math.min(format.opcodes, 112) - 1), fc.tuple(...values), fc.nat()));
    return fc
      .sample(parts, { seed: 1, numRuns: format.long ? 200_000 : 50_000 })
      .map(([opcode, fields, literal]) => disassemble(encode(format, opcode, fields, [literal, 0])))
      .filter((line) => !line.startsWith(".long"));
  });
  return Array.from({ length: COUNT }, (_, index) => {
    const lines = formats[index % formats.length];
    return lines[Math.floor(index / formats.length) % lines.length];
  });
}

/** The scalar instructions of libclc, over and over. */
function compiledInstructions(processor) {
  const scalar = objdump(libclcObject(processor)).filter(({ text }) => text.startsWith("s_"));
  return Array.from({ length: COUNT }, (_, index) => scalar[index % scalar.length].text);
}

/** In a process of its own, so that nothing is warm. */
function firstDecodePass(processor, object) {
  const program = `
    import { readFileSync } from "node:fs";
    import codec from "tdgen/amdgpu/${processor}";
    import { readElf } from "tdgen/runtime";
    const { bytes } = readElf(readFileSync(process.argv[1])).sections.find(({ isCode }) => isCode);
    const start = performance.now();
    let count = 0;
    for (let at = 0; at < bytes.length; count++) at += codec.decode(bytes, at)?.size ?? 4;
    console.log(JSON.stringify({ count, seconds: (performance.now() - start) / 1000 }));`;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", program, object], { cwd: root }));
}

for (const processor of ["gfx900", "gfx1200"]) {
  for (const [kind, make] of Object.entries({ random: randomInstructions, libclc: compiledInstructions })) {
    const [source, object, output] = ["s", "o", "bin"].map((end) => join(folder, `${processor}-${kind}.${end}`));
    writeFileSync(source, `${(await make(processor)).join("\n")}\n`);
    const llvmMc = llvmMcFor(processor, source, object);
    execFileSync(llvmMc[0], llvmMc.slice(1));
    const name = `${processor}, a million ${kind} scalar`;
    compare(`asm, ${name}`, tdgen("asm", "--mcpu", processor, source, "--format", "bin", "-o", output), llvmMc, 3);
    compare(`disasm --listing, ${name}`, tdgen("disasm", "--listing", object), ["llvm-objdump-22", "-d", object], 3);
  }
}

for (const processor of ["gfx900", "gfx1200"]) {
  const object = libclcObject(processor);
  const [source, output] = ["s", "out.o"].map((end) => join(folder, `${processor}-whole.${end}`));
  const [node, ...args] = tdgen("disasm", object, "-o", source);
  execFileSync(node, args);
  const llvmMc = llvmMcFor(processor, source, output);
  const name = `${processor}, all of libclc`;
  compare(`asm, ${name}`, tdgen("asm", "--mcpu", processor, source, "--format", "elf", "-o", output), llvmMc, 3);
  compare(`disasm --listing, ${name}`, tdgen("disasm", "--listing", object), ["llvm-objdump-22", "-d", object], 3);
  compare(`disasm to source, ${name}`, tdgen("disasm", object), ["llvm-objdump-22", "-d", object], 3);

  const passes = Array.from({ length: 5 }, () => firstDecodePass(processor, object));
  const rate = median(passes.map(({ count, seconds }) => count / seconds)) / 1e6;
  const theirs = passes[0].count / time([["llvm-objdump-22", "-d", object]])[0] / 1e6;
  const figures = `${rate.toFixed(1)} million a second, llvm-objdump-22 ${theirs.toFixed(1)} million`;
  report(`decode in the library, ${name}`, figures, "3 million", rate >= 3);
}

const one = join(folder, "one.s");
writeFileSync(one, "s_load_dword s5, s[2:3], 0x10\n");
reportStart("gfx1200", one);

const [gen] = time([tdgen("gen", "--check")], { cwd: root });
report("gen, all targets", `${gen.toFixed(3)} s`, "5 s", gen < 5);
