// What LLVM IR says is honoured, harmless or refused. The expected registers and directives are those of llc 22.
import test from "ava";
import fc from "fast-check";
import amdgpu from "tdgen/amdgpu/isel";
import hexagon from "tdgen/hexagon/isel";
import { tdgen } from "../support/cli.js";
import { functionsIn } from "./support/run.js";

const selectors = { ...amdgpu, ...hexagon };
const linesOf = (cpu, text) => [...functionsIn(selectors[cpu].compile(text)).values()].flat();
const directivesOf = (text) => hexagon.hexagonv66.compile(text).match(/(?<=^\t)\.(?!text|type|size).*/gm);
const identity = (before = "", after = "", parameter = "") =>
  `define ${before} i32 @f(i32 ${parameter} %a) ${after} { ret i32 %a }\n`;
const block = (body, parameters = "i32 %a", after = "") => `define i32 @f(${parameters}) ${after} {\n${body}\n}\n`;
const features = (list) => identity("", `"target-features"="${list}"`);

/** A module, the text that is blamed, the message, and the processor if it is not gfx900. */
const REFUSALS = [
  [identity("", "naked"), "naked", "the attribute 'naked' is not supported"],
  [`${identity("", "#3")}attributes #3 = { cold\nstrictfp }`, "strictfp", "the attribute 'strictfp' is not supported"],
  [identity("", '"amdgpu-num-vgpr"="8"'), '"amdgpu-num-vgpr"', 'the attribute "amdgpu-num-vgpr" is not supported'],
  [identity("", '"use-soft-float"="true"'), '"use-soft-float"', 'the attribute "use-soft-float" is not supported'],
  [identity("", "", "inalloca(i32)"), "inalloca", "the attribute 'inalloca' is not supported"],
  [identity("", "", "alignstack(8)"), "alignstack", "the attribute 'alignstack' is not supported"],
  [identity("", "prefix i32 1"), "prefix", "'prefix' is not supported"],
  [identity("", "!kcfi_type !0"), "!kcfi_type", "the metadata !kcfi_type is not supported"],
  [identity("", "align 3"), "align", "an alignment must be a power of two"],
  [identity("extern_weak"), "extern_weak", "the linkage 'extern_weak' is not supported"],
  [identity("coldcc"), "@f", "the calling convention 'coldcc' is not supported on gfx900"],
  [
    identity("", '"target-cpu"="gfx1030"'),
    '"target-cpu"',
    "this function is for gfx1030, and is being compiled for gfx900",
  ],
  [
    features("+wavefrontsize32"),
    '"target-features"',
    "the feature setting '+wavefrontsize32' is not supported on gfx900",
  ],
  [
    features("+dpp,+enable-flat-scratch"),
    '"target-features"',
    "the feature setting '+enable-flat-scratch' is not supported on gfx900",
  ],
  // With this, llc's fences for a group invalidate a cache, and ours do not.
  [features("+tgsplit"), '"target-features"', "the feature setting '+tgsplit' is not supported on gfx90a", "gfx90a"],
  [features("-hvx"), '"target-features"', "the feature setting '-hvx' is not supported on hexagonv66", "hexagonv66"],
  [identity("amdgpu_ps", '"InitialPSInputAddr"="x"'), '"InitialPSInputAddr"', '"InitialPSInputAddr" must be a number'],
  [
    `target triple = "amdgcn-amd-amdhsa"\n${identity("amdgpu_ps")}`,
    "@f",
    "the calling convention 'amdgpu_ps' is not supported on amdhsa",
  ],
  ['target triple = "x86_64-linux"', '"x86_64-linux"', "this module is for x86_64, and gfx900 is amdgcn"],
  ['target datalayout = "e-p:32:32"', '"e-p:32:32"', "'p:32:32' does not agree with the data layout of gfx900"],
  ['target datalayout = "E"', '"E"', "'E' does not agree with the data layout of gfx900"],
  ['module asm "s_nop 0"', "module", "inline assembly is not supported"],
  ["@i = ifunc void (), ptr @f", "ifunc", "an ifunc is not supported"],
  ["@a = alias i32, ptr @missing", "@missing", "an alias must name something that this module defines"],
  [
    "@x = global [3000000001 x [3000000003 x i8]] zeroinitializer",
    "[",
    "a type of 2^53 bytes or more is not supported",
  ],
  ["$c = comdat largest", "largest", "only 'comdat any' is supported"],
  ["!llvm.linker.options = !{}", "!llvm.linker.options", "the metadata !llvm.linker.options is not supported"],
  ['!0 = !{i32 1, !"kcfi", i32 1}\n!llvm.module.flags = !{!0}', '!"kcfi"', 'the module flag "kcfi" is not supported'],
  [identity() + identity().replace("@f", '@"f"'), '@"f"', "f is defined twice"],
  [
    identity().replace("@f", '@"a\\0Ab"'),
    '@"a\\0Ab"',
    "a name must be UTF-8 text, without quotes, backslashes or control characters",
  ],
  [block("%b = add i32 %a, 1, !pcsections !0\nret i32 %b"), "!pcsections", "the metadata !pcsections is not supported"],
  [block("%b = add disjoint i32 %a, 1\nret i32 %b"), "disjoint", "the type 'disjoint' is not supported"],
  [block('%b = call i32 @llvm.smin.i32(i32 %a, i32 1) [ "deopt"() ]'), "[", "operand bundles are not supported"],
  [block("ret i32 0", "i32 %a, ..."), "@f", "'ccc' has no variable number of arguments"],
  [block("ret i32 0", "ptr addrspace(7) %p"), "addrspace", "pointers to address space 7 are not supported"],
  [
    block("%q = getelementptr i8, ptr addrspace(8) %p, i32 1", "ptr addrspace(8) %p"),
    "getelementptr",
    "arithmetic on pointers to this address space is not supported",
  ],
  [block("ret i32 %b", "<31 x i32> %a, i32 %b"), "i32", "'ccc' has no registers for this i32", "gfx801"],
  [
    block("%b = bitcast half %h to i16", "half %h"),
    "%h",
    "'ccc' converts a f16 to pass it on gfx700, which is not supported",
    "gfx700",
  ],
  [
    block("%b = bitcast <2 x i48> %v to i96", "<2 x i48> %v"),
    "%v",
    "'ccc' converts a v2i48 to pass it on gfx900, which is not supported",
  ],
  [
    block("%b = fmul float 0x36A0000000000000, 2.0", "", '"denormal-fp-math-f32"="preserve-sign"'),
    "fmul",
    "arithmetic on denormal constants is not supported in a function that may flush them",
  ],
];

