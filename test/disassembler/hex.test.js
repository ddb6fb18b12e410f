import test from "ava";
import fc from "fast-check";
import { parseHex } from "tdgen/runtime";
import { faultsOf, toHex } from "../support/codec.js";

const read = (text, format) => toHex(parseHex(text, "a.hex", format));
const faults = (text) => faultsOf(() => parseHex(text, "a.hex"));
const LOAD = "41 01 02 c0 10 00 00 00";

for (const [tool, text] of Object.entries({
  xxd: "00000000: 4101 02c0 1000 0000                      A.......\n",
  "xxd -g1": "00000000: 41 01 02 c0 10 00 00 00                          A.......\n",
  "xxd -g4": "00000000: 410102c0 10000000                    A.......\n",
  "xxd -e": "00000000: c0020141 00000010                     A.......\n",
  "xxd -p": "410102c010000000\n",
  "hexdump -C": "00000000  41 01 02 c0 10 00 00 00                           |A.......|\n00000008\n",
  "llvm-objdump -s": " 0000 410102c0 10000000                    A.......\n",
  "llvm-objdump -d": "C0020141 00000010\n",
  "llvm-objdump -d, with the address": "000000001900: C0020141 00000010\n",
  "a list of words": "0xc0020141,\n0x00000010\n",
})) {
  test(`hex is read from ${tool}, however it is saved`, (t) => {
    t.is(read(text), LOAD);
    t.is(read(`\ufeff${text.replaceAll("\n", "\r\n").trimEnd()}`), LOAD);
  });
}

test("the characters beside a dump are neither digits nor comments", (t) => {
  t.is(read("00000000: 6162 233b                                ab#;"), "61 62 23 3b");
  t.is(read("00000000: 6162                                     ab"), "61 62");
});

test("a star repeats the line before it", (t) => {
  const line = "00000000  01 01 01 01 01 01 01 01  01 01 01 01 01 01 01 01  |................|\n*\n";
  t.is(read(`${line}00000030\n`), Array(48).fill("01").join(" "));
  t.deepEqual(faults(line), ["a.hex:2:1: expected the offset at which this repeat ends"]);
  t.deepEqual(faults(`${line}f0000000\n`), ["a.hex:3:1: a '*' may repeat bytes up to 32 MiB"]);
});

test("a dump that has lost a line is refused", (t) => {
  t.deepEqual(faults("00000000: 4101  A.\n00000004: 4101  A."), ["a.hex:2:1: expected the offset 2"]);
});

test("words have the processor's size and byte order", (t) => {
  t.is(read("2112 81FF", { wordSize: 2, bigEndian: false }), "12 21 ff 81");
  t.is(read("C0020141", { wordSize: 4, bigEndian: true }), "c0 02 01 41");
});

test("what could be read in two ways is refused, wherever the lines break", (t) => {
  const decimal = "this may be hex or decimal, as other bytes have 0x: add 0x";
  t.deepEqual(faults("[0x41,0x01,0x02,0xc0,\n16,0,0,0]"), [`a.hex:2:1: ${decimal}`]);
  t.deepEqual(faults("0x41 0x01\n16 0"), [`a.hex:2:1: ${decimal}`]);
  t.deepEqual(faults("[16,\n0x41]"), [`a.hex:1:2: ${decimal}`]);
  t.deepEqual(faults("00000010"), [
    "a.hex:1:1: this may be a word or bytes in order: put 0x before a word, or spaces between bytes",
  ]);
  t.deepEqual(faults("00000000: c0020181 00000010  ........"), [
    "a.hex:1:1: these groups may be words or bytes in order: dump them with plain xxd",
  ]);
});

test("any bytes come back from one run of digits in lines of 30 bytes", (t) => {
  const property = fc.property(fc.uint8Array({ minLength: 5, maxLength: 200, size: "max" }), (bytes) => {
    const text = toHex(bytes).replaceAll(" ", "").replace(/.{60}/g, "$&\n");
    return read(text) === toHex(bytes);
  });
  t.notThrows(() => fc.assert(property, { seed: 3 }));
});
