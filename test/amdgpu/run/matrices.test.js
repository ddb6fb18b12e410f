// Multiplies matrices of small whole numbers, which every type holds exactly, so a sum shows whether each is in its place.
import { readFileSync } from "node:fs";
import test from "ava";
import { fromHalf, fromSingle, toHalf, toSingle } from "../../support/floats.js";
import { newWave } from "../support/wave.js";

/** By name: the size, the bits of 0, 1 or 2, and the number of some bits. gfx942's 8-bit floats have one more bias. */
const TYPES = {
  f64: [64, (n) => [0, 0x3ff00000, 0x40000000][n], (high) => new Float64Array(Uint32Array.of(0, high).buffer)[0]],
  f32: [32, toSingle, fromSingle],
  xf32: [32, toSingle],
  f16: [16, toHalf, fromHalf],
  bf16: [16, (n) => toSingle(n) >>> 16, (bits) => fromSingle(bits << 16)],
  fp8: [8, (n, cpu) => n && (n + (cpu === "gfx942" ? 7 : 6)) << 3],
  bf8: [8, (n, cpu) => n && (n + (cpu === "gfx942" ? 15 : 14)) << 2],
  i32: [32, Number, Number],
  i8: [8, Number],
  iu8: [8, Number],
  iu4: [4, Number],
};
/** The ways to pick two of four. */
const PAIRS = [4, 8, 9, 12, 13, 14];
const scrambled = (source, lane, element) => (lane * 37 + element * 101 + source * 53 + 1) ** 2 % 251;

/** The register, from a source's first, and the bit. Only a double's high word is used. */
const placeOf = (size, element) =>
  size === 64 ? [2 * element + 1, 0] : [(element * size) >> 5, (element * size) & 31];

function fill(wave, file, first, count, size, bitsAt) {
  const words = wave.lanes(first, count, file);
  for (let lane = 0; lane < wave.laneCount; lane++) {
    for (let element = 0; element < (32 * count) / size; element++) {
      const [register, bit] = placeOf(size, element);
      words[register * wave.laneCount + lane] |= bitsAt(lane, element) << bit;
    }
  }
}

async function weightedSum(cpu, line) {
  const [, result, a, b = a, file] = /^v_[a-z]+_(\w+?)_\d+x\d+x\d+(?:_\d+b)?_?([a-z]+\d+)(?:_(..8))?\w* (.)/.exec(line);
  const [wave, [size, encode, decode]] = [await newWave(cpu, line), TYPES[result]];
  // GFX11 wants all of A and B in each 16 lanes.
  const period = cpu.startsWith("gfx11") ? 16 : 64;
  for (const [source, type] of [a, b].entries()) {
    const bitsAt = (lane, element) => TYPES[type][1](scrambled(source, lane % period, element) % 3, cpu);
    fill(wave, "v", 8 * source, 8, TYPES[type][0], bitsAt);
  }
  fill(wave, "v", 16, 1, 4, (lane, element) => PAIRS[scrambled(0, lane, element) % 6]);
  const addend = (lane, element) => scrambled(2, lane, element) % 3;
  fill(wave, file, 32, 32, size, (lane, element) => encode(addend(lane, element)));
  const words = wave.run().lanes(32, 32, file);
  let sum = 0;
  for (let lane = 0; lane < wave.laneCount; lane++) {
    for (let element = 0; element < 1024 / size; element++) {
      const [register, bit] = placeOf(size, element);
      const bits = (words[register * wave.laneCount + lane] >>> bit) % 2 ** size;
      sum += (decode(bits) - addend(lane, element)) * (1 + ((lane * 31 + element * 17) % 97));
    }
  }
  return sum;
}

const [, ...sections] = readFileSync(new URL("matrix-cases.txt", import.meta.url), "utf8").split(/^\[/m);
for (const section of sections) {
  const [heading, ...lines] = section.trim().split("\n");
  const cpu = heading.slice(0, -1);
  test.serial(`matrix products on ${cpu}`, async (t) => {
    const got = [];
    for (const [line] of lines.map((each) => each.split(" => ")))
      got.push(`${line} => ${await weightedSum(cpu, line).catch(({ message }) => message)}`);
    t.deepEqual(got, lines);
  });
}
