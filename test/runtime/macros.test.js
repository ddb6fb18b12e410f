// The expected bytes are llvm-mc 22's.
import test from "ava";
import { gfx900 } from "tdgen/amdgpu";
import { hexagonv66 } from "tdgen/hexagon";
import { faultsOf, toHex } from "../support/codec.js";

const hex = (codec, text, options) => toHex(codec.assemble(text, "a.s", options).bytes);
const faults = (text, options) => faultsOf(() => gfx900.assembleObject(text, "a.s", options));

for (const [codec, text, expected] of [
  [gfx900, ".macro m a, b=2\n.byte \\a, \\b\n.endm\nm 1\nm b=4, a=3\nm 1 + 4 6", "01 02 03 04 05 06"],
  [gfx900, ".macro m n\n.if \\n\n.byte \\n\nm (\\n-1)\n.endif\n.endm\nm 3", "03 02 01"],
  [gfx900, ".rept 3\n.byte \\+\n.if \\+ == 1\n.exitm\n.endif\n.endr", "00 01"],
  [gfx900, "x = 0\n.rept 2\nx = x + 1\n.byte x + 1f - 2f\n.endr\n2: 1:", "01 02"],
  [gfx900, "a = b + 1\nb = 2\n.if a == 3\ns_mov_b32 s[a] a\n.endif", "83 00 83 be"],
  [gfx900, ".byte 1 < 2, 2 && 3, !5, 'a', '\\n', 7UL, 1 + 1 == 2", "ff 01 00 61 0a 07 ff"],
  [gfx900, "a: s_mov_b32 s0, a", "ff 00 80 be fc ff ff ff"],
  [gfx900, ".float 1.00000005960464477539062500001, -inf\n.sleb128 -65", "01 00 80 3f 00 00 80 ff bf 7f"],
  [gfx900, ".uleb128 2f - 1f\n1: .zero 3f - 2f\n2: .byte 1\n3: .org 4, 9\n.end\nnothing", "01 00 01 09"],
  [hexagonv66, "nop\n.falign\nr0 = asrrnd(r1,#3)", "00 c0 00 7f 00 c2 41 8c"],
  [hexagonv66, '.byte 1; .ascii ";"; 1: .byte 2 // ; .byte 3', "01 3b 02"],
  [hexagonv66, "1: {\np0 = cmp.eq(r0,#1)\n.if 1\nif (p0.new) jump:t 1b\n.endif\n}", "00 e1 00 10"],
])
  test(`assembles ${JSON.stringify(text)}`, (t) => t.is(hex(codec, text), expected));

test("an error in an expansion shows its line and the calls", (t) => {
  const text = ".macro inner r\n  s_mov_b32 \\r, 0\n.endm\n.macro outer\n  inner s200\n.endm\n.rept 1\nouter\n.endr";
  t.deepEqual(t.throws(() => gfx900.assemble(text, "a.s")).message.split("\n"), [
    "a.s:2:13: error: 's200' goes past s101, the last on this processor",
    "  2 |   s_mov_b32 \\r, 0",
    "    |             ^^",
    "  note: from 'inner' at a.s:5:3",
    "  note: from 'outer' at a.s:8:1",
    "  note: from '.rept' at a.s:7:1",
  ]);
});

for (const [text, expected] of [
  [".macro m\nm\nm\n.endm\nm", "2:1: 'm' goes past the limit of 100 nested macros, repetitions and files"],
  [".rept 1000000000\ns_nop 0\n.endr", "1:1: '.rept' goes past the limit of 128 MiB of expanded text"],
  [".macro m a:req\n.endm\nm", "3:1: 'm' needs a value for 'a'"],
  [".macro m a\n.endm\nm 1, 2", "3:6: '2' is one argument too many: 'm' takes 1"],
  [".macro m size\n.endm\nm sise=1", "3:3: 'sise' is not a parameter of 'm'; did you mean 'size'?"],
  [".macro m\n.endm\n.macro m\n.endm", "3:8: 'm' is already a macro"],
  [".if 1", "1:1: '.if' has no .endif after it"],
  [".rept 2", "1:1: '.rept' has no .endr after it"],
  [
    ".if later\n.err\n.else\n.err\n.endif",
    "1:5: expected a number, or a symbol that is already defined, found 'later'",
  ],
  ["s_branch 1f", "1:10: '1f' has no label 1: after it"],
  ['.error "too few"', "1:1: too few"],
  [".long 0\n.org 2", "2:6: '2' is offset 2, and the section already has 4 bytes"],
  [
    "1: .zero 2f - 1b + 1\n2:",
    "1:10: this number still changes after 20 rounds: it depends on the size that it decides",
  ],
  [".loc 1 1", "1:6: '1' is not the number of a .file"],
  [".cfi_offset 1, 4", "1:1: '.cfi_offset' has no .cfi_startproc before it"],
  ['.include "x"', "1:10: '\"x\"' cannot be read: the assembler was given no readFile"],
])
  test(`refuses ${JSON.stringify(text)}`, (t) => t.deepEqual(faults(text), [`a.s:${expected}`]));

test("files come from the caller's reader, and messages go to the caller", (t) => {
  const files = { "inc/m.inc": '\ufeff.macro m\r\n.byte 7\r\n.warning "careful"\r\n.endm', data: "abc", bad: "\n.err" };
  const said = [];
  const options = {
    readFile: (path) => files[path],
    includeDirs: ["other", "inc"],
    onPrint: (line) => said.push(line),
    onWarning: ({ message, span }) => said.push(`${span.source.path}: ${message}`),
  };
  t.is(hex(gfx900, '.include "m.inc"\nm\n.incbin "data", 1, 1\n.print "done"', options), "07 62");
  t.deepEqual(said, ["done", "inc/m.inc: careful"]);
  t.deepEqual(faults('.include "bad"', options), ["bad:2:1: the source asks for an error here"]);
});
