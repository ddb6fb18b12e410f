import test from "ava";
import fc from "fast-check";
import { loadCodecs } from "tdgen";
import gfx900 from "tdgen/amdgpu/gfx900";
import gfx1030 from "tdgen/amdgpu/gfx1030";
import { explain, formatExplanation } from "tdgen/runtime";
import { tdgen } from "../support/cli.js";
import { faultsOf } from "../support/codec.js";
import { matchesFile } from "../support/expected.js";

const TOY = "test/diff/toy.td";
const [{ two }, { v8 }, { rv32 }] = await Promise.all(
  [TOY, "test/runtime/targets/sparc.td", "test/runtime/targets/riscv.td"].map((path) => loadCodecs(path)),
);

/** `bits value meaning` by field. */
function fieldsOf(codec, input) {
  const named = explain(codec, input)[0].fields.filter(({ name }) => name !== "");
  const bits = (pieces) => pieces.map(({ high, low }) => `${high}-${low}`).join();
  return Object.fromEntries(named.map((one) => [one.name, `${bits(one.pieces)} ${one.value} ${one.meaning}`.trim()]));
}

test("text and its bytes are explained alike", (t) => {
  const text = "s_load_dword s5, s[2:3], 0x10";
  t.like(fieldsOf(gfx900, text), { sdata: "12-6 5 s5", sbase: "5-0 2 s[2:3]", offset: "52-32 16 0x10" });
  for (const same of ["41 01 02 c0 10 00 00 00", "[0x41,0x01,0x02,0xc0,0x10,0x00,0x00,0x00]", ".long 0xc0020141, 16"]) {
    t.deepEqual(explain(gfx900, same), explain(gfx900, text));
  }
});

test("literals, big-endian words and scattered fields", (t) => {
  t.like(fieldsOf(gfx900, "s_mov_b32 s0, 0x12345"), { src0: "7-0 255 0x12345", literal: "63-32 0x00012345" });
  t.like(fieldsOf(v8, "84 10 7f fb"), { rd: "29-25 2 %g2", rs1: "18-14 1 %g1", imm: "12-0 0x1ffb -5" });
  t.like(fieldsOf(rv32, "bge x3, x4, 4094"), { to: "31-31,7-7,30-25,11-8 0x7ff 4094" });
});

for (const [codec, bytes, text, differingBits, problem] of [
  [gfx1030, "41 01 04 f4 00 00 00 fa", "s_load_dwordx2 s[4:5], s[2:3], null", [6], /^does not decode/],
  [gfx900, "41 81 02 c0 10 00 00 00", "s_load_dword s5, s[2:3], 0x10", [15], /^no text gives these bytes/],
  [gfx900, "41 01 02 c0", "s_load_dword s5, s[2:3], 0x0", [], /^cut short: it needs 4 more bytes/],
  [v8, "9e 18 40 0a", "or %g1, %o2, %o7", [19], /differs in bit 19$/],
]) {
  test(`${bytes} is nearest to ${text}`, (t) => {
    const [explanation] = explain(codec, bytes);
    t.like(explanation, { text });
    t.deepEqual(explanation.nearest.differingBits, differingBits);
    t.regex(explanation.problem, problem);
  });
}

test("no word that decodes is nearer than the nearest", (t) => {
  const bytesOf = (word) => Uint8Array.of(word & 255, word >> 8);
  const valid = Array.from({ length: 65536 }, (_, word) => word).filter((word) => two.decode(bytesOf(word)));
  const distance = (a, b) => (a ^ b).toString(2).replaceAll("0", "").length;
  for (const word of fc.sample(fc.integer({ min: 0, max: 65535 }), { seed: 1, numRuns: 150 })) {
    const [{ nearest }] = explain(two, bytesOf(word));
    // Bit 8 of a load is reserved, and must be cleared as well.
    const least = Math.min(
      ...valid.filter((other) => (other & 0xf100) !== 0x2100).map((other) => distance(word, other)),
    );
    t.is(nearest?.differingBits.length ?? 0, least, word.toString(16));
  }
});

test("any bytes are explained, each bit by exactly one field", (t) => {
  for (const codec of [gfx1030, v8, rv32]) {
    for (const bytes of fc.sample(fc.uint8Array({ minLength: 1, maxLength: 12 }), { seed: 2, numRuns: 40 })) {
      const explanations = explain(codec, bytes);
      t.deepEqual(
        explanations.flatMap((one) => one.bytes),
        [...bytes],
      );
      for (const one of explanations) {
        const pieces = one.fields.flatMap(({ pieces }) => pieces).sort((a, b) => b.low - a.low);
        const digits = pieces.map(({ digits }) => digits).join("");
        const ordered = codec === v8 ? one.bytes : one.bytes.toReversed();
        t.is(digits.length, (one.nearest ?? one).bytes.length * 8);
        t.is(digits.replaceAll("?", ""), ordered.map((byte) => byte.toString(2).padStart(8, "0")).join(""));
        t.true(formatExplanation(one).includes(one.text));
      }
    }
  }
});

test("faults in text and in bytes are told apart", (t) => {
  const fault = (input) => faultsOf(() => explain(gfx900, input))[0];
  t.regex(fault("s_nopp 3"), /^<instruction>:1:1: .*did you mean 's_nop'/);
  t.regex(fault("41 01 0g"), /^<instruction>:1:7: expected one byte/);
  t.regex(fault("C0020141 00000010"), /words as '.long 0xC0020141, 0x00000010'$/);
});

for (const [file, status, input] of [
  ["load", 0, "ld16 r3, -2 volatile"],
  ["nearest", 1, "d1 11"],
]) {
  test(`tdgen explain '${input}' names the line behind each field`, (t) => {
    const result = tdgen(["explain", "--td", TOY, "--mcpu", "two", input]);
    t.is(result.status, status);
    matchesFile(t, result.stdout, `test/explain/expected/${file}.txt`);
  });
}
