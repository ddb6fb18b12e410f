// Our code runs under QEMU. The expected values are those of the same IR under lli, or for intrinsics of llc's code.

import { execFileSync } from "node:child_process";
import test from "ava";
import selectors from "tdgen/hexagon/isel";
import { execute, llc } from "../hexagon/support/execute.js";
import {
  INTRINSICS,
  OPERATIONS,
  randomPrograms,
  repeatedShuffles,
  shuffleChains,
} from "../hexagon/support/operations.js";
import { seeded } from "../support/random.js";

const random = seeded(9);
// Some lanes are equal in all the vectors, for comparisons.
const data = Uint8Array.from({ length: 768 }, (_, at) => (at % 128 < 16 ? 0x80 + (at % 128) : random(256)));
const scalar = 0x1234fd85;
const namesOf = (cases) => cases.map(({ name }) => name);
const irOf = (cases) => cases.map(({ ir }) => ir).join("");
const hex = (...parts) => Buffer.concat(parts).toString("hex");

function onQemu(assembly, cases, processor) {
  const results = execute(assembly, namesOf(cases), data, { processor, scalar });
  return results.map(({ vectors, memory }, index) => hex(vectors.subarray(0, cases[index].size), memory));
}

/** Runs the functions on this machine, as LLVM compiles them for it. */
function onHost(cases) {
  const calls = cases.map(({ name, ir, size }, index) => {
    const [, result, type, lanes, bits] = /^define (<.*?>) @\w+\((<(\d+) x i(\d+)>)/.exec(ir);
    const args = [0, 1, 2].map((at) => `%x${index}.${at}`);
    const loads = args.map(
      (arg, at) => `${arg} = load ${type}, ptr getelementptr (i8, ptr @data, i32 ${(at * lanes * bits) / 8}), align 1`,
    );
    return `${loads.join("\n")}
      call void @llvm.memset.p0.i64(ptr @memory, i8 0, i64 512, i1 false)
      %r${index} = call ${result} @${name}(${args.map((arg) => `${type} ${arg}`).join()}, ptr @data, ptr @memory, i32 ${scalar})
      store ${result} %r${index}, ptr @result, align 1
      call i64 @write(i32 1, ptr @result, i64 ${size})
      call i64 @write(i32 1, ptr @memory, i64 512)`;
  });
  const input = `${irOf(cases)}
    @data = global [768 x i8] [${Array.from(data, (byte) => `i8 ${byte}`).join()}], align 128
    @memory = global [512 x i8] zeroinitializer, align 128
    @result = global [256 x i8] zeroinitializer
    declare i64 @write(i32, ptr, i64)
    define i32 @main() {\n${calls.join("\n")}\nret i32 0\n}`;
  const output = execFileSync("lli-22", ["-O0"], { input, maxBuffer: 2 ** 28 });
  let at = 0;
  return cases.map(({ size }) => {
    at += size + 512;
    return hex(output.subarray(at - size - 512, at));
  });
}

function check(t, cases, expected, processor) {
  const actual = onQemu(selectors[processor].compile(irOf(cases)), cases, processor);
  t.deepEqual(namesOf(cases.filter((_, index) => actual[index] !== expected[index])), [], processor);
}

test("each operation on each type computes what lli does", (t) => {
  const expected = onHost(OPERATIONS);
  check(t, OPERATIONS, expected, "hexagonv66");
  // v60 saturates neither signed bytes nor unsigned words.
  const isOld = ({ name }) => !/^(s\w+_sat_+\d+_x_i8|u\w+_sat_+\d+_x_i32)/.test(name);
  check(
    t,
    OPERATIONS.filter(isOld),
    expected.filter((_, index) => isOld(OPERATIONS[index])),
    "hexagonv60",
  );
});

test("random programs compute what lli does", (t) => {
  const programs = [...randomPrograms(60, 3), repeatedShuffles(14), repeatedShuffles(100)];
  check(t, programs, onHost(programs), "hexagonv66");
});

test("chains of shuffles and casts compute what lli does", (t) => {
  const chains = shuffleChains(40, 4);
  const expected = onHost(chains);
  for (const processor of ["hexagonv60", "hexagonv66"]) check(t, chains, expected, processor);
});

test("rotations, alignments, carries and gathers do what llc's code does", (t) => {
  check(t, INTRINSICS, onQemu(llc(irOf(INTRINSICS)), INTRINSICS), "hexagonv66");
});
