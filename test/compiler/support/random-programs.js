// Seeded programs of LLVM IR, with what C seldom has: odd widths, vectors, intrinsics and many kinds of argument.
// They have no undefined behaviour, so every compiler must give `@check` the same result.
import { range, xorshift } from "../../support/random.js";

const integer = (bits, lanes = 0) => {
  const lane = `i${bits}`;
  return { bits, lanes, lane, name: lanes ? `<${lanes} x ${lane}>` : lane, suffix: lanes ? `v${lanes}${lane}` : lane };
};
const I32 = integer(32);
const sizeOf = ({ bits, lanes }) => bits * (lanes || 1);
const isLong = (type) => type.lanes > 0 && sizeOf(type) > 128;
const SCALARS = [1, 5, 8, 8, 16, 16, 24, 32, 32, 32, 33, 48, 64, 64, 65, 128].map((bits) => integer(bits));
const VECTORS = [integer(8, 4), integer(16, 2), integer(16, 3), integer(32, 2), integer(32, 4), integer(64, 2)];
const words = (text) => text.split(" ");
const TESTS = words("eq ne ult ule ugt uge slt sle sgt sge");
const BINARY = words("umin umax smin smax uadd.sat sadd.sat usub.sat ssub.sat");
const OVERFLOWING = words("uadd sadd usub ssub umul smul");
const MEMORY_SIZE = 1024;

/**
 * Without `library`, the program needs no function from elsewhere. `vectors` lists other types as [bits, lanes], of
 * which only the regular ones are passed.
 */
export function randomProgram(seed, { functions = 6, statements = 12, library = true, vectors = undefined } = {}) {
  const random = xorshift(seed);
  const chosen = vectors?.map(([bits, lanes]) => integer(bits, lanes)) ?? VECTORS;
  const types = [...(chosen.some(isLong) ? [I32] : SCALARS), ...chosen];
  const isRegular = ({ bits, lanes }) => lanes === 0 || (bits <= 32 && (lanes & (lanes - 1)) === 0);
  const passed = vectors ? types.filter(isRegular) : types;
  const earlier = [];
  const parts = range(functions + 1, (index) => {
    const writer = new FunctionWriter(random, types, library);
    const isLast = index === functions;
    const signature = isLast
      ? { name: "check", parameters: [], result: I32 }
      : {
          name: `f${index}`,
          parameters: range(random.below(11), () => random.pick(passed)),
          result: random.pick(passed),
        };
    const text = writer.write(signature, () => {
      if (isLast) for (const callee of earlier) writer.call(callee);
      else writer.statements(statements, 2, index % 2 ? earlier.slice(-1) : []);
    });
    earlier.push(signature);
    return text;
  });
  const bytes = range(MEMORY_SIZE, () => `i8 ${random.below(256)}`);
  return `@memory = global [${MEMORY_SIZE} x i8] [${bytes.join(", ")}], align 16\n\n${parts.join("\n")}`;
}

/** Two modules that each define every other function of a program, so that calls go both ways. */
export function splitProgram(program) {
  const half = (kept) => {
    let count = 0;
    return program.replace(/^define (.*) \{\n[\s\S]*?\n\}/gm, (whole, head) =>
      count++ % 2 === kept ? whole : `declare ${head}`,
    );
  };
  return [half(0), half(1).replace(/^@memory = global .*/, "@memory = external global i8, align 16")];
}

class FunctionWriter {
  lines = [];
  /** The values that dominate what is written next. */
  values = [];
  block = "entry";
  count = 0;
  /** Every value is mixed into this, or into a value that is. */
  hash = "1";

  constructor(random, types, library) {
    Object.assign(this, random, { types, library });
  }

  write({ name, parameters, result }, body) {
    this.values = parameters.map((type, index) => ({ type, text: `%a${index}` }));
    for (const { type, text } of this.values.slice()) if (this.below(2)) this.mix(type, text);
    body();
    const hash = this.convert(I32, this.hash, result);
    const returned = result === I32 ? hash : this.emit(`xor ${result.name} ${hash}, ${this.operand(result)}`);
    const list = parameters.map((type, index) => `${type.name} %a${index}`).join(", ");
    return `define ${result.name} @${name}(${list}) {\nentry:\n${this.lines.join("\n")}\n  ret ${result.name} ${returned}\n}\n`;
  }

