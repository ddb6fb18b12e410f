// Builds piglit's OpenCL tests, runs them, and compares what they give with the values that they state.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { runKernel } from "tdgen/amdgpu/run";
import semantics from "tdgen/amdgpu/semantics";
import { Emulator } from "tdgen/runtime/emulator";
import { fromHalf, toHalf } from "./floats.js";
import { llcCodeObject, openClToIr } from "./opencl.js";

const ARRAYS = {
  ...{ char: Int8Array, uchar: Uint8Array, short: Int16Array, ushort: Uint16Array, int: Int32Array, uint: Uint32Array },
  ...{ long: BigInt64Array, ulong: BigUint64Array, half: Uint16Array, float: Float32Array, double: Float64Array },
};
/** The bits of the fraction, and the least exponent. */
const FLOATS = { half: [10, -14], float: [23, -126], double: [52, -1022] };

/**
 * Some tests state a value that C forbids, such as NaN for 4 / 0. Piglit's own runner takes anything where NaN is stated.
 * By a test's name: which of how many cases it is, and C's value, which is required here.
 */
const MISSTATED = [
  [/^fdiv 4.0, y$/, 10, 12, 4 / 0],
  [/^(lgamma|lgamma_r_\w+|tgamma) float/, 3, 6, Number.POSITIVE_INFINITY],
  [/^copysign float/, 5, 9, 4],
  [/^fmod float/, 5, 6, 3 % Number.POSITIVE_INFINITY],
  [/^pow float/, 5, 6, 2147483647 ** Number.NEGATIVE_INFINITY],
];

/** The files whose tests need no images. PIGLIT names the folder that Debian's package is unpacked in. */
export function piglitFiles() {
  const root = join(process.env.PIGLIT ?? "/", "usr/lib/x86_64-linux-gnu/piglit");
  return ["tests/cl/program/execute", "generated_tests/cl"]
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(root, folder, name)))
    .filter((path) => /\.(cl|program_test)$/.test(path) && !readFileSync(path, "utf8").includes("need_image_support"))
    .sort();
}

/** If PIGLIT_BUILT names a folder, what is made from the same input is kept there. */
function kept(folder, name, input, make) {
  if (!process.env.PIGLIT_BUILT) return make();
  const key = createHash("sha256").update(input).digest("hex").slice(0, 8);
  const path = join(process.env.PIGLIT_BUILT, folder, name.replace("*", key));
  if (!existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, make());
  }
  return readFileSync(path);
}

