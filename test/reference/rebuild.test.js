// Compiled programs through disasm, asm and the linker. LLVM's tools and QEMU say whether they are still the same.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { compile, linkAndRun } from "../hexagon/support/kernels.js";
import { root, scratch, succeed, tdgen } from "../support/cli.js";
import { linkShared } from "../support/objects.js";
import { tool } from "../support/tools.js";

const HIP = ["-x", "hip", "-nogpuinc", "-nogpulib", "-O2", join(root, "test/rebuild/program.hip")];

/** Assembles as the text's first line says. */
function assemble(t, text, path) {
  writeFileSync(`${path}.s`, text);
  succeed(t, ...text.match(/tdgen (.*)/)[1].split(" "), `${path}.s`, "-o", `${path}.o`);
  return `${path}.o`;
}

const read = (path, ...options) => tool("llvm-readelf-22", [...options, path]);
const symbolsOf = (path) => tool("llvm-objdump-22", ["-t", path]).split("\n").slice(4).sort();
const instructionsOf = (path) => tool("llvm-objdump-22", ["-d", path]).match(/^\t.*\/\/ \w+:/gm);

/** What each address that the code makes points to: a symbol and an offset, or else the string that is there. */
function targetsOf(path) {
  const file = readFileSync(path);
  const symbols = [...read(path, "-s").matchAll(/: (\w{16}) +(\d+) (?:FUNC|OBJECT) .* (\S+)$/gm)];
  const slots = new Map(
    Array.from(read(path, "-r").matchAll(/^(\w{16}) .* (\w+) \+ 0$/gm), ([, at, name]) => [+`0x${at}`, name]),
  );
  const sequences = /s_get_?pc.*\/\/ (\w+):.*\n(?:.*\n)*?\ts_add_(?:u32|co_u32|nc_u64).*: \w{8} (\w{8})/g;
  return Array.from(tool("llvm-objdump-22", ["-d", path]).matchAll(sequences), ([, at, distance]) => {
    const target = +`0x${at}` + 4 + (+`0x${distance}` | 0);
    const [, start, , name] =
      symbols.find(([, from, size]) => target >= +`0x${from}` && target < +`0x${from}` + +size) ?? [];
    // Constants are in the first segment, where an address is also an offset.
    return (
      slots.get(target) ?? (name ? `${name}+${target - `0x${start}`}` : file.toString("latin1", target, target + 11))
    );
  });
}

for (const target of ["gfx90a:xnack-", "gfx1010", "gfx1200", "gfx1250"]) {
  test(`${target}: a HIP code object is rebuilt, and its addresses follow an edit`, (t) => {
    const folder = scratch(t);
    const original = join(folder, "original.co");
    tool("clang-22", [
      ...HIP,
      `--offload-arch=${target}`,
      "--cuda-device-only",
      "--no-gpu-bundle-output",
      "-c",
      "-o",
      original,
    ]);
    const { stdout: text, stderr } = tdgen(["disasm", original]);
    t.is(stderr, "");
    t.is(text.match(/^\t\.amdhsa_kernel /gm).length, 2);
    const same = linkShared(assemble(t, text, join(folder, "same")));
    const view = (path) => [
      read(path, "-n", "-x.rodata", "-x.text", "-x.data"),
      read(path, "-h").match(/(Flags|ABI Version):.*/g),
    ];
    t.deepEqual(view(same), view(original));
    t.deepEqual(symbolsOf(same), symbolsOf(original));

    const edited = linkShared(
      assemble(t, text.replace(/^\ts_(?!code_end).*\n/gm, "\ts_nop 5\n$&"), join(folder, "edited")),
    );
    t.true(instructionsOf(edited).filter((line) => line.startsWith("\ts_nop 5")).length > 50);
    t.true(targetsOf(original).includes("hello world") && targetsOf(original).includes("replaceable"));
    t.deepEqual(targetsOf(edited), targetsOf(original));
    const addresses = Object.fromEntries(
      symbolsOf(edited).map((line) => [line.split(" ").at(-1), +`0x${line.slice(0, 16)}`]),
    );
    t.is(addresses.second % 256, 0);
    t.is(readFileSync(edited).readInt32LE(addresses["second.kd"] + 16), addresses.second - addresses["second.kd"]);
  });
}

test("a HIP library's compressed bundles are read as clang-offload-bundler reads them", (t) => {
  const folder = scratch(t);
  const [host, bundle, code] = ["host.o", "bundle", "code.co"].map((name) => join(folder, name));
  tool("clang-22", [
    ...HIP,
    "--offload-arch=gfx90a:xnack-",
    "--offload-arch=gfx1100",
    "--offload-compress",
    "-fPIC",
    "-c",
    "-o",
    host,
  ]);
  tool("llvm-objcopy-22", ["-O", "binary", "-j", ".hip_fatbin", host, bundle]);
  const targets = "--targets=hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-";
  tool("clang-offload-bundler-22", ["--unbundle", "--type=o", `--input=${bundle}`, targets, `--output=${code}`]);
  t.regex(succeed(t, "disasm", linkShared(host)), /^bundle .*\n1 +gfx1100 .*\n1 +gfx90a:xnack- .*\n$/);
  for (const file of [`${host}.so`, bundle])
    t.is(succeed(t, "disasm", file, "--mcpu", "gfx90a"), succeed(t, "disasm", code));
});

for (const options of [["-G0"], ["-fPIC", "-g"], ["-G0", "-O0", "-ffunction-sections"]]) {
  test(`Hexagon, ${options.join(" ")}: an object and a program still run with a packet inserted after each`, (t) => {
    const folder = scratch(t);
    const object = compile(join(folder, "kernels.o"), "hexagonv66", "-DDATA", ...options);
    const expected = linkAndRun(object);
    for (const file of [object, `${object}.elf`]) {
      const text = succeed(t, "disasm", file).replace(/^\t\}\n/gm, "$&\t{ nop }\n");
      t.is(linkAndRun(assemble(t, text, join(folder, "edited"))), expected, file);
    }
  });
}

test("a RISC-V object links as before, although the linker shortens its code", (t) => {
  const source = `int table[9]; __attribute__((noinline)) int g(int x) { return table[x]++; }
    int f(int x) { switch (x) { case 0: return g(1); case 1: return g(4) + 1; case 2: return table[3];
      case 3: return g(x) * 3; case 4: return "abc"[table[0]]; } return 0; }`;
  const folder = scratch(t, { "a.c": source });
  const [c, object, text, again] = ["a.c", "a.o", "a.s", "again.o"].map((name) => join(folder, name));
  const processor = ["--td", join(root, "examples/riscv/riscv.td"), "--mcpu", "rv32imc"];
  tool("clang-22", ["--target=riscv32", "-march=rv32imc", "-mrelax", "-O2", "-c", c, "-o", object]);
  succeed(t, "disasm", ...processor, object, "-o", text);
  succeed(t, "asm", ...processor, text, "--format", "elf", "-o", again);
  const linked = (path) => {
    tool("ld.lld-22", [path, "-e", "f", "-o", `${path}.elf`]);
    return read(`${path}.elf`, "-x.text", "-x.rodata", "-x.riscv.attributes");
  };
  t.is(linked(again), linked(object));
});
