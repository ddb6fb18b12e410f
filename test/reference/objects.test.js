// `asm --format elf` against llvm-mc, through what LLVM's tools make of both objects.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import test from "ava";
import { loadCodecs } from "tdgen";
import { gfx900, gfx1250 } from "tdgen/amdgpu";

const folder = mkdtempSync(join(tmpdir(), "tdgen-objects-"));
const run = (tool, args, input) => execFileSync(`${tool}-22`, args, { input, cwd: folder, encoding: "utf8" });

function bothObjects(codec, options, source, name) {
  writeFileSync(join(folder, `${name}.ours.o`), codec.assembleObject(source));
  run("llvm-mc", [...options, "-filetype=obj", "-o", `${name}.llvm.o`], source);
  return [`${name}.ours.o`, `${name}.llvm.o`];
}

/** All that a linker goes by, without the order of tables. */
function meaning(file) {
  const lines = (tool, ...args) =>
    run(tool, [...args, file])
      .split("\n")
      .filter((line) => !line.includes(file));
  const sections = lines("llvm-readelf", "-SW").flatMap((line) => {
    const [, name, type, size, flags, alignment] =
      /\] (\.\S+) +(\w+) +\w+ \w+ (\w+ \w+) +([A-Z]*) +\d+ +\d+ +(\d+)$/.exec(line) ?? [];
    return name === undefined || /tab$/.test(name)
      ? []
      : [`${name} ${type} ${size} ${flags.replace("I", "")} ${alignment}`];
  });
  const filled = sections.filter((line) => line.includes("PROGBITS")).map((line) => `-j${line.split(" ")[0]}`);
  return {
    header: lines("llvm-readelf", "-h").filter((line) => !/section|Section/.test(line)),
    sections: sections.sort(),
    symbols: lines("llvm-objdump", "-t").sort(),
    relocations: lines("llvm-objdump", "-r"),
    // LLVM leaves -1 in an AMDGPU branch that the linker will overwrite.
    contents: lines("llvm-objdump", "-s", ...filled).map((line) => line.replace(/ffff(?=8[25]bf)/g, "0000")),
  };
}

const amdgpu = (cpu) => ["-triple=amdgcn-amd-amdhsa", `-mcpu=${cpu}`];

test("a 64-bit object means what llvm-mc's does", (t) => {
  const [ours, theirs] = bothObjects(gfx900, amdgpu("gfx900"), readFileSync("test/runtime/objects/linked.s"), "linked");
  t.deepEqual(meaning(ours), meaning(theirs));
});

test("ld.lld links it to the same bytes", (t) => {
  const source = `.protected f\n.globl f\nf: s_add_nc_u64 s[0:1], s[0:1], d@rel64+4\ns_add_co_u32 s0, s0, d@rel32@lo+4
    s_branch far\n.section .text.far,"ax"\ns_nop 0\nfar: s_endpgm\n.data\n.long 1\nd: .quad f + 4`;
  const [ours, theirs] = bothObjects(gfx1250, amdgpu("gfx1250"), source, "shared").map((file) => {
    run("ld.lld", ["-shared", file, "-o", `${file}.so`]);
    return run("llvm-objdump", ["-s", "-R", "-j.text", "-j.data", "-j.rela.dyn", `${file}.so`]).replace(file, "");
  });
  t.regex(ours, /R_AMDGPU_RELATIVE64/);
  t.is(ours, theirs);
});

test("so does one from clang's assembly, less the kernel descriptors and metadata that are refused", (t) => {
  const options = [
    "-cl-std=CL2.0",
    "-target",
    "amdgcn-amd-amdhsa",
    "-mcpu=gfx900",
    "-nogpulib",
    "-O2",
    "-S",
    "-o",
    "-",
  ];
  const whole = run("clang", [...options, "-fno-addrsig", resolve("test/amdgpu/kernels/memory.cl")]);
  const { diagnostics } = t.throws(() => gfx900.assembleObject(whole));
  t.deepEqual(
    [...new Set(diagnostics.map(({ message }) => message))],
    [".amdhsa_kernel", ".amdgpu_metadata"].map((name) => `the directive '${name}' is not supported`),
  );
  const source = whole.replace(/\.(amdhsa_kernel|amdgpu_metadata)\b.*?\.end_\1/gs, "");
  const [ours, theirs] = bothObjects(gfx900, amdgpu("gfx900"), source, "compiled");
  t.deepEqual(meaning(ours), meaning(theirs));
});

test("a 32-bit big-endian object means what llvm-mc's does", async (t) => {
  const [sparc] = Object.values(await loadCodecs("test/runtime/targets/sparc.td"));
  const source = `.file "a.c"\n.globl a\na: .word b + 4, 0x01020304, c
    .data\n.short 5\n.p2align 2\nb: .word c - b\n.size b, 4\n.comm d, 4, 8`;
  const [ours, theirs] = bothObjects(sparc, ["-triple=sparc"], source, "sparc");
  t.deepEqual(meaning(ours), meaning(theirs));
});
