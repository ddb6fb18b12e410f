import test from "ava";
import fc from "fast-check";
import { gfx90a, gfx900, gfx1010, gfx1030 } from "tdgen/amdgpu";
import { hexagonv66 } from "tdgen/hexagon";
import { disassembleObject, readElf } from "tdgen/runtime";

function sourceOf(codec, file) {
  const warnings = [];
  const text = disassembleObject(codec, readElf(file), { warn: (message) => warnings.push(message) });
  return { text, warnings };
}

/** All that a linker sees of an object, in no order. */
function contentsOf(file) {
  const { sections, symbols, flags, abiVersion } = readElf(file);
  const described = ({ section, ...rest }) => ({ ...rest, section: sections[section - 1]?.name });
  const relocated = ({ address, type, symbol, addend }) =>
    symbol?.binding === 0
      ? [address, type, described(symbol).section, symbol.address + Number(addend)]
      : [address, type, symbol?.name, addend];
  const given = sections.filter(({ type }) => ![2, 3, 4, 17, 0x6fff4c03].includes(type));
  return {
    flags,
    abiVersion,
    sections: given.map(({ name, type, flags, alignment, size, bytes, relocations }) => [
      name,
      type,
      flags,
      alignment,
      size,
      bytes,
      relocations.map(relocated),
    ]),
    symbols: Object.fromEntries(
      symbols
        .filter(({ type, name }) => type !== 3 && !name.startsWith(".L"))
        .map((each) => [each.name, described(each)]),
    ),
  };
}

function roundTrip(t, codec, source) {
  const file = codec.assembleObject(source);
  const { text, warnings } = sourceOf(codec, file);
  t.deepEqual(warnings, []);
  t.deepEqual(contentsOf(codec.assembleObject(text)), contentsOf(file));
  return text;
}

const kernel = (settings) =>
  `.globl k\n.type k,@function\nk: s_endpgm\n.rodata\n.p2align 6\n.amdhsa_kernel k\n${Object.entries(settings)
    .map(([name, value]) => `.amdhsa_${name} ${value}\n`)
    .join("")}.end_amdhsa_kernel\n`;

test("sections, data and symbols of every kind come back", (t) => {
  const text = roundTrip(
    t,
    gfx90a,
    `.amdgcn_target "amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-"
    .amdhsa_code_object_version 5
    .globl f\n.hidden f\n.type f,@function\nf: s_branch .Lend\ns_nop 1\n.Lend: s_endpgm\n.size f, .-f
    .section .text.g,"axG",@progbits,g,comdat\n.weak g\ng: s_endpgm
    .section .strings,"aMS",@progbits,1\n.Ltext: .asciz "a \\"b\\"\\n"
    .section .twice,"a",@progbits,unique,1\n.byte 1\n.section .twice,"a",@progbits,unique,2\n.byte 2
    .data\n.p2align 3\n"odd name": .quad .Lend, f+8, elsewhere, .Ltext\n.long g-.\n.reloc ., R_AMDGPU_NONE, f\n.byte 1, 2, 3
    .bss\n.zero 100\n.comm shared, 8, 16\n.amdgpu_lds local_memory, 64, 8\n.set minus, -1\n.set beyond, f+4096
    .ident "a compiler"\n.addrsig\n.addrsig_sym f`,
  );
  t.true(text.includes("f:\n\ts_branch .L8\n\ts_nop 1\n.L8:\n\ts_endpgm\n\t.size f, .-f\n"));
  t.true(text.includes('"odd name":\n\t.quad .L8\n\t.quad f+8\n'));
  t.true(text.endsWith("\t.addrsig\n\t.addrsig_sym f\n"));
});

test("any descriptor that the assembler makes comes back as a block", (t) => {
  const shared = {
    next_free_vgpr: fc.integer({ min: 4, max: 256 }),
    next_free_sgpr: fc.nat(102),
    reserve_vcc: fc.nat(1),
    kernarg_size: fc.nat(),
  };
  for (const [codec, own] of [
    [gfx900, { reserve_flat_scratch: fc.nat(1), user_sgpr_dispatch_ptr: fc.nat(1) }],
    [gfx90a, { accum_offset: fc.constant(4), tg_split: fc.nat(1) }],
    [gfx1030, { float_round_mode_32: fc.nat(3) }],
  ]) {
    for (const settings of fc.sample(fc.record({ ...shared, ...own }), { seed: 1, numRuns: 15 }))
      t.regex(roundTrip(t, codec, kernel(settings)), /\n\t\.amdhsa_kernel k\n/);
  }
});

test("a descriptor that no block gives is data, and keeps its link", (t) => {
  const source =
    ".globl k\n.protected k\nk: s_endpgm\n.rodata\n.type k.kd,@object\n.size k.kd, 64\nk.kd: .quad 0, -1, k+16-.\n.zero 40";
  t.regex(roundTrip(t, gfx900, source), /\nk\.kd:\n.*\n\t\.quad k(@rel64)?\+16/);
});

