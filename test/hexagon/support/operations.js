// Functions of LLVM IR on 128-byte vectors, for `execute` to call. Each is { name, ir, size }, with its result's bytes.
import { range, seeded } from "../../support/random.js";

function shape(bits, vectors) {
  const lanes = (1024 * vectors) / bits;
  const [E, T] = [`i${bits}`, `<${lanes} x i${bits}>`];
  const constant = (lane) => `<${range(lanes, (index) => `${E} ${lane(index)}`).join(", ")}>`;
  const splat = (name, value) => `%${name}.0 = insertelement ${T} poison, ${E} ${value}, i32 0
    %${name} = shufflevector ${T} %${name}.0, ${T} poison, <${lanes} x i32> zeroinitializer`;
  return { bits, vectors, lanes, E, T, M: `<${lanes} x i1>`, constant, splat, size: 128 * vectors };
}

const SHAPES = [8, 16, 32].flatMap((bits) => [shape(bits, 1), shape(bits, 2)]);
const PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
const mask = (lanes) => `<${lanes.length} x i32> <${lanes.map((lane) => `i32 ${lane}`).join(", ")}>`;

/** The body has %a, %b and %c, the addresses %in and %out, and the scalar %s as an i32 and %e as a lane. It sets %r. */
function define({ T, E, bits, size }, name, body, result = T, resultSize = size) {
  const id = `${name}_${T}`.replace(/\W+/g, "_");
  const lane = bits === 32 ? "%e = add i32 %s, 0" : `%e = trunc i32 %s to ${E}`;
  const ir = `define ${result} @${id}(${T} %a, ${T} %b, ${T} %c, ptr %in, ptr %out, i32 %s) nounwind {
    ${lane}
    ${body}
    ret ${result} %r
}
`;
  return { name: id, ir, size: resultSize };
}

