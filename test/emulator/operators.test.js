// Each operator's folding, its code and its term for the solver must agree.
// An operand that is a number is folded, and a register is not.
import test from "ava";
import fc from "fast-check";
import { loadCodecs, loadProver } from "tdgen";
import { Emulator, loadFlatBinary } from "tdgen/runtime/emulator";

const { toy2 } = await loadCodecs("examples/toy/toy.td");
const FRACTIONS = { f16: 10, bf16: 7, f32: 23, f64: 52 };
const INTEGERS = ["i1", "i7", "i16", "i32", "i40", "i57", "i64"];
const FLOATS = ["f16", "bf16", "f32", "f64"];
const sizeOf = (type) => Number(type.replace(/\D/g, ""));
const same = (names, types, count, result) =>
  names.split(" ").flatMap((name) => types.map((type) => [name, result ?? type, ...Array(count).fill(type)]));
const between = (names, from, to, fits = () => true) =>
  names
    .split(" ")
    .flatMap((name) => from.flatMap((a) => to.filter((b) => fits(sizeOf(a), sizeOf(b))).map((b) => [name, b, a])));

/** Each is a name, the result's type and the operands'. */
const CASES = [
  ...same("add sub mul mulhu mulhs udiv sdiv urem srem and or xor shl srl sra umin umax smin smax", INTEGERS, 2),
  ...same("seteq setne setult setule setlt setle", INTEGERS, 2, "i1"),
  ...same("rotl rotr uaddsat saddsat usubsat ssubsat", INTEGERS, 2),
  ...same("fshl fshr", INTEGERS, 3),
  ...same("ctpop cttz ctlz bitreverse bswap", INTEGERS, 1),
  ...between("zext sext", INTEGERS, INTEGERS, (from, to) => from < to),
  ...between("trunc", INTEGERS, INTEGERS, (from, to) => from > to),
  ...[
    ["concat", "i64", "i7", "i57"],
    ["concat", "i23", "i16", "i7"],
    ["extract", "i7", "i64", "i5"],
    ["extract", "i16", "i32", "i4"],
  ],
  ...same("fadd fsub fmul fdiv fminnum fmaxnum", FLOATS, 2),
  ...same("fsqrt ffloor fceil ftrunc froundeven fneg fabs fflush fexp2", FLOATS, 1),
  ...same("setoeq setolt setole setuo", FLOATS, 2, "i1"),
  ...same("fma", FLOATS, 3),
  ...between("fpconvert", FLOATS, FLOATS),
  ...between("sint_to_fp uint_to_fp", INTEGERS, FLOATS),
  ...between("fp_to_sint_sat fp_to_uint_sat", FLOATS, INTEGERS),
];

/** The results of an operator on rows of operands: folded, and by its code. */
function evaluate([name, result, ...types], rows) {
  const place = (type, index) => [type, ["register", "r", index, 1]];
  const apply = (operands) => [result, [name, ...operands]];
  const folded = rows.map((row, index) => [
    "set",
    place(result, 4 + index),
    apply(row.map((value, at) => [types[at], value])),
  ]);
  const semantics = {
    ...Object.fromEntries(
      ["aliases", "lanes", "systemCalls", "reads", "writes", "enclosures", "marks"].map((key) => [key, []]),
    ),
    ...{ word: "i32", processors: ["toy2"], processorSets: {}, functions: {}, start: folded },
    state: [{ file: "r", count: 4 + rows.length, bits: 64 }],
    memories: [{ name: "memory", addressBits: 8 }],
    instructions: [{ records: ["ADD"], body: [["set", place(result, 3), apply(types.map(place))]] }],
  };
  const emulator = new Emulator(toy2, semantics);
  const thread = loadFlatBinary(emulator, toy2.assemble("add r0, r0, r0").bytes);
  const computed = rows.map((row) => {
    for (const [index, value] of row.entries()) thread.set("r", index, value);
    thread.pc = 0;
    emulator.step(thread);
    return thread.get("r", 3);
  });
  return { computed, folded: rows.map((_, index) => thread.get("r", 4 + index)) };
}

