// Kernels that each do one operation of LLVM IR, and what JavaScript says that it gives.
import { runKernel } from "tdgen/amdgpu/run";
import semantics from "tdgen/amdgpu/semantics";
import { Emulator } from "tdgen/runtime/emulator";
import { fromHalf, toHalf } from "../../support/floats.js";
import { range } from "../../support/random.js";

const ITEMS = 16;
/** The bytes of each operand and result. */
const SLOT = 64;
const { asIntN, asUintN } = BigInt;
const view = new DataView(new ArrayBuffer(8));

const integer = (bits) => ({ bits, name: `i${bits}`, tag: `i${bits}` });
const INTEGERS = [1, 8, 16, 24, 32, 48, 64, 128].map(integer);
const FLOATS = [
  { bits: 16, name: "half", read: (bits) => fromHalf(Number(bits)), write: (number) => BigInt(toHalf(number)) },
  {
    bits: 32,
    name: "float",
    read: (bits) => view.setUint32(0, Number(bits)) ?? view.getFloat32(0),
    write: (number) => view.setFloat32(0, number) ?? BigInt(view.getUint32(0)),
  },
  {
    bits: 64,
    name: "double",
    read: (bits) => view.setBigUint64(0, bits) ?? view.getFloat64(0),
    write: (number) => view.setFloat64(0, number) ?? view.getBigUint64(0),
  },
].map((type) => ({ ...type, tag: `f${type.bits}` }));

const digits = (value) => (value === 0n ? "" : value.toString(2));
const clamp = (value, least, most) => [least, value, most].sort((a, b) => Number(a - b))[1];
const limit = (bits) => 1n << BigInt(bits);
const reversed = (value, bits, group) =>
  BigInt(
    `0b${value
      .toString(2)
      .padStart(bits, "0")
      .match(new RegExp(`.{${group}}`, "g"))
      .reverse()
      .join("")}`,
  );

// Each gives undefined for poison. An operand of `signed` ones is read with its sign.
const signed = (compute) => (bits, a, b) => compute(bits, asIntN(bits, a), asIntN(bits, b));
const divides = (bits, a, b) => b !== 0n && !(b === -1n && a === -limit(bits - 1));
const INTEGER_INSTRUCTIONS = {
  add: (_, a, b) => a + b,
  sub: (_, a, b) => a - b,
  mul: (_, a, b) => a * b,
  xor: (_, a, b) => a ^ b,
  udiv: (_, a, b) => (b ? a / b : undefined),
  urem: (_, a, b) => (b ? a % b : undefined),
  sdiv: signed((bits, a, b) => (divides(bits, a, b) ? a / b : undefined)),
  srem: signed((bits, a, b) => (divides(bits, a, b) ? a % b : undefined)),
  shl: (bits, a, b) => (b < bits ? a << b : undefined),
  lshr: (bits, a, b) => (b < bits ? a >> b : undefined),
  ashr: (bits, a, b) => (b < bits ? asIntN(bits, a) >> b : undefined),
};
/** With the number of operands, and the text that follows them. */
const INTEGER_INTRINSICS = {
  umin: [2, (_, a, b) => clamp(a, 0n, b)],
  smax: [2, signed((bits, a, b) => clamp(a, b, limit(bits)))],
  "uadd.sat": [2, (bits, a, b) => clamp(a + b, 0n, limit(bits) - 1n)],
  "usub.sat": [2, (bits, a, b) => clamp(a - b, 0n, limit(bits))],
  "sadd.sat": [2, signed((bits, a, b) => clamp(a + b, -limit(bits - 1), limit(bits - 1) - 1n))],
  "ssub.sat": [2, signed((bits, a, b) => clamp(a - b, -limit(bits - 1), limit(bits - 1) - 1n))],
  abs: [1, signed((_, a) => (a < 0n ? -a : a)), ", i1 false"],
  ctpop: [1, (_, a) => BigInt(digits(a).replaceAll("0", "").length)],
  ctlz: [1, (bits, a) => BigInt(bits - digits(a).length), ", i1 false"],
  cttz: [1, (bits, a) => BigInt(a ? digits(a & -a).length - 1 : bits), ", i1 false"],
  bitreverse: [1, (bits, a) => reversed(a, bits, 1)],
  bswap: [1, (bits, a) => reversed(a, bits, 8)],
  fshl: [3, (bits, a, b, c) => (((a << BigInt(bits)) | b) << (c % BigInt(bits))) >> BigInt(bits)],
  fshr: [3, (bits, a, b, c) => ((a << BigInt(bits)) | b) >> (c % BigInt(bits))],
};
const INTEGER_TESTS = { eq: (_, a, b) => a === b, ult: (_, a, b) => a < b, sge: signed((_, a, b) => a >= b) };

