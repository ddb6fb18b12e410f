// Families, suffixes, rules and overlays. The bytes are worked out from targets/families.td.
import test from "ava";
import { loadCodecs } from "tdgen";
import { assembleToHex, disassembleHex, faultsOf } from "../support/codec.js";

const { old, new: next } = await loadCodecs("test/runtime/targets/families.td");

test("each processor takes its own column, and a variant adds its format's offset", (t) => {
  t.is(assembleToHex(old, "add r1, r2"), "02 21");
  t.is(assembleToHex(next, "plus r1, r2\nmul r1, r2"), "04 21 06 21");
  t.is(assembleToHex(old, "add.w r2, |5|"), "83 02 05 00");
  t.regex(faultsOf(() => old.assemble("mul r1, r2"))[0], /has no instruction 'mul'/);
});

test("a suffix is optional however it is printed, picks its encoding, and survives a rename", (t) => {
  t.is(assembleToHex(old, "add.n r1, r2\nadd r2, |5|"), "02 21 83 02 05 00");
  t.is(disassembleHex(next, "04 21 85 02 05 00"), "plus r1, r2\nplus.w r2, |5|");
  t.is(assembleToHex(next, "add.w r2, |5|"), "85 02 05 00");
  t.is(faultsOf(() => old.assemble("add.n r2, |5|")).length, 1);
});

test("a rule refuses text and bytes, and counts a repeated value once", (t) => {
  t.deepEqual(
    faultsOf(() => old.assemble("add r2, r4")),
    ["<input>:1:5: at most one even register"],
  );
  t.regex(disassembleHex(old, "02 42"), /add, but at most one even register$/);
  t.is(assembleToHex(old, "add r2, r2"), "02 22");
});

test("an overlaid bit is read into both fields", (t) => {
  t.is(disassembleHex(old, "83 03 05 00"), "add.w r3, |5| odd");
  t.is(assembleToHex(old, "add r3, |5|"), "83 03 05 00");
  t.regex(faultsOf(() => old.assemble("add r2, |5| odd"))[0], /only an odd register is odd$/);
});

test("a closing bar is no operator, even before a symbol's name", (t) => {
  t.is(assembleToHex(old, "odd = 2\nadd r3, |5| odd\nadd r3, |(5|odd)|"), "83 03 05 00 83 03 07 00");
});
