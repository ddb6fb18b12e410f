import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import fc from "fast-check";
import { DiagnosticError } from "tdgen/runtime";
import { scratch, tdgen } from "../support/cli.js";
import { caseFor, codecs, kernel, PLATFORMS, statements } from "./support/cases.js";
import { randomKernel } from "./support/random.js";

const { skl, dg2, pvc } = codecs;
const hex = (bytes) => Buffer.from(bytes).toString("hex");

function lastInstruction(codec, line) {
  const { bytes, ends } = codec.assemble(kernel(line));
  return bytes.subarray(ends.at(-2));
}

const faultIn = (t, text, codec = skl) =>
  t.throws(() => codec.assemble(text, "k"), { instanceOf: DiagnosticError }).message.split("\n")[0];

for (const platform of PLATFORMS) {
  test(`${platform}: text comes back from its bytes, and gives the same bytes again`, (t) => {
    const codec = codecs[platform];
    const cases = ["lowering.visaasm.in", "messages.visaasm.in", "callable.visaasm"].map((name) =>
      caseFor(platform, name),
    );
    for (const text of [...cases, randomKernel(platform, 600, 3)]) {
      const { bytes } = codec.assemble(text);
      const printed = codec.disassemble(bytes);
      t.deepEqual(statements(printed), statements(text.replaceAll("[0]", "")));
      t.deepEqual(codec.assemble(printed).bytes, bytes);
    }
  });
}

test("an instruction's bytes are those of the specification", (t) => {
  const bytes = lastInstruction(skl, "(!P) add.sat (M5_NM, 16) D(1,2)<2> (-)F(0,0)<8;8,1> -2:w");
  const fields = ["01", "c4", "0180", "20 20000000 01 02 0003", "10 21000000 00 00 5502", "05 03 feffffff"];
  t.is(hex(bytes), fields.join("").replaceAll(" ", ""));
});

test("a routine has no more labels than the file's 16-bit count can say", (t) => {
  const labels = Array.from({ length: 65536 }, (_, index) => `L${index}:\n`).join("");
  t.is(faultIn(t, `.kernel "k"\n${labels}`), "k:65537:1: error: a routine may have at most 65535 labels");
});

test("shorter spellings mean what the long ones do", (t) => {
  for (const [short, long] of [
    ["mov (8) D<1> 1.5:f", "mov (M1, 8) D(0,0)<1> 0x3fc00000:f"],
    ["mov (1) D<1> -2.5:DF", "mov (M1, 1) D(0,0)<1> 0xc004000000000000:df"],
    ["mov (1) D<1> -1:q", "mov (M1, 1) D(0,0)<1> 0xffffffffffffffff:q"],
    ["mov (1) r[A(0)]<1>:d V7(0,0)<0;1,0>", "mov (M1, 1) r[A(0),0]<1>:d %r0(0,0)<0;1,0>"],
    ["lsc_load.ugm.uc (16) D.0:u32x1 [Q]:a64", "lsc_load.ugm.uc.df (M1, 16) D:d32 flat[Q]:a64"],
    ["lsc_load_strided.ugm (16) D:d32x4 flat[Q]:a64", "lsc_load_strided.ugm (M1, 16) D:d32x4 flat[Q, 0x10]:a64"],
  ]) {
    t.deepEqual(lastInstruction(dg2, short), lastInstruction(dg2, long), short);
  }
});

test("an address is held in rows of the platform's registers", (t) => {
  const line = "addr_add (M1, 1) A(0)<1> &D[72] 0x0:uw";
  t.deepEqual([...lastInstruction(dg2, line).subarray(12, 14)], [2, 2]);
  t.deepEqual([...lastInstruction(pvc, line).subarray(12, 14)], [1, 2]);
});

test("a name in braces hides the one outside until they close, however long the file", (t) => {
  const moves = "mov (M1, 1) D(0,0)<1> 0x1:d\n".repeat(400);
  const text = kernel(`${moves}{\n.decl D v_type=G type=w num_elts=1\n${moves}}\n${moves}`);
  const results = skl.disassemble(skl.assemble(text).bytes).match(/\bD\w*(?=\(0,0\))/g);
  t.deepEqual(
    results,
    ["D", "D_4", "D"].flatMap((name) => Array(400).fill(name)),
  );
});

test("a byte order mark, CRLF, tabs and no last newline change nothing", (t) => {
  const text = caseFor("dg2", "messages.visaasm.in");
  const saved = `\ufeff${text.trimEnd().replaceAll("    ", "\t").replaceAll("\n", " \r\n\r\n")}`;
  t.deepEqual(dg2.assemble(saved).bytes, dg2.assemble(text).bytes);
});

