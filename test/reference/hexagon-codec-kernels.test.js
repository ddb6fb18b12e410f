// HVX kernels as clang compiles them, through our disassembler and assembler, and then run under QEMU.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { hexagonv66 } from "tdgen/hexagon";
import { compile, linkAndRun, objdump, wordLines } from "../hexagon/support/kernels.js";
import { llvmTarget } from "../hexagon/support/llvm.js";
import { scratch, succeed } from "../support/cli.js";
import { sectionBytes } from "../support/objects.js";
import { tool } from "../support/tools.js";

const CPU = "hexagonv66";

function assemble(t, folder, name, text, processor = CPU) {
  const [source, object] = ["s", "o"].map((end) => join(folder, `${name}.${end}`));
  writeFileSync(source, text);
  succeed(t, "asm", "--mcpu", processor, source, "--format", "elf", "-o", object);
  return object;
}

for (const [processor, level] of [
  ["hexagonv65", "-O2"],
  [CPU, "-O2"],
  [CPU, "-Os"],
  ["hexagonv68", "-O3"],
  ["hexagonv79", "-O2"],
]) {
  test(`${processor} ${level}: kernels list as llvm-objdump lists them, and come back byte for byte`, (t) => {
    const folder = scratch(t);
    const object = compile(join(folder, "kernels.o"), processor, level, "-DDATA");
    const expected = wordLines(objdump(object, processor));
    t.true(expected.length > 250);
    t.deepEqual(wordLines(succeed(t, "disasm", "--listing", object)), expected);
    const text = succeed(t, "disasm", object);
    t.notRegex(text.match(/^\t\.text\n.*?(?=^\t\.(?:section|ident))/ms)[0], /\.long/);
    t.deepEqual(sectionBytes(assemble(t, folder, "again", text, processor)), sectionBytes(object));
  });
}

test("a program still runs after disasm and asm", (t) => {
  const folder = scratch(t);
  const object = compile(join(folder, "kernels.o"), CPU);
  const layout = ["--section-start=.rodata=0x20000", "--section-start=.text=0x30000"];
  const expected = linkAndRun(object, ...layout);
  t.is(new Set(expected.trim().split("\n")).size, 8);
  const again = assemble(t, folder, "again", succeed(t, "disasm", `${object}.elf`));
  t.is(linkAndRun(again, ...layout), expected);
});

for (const options of [["-G0"], ["-fPIC"], ["-G0", "-O0"], ["-G0", "-ffunction-sections", "-fdata-sections"]]) {
  test(`clang's assembly with ${options.join(" ")} links and prints what clang's object prints`, (t) => {
    const folder = scratch(t);
    const [source, theirs] = ["s", "o"].map((end) =>
      compile(join(folder, `kernels.${end}`), CPU, "-DDATA", ...options),
    );
    t.is(linkAndRun(assemble(t, folder, "ours", readFileSync(source))), linkAndRun(theirs));
  });
}

test("each kind of operand gets the relocations that llvm-mc gives it", (t) => {
  const lines = [
    ...["jump x", "call x+8", "call x@PLT", "if (p0) jump x", "jump ##x", "if (r0!=#0) jump:nt x", "loop0(x,#3)"],
    ...["{ r1 = mpyi(r2,r3); r0 = r1 ; jump x }", "{ r0 = mpyi(r1,r2); if (cmp.eq(r0.new,#1)) jump:t x }"],
    ...["r0 = ##x", "r0 = add(r1,##x-4)", "if (p0) r0 = ##x", "r0 = memw(r1+##x)", "r0 = and(r1,##x)"],
    ...["p0 = cmp.gtu(r0,##x)", "r1:0 = combine(##x,#1)", "r0 = memw(##x)", "r0 = memh(r1<<#2+##x)"],
    ...[
      "r0 = memb(gp+#x)",
      "memh(gp+#x) = r0",
      "r0 = memw(#x)",
      "r1:0 = memd(gp+#x)",
      "r0.l = #lo(x)",
      "r0.h = #hi(x)",
    ],
    ...["r0 = add(pc,##x@PCREL)", "r0 = memw(r1+##x@GOT)", "r0 = add(r1,##x@GOT)", "r0 = ##x@GOTREL"],
    ...["r0 = ##x@TPREL", "r0 = memw(r1+##x@TPREL)", "r0 = memw(##x@IE)", "r0 = memw(r1+##x@IEGOT)"],
    ...["r0 = add(r1,##x@GDGOT)", "call x@GDPLT", "r0 = add(r1,##x@DTPREL)", ".word x+1", ".word x-.", ".half x"],
  ];
  const folder = scratch(t);
  const object = assemble(t, folder, "ours", `${lines.join("\n")}\n`);
  tool("llvm-mc-22", [...llvmTarget(CPU), "--filetype=obj", join(folder, "ours.s"), "-o", join(folder, "theirs.o")]);
  const relocations = (path) => tool("llvm-objdump-22", ["-r", path]).split("\n").slice(3);
  t.deepEqual(relocations(object), relocations(join(folder, "theirs.o")));
  t.deepEqual(sectionBytes(object), sectionBytes(join(folder, "theirs.o")));
});

test("each packet of compiled kernels comes back from its value", (t) => {
  for (const level of ["-O0", "-Os", "-O3"]) {
    const bytes = new Uint8Array(sectionBytes(compile(join(scratch(t), "kernels.o"), CPU, level, "-DDATA")));
    const packets = [...hexagonv66.packets(bytes)];
    t.true(packets.length > 100);
    t.deepEqual(Uint8Array.from(packets.flatMap((packet) => [...hexagonv66.encode(packet)])), bytes);
  }
});