  emit(text) {
    this.lines.push(`  %v${++this.count} = ${text}`);
    return `%v${this.count}`;
  }

  keep(type, text, isMixed = this.below(3) > 0) {
    this.values.push({ type, text });
    if (isMixed) this.mix(type, text);
  }

  mix(type, text) {
    if (isLong(type)) {
      const words = integer(32, sizeOf(type) % 32 ? type.lanes : sizeOf(type) / 32);
      const weights = range(words.lanes, (lane) => `i32 ${2 * lane * lane + 1}`);
      const weighted = this.emit(`mul ${words.name} ${this.convert(type, text, words)}, <${weights.join(", ")}>`);
      return this.mix(I32, this.intrinsic("vector.reduce.add", "i32", words, weighted));
    }
    const size = Math.ceil((type.bits * (type.lanes || 1)) / 32) * 32;
    const whole = this.convert(type, text, integer(size));
    for (let at = 0; at < size; at += 32) {
      const word = this.convert(integer(size), at ? this.emit(`lshr i${size} ${whole}, ${at}`) : whole, I32);
      this.hash = this.emit(`add i32 ${this.emit(`mul i32 ${this.hash}, 31`)}, ${word}`);
    }
  }

  convert(from, text, to) {
    if (from.name === to.name) return text;
    const cast = (op) => this.emit(`${op} ${from.name} ${text} to ${to.name}`);
    if (from.lanes === to.lanes) return cast(from.bits > to.bits ? "trunc" : this.pick(["zext", "sext"]));
    const flat = ({ bits, lanes }) => integer(bits * (lanes || 1));
    if (flat(from).name === flat(to).name) return cast("bitcast");
    if (isLong(from) || isLong(to)) return this.convertLong(from, text, to);
    const step = from.lanes ? flat(from) : flat(to);
    return this.convert(step, this.convert(from, text, step), to);
  }

  convertLong(from, text, to) {
    const lane = integer(from.bits);
    if (!to.lanes)
      return this.convert(lane, this.emit(`extractelement ${from.name} ${text}, i32 ${this.below(from.lanes)}`), to);
    const whole = integer(from.bits, to.lanes);
    const vector = from.lanes
      ? text
      : this.emit(`insertelement ${whole.name} ${this.constant(whole)}, ${lane.name} ${text}, i32 1`);
    const [first, stride] = [this.below(2) * this.below(9), this.pick([1, 1, 2])];
    const mask = range(to.lanes, (at) => `i32 ${(first + at * stride) % (from.lanes || to.lanes)}`);
    const { name } = from.lanes ? from : whole;
    const moved = this.emit(
      `shufflevector ${name} ${vector}, ${name} poison, <${to.lanes} x i32> <${mask.join(", ")}>`,
    );
    return this.convert(whole, moved, to);
  }

  constant(type, value) {
    const one = () => {
      const any = (this.bits(64) << 64n) | this.bits(64);
      const power = 1n << BigInt(this.below(type.bits));
      const sign = 1n << BigInt(type.bits - 1);
      const choices = [0n, -1n, any, any, power, power - 1n, -power, sign, sign - 1n, BigInt(this.below(5000) - 2500)];
      return BigInt.asIntN(type.bits, value === undefined ? this.pick(choices) : BigInt(value));
    };
    return type.lanes ? `<${range(type.lanes, () => `${type.lane} ${one()}`).join(", ")}>` : String(one());
  }

  operand(type) {
    if (this.below(4) === 0) return this.constant(type);
    const alike = this.values.filter((each) => each.type.name === type.name);
    const { type: from, text } = this.pick(alike.length && this.below(5) ? alike.slice(-4) : this.values) ?? {};
    return text ? this.convert(from, text, type) : this.convert(I32, this.hash, type);
  }

