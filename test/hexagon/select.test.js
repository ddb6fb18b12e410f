import { readFileSync } from "node:fs";
import test from "ava";
import * as codecs from "tdgen/hexagon";
import selectors from "tdgen/hexagon/isel";
import { machineOf, routeShuffle } from "tdgen/hexagon/shuffle";
import { readElf } from "tdgen/runtime";
import { range, seeded } from "../support/random.js";
import { countCode, MOST_INSTRUCTIONS, shuffleFunction } from "./support/execute.js";
import { masks } from "./support/masks.js";
import { INTRINSICS, OPERATIONS, repeatedShuffles } from "./support/operations.js";

const { hexagonv66 } = selectors;
const packetsOf = (ir, selector = hexagonv66) =>
  Array.from(selector.compile(ir).matchAll(/\{\s*([^}]*?)\s*\}/g), ([, packet]) => packet.replace(/\n\s*/g, "; "));
const lengthOf = (laneSize, sourceVectors, mask) =>
  countCode(hexagonv66.compile(shuffleFunction("f", { laneSize, sourceVectors, mask })))[0].instructions;
const W = "<32 x i32>";
const maskOf = (lane) => `${W} <${range(32, (index) => `i32 ${lane(index)}`).join(", ")}>`;

test("the library turns a mask into a sequence", (t) => {
  const machine = machineOf(hexagonv66.patterns);
  const { steps, results } = routeShuffle(
    machine,
    range(64, (lane) => 2 * lane),
    2,
  );
  t.deepEqual(steps, [{ instruction: "V6_vpackeh", inputs: [{ source: 1 }, { source: 0 }] }]);
  t.deepEqual(results, [{ step: 0, part: 0 }]);
  t.throws(() => routeShuffle(machine, [0, 1]), { message: "a mask gives 128 or 256 bytes, not 2" });
  t.throws(
    () =>
      routeShuffle(
        machine,
        range(128, () => 512),
      ),
    { message: "a lane is -1 to 511, not 512" },
  );
});

for (const [id, length] of [
  ["hexagonv66", 128],
  ["hexagonv62_64b", 64],
]) {
  test(`${id}: shuffles are within their limits, and assemble`, (t) => {
    const cases = masks(144, 11, undefined, length);
    const assembly = selectors[id].compile(
      cases.map((each, index) => shuffleFunction(`f${index}`, each, length)).join(""),
    );
    const isLong = ({ instructions }, index) => instructions > MOST_INSTRUCTIONS[cases[index].shape];
    const counts = countCode(assembly);
    t.is(counts.length, cases.length);
    t.deepEqual(counts.filter(isLong), []);
    t.notThrows(() => new Map(Object.entries(codecs)).get(id).assembleObject(assembly));
  });
}

test("every operation gives packets that assemble", (t) => {
  const ir = [...OPERATIONS, ...INTRINSICS].map((each) => each.ir).join("");
  t.notThrows(() => codecs.hexagonv66.assembleObject(hexagonv66.compile(ir)));
});

test("RGBA to RGB takes at most 9 instructions", (t) => {
  t.true(
    lengthOf(
      1,
      1,
      range(128, (lane) => Math.floor(lane / 3) * 4 + (lane % 3)),
    ) <= 9,
  );
});

test("undefined lanes make a word interleave no longer", (t) => {
  const random = seeded(2);
  for (const [vectors, lanes] of [
    [1, 32],
    [1, 64],
    [2, 64],
  ]) {
    const mask = range(lanes, (lane) => (lane >> 1) + (lane & 1) * 32);
    for (let round = 0; round < 10; round++) {
      const holed = mask.map((lane) => (random(4) === 0 ? -1 : lane));
      t.true(lengthOf(4, vectors, holed) <= lengthOf(4, vectors, mask));
    }
  }
});

test("words that repeat take at most 7 instructions", (t) => {
  const ir = readFileSync(new URL("repeated-words.ll", import.meta.url), "utf8");
  t.true(countCode(hexagonv66.compile(ir))[0].instructions <= 7);
});

test("a shuffle of shuffles is routed as one", (t) => {
  const ir = `define ${W} @f(${W} %a) {
    %x = shufflevector ${W} %a, ${W} poison, ${maskOf((lane) => (lane * 5) % 32)}
    %r = shufflevector ${W} %x, ${W} poison, ${maskOf((lane) => (lane * 13 + 13) % 32)}
    ret ${W} %r
  }`;
  t.deepEqual(packetsOf(ir), ["v0 = valign(v0,v0,#4); jumpr r31"]);
});

test("a vector takes the register that a pair has passed over, as in llc", (t) => {
  const ir = `define ${W} @f(${W} %a, <64 x i32> %p, ${W} %b) { %r = sub ${W} %a, %b\n ret ${W} %r }`;
  t.deepEqual(packetsOf(ir), ["v0.w = vsub(v0.w,v1.w); jumpr r31"]);
});

test("the halves of a pair are swapped by one instruction", (t) => {
  const ir = shuffleFunction("f", { laneSize: 4, sourceVectors: 2, mask: range(64, (lane) => lane ^ 32) });
  t.deepEqual(packetsOf(ir), ["v1:0 = vcombine(v0,v1); jumpr r31"]);
});

test("a type is a vector or a pair according to the vector length", (t) => {
  const ir = `define ${W} @f(${W} %a, ${W} %b) { %r = sub ${W} %a, %b\n ret ${W} %r }`;
  t.deepEqual(packetsOf(ir, selectors.hexagonv66_64b), ["v1:0.w = vsub(v1:0.w,v3:2.w); jumpr r31"]);
});

test("an instruction that the processor lacks is an error at its line", (t) => {
  const { ir } = INTRINSICS.find(({ name }) => name.startsWith("gather"));
  t.throws(() => selectors.hexagonv62.compile(ir), { message: /error: hexagonv62 has no pattern[\s\S]*vgathermw/ });
});

test("conditions are made again where keeping them would take more registers than there are", (t) => {
  t.is(hexagonv66.compile(repeatedShuffles(14).ir).match(/vmux/g).length, 14);
});

test("another object's symbol may have a register's name", (t) => {
  const ir = `@sp = external global i32\ndeclare void @g1(i32)
    define void @f() { %x = load i32, ptr @sp\ncall void @g1(i32 %x)\nret void }`;
  const { symbols } = readElf(codecs.hexagonv66.assembleObject(hexagonv66.compile(ir)));
  t.deepEqual(symbols.flatMap(({ name }) => name || []).sort(), ["f", "g1", "sp"]);
});

test("a byte is extended before its sign is tested", (t) => {
  t.regex(packetsOf("define i1 @f(i8 %a) { %c = icmp sgt i8 %a, -1\nret i1 %c }")[0], /sxtb|tstbit\(r0,#7\)/);
});

test("an intrinsic is the instruction of its name, if its operands are that instruction's", (t) => {
  const ir = (type) => `define ${W} @f(${W} %a, ${type} %b, i32 %c) {
    %r = call ${W} @llvm.hexagon.V6.vrmpybus.acc.128B(${W} %a, ${type} %b, i32 %c)\nret ${W} %r }`;
  t.deepEqual(packetsOf(ir(W)), ["v0.w += vrmpy(v1.ub,r0.b); jumpr r31"]);
  t.throws(() => hexagonv66.compile(ir("<64 x i32>")), { message: /has no pattern[\s\S]*vrmpybus_acc/ });
});
