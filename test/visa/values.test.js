import test from "ava";
import { caseFor, codecs, kernel, PLATFORMS } from "./support/cases.js";
import { randomKernel } from "./support/random.js";

const { dg2 } = codecs;

for (const platform of PLATFORMS) {
  test(`${platform}: each instruction gives its bytes back, with its file's names or without`, (t) => {
    const codec = codecs[platform];
    for (const text of [caseFor(platform, "messages.visaasm.in"), randomKernel(platform, 200, 5)]) {
      const { bytes } = codec.assemble(text);
      for (const instruction of codec.instructions(bytes)) {
        const own = bytes.slice(instruction.address, instruction.address + instruction.size);
        t.deepEqual(codec.encode(instruction), own);
        t.deepEqual(codec.encode(codec.parse(codec.print(codec.decode(own)))), own);
      }
    }
  });
}

test("an edited instruction is checked", (t) => {
  const [, move] = dg2.instructions(dg2.assemble(kernel("mov (M1, 8) D(1,2)<1> 0x5:d")).bytes);
  const edited = (dst) => ({ ...move, operands: { ...move.operands, dst: { ...move.operands.dst, ...dst } } });
  t.deepEqual(move.operands.dst.variable, { kind: "general variable", name: "D", index: 32 });
  t.is(dg2.print(edited({ row: 3, variable: { name: "F" } })), "mov (M1, 8) F(3,2)<1> 0x5:d");
  t.throws(() => dg2.encode(edited({ row: 256 })), {
    message: "error: the operand 'dst.row' of 'MOV': '256' is out of range: this operand takes 0 to 255",
  });
});

test("effects name variables and labels", (t) => {
  const summary = (line) => {
    const { reads, writes, targets, ...flags } = dg2.effects(dg2.parse(line));
    const names = [reads, writes, targets].map((each) => each.map(({ name }) => name).join(" "));
    return [
      ...names,
      Object.keys(flags)
        .filter((flag) => flags[flag] === true)
        .join(" "),
    ];
  };
  t.deepEqual(summary("mov (M1, 1) r[A0(0),0]<1>:d %r0(0,0)<0;1,0>"), ["%r0 A0", "", "", "fallsThrough"]);
  t.deepEqual(summary("lsc_load.ugm (M1, 16) V32:d32 flat[V33]:a64"), ["V33", "V32", "", "loads fallsThrough"]);
  t.deepEqual(summary("(P1) jmp (M1, 1) L2"), ["P1", "", "L2", "branches isConditional fallsThrough"]);
  t.deepEqual(summary("jmp (M1, 1) L2"), ["", "", "L2", "branches"]);
});

test("a file keeps what the description or the format has no place for", (t) => {
  const lines = [
    '.funcdecl "helper"',
    ".decl S v_type=S num_elts=1 v_name=S000",
    ".kernel_attr <Novel: 1, 2>",
    ".kernel_attr <SimdSize: 8, 0, 0, 0>",
    '.label_attr "subroutine" "main" <Hot: 1>',
    ".machine_code 13",
    ".machine_bytes 0x01, 0x02",
  ];
  const { bytes } = dg2.assemble(kernel(lines.join("\n")));
  const printed = dg2.disassemble(bytes);
  t.deepEqual(
    printed.split("\n").filter((line) => lines.includes(line)),
    lines,
  );
  t.deepEqual(dg2.assemble(printed).bytes, bytes);
});

test("a name that braces hide, and bytes with names, come back", (t) => {
  const jump = '.byte 0x32, 0, 0, 0, 9, 0 with "label" 9 = "end"';
  const { bytes } = dg2.assemble(kernel(`{\n.decl D v_type=G type=w num_elts=1\n}\n${jump}\nend:`));
  t.true(dg2.disassemble(bytes).includes("    jmp (M1, 1) end\n"));
  t.deepEqual(dg2.assemble(dg2.disassemble(bytes)).bytes, bytes);
});
