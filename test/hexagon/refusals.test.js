import test from "ava";
import { tdgen } from "../support/cli.js";
import { ours } from "./support/packets.js";

/** A packet, the text that is blamed, and the message. */
const REFUSALS = [
  [
    "{ r0 = add(r1,r2); r1:0 = combine(r2,r3) }",
    "r1:0 = combine(r2,r3)",
    "r0 is written more than once, and not under different predicates",
  ],
  [
    "{ if (p0) r0 = #1; if (p0) r0 = #2 }",
    "if (p0) r0 = #2",
    "r0 is written more than once, and not under different predicates",
  ],
  ["r0 = memw(r0++#4)", "r0 = memw(r0++#4)", "r0 is written twice"],
  ["{ call 0; r31 = #0 }", "r31 = #0", "r31 is written more than once, and not under different predicates"],
  ["pc = r0", "pc = r0", "pc is read-only"],
  ["{ loop0(0,r0); nop }:endloop0", "loop0(0,r0)", "sa0 is written in the packet that ends loop 0"],
  ["{ p3:0 = r0; p1 = cmp.eq(r0,r1) }", "p3:0 = r0", "p3:0 is written, and so is one of its predicates"],
  [
    "{ usr = r0; r1 = add(r2,r3):sat }",
    "usr = r0",
    "usr is written, and another instruction may set its overflow flag",
  ],
  ["if (p0.new) r0 = #1", "if (p0.new) r0 = #1", "p0 is used as .new, and is not written in the packet"],
  [
    "{ r1,p0 = sfinvsqrta(r2); if (p0.new) r0 = #1 }",
    "if (p0.new) r0 = #1",
    "p0 is used as .new, and is written too late in the packet",
  ],
  ["memw(r0) = r1.new", "memw(r0) = r1.new", "r1 is used as .new, and is not written in the packet"],
  [
    "{ r1:0 = combine(r2,r3); memw(r4) = r1.new }",
    "memw(r4) = r1.new",
    "r1 is used as .new, and is part of a wider result",
  ],
  [
    "{ if (p0) r1 = #1; memw(r4) = r1.new }",
    "memw(r4) = r1.new",
    "r1 is used as .new, and is written under another condition",
  ],
  [
    "{ r0 = memw(r1++#4); memw(r4) = r1.new }",
    "memw(r4) = r1.new",
    "r1 is used as .new, and is an address or an index that is updated, and no result",
  ],
  [
    "{ v3:0.w += vr8mpyz(v4.n,r0.b++); memh(r1+#0) = r0.new }",
    "memh(r1+#0) = r0.new",
    "r0 is used as .new, and is an address or an index that is updated, and no result",
  ],
  [
    "{ v0.tmp = vmem(r0); v0.w += vrmpy(v1.b,v2.b) }",
    "v0.w += vrmpy(v1.b,v2.b)",
    "v0 is a .tmp result, and cannot accumulate",
  ],
  ["{ trap0(#1); nop }", "trap0(#1)", "this instruction must be alone in its packet"],
  [
    "{ r0 = memw_locked(r1); r2 = sfadd(r3,r4) }",
    "r0 = memw_locked(r1)",
    "this instruction shares a packet only with ALU32 and integer XTYPE instructions",
  ],
  ["{ jump 0; jump 8 }", "jump 0", "the first of two branches must be conditional"],
  ["{ if (p0) jump 0; jumpr r0 }", "jumpr r0", "this branch must be the only one in its packet"],
  ["{ jump 0 }:endloop1", "jump 0", "a packet that ends a hardware loop cannot branch"],
  ["{ jump ##1000 }:endloop0", "jump ##1000", "a packet that ends a hardware loop cannot branch"],
  ["{ v0 = vmem(r0); v1 = vmem(r1) }", "v1 = vmem(r1)", "a packet has only one vector load"],
  [
    "{ v0 = vdelta(v1,v2); v3 = vror(v4,r0) }",
    "v3 = vror(v4,r0)",
    "no HVX pipe is left for this instruction: there is one to permute, one to shift and two to multiply",
  ],
  ["{ r0 = abs(r1); r2 = abs(r1); r3 = abs(r1) }", "r3 = abs(r1)", "out of slots: 3 instructions need slot 2 or 3"],
  [
    "{ v0 = vmemu(r0); memw(r1) = r2 }",
    "memw(r1) = r2",
    "out of slots: 2 instructions need slot 0, as this packet cannot have them in slot 1",
  ],
  ["{ nop; nop; nop; nop; nop }", "{", "a packet has at most four instructions"],
  ["{ r8 = ##1; r9 = ##2; nop }", "{", "a packet has at most four words, and with its extenders this one has 5"],
  [
    "{ immext(#64); r0 = #1 }",
    "immext(#64)",
    "an extender must come just before a ## constant with the same upper bits",
  ],
  ["{ nop", "{", "this packet has no '}'"],
  // llvm-mc takes these two, and drops bits.
  ["r0 = memw(r1+#2)", "2", "'2' is not a multiple of 4"],
  ["r0 = add(r1,#0x123456789)", "0x123456789", "'0x123456789' does not fit in 32 bits"],
  ["v0 = valign(v1,v2,r9)", "r9", "expected '#' or one of r0 to r7, found 'r9'"],
  ["r1 = addd(r1,r2)", "addd", "expected an operation or a register, found 'addd'; did you mean 'add'?"],
  // None of these defines a symbol or a label.
  ["r0 = 5", "5", "expected an operation or a register, found '5'"],
  ["v0.b = 5", "5", "expected an operation, found '5'"],
  ["r1:0 = 5", "5", "expected an operation or a register, found '5'"],
];

for (const [text, blamed, message] of REFUSALS) {
  test(text, (t) => {
    const { diagnostics } = t.throws(() => ours("hexagonv66").assemble(text));
    const found = diagnostics.map(({ span, message }) => [text.slice(span.start, span.end), message]);
    t.deepEqual(found, [[blamed, message]]);
  });
}

test("each faulty packet is reported once, at the line of its fault", (t) => {
  const input = "{\n  jump later\n  r1 = r40\n  nop\n}\n{ nop\n{ r0 = #1 }:mem_noshuf\nlater: nop\n";
  const { status, stderr } = tdgen(["asm", "--mcpu", "hexagonv60"], { input });
  t.is(status, 1);
  t.deepEqual(stderr.match(/\d+:\d+: error: [^;\n]*/g), [
    "3:8: error: 'r40' is not a register: write r0, r1 and so on to r31",
    "6:1: error: this packet has no '}'",
    "7:12: error: this processor has no :mem_noshuf",
  ]);
});
