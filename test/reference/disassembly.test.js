// readElf against llvm-readobj, and the relocations of objects that were disassembled and assembled again.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { gfx1030 } from "tdgen/amdgpu";
import { hexagonv66 } from "tdgen/hexagon";
import { readElf } from "tdgen/runtime";
import { scratch } from "../support/cli.js";
import { linkShared } from "../support/objects.js";
import { tool } from "../support/tools.js";

const C = `#pragma GCC visibility push(default)
  extern int table[], other(int); extern int maybe __attribute__((weak)); int counter = 1, zeros[9];
  int *pointer = &table[2];
  __attribute__((noinline)) int inner(int n) { return other(n) + counter; }
  int outer(int n) { return inner(n) + table[n + 3] + zeros[n] + maybe; }`;
const AMDGPU = ["--target=amdgcn-amd-amdhsa", "-mcpu=gfx1030", "-nogpulib", "-fPIC"];
const HEXAGON = ["--target=hexagon", "-mv66"];

function compile(t, options) {
  const path = join(scratch(t), "a.o");
  tool("clang-22", ["-O2", "-c", "-xc", "-", ...options, "-o", path], C);
  return path;
}

function checkAgainstReadobj(t, path) {
  const options = ["--elf-output-style=JSON", "-S", "-s", "--dyn-symbols", "-r", "--expand-relocs", path];
  const [llvm] = JSON.parse(tool("llvm-readobj-22", options));
  const elf = readElf(readFileSync(path));
  t.deepEqual(
    elf.sections.map((each) => [each.index, each.name, each.type, each.flags, each.address, each.size, each.alignment]),
    llvm.Sections.slice(1).map(({ Section: s }) => [
      s.Index,
      s.Name.Name,
      s.Type.Value,
      s.Flags.Value,
      s.Address,
      s.Size,
      s.AddressAlignment,
    ]),
  );
  for (const [ours, theirs] of [
    [elf.symbols, llvm.Symbols],
    [elf.dynamicSymbols, llvm.DynamicSymbols],
  ]) {
    t.deepEqual(
      ours.map((s) => [s.name, s.address, s.size, s.binding, s.type, s.visibility, s.section ?? s.specialSection]),
      theirs
        .slice(1)
        .map(({ Symbol: s }) => [
          s.Name.Name,
          s.Value,
          s.Size,
          s.Binding.Value,
          s.Type.Value,
          s.Other.Value & 3,
          s.Section.Value,
        ]),
    );
  }
  const unsigned = (addend) => (addend === undefined ? undefined : Number(BigInt.asUintN(8 * elf.addressSize, addend)));
  t.not(elf.relocations.length, 0);
  t.deepEqual(
    elf.relocations.map(({ address, type, symbol, addend }) => [address, type, symbol?.name ?? "-", unsigned(addend)]),
    llvm.Relocations.flatMap(({ Relocs }) => Relocs).map(({ Relocation: r }) => [
      r.Offset,
      r.Type.Value,
      r.Symbol.Name || "-",
      r.Addend,
    ]),
  );
}

for (const options of [
  AMDGPU,
  [...HEXAGON, "-fPIC"],
  ["--target=i386-linux", "-fPIC"],
  ["--target=powerpc64-linux", "-fPIC"],
  [...AMDGPU, "-Wa,--crel,--allow-experimental-crel"],
]) {
  test(`${options.join(" ")}: readElf agrees with llvm-readobj, before and after linking`, (t) => {
    const object = compile(t, options);
    checkAgainstReadobj(t, object);
    checkAgainstReadobj(t, linkShared(object));
  });
}

for (const hash of ["sysv", "gnu"]) {
  test(`a file with no section table has its segments' code, and its ${hash} table's symbols`, (t) => {
    const path = linkShared(compile(t, AMDGPU), `--hash-style=${hash}`);
    const whole = readElf(readFileSync(path));
    tool("llvm-objcopy-22", ["--strip-sections", path]);
    const stripped = readElf(readFileSync(path));
    const facts = ({ dynamicSymbols, relocations, sections }) => [
      dynamicSymbols.map(({ name, address }) => [name, address]),
      relocations.map(({ address, type, symbol }) => [address, type, symbol?.name]),
      gfx1030.disassemble(sections).replace(/^.*\n/, ""),
    ];
    t.deepEqual(facts(stripped), facts(whole));
  });
}

test("a file of over 65,279 sections keeps each symbol in its own", (t) => {
  const path = join(scratch(t), "a.o");
  const sections = Array.from({ length: 65_600 }, (_, n) => `.section s${n},"ax"\nf${n}: s_nop 0\n`).join("");
  tool(
    "llvm-mc-22",
    ["-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1030", "-filetype=obj", "-o", path],
    `${sections}five = 5\nnone = 0`,
  );
  const expected = Array.from({ length: 65_600 }, (_, n) => `// section s${n}:\nf${n}:\n\ts_nop 0\n`).join("");
  t.true(gfx1030.disassemble(readElf(readFileSync(path)).sections) === expected);
});

/** The code's bytes, and its relocations. */
function codeOf(path) {
  const dump = tool("llvm-objdump-22", ["-dr", path]).split("\n");
  return dump
    .filter((line) => /R_|^ *[\da-f]+:\t|\/\/ \w{12}:/.test(line))
    .map((line) => line.replace(/^.*\/\/ | <.*/g, ""));
}

for (const [codec, options, triple] of [
  [gfx1030, AMDGPU, ["-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1030"]],
  [gfx1030, [...AMDGPU, "-ffunction-sections"], ["-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1030"]],
  [hexagonv66, HEXAGON, undefined],
  [hexagonv66, [...HEXAGON, "-fPIC", "-ffunction-sections"], undefined],
]) {
  test(`${options.join(" ")}: the text assembles to the same code and relocations`, (t) => {
    const path = compile(t, options);
    const text = codec.disassemble(readElf(readFileSync(path)).sections, { warn: (message) => t.fail(message) });
    const expected = codeOf(path);
    t.true(expected.some((line) => /R_.*\ttable/.test(line)));
    writeFileSync(path, codec.assembleObject(text));
    t.deepEqual(codeOf(path), expected);
    if (triple === undefined) return;
    tool("llvm-mc-22", [...triple, "-filetype=obj", "-o", path], text);
    t.deepEqual(codeOf(path), expected);
  });
}

test("an addend that is in the code is shown too", (t) => {
  const path = join(scratch(t), "a.o");
  const code = "f:\n\ts_add_u32 s0, s0, table@rel32@lo+4\n\ts_mov_b32 s1, table@abs32@lo-200\n\t.long table+8\n";
  tool("llvm-mc-22", ["-triple=amdgcn-amd-amdpal", "-mcpu=gfx1030", "-filetype=obj", "-o", path], code);
  t.is(gfx1030.disassemble(readElf(readFileSync(path)).sections), `// section .text:\n${code}`);
});
