// Random ALU and control-flow instructions that Intel's finalizer takes, from a seed.
import fc from "fast-check";

const INTEGERS = ["ud", "d", "uw", "w", "ub", "b"];
const TYPES = [...INTEGERS, "f", "hf", "df", "uq", "q", "bf"];
const EDGES = [
  0, 1, 5, 0x7f, 0x80, 0xff, 0x7fff, 0x8000, 0xffff, 0x10000, 0x7fffffff, 0x80000000, 0xbf800000, 0xffff8000,
  0xffffffff,
];
const WIDTHS = { uw: 16, w: 16, hf: 16, ub: 8, b: 8 };

const UNARY = "frc lzd rndd rnde rndu rndz mov".split(" ");
const MATH = "cos exp inv log rsqrt sin sqrt".split(" ");
const BINARY = "add avg dp2 dp3 dp4 dph mul mulh plane sad2 sel".split(" ");

export function randomKernel(platform, count, seed) {
  const numbers = fc.sample(fc.noBias(fc.nat(2 ** 30)), { seed, numRuns: 9973 });
  let drawn = 0;
  // The sample is walked with a stride that changes each time round, so that long kernels do not repeat.
  const below = (limit) => numbers[(++drawn * (1 + (Math.floor(drawn / 9973) % 9972))) % 9973] % limit;
  const pick = (...choices) => choices[below(choices.length)];
  const level = ["skl", "tgllp", "dg2", "pvc"].indexOf(platform);
  let lanes = 1;
  let labels = 0;

  const place = (type) => `${type.toUpperCase()}${below(2)}(${below(3)},${below(4)})`;
  const pointer = () => `r[A0(${below(4)}),${pick(0, 4, -8, 64)}]`;
  const region = () =>
    pick(
      "<0;1,0>",
      "<1;1,0>",
      "<2;1,0>",
      `<${Math.min(lanes, 8)};${Math.min(lanes, 8)},1>`,
      `<0;${Math.min(lanes, 4)},${below(2)}>`,
    );
  const result = (type) =>
    below(8) > 0 || type === "bf" ? `${place(type)}<${pick(1, 1, 2, 4)}>` : `${pointer()}<${pick(1, 2)}>:${type}`;
  function immediate(type) {
    const bits =
      BigInt(pick(...EDGES, below(2 ** 30))) |
      (/q|df/.test(type) ? BigInt(pick(0, 0, 1, 0x40090000, 0xffffffff)) << 32n : 0n);
    const kept = BigInt.asUintN(WIDTHS[type] ?? 64, bits);
    // Intel's parser passes a float through a double, which changes a signalling NaN.
    return `0x${(type === "f" && (kept & 0x7f800000n) === 0x7f800000n ? 0x3f800000n : kept).toString(16)}:${type}`;
  }
  function source(type, modifiers = ["(-)", "(abs)", "(-abs)"]) {
    const modifier = below(3) === 0 ? pick(...modifiers) : "";
    const kind = type === "bf" ? 9 : below(10);
    if (kind < 2) return immediate(below(8) > 0 || /q|df|hf/.test(type) ? type : type === "f" ? "vf" : pick("v", "uv"));
    return kind === 2
      ? `${modifier}${pointer()}${pick(region(), "<1,0>")}:${type}`
      : `${modifier}${place(type)}${region()}`;
  }
  const flag = () => `P${pick(1, 8, 16, 32)}`;
  const predicate = () => (below(3) > 0 ? "" : `(${pick("", "!")}${flag()}${pick("", "", ".any", ".all")}) `);
  function exec(size = pick(1, 2, 4, 8, 16, 32)) {
    lanes = size;
    const step = Math.max(1, size / 4);
    return `(M${1 + step * below(8 / step)}${pick("", "", "_NM")}, ${size})`;
  }
  const sat = () => pick("", "", ".sat");
  const sources = (n, types, modifiers) => Array.from({ length: n }, () => source(pick(...types), modifiers)).join(" ");
  const alu = (name, n, types, modifiers) =>
    `${predicate()}${name}${sat()} ${exec()} ${result(pick(...types))} ${sources(n, types, modifiers)}`;
  function logic(name, n) {
    const text = alu(name, n, INTEGERS, ["(-)", "(abs)", "(-abs)", "(~)"]);
    return ["shl", "shr", "asr"].includes(name) ? text : text.replace(".sat", "");
  }
  const scalar = (type) => pick(`${place(type)}<0;1,0>`, `(-)${place(type)}<0;1,0>`, `0x${below(2)}:${type}`);
  const forward = (branch) => `${branch} L${labels}\nL${labels++}:`;
  const relation = () => pick("eq", "ne", "gt", "ge", "lt", "le");
  const matrix = () => `${pick("F0", "UW0", "W1", "D0")}.${pick(0, 64, 128)}`;

  const makers = [
    () => alu(pick(...UNARY), 1, TYPES),
    () => alu(pick(...BINARY), 2, TYPES),
    () => alu(pick(...BINARY), 2, TYPES),
    () => `line ${exec()} ${result("f")} ${place("f")}<0;1,0> ${source("f")}`,
    () =>
      alu(
        pick("mad", "lrp", "sad2add", "madw", ...(level > 0 ? ["dp4a"] : []), ...(level > 1 ? ["add3"] : [])),
        3,
        TYPES,
      ),
    () => alu(pick(...MATH), 1, ["f", "hf"]),
    () => alu(pick("div", "pow"), 2, ["f", "hf"]),
    () => alu(pick("div", "mod"), 2, INTEGERS),
    () => `${predicate()}${pick("addc", "subb")} ${exec()} ${result("ud")} ${result("ud")} ${sources(2, ["ud"])}`,
    () => logic(pick("and", "or", "xor", "shl", "shr", "asr", ...(level > 0 ? ["rol", "ror"] : [])), 2),
    () => logic(pick("not", "cbit", "fbh", "fbl", "bfrev"), 1),
    () => (below(2) ? logic("bfe", 3) : logic("bfi", 4)),
    () =>
      below(4)
        ? `${pick("and", "or", "xor")} ${exec()} ${flag()} ${flag()} ${flag()}`
        : `not ${exec()} ${flag()} ${flag()}`,
    () => `cmp.${relation()} ${exec()} ${pick(flag(), `${place(pick(...TYPES))}<1>`)} ${sources(2, TYPES)}`,
    () => `${pick("min", "max")}${sat()} ${exec()} ${result(pick(...TYPES))} ${sources(2, TYPES)}`,
    () => `setp ${exec()} P32 ${source(pick(...INTEGERS))}`,
    () => pick(`mov (M1_NM, 1) ${result("ud")} ${flag()}`, `mov ${exec()} A0(${below(4)})<1> ${source("uw")}`),
    () =>
      `movs ${exec(1)} ${pick(`T6(${below(2)}) ${source("d")}`, `${place("w")}<1> ${pick("T6(1)", "S0(0)", "%slm(0)", "%bss(0)")}`)}`,
    () =>
      `addr_add ${exec()} A0(${below(4)})<1> ${pick("&D0", `&UW1[${2 * below(99)}]`, `A0(1)<${pick(1, 2)}>`)} ${pick(immediate("uw"), immediate("w"), `${place("uw")}<0;1,0>`)}`,
    () => `faddr ${pick("callee", "INTEL_PATCH_PRIVATE_MEMORY_SIZE")} ${place(pick("d", "uq", "q"))}<1>`,
    () => {
      const call = `${predicate()}${pick("fcall", "ifcall")} ${exec()}`;
      return pick(
        forward(pick(`${predicate()}goto ${exec()}`, `(${flag()}) jmp (M1, 1)`)),
        `${call} ${call.includes("ifcall") ? scalar("ud") : "callee"} ${below(4)} ${below(4)}`,
        `switchjmp (M1, 1) ${scalar(pick("ub", "w"))} (L${labels}, L${labels})\nL${labels++}:`,
      );
    },
  ];
  if (level > 1) {
    const precisions = () => pick("bf.bf", "hf.hf", "s8.u8", "u4.s8");
    makers.push(
      () => alu(`bfn.x${below(256).toString(16)}`, 3, INTEGERS),
      () => `(${flag()}) add3.o ${exec()} ${result("d")} ${sources(3, ["d", "uw"])}`,
      () =>
        `${level === 2 ? pick("dpas", "dpasw") : "dpas"}.${precisions()}.8.${1 + below(8)} (M1, ${level === 2 ? 8 : 16}) ${matrix()} ${pick(matrix(), "%null.0")} UD0.0 UD1(${below(2)},0)`,
    );
  }
  if (level > 2)
    makers.push(() =>
      pick(
        `fcvt ${exec()} ${place("ub")}<1> ${place("hf")}<1;1,0>`,
        `srnd ${exec()} ${result("hf")} ${place("f")}<1;1,0> ${place("f")}<0;1,0>`,
      ),
    );

  const body = Array.from({ length: count }, () => pick(...makers)());
  return [
    '.version 4.1\n.kernel "random"',
    ...TYPES.flatMap((type) =>
      [0, 1].map((n) => `.decl ${type.toUpperCase()}${n} v_type=G type=${type} num_elts=512 align=GRF`),
    ),
    ".decl A0 v_type=A num_elts=16",
    ...[1, 8, 16, 32].map((size) => `.decl P${size} v_type=P num_elts=${size}`),
    ".decl S0 v_type=S num_elts=1\n.decl T6 v_type=T num_elts=2",
    `.kernel_attr Target="${seed % 2 === 0 ? "cm" : "3d"}"`,
    '.function "main"\nmain:',
    ...body,
    "ret (M1, 1)\n",
  ].join("\n");
}