/** A file's tests, and the IR of their kernels. */
export function readPiglitFile(path) {
  const text = readFileSync(path, "utf8");
  const tests = testsIn(path.endsWith(".cl") ? /\/\*!(.*?)!\*\//s.exec(text)[1] : text);
  const [{ program_source_file: file, build_options: given = "", clc_version_min: version }] = tests;
  const inline = path.endsWith(".cl") ? text : text.split("[program source]")[1];
  const source = file ? readFileSync(join(dirname(path), file), "utf8") : inline;
  const options = [...given.split(" ").filter(Boolean), ...(version === "20" ? ["-cl-std=CL2.0"] : [])];
  const ir = kept("ir", `${basename(path)}.*.ll`, `${options}${source}`, () => openClToIr(source, options));
  return { tests, ir: String(ir) };
}

function testsIn(text) {
  const comment = text
    .split("[program source]")[0]
    .replace(/#.*/g, "")
    .replace(/\\[ \t]*\n/g, " ");
  const [config, ...tests] = comment.split("[test]").map((part) => [...part.matchAll(/^\s*(\w+)\s*:(.*)$/gm)]);
  return tests.map((lines) => {
    const all = [...config, ...lines].map(([, key, value]) => [key, value.trim()]);
    return { ...Object.fromEntries(all), args: all.filter(([key]) => key.startsWith("arg_")) };
  });
}

function numberOf(text, type) {
  if (!FLOATS[type]) {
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
  const stored = type === "half" ? toHalf : (number) => number;
  const isNull = /^null$/i.test(words[0]);
  if (!isNull && words[0] !== "random")
    for (const [at, place] of places.entries()) array[place] = stored(numberOf(words[at % words.length], type));
  // JavaScript loses the sign of a NaN.
  for (const [at, place] of places.entries())
    if (/^-nan$/i.test(words[at % words.length]))
      new Uint8Array(array.buffer)[(place + 1) * array.BYTES_PER_ELEMENT - 1] |= 0x80;
  return { index: Number(index), isBuffer, isNull, type, array, places, tolerance };
}

/** A float's tolerance is in units of its last place, unless it is a fraction. */
function isClose(got, wanted, tolerance, type) {
  if (got === wanted || Object.is(got, wanted)) return true;
  const [fraction, least] = FLOATS[type] ?? [];
  const isInUnits = fraction && !tolerance.includes(".");
  const unit = isInUnits ? 2 ** (Math.max(least, Math.floor(Math.log2(Math.abs(wanted)))) - fraction) : 1;
  return Number.isFinite(Number(wanted)) && Math.abs(Number(got - wanted)) <= Number.parseFloat(tolerance) * unit;
}

/** Runtimes round a buffer's size up, and some tests rely on it. */
function allocated(array) {
  const bytes = new Uint8Array(Math.ceil(array.byteLength / 16) * 16);
  bytes.set(new Uint8Array(array.buffer));
  return bytes;
}

function runTest(test, codec, code) {
  const [args, outputs] = [[], []];
  for (const [key, text] of test.args) {
    const argument = readArgument(text);
    const { index, isBuffer, isNull, array } = argument;
    if (key === "arg_out") {
      args[index] ??= new array.constructor(array.length);
      outputs.push(argument);
    } else args[index] = !isBuffer ? { value: array } : isNull ? { local: array.byteLength } : allocated(array);
  }
  const [, misstated, cases, value] = MISSTATED.find(([name]) => name.test(test.name)) ?? [];
  const width = outputs[0]?.array.length / cases;
  if (cases) outputs[0].array.fill(value, misstated * width, (misstated + 1) * width);
  const sizes = (text) =>
    text
      .split(/\s+/)
      .slice(0, Number(test.dimensions ?? 1))
      .map(Number);
  const grid = sizes(test.global_size ?? "1 1 1");
  const group = test.local_size ? sizes(test.local_size) : grid.map((size, at) => (at === 0 && size <= 256 ? size : 1));
  const launch = { kernel: test.kernel_name, grid, group, offset: sizes(test.global_offset ?? "0 0 0"), args };
  runKernel(new Emulator(codec, semantics, { maxSteps: 1e8 }), code, launch);
  for (const { index, type, array, places, tolerance } of outputs) {
    const got = new array.constructor(args[index].buffer);
    const read = type === "half" ? fromHalf : (number) => number;
    const wrong = places.find((at) => !isClose(read(got[at]), read(array[at]), tolerance, type));
    if (wrong !== undefined)
      throw new Error(`element ${wrong} of argument ${index} is ${read(got[wrong])}, not ${read(array[wrong])}`);
  }
}

/** For each of the file's tests, its name and why it fails, if it does. `compile(ir, cpu)` gives a code object. */
export async function runPiglitFile(path, cpu, compile) {
  const { tests, ir } = readPiglitFile(path);
  const codec = (await import(`tdgen/amdgpu/${cpu}`)).default;
  let code;
  try {
    code = compile ? await compile(ir, cpu) : kept(cpu, `${basename(path)}.*.co`, ir, () => llcCodeObject(ir, cpu));
  } catch (failure) {
    return tests.map(({ name }) => ({ name, failure: `it does not build: ${failure.stderr ?? failure.message}` }));
  }
  return tests.map((test) => {
    try {
      runTest(test, codec, code);
      return { name: test.name };
    } catch (failure) {
      return { name: test.name, failure: failure.message };
    }
  });
}
