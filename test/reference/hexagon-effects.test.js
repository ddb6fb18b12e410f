// Hexagon's effects against LLVM's description. LLVM_SOURCE is the llvm/ folder of its sources.
import test from "ava";
import { evaluate } from "tdgen";
import { hexagonv79 } from "tdgen/hexagon";
import { description } from "../llvm-descriptions/support/llvm.js";

/** LLVM's names for registers that have no number in theirs. It counts every branch as a write to pc, and we none. */
const REGISTERS = {
  ...{ SA0: "c0", LC0: "c1", SA1: "c2", LC1: "c3", USR: "c8", USR_OVF: "c8", GP: "c11", CS: "c12 c13", PC: "" },
  ...{ FRAMELIMIT: "c16", FRAMEKEY: "c17", GOSP: "g2", SGP0: "s0", SGP1: "s1", ELR: "s3", CCR: "s7", VTMP: "vtmp0" },
};

function theirs(def) {
  const registers = (field) =>
    def.defs(field).flatMap(({ name }) => (REGISTERS[name] ?? name.toLowerCase()).match(/\w+/g) ?? []);
  const flags = { mayLoad: "loads", mayStore: "stores", isBranch: "branches", isCall: "calls", isReturn: "returns" };
  return new Set([
    ...registers("Uses").map((name) => `reads ${name}`),
    ...registers("Defs").map((name) => `writes ${name}`),
    ...Object.keys(flags).flatMap((field) => (Number(def.get(field)) === 1 ? flags[field] : [])),
  ]);
}

/** What it does for some value of its operands. */
function ours({ reads = [], writes = [], flags = [], cases = [] }) {
  const named = (verb, list) => list.flatMap(({ file, index }) => (file ? `${verb} ${file}${index}` : []));
  const own = [...named("reads", reads), ...named("writes", writes), ...flags];
  return own.concat(cases.flatMap(ours)).filter((fact) => fact !== "isConditional");
}

const DIFFERENCES = {
  "not in LLVM": 9, // The frame instructions with their usual registers, which are aliases there.
  "only LLVM's: branches": 1, // hintjr is only a hint.
  "only LLVM's: loads": 1, // vextract reads a register.
  "only LLVM's: reads r29": 6, // The callee reads sp, and the call does not.
  "only LLVM's: stores": 2, // l2fetch changes no data.
  "only ours: loads": 1, // dcfetch.
  "only ours: stores": 2, // dmstart and dmresume start a copy.
  "only ours: returns": 11, // rte, and jumpr when its register is lr.
  "only ours: reads c8": 218, // 205 keep an earlier overflow, 8 loops set a part of usr, and 5 are floating point.
  "only ours: writes c8": 57, // Floating point sets its exception flags.
  "only ours: reads c9": 1, // add(pc,#n).
  "only ours: reads r29": 10, // A conditional return may leave sp as it was,
  "only ours: reads r31": 8, // and so may that and a conditional call leave lr.
  "only ours: reads v0": 10, // Histograms add to all the vector registers.
  "only ours: writes v0": 10,
  "only ours: reads z0": 24, // LLVM has no register for the z buffer.
  "only ours: writes z0": 6,
};

(process.env.LLVM_SOURCE ? test : test.skip)("implicit registers, memory and control flow are LLVM's", (t) => {
  const { file, includeDirs } = description("Hexagon");
  const { records } = evaluate(file, { includeDirs, lazy: true });
  const defs = new Map(records.derivedFrom("Instruction").map((def) => [def.name, def]));
  const { rows, parts } = hexagonv79.instructionSet;
  const effects = hexagonv79.instructionSet.effects();
  const counts = {};
  const count = (key) => Object.assign(counts, { [key]: (counts[key] ?? 0) + 1 });
  for (const [, , , record] of [...rows, ...parts]) {
    if (!defs.has(record)) {
      count("not in LLVM");
      continue;
    }
    const [expected, stated] = [theirs(defs.get(record)), new Set(ours(effects[record]))];
    for (const fact of stated) if (!expected.has(fact)) count(`only ours: ${fact}`);
    for (const fact of expected) if (!stated.has(fact)) count(`only LLVM's: ${fact}`);
  }
  t.deepEqual(counts, DIFFERENCES);
});