function* onLanes(type) {
  const { T, M, E, bits, lanes, constant, splat, size, vectors } = type;
  const one = (...args) => define(type, ...args);
  for (const op of ["add", "sub", "mul", "and", "or", "xor"]) {
    yield one(op, `%r = ${op} ${T} %a, %b`);
    yield one(`${op} table`, `%r = ${op} ${T} %b, ${constant((lane) => (lane * 7) % 101)}`);
    yield one(`${op} constant`, `%r = ${op} ${T} %b, ${constant(() => -3)}`);
  }
  yield one("not", `%r = xor ${T} %b, ${constant(() => -1)}`);
  for (const op of ["shl", "lshr", "ashr"]) {
    yield one(op, `%n = and ${T} %b, ${constant(() => bits - 1)}\n%r = ${op} ${T} %a, %n`);
    yield one(`${op} constant`, `%r = ${op} ${T} %a, ${constant(() => 3)}`);
    yield one(`${op} scalar`, `%k = and ${E} %e, 7\n${splat("n", "%k")}\n%r = ${op} ${T} %a, %n`);
  }
  for (const op of ["smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"])
    yield one(op, `%r = call ${T} @llvm.${op}.v${lanes}${E}(${T} %a, ${T} %b)`);
  yield one("abs", `%r = call ${T} @llvm.abs.v${lanes}${E}(${T} %a, i1 false)`);
  for (const predicate of PREDICATES)
    yield one(predicate, `%q = icmp ${predicate} ${T} %a, %b\n%r = select ${M} %q, ${T} %c, ${T} %b`);
  const two = `%p = icmp slt ${T} %a, %b\n%q = icmp uge ${T} %a, %c`;
  for (const op of ["and", "or", "xor"])
    yield one(`${op} conditions`, `${two}\n%m = ${op} ${M} %p, %q\n%r = select ${M} %m, ${T} %c, ${T} %b`);
  for (const op of ["zext", "sext"]) yield one(`${op} condition`, `${two}\n%r = ${op} ${M} %q to ${T}`);
  if (vectors === 1)
    yield one(
      "select conditions",
      `${two}\n%o = icmp ult ${T} %b, %c\n%m = select ${M} %o, ${M} %p, ${M} %q\n%r = sext ${M} %m to ${T}`,
    );
  yield one("logical and", `${two}\n%m = select ${M} %p, ${M} %q, ${M} zeroinitializer\n%r = sext ${M} %m to ${T}`);
  yield one("trunc to condition", `%q = trunc ${T} %a to ${M}\n%r = select ${M} %q, ${T} %c, ${T} %b`);
  const scrambled = mask(range(lanes, (lane) => (lane * 7 + 3) % (2 * lanes)));
  yield one(
    "shuffle conditions",
    `${two}\n%m = shufflevector ${M} %p, ${M} %q, ${scrambled}\n%r = sext ${M} %m to ${T}`,
  );
  const asResult = shape(32, 1).splat("r", "%x");
  for (const [count, first] of [
    [4, 0],
    [4, 20],
    [32, lanes - 32],
  ]) {
    const some = `${two}\n%m = shufflevector ${M} %q, ${M} poison, ${mask(range(count, (lane) => first + lane))}`;
    const number =
      count === 32 ? "%x = bitcast <32 x i1> %m to i32" : "%n = bitcast <4 x i1> %m to i4\n%x = zext i4 %n to i32";
    yield one(`bits ${count} ${first}`, `${some}\n${number}\n${asResult}`, "<32 x i32>", 128);
  }
  for (const first of [0, lanes - 32]) {
    const part = `${two}\n%m = shufflevector ${M} %q, ${M} poison, ${mask(range(32, (lane) => first + lane))}`;
    if (lanes > 32)
      yield one(`part of a condition ${first}`, `${part}\n%r = sext <32 x i1> %m to <32 x i32>`, "<32 x i32>", 128);
  }
  const four = `${two}\n%m = shufflevector ${M} %q, ${M} poison, ${mask([3, 1, 20, 9])}\n%y = sext <4 x i1> %m to <4 x ${E}>`;
  yield one(
    "four lanes",
    `${four}\n%r = shufflevector <4 x ${E}> %y, <4 x ${E}> poison, ${mask(range(lanes, (lane) => lane % 4))}`,
  );
  const choices = `<${range(lanes, (lane) => `i1 ${lane % 3 === 0}`).join(", ")}>`;
  yield one("constant condition", `%r = select ${M} ${choices}, ${T} %a, ${T} %b`);
  yield one("splat", splat("r", "%e"));
  yield one("insert", `%r = insertelement ${T} %b, ${E} %e, i32 ${lanes - 3}`);
  yield one("extract", `%x = extractelement ${T} %b, i32 ${lanes - 3}\n%y = add ${E} %x, %e\n${splat("r", "%y")}`);
  for (const [offset, align] of [
    [0, 128],
    [256, 128],
    [3, 1],
    [128, 4],
  ]) {
    const at = (base) => `%p = getelementptr i8, ptr ${base}, i32 ${offset}`;
    yield one(`load ${offset}`, `${at("%in")}\n%r = load ${T}, ptr %p, align ${align}`);
    yield one(
      `store ${offset}`,
      `${at("%out")}\nstore ${T} %b, ptr %p, align ${align}\n%r = load ${T}, ptr %out, align 128`,
    );
  }
  const other = (factor) => `<${lanes} x i${bits * factor}>`;
  if (vectors === 1 && bits < 32)
    for (const op of ["zext", "sext"]) yield one(op, `%r = ${op} ${T} %b to ${other(2)}`, other(2), 2 * size);
  if (vectors === 2 && bits > 8) yield one("trunc", `%r = trunc ${T} %b to ${other(0.5)}`, other(0.5), size / 2);
  if (vectors === 2 && bits > 8) {
    const narrow = `%x = trunc ${T} %a to ${other(0.5)}\n%y = trunc ${T} %b to ${other(0.5)}`;
    yield one(
      "narrow condition",
      `${narrow}\n%q = icmp slt ${other(0.5)} %x, %y\n%r = select ${M} %q, ${T} %c, ${T} %b`,
    );
    yield one(
      "wide condition",
      `${narrow}\n%q = icmp slt ${T} %a, %c\n%r = select ${M} %q, ${other(0.5)} %x, ${other(0.5)} %y`,
      other(0.5),
      128,
    );
  }
  const part = (count, first) => `shufflevector ${T} %b, ${T} poison, ${mask(range(count, (lane) => first + lane))}`;
  const half = `<${lanes / 2} x ${E}>`;
  if (vectors === 2)
    for (const first of [0, 5, lanes / 2]) yield one(`half ${first}`, `%r = ${part(lanes / 2, first)}`, half, 128);
  const joined = `shufflevector ${half} %x, ${half} %y, ${mask(range(lanes, (lane) => lane))}`;
  yield one("halves", `%x = ${part(lanes / 2, lanes / 2)}\n%y = ${part(lanes / 2, 0)}\n%r = ${joined}`);
}

