// Every Hexagon instruction, and random words and packets, against llvm-mc in both directions.

import test from "ava";
import { asLlvmReads, llvmAssemble, llvmDisassemble, llvmTarget } from "../hexagon/support/llvm.js";
import { anyPacket, duplex, instanceOf, ours, packetAround, packetOf, VERSIONS } from "../hexagon/support/packets.js";
import { attempt } from "../support/codec.js";
import { range, seeded } from "../support/random.js";

const isData = (text) => text.startsWith(".long");
/** LLVM prints neither the mark of a misaligned extended branch, nor that a load follows a store. */
const asLlvmPrints = (text) => text.replace(/##(?=0x)/g, "").replace(" :mem_noshuf", "");

function differences(inputs, mine, theirs) {
  return inputs.flatMap((input, index) => (mine[index] === theirs[index] ? [] : [[input, mine[index], theirs[index]]]));
}

for (const [processor, length] of [...VERSIONS.map((name) => [name, 128]), ["hexagonv71", 64], ["hexagonv75", 64]]) {
  test(`${processor}, ${length} bytes: every instruction has LLVM's text and bytes`, (t) => {
    const { codec, assemble, disassemble } = ours(processor);
    // LLVM gives some system instructions no slot before v65, and so refuses them.
    const ask = (llvm, questions) => {
      const answers = llvm(llvmTarget(processor, length), questions);
      if (processor >= "hexagonv65") return answers;
      const refused = questions.filter((_, index) => answers[index] === undefined);
      t.true(refused.length < 20);
      const later = llvm(llvmTarget("hexagonv65"), refused);
      return answers.map((answer) => answer ?? later.shift());
    };
    const random = seeded(length + Number(processor.slice(-2)));
    const codes = codec.instructionSet.rows.flatMap((row) => packetAround(row, disassemble, random) ?? []);
    t.is(codes.length, codec.instructionSet.rows.length - 1);
    const texts = codes.map(disassemble);
    t.deepEqual(differences(codes, texts.map(asLlvmPrints), ask(llvmDisassemble, codes)), []);
    const single = texts.filter((text) => !text.includes(";")).map(asLlvmReads);
    t.deepEqual(differences(single, single.map(assemble), ask(llvmAssemble, single)), []);
  });

  test(`${processor}, ${length} bytes: it lacks the instructions of other versions that LLVM says it lacks`, (t) => {
    const { codec, disassemble } = ours(processor);
    const own = new Set(codec.instructionSet.rows.map(([, opcode]) => opcode));
    const random = seeded(1);
    const codes = [VERSIONS[0], VERSIONS.at(-1)].map(ours).flatMap((other) => {
      const rows = other.codec.instructionSet.rows.filter(([, opcode]) => !own.has(opcode));
      return rows.map((row) => packetAround(row, other.disassemble, random));
    });
    const mine = codes.map(disassemble).map((text) => (isData(text) ? undefined : text));
    t.deepEqual(differences(codes, mine, llvmDisassemble(llvmTarget(processor, length), codes)), []);
  });
}

test("other spellings give LLVM's bytes", (t) => {
  const { codec, assemble } = ours("hexagonv79");
  const texts = codec.instructionSet.spellings.map(([, , { template, operands }]) => {
    const example = (_, slot) => operands[slot].allNames?.[(2 * slot) % 4][0] ?? operands[slot].toNumber(3);
    const text = template.replace(/\$(\d)/g, example);
    return /\(!?p0\.new\)/.test(text) ? `{ ${text}; p0 = or(p1,p2) }` : text;
  });
  const theirs = llvmAssemble(llvmTarget("hexagonv79"), texts);
  const mine = texts.map((text) => attempt(() => assemble(text)));
  t.deepEqual(differences(texts, mine, theirs), []);
});

test("random words and duplexes print as in LLVM, unless LLVM's own text would change them", (t) => {
  const { assemble, disassemble } = ours("hexagonv79");
  const target = llvmTarget("hexagonv79");
  const random = seeded(1);
  const word = (index) => (index % 4 === 0 ? duplex(random) : (random() & (random() | 0xffff0000)) | 0xc000);
  const codes = Array.from({ length: 40_000 }, (_, index) => packetOf([word(index)]));
  const theirs = llvmDisassemble(target, codes);
  const mine = codes.map(disassemble);
  t.deepEqual(
    differences(codes, mine, theirs).filter(([, text]) => !isData(text)),
    [],
  );
  const withheld = codes.flatMap((code, index) =>
    isData(mine[index]) && theirs[index] ? [[code, theirs[index]]] : [],
  );
  // LLVM takes an extender with nothing to extend, and a return in the high half of a duplex.
  const distinct = withheld.filter(([, text]) => text !== "{ }" && !/dealloc_return[^;]*;/.test(text));
  const again = llvmAssemble(
    target,
    distinct.map(([, text]) => asLlvmReads(text)),
  );
  t.deepEqual(
    distinct.filter(([code], index) => again[index] === code),
    [],
  );
  t.true(distinct.every(([code, text]) => attempt(() => assemble(text)) !== code));
});

test("LLVM finds legal the random packets that we print, and sees in ours the instructions that we were given", (t) => {
  const { codec, assemble, disassemble } = ours("hexagonv66");
  const target = llvmTarget("hexagonv66");
  const random = seeded(1);
  const codes = Array.from({ length: 20_000 }, () => anyPacket(codec.instructionSet.rows, random));
  const mine = codes.map(disassemble);
  const theirs = llvmDisassemble(target, codes);
  t.deepEqual(
    differences(codes, mine.map(asLlvmPrints), theirs).filter(([, text]) => !isData(text)),
    [],
  );

  // Most of these are in an order that no slots allow, so the assembler must find another.
  const legal = theirs.filter((text) => text?.includes("; ") && !/jump|call|loop[01]\(/.test(text));
  const assembled = legal.map((text) => [text, attempt(() => assemble(text))]).filter(([, code]) => code);
  t.true(assembled.length > 0.99 * legal.length && legal.length > 2000, `${assembled.length} of ${legal.length}`);
  const members = (text) =>
    text
      ?.replace(/^\{ | \}/g, "; ")
      .split("; ")
      .sort()
      .join("; ");
  const seen = llvmDisassemble(
    target,
    assembled.map(([, code]) => code),
  );
  t.deepEqual(
    differences(
      assembled,
      assembled.map(([text]) => members(text)),
      seen.map(members),
    ),
    [],
  );
});

test("random packets get LLVM's order, duplexes and nops, and print as text that gives them back", (t) => {
  const { codec, assemble, disassemble } = ours("hexagonv68");
  const random = seeded(1);
  const pick = (items) => items[random() % items.length];
  const textsOf = (word) => {
    const text = disassemble(packetOf([word]));
    // LLVM drops the registers of a raw frame instruction to make a duplex, and may put a return in its high half.
    if (isData(text) || /dealloc|allocframe.*raw/.test(text)) return [];
    return text.slice(2, -2).replace(/0x\w+/, "0x10").split("; ");
  };
  const wholes = range(3000, () => textsOf(instanceOf(pick(codec.instructionSet.rows), random))).flat();
  const halves = range(1000, () => textsOf(duplex(random))).flat();
  const common = ["nop", "r3 = add(r3,##70000)", "if (p1) jump 0x10", "jump 0x20", "call 0x20", "r1:0 = #2"];
  const member = () => pick(pick([wholes, wholes, halves, halves, common]));
  const mark = () => pick(["", "", "", ":endloop0", ":endloop1"]);
  const texts = range(6000, () => `{ ${range(2 + (random() % 3), member).join("; ")} }${mark()}`);
  const mine = texts.map((text) => attempt(() => assemble(text)));
  t.deepEqual(differences(texts, mine, llvmAssemble(llvmTarget("hexagonv68"), texts)), []);
  const codes = mine.filter(Boolean);
  t.true(codes.length > 3000);
  t.deepEqual(codes.map(disassemble).filter(isData), []);
});

/** Each takes one or two pipes, and writes only v30 and v31. */
const PIPE_TAKERS = [
  "vdeal(v30,v31,r0)",
  "v31:30.h = vmpy(v0.b,v1.b)",
  "v30 = vror(v0,r0)",
  "v30.w = vasl(v0.w,r0)",
  "v30.w = vdmpy(v0.h,r0.b); v31 = vror(v0,r0)",
  "v30.w = vdmpy(v0.h,r0.b); v31.w = vasl(v0.w,r0)",
];

for (const processor of ["hexagonv60", "hexagonv66", "hexagonv79"]) {
  test(`${processor}: every HVX instruction takes the pipes that it does in LLVM`, (t) => {
    const { codec, assemble, disassemble } = ours(processor);
    const random = seeded(1);
    const rows = codec.instructionSet.rows.filter(
      ([, , form]) => form.traits.vector && !form.template.includes(".new"),
    );
    const packets = rows.flatMap((row) => {
      const alone = range(20, () => disassemble(packetAround(row, disassemble, random) ?? "")).find(
        (text) => !/^$|v(2[89]|3[01])|;/.test(text),
      );
      return alone ? PIPE_TAKERS.map((other) => alone.replace(" }", `; ${other} }`)) : [];
    });
    t.true(packets.length > 2000);
    const mine = packets.map((packet) => attempt(() => assemble(packet)) !== undefined);
    t.deepEqual(differences(packets, mine, llvmAssemble(llvmTarget(processor), packets).map(Boolean)), []);
  });
}