// A double has over twice the bits of the others, so rounding its result again does no harm.
const FLOAT_INSTRUCTIONS = {
  fadd: (a, b) => a + b,
  fsub: (a, b) => a - b,
  fmul: (a, b) => a * b,
  fdiv: (a, b) => a / b,
};
const isNegative = (a) => a < 0 || Object.is(a, -0);
const bySize = (round) => (a) => (isNegative(a) ? -round(-a) : round(a));
const ofNumbers = (choose) => (a, b) => (Number.isNaN(a + b) || a === b ? undefined : choose(a, b));
const FLOAT_INTRINSICS = {
  sqrt: [1, Math.sqrt],
  fabs: [1, Math.abs],
  floor: [1, Math.floor],
  ceil: [1, Math.ceil],
  trunc: [1, Math.trunc],
  round: [1, bySize(Math.round)],
  rint: [1, bySize((a) => (a % 1 === 0.5 ? 2 * Math.round(a / 2) : Math.round(a)))],
  copysign: [2, (a, b) => (Number.isNaN(b) ? undefined : isNegative(b) ? -Math.abs(a) : Math.abs(a))],
  minnum: [2, ofNumbers(Math.min)],
  maxnum: [2, ofNumbers(Math.max)],
  minimum: [2, Math.min],
  maximum: [2, Math.max],
};
const FLOAT_TESTS = {
  oeq: (a, b) => a === b,
  olt: (a, b) => a < b,
  uge: (a, b) => !(a < b),
  one: (a, b) => a < b || a > b,
  uno: (a, b) => Number.isNaN(a) || Number.isNaN(b),
};

/** A double that a narrower float rounds as it would the integer: what is cut off leaves a 1. */
function roundable(value, { bits }) {
  const size = value < 0n ? -value : value;
  const spare = BigInt(Math.max(0, digits(size).length - 53));
  const kept = ((size >> spare) | BigInt(size % limit(spare) !== 0n)) << spare;
  return bits === 64 ? Number(value) : Number(value < 0n ? -kept : kept);
}

function toWhole(number, least, most, saturates) {
  if (Number.isNaN(number)) return saturates ? 0n : undefined;
  const whole = BigInt(Math.trunc(clamp(number, -(2 ** 200), 2 ** 200)));
  return saturates || (whole >= least && whole <= most) ? clamp(whole, least, most) : undefined;
}

const operands = (count) =>
  ["%a", "%b", "%c"]
    .slice(0, count)
    .map((name) => `FROM ${name}`)
    .join(", ");
const entries = (table, make) => Object.entries(table).map(([name, value]) => make(name, value));
const truth = (holds) => BigInt(holds);

function onIntegers(from) {
  const { bits } = from;
  const operation = (text, compute, to = from) => ({ from, to, text, compute: (...args) => compute(bits, ...args) });
  const all = [
    ...entries(INTEGER_INSTRUCTIONS, (name, compute) => operation(`${name} FROM %a, %b`, compute)),
    ...entries(INTEGER_INTRINSICS, (name, [count, compute, rest = ""]) =>
      operation(`call TO @llvm.${name}.TAG(${operands(count)}${rest})`, compute),
    ).filter(({ text }) => bits % 16 === 0 || !text.includes("bswap")),
    ...entries(INTEGER_TESTS, (name, holds) =>
      operation(`icmp ${name} FROM %a, %b`, (...args) => truth(holds(...args)), INTEGERS[0]),
    ),
  ];
  for (const to of INTEGERS) {
    if (to.bits < bits) all.push(operation("trunc FROM %a to TO", (_, a) => a, to));
    if (to.bits > bits) all.push(operation("zext FROM %a to TO", (_, a) => a, to));
    if (to.bits > bits) all.push(operation("sext FROM %a to TO", (_, a) => asIntN(bits, a), to));
  }
  for (const to of FLOATS) {
    all.push(operation("uitofp FROM %a to TO", (_, a) => to.write(roundable(a, to)), to));
    all.push(operation("sitofp FROM %a to TO", (_, a) => to.write(roundable(asIntN(bits, a), to)), to));
  }
  return all;
}

function onFloats(from) {
  const operation = (text, compute, to = from) => ({
    from,
    to,
    text,
    compute(...args) {
      const result = compute(...args.map(from.read));
      return typeof result === "number" ? to.write(result) : result;
    },
  });
  const all = [
    ...entries(FLOAT_INSTRUCTIONS, (name, compute) => operation(`${name} FROM %a, %b`, compute)),
    ...entries(FLOAT_INTRINSICS, (name, [count, compute]) =>
      operation(`call TO @llvm.${name}.TAG(${operands(count)})`, (...args) => compute(...args.slice(0, count))),
    ),
    ...entries(FLOAT_TESTS, (name, holds) =>
      operation(`fcmp ${name} FROM %a, %b`, (a, b) => truth(holds(a, b)), INTEGERS[0]),
    ),
  ];
  for (const to of FLOATS)
    if (to !== from) all.push(operation(`${to.bits < from.bits ? "fptrunc" : "fpext"} FROM %a to TO`, (a) => a, to));
  for (const to of [8, 16, 32, 64, 128].map(integer)) {
    for (const [name, least] of Object.entries({ fptoui: 0n, fptosi: -limit(to.bits - 1) })) {
      const convert = (saturates) => (a) => toWhole(a, least, least + limit(to.bits) - 1n, saturates);
      all.push(operation(`${name} FROM %a to TO`, convert(false), to));
      all.push(operation(`call TO @llvm.${name}.sat.RESULT.TAG(FROM %a)`, convert(true), to));
    }
  }
  for (const name of ["round", "rint"]) {
    const rounded = (a) => toWhole(FLOAT_INTRINSICS[name][1](a), -limit(63), limit(63) - 1n);
    all.push(operation(`call TO @llvm.ll${name}.RESULT.TAG(FROM %a)`, rounded, integer(64)));
  }
  return all;
}

