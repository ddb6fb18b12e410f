// The selector folds through the one table of operators. The expected values are those of `opt -passes=instsimplify`.
import test from "ava";
import { evaluatorOf, isLanewise, typeNamed } from "tdgen/runtime/isel";

function fold(op, result, operand, values) {
  const types = values.map(() => typeNamed(operand));
  return evaluatorOf(op)(typeNamed(result), values, types);
}

test("operations fold as in LLVM", (t) => {
  for (const [op, result, operand, values, expected] of [
    ["sdiv", "i8", "i8", [0xf9n, 2n], 0xfdn],
    ["srem", "i8", "i8", [0xf9n, 2n], 0xffn],
    ["udiv", "i8", "i8", [0xf9n, 2n], 124n],
    ["urem", "v2i8", "v2i8", [0x07f9n, 0x0402n], 0x0301n],
    ["rotl", "i8", "i8", [0x81n, 9n], 3n],
    ["rotr", "i24", "i24", [0x81n, 25n], 0x800040n],
    ["fshl", "i8", "i8", [0x0fn, 0x0fn, 11n], 0x78n],
    ["fshr", "i8", "i8", [0xffn, 0n, 15n], 0xfen],
    ["ctlz", "i128", "i128", [5n], 125n],
    ["bswap", "i48", "i48", [0x010203040506n], 0x060504030201n],
    ["saddsat", "i4", "i4", [5n, 6n], 7n],
    ["ssubsat", "i4", "i4", [12n, 5n], 8n],
    ["usubsat", "i4", "i4", [2n, 6n], 0n],
    ["fdiv", "f32", "f32", [0x3f800000n, 0x40400000n], 0x3eaaaaabn],
    ["sint_to_fp", "f64", "i32", [0xfffffffen], 0xc000000000000000n],
    ["fp_to_uint_sat", "i8", "f32", [0x43960000n], 255n],
  ])
    t.is(fold(op, result, operand, values), expected, op);
});

test("poison, an approximation and an operation with other operands do not fold", (t) => {
  t.is(fold("udiv", "v2i8", "v2i8", [0x0707n, 0x0002n]), undefined);
  t.is(fold("rotl", "i8", "i8", [1n, 2n, 3n]), undefined);
  t.is(evaluatorOf("fsin"), undefined);
  t.false(isLanewise("fsin"));
});
