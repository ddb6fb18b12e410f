import test from "ava";
import fc from "fast-check";
import { hexagonv66, hexagonv66_64b } from "tdgen/hexagon";
import { tdgen } from "../support/cli.js";
import { attempt, faultsOf } from "../support/codec.js";
import { seeded } from "../support/random.js";
import { toBytes } from "../support/words.js";
import { anyPacket, CASES, ours, packetAround, VERSIONS } from "./support/packets.js";

test("packets assemble and disassemble as with llvm-mc", (t) => {
  const { assemble, disassemble } = ours("hexagonv68");
  for (const [text, code, printed = text[0] === "{" ? text : `{ ${text} }`] of CASES) {
    t.is(assemble(text), code, text);
    t.is(disassemble(code), printed);
  }
});

test("the packet before an alignment takes nops as with llvm-mc, unless a label is in the way", (t) => {
  const { assemble } = ours("hexagonv68");
  const aligned = (text) => assemble(`${text}\n.p2align 4`);
  t.is(aligned("{ r0 = #1; memw(r1) = r0.new }"), "78004020 7f004000 7f004000 a1a1d600");
  t.is(aligned("{ r0 = #1; r1 = #2 }"), "7f004000 7f004000 28102821 7f00c000");
  t.is(aligned("trap0(#1)"), "5400c004 7f004000 7f004000 7f00c000");
  t.is(aligned("nop\nx: r0 = #1"), "7f00c000 7800c020 7f004000 7f00c000");
  t.is(aligned("x: jump x"), "5800c000 7f004000 7f004000 7f00c000");
});

test("a packet prints in an order that gives the same duplex", (t) => {
  const { assemble, disassemble } = ours("hexagonv68");
  const text = "{ r0 = #1; r1 = #2; r2 = #3 }";
  t.is(assemble(text), "78004041 28102832");
  t.is(disassemble("78004041 28102832"), text);
});

test("an offset that is left out is zero, whatever came before", (t) => {
  const { assemble } = ours("hexagonv66");
  t.is(assemble("r8 = memw(r1+##70000)\nr8 = memw(r1)").slice(-17), "9181c608 9181c008");
});

test("each version adds the HVX instructions that it should", (t) => {
  const count = (processor) => ours(processor).codec.instructionSet.rows.filter((row) => row[2].traits.vector).length;
  t.deepEqual(VERSIONS.map(count), [380, 471, 517, 550, 550, 621, 628, 643, 664]);
  const line = "v0.qf32 = vadd(v1.sf,v2.sf)";
  t.deepEqual(
    ["hexagonv67", "hexagonv68"].map((name) => attempt(() => ours(name).assemble(line))),
    [undefined, "1fa2e120"],
  );
});

test("both vector lengths have one table", (t) => {
  t.is(hexagonv66_64b.instructionSet.rows, hexagonv66.instructionSet.rows);
  const { stdout } = tdgen(["asm", "--mcpu", "hexagonv66", "--mattr", "+hvxv66,+hvx-length64b"], { input: "v0 = v1" });
  t.is(stdout, "e0 e1 03 1e\n");
});

test("every instruction is in some packet that prints as text and reads back", (t) => {
  const { codec, disassemble } = ours("hexagonv79");
  const random = seeded(1);
  const missing = codec.instructionSet.rows.filter((row) => packetAround(row, disassemble, random) === undefined);
  t.deepEqual(
    missing.map((row) => row[2].template),
    ["immext(#$0)"],
  );
});

test("any bytes survive disasm and asm", (t) => {
  const random = seeded(2);
  const packets = fc.array(fc.nat().map(() => [...toBytes(anyPacket(hexagonv66.instructionSet.rows, random))]));
  const bytes = fc
    .tuple(packets, fc.uint8Array({ maxLength: 40 }), packets)
    .map(([a, b, c]) => Uint8Array.from([a, [...b], c].flat(2)));
  fc.assert(
    fc.property(bytes, (code) => t.deepEqual(hexagonv66.assemble(hexagonv66.disassemble(code)).bytes, code)),
    { seed: 1, numRuns: 300 },
  );
});

