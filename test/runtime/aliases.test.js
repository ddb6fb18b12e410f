// Aliases, pseudo-instructions and compression. The expected RISC-V bytes are llvm-mc's.
import { join } from "node:path";
import test from "ava";
import { loadCodecs } from "tdgen";
import { root, scratchFile } from "../support/cli.js";
import { assembleToHex, disassembleHex, faultsOf } from "../support/codec.js";
import { range, xorshift } from "../support/random.js";

const { rv32im, rv32imc } = await loadCodecs(join(root, "examples/riscv/riscv.td"));

test("a pseudo-instruction is chosen by its operands, and its parts are compressed", (t) => {
  t.is(assembleToHex(rv32imc, "li a0, 0xffffffff"), "7d 55");
  t.is(assembleToHex(rv32imc, "li a0, 0x1800"), "0d 45 2e 05");
  t.is(assembleToHex(rv32imc, "li a0, 0x1234"), "05 65 13 05 45 23");
  t.is(assembleToHex(rv32imc, "l: call l"), "97 00 00 00 e7 80 00 00");
  t.is(assembleToHex(rv32imc, "lui a0, %hi(4096)"), "37 15 00 00");
});

test("aliases are printed, and compression is switched off where it would change the bytes", (t) => {
  t.is(disassembleHex(rv32imc, "2e 85 13 85 05 00 82 80"), "mv a0, a1\n.option norvc\nmv a0, a1\n.option rvc\nret");
  t.is(rv32imc.parse("mv a0, a1").record, "ADDI");
});

test("any bytes survive the round trip", (t) => {
  const { below } = xorshift(1);
  const bytes = Uint8Array.from(range(20000, () => below(256) & (below(2) ? 255 : below(256))));
  for (const codec of [rv32im, rv32imc]) t.deepEqual(codec.assemble(codec.disassemble(bytes)).bytes, bytes);
});

test("a long chain of branches that push each other out of reach settles", (t) => {
  const links = range(100, (i) => `beqz a0, l${i}\n${i > 0 ? `l${i - 1}:` : ""}\n.zero 250`);
  t.is(rv32imc.assemble(`${links.join("\n")}\n.zero 4\nl99:`).bytes.length, 100 * 254 + 4);
});

test("mistakes are refused with their reason", (t) => {
  const fault = (text) => faultsOf(() => rv32im.assembleObject(text, "a.s"));
  t.deepEqual(fault("l: addi a0, a0, %pcrel_lo(l)"), [
    "a.s:1:17: '%pcrel_lo(l)' needs the label of an instruction that has the other part of an address",
  ]);
  t.deepEqual(fault("call 4"), ["a.s:1:6: '4' is not a label"]);
  t.deepEqual(fault(".option pop"), ["a.s:1:9: 'pop' has nothing to restore"]);
});

const loadRows = (t, text) => {
  const description = `include "prelude.td"\ninclude "prelude/rows.td"\ninclude "prelude/aliases.td"
def : Target { let WordSize = 1; }  def : Processor<"p">;
def R : RegisterFile<"r", 4>;  def Reg : RegisterClass<(add R)>;
def : Placeholder<"Rd", Reg, "d", 2>;  def : Placeholder<"Rs", Reg, "s", 2>;
def XOR : Row<"RR", "Rd ^= Rs", "0001 ddss">;\n${text}`;
  return loadCodecs(scratchFile(t, "a.td", description));
};

test("rows have aliases and pseudo-instructions too", async (t) => {
  const { p } = await loadRows(
    t,
    `def : InstAlias<"$r = 0", (XOR $r, $r)>;
     def : Pseudo<"swap $a, $b", (ins), [(XOR $a, $b), (XOR $b, $a), (XOR $a, $b)]>;`,
  );
  t.is(assembleToHex(p, "r1 = 0\nswap r1, r2"), "15 16 19 16");
  t.is(disassembleHex(p, "15 16"), "r1 = 0\nr1 ^= r2");
});

for (const [text, message] of [
  ['def : InstAlias<"x $a", (XOR $a)>;', "'XOR' takes 2 arguments ($Rd, $Rs), not 1"],
  ['def : InstAlias<"x $a", (XOR $a, 4)>;', "$Rs cannot be 4"],
  ['def : InstAlias<"x $a", (XOR $a, $b)>;', "the text leaves out $b"],
  ["def : Compression<(XOR $a, $a), (XOR $a, $a)>;", "'XOR' is no shorter than 'XOR'"],
]) {
  test(`a description is refused: ${message}`, async (t) => {
    const { diagnostics } = await t.throwsAsync(async () => loadRows(t, text));
    t.is(diagnostics[0].message, message);
  });
}
