// Runs AMDGPU assembly in the interpreter, by the calling conventions as LLVM documents them.

import { Interpreter } from "tdgen/runtime/isel";
import { toSingle } from "../../support/floats.js";
import { xorshift } from "../../support/random.js";
import { randomLane } from "./random-ir.js";

export const THREADS = 3;
/** Lines that compute nothing. */
const IDLE = /^s_(wait|nop|setpc|delay_alu|clause)/;
export const NAMED = {
  vcc: ["vcc_lo", "vcc_hi"],
  vcc_lo: ["vcc_lo"],
  exec: ["exec_lo", "exec_hi"],
  exec_lo: ["exec_lo"],
  null: [],
};

/** From each function's name to its instructions. It reads llc's output too. */
export function functionsIn(assembly) {
  const functions = new Map();
  let lines;
  for (const line of assembly.split("\n").map((each) => each.replace(/(;|\/\/).*/, "").trim())) {
    if (/^\w+:$/.test(line)) lines = functions.set(line.slice(0, -1), []).get(line.slice(0, -1));
    else if (/^[sv]_/.test(line)) lines.push(line);
  }
  return functions;
}

/** Hints to the scheduler are no part of the work, and a dual instruction is one. */
export const lengthOf = (lines) => lines.filter((line) => !/^s_(delay_alu|clause|code_end)/.test(line)).length;
export const totalLength = (functions) => [...functions.values()].reduce((sum, lines) => sum + lengthOf(lines), 0);

/** For each thread, the lanes of each argument. */
export function inputsFor({ parameters }, seed) {
  const random = xorshift(seed);
  const draw = ({ type }) => Array.from({ length: type.lanes }, () => randomLane(random, type));
  const shared = parameters.map(draw);
  return Array.from({ length: THREADS }, () =>
    parameters.map((each, index) => (each.inreg ? shared[index] : draw(each))),
  );
}

const join = (parts, bits) =>
  parts.reduceRight((high, part) => (high << BigInt(bits)) | BigInt.asUintN(bits, part), 0n);

/** The result in each thread. `opaque` gives the values of loads. */
export function run({ patterns }, signature, lines, inputs, opaque) {
  const random = xorshift(lines.length + 1);
  const garbage = ({ bits }) => random.bits(Math.min(bits, 64));
  const machine = new Interpreter(patterns, { threads: THREADS, named: NAMED, garbage, opaque });
  machine.registers.set("exec_lo", [2n ** BigInt(THREADS) - 1n]).set("exec_hi", [0n]);
  const bitsPerRegister = (type) => (type.bits === 16 && (type.lanes === 1 || !patterns.has("gfx8")) ? 16 : 32);
  const next = { s: 0, v: 0 };

  signature.parameters.forEach(({ type, inreg }, index) => {
    const step = bitsPerRegister(type);
    const bank = inreg ? "s" : "v";
    const values = inputs.map((thread) =>
      join(
        thread[index].map((lane) => (type.float ? BigInt(toSingle(lane)) : lane)),
        type.bits,
      ),
    );
    for (let offset = 0; offset < type.size; offset += step) {
      const cells = values.map((value) => join([value >> BigInt(offset), random.bits(16)], step) & 0xffffffffn);
      machine.registers.set(bank + next[bank]++, inreg ? cells.slice(0, 1) : cells);
    }
  });
  for (const line of lines) if (!IDLE.test(line)) machine.execute(line);
  const { result, isShader } = signature;
  const step = bitsPerRegister(result);
  const bank = isShader && !result.float ? "s" : "v";
  return inputs.map((_, thread) => {
    const parts = Array.from(
      { length: Math.ceil(result.size / step) },
      (_, index) => machine.registers.get(bank + index) ?? [0n],
    );
    return BigInt.asUintN(
      result.size,
      join(
        parts.map((cells) => cells[thread] ?? cells[0]),
        step,
      ),
    );
  });
}
