// Operations on floats that RV32IM has no instruction for. The right values are those of glibc on x86-64.
import test from "ava";
import { runCheck } from "./support/riscv.js";

test("frexp finds the exponent of each kind of number", (t) => {
  for (const [type, bits, value, exponent] of [
    ["float", 32, 0x3f800000n, 1],
    ["float", 32, 0x80000000n, 0],
    ["float", 32, 0x00000001n, -148],
    ["float", 32, 0x807fffffn, -126],
    ["double", 64, 0x7fefffffffffffffn, 1024],
    ["double", 64, 0x0000000100000000n, -1041],
    ["fp128", 128, 0x3ffdn << 112n, -1],
    ["fp128", 128, 1n, -16493],
  ]) {
    const { result } = runCheck(`@x = global i${bits} ${value}\ndefine i32 @check() {
      %x = load volatile ${type}, ptr @x
      %both = call { ${type}, i32 } @llvm.frexp.f${bits}.i32(${type} %x)
      %r = extractvalue { ${type}, i32 } %both, 1
      ret i32 %r\n}`);
    t.is(result | 0, exponent, `${type} ${value.toString(16)}`);
  }
});

test("a minimum or a maximum of numbers passes over a NaN, and puts -0 below 0", (t) => {
  const nan = "0x7ff8000000000000";
  for (const [call, bits] of [
    [`minimumnum.f32(float ${nan}, float 1.0)`, 0x3f800000],
    [`maximumnum.f32(float 1.0, float ${nan})`, 0x3f800000],
    ["minimumnum.f32(float 0.0, float -0.0)", 0x80000000],
    ["maximumnum.f32(float -0.0, float 0.0)", 0],
    ["vector.reduce.fmaximum.v3f32(<3 x float> <float 1.0, float 2.0, float -3.0>)", 0x40000000],
    ["vector.reduce.fminimum.v2f32(<2 x float> <float 0.0, float -0.0>)", 0x80000000],
    ["canonicalize.f32(float -2.0)", 0xc0000000],
  ]) {
    const body = `%x = call float @llvm.${call}\n%r = bitcast float %x to i32\nret i32 %r`;
    t.is(runCheck(`define i32 @check() {\n${body}\n}`).result, bits, call);
  }
});
