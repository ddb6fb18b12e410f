import { readFileSync } from "node:fs";
import test from "ava";
import selectors from "tdgen/hexagon/isel";
import { countCode, MOST_INSTRUCTIONS, shuffleFunction, wrongShuffles } from "../hexagon/support/execute.js";
import { llvmAssemble, llvmTarget } from "../hexagon/support/llvm.js";
import { masks } from "../hexagon/support/masks.js";

const compile = (processor, cases, length) =>
  selectors[processor].compile(cases.map((each, index) => shuffleFunction(`f${index}`, each, length)).join(""));

for (const [processor, count] of [
  ["hexagonv60", 288],
  ["hexagonv66", 1440],
]) {
  test(`${processor}: shuffles of every family give the mask's bytes under QEMU`, (t) => {
    const cases = masks(count, 5);
    const assembly = compile(processor, cases);
    t.deepEqual(wrongShuffles(assembly, cases, processor), []);
    // Without the immediate vlut32, each of eight segments needs its number in a register.
    const spare = processor === "hexagonv60" ? 8 : 0;
    const isLong = ({ instructions }, index) => instructions > MOST_INSTRUCTIONS[cases[index].shape] + spare;
    const counts = countCode(assembly);
    t.is(counts.length, cases.length);
    t.deepEqual(counts.filter(isLong), []);
  });
}

for (const [id, length] of [
  ["hexagonv62_64b", 64],
  ["hexagonv79", 128],
]) {
  test(`${id}, which QEMU does not run: llvm-mc accepts each packet`, (t) => {
    const assembly = compile(id, masks(144, 6, undefined, length), length);
    const packets = assembly
      .match(/\{[^}]*\}/g)
      .map((packet) => packet.replace(/\n\s*/g, ";").replace(/##\.L[\w.]+/g, "##64"));
    const codes = llvmAssemble(llvmTarget(id.slice(0, 10), length), packets);
    t.deepEqual(
      packets.filter((_, index) => codes[index] === undefined),
      [],
    );
  });
}

test("the mask of repeated words that llc miscompiles gives its values", (t) => {
  const ir = readFileSync(new URL("../hexagon/repeated-words.ll", import.meta.url), "utf8");
  const cases = [
    { laneSize: 4, sourceVectors: 1, mask: Array.from(ir.matchAll(/i32 (\d+)/g), ([, lane]) => Number(lane)) },
  ];
  t.deepEqual(wrongShuffles(compile("hexagonv66", cases), cases), []);
});