test("words that text would not give back are data, with the reason", (t) => {
  const { disassemble } = ours("hexagonv66");
  const reasons = {
    "78004020 7800c040": "{ r0 = #1; r0 = #2 } (r0 is written more than once, and not under different predicates)",
    "78004020 7800c041": "{ r0 = #1; r1 = #2 } (this text would give other bytes)",
    "9180400a f301c208": "{ r10 = memw(r0+#0); r8 = add(r1,r2) } (this text would give other bytes)",
    "00004001 f301c200": "word 2 is no extendable instruction",
    "0000c001": "the packet ends with an extender",
    a1a0d200: "a new value has no producer",
    78004020: "the packet does not end",
  };
  for (const [code, reason] of Object.entries(reasons)) t.is(disassemble(code).split(" // ")[1], reason);
});

test("a load that sees a store of its own packet keeps that meaning", (t) => {
  const { assemble, disassemble } = ours("hexagonv66");
  const text = "{ memw(r8+#0) = r9; r10 = memw(r11+#0) } :mem_noshuf";
  t.is(assemble(text), "a1884900 918bc00a");
  t.is(disassemble("a1884900 918bc00a"), text);
});

test("a branch is extended only when its label is out of reach", (t) => {
  const { assemble } = ours("hexagonv66");
  const around = (gap) =>
    assemble(`{ r0 = #0 ; jump there }\n.space ${gap}\nthere: { r0 = #0 ; jump there }`).split(" ");
  t.deepEqual(around(1016).slice(0, 2), ["1610c0fe", "00000000"]);
  t.deepEqual(around(1020).slice(0, 2), ["00004010", "1600c008"]);
  t.is(assemble("here: .space 256\nloop0(here,r0)").slice(-17), "00000000 6000d000");
  t.is(assemble("here: .space 260\nloop0(here,r0)").slice(-17), "0fff7ffb 6000cf00");
});

test("relaxing one branch relaxes all that it puts out of reach, however long the chain", (t) => {
  // Each reaches just past the next, with nothing to spare, and the last does not reach.
  const link = (index) => `{ r0 = #0 ; jump l${index + 1} }\nl${index}: .space 1012\n`;
  const chain = Array.from({ length: 100 }, (_, index) => link(index)).join("");
  const size = (gap) => hexagonv66.assemble(`${chain}.space ${gap}\nl100:`).bytes.length - gap;
  t.is(size(4), 100 * 1016);
  t.is(size(8), 100 * 1020);
});

test("text as people write it gives the same words", (t) => {
  const { assemble } = ours("hexagonv66");
  const expected = assemble("{ v0.b = vadd(v1.b,v2.b); r1:0 = memd(r29+#8) }:endloop0\n{ r2 = ##5 }\nnop\n");
  for (const text of [
    "\ufeff{\r\n\tV0.B = VADD(V1.B, V2.B)\r\n\r\n\tR1:0 = MEMD(SP + #8) // c\r\n} :ENDLOOP0\r\nr2=##5\r\n{ nop }",
    "{ v0.b=vadd( v1.b /* a */, v2.b );; r1:0=memd(r29+#2*4); }:endloop0 { immext(#0); r2 = ##5 }; nop",
    "n = 8\nstart: { v0.b = vadd(v1.b,v2.b)\n r1:0 = memd(sp+#n) } : endloop0\nr2 = #later; nop\n.set later, 5",
  ]) {
    t.is(assemble(text), expected);
  }
});

test("damaged text gives words, or diagnostics with positions", (t) => {
  const { assemble } = ours("hexagonv68");
  const pieces = [..."{};:#\n()=,.", "##", "r1:0", ".new", ":endloop1", "immext(#0)", "/*", "//", "x:", "x"];
  const edit = fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom("", ...pieces));
  const texts = fc.array(fc.constantFrom(...CASES.map(([text]) => text)), { maxLength: 4 });
  const isHandled = (lines, edits) => {
    const damage = (text, [at, cut, piece]) =>
      text.slice(0, at % (text.length + 1)) + piece + text.slice((at % (text.length + 1)) + cut);
    for (const fault of faultsOf(() => assemble(edits.reduce(damage, lines.join("\n")))))
      t.regex(fault, /^<input>:\d+:\d+: /);
  };
  fc.assert(fc.property(texts, fc.array(edit, { maxLength: 3 }), isHandled), { seed: 1, numRuns: 1500 });
});

test("diff reports what v68 adds to v66", (t) => {
  const { stdout } = tdgen(["diff", "hexagonv66", "hexagonv68"]);
  t.regex(stdout, /^hexagonv66 → hexagonv68: 114 instructions added/);
  t.regex(stdout, /V6_vadd_qf32\b/);
});
