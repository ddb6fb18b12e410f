// The text of codecs from LLVM's own descriptions, beside LLVM 22's tools. It needs no tools of the sources' version.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import test from "ava";
import { loadCodecs } from "tdgen";
import { compareListings } from "../llvm-descriptions/support/listings.js";
import { description, disassembleEach } from "../llvm-descriptions/support/llvm.js";
import { randomInstances } from "../llvm-descriptions/support/samples.js";
import { scratch } from "../support/cli.js";
import { sectionBytes } from "../support/objects.js";

const withSource = process.env.LLVM_SOURCE ? test.serial : test.skip;

const TARGETS = {
  RISCV: {
    triple: "riscv64-linux-gnu",
    march: "rv64gc",
    cpu: "generic-rv64",
    mattr: "+m,+a,+f,+d,+c,+zicsr,+zifencei",
    flags: ["--print-imm-hex"],
    marker: "93ff5f4d",
  },
  LoongArch: {
    triple: "loongarch64-linux-gnu",
    march: "la464",
    cpu: "la464",
    mattr: "",
    flags: [],
    marker: "ffd62514",
  },
};

/** The host's headers serve, as the targets have the same sizes of types. */
function compile({ triple, march }, path) {
  execFileSync("clang-22", [
    ...[`--target=${triple}`, `-march=${march}`, "-O2", "-w", "-D__x86_64__", "-DSTBI_NO_SIMD"],
    ...["-DSTB_IMAGE_IMPLEMENTATION", "-isystem", "/usr/include/x86_64-linux-gnu", "-isystem", "/usr/include"],
    ...["-x", "c", "-c", "/usr/include/stb/stb_image.h", "-o", path],
  ]);
}

for (const [name, target] of Object.entries(TARGETS)) {
  const { triple, cpu, mattr, flags, marker } = target;
  let loading;
  const load = async () => {
    const { file, includeDirs } = description(name);
    loading ??= loadCodecs(file, { includeDirs, processors: [cpu], mattr });
    return (await loading)[cpu];
  };

  withSource(`${name}: compiled code is listed as by llvm-objdump, and assembles back (LLVM_SOURCE)`, async (t) => {
    const codec = await load();
    const path = join(scratch(t), "stb.o");
    compile(target, path);
    const { total, differing } = compareListings(codec, path);
    t.true(total > 10_000);
    t.deepEqual(differing, []);
    const code = sectionBytes(path);
    t.true(code.equals(codec.assemble(codec.disassemble(code)).bytes));
  });

  withSource(`${name}: random instructions are printed as by llvm-mc (LLVM_SOURCE)`, async (t) => {
    const codec = await load();
    const codes = randomInstances(codec, 4).filter((code) => codec.decode(code));
    const options = [`-triple=${triple}`, `-mcpu=${cpu}`, `-mattr=${mattr}`, ...flags];
    const theirs = disassembleEach("llvm-mc-22", options, codes, Buffer.from(marker, "hex"));
    const ours = codes.map((code) => codec.disassemble(code).trim().split("\n").at(-1));
    const pairs = ours.flatMap((text, at) => (theirs[at] ? [[text, theirs[at].text.trim()]] : []));
    t.true(pairs.length > 700);
    // LLVM 21 describes a shift by zero as an instruction of its own, and LLVM 22 does not.
    const in22 = (text) => text.replace(/^(c\.s[lr][la]i)64 (.*)/, "$1 $2, 0x0");
    t.deepEqual(
      pairs.filter(([a, b]) => in22(a) !== b),
      [],
    );
  });
}
