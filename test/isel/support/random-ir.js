// Seeded random straight-line functions in LLVM IR. None has poison, so each has one right result.
import { xorshift } from "../../support/random.js";

const type = (bits, lanes = 1, float = false) => {
  const lane = float ? "float" : `i${bits}`;
  return { bits, lanes, float, lane, size: bits * lanes, text: lanes === 1 ? lane : `<${lanes} x ${lane}>` };
};
const NAME = (t) => `${t.lanes > 1 ? `v${t.lanes}` : ""}${t.float ? "f" : "i"}${t.bits}`;
const [I16, I32, I64, F32] = [type(16), type(32), type(64), type(32, 1, true)];
const VECTORS = [type(16, 2), type(16, 4), type(32, 2), type(32, 3), type(32, 4), type(64, 2)];
const TYPES = [I16, I16, I32, I32, I32, I32, I32, I32, I64, I64, I64, F32, ...VECTORS];
const CONDITIONS = ["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"];

/** Each has `name`, `isShader`, `parameters` (with `type` and `inreg`), `result` and `body`. */
export function randomFunctions(seed, count, { operations = 10, types = TYPES } = {}) {
  const random = xorshift(seed);
  return Array.from({ length: count }, (_, index) => randomFunction(`f${index}`, random, operations, types));
}

export function definition({ name, isShader, parameters, result, body }, forHost = false) {
  const list = parameters.map((each, index) => `${each.type.text}${each.inreg && !forHost ? " inreg" : ""} %a${index}`);
  // Which inputs of a shader are unused depends on how far it is optimised, so all are asked for.
  const inputs = isShader && !forHost ? ' "InitialPSInputAddr"="65535"' : "";
  return `define ${isShader && !forHost ? "amdgpu_ps " : ""}${result.text} @${name}(${list.join(", ")})${inputs} {\n${body}}\n`;
}

export const moduleOf = (functions) => functions.map((each) => definition(each)).join("\n");

export function randomLane(random, { bits, float }) {
  if (float) return random.pick([0.5, 1, -2, 4, 3.25, -0.375, 100, random.below(4096) / 64]);
  const power = 1n << BigInt(random.below(bits));
  const choices = [
    BigInt(random.below(80) - 16),
    BigInt(random.below(17)),
    power,
    power - 1n,
    -power,
    random.bits(bits),
    random.bits(16),
  ];
  return BigInt.asIntN(bits, random.pick(choices));
}

export function constantText(t, lanes) {
  const texts = lanes.map((lane) => (t.float ? lane.toExponential(9) : String(lane)));
  return t.lanes === 1 ? texts[0] : `<${texts.map((text) => `${t.lane} ${text}`).join(", ")}>`;
}

