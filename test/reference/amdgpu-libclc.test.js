// Real compiled code, through the command line: libclc, and our own kernels for what libclc lacks.
// ALL_PROCESSORS=1 checks libclc for every processor too, at 30 s each the first time.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { instructionsIn, libclcObject, objdump } from "../amdgpu/support/libclc.js";
import { generationOf, PROCESSORS } from "../amdgpu/support/processors.js";
import { scratch, succeed } from "../support/cli.js";
import { linkShared, sectionBytes } from "../support/objects.js";

const KERNELS = "test/amdgpu/kernels";
const LEAST_AGREEMENT = 0.9995;
const WAVE64 = "--mattr=+wavefrontsize64";
const whole = [...PROCESSORS, "gfx950", "gfx1151"].filter((processor) => generationOf(processor) >= 8);

/** Compares a file's listing with llvm-objdump's, and assembles its text again. Returns that text. */
function checkFile(t, processor, path, options = []) {
  const folder = scratch(t);
  const theirs = objdump(path, ...options);
  const listed = instructionsIn(succeed(t, "disasm", "--listing", ...options, path));
  const ours = new Map(listed.map(({ address, text }) => [address, text]));
  const differences = theirs.filter(({ address, text }) => ours.get(address) !== text);
  const examples = [...new Set(differences.map(({ address, text }) => `${text} | ${ours.get(address)}`))].slice(0, 10);
  t.log(`${theirs.length} instructions, ${differences.length} printed otherwise`, ...examples);
  t.true(theirs.length > 1000 && differences.length <= theirs.length * (1 - LEAST_AGREEMENT), examples.join("\n"));

  const [source, back] = ["code.s", "code.o"].map((name) => join(folder, name));
  succeed(t, "disasm", ...options, path, "-o", source);
  succeed(t, "asm", "--mcpu", processor, ...options, source, "--format", "elf", "-o", back);
  const rebuilt = path.endsWith(".hsaco") ? linkShared(back) : back;
  for (const name of [".text", ".rodata", ".note"])
    t.true(sectionBytes(rebuilt, name).equals(sectionBytes(path, name)), name);
  return readFileSync(source, "utf8");
}

function compile(processor, options, ...args) {
  const target = ["-cl-std=CL2.0", "-target", "amdgcn-amd-amdhsa", `-mcpu=${processor}`, "-nogpulib", "-O2"];
  const wave = options.includes(WAVE64) ? ["-mwavefrontsize64", "-DWAVE64"] : [];
  execFileSync("clang-22", [...target, ...wave, ...args], { stdio: "pipe" });
}

for (const processor of process.env.ALL_PROCESSORS ? whole : ["gfx803", "gfx900", "gfx1200", "gfx1250"]) {
  test.serial(`${processor}: libclc prints as llvm-objdump prints it, and every byte comes back`, (t) => {
    checkFile(t, processor, libclcObject(processor));
  });
}

for (const processor of whole) {
  for (const options of generationOf(processor) >= 10 && processor !== "gfx1250" ? [[], [WAVE64]] : [[]]) {
    test.serial(
      `${[processor, ...options].join(" ")}: our own kernels print as llvm-objdump prints them, and come back`,
      (t) => {
        const folder = scratch(t);
        const objects = readdirSync(KERNELS).map((name) => {
          compile(processor, options, "-c", join(KERNELS, name), "-o", join(folder, `${name}.o`));
          return join(folder, `${name}.o`);
        });
        const path = join(folder, "kernels.hsaco");
        execFileSync("ld.lld-22", ["-shared", ...objects, "-o", path]);
        const text = checkFile(t, processor, path, options);
        t.regex(text, /^histogram:$/m);
        t.notRegex(text, /s_c?branch\w* \d/);
        const kinds = [/\ts_cmp/, /\tds_swizzle/, /_dpp /, /\t(scratch|buffer)_store/, /_atomic_cmpswap/];
        if (processor !== "gfx1250") kinds.push(/\ttbuffer_/);
        if (!/gfx(9[45]|1250)/.test(processor)) kinds.push(/\timage_/);
        for (const kind of kinds) t.regex(text, kind);
      },
    );
  }
}
