// Hexagon's instructions and packets as values. The words in cases.txt are llvm-mc's.
import test from "ava";
import { hexagonv68 as codec } from "tdgen/hexagon";
import { attempt } from "../support/codec.js";
import { seeded } from "../support/random.js";
import { toBytes, toCode } from "../support/words.js";
import { anyPacket, CASES, ours, packetAround } from "./support/packets.js";

const register = (file, index, count = 1) => ({ file, index, count });
const messageOf = (t, action) => t.throws(action).diagnostics[0].message;
const { rows, parts } = codec.instructionSet;

test("operands are what the text means", (t) => {
  const operands = (text) => codec.parse(text, 0x1000).operands;
  t.deepEqual(operands("r0 = add(r1,#100000)"), { Rd: register("r", 0), Rs: register("r", 1), imm: 100000 });
  t.deepEqual(operands("r3:2 = memd(sp+#-16)"), { Rdd: register("r", 2, 2), Rs: register("r", 29), imm: -16 });
  t.deepEqual(operands("r0 = p3:0").Cs, register("c", 4));
  t.deepEqual(operands("r1:0 = upcycle").Css, register("c", 14, 2));
  t.deepEqual(operands("r0 = memw(r1++m1)").Mu, register("c", 7));
  t.deepEqual(operands("r0 = gsr").Gs, register("g", 1));
  t.deepEqual(operands("r0 = ssr").Ss, register("s", 6));
  t.deepEqual(operands("jump 0xfffffff0"), { imm: { target: 0xff0 } });
  t.deepEqual(operands("r17 = r2 ; jump 8").Rd, register("r", 17));
});

test("a packet has its marks, its halves and its new values", (t) => {
  const { instructions, marks, size } = codec.parsePacket("{ r9 = ##70000; memw(r1+#0) = r9.new }:endloop0", 64);
  t.deepEqual([marks, size], [["endloop0"], 12]);
  t.deepEqual(
    instructions.map(({ mnemonic, address, size }) => [mnemonic, address, size]),
    [
      ["assign", 64, 8],
      ["memw", 72, 4],
    ],
  );
  t.deepEqual(instructions[1].operands.Nt, register("r", 9));
  const duplex = codec.parsePacket("{ r16 = #70000; jumpr r31 }");
  t.deepEqual(
    duplex.instructions.map(({ record }) => record),
    ["SA1_seti", "SL2_jumpr31"],
  );
  t.is(codec.print(duplex), "{ r16 = ##70000; jumpr r31 }");
});

test("an extender that the text forces survives, and one that a number needed does not", (t) => {
  const forced = codec.parse("r0 = add(r1,##4)");
  t.deepEqual(codec.encode(forced), codec.assemble("r0 = add(r1,##4)").bytes);
  const needed = codec.parse("r0 = add(r1,#100000)");
  t.deepEqual(codec.encode(needed), codec.assemble("r0 = add(r1,#100000)").bytes);
  const small = { ...needed, operands: { ...needed.operands, imm: 4 } };
  t.deepEqual(codec.encode(small), codec.assemble("r0 = add(r1,#4)").bytes);
});

test("llvm-mc's packets come back from their values", (t) => {
  for (const [text, code] of CASES) {
    const packets = [...codec.packets(toBytes(code))];
    t.is(packets.map((packet) => toCode(codec.encode(packet))).join(" "), code, text);
  }
});

test("every row has a mnemonic, and comes back from its value and its text", (t) => {
  const random = seeded(14);
  const { disassemble } = ours("hexagonv68");
  for (const row of [...rows, ...parts]) t.regex(row[2].mnemonic, /^[a-z][\w.]*$/);
  for (const row of rows.filter(([, , , record]) => record !== "A4_ext")) {
    const code = packetAround(row, disassemble, random);
    t.truthy(code, row[3]);
    const packet = codec.decodePacket(toBytes(code), 0, 0x4000);
    t.is(toCode(codec.encode(packet)), code);
    t.is(codec.print(packet), disassemble(code));
    if (packet.instructions.length === 1) t.is(toCode(codec.encode(codec.decode(toBytes(code)))), code);
  }
});

test("any words that the disassembler takes for a packet come back from its value", (t) => {
  const random = seeded(15);
  const { disassemble } = ours("hexagonv68");
  let count = 0;
  for (let round = 0; round < 4000; round++) {
    const code = anyPacket(rows, random);
    const packet = codec.decodePacket(toBytes(code));
    const bytes = packet && attempt(() => codec.encode(packet));
    if (disassemble(code).includes(".long")) continue;
    t.is(toCode(bytes), code);
    count++;
  }
  t.true(count > 1000);
});

test("an instruction keeps its parse bits and its reserved bits", (t) => {
  for (const code of ["b0014020", "b0018020", "b001c020", "0000461a b0014400", "0000861a b001c400", "a0e0c30f"])
    t.is(toCode(codec.encode(codec.decode(toBytes(code)))), code);
});

test("two words that could be a duplex stay two words", (t) => {
  const code = "78004020 7800c041";
  t.is(toCode(codec.encode(codec.decodePacket(toBytes(code)))), code);
});

test("the iterators cover a section, with targets from the start of each packet", (t) => {
  const { bytes } = codec.assemble("top: { r8 = ##70000; if (p0) jump top }\n.long 0xffffffff\n{ r0 = #1; r1 = #2 }");
  const all = [...codec.instructions({ address: 0x100, bytes })];
  t.is(
    all.reduce((sum, { size }) => sum + size, 0),
    bytes.length,
  );
  t.deepEqual(all.find(({ mnemonic }) => mnemonic === "jump").operands.imm, { target: 0x100 });
  t.is([...codec.packets(bytes)].length, 3);
});

test("a packet that a program builds is arranged and checked as assembly is", (t) => {
  const of = (...texts) => ({ instructions: texts.map((text) => codec.parse(text)) });
  const texts = ["r8 = memw(r9+#0)", "r10 = mpyi(r11,r12)"];
  t.deepEqual(codec.encode(of(...texts)), codec.assemble(`{ ${texts.join("; ")} }`).bytes);
  t.is(
    messageOf(t, () => codec.encode(of("r8 = #1", "r8 = #2"))),
    messageOf(t, () => codec.assemble("{ r8 = #1; r8 = #2 }")),
  );
  const load = codec.parse("r0 = memw(r1+#4)");
  const encode = (operands) => () => codec.encode({ ...load, operands: { ...load.operands, ...operands } });
  t.is(messageOf(t, encode({ imm: 2 })), "the operand 'imm' of 'L2_loadri_io': '2' is not a multiple of 4");
  t.is(messageOf(t, encode({ Rss: 2 })), "'L2_loadri_io' has no operand 'Rss'; did you mean 'Rs'?");
  const [half] = codec.parsePacket("{ r0 = #1; r1 = #2 }").instructions;
  t.is(
    messageOf(t, () => codec.encode(half)),
    "'SA1_seti' is half of a duplex: encode its packet",
  );
});
