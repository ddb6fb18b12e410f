import test from "ava";
import fc from "fast-check";
import { loadCodecs } from "tdgen";
import { parseHex } from "tdgen/runtime";
import { assembleToHex, faultsOf, toHex } from "../support/codec.js";

const { toy1 } = await loadCodecs("examples/toy/toy.td");
const faults = (text) => faultsOf(() => toy1.assemble(text, "a.s"));

test("labels work backwards and forwards", (t) => {
  t.is(assembleToHex(toy1, "top: bnz r1, end\n a: b: bnz r1, top\nend:\n.short end - top"), "01 91 fe 91 04 00");
});

test("a variable has the value that it was last given", (t) => {
  const text = ".set n, 1\n.byte n + late\nn = n + 1\n.byte n + late\nlate = 16";
  t.is(assembleToHex(toy1, text), "11 12");
});

test("expressions have llvm-mc's precedence and bases", (t) => {
  t.is(assembleToHex(toy1, ".byte 1 + 2 * 3, 1 + 1 << 2, 6 - 2 & 3, 010, 0b11, ~0, -(7 / 2)"), "07 05 04 08 03 ff fd");
});

test("a symbol named like a register is still the register in an operand", (t) => {
  t.deepEqual(faults("r1 = 5\nli r0, r1"), ["a.s:2:8: expected a number, found 'r1'"]);
  t.is(assembleToHex(toy1, "r1: bnz r1, r1"), "ff 91");
});

test("a file as people save it gives the same bytes", (t) => {
  const messy = '\ufeff# 1 "x"\r\n\r\n\tLI\tR1 , /* ten\r\n */ 0XA ; é\r\n  .TEXT\r\nAdd r0,r0,r1// last';
  t.is(assembleToHex(toy1, messy), assembleToHex(toy1, "li r1, 10\nadd r0, r0, r1\n"));
});

test("every fault is reported, at its place", (t) => {
  const lines = [
    "/* é */ ad r0, r0, r1",
    "add r0, r8, r1",
    "add r0, r1",
    "add r0, r1, r2, r3",
    "bnz r0, nowhere",
    "x: x:",
    ".mecro m",
    ".byte 1 / 0",
    "li r0, x",
    "%",
  ];
  t.deepEqual(faults(lines.join("\n")), [
    "a.s:1:9: toy1 has no instruction 'ad'; did you mean 'add'?",
    "a.s:2:9: 'r8' goes past r7, the last on this processor",
    "a.s:3:11: expected ',', found the end of the line",
    "a.s:4:17: expected no more operands, found 'r3'",
    "a.s:5:9: expected a label, found 'nowhere'",
    "a.s:6:4: 'x' is already defined",
    "a.s:7:1: the directive '.mecro' is not supported; did you mean '.macro'?",
    "a.s:8:7: '1 / 0' divides by zero or shifts by more than 63",
    "a.s:9:8: 'x' is an address, which is not known until the code is linked",
    "a.s:10:1: expected an instruction, a label or a directive, found '%'",
  ]);
});

test("a branch that cannot reach is refused", (t) => {
  t.deepEqual(faults(`bnz r0, far\n${".short 0\n".repeat(128)}far:`), [
    "a.s:1:9: 'far' is 256 bytes away, and this branch reaches -256 to 254",
  ]);
});

test("absurd input is refused without a crash", (t) => {
  t.regex(faults(`.byte ${"(".repeat(100_000)}`)[0], /nested more than 200 deep/);
  t.is(faults("?\n".repeat(100_000)).at(-1), "stopped after 50 errors");
  const piece = fc.constantFrom(
    ..."li add bnz r1 r[ ] , : = ( ) - 0x 1 1.5 x .set .byte /* */ \n \0 é".split(" "),
    " ",
  );
  const property = fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
    for (const fault of faults(pieces.join(""))) t.regex(fault, /^a\.s:\d+:\d+: /);
  });
  fc.assert(property, { seed: 3, numRuns: 2000 });
});

test("hex is read in our spelling and in LLVM's", (t) => {
  t.is(toHex(parseHex("\ufeff41 01 # two\r\n[0x2,0XC0 0]")), "41 01 02 c0 00");
  t.deepEqual(
    faultsOf(() => parseHex("41 c0020141\n[0x41, 10]", "a.hex")),
    [
      "a.hex:1:4: this may be a word or bytes in order: put 0x before a word, or spaces between bytes",
      "a.hex:2:8: this may be hex or decimal, as other bytes have 0x: add 0x",
    ],
  );
});

test("a carriage return alone ends a line, and so a comment", (t) => {
  t.is(assembleToHex(toy1, "li r1, 2\rli r1, 3 ; c\rli r1, 4"), "02 81 03 81 04 81");
  t.is(assembleToHex(toy1, "li r1, 2\nli r1, 3 ; c\rli r1, 4"), "02 81 03 81 04 81");
});
