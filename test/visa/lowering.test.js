import { readFileSync } from "node:fs";
import test from "ava";
import selectors from "tdgen/visa/isel";
import { lower } from "tdgen/visa/lower";
import { tdgen } from "../support/cli.js";
import { caseFor, codecs, kernel, PLATFORMS } from "./support/cases.js";
import { ourG4, tagged } from "./support/g4.js";

const routineOf = (platform, text) => lower(codecs[platform], selectors[platform], text, { path: "k" })[0];
const codeOf = (platform, body) => routineOf(platform, kernel(body)).code.slice(1);

for (const platform of PLATFORMS) {
  test(`${platform}: every family lowers to what GenX_IR dumped`, (t) => {
    const expected = readFileSync(new URL(`expected/lowering.${platform}.txt`, import.meta.url), "utf8");
    t.deepEqual(tagged(ourG4(platform, caseFor(platform, "lowering.visaasm.in"))[0]), expected.trimEnd().split("\n"));
  });
}

test("a binary lowers as its text does", (t) => {
  const text = caseFor("pvc", "lowering.visaasm.in");
  t.deepEqual(routineOf("pvc", codecs.pvc.assemble(text).bytes), routineOf("pvc", text));
});

// Intel's tool shows none of what follows. The expected values are read from its TranslateALU and TranslateBranches.

test("bf_cvt retypes the side that is a word", (t) => {
  const types = (body) => codeOf("dg2", body).map(({ opcode, dst, sources }) => [opcode, dst.type, sources[0].type]);
  t.deepEqual(types("bf_cvt (M1, 8) W(0,0)<1> F(0,0)<1;1,0>"), [["mov", "bf", "f"]]);
  t.deepEqual(types("bf_cvt (M1, 8) F(0,0)<1> W(0,0)<1;1,0>"), [["mov", "f", "bf"]]);
});

test("faddr makes all four kinds of relocation", (t) => {
  const patches = (platform, body) =>
    codeOf(platform, body).map(
      ({ dst, sources: [{ relocation, symbol }] }) => `${dst.column}:${dst.type} ${relocation} ${symbol}`,
    );
  t.deepEqual(patches("skl", "faddr f Q(0,1)<1>"), ["1:uq R_SYM_ADDR f"]);
  t.deepEqual(patches("tgllp", "faddr f Q(0,1)<1>"), ["2:ud R_SYM_ADDR_32 f", "3:ud R_SYM_ADDR_32_HI f"]);
  t.deepEqual(patches("pvc", "faddr f D(0,1)<1>"), ["1:d R_GLOBAL_IMM_32 f"]);
  const symbol = "INTEL_PATCH_PRIVATE_MEMORY_SIZE";
  t.deepEqual(patches("skl", `faddr ${symbol} D(0,1)<1>`), [`1:ud R_SYM_ADDR_32 ${symbol}`]);
});

test("calls keep their sizes, and the routine keeps the largest", (t) => {
  const { code, properties } = routineOf(
    "dg2",
    kernel("fcall (M1, 8) f 3 1\nifcall (M1, 8) D(0,0)<0;1,0> 2 4\nfret (M1, 8)"),
  );
  t.deepEqual(
    code.slice(1, 3).map(({ details }) => details),
    [
      { arguments: 3, results: 1 },
      { arguments: 2, results: 4 },
    ],
  );
  t.deepEqual(properties, {
    hasStackCalls: 1,
    hasIndirectCalls: 1,
    isStackCallFunction: 1,
    argumentSize: 3,
    returnSize: 4,
  });
});

test("a callable kernel calls and returns through its last input", (t) => {
  const { code, properties } = routineOf("skl", caseFor("skl", "callable.visaasm"));
  t.deepEqual([code.at(-2).dst.aliasOf, code.at(-1).sources[0].aliasOf, properties], ["RIP", "RIP", { hasFcCalls: 1 }]);
});

test("a compare's own flag has two words once it reaches lane 16", (t) => {
  const flagType = (exec) => codeOf("skl", `cmp.lt ${exec} D(0,0)<1> 0x1:d 0x2:d`)[0].condition.flag.type;
  t.deepEqual(["(M1, 16)", "(M4, 4)", "(M5, 1)", "(M1, 32)"].map(flagType), ["uw", "uw", "ud", "ud"]);
});

test("dpas on pvc takes words as bfloats for bf8 too, and a switch keeps its labels", (t) => {
  const [{ dst, sources }] = codeOf("pvc", "dpas.bf8.bf8.8.1 (M1, 16) W.0 %null.0 D.0 D(0,0)");
  t.deepEqual([dst.type, sources[0].type], ["bf", "bf"]);
  t.deepEqual(codeOf("skl", "switchjmp (M1, 1) 0x1:ub (a, b)\na:\nb:")[0].details, { targets: ["a", "b"] });
});

test("what Intel's code asserts is an error at the instruction", (t) => {
  for (const [body, message] of [
    ["add3.o (M1, 1) D(0,0)<1> 0x1:d 0x1:d 0x1:d", /needs a predicate/],
    ["setp (M5_NM, 16) P 0x1:uw", /must have 32 elements/],
    ["bf_cvt (M1, 1) F(0,0)<1> 0x1:uw", /needs a variable of type uw or hf/],
    ["faddr f r[A(0),0]<1>:uq", /needs a direct destination/],
    ["fccall (M1, 1) other", /last input must be one qword/],
  ]) {
    const [first] = t.throws(() => codeOf("dg2", body), { message }).message.split("\n");
    t.regex(first, /^k:11:1: error/);
  }
});

test("instructions with no rule are listed, or passed through", (t) => {
  const input = kernel("barrier\nbarrier\nsvm_block_ld (1) Q(0,0)<0;1,0> D.0\nret (M1, 1)");
  const { status, stdout, stderr } = tdgen(["isel", "--mcpu", "skl"], { input });
  t.deepEqual([status, stdout], [1, ""]);
  t.deepEqual(stderr.match(/^<stdin>:\d+.*?'\w+'/gm), [
    "<stdin>:11:1: error: no rule lowers 'barrier'",
    "<stdin>:13:1: error: no rule lowers 'svm_block_ld'",
  ]);
  t.deepEqual(ourG4("skl", input, "--keep-unmatched")[0].split("\n").slice(3, 6), [
    "    barrier // $2: unmatched",
    "    svm_block_ld (1) Q(0,0)<0;1,0> D.0 // $3: unmatched",
    "    pseudo_exit (1)      // $4:",
  ]);
});