  intrinsic(name, result, type, ...args) {
    const list = args.map((arg) => (arg === false ? "i1 false" : `${type.name} ${arg}`));
    return this.emit(`call ${result} @llvm.${name}.${type.suffix}(${list.join(", ")})`);
  }

  compare(type = this.pick(SCALARS)) {
    return this.emit(`icmp ${this.pick(TESTS)} ${type.name} ${this.operand(type)}, ${this.operand(type)}`);
  }

  condition() {
    const first = this.compare();
    return this.below(3) ? first : this.emit(`${this.pick(["and", "or", "xor"])} i1 ${first}, ${this.condition()}`);
  }

  compute(type) {
    const { name, bits, lanes } = type;
    const [a, b] = [this.operand(type), this.operand(type)];
    const truth = integer(1, lanes);
    const binary = (ops, right = b) => this.emit(`${this.pick(words(ops))} ${name} ${a}, ${right}`);
    const intrinsic = (which, ...args) => this.intrinsic(which, name, type, ...args);
    const masked = (mask) => this.emit(`and ${name} ${b}, ${this.constant(type, mask)}`);
    const amount = () =>
      this.below(2) ? this.constant(type, this.below(bits)) : masked(2 ** Math.floor(Math.log2(bits)) - 1);
    const divisor = () => {
      if (this.below(2)) return this.constant(type, this.pick([2, 3, 4, 7, 10, -2, -5, 13]));
      return this.emit(`or ${name} ${masked(-3)}, ${this.constant(type, 1)}`);
    };
    const overflowing = () => {
      const pair = `{ ${name}, ${truth.name} }`;
      const both = this.intrinsic(`${this.pick(OVERFLOWING)}.with.overflow`, pair, type, a, b);
      this.keep(truth, this.emit(`extractvalue ${pair} ${both}, 1`));
      return this.emit(`extractvalue ${pair} ${both}, 0`);
    };
    const plain = () => binary("add sub mul and or xor");
    const choices = [plain, plain, () => this.emit(`select i1 ${this.condition()}, ${name} ${a}, ${name} ${b}`)];
    if (bits === 1 && lanes) return this.pick([...choices, ...this.laneOperations(type, a, b)])();
    if (bits === 1) return this.pick([...choices, () => this.condition()])();
    choices.push(
      () => binary("shl lshr ashr", amount()),
      () => binary("shl lshr ashr", amount()),
      () => this.emit(`select ${truth.name} ${this.compare(type)}, ${name} ${a}, ${name} ${b}`),
      () => this.convert(truth, this.compare(type), type),
      () => intrinsic(this.pick(BINARY), a, b),
      () => intrinsic(this.pick(["ushl.sat", "sshl.sat"]), a, amount()),
      () => intrinsic(this.pick(["abs", "ctlz", "cttz"]), a, false),
      () => intrinsic(this.pick(["ctpop", "bitreverse", bits % 16 ? "ctpop" : "bswap"]), a),
      () => intrinsic(this.pick(["fshl", "fshr"]), a, this.pick([a, b]), this.library ? this.operand(type) : amount()),
      overflowing,
    );
    if (bits <= 32 || (this.library && (bits <= 64 || this.below(4) === 0)))
      choices.push(() => binary("udiv sdiv urem srem", divisor()));
    if (isLong(type)) choices.push(() => this.convert(truth, this.compute(truth), type));
    if (lanes) choices.push(...this.laneOperations(type, a, b));
    return this.pick(choices)();
  }

  laneOperations(type, a, b) {
    const { name, lanes } = type;
    const lane = integer(type.bits);
    const most = lanes > 4 ? 2 ** Math.floor(Math.log2(lanes)) - 1 : 1;
    const index = () => (this.below(2) ? this.below(lanes) : this.emit(`and i32 ${this.operand(I32)}, ${most}`));
    const insert = (value) => this.emit(`insertelement ${name} ${a}, ${lane.name} ${value}, i32 ${index()}`);
    const mask = () => range(lanes, () => `i32 ${this.below(2 * lanes)}`).join(", ");
    const reduction = () => `vector.reduce.${this.pick(words("add mul and or xor umin smax"))}`;
    return [
      () => insert(this.emit(`extractelement ${name} ${b}, i32 ${index()}`)),
      () => insert(this.intrinsic(reduction(), lane.name, type, b)),
      () => this.emit(`shufflevector ${name} ${a}, ${name} ${b}, <${lanes} x i32> <${mask()}>`),
    ];
  }

