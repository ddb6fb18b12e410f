// Compares the effects of every instruction of one processor with what LLVM's description says of its record.
import { llvmInstructions } from "./llvm.js";
import { ours } from "./ours.js";
import { generationOf } from "./processors.js";

const FILES = { VGPR: "v", SGPR: "s", AGPR: "a", TTMP: "ttmp" };
const PAIRS = /^(VCC|EXEC|FLAT_SCR)(?:_(LO|HI))?/;

/** One name for each 32 bits of one of LLVM's registers. LLVM narrows its implicit masks to the wave in C++. */
function unitsOfLlvm(name, isWave32Mask = false) {
  const numbered = Array.from(name.matchAll(/([VSA]GPR|TTMP)(\d+)/g), ([, file, index]) => `${FILES[file]}${index}`);
  if (numbered.length > 0) return numbered;
  const [, pair, half] = PAIRS.exec(name) ?? [];
  if (pair === undefined) return [`${name.replace(/^(SGPR_|SRC_)|(64)?_(gfx\w+)$/g, "").toLowerCase()}0`];
  const halves = half ? [Number(half === "HI")] : isWave32Mask && pair !== "FLAT_SCR" ? [0] : [0, 1];
  return halves.map((index) => `${pair === "FLAT_SCR" ? "flat_scratch" : pair.toLowerCase()}${index}`);
}

const unitsOf = ({ file, index, count }) =>
  Array.from({ length: file === "null" ? 1 : count }, (_, at) => `${file}${index + at}`);

/** How many of an instruction's operands a list stands for. */
const operandCount = ({ args }) =>
  args.reduce(
    (sum, operand) => sum + (operand.has("MIOperandInfo") ? operand.dag("MIOperandInfo").args.length || 1 : 1),
    0,
  );

function factsOfLlvm(def, operands, isWave32) {
  const is = (field) => def.get(field) !== undefined && def.int(field) !== 0;
  const outputs = operandCount(def.dag("OutOperandList"));
  const units = (listed, implicit) => [
    ...listed.flatMap((name) => (name && name !== "NoRegister" ? unitsOfLlvm(name) : [])),
    ...def.defs(implicit).flatMap(({ name }) => unitsOfLlvm(name, isWave32)),
  ];
  const flags = { loads: is("mayLoad"), stores: is("mayStore"), branches: is("isBranch"), calls: is("isCall") };
  const stops = is("isBarrier") || is("isReturn");
  return facts(units(operands.slice(outputs), "Uses"), units(operands.slice(0, outputs), "Defs"), { ...flags, stops });
}

function factsOfOurs({ reads, writes, loads, stores, branches, calls, fallsThrough }) {
  return facts(reads.flatMap(unitsOf), writes.flatMap(unitsOf), {
    loads,
    stores,
    branches,
    calls,
    stops: !fallsThrough,
  });
}

function facts(reads, writes, flags) {
  const set = Object.keys(flags).filter((flag) => flags[flag]);
  return {
    writes,
    all: new Set([...reads.map((unit) => `reads ${unit}`), ...writes.map((unit) => `writes ${unit}`), ...set]),
  };
}

/** The text with registers that no two operands share. VOPD's must keep their banks. */
function withDistinctRegisters(text) {
  const next = { v: 0, s: 0, a: 0 };
  return text.replace(/(?<=[ [|(-])([vsa])(?:(\d+)\b|\[(\d+):(\d+)\])/g, (_, file, only, first = only, last = only) => {
    const start = next[file] + (text.includes("::") ? first % 4 : 0);
    next[file] += 4 * Math.ceil((last - first + 1) / 4);
    return only === undefined ? `${file}[${start}:${start + (last - first)}]` : `${file}${start}`;
  });
}

/** Texts for each record of a processor: its simplest, or else a few from random fields. */
function samplesOf(codec) {
  const samples = new Map();
  const fillings = [0, 1, 2, 4, 256, 0x7c, 0x7d, 0x7f, 0x104, 0xff, 0x151, 3, 5];
  let state = 1;
  const pick = () => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return state >>> 31 ? 0 : fillings[(state >>> 16) % fillings.length];
  };
  const [words, values] = [new Int32Array(18), new Int32Array(64)];
  for (const { record, form, opcode } of codec.decoder.entries) {
    const isValid = (slot, value) => form.layout.plain !== undefined || (form.operands[slot]?.measure(value) ?? 0) >= 0;
    for (let attempt = 0; attempt < 3000 && (samples.get(record)?.length ?? 0) < (attempt === 1 ? 1 : 6); attempt++) {
      for (const slot of form.layout.fields.keys()) {
        const operand = form.operands[slot];
        const wanted = operand?.default !== undefined && attempt < 20 ? [operand.default] : [];
        const tried = [...wanted, ...(attempt > 0 ? [pick()] : []), 0x104, 4, ...fillings];
        values[slot] = operand ? (tried.find((value) => isValid(slot, value)) ?? pick()) : 0;
      }
      words.fill(0x1234).set(form.match);
      form.layout.encode(words, opcode, values);
      const instruction = codec.decode(new Uint8Array(words.buffer));
      if (instruction?.record === record)
        samples.set(record, [...(samples.get(record) ?? []), codec.print(instruction)]);
    }
  }
  return samples;
}

/** A difference is one fact that only one side has. Its `kind` says which fact, and whose. */
export async function sweep(processor, records) {
  const { codec, assemble } = await ours(processor);
  const samples = samplesOf(codec);
  const candidates = Array.from(samples.values(), (texts) =>
    texts.map((text) => {
      const distinct = withDistinctRegisters(text);
      return assemble(distinct).code ? distinct : text;
    }),
  );
  const all = candidates.flat();
  const answers = new Map(llvmInstructions(processor, all).map((answer, index) => [all[index], answer]));
  const texts = candidates.map((each) => each.find((text) => answers.get(text)) ?? each[0]);
  const isWave32 = generationOf(processor) >= 10 && !processor.endsWith("wave64");
  const differences = texts.flatMap((text) => {
    const answer = answers.get(text);
    const def = answer && records.get(answer.record);
    if (!def) return { kind: answer ? "no record" : "not assembled", processor, text };
    const theirs = factsOfLlvm(def, answer.operands, isWave32);
    const mine = factsOfOurs(codec.effects(codec.parse(text)));
    const kindsOnlyIn = (one, other, side) =>
      [...one.all]
        .filter((fact) => !other.all.has(fact))
        .map((fact) => {
          const [verb, unit] = fact.split(" ");
          const isResult = verb === "reads" && /^[vsa]\d/.test(unit) && one.writes.includes(unit);
          return `${side} ${verb} ${isResult ? "the result" : (unit?.replace(/(?<=^[vsa])\d+$|\d$/, "") ?? "")}`.trim();
        });
    const kinds = new Set([...kindsOnlyIn(mine, theirs, "tdgen"), ...kindsOnlyIn(theirs, mine, "LLVM")]);
    return Array.from(kinds, (kind) => ({ kind, processor, text }));
  });
  const unsampled = codec.decoder.entries.filter(({ record }) => !samples.has(record));
  return {
    compared: texts.length,
    differences: [
      ...differences,
      ...unsampled.map(({ record }) => ({ kind: "never decoded", processor, text: record })),
    ],
  };
}
