// Random C kernels whose work-items take different branches and leave loops on different trips. The same source
// builds for the host, where `main` prints what each kernel writes.
import { range, xorshift } from "../../support/random.js";

/** Not a whole number of waves. */
export const ITEMS = 100;
/** The words that each work-item writes. */
export const WORDS = 4;
export const SCALARS = [5, 0x9e3779b9];
export const INPUT = Uint32Array.from(range(128), (at) => Math.imul(at + 1, 0x85ebca6b) ^ (at * at * 40503));

const DEAD_ENDS = [
  "__builtin_trap();",
  "{ o[1] = 0; __builtin_trap(); }",
  "while (1) o[2] += *(volatile GLOBAL word *)o;",
];

const HEADER = `
typedef unsigned word;
typedef unsigned long long wide;
#define APART static __attribute__((noinline))
#ifdef __AMDGPU__
#define GLOBAL __attribute__((address_space(1)))
#define KERNEL(name) __attribute__((amdgpu_kernel)) void name(GLOBAL word *out, GLOBAL const word *restrict in, word p, word q)
#define ITEM __builtin_amdgcn_workitem_id_x()
#else
#define GLOBAL
#define KERNEL(name) void name(word *out, const word *in, word p, word q)
static word ITEM;
int printf(const char *, ...);
#endif
`;

/** `features` may have `arrays`, `calls`, `deadEnds`, `tangles` and `pressure`, which needs more registers than there are. */
export function randomKernels(seeds, features = {}) {
  return withHost(seeds, seeds.map((seed) => new KernelWriter(seed, features).kernel()).join("\n"));
}

/** `kernels` has a KERNEL(kN) for each of the numbers. */
export function withHost(numbers, kernels) {
  const runs = numbers.map((number) => `run(k${number});`).join(" ");
  return `${HEADER}${kernels}
#ifndef __AMDGPU__
static void run(void (*kernel)(word *, const word *, word, word)) {
  static const word in[] = {${INPUT.join("u,")}u};
  word out[${ITEMS * WORDS}] = {0};
  for (ITEM = 0; ITEM < ${ITEMS}; ITEM++) kernel(out, in, ${SCALARS.join("u, ")}u);
  for (int at = 0; at < ${ITEMS * WORDS}; at++) printf("%u ", out[at]);
  printf("\\n");
}
int main(void) { ${runs} }
#endif
`;
}

/** Variables whose names start with u begin the same for all work-items, and are only computed from each other. */
class KernelWriter {
  constructor(seed, features) {
    Object.assign(this, xorshift(seed + 1), { seed, features, helpers: [], count: 0 });
  }

  kernel() {
    for (let count = this.features.calls ? 1 + this.below(3) : 0; count > 0; count--) this.helpers.push(this.helper());
    const body = this.body(`o[0] = SUM; return;`, 6 + this.below(20));
    return `${this.helpers.map(({ text }) => text).join("")}KERNEL(k${this.seed}) {
  word id = ITEM; GLOBAL word *o = out + ${WORDS} * id;
${body}}\n`;
  }

  helper() {
    const name = `f${this.seed}_${this.helpers.length}`;
    const extra = range(this.pick([0, 0, 2, 30]), (at) => `e${at}`);
    const parameters = [
      "GLOBAL word *o",
      "GLOBAL const word *in",
      "word *cell",
      ...["p", "q", ...extra].map((each) => `word ${each}`),
    ];
    const start = `word id = ITEM + *cell${extra.map((each, at) => ` + ${each} * ${2 * at + 3}`).join("")};`;
    const body = this.body("*cell ^= v0; return SUM;", 3 + this.below(8));
    return { name, extra, text: `APART word ${name}(${parameters.join(", ")}) {\n${start}\n${body}}\n` };
  }

  body(leave, size) {
    const [uniform, divergent] = this.features.pressure
      ? this.pick([
          [4, 280],
          [130, 5],
          [60, 60],
        ])
      : [3, 4];
    this.uniform = range(uniform, (at) => `u${at}`);
    this.divergent = range(divergent, (at) => `v${at}`);
    this.left = size;
    const all = [...this.uniform, ...this.divergent, "b0", "b1", "(word)w", "(word)(w >> 32)", "cell0"];
    this.leave = `{ ${leave.replace("SUM", all.map((each, at) => `${each} * ${2 * at + 1}u`).join(" + "))} }`;
    const pressed = this.features.pressure;
    const lines = [
      ...this.uniform.map(
        (each, at) => `word ${each} = ${pressed ? `in[${at % 128}] + q * ${at}` : this.pick(["p", "q", "in[3]"])};`,
      ),
      ...this.divergent.map((each, at) => `word ${each} = ${at > 0 ? `in[(id + ${at}) & 127] + ${at}` : "id"};`),
      "_Bool b0 = 0, b1 = id & 1; wide w = q; word cell0 = p;",
      this.features.arrays
        ? "word a[16]; unsigned char c[8]; for (word i = 0; i < 16; i++) a[i] = c[i & 7] = id * i;"
        : "",
    ];
    while (this.left > 0) lines.push(this.statement({ depth: 0, counters: [], labels: [] }));
    const stir = (names) => names.map((each, at) => `${each} += ${names[(at + 1) % names.length]} >> 3;`).join(" ");
    if (pressed)
      lines.push(
        `for (word i = 0; i <= (p & 3); i++) { ${stir(this.uniform)} if (v0 & 2) { ${stir(this.divergent)} } }`,
      );
    return `${lines.join("\n")}\n${this.leave}\n`;
  }

