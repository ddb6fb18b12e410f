// The functions that are made of the hardware's approximations, at the edges of their ranges. Expected values are
// JavaScript's, and C's where those differ.
import test from "ava";
import { runKernel } from "tdgen/amdgpu/run";
import semantics from "tdgen/amdgpu/semantics";
import { Emulator } from "tdgen/runtime/emulator";
import { selectorOf } from "./support/check-kernels.js";
import { codecOf } from "./support/ours.js";

const SIZES = [0, 2 ** -140, 2 ** -126, 0.25, 0.5, 1, 2, 2.5, 3, 37, 140, 2 ** 25, 2 ** 127, Number.POSITIVE_INFINITY];
const EDGES = [...SIZES, ...SIZES.map((size) => -size), Number.NaN];
const pow = (x, y) => (x === 1 || (x === -1 && Math.abs(y) === Number.POSITIVE_INFINITY) ? 1 : x ** y);

const FUNCTIONS = {
  "exp.f32(float %x)": Math.exp,
  "exp2.f32(float %x)": (x) => 2 ** x,
  "exp10.f32(float %x)": (x) => 10 ** x,
  "log.f32(float %x)": Math.log,
  "log2.f32(float %x)": Math.log2,
  "log10.f32(float %x)": Math.log10,
  "pow.f32(float %x, float %y)": pow,
  "powi.f32.i32(float %x, i32 %n)": (x, y) => pow(x, Math.trunc(Math.min(Math.max(y, -(2 ** 31)), 2 ** 31 - 1)) || 0),
};

const kernel = (call) => `define amdgpu_kernel void @k(ptr addrspace(1) %all, float %y) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr addrspace(1) %all, i32 %id
  %x = load float, ptr addrspace(1) %at
  %n = call i32 @llvm.fptosi.sat.i32.f32(float %y)
  %r = call float @llvm.${call}
  store float %r, ptr addrspace(1) %at
  ret void
}`;

const isNear = (got, wanted) =>
  Object.is(got, wanted) || (wanted !== 0 && Math.abs(got - wanted) < Math.abs(wanted) * 2e-5 + 2 ** -148);

for (const cpu of ["gfx900", "gfx1200"])
  test(`powers and logarithms are right for zeros, infinities and negative numbers on ${cpu}`, async (t) => {
    const [codec, selector] = [await codecOf(cpu), await selectorOf(cpu)];
    const faults = Object.entries(FUNCTIONS).flatMap(([call, compute]) => {
      const code = codec.assembleObject(selector.compile(kernel(call), { verify: true }));
      return (compute.length > 1 ? EDGES : [0]).flatMap((y) => {
        const values = Float32Array.from(EDGES);
        const launch = { kernel: "k", grid: [EDGES.length], group: [EDGES.length] };
        runKernel(new Emulator(codec, semantics), code, { ...launch, args: [values, { value: Float32Array.of(y) }] });
        return EDGES.flatMap((x, at) =>
          isNear(values[at], Math.fround(compute(x, y))) ? [] : `${call} of ${x} and ${y} gives ${values[at]}`,
        );
      });
    });
    t.deepEqual(faults, []);
  });