  /** An address that moves with `counter`, which is less than 8. */
  address(counter = this.emit(`and i32 ${this.operand(I32)}, 7`)) {
    const alignment = this.pick([1, 2, 4, 4, 8]);
    const base = `getelementptr (i8, ptr @memory, i32 ${alignment * (24 + this.below(8))})`;
    const index = this.below(3) ? counter : this.emit(`sub i32 3, ${counter}`);
    return {
      alignment,
      text: this.emit(`getelementptr [${alignment * (1 + this.below(3))} x i8], ptr ${base}, i32 ${index}`),
    };
  }

  access(counter) {
    const type = this.pick(this.types.filter(({ bits }) => bits % 8 === 0));
    const { alignment, text } = this.address(counter);
    const place = `ptr ${text}, align ${alignment}`;
    const choice = this.below(this.library ? 8 : 6);
    const size = `i32 ${this.below(40)}, i1 false`;
    if (choice < 4) this.keep(type, this.emit(`load ${type.name}, ${place}`));
    else if (choice < 6) this.lines.push(`  store ${type.name} ${this.operand(type)}, ${place}`);
    else if (choice < 7)
      this.lines.push(
        `  call void @llvm.memset.p0.i32(ptr align ${alignment} ${text}, i8 ${this.operand(integer(8))}, ${size})`,
      );
    else
      this.lines.push(
        `  call void @llvm.memmove.p0.p0.i32(ptr align ${alignment} ${text}, ptr ${this.address().text}, ${size})`,
      );
  }

  call({ name, parameters, result }) {
    const args = parameters.map((type) => `${type.name} ${this.operand(type)}`);
    this.keep(result, this.emit(`call ${result.name} @${name}(${args.join(", ")})`), true);
  }

  statements(count, depth, callees, counter) {
    for (let done = 0; done < count; done++) {
      const choice = this.below(depth > 0 ? 15 : 11);
      const body = (inner = counter) => this.statements(this.below(4), depth - 1, [], inner);
      const type = this.pick(this.types);
      if (choice < 7) this.keep(type, this.compute(type));
      else if (choice < 10 || (choice === 10 && callees.length === 0)) this.access(counter);
      else if (choice === 10) this.call(this.pick(callees));
      else if (choice === 11) this.loop(type, body);
      else if (choice === 12) this.tangle(type, body);
      else this.branch(type, body);
    }
  }

  label() {
    return `b${++this.count}`;
  }

  start(label) {
    this.lines.push(`${label}:`);
    this.block = label;
  }

  /** A branch or a switch, whose ways meet again. */
  branch(type, body) {
    const ways = range(this.pick([2, 2, 2, 3, 6]), () => this.label());
    const end = this.label();
    if (ways.length === 2) this.lines.push(`  br i1 ${this.condition()}, label %${ways[0]}, label %${ways[1]}`);
    else {
      const key = this.pick([integer(8), I32, integer(64)]);
      const [stride, first] = [this.pick([1, 1, 3, 15]), this.below(9) - 6];
      const low = this.emit(`and ${key.name} ${this.operand(key)}, 7`);
      const value = this.emit(`add ${key.name} ${this.emit(`mul ${key.name} ${low}, ${stride}`)}, ${first}`);
      const cases = range(7, (at) => `${key.name} ${first + at * stride}, label %${ways[at % ways.length]}`);
      this.lines.push(`  switch ${key.name} ${value}, label %${ways[0]} [ ${cases.join(" ")} ]`);
    }
    const { values, hash } = this;
    const incoming = ways.map((way) => {
      Object.assign(this, { values: values.slice(), hash });
      this.start(way);
      body();
      const passed = [this.operand(type), this.hash];
      this.lines.push(`  br label %${end}`);
      return passed.map((each) => `[ ${each}, %${this.block} ]`);
    });
    this.start(end);
    this.values = values;
    const [value, mixed] = [type, I32].map(({ name }, at) =>
      this.emit(`phi ${name} ${incoming.map((each) => each[at])}`),
    );
    this.hash = mixed;
    this.keep(type, value);
  }

