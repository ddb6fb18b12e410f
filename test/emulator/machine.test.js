// The emulator on a description with lanes, packets and wide vectors.
import test from "ava";
import fc from "fast-check";
import { guestFault } from "tdgen/runtime/emulator";
import { machineOf, valuesOf } from "./support/machine.js";

/** What a bundle hook would do: join instructions into packets. */
function inPackets(codec) {
  function decodePacket(bytes, _, address) {
    const instructions = [];
    do instructions.push(codec.decode(bytes, 8 * instructions.length, address + 8 * instructions.length));
    while (instructions.at(-1)?.operands.more);
    const marks = instructions.at(-1)?.operands.loop ? ["loop"] : [];
    return instructions.at(-1) && { address, size: 8 * instructions.length, instructions, marks };
  }
  const print = ({ instructions }) => instructions.map((each) => codec.print(each)).join("; ");
  return { instructionSet: codec.instructionSet, bundler: { packets: {} }, decodePacket, print };
}

const load = await machineOf("test/emulator/small.td", "small", inPackets);
const lanesOf = (thread, index) => Array.from({ length: 8 }, (_, lane) => Number(thread.get("v", index, lane)));

function run(text, options) {
  const loaded = load(text.replaceAll(";", "\n"), options);
  loaded.emulator.run(loaded.thread);
  return loaded.thread;
}

test("a zero register, an alias, a pair and a register picked by number", (t) => {
  const thread = run(
    "addi r0, r0, 5; addi r1, r0, -3; addi r2, r0, 4; mull r[4:5], r1, r2; addi r29, r0, 1; pick r3, r2, r2",
  );
  t.deepEqual(valuesOf(thread, "r", 6), [0, 2 ** 32 - 3, 4, 2 ** 32 - 12, 77, 2 ** 32 - 1]);
  t.is(thread.get("r", 30), 0xfffffffen);
});

test("a packet reads before it writes, and a new value may come from later in it", (t) => {
  const start = "addi r1, r0, 6; addi r2, r0, 3;";
  t.deepEqual(valuesOf(run(`${start} add r1, r2, r0 more; add r2, r1, r0`), "r", 3), [0, 3, 6]);
  t.deepEqual(valuesOf(run(`${start} add r2, r1.new, r1 more; addi r1, r1, 10`), "r", 3), [0, 16, 22]);
  t.is(run(`${start} add r4, r3.new, r0 more; meet r3, r1, r0 more; meet r3, r2, r0`).get("r", 4), 2n);
});

test("the first jump of a packet counts, and the rest of it still runs", (t) => {
  const thread = run("blt r0, r31, a more; blt r0, r31, b more; addi r1, r0, 1; b: addi r2, r0, 1; a: addi r3, r0, 1");
  t.deepEqual(valuesOf(thread, "r", 4), [0, 1, 0, 1]);
});

test("a mark ends a hardware loop", (t) => {
  t.is(run("addi r1, r0, 1000; repeat r1, top; top: addi r2, r2, 3 loop; addi r2, r2, 1").get("r", 2), 3001n);
});

test("lanes follow the mask, and read each other's old values", (t) => {
  t.deepEqual(lanesOf(run("lane v0; vadd v0, v0, r0 turn:7"), 0), [7, 0, 1, 2, 3, 4, 5, 6]);
  const thread = run(
    "lane v0; addi r1, r0, 3; vless r29, v0, r1; vadd v0, -v0, r1; addi r2, r0, -1; vless r2, r1, r31",
  );
  t.deepEqual(lanesOf(thread, 0), [3, 2, 1, 3, 4, 5, 6, 7]);
  t.is(thread.get("r", 2), 7n);
});

test("modifiers apply at the instruction's type", (t) => {
  const { emulator, thread } = load("vfadd v0, r1, -r2\nvfadd v1, r1, -r2 sat");
  thread.set("r", 1, 0x40400000);
  thread.set("r", 2, 0x3f000000);
  emulator.run(thread);
  t.deepEqual([thread.get("v", 0, 5), thread.get("v", 1, 5)], [0x40200000n, 0x3f800000n]);
});

test("wide vectors by elements, with results that last for one packet", (t) => {
  const thread = run("iota w0; flip w0, w0; flip w1, w0 more; once w0");
  t.deepEqual(
    [...thread.bytes("w", 0)],
    Array.from({ length: 64 }, (_, index) => 63 - index),
  );
  t.deepEqual([...thread.bytes("w", 1)], [...Array(62).fill(0), 0x0f, 0xff]);
});

test("threads pause and share buffers, and a lane that overruns one is named", (t) => {
  const { emulator, thread } = load("vatom v0, r[2:3], r0\nwait\nlane v1\nvatom v0, r[2:3], v1");
  const threads = [thread, emulator.newThread()];
  emulator.memory("global memory").map({ name: "the buffer", address: 2 ** 33, size: 8 });
  for (const each of threads) each.set("r", 3, 2);
  t.deepEqual(
    threads.map((each) => emulator.run(each)),
    ["barrier", "barrier"],
  );
  t.deepEqual(lanesOf(threads[1], 0), [8, 9, 10, 11, 12, 13, 14, 15]);
  const message = `error: the load of 4 bytes at 0x200000005 is past the end of the buffer (8 bytes at 0x200000000)
  note: in lane 5, at 0x18: vatom v0, r[2:3], v1`;
  t.like(
    t.throws(() => emulator.run(thread), { message }),
    { address: 24, lane: 5 },
  );
});

