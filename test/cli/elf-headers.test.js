import { join } from "node:path";
import test from "ava";
import { scratch, succeed, tdgen } from "../support/cli.js";

const description = (bigEndian) => `include "prelude.td"
def : Target { let ElfMachine = 20; let BigEndian = ${bigEndian}; }
def : Processor<"either">;
def NOP : Format<"BARE", 32>, Instruction<"nop"> { let Inst<31-0> = 0x60000000; }`;

test("an object of the other byte order is refused", (t) => {
  const folder = scratch(t, { "big.td": description(true), "little.td": description(false), "a.s": "nop" });
  const [big, little, source, object] = ["big.td", "little.td", "a.s", "a.o"].map((name) => join(folder, name));
  succeed(t, "asm", "--td", little, "--mcpu", "either", "--format", "elf", source, "-o", object);
  t.regex(succeed(t, "disasm", "--td", little, object), /nop/);
  const { status, stderr } = tdgen(["disasm", "--td", big, object]);
  t.deepEqual([status, stderr], [1, `tdgen: error: '${object}' is little-endian, and either is big-endian\n`]);
});

test("an object of the other class is read, with a warning", (t) => {
  const narrow = description(false);
  const wide = narrow.replace("let ElfMachine", "let ElfClass = 64; $&");
  const folder = scratch(t, { "32.td": narrow, "64.td": wide, "a.s": "nop" });
  const [ours, theirs, source, object] = ["64.td", "32.td", "a.s", "a.o"].map((name) => join(folder, name));
  succeed(t, "asm", "--td", theirs, "--mcpu", "either", "--format", "elf", source, "-o", object);
  const { status, stderr } = tdgen(["disasm", "--td", ours, object]);
  t.deepEqual([status, stderr], [0, `tdgen: warning: ${object}: the file is ELF32, and the source gives ELF64\n`]);
});