  /** Blocks that jump to each other in any way, until a count runs out. */
  tangle(type, body) {
    const labels = range(3 + this.below(3), () => this.label());
    const types = [I32, type, I32];
    const incoming = new Map(labels.map((label) => [label, []]));
    const jump = (test, targets, passed) => {
      this.lines.push(`  br i1 ${test}, label %${targets[0]}, label %${targets[1]}`);
      for (const label of targets) incoming.get(label).push(passed.map((each) => `[ ${each}, %${this.block} ]`));
    };
    const { values } = this;
    const ways = labels.slice(0, -1);
    const someTwo = (first = this.below(ways.length)) => [ways[first], ways[(first + 1) % ways.length]];
    jump(this.condition(), someTwo(), [6, this.operand(type), this.hash]);
    const phisAt = labels.map((label, index) => {
      this.values = values.slice();
      this.start(label);
      const at = this.lines.length;
      const [fuel, value, hash] = types.map(({ name }) => this.emit(`phi ${name} `));
      this.hash = hash;
      this.keep(type, value);
      if (index === ways.length) return at;
      body();
      const passed = [this.emit(`sub i32 ${fuel}, 1`), this.operand(type), this.hash];
      const onward = this.label();
      incoming.set(onward, []);
      jump(this.emit(`icmp eq i32 ${fuel}, 0`), [labels.at(-1), onward], passed);
      this.start(onward);
      const next = ways[(index + 1) % ways.length];
      jump(this.condition(), [next, this.pick(ways.filter((way) => way !== next))], passed);
      return at;
    });
    for (const [index, label] of labels.entries())
      for (const at of types.keys()) this.lines[phisAt[index] + at] += incoming.get(label).map((each) => each[at]);
  }

  /** Its counter stays from 0 to 7, and two values swap on each trip. */
  loop(type, body) {
    const [header, end] = [this.label(), this.label()];
    const step = this.pick([1, 1, 2, -1]);
    const trips = this.below(2) ? this.below(4) : this.emit(`and i32 ${this.operand(I32)}, 3`);
    const first = step < 0 ? 7 : this.below(2);
    const limit = this.emit(`add i32 ${this.emit(`mul i32 ${trips}, ${step}`)}, ${first + step}`);
    const entering = [first, this.operand(type), this.operand(type), this.hash];
    const from = this.block;
    this.lines.push(`  br label %${header}`);
    this.start(header);
    const phisAt = this.lines.length;
    const types = [I32, type, type, I32];
    const phis = types.map(({ name }, at) => this.emit(`phi ${name} [ ${entering[at]}, %${from} ]`));
    const [counter, one, other, hash] = phis;
    this.hash = hash;
    if (this.below(2)) this.keep(I32, counter);
    this.keep(type, one);
    this.keep(type, other);
    this.access(counter);
    body(counter);
    const next = this.emit(`add i32 ${counter}, ${step}`);
    const again = [next, this.compute(type), one, this.hash];
    const [stays, leaves] = this.pick([
      ["ne", "eq"],
      step < 0
        ? ["sgt", "sle"]
        : this.pick([
            ["ult", "uge"],
            ["slt", "sge"],
          ]),
    ]);
    const [test, yes, no] = this.below(2) ? [stays, header, end] : [leaves, end, header];
    this.lines.push(`  br i1 ${this.emit(`icmp ${test} i32 ${next}, ${limit}`)}, label %${yes}, label %${no}`);
    for (const [at, value] of again.entries()) this.lines[phisAt + at] += `, [ ${value}, %${this.block} ]`;
    this.start(end);
  }
}
