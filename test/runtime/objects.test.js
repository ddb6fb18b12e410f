import { readFileSync } from "node:fs";
import test from "ava";
import fc from "fast-check";
import { gfx90a, gfx900 } from "tdgen/amdgpu";
import { readElf } from "tdgen/runtime";
import { assembleToHex, attempt, faultsOf, toHex } from "../support/codec.js";

const source = readFileSync("test/runtime/objects/linked.s", "utf8");
const object = gfx900.assembleObject(source);
const faults = (...lines) => faultsOf(() => gfx900.assembleObject(lines.join("\n"), "a.s"));

test("an object holds its processor, code and symbols", (t) => {
  const { machine, flags, sections: all } = readElf(object);
  const sections = all.filter(({ isCode }) => isCode);
  t.deepEqual([machine, flags], [224, 0x12c]);
  const places = sections.map(({ name, symbols }) => [name, ...symbols.map((each) => `${each.name}@${each.address}`)]);
  t.deepEqual(places, [
    [".text", "first@0", "second@64"],
    [".text.cold", "cold@0"],
  ]);
  t.is(toHex(sections[0].bytes.subarray(4, 12)), "04 ff 04 80 00 00 00 00");
});

test("disassembling an object labels what its branches reach, unless that is inside an instruction", (t) => {
  const text = "f:\n\ts_cbranch_scc0 .Lc\n\ts_mov_b32 s0, 0x1234\n.Lc:\n\ts_branch 65534\n\ts_branch .Lc\n";
  const { sections } = readElf(gfx900.assembleObject(text));
  t.is(gfx900.disassemble(sections), `// section .text:\n${text}`);
});

test("a file as people save it gives the same object", (t) => {
  t.deepEqual(gfx900.assembleObject(`\ufeff${source.trimEnd().replaceAll("\n", " \r\n\r\n")}`), object);
});

test("strings, fills and alignment are also plain bytes", (t) => {
  const text = '.asciz "a\\n"\n.p2align 2, 0xee\n.p2align 3\n.fill 3, 2, 0x102\n.balign 64, , 4\n.zero 1';
  t.is(assembleToHex(gfx900, text), "61 0a 00 ee 00 00 80 bf 02 01 02 01 02 01 00");
});

test("plain bytes refuse what needs a linker", (t) => {
  const plain = (text) => faultsOf(() => gfx900.assemble(text, "a.s"));
  t.deepEqual(plain("a: s_mov_b32 s0, a@abs32@lo"), [
    "a.s:1:18: 'a@abs32@lo' is not known until the code is linked: use --format elf",
  ]);
  t.deepEqual(plain("s_nop 0\n.data\n.long 1"), [
    "a.s:2:1: plain bytes cannot hold the section '.data' as well as code: use --format elf",
  ]);
});

test("what cannot be honoured is refused by name, once", (t) => {
  t.deepEqual(faults(".cfi_startproc", ".block k", ".inner 1", ".end_block", '.section .a,"o"', ".type f,@ifunc"), [
    "a.s:1:1: this frame has no .cfi_endproc",
    "a.s:2:1: the directive '.block' is not supported; did you mean '.loc'?",
    "a.s:5:13: '\"o\"' has the flag 'o', which is not supported",
    "a.s:6:9: '@ifunc' is not supported: use one of @function, @object, @tls_object, @notype",
  ]);
  t.regex(faults('.amdgcn_target "amdgcn-amd-amdhsa--gfx906"')[0], /is not what is being assembled for/);
});

test("an address that no relocation can give is refused", (t) => {
  for (const [text, reason] of [
    ["s_mov_b32 s0, a@plt", /'a@plt' has no relocation here, and a symbol takes one of: @abs32@lo/],
    ["s_mov_b32 s0, vcc_low", /'vcc_low' is not defined/],
    ["s_add_u32 s0, a@abs32@lo, b@abs32@lo", /would be a second literal/],
    ["s_add_u32 s0, a@abs32@lo, lit(0)", /would be a second literal/],
    ["s_branch .Lnowhere", /expected a label/],
    [".short a", /'a' is not defined/],
    [".long a + b", /adds two addresses/],
    [".long a - b", /subtracts an address that is not in this section/],
    [".set a, b\n.set b, a", /expected a symbol that has a value/],
    [".bss\n.long 1", /can hold only zeros/],
  ]) {
    t.regex(faults(text)[0] ?? "", reason, text);
  }
});

test("a short text cannot ask for much memory or stack", (t) => {
  t.regex(faults(".zero 4000000000")[0], /limit of 256 MiB/);
  t.regex(faults(".fill 4000000000, 8")[0], /4 GiB or larger/);
  t.regex(faults(...Array.from({ length: 9999 }, (_, n) => `s${n}_ = s${n + 1}_`))[0], /chain of over 100/);
  t.regex(faults(`a = ${"max(".repeat(9999)}`)[0], /nested more than 200 deep/);
});

for (const [what, codec, text] of [
  ["assembly", gfx900, source],
  ["kernel", gfx90a, readFileSync("test/amdgpu/programs/by-hand.s", "utf8")],
]) {
  test(`damaged ${what} text gives an object that can be read, or a diagnostic`, (t) => {
    const tokens = text.match(/[\w.]+|[^\w.]/g).filter((token) => token !== "3000000000");
    const edit = fc.tuple(fc.nat(tokens.length - 1), fc.constantFrom("", "\0", "é", "/*", "*a", "? ", ...tokens));
    const property = fc.property(fc.array(edit, { maxLength: 3 }), (each) => {
      const damaged = Object.assign([...tokens], Object.fromEntries(each)).join("");
      const made = attempt(() => codec.assembleObject(damaged));
      if (made) readElf(made);
    });
    t.notThrows(() => fc.assert(property, { seed: 8, numRuns: 1000 }));
  });
}

test("many comments that never end do not make a hang", (t) => {
  t.deepEqual(faults(".block", "/* a\n".repeat(500_000), ".end_block"), [
    "a.s:1:1: the directive '.block' is not supported; did you mean '.loc'?",
  ]);
});

test("a truncated or corrupt ELF file is disassembled, or gives a diagnostic", (t) => {
  const edits = fc.array(fc.tuple(fc.nat(object.length - 1), fc.constantFrom(0, 1, 4, 0x7f, 0x80, 0xff)));
  const property = fc.property(edits, fc.option(fc.nat(object.length), { nil: undefined, freq: 2 }), (each, end) => {
    const damaged = Object.assign(object.slice(), Object.fromEntries(each)).subarray(0, end);
    attempt(() => gfx900.disassemble(readElf(damaged).sections, { listing: true }));
  });
  t.notThrows(() => fc.assert(property, { seed: 8, numRuns: 2000 }));
});

test("an ELF file whose symbols all have one long name is refused before it fills the memory", (t) => {
  const labels = Array.from({ length: 5000 }, (_, n) => `l${n}:`);
  const file = gfx900.assembleObject([`${"x".repeat(60_000)}:`, ...labels, "s_nop 0"].join("\n"));
  const view = new DataView(file.buffer);
  const symbolsAt = view.getUint32(view.getUint32(40, true) + 2 * 64 + 24, true);
  for (const index of labels.keys()) view.setUint32(symbolsAt + 24 * (index + 2), 1, true);
  t.regex(faultsOf(() => readElf(file))[0], /overlap again and again/);
});