function* intrinsics() {
  const words = SHAPES[4];
  const { T, constant } = words;
  const [Q, P] = ["<128 x i1>", SHAPES[5].T];
  const call = (type, name, ...args) => `call ${type} @llvm.hexagon.V6.${name}.128B(${args.join(", ")})`;
  const [a, b, c] = ["a", "b", "c"].map((name) => `${T} %${name}`);
  const one = (...args) => define(words, ...args);
  const condition = `%q = ${call(Q, "vandvrt", c, "i32 16843009")}`;
  yield one("vror", `%r = ${call(T, "vror", b, "i32 %s")}`);
  for (const name of ["valignb", "vlalignb"]) {
    for (const amount of ["%s", 3, 77]) yield one(`${name} ${amount}`, `%r = ${call(T, name, a, b, `i32 ${amount}`)}`);
    yield one(`${name}i`, `%r = ${call(T, `${name}i`, a, b, "i32 5")}`);
  }
  for (const name of ["lo", "hi"])
    yield one(name, `%p = ${call(P, "vcombine", b, c)}\n%r = ${call(T, name, `${P} %p`)}`);
  for (const name of ["vaddcarry", "vsubcarry", "vaddcarryo", "vsubcarryo"]) {
    const S = `{ ${T}, ${Q} }`;
    yield one(
      name,
      `${condition}
      %both = ${call(S, name, a, b, ...(name.endsWith("o") ? [] : [`${Q} %q`]))}
      %sum = extractvalue ${S} %both, 0
      %carry = extractvalue ${S} %both, 1
      %next = ${call(S, "vaddcarry", `${T} %sum`, c, `${Q} %carry`)}
      %r = extractvalue ${S} %next, 0`,
    );
  }
  const region = `%from = ptrtoint ptr %in to i32\n%o = and ${b}, ${constant(() => 0x1fc)}\n%p = ${call(P, "vcombine", `${T} %o`, `${T} %o`)}`;
  for (const [name, offsets] of [
    ["w", `${T} %o`],
    ["h", `${T} %o`],
    ["hw", `${P} %p`],
  ]) {
    for (const q of ["", "q"]) {
      const gather = call(
        "void",
        `vgatherm${name}${q}`,
        "ptr %out",
        ...(q ? [`${Q} %q`] : []),
        "i32 %from",
        "i32 511",
        offsets,
      );
      yield one(`gather ${name}${q}`, `${condition}\n${region}\n${gather}\n%r = load ${T}, ptr %out, align 128`);
    }
  }
}