for (const [text, blamed, message, cpu = "gfx900"] of REFUSALS) {
  test(`refused: ${message} (${blamed})`, (t) => {
    const { diagnostics } = t.throws(() => selectors[cpu].compile(text));
    t.deepEqual(
      diagnostics.map(({ span, message }) => [text.slice(span.start, span.end), message]),
      [[blamed, message]],
    );
  });
}

test("an unknown word is refused wherever an attribute may stand", (t) => {
  const word = fc.stringMatching(/^zz[a-z]{1,8}$/).chain((name) => fc.constantFrom(name, `"${name}"`, `${name}(1)`));
  const call = (before, inside, after) =>
    block(`%b = call ${before} i32 @llvm.smin.i32(i32 ${inside} %a, i32 1) ${after}\nret i32 %b`);
  const property = fc.property(word, fc.constantFrom(identity, call), fc.nat(2), (text, make, place) => {
    const module = make(...["", "", ""].with(place, text));
    t.is(t.throws(() => amdgpu.gfx900.compile(module)).diagnostics[0].span.start, module.indexOf(text));
  });
  fc.assert(property, { seed: 5, numRuns: 60 });
});

test("line ends and comments change nothing", (t) => {
  const text = `; one\ndeclare void @g()\n/* attributes #0 = { naked } */\n${identity("", "#0")}; two\n!0 = !{}\n`;
  for (const end of ["\r", "\r\n"])
    t.is(amdgpu.gfx900.compile(text.replaceAll("\n", end)), amdgpu.gfx900.compile(identity()));
  t.is(amdgpu.gfx900.compile(`declare void @g() ${identity()}`), amdgpu.gfx900.compile(identity()));
});

test("each function's features choose its mode", (t) => {
  const pick = (after) =>
    block("%c = icmp ult i32 %a, %b\n%r = select i1 %c, i32 7, i32 9\nret i32 %r", "i32 %a, i32 %b", after);
  const wide = pick('"target-cpu"="gfx1030" "target-features"="-wavefrontsize64,+dpp,+wavefrontsize64"');
  const narrow = pick("").replace("@f", "@g");
  t.is(
    amdgpu.gfx1030.compile(wide + narrow),
    `${amdgpu.gfx1030_wave64.compile(pick(""))}\n${amdgpu.gfx1030.compile(narrow)}`,
  );
  t.not(amdgpu.gfx1030.compile(wide), amdgpu.gfx1030.compile(pick("")));
  const sum = `define <32 x i32> @f(<32 x i32> %a, <32 x i32> %b) "target-features"="+hvxv60,+hvx-length64b" {
    %r = add <32 x i32> %a, %b\nret <32 x i32> %r }`;
  t.true(hexagon.hexagonv66.compile(sum).includes("v1:0.w = vadd(v1:0.w,v3:2.w)"));
});