test("the host answers requests and checks instructions", (t) => {
  const { emulator, thread } = load("addi r1, r0, 4\nask r2, r1, r1\nwait\nxor r1, r1, r1");
  emulator.host = {
    requests: { sum: ([a, b]) => a + b },
    inspect: ({ record }) => (record === "XOR" ? () => guestFault("no") : undefined),
  };
  t.is(emulator.run(thread), "barrier");
  t.is(thread.get("r", 2), 8n);
  t.throws(() => emulator.run(thread), { message: "error: no\n  note: at 0x18: xor r1, r1, r1" });
});

for (const [text, message] of [
  [
    "store r0, r0, 8; add r1, r1, r1",
    "the store of 4 bytes at 0x8 changes code that has been reached, and code may not change itself\n  note: at 0x0: store r0, r0, 8",
  ],
  [
    "load r1, r0, -4",
    "the load of 4 bytes at 0xfffffffc is outside the guest's memory\n  note: at 0x0: load r1, r0, -4",
  ],
  ["jr r31", "there is no code at 0x1000000\n  note: at 0x1000000"],
  [".quad 255", "the bytes ff 00 00 00 00 00 00 00 start no instruction\n  note: at 0x0"],
  ["pick r1, r31, r0", "element 16777216 is asked for, and there are only 32\n  note: at 0x0: pick r1, r31, r0"],
  ["drop w0", "in the semantics of DROP, 'discard' is for a register that is forwarded\n  note: at 0x0: drop w0"],
  [
    "add v0, r0, r0",
    "in the semantics of ADD, v has a value for each lane: use it in 'lanes' or 'in_lane'\n  note: at 0x0: add v0, r0, r0",
  ],
])
  test(`'${text}' is a fault`, (t) => void t.throws(() => run(text), { message: `error: ${message}` }));

test("a trace shows registers, lanes and stores", (t) => {
  const lines = [];
  run("lane v1; addi r1, r0, 258; store r1, r1, 2", { trace: (line) => lines.push(line.replace(/ {2,}/, " | ")) });
  t.deepEqual(lines, [
    "0x0: lane v1 | v1 = [0x0, 0x1, 0x2, 0x3, 0x4, 0x5, 0x6, 0x7]",
    "0x8: addi r1, r0, 258 | r1 = 0x102",
    "0x10: store r1, r1, 2 | memory[0x104] = 02 01 00 00",
  ]);
});

test("recursion goes deeper than the engine's stack", (t) => {
  const thread = run(`addi r1, r0, 30000; call r5, down; call r0, end
    down: addi r31, r31, -4; store r5, r31, 0; addi r1, r1, -1; blt r1, r0, up; call r5, down
    up: addi r2, r2, 1; load r5, r31, 0; addi r31, r31, 4; jr r5; end:`);
  t.is(thread.get("r", 2), 30001n);
});

test("the limit on steps is exact in a long run", (t) => {
  const { emulator, thread } = load("top: addi r1, r1, 1\ncall r0, top", { maxSteps: 9_000_001 });
  t.throws(() => emulator.run(thread), {
    message: "error: stopped after 9000001 instructions, which is the limit\n  note: at 0x8: call r0, -1",
  });
  t.is(thread.get("r", 1), 4_500_001n);
});

test("random control flow gives what a plain interpreter does", (t) => {
  const LIMIT = 6000;
  const register = fc.integer({ min: 0, max: 5 });
  const line = fc.tuple(
    fc.constantFrom("addi", "addi", "addi", "xor", "bne", "blt", "call", "jr"),
    register,
    register,
    fc.nat(24),
  );
  const property = fc.property(fc.array(line, { minLength: 24, maxLength: 24 }), (program) => {
    const r = Array(7).fill(0);
    let [at, steps] = [0, 0];
    for (; at < program.length && steps < LIMIT; steps++) {
      const [name, d, a, n] = program[at++];
      if (name === "addi") r[d] = (r[a] + n - 9) | 0;
      if (name === "xor") r[d] ^= r[a];
      if (name === "call") r[6] = 8 * at;
      if (name === "call" || (name === "bne" && r[d] !== r[a]) || (name === "blt" && r[d] < r[a])) at = n;
      if (name === "jr") at = r[6] / 8;
      r[0] = 0;
    }
    const text = program.map(([name, d, a, n], index) => {
      const special = { addi: `r${d}, r${a}, ${n - 9}`, xor: `r${d}, r${d}, r${a}`, call: `r6, L${n}`, jr: "r6" };
      return `L${index}: ${name} ${special[name] ?? `r${d}, r${a}, L${n}`}\n`;
    });
    const { emulator, thread } = load(`${text.join("")}L24:`, { maxSteps: LIMIT });
    if (at < program.length) t.throws(() => emulator.run(thread), { message: /^error: stopped after 6000/ });
    else emulator.run(thread);
    t.deepEqual(
      [valuesOf(thread, "r", 7), emulator.instructions, thread.pc],
      [r.map((value) => value >>> 0), steps, 8 * at],
    );
  });
  fc.assert(property, { seed: 1, numRuns: 60, endOnFailure: true });
});