test("metadata comes back as YAML, whatever its strings hold", (t) => {
  const strings = [
    ...fc.sample(fc.string({ unit: "grapheme" }), { seed: 1, numRuns: 40 }),
    "12",
    "true",
    "y",
    "a // b",
    "a: b",
    "1e3",
  ];
  const list = strings.map((each) => `  - !str ${JSON.stringify(each)}\n`).join("");
  const other = "other: { a: [[1, -200], [], {}], b: !float 0.5, c: !nil '', d: false, e: 18446744073709551615 }";
  const source = `.amdgpu_metadata\namdhsa.version: [1, 2]\namdhsa.kernels: []\namdhsa.printf:\n${list}${other}\n.end_amdgpu_metadata`;
  t.regex(roundTrip(t, gfx900, source), /\n {2}- !str "12"\n {2}- !str true\n {2}- !str y\n/);
});

test("a distance from the program counter becomes one between labels", (t) => {
  const code = (distance) =>
    `s_getpc_b64 s[0:1]\ns_add_u32 s0, s0, ${distance}\ns_addc_u32 s1, s1, 0\n.fill 30, 4, 0xbf800000\ns_endpgm`;
  t.regex(roundTrip(t, gfx900, code(132)), /\n\.L4: .*\n\ts_add_u32 s0, s0, \.L88-\.L4\n.*\n\.L88:\n\ts_endpgm\n/s);
  for (const source of [code(4096), code("s2"), "s_getpc_b64 s[0:1]\ns_endpgm", "s_branch 100"])
    t.deepEqual(sourceOf(gfx900, gfx900.assembleObject(source)).warnings, [
      "the address made at .text+0x0 stays a number, so moving code can break it",
    ]);
});

test("gfx1010's nop after a relocated branch is left to the assembler", (t) => {
  t.regex(
    roundTrip(t, gfx1010, "s_branch elsewhere\ns_nop 0\ns_endpgm"),
    /\ts_branch elsewhere\n\ts_nop 0\n\ts_endpgm\n/,
  );
});

test("a relocated branch within a section keeps its relocation", (t) => {
  const text = roundTrip(t, gfx1010, ".reloc ., R_AMDGPU_REL16, there\ns_branch 0\ns_nop 0\nthere: s_endpgm");
  t.true(text.includes("\t.reloc ., R_AMDGPU_REL16, there\n\ts_branch 0\n\ts_nop 0\nthere:\n"));
});

test("Hexagon's branches, jump tables and attributes get names", (t) => {
  const text = roundTrip(
    t,
    hexagonv66,
    `.attribute 4, 66\nf: { r1 = r2\nr0 = add(pc,##.Ltable@PCREL) }\n{ jump .Lb }\n.La: { nop }\n.Lb: { jumpr r31 }
    .rodata\n.p2align 2\n.word 7\n.Ltable: .word .La-.Ltable, .Lb-.Ltable`,
  );
  t.regex(
    text,
    /add\(pc,##(\.L\w+)@PCREL\).*jump \.L14\n.*\n\1:\n\t\.long \.L10-\.\n\t\.long \.L14\+4-\.\n.*\.attribute 4, 66/s,
  );
});

test("what the source cannot give is reported", (t) => {
  const file = gfx900.assembleObject("a: s_endpgm\nb: s_endpgm");
  const elf = readElf(file);
  const symbols = elf.symbols.map((each) => ({ ...each, name: "a", type: each.name === "a" ? 10 : 0 }));
  const sections = elf.sections.map((each) => (each.isCode ? { ...each, flags: 0x1006 } : each));
  const warnings = [];
  disassembleObject(gfx900, { ...elf, osAbi: 66, symbols, sections }, { warn: (message) => warnings.push(message) });
  t.deepEqual(warnings, [
    "the header has OS ABI 0x42, and the source gives 0x40",
    "a second local symbol 'a' is renamed 'a.1'",
    "the section '.text' has flags 0x1006, and the source gives 0x6",
    "the symbol 'a' loses its type, 10",
  ]);
});

test("a damaged file is printed or refused", (t) => {
  const file = gfx900.assembleObject(
    `s_branch x\n${kernel({ next_free_vgpr: 1, next_free_sgpr: 1 })}.quad k\n.ident "a"`,
  );
  const damage = fc.array(fc.tuple(fc.nat(file.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 });
  for (const changes of fc.sample(damage, { seed: 1, numRuns: 400 })) {
    try {
      t.regex(sourceOf(gfx900, Object.assign(file.slice(), Object.fromEntries(changes))).text, /\n$|^$/);
    } catch (failure) {
      t.regex(failure.message, /truncated or corrupt ELF file/, `${changes} ${failure.stack}`);
    }
  }
});