function randomFunction(name, random, operations, types) {
  const main = random.pick(types);
  const isShader = random.below(4) > 0;
  const uniformity = isShader ? random.pick([0, 1, 1, 2]) : 0;
  const parameters = Array.from({ length: 2 + random.below(3) }, (_, index) => ({
    type: index < 2 || random.below(3) > 0 ? main : random.pick(types),
    inreg: random.below(2) < uniformity,
  }));
  const values = parameters.map((each, index) => ({ text: `%a${index}`, type: each.type, divergent: !each.inreg }));
  const lines = [];
  const emit = (t, text, ...operands) => {
    const value = { text: `%t${lines.length}`, type: t, divergent: operands.some((each) => each.divergent) };
    lines.push(`  ${value.text} = ${text}\n`);
    return value;
  };
  const typed = (value) => `${value.type.text} ${value.text}`;
  const constant = (t, lane = () => randomLane(random, t)) => {
    const [first, isSplat] = [lane(), random.below(2) === 0];
    return {
      type: t,
      text: constantText(
        t,
        Array.from({ length: t.lanes }, () => (isSplat ? first : lane())),
      ),
    };
  };
  const other = (t, not) => {
    const near = [...values.slice(0, parameters.length), ...values.slice(-12)];
    const fitting = near.filter((each) => each.type.text === t.text && each !== not);
    return fitting.length === 0 || random.below(10) < 3 ? constant(t) : random.pick(fitting);
  };
  const binary = (op, a, b) => emit(a.type, `${op} ${typed(a)}, ${b.text}`, a, b);
  const call = (op, ...args) =>
    emit(
      args[0].type,
      `call ${args[0].type.text} @llvm.${op}.${NAME(args[0].type)}(${args.map(typed).join(", ")})`,
      ...args,
    );
  const cast = (op, a, to) => emit(to, `${op} ${typed(a)} to ${to.text}`, a);
  const compare = (a) => {
    const b = other(a.type, a);
    return emit(type(1, a.type.lanes), `icmp ${random.pick(CONDITIONS)} ${typed(a)}, ${b.text}`, a, b);
  };
  const convert = (a) => {
    const t = a.type;
    const sameSize = types.filter((each) => each.size === t.size && each.text !== t.text && !each.float);
    const resized = types.filter((each) => each.lanes === t.lanes && each.bits !== t.bits && !each.float);
    if (t.lanes > 1 && random.below(3) === 0)
      return emit(type(t.bits), `extractelement ${typed(a)}, i32 ${random.below(t.lanes)}`, a);
    if (sameSize.length > 0 && random.below(3) === 0) return cast("bitcast", a, random.pick(sameSize));
    if (resized.length === 0)
      return binary(
        "xor",
        a,
        constant(t, () => -1n),
      );
    const to = random.pick(resized);
    return cast(to.bits < t.bits ? "trunc" : random.pick(["zext", "sext"]), a, to);
  };
  const step = (a) => {
    const t = a.type;
    if (t.float)
      return random.below(4) === 0
        ? call("fma", a, other(t), other(t))
        : binary(random.pick(["fadd", "fsub", "fmul"]), a, other(t, a));
    const wider = values.findLast((each) => each.type.lanes > 1 && each.type.lane === t.text);
    const kind = random.below(20);
    if (wider && kind < 8)
      return emit(
        wider.type,
        `insertelement ${typed(wider)}, ${typed(a)}, i32 ${random.below(wider.type.lanes)}`,
        wider,
        a,
      );
    if (kind < 10) {
      const operands = [a, other(t, a)];
      return binary(
        random.pick(["add", "add", "sub", "mul", "and", "or", "xor"]),
        ...(random.below(4) === 0 ? operands.reverse() : operands),
      );
    }
    if (kind < 13) {
      const fixed = constant(t, () => BigInt(random.below(t.bits)));
      const amount =
        random.below(3) > 0
          ? fixed
          : binary(
              "and",
              other(t, a),
              constant(t, () => BigInt(t.bits - 1)),
            );
      return binary(random.pick(["shl", "lshr", "ashr"]), a, amount);
    }
    if (kind < 15) return call(random.pick(["smin", "smax", "umin", "umax"]), a, other(t, a));
    if (kind < 17) {
      const operands = [compare(a), random.below(2) === 0 ? a : other(t), other(t, a)];
      return emit(t, `select ${operands.map(typed).join(", ")}`, ...operands);
    }
    if (kind === 17)
      return random.below(2) === 0
        ? binary(
            "xor",
            a,
            constant(t, () => -1n),
          )
        : binary("add", a, cast(random.pick(["zext", "sext"]), compare(a), t));
    return convert(a);
  };
  // Each step builds on the last, or on the one before it, so that little is dead.
  let last = values[0];
  while (lines.length < operations) {
    const forks = random.below(5) === 0 && lines.length + 3 < operations && !last.type.float;
    const side = forks ? step(random.pick(values.slice(-6).filter((each) => each.type === last.type))) : undefined;
    last = side?.type === last.type ? binary(random.pick(["add", "xor", "or", "sub"]), last, side) : step(last);
    values.push(last);
  }
  // A shader returns floats for each thread, and integers for all.
  if (isShader && last.type.size === 16) last = cast("zext", last, I32);
  if (isShader && (last.divergent ? !last.type.float : last.type.bits === 16))
    last = cast("bitcast", last, type(32, last.type.size / 32, last.divergent));
  return { name, isShader, parameters, result: last.type, body: `${lines.join("")}  ret ${typed(last)}\n` };
}

export { type as irType };
