// Many turns of an `each` at once must give what one turn after another gives. QEMU has no 64-byte vectors to check.
import test from "ava";
import codec from "tdgen/hexagon/hexagonv67";
import semantics from "tdgen/hexagon/semantics";
import { Emulator, loadFlatBinary } from "tdgen/runtime/emulator";
import { xorshift } from "../support/random.js";
import { caseOf, SCRATCH } from "./support/hexagon-cases.js";
import { rowsThatRun } from "./support/hexagon-program.js";

/** A turn that may call the host runs by itself. */
function withNotices(value) {
  if (!Array.isArray(value)) return value?.body ? { ...value, body: withNotices(value.body) } : value;
  return [...value.map(withNotices), ...(value[0] === "each" ? [["notify", ["text", "turn"]]] : [])];
}
const singly = {
  ...semantics,
  instructions: withNotices(semantics.instructions),
  functions: Object.fromEntries(Object.entries(semantics.functions).map(([name, each]) => [name, withNotices(each)])),
};
const EDGES = [0, 1, 0x7f, 0x80, 0xff, 0xff];

/** The registers and the scratch memory after a run from a random state. */
function outcome(code, table, processor, seed) {
  const { below, pick } = xorshift(seed);
  const emulator = new Emulator(codec, table, { processor, memoryCap: SCRATCH + 1024 });
  const thread = loadFlatBinary(emulator, code);
  const memory = emulator
    .memory()
    .contents(emulator.memory().areas[0])
    .subarray(SCRATCH - 1024);
  const vectors = [thread.bytes("v", 0, 10), thread.bytes("q", 0, 4), memory];
  for (const bytes of vectors) bytes.set(bytes.map(() => (below(2) ? pick(EDGES) : below(256))));
  for (let index = 0; index < 10; index++) thread.set("r", index, below(2 ** 32));
  for (let index = 0; index < 4; index++) thread.set("p", index, below(256));
  thread.set("r", 20, SCRATCH);
  emulator.run(thread);
  return [...vectors, thread.bytes("r", 0, 32)].map((bytes) => Buffer.from(bytes).toString("hex"));
}

// An offset that the cases give an access counts vectors of 128 bytes.
const rows = rowsThatRun(codec, semantics).filter(([, , , record]) => /^V6_(?!.*_ai$)/.test(record));
/** One row in so many is tried. With FUZZ_RUNS all are, and it is the seed. */
const STRIDE = process.env.FUZZ_RUNS ? 1 : 6;

for (const [phase, processor] of ["hexagonv67", "hexagonv67_64b"].entries()) {
  test(`${processor}: vectorised code gives what single turns give`, (t) => {
    const random = xorshift(Number(process.env.FUZZ_RUNS ?? 1));
    for (const [seed, row] of rows.entries()) {
      if ((seed + phase) % STRIDE !== 0) continue;
      const text = caseOf(codec, row, random);
      const [fast, slow] = [semantics, singly].map((table) =>
        outcome(codec.assemble(text).bytes, table, processor, seed + 1),
      );
      t.deepEqual(fast, slow, text);
    }
  });
}
