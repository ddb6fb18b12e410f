// Builds piglit's OpenCL tests with clang, runs them, and compares what they give with the values in their comments.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runKernel } from "tdgen/amdgpu/run";
import semantics from "tdgen/amdgpu/semantics";
import { Emulator } from "tdgen/runtime/emulator";
import { tool } from "./tools.js";

// libclc's own work-item functions are for another layout of the hidden arguments.
const WORK_ITEMS = `
#define AXIS(name, d, otherwise) ((size_t)((d) == 0 ? name##_x() : (d) == 1 ? name##_y() : (d) == 2 ? name##_z() : otherwise))
#define get_local_id(d) AXIS(__builtin_amdgcn_workitem_id, d, 0)
#define get_group_id(d) AXIS(__builtin_amdgcn_workgroup_id, d, 0)
#define get_local_size(d) AXIS(__builtin_amdgcn_workgroup_size, d, 1)
#define get_global_size(d) AXIS(__builtin_amdgcn_grid_size, d, 1)
#define get_global_id(d) (get_group_id(d) * get_local_size(d) + get_local_id(d))
#define get_num_groups(d) ((get_global_size(d) + get_local_size(d) - 1) / get_local_size(d))
`;
const ARRAYS = {
  ...{ char: Int8Array, uchar: Uint8Array, short: Int16Array, ushort: Uint16Array, int: Int32Array, uint: Uint32Array },
  ...{ long: BigInt64Array, ulong: BigUint64Array, float: Float32Array, double: Float64Array },
};

export function compileOpenCl(source, cpu, options = []) {
  const folder = mkdtempSync(join(tmpdir(), "tdgen-"));
  const [header, object, linked] = ["items.h", "kernel.o", "kernel.co"].map((name) => join(folder, name));
  try {
    writeFileSync(header, WORK_ITEMS);
    const target = ["--target=amdgcn-amd-amdhsa", `-mcpu=${cpu}`, "-nogpulib", "-include", header];
    const library = ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", "/usr/lib/clc/amdgcn-amd-amdhsa.bc"];
    tool(
      "clang-22",
      ["-x", "cl", "-cl-std=CL1.2", "-O2", "-w", ...target, ...library, ...options, "-c", "-", "-o", object],
      source,
    );
    tool("ld.lld-22", ["-shared", object, "-o", linked]);
    return readFileSync(linked);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The files whose tests need no image, global offset, build option, or array of halves. */
export function piglitFiles(root) {
  return ["tests/cl/program/execute", "generated_tests/cl"]
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(root, folder, name)))
    .filter((path) => path.endsWith(".cl"))
    .sort()
    .filter((path) => {
      const text = readFileSync(path, "utf8");
      return (
        text.includes("[test]") &&
        !/need_image_support|global_offset|build_options|expect_\w+_fail|#include|^arg_.*\bhalf/m.test(text)
      );
    });
}

function testsIn(source) {
  const comment = /\/\*!(.*?)!\*\//s
    .exec(source)[1]
    .replace(/#.*/g, "")
    .replace(/\\[ \t]*\n/g, " ");
  const [config, ...tests] = comment.split("[test]").map((part) => [...part.matchAll(/^\s*(\w+)\s*:(.*)$/gm)]);
  return tests.map((lines) => {
    const all = [...config, ...lines].map(([, key, value]) => [key, value.trim()]);
    return { ...Object.fromEntries(all), args: all.filter(([key]) => key.startsWith("arg_")) };
  });
}

function numberOf(text, type) {
  if (!/float|double/.test(type)) {
    const whole = BigInt(text.replace(/^[-+]/, "").replace(/^0(?=\d)/, "0o")) * (text.startsWith("-") ? -1n : 1n);
    return type.endsWith("long") ? whole : Number(BigInt.asIntN(32, whole));
  }
  const hex = /^([-+]?)0x([\da-f]*)\.?([\da-f]*)(?:p([-+]?\d+))?$/i.exec(text);
  if (!hex) return Number(text.replace(/inf(inity)?/i, "Infinity"));
  return Number(`${hex[1]}1`) * (Number.parseInt(hex[2] + hex[3], 16) / 16 ** hex[3].length) * 2 ** Number(hex[4] ?? 0);
}

/** A vector of three takes the room of four. */
function readArgument(text) {
  const [, index, isBuffer, type, width = 1, length = 1, rest] =
    /^(\d+)\s+(buffer\s+)?([a-z]+)(\d+)?(?:\[(\d+)\])?\s+(.*)$/s.exec(text);
  const [list, tolerance = "0"] = rest.split(/\s*tolerance\s*/);
  const words = list.replace("repeat", "").trim().split(/\s+/);
  const room = width === "3" ? 4 : Number(width);
  const array = new ARRAYS[type](room * length);
  const places = Array.from({ length: width * length }, (_, at) => Math.floor(at / width) * room + (at % width));
  const isNull = /^null$/i.test(words[0]);
  if (!isNull && words[0] !== "random")
    for (const [at, place] of places.entries()) array[place] = numberOf(words[at % words.length], type);
  return { index: Number(index), isBuffer, isNull, array, places, tolerance };
}

/** A float's tolerance is in units of its last place, unless it is a fraction. */
function isClose(got, wanted, tolerance, array) {
  if (got === wanted || Object.is(got, wanted)) return true;
  const [fraction, least] = { Float32Array: [23, -126], Float64Array: [52, -1022] }[array.constructor.name] ?? [];
  const isInUnits = fraction && !tolerance.includes(".");
  const unit = isInUnits ? 2 ** (Math.max(least, Math.floor(Math.log2(Math.abs(wanted)))) - fraction) : 1;
  return Number.isFinite(Number(wanted)) && Math.abs(Number(got - wanted)) <= Number.parseFloat(tolerance) * unit;
}

function runTest(test, codec, code) {
  const [args, outputs] = [[], []];
  for (const [key, text] of test.args) {
    const argument = readArgument(text);
    const { index, isBuffer, isNull, array } = argument;
    if (key === "arg_out") {
      args[index] ??= new array.constructor(array.length);
      outputs.push(argument);
    } else args[index] = !isBuffer ? { value: array } : isNull ? { local: array.byteLength } : array;
  }
  const sizes = (text) =>
    text
      .split(/\s+/)
      .slice(0, Number(test.dimensions ?? 1))
      .map(Number);
  const grid = sizes(test.global_size ?? "1 1 1");
  const group = test.local_size ? sizes(test.local_size) : grid.map((size, at) => (at === 0 && size <= 256 ? size : 1));
  runKernel(new Emulator(codec, semantics, { maxSteps: 1e8 }), code, { kernel: test.kernel_name, grid, group, args });
  for (const { index, array, places, tolerance } of outputs) {
    const got = new array.constructor(args[index].buffer);
    const wrong = places.find((at) => !isClose(got[at], array[at], tolerance, array));
    if (wrong !== undefined)
      throw new Error(`element ${wrong} of argument ${index} is ${got[wrong]}, not ${array[wrong]}`);
  }
}

/** For each of the file's tests, its name and why it fails, if it does. */
export async function runPiglitFile(path, cpu) {
  const source = readFileSync(path, "utf8");
  const [code, codec] = [compileOpenCl(source, cpu), (await import(`tdgen/amdgpu/${cpu}`)).default];
  return testsIn(source).map((test) => {
    try {
      runTest(test, codec, code);
      return { name: test.name };
    } catch (failure) {
      return { name: test.name, failure: failure.message };
    }
  });
}