/** Edges, any bits, and sparse bits, which make ties. Floats' exponents are often near the middle. */
function anyValue(type) {
  const size = BigInt(sizeOf(type));
  const fraction = BigInt(FRACTIONS[type] ?? 0);
  const top = 1n << (size - 1n);
  const bit = fc.bigInt(0n, size - 1n).map((at) => 1n << at);
  const any = fc.bigInt(0n, 2n * top - 1n);
  const near = fc
    .tuple(fc.constantFrom(0n, top, top - (1n << fraction), 1n << fraction), fc.bigInt(-2n, 2n))
    .map(([a, b]) => a + b);
  const sparse = fc.tuple(bit, bit, bit).map(([a, b, c]) => a | b | c);
  const middle = fc
    .tuple(fc.oneof(sparse, any), fc.bigInt(-13n, 13n))
    .map(([bits, power]) => (bits & (top | ((1n << fraction) - 1n))) | (top / 2n + (power << fraction)));
  return fc
    .oneof(near, any, sparse, fraction ? middle : fc.bigInt(0n, size))
    .map((value) => BigInt.asUintN(sizeOf(type), value));
}

test("folding and the emulator's code agree", (t) => {
  for (const each of CASES) {
    const rows = fc.sample(fc.tuple(...each.slice(2).map(anyValue)), {
      seed: 7,
      numRuns: each[0] === "fma" ? 1500 : 60,
    });
    const { computed, folded } = evaluate(each, rows);
    t.deepEqual(
      rows.filter((_, index) => computed[index] !== folded[index]),
      [],
      each.join(" "),
    );
  }
});

/** The results of an operator on rows of operands, as the solver finds them. Nothing here is folded first. */
function solve(prover, [op, result, ...operands], rows) {
  let id = 0;
  const node = (op, bits, parts) => ({ id: id++, op, bits, args: [], offset: 0, name: "", ...parts });
  const [to, from, second = from] = [result, ...operands].map((name) => {
    const bits = sizeOf(name);
    return { name, bits, fractionBits: FRACTIONS[name] ?? 0, mask: 2n ** BigInt(bits) - 1n };
  });
  const unknowns = rows.map(() => node("variable", to.bits));
  const assumptions = rows.map((row, index) => {
    const args = row.map((value, at) => node("number", sizeOf(operands[at]), { value }));
    const applied = node(op, to.bits, { args, types: { from, second, to } });
    return node("seteq", 1, { args: [unknowns[index], applied], types: { from: to, second: to, to } });
  });
  const values = prover.solve({ goal: node("variable", 1), assumptions }, `${op} ${result} ${operands}`);
  return unknowns.map((each) => values.get(each));
}

test("the solver's terms agree with folding and with the emulator's code", async (t) => {
  const prover = await loadProver();
  const isPoison = ([op, type], [, b]) =>
    /^(shl|srl|sra)$/.test(op) ? b >= sizeOf(type) : /^.(div|rem)$/.test(op) && op !== "fdiv" && b === 0n;
  for (const each of CASES.filter(([op]) => op !== "fexp2")) {
    const drawn = fc.sample(fc.tuple(...each.slice(2).map(anyValue)), { seed: 8, numRuns: 16 });
    const rows = drawn.filter((row) => !isPoison(each, row));
    const solved = solve(prover, each, rows);
    t.deepEqual(evaluate(each, rows), { computed: solved, folded: solved }, each.join(" "));
  }
});

test("floats round once, as IEEE 754 says", (t) => {
  for (const [each, row, expected] of [
    [
      ["fma", "f64", "f64", "f64", "f64"],
      [0x3fb999999999999an, 0x4024000000000000n, 0xbff0000000000000n],
      0x3c90000000000000n,
    ],
    [["fma", "f32", "f32", "f32", "f32"], [0x3f800800n, 0x3f800800n, 1n], 0x3f801001n],
    [["fpconvert", "f16", "f32"], [0x477ff000n], 0x7c00n],
    [["fpconvert", "f16", "f32"], [0x33000001n], 1n],
    [["fpconvert", "bf16", "f32"], [0x3f818000n], 0x3f82n],
    [["fldexp", "f32", "f32", "i32"], [0x3fc00000n, 0xffffff6bn], 2n],
    [["fexponent", "i32", "f32"], [0x41000000n], 4n],
  ])
    t.deepEqual(evaluate(each, [row]), { computed: [expected], folded: [expected] }, each.join(" "));
});