test("the command follows a function's features too", (t) => {
  const input = block("%c = icmp ult i32 %a, 5\n%r = select i1 %c, i32 7, i32 9\nret i32 %r", "i32 %a", "#0");
  const wide = `${input}attributes #0 = { "target-features"="+wavefrontsize64" }`;
  t.is(tdgen(["isel", "--mcpu", "gfx1030"], { input: wide }).stdout, amdgpu.gfx1030_wave64.compile(input));
});

test("linkage, visibility, section, comdat and alignment become directives", (t) => {
  const cases = [
    [identity("internal"), [".p2align 4"]],
    [identity("linkonce_odr dso_local hidden", "unnamed_addr"), [".weak f", ".hidden f", ".p2align 4"]],
    [
      identity("protected", 'section "hot code" align 64'),
      ['.section "hot code","ax",@progbits', ".globl f", ".protected f", ".p2align 6"],
    ],
    [
      `$g = comdat any\n${identity("weak", "comdat($g)")}`,
      ['.section .text.f,"axG",@progbits,g,comdat', ".weak f", ".p2align 4"],
    ],
    [`@a = weak alias i32 (i32), ptr @f\n${identity("private")}`, [".p2align 4", ".weak a", ".set a, .Lf"]],
    [identity().replace("@f", '@"caf\\C3\\A9"'), ['.globl "café"', ".p2align 4"]],
    [`@v = external global i32\n${identity("available_externally")}`, null],
  ];
  for (const [text, directives] of cases) t.deepEqual(directivesOf(text), directives);
});

test("a shader that returns nothing ends the program", (t) => {
  t.deepEqual(linesOf("gfx900", "define amdgpu_ps void @f() { ret void }"), ["s_endpgm"]);
});

test("an input whose uses fold away takes no register", (t) => {
  const text = "define amdgpu_ps i32 @f(i32 %a, i32 %b) { %z = and i32 %a, 0\n%r = or i32 %z, %b\nret i32 %r }";
  t.deepEqual(linesOf("gfx900", text), ["v_readfirstlane_b32 s0, v0"]);
});

test("each volatile load is done, in whatever parts", (t) => {
  for (const [lanes, parts] of [
    [2, 1],
    [3, 2],
    [7, 3],
  ]) {
    const load = `load volatile <${lanes} x i32>, ptr addrspace(4) %p, align 4`;
    const text = `define amdgpu_ps void @f(ptr addrspace(4) inreg %p) { %a = ${load}\n%b = ${load}\nret void }`;
    t.is(linesOf("gfx900", text).filter((line) => line.startsWith("s_load")).length, 2 * parts);
  }
});

test("a load keeps its place before a store, however the block is spelt", (t) => {
  const text = (label, space) => `define <32 x i32> @f(ptr %p, <32 x i32> %v) {\n${label}:
    %a = load <32 x i32>, ptr %p\nstore${space}<32 x i32> %v, ptr %p\n%b = load <32 x i32>, ptr %p
    %r = sub <32 x i32> %a, %b\nret <32 x i32> %r }`;
  const expected = hexagon.hexagonv66.compile(text("entry", " "));
  t.is(expected.match(/= vmem/g).length, 2);
  t.is(hexagon.hexagonv66.compile(text("ret", "")), expected);
});

test("gfx90a never shifts 64 bits by the last register of a block", (t) => {
  for (const [op, before] of [
    ["shl", 5],
    ["lshr", 13],
    ["ashr", 21],
  ]) {
    const text = `define i64 @f(i64 %x, <${before} x i32> %p, i32 %n) { %z = zext i32 %n to i64\n%s = ${op} i64 %x, %z\nret i64 %s }`;
    const [, copy, shift] = linesOf("gfx90a", text);
    t.deepEqual([copy, shift.replace(/^\S+/, "")], [`v_mov_b32_e32 v2, v${before + 2}`, " v[0:1], v2, v[0:1]"]);
  }
});

test("gfx12 waits for both units where both have written a scalar register", (t) => {
  const text = `define amdgpu_ps <2 x float> @f(i64 %a) { %d = add i64 %a, %a\n%s = ashr i64 -2147483648, %d
    %h = lshr i64 %d, 32\n%t = ashr i64 -2147483648, %h\n%r = bitcast i64 %t to <2 x float>\nret <2 x float> %r }`;
  t.is(linesOf("gfx1200", text).at(-2), "s_wait_alu depctr_sa_sdst(0) depctr_va_sdst(0)");
});

test("any bit of a vector can be a condition", (t) => {
  const text = (type) => `define amdgpu_ps i32 @f(${type} inreg %v) { %w = bitcast ${type} %v to i32
    %c = trunc i32 %w to i1\n%r = select i1 %c, i32 7, i32 9\nret i32 %r }`;
  for (const type of ["<2 x i16>", "float"]) t.deepEqual(linesOf("gfx900", text(type)), linesOf("gfx900", text("i32")));
});