/** Each operation on scalars and vectors, with operands that a wave's threads share and with their own. */
export const CASES = [...INTEGERS.flatMap(onIntegers), ...FLOATS.flatMap(onFloats)].flatMap((operation) =>
  [1, 2, 3].flatMap((lanes) => [false, true].map((isUniform) => ({ ...operation, lanes, isUniform }))),
);

function irOf({ from, to, text, lanes, isUniform }) {
  const name = (type) => (lanes > 1 ? `<${lanes} x ${type.name}>` : type.name);
  const tag = (type) => (lanes > 1 ? `v${lanes}${type.tag}` : type.tag);
  const words = { FROM: name(from), TO: name(to), TAG: tag(from), RESULT: tag(to) };
  const loads = [..."abc"].map(
    (operand, at) => `
  %${operand}.at = getelementptr [3 x [${SLOT} x i8]], ptr addrspace(4) %in, i32 %id, i32 ${at}
  %${operand} = load ${words.FROM}, ptr addrspace(4) %${operand}.at, align 16`,
  );
  return `define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %id = call i32 @llvm.amdgcn.${isUniform ? "workgroup" : "workitem"}.id.x()${loads.join("")}
  %result = ${text.replace(/FROM|TO|TAG|RESULT/g, (word) => words[word])}
  %at = getelementptr [${SLOT} x i8], ptr addrspace(1) %out, i32 %id
  store ${words.TO} %result, ptr addrspace(1) %at, align 16
  ret void
}`;
}

function randomLane({ below, bits, pick }, type) {
  const any = asUintN(type.bits, (bits(64) << 64n) | bits(64));
  if (type.write === undefined)
    return asUintN(
      type.bits,
      pick([
        any,
        any,
        any >> BigInt(below(type.bits)),
        BigInt(below(type.bits)),
        -BigInt(below(3)),
        limit(type.bits - 1),
      ]),
    );
  const number = pick([0, Number.POSITIVE_INFINITY, Number.NaN, below(40) / 4, below(2 ** 30) * 2 ** (below(70) - 32)]);
  return pick([any, any >> BigInt(below(8)), type.write(number), type.write(-number)]);
}

const isNaNOf = (type, bits) => type.read !== undefined && Number.isNaN(type.read(bits));

/** What is wrong with the code that a selector gives for a case, if anything is. */
export function faultOf(codec, selector, random, operation) {
  const { from, to, text, lanes, isUniform, compute } = operation;
  const title = `${text}, ${lanes} x ${from.name} to ${to.name}, ${isUniform ? "uniform" : "divergent"}`;
  const values = range(3 * ITEMS, () => range(lanes, () => randomLane(random, from)));
  const packed = values.map((each) => each.reduceRight((high, lane) => (high << BigInt(from.bits)) | lane));
  const input = Uint8Array.from(range(3 * ITEMS * SLOT), (at) =>
    Number(asUintN(8, packed[Math.floor(at / SLOT)] >> BigInt(8 * (at % SLOT)))),
  );
  const output = new Uint8Array(ITEMS * SLOT);
  try {
    const code = codec.assembleObject(selector.compile(irOf(operation), { verify: true }));
    const launch = { kernel: "k", grid: [ITEMS], group: [isUniform ? 1 : ITEMS], args: [output, input] };
    runKernel(new Emulator(codec, semantics, { maxSteps: 1e7 }), code, launch);
  } catch (failure) {
    return `${title}: ${failure.message}`;
  }
  for (const item of range(ITEMS)) {
    const whole = output
      .subarray(item * SLOT, (item + 1) * SLOT)
      .reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
    for (const lane of range(lanes)) {
      const args = range(3, (at) => values[3 * item + at][lane]);
      const wanted = compute(...args);
      const got = asUintN(to.bits, whole >> BigInt(lane * to.bits));
      if (wanted !== undefined && got !== asUintN(to.bits, wanted) && !(isNaNOf(to, got) && isNaNOf(to, wanted)))
        return `${title}: ${args.map((each) => each.toString(16))} gives ${got.toString(16)}, not ${asUintN(to.bits, wanted).toString(16)}`;
    }
  }
  return undefined;
}
