// Rows with no bundle hook. The bytes are those of the SH-2 manual's opcode table.
import test from "ava";
import fc from "fast-check";
import { loadCodecs } from "tdgen";
import { scratchFile, tdgen } from "../support/cli.js";
import { assembleToHex, disassembleHex, faultsOf } from "../support/codec.js";

const description = `${import.meta.dirname}/targets/rows.td`;
const { sh1, sh2 } = await loadCodecs(description);

for (const [text, hex, printed = text] of [
  ["r1 = r2", "61 23"],
  ["r15 = r15 + r0", "3f 0c"],
  ["r3 = #-2", "e3 fe"],
  ["r1 = *(r2 + 8)", "51 22"],
  ["macl = r1 * r2", "01 27"],
  ["R1=*(r2)", "51 20", "r1 = *(r2 + 0)"],
  ["r1 += r2", "31 2c", "r1 = r1 + r2"],
  ["double r5", "35 5c", "r5 = r5 + r5"],
  ["here: goto here", "af fe", "goto -2"],
]) {
  test(`${text} is ${hex}`, (t) => {
    t.is(assembleToHex(sh2, text), hex);
    t.is(disassembleHex(sh2, hex), printed);
  });
}

test("faults are placed where the text stops matching", (t) => {
  t.deepEqual(
    faultsOf(() => sh1.assemble("r1 = r2 + r3\nr1 = *(r2 + 6)\nr1 += #1")),
    [
      "<input>:1:6: this operand must be the same as the earlier one that it repeats",
      "<input>:2:13: '6' is not a multiple of 4",
      "<input>:3:7: expected a register, found '#'",
    ],
  );
  t.is(disassembleHex(sh1, "01 27"), ".short 0x0127");
});

test("any bytes survive disasm and asm", (t) => {
  const survives = (bytes) => t.deepEqual(sh2.assemble(sh2.disassemble(bytes)).bytes, bytes);
  fc.assert(fc.property(fc.uint8Array({ maxLength: 40 }), survives), { seed: 1 });
});

test("a row whose bits and syntax disagree is refused", (t) => {
  const rows = [
    ['"Rn = -Rm", "0110 nnnn mmm0 1011"', "Rm has 4 bits, and the pattern has 3 of 'm'"],
    ['"Rn = ~r0", "0110 nnnn mmmm 0111"', "no operand in the syntax has the letter 'm'"],
    ['"sleep", "0000 0000 0001 101"', "a pattern is 8, 16, 24 or 32 of 0, 1, - and letters, and this has 15 marks"],
    [
      '"Rn = [Rm", "0110 nnnn mmmm 0010"',
      "a row's syntax is some text with no $, in which brackets are paired and not nested",
    ],
    ['"Rn = u4:2 + target", "nnnn dddd 0000 0000"', "target has 12 bits, and the pattern has 4 of 'd'"],
  ];
  const text = `include "${description}"\n${rows.map(([row]) => `def : Row<"X", ${row}>;\n`).join("")}`;
  const { stderr } = tdgen(["check", scratchFile(t, "bad.td", text)]);
  t.deepEqual(
    stderr.match(/(?<=bad\.td:\d+:\d+: error: ).*/g),
    rows.map(([, message]) => message),
  );
});