  value(place, isUniform, depth = 2) {
    const { pick, below } = this;
    if (depth === 0 || below(4) === 0) {
      const counters = place.counters.length > 0 && below(3) === 0;
      return pick(counters ? place.counters : isUniform || below(4) === 0 ? this.uniform : this.divergent);
    }
    const inner = () => this.value(place, isUniform, depth - 1);
    return pick([
      () => `(${inner()} ${pick([..."++-^^|&*"])} ${inner()})`,
      () => `(${inner()} ${pick([..."+^*"])} ${below(200)}u)`,
      () => `(${inner()} >> ${1 + below(9)})`,
      () => `in[${inner()} & 127]`,
      () => `(${this.test(place, isUniform, depth - 1)} ? ${inner()} : ${inner()})`,
      () => (this.features.arrays && !isUniform ? pick([`a[${inner()} & 15]`, `c[${inner()} & 7]`]) : inner()),
    ])();
  }

  test(place, isUniform = this.below(3) === 0, depth = 1) {
    const { pick, below } = this;
    const value = () => this.value(place, isUniform, depth);
    return pick([
      () => `(${value()} & ${1 << below(6)})`,
      () => `((${value()} & ${pick([3, 7, 63])}) == 1)`,
      () => `(${value()} < ${value()})`,
      () => (isUniform ? `(${value()} > 9)` : pick(["b0", "!b1", "(v0 < 64)", "(v0 > 31)"])),
      () =>
        depth > 0
          ? `(${this.test(place, isUniform, 0)} ${pick(["&&", "||"])} ${this.test(place, isUniform)})`
          : "(p > 4)",
    ])();
  }

  block(place) {
    const inner = { ...place, depth: place.depth + 1 };
    return `{\n${range(1 + this.below(3), () => this.statement(inner)).join("\n")}\n}`;
  }

  statement(place) {
    const { pick, below, features } = this;
    const value = (isUniform = false) => this.value(place, isUniform);
    const simple = [
      () => `${pick(this.divergent)} ${pick(["=", "+=", "^="])} ${value()};`,
      () => `${pick(this.uniform)} ${pick(["=", "+="])} ${value(true)};`,
      () => `b${below(2)} = ${pick([this.test(place), "1", "0"])};`,
      () => `o[${1 + below(WORDS - 1)}] += ${value(below(2) === 0)};`,
      () => `w = w * 5 + ${value(below(2) === 0)};`,
      () => `{ word t = v1; v1 = v2; v2 = t; }`,
    ];
    if (features.deadEnds) simple.push(() => `if (${value(below(3) === 0)} == 123456789u) ${pick(DEAD_ENDS)}`);
    if (features.arrays) simple.push(() => `${pick(["a", "c"])}[${value(below(2) === 0)} & 7] += ${value()};`);
    if (this.helpers.length > 0 && place.counters.length < 2)
      simple.push(
        () => this.call(place),
        () => this.call(place),
      );
    if (this.left-- <= 0 || place.depth > 4 || below(5) < 2) return pick(simple)();
    const exits = [this.leave, ...place.labels.flatMap((each) => [`goto ${each};`, `goto ${each};`])];
    if (place.counters.length > 0) exits.push("break;", "break;", "continue;", "continue;");
    const loop = () => (place.counters.length < 3 ? this.loop(place) : pick(simple)());
    return pick([
      () => `if (${this.test(place)}) ${this.block(place)}`,
      () => `if (${this.test(place)}) ${this.block(place)} else ${this.block(place)}`,
      () => `if (${this.test(place)} && ${this.test(place)}) { ${pick(simple)()} ${pick(exits)} }`,
      () => `if (${this.test(place)}) ${place.depth > 0 ? pick(exits) : pick(simple)()}`,
      () => this.choice(place),
      loop,
      loop,
    ])();
  }

  call(place) {
    const { name, extra } = this.pick(this.helpers);
    const args = ["p", "q", ...extra].map(() => this.value(place, this.below(2) === 0, 1));
    return `${this.pick(this.divergent)} += ${name}(o, in, &cell0, ${args.join(", ")});`;
  }

  loop(place) {
    const [counter, label] = [`i${this.count}`, `past${this.count++}`];
    const bound = `(${this.value(place, this.below(3) === 0)} & 7)`;
    const body = this.block({ ...place, counters: [...place.counters, counter], labels: [...place.labels, label] });
    const loop = this.pick([
      `for (; ${counter} < n; ${counter}++) ${body}`,
      `do ${body} while (++${counter} < n);`,
      `while (++${counter} < 6 && ${this.test(place)}) ${body}`,
      ...(this.features.tangles ? [this.tangle(place, counter, body)] : []),
    ]);
    const kept = this.pick([...this.uniform, ...this.divergent]);
    return `{ word ${counter} = 0, n = ${bound};\n${loop}\n${this.statement(place)}\n${label}: ${kept} += ${counter}; }`;
  }

  /** A loop with a second entry. */
  tangle(place, counter, body) {
    const rest = `into_${counter}: ${this.pick(this.divergent)} += ${this.value(place, false)};`;
    return `if (${this.test(place)}) goto into_${counter};\ndo { ${body} ${rest} } while (++${counter} < n);`;
  }

  choice(place) {
    const cases = range(2 + this.below(5), (at) => `case ${at}: ${this.block({ ...place, depth: place.depth + 2 })}`);
    const body = cases.map((each) => (this.below(4) > 0 ? `${each} break;` : each)).join("\n");
    return `switch (${this.value(place, this.below(3) === 0)} & 7) {\n${body}\n}`;
  }
}
