// Sixteen ways to write an exclusive nor, as in LLVM's test of that name, with the lengths that we promise.
import { irType } from "./random-ir.js";

const [I32, I64, F32] = [irType(32), irType(64), irType(32, 1, true)];
const [V2I16, V4I16, V2I32, V2I64, V2F32] = [
  irType(16, 2),
  irType(16, 4),
  irType(32, 2),
  irType(64, 2),
  irType(32, 2, true),
];

export const XNOR_TOTALS = { gfx700: 56, gfx801: 43, gfx900: 43, gfx906: 34 };

/** `banks` has `s` or `v` for each argument, and is empty for the default convention. */
function define(banks, type, result, steps) {
  const ones = type.lanes === 1 ? "-1" : `splat (${type.lane} -1)`;
  const lines = steps.map((step) => step.replaceAll("T", type.text).replace("ONES", ones));
  const end = lines.at(-1).includes("insertelement")
    ? [`ret ${result.text} %r`]
    : [`%c = bitcast ${type.text} %r to ${result.text}`, `ret ${result.text} %c`];
  const parameters = [0, 1].map((index) => ({ type, inreg: banks[index] === "s" }));
  return { isShader: banks !== "", parameters, result, body: [...lines, ...end].map((line) => `  ${line}\n`).join("") };
}

const xnor = (a = "%a0", b = "%a1") => [`%x = xor T ${a}, ${b}`, "%r = xor T %x, ONES"];
const inverted = (a, b) => [`%n = xor T ${a}, ONES`, `%r = xor T %n, ${b}`];
const shifted = "%s = shl T %a1, 29";
const usedTwice = [
  "%x = xor T %a0, %a1",
  "%n = xor T %x, ONES",
  "%s = add T %x, %a0",
  "%i = insertelement <2 x T> undef, T %n, i32 0",
  "%r = insertelement <2 x T> %i, T %s, i32 1",
];

export const xnorFunctions = [
  define("ss", I32, I32, xnor()),
  define("ss", V2I16, I32, xnor()),
  define("ss", I32, V2I32, usedTwice),
  define("ss", I64, I64, xnor()),
  define("ss", V4I16, I64, xnor()),
  define("ss", I64, V2I64, usedTwice),
  define("", I32, I32, xnor()),
  define("", I64, I64, xnor()),
  define("sv", I32, F32, xnor()),
  define("sv", I32, F32, xnor("%a1", "%a0")),
  define("sv", I64, V2F32, [shifted, ...xnor("%a0", "%s")]),
  define("sv", I64, V2F32, [shifted, ...xnor("%s", "%a0")]),
  define("", I32, I32, inverted("%a0", "%a1")),
  define("", I32, I32, inverted("%a1", "%a0")),
  define("ss", I64, V2I32, inverted("%a1", "%a0")),
  define("ss", I64, V2I32, inverted("%a0", "%a1")),
].map((each, index) => ({ ...each, name: `xnor${index}` }));