/** Long enough to need many tables and registers. */
export function randomPrograms(count, seed) {
  const random = seeded(seed);
  return range(count, (index) => {
    const type = SHAPES[random(SHAPES.length)];
    const { T, M, lanes, constant } = type;
    const values = ["%a", "%b", "%c"];
    const any = () => values.at(-1 - random(3));
    const steps = [
      () => `${["add", "sub", "xor", "mul"][random(4)]} ${T} ${any()}, ${any()}`,
      () => `add ${T} ${any()}, ${constant(() => random(100))}`,
      () => `load ${T}, ptr ${["%in", "%out"][random(2)]}, align 128`,
      (name) => `select ${M} ${name}.q, ${T} ${any()}, ${T} ${any()}`,
      () => {
        const [start, step] = [random(lanes), 1 + random(3)];
        return `shufflevector ${T} ${any()}, ${T} ${any()}, ${mask(range(lanes, (lane) => (start + lane * step) % (2 * lanes)))}`;
      },
    ];
    const body = range(4 + random(30), (at) => {
      const name = `%v${at}`;
      const store = random(6) === 0 ? `store ${T} ${any()}, ptr %out, align 128` : "";
      const lines = `${store}\n${name}.q = icmp ult ${T} ${any()}, ${any()}\n${name} = ${steps[random(steps.length)](name)}`;
      values.push(name);
      return lines;
    });
    return define(type, `program ${index}`, `${body.join("\n")}\n%r = xor ${T} ${values.at(-1)}, ${values.at(-2)}`);
  });
}

/** Its shuffles come round again, and have more conditions between them than there are registers for. */
export function repeatedShuffles(count) {
  const type = shape(32, 1);
  const { T, lanes } = type;
  const body = range(count, (at) => {
    const choice = range(lanes, (lane) => (lane % (3 + (at % 7)) === 1 ? lanes + lane : lane));
    const value = at === 0 ? "%a" : `%v${at - 1}`;
    return `%s${at} = shufflevector ${T} ${value}, ${T} %b, ${mask(choice)}\n%v${at} = add ${T} %s${at}, %c`;
  });
  return define(type, `repeated shuffles ${count}`, `${body.join("\n")}\n%r = xor ${T} %v${count - 1}, %a`);
}

/** Shuffles of shuffles, through values of any number and size of lanes. */
export function shuffleChains(count, seed) {
  const random = seeded(seed);
  return range(count, (index) => {
    const type = SHAPES[random(SHAPES.length)];
    let [bits, lanes, operands] = [type.bits, type.lanes, ["%b", "%a"]];
    const lines = [];
    const current = () => `<${lanes} x i${bits}>`;
    const step = (name, line) => {
      lines.push(...[0, 1].map((side) => `%${name}.${side} = ${line(side)}`));
      operands = [0, 1].map((side) => `%${name}.${side}`);
    };
    const shuffle = (name, size) => {
      const count = (8 * size) / bits;
      step(name, () => {
        const [start, stride] = [random(2 * lanes), random(4)];
        const chosen = range(count, (lane) =>
          stride === 0 ? random(2 * lanes) : (start + lane * stride) % (2 * lanes),
        );
        return `shufflevector ${current()} ${operands[0]}, ${current()} ${operands[1]}, ${mask(chosen)}`;
      });
      lanes = count;
    };
    const cast = (name, to) => {
      const count = (lanes * bits) / to;
      step(name, (side) => `bitcast ${current()} ${operands[side]} to <${count} x i${to}>`);
      [bits, lanes] = [to, count];
    };
    for (let left = 1 + random(5); left > 0; left--) {
      shuffle(`s${left}`, [8, 24, 64, 96, 128, 192, 256][random(7)]);
      cast(`c${left}`, 8 << random(3));
    }
    cast("back", type.bits);
    shuffle("last", type.size);
    return define(type, `chain ${index}`, `${lines.join("\n")}\n%r = sub ${type.T} ${operands.join(", ")}`);
  });
}

export const OPERATIONS = SHAPES.flatMap((type) => [...onLanes(type)]);
export const INTRINSICS = [...intrinsics()];
