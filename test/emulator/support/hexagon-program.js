// A Hexagon executable that runs each of some cases on random registers and memory, and writes what they come to.
import { range, xorshift } from "../../support/random.js";
import { caseOf, SCRATCH } from "./hexagon-cases.js";

const CODE = 0x10000;
export const DATA = SCRATCH - 0x100000;
const OUTPUT = SCRATCH + 0x1000;
const POOL_SIZE = 1 << 17;
const PAGE = 1 << 16;

const HALVES = [0, 1, 0x7f, 0x80, 0xff, 0x7fff, 0x8000, 0x8080, 0x7f7f, 0xffff];
const WORDS = [0, 1, -1, 0x7fffffff, 0x80000000, 0x7f800000, 0xff800000, 0x3f800000, 0x7ff00000, 0x00800000];

/** Words that are often at an edge, small, near a float of an ordinary size, or like a neighbour. */
function randomPool({ below, pick }) {
  const words = new Int32Array((POOL_SIZE + 4096) / 4);
  const kinds = [
    () => pick(WORDS),
    () => pick(HALVES) | (pick(HALVES) << 16),
    () => below(80) - 40,
    () => below(2 ** below(32)),
    () => (0x3e000000 + below(0x14000000)) ^ (below(2) << 31),
    (at) => words[at - pick([1, 2, 32])],
    () => below(2 ** 32),
    () => below(2 ** 32),
  ];
  for (let at = 0; at < words.length; at++) words[at] = pick(kinds)(at);
  return new Uint8Array(words.buffer);
}

const lines = (count, line) => range(count, line).join("\n");
const CONTROL = ["p3:0", "m0", "m1", "cs0", "cs1", "sa0", "lc0", "sa1", "lc1", "ugp", "gp"];
const GENERAL = [...range(10), 16, 29, 30].map((index) => `r${index}`);

/** What a turn writes: names, and their sizes in bytes. `r15` says whether a branch was taken. */
const SCALAR_STATE = [...GENERAL, ...CONTROL, "usr", "r15", "r31", ...range(5, () => "")].map((name) => [name, 4]);
const layoutOf = (isVector) =>
  isVector
    ? [...SCALAR_STATE, ...range(10, (n) => [`v${n}`, 128]), ...range(4, (n) => [`q${n}`, 128]), ["memory", 512]]
    : [...SCALAR_STATE, ["memory", 128]];

