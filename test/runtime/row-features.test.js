import test from "ava";
import { loadCodecs } from "tdgen";
import { assembleToHex, disassembleHex, faultsOf } from "../support/codec.js";

const { old, new: newer } = await loadCodecs(`${import.meta.dirname}/targets/row-features.td`);

test("a row's rule holds for each of its spellings, and for its bits", (t) => {
  t.deepEqual(
    faultsOf(() => old.assemble("mov r1, r1\nmov r0\ncopy r2, r2\nkeep r3")),
    [1, 2, 3, 4].map((line) => `<input>:${line}:1: the registers must differ`),
  );
  t.regex(disassembleHex(old, "31 1c"), /^\.short 0x311c/);
  t.is(old.decode(Uint8Array.of(0x31, 0x1c)), undefined);
  const move = old.parse("mov r1, r2");
  t.throws(() => old.encode({ ...move, operands: { Rn: move.operands.Rn, Rm: move.operands.Rn } }), {
    message: /in 'MOV', the registers must differ/,
  });
});

test("a row is read by its aliases", (t) => {
  t.is(assembleToHex(old, "mov r1\ncopy r1, r2\ncopy r1"), "31 0c 31 2c 31 0c");
  t.is(old.parse("copy r1, r2").record, "MOV");
});

test("a renamed row prints its new name, and is read by both", (t) => {
  t.is(disassembleHex(old, "61 2b"), "r1 = neg(r2)");
  t.is(disassembleHex(newer, "61 2b"), "r1 = negate(r2)");
  t.is(assembleToHex(newer, "r1 = neg(r2)\nr1 = negate(r2)"), "61 2b 61 2b");
});

test("a row's mnemonic is its operation's word, unless it states one", (t) => {
  t.deepEqual(
    ["mov r1, r2", "r1 = neg(r2)", "r1 = ~r2"].map((text) => newer.parse(text).mnemonic),
    ["mov", "negate", "not"],
  );
});