test("each fault in a text has its place", (t) => {
  for (const [line, expected] of [
    ["lsc_load.ugm (M1, 16) D:d32 flat[Q]:a64", "1: error: 'lsc_load' is not an instruction of skl"],
    ["(P) add3.o (M1, 1) D(0,0)<1> 0x1:d 0x1:d 0x1:d", "5: error: 'add3.o' is not an instruction of skl"],
    [
      "media_ld.nomod (8,8) T6 0 D.0",
      "1: error: 'media_ld' is a media or video-analytics instruction, which tdgen leaves out",
    ],
    ["barier", "1: error: expected an instruction, found 'barier'; did you mean 'barrier'?"],
    ["mov (M1, 8) Missing(0,0)<1> 0x1:d", "13: error: 'Missing' is not declared"],
    ["(Nope) mov (M1, 8) D(0,0)<1> 0x1:d", "2: error: 'Nope' is not declared"],
    ["add (M1, 8) P(0,0)<1> 0x1:d 0x1:d", "13: error: 'P' is a predicate, and not a general variable"],
    [
      "mov (M1, 8) D(0,0)<1> F(0,0)<3;1,0>",
      "30: error: expected a vertical stride (0, 1, 2, 4, 8, 16 or 32), found '3'",
    ],
    [
      "mov (M1, 4) D(0,0)<1> F(0,0)<8;8,1>",
      "23: error: 'F(0,0)<8;8,1>' has a width of 8, which is more than the execution size of 4",
    ],
    ["mov (M2, 8) D(0,0)<1> 0x1:d", "5: error: '(M2, 8)' starts at lane 4, which is not a multiple of 8"],
    ["mov (M1, 8) D(0,0)<1> 0x10000:w", "23: error: '0x10000:w' does not fit in 16 bits"],
    ["mov (M1, 8) D(256,0)<1> 0x1:w", "15: error: '256' is out of range: this operand takes 0 to 255"],
    ["addr_add (M1, 1) A(0)<1> &D[2] 0x0:uw", "26: error: '&D[2]' is not at the start of an element of 4 bytes"],
    ["(P) min (M1, 1) D(0,0)<1> 0x1:d 0x1:d", "1: error: '(P)' cannot stand before this instruction"],
    ["jmp (M1, 1) nowhere", "1: error: the label 'nowhere' is not defined"],
    [".decl D v_type=P num_elts=1", "7: error: 'D' is already declared"],
  ]) {
    t.is(faultIn(t, kernel(line)), `k:11:${expected}`);
  }
  t.is(faultIn(t, "ret (M1, 1)"), "k:1:1: error: expected '.kernel' or '.global_function', found 'ret'");
});

test("a truncated binary is refused with an offset, wherever it is cut", (t) => {
  const { bytes } = dg2.assemble(caseFor("dg2", "callable.visaasm"));
  for (let length = 0; length < bytes.length; length++) {
    t.throws(() => dg2.disassemble(bytes.subarray(0, length), { path: "k.isa" }), {
      message: /^error: k\.isa: byte 0x[\da-f]+: /,
    });
  }
});

test("a corrupt binary is refused with an offset, or gives text", (t) => {
  const { bytes } = dg2.assemble(caseFor("dg2", "messages.visaasm.in"));
  const damage = fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 });
  for (const changes of fc.sample(fc.noBias(damage), { seed: 1, numRuns: 400 })) {
    const corrupt = bytes.slice();
    for (const [at, byte] of changes) corrupt[at] = byte;
    try {
      t.regex(dg2.disassemble(corrupt), /^\.version/);
    } catch (failure) {
      t.regex(failure.message, /^error: <input>: byte 0x[\da-f]+: /);
    }
  }
});

test("a binary's instruction that the platform lacks is named", (t) => {
  const { bytes } = dg2.assemble(kernel("lsc_fence.ugm.none.gpu"));
  t.throws(() => skl.disassemble(bytes), { message: /byte 0x\w+: 'lsc_fence' is not an instruction of skl$/ });
});

test("disasm finds the platform in the file, and diff compares platforms", (t) => {
  const text = caseFor("pvc", "messages.visaasm.in");
  const cwd = scratch(t, { "k.visaasm": text });
  t.is(tdgen(["asm", "--mcpu", "pvc", "k.visaasm", "-o", "k.isa"], { cwd }).status, 0);
  t.is(readFileSync(join(cwd, "k.isa"), "latin1").slice(0, 4), "CISA");
  t.deepEqual(statements(tdgen(["disasm", "k.isa"], { cwd }).stdout), statements(text));
  t.regex(tdgen(["diff", "skl", "tgllp"]).stdout, /^skl → tgllp: 3 instructions added\n[\s\S]*dp4a[\s\S]*rol, ror/);
});