// r20 is the scratch memory, r21 the pool, r22 the output, r23 the turns that are left and r24 a return address.
const SUBROUTINES = `
fill_vectors:
  ${lines(10, (n) => `v${n} = vmemu(r21++#1)`)}
  r8 = ##0x01010101
  ${lines(4, (n) => `v10 = vmemu(r21++#1)\nq${n} = vand(v10,r8)`)}
  ${lines(4, (n) => `v10 = vmemu(r21++#1)\nvmem(r20+#${n}) = v10`)}
  r21 = add(r21,#-2048)
fill_scalars:
  ${lines(16, (n) => `r9:8 = memd(r21+#${8 * n})\nmemd(r20+#${8 * n}) = r9:8`)}
  ${[...CONTROL, "framekey"].map((name) => `r8 = memw(r21++#4)\n${name} = r8`).join("\n")}
  r8 = #0\nusr = r8\nr15 = #0
  ${GENERAL.map((name) => `${name} = memw(r21++#4)`).join("\n")}
  r17 = memw(r21++#4)
  r21 = and(r21,##${DATA + POOL_SIZE - 8})
  r21 = or(r21,##${DATA})
  jumpr r31
note_scalars:
  ${GENERAL.map((name) => `memw(r22++#4) = ${name}`).join("\n")}
  ${CONTROL.map((name) => `r8 = ${name}\nmemw(r22++#4) = r8`).join("\n")}
  r8 = usr\nr8 = and(r8,##0x301)\nmemw(r22++#4) = r8
  memw(r22++#4) = r15\nmemw(r22++#4) = r24\nr8 = #0
  ${lines(5, () => "memw(r22++#4) = r8")}
  jumpr r31
note_memory:
  ${lines(16, (n) => `r9:8 = memd(r20+#${8 * n})\nmemd(r22++#8) = r9:8`)}
  jumpr r31
note_vectors:
  ${lines(10, (n) => `vmem(r22++#1) = v${n}`)}
  r8 = #-1
  ${lines(4, (n) => `v10 = vand(q${n},r8)\nvmem(r22++#1) = v10`)}
  ${lines(4, (n) => `v10 = vmem(r20+#${n})\nvmem(r22++#1) = v10`)}
  jumpr r31
flush:
  { r0 = #1; r1 = ##${OUTPUT} }
  { r2 = sub(r22,r1); r22 = r1; r6 = #64 }
  trap0(#1)
  jumpr r31`;

const isVectorCase = (text) => /\b(v\d|q\d|vmem)/.test(text);

/** A file with one segment of code and one of data. */
export function executable(code, data, dataSize) {
  const file = Buffer.alloc(PAGE + Math.ceil(code.length / PAGE) * PAGE + data.length);
  const dataAt = file.length - data.length;
  const [HEXAGON, V67] = [164, 0x67];
  const words = [
    ...[0x464c457f, 0x10101, 0, 0, 2 | (HEXAGON << 16), 1, CODE, 52, 0, V67, 52 | (32 << 16), 2, 0],
    ...[1, PAGE, CODE, CODE, code.length, code.length, 5, PAGE],
    ...[1, dataAt, DATA, DATA, data.length, dataSize, 6, PAGE],
  ];
  for (const [index, word] of words.entries()) file.writeUInt32LE(word, 4 * index);
  file.set(code, PAGE);
  file.set(data, dataAt);
  return file;
}

/** QEMU 7.2 does not decode the first three, and does not advance the address of the others. */
const NOT_IN_QEMU = ["dep_A2_addsat", "dep_A2_subsat", "dep_S2_packhl", "V6_vS32b_srls_pi", "V6_vS32b_srls_ppu"];

/** The rows of a codec that have semantics, apart from those that stop a program or are only part of an instruction. */
export function rowsThatRun({ instructionSet }, semantics) {
  const records = new Set(semantics.instructions.flatMap(({ records }) => records));
  for (const record of ["J2_trap0", "Y2_break", "A4_ext", ...NOT_IN_QEMU]) records.delete(record);
  return [...instructionSet.rows, ...instructionSet.parts].filter(([, , , record]) => records.has(record));
}

/** Each of `subjects` is a row or a case's text, and is run `turns` times. */
export function testProgram(codec, subjects, { seed, turns }) {
  const random = xorshift(seed);
  const cases = subjects.map((each) => (typeof each === "string" ? each : caseOf(codec, each, random)));
  const bodies = cases.map((text) => {
    const [fill, note] = isVectorCase(text) ? ["vectors", "vectors"] : ["scalars", "memory"];
    return `r23 = #${turns}\n9: call fill_${fill}\n${text}\nr15 = #1\n1: r24 = r31\ncall note_scalars\ncall note_${note}
      r23 = add(r23,#-1)\n{ p0 = cmp.eq(r23,#0); if (!p0.new) jump:t 9b }\ncall flush`;
  });
  const source = `r20 = ##${SCRATCH}\nr21 = ##${DATA}\nr22 = ##${OUTPUT}\n${bodies.join("\n")}
    { r0 = #0; r6 = #93 }\ntrap0(#1)\n${SUBROUTINES}`;
  const { bytes } = codec.assemble(source);

  /** For each case whose outputs differ, the first thing that does. */
  function differences(actual, expected) {
    let at = 0;
    return cases.flatMap((text, index) => {
      const found = [];
      for (let turn = 0; turn < turns; turn++) {
        for (const [name, size] of layoutOf(isVectorCase(text))) {
          if (found.length === 0 && actual.compare(expected, at, at + size, at, at + size) !== 0) {
            const [ours, theirs] = [actual, expected].map((each) => each.subarray(at, at + size).toString("hex"));
            found.push({ record: subjects[index][3], text, turn, name, at, ours, theirs });
          }
          at += size;
        }
      }
      return found;
    });
  }
  return { file: executable(bytes, randomPool(random), OUTPUT - DATA + 4096 * turns), differences };
}
