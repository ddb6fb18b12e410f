// A code object of many small kernels, where descriptors, metadata and symbols outweigh instructions, beside llvm-mc.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tool } from "../test/support/tools.js";
import { compare, tdgen, workFolder } from "./measure.js";

const COUNT = 1500;
const folder = workFolder("kernels");
const [source, ours, theirs] = ["kernels.s", "ours.o", "llvm.o"].map((name) => join(folder, name));

const TYPES = ["float", "int", "float4", "uint2", "double", "short"];
const BODIES = [
  (n) => `out[i] = a[i] * b[i + ${n}] + a[i + count];`,
  (n) => `for (int k = 0; k < count; k++) out[i] += a[i * count + k] * b[k + ${n}];`,
  (n) => `if (i < count) out[i] = a[i] + b[i ^ ${n}]; else out[i - count] = b[i];`,
  (n, type) =>
    `local ${type} tile[64]; tile[i & 63] = a[i]; __builtin_amdgcn_s_barrier(); out[i] = tile[(i + ${n}) & 63] - b[count];`,
  (n) => `for (int k = i; k < count; k += ${n + 1}) out[k] = a[k] / b[k];`,
];

function kernel(n) {
  const type = TYPES[n % TYPES.length];
  return `kernel void k${n}(global ${type} *out, global const ${type} *a, global const ${type} *b, int count) {
    int i = __builtin_amdgcn_workgroup_id_x() * __builtin_amdgcn_workgroup_size_x() + __builtin_amdgcn_workitem_id_x();
    ${BODIES[n % BODIES.length](n, type)}
  }`;
}

const program = Array.from({ length: COUNT }, (_, n) => kernel(n)).join("\n");
const clang = ["-xcl", "-cl-std=CL2.0", "--target=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-nogpulib", "-O2", "-S"];
tool("clang-22", [...clang, "-", "-o", source], program);

const lines = readFileSync(source, "utf8").split("\n").length;
compare(
  `asm, gfx900, 1,500 kernels in ${lines} lines`,
  tdgen("asm", "--mcpu", "gfx900", source, "--format", "elf", "-o", ours),
  ["llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-filetype=obj", source, "-o", theirs],
  1.5,
);
