import test from "ava";
import * as codecs from "tdgen/amdgpu";
import selectors from "tdgen/amdgpu/isel";
import { tdgen } from "../support/cli.js";
import { moduleOf, randomFunctions } from "./support/random-ir.js";
import { functionsIn, inputsFor, run } from "./support/run.js";
import { XNOR_TOTALS, xnorFunctions } from "./support/xnor.js";

const linesOf = (cpu, text) => [...functionsIn(selectors[cpu].compile(text)).values()].flat();
const shader = (body, parameters = "i32 inreg %a") => `define amdgpu_ps i32 @f(${parameters}) {\n${body}\n}\n`;

test("the xnor functions are no longer than promised", (t) => {
  for (const [cpu, total] of Object.entries(XNOR_TOTALS)) {
    const { length } = linesOf(cpu, moduleOf(xnorFunctions));
    t.true(length >= xnorFunctions.length && length <= total, `${length} on ${cpu}`);
  }
});

test("generations agree on random functions, and the assembler takes their code", (t) => {
  const functions = randomFunctions(7, 40);
  const [first, ...others] = ["gfx600", "gfx803", "gfx942", "gfx1100_wave64", "gfx1200"].map((cpu) => {
    const text = selectors[cpu].compile(moduleOf(functions));
    t.notThrows(() => new Map(Object.entries(codecs)).get(cpu).assemble(text));
    const code = functionsIn(text);
    return functions.map((each, index) => run(selectors[cpu], each, code.get(each.name), inputsFor(each, index)));
  });
  for (const results of others) t.deepEqual(results, first);
});

test("a value that is copied for two operands is copied once, as the constant bus carries only one", (t) => {
  const body = `%w = sext i32 %b to i64\n%d = add i64 %w, %w\n%c = icmp slt i64 %d, 128\n%e = zext i32 %a to i64
    %r = select i1 %c, i64 %d, i64 %e\nret i64 %r`;
  const text = selectors.gfx942.compile(`define amdgpu_ps i64 @f(i32 inreg %a, i32 inreg %b) {\n${body}\n}`);
  t.regex(text, /v_lshl_add_u64 v\S+ (s\S+), 0, \1$/m);
  t.notThrows(() => codecs.gfx942.assemble(text));
});

test("a load's offset is folded as each generation allows, and awaited", (t) => {
  const text = shader(
    "%q = getelementptr inbounds i32, ptr addrspace(4) %p, i64 300\n%v = load i32, ptr addrspace(4) %q, align 4, !invariant.load !0\nret i32 %v",
    "ptr addrspace(4) inreg noundef align 4 dereferenceable(2048) %p",
  );
  const wait = "s_waitcnt lgkmcnt(0)";
  t.deepEqual(linesOf("gfx600", text), ["s_mov_b32 s2, 0x4b0", "s_load_dword s0, s[0:1], s2", wait]);
  t.deepEqual(linesOf("gfx700", text), ["s_load_dword s0, s[0:1], 0x12c", wait]);
  t.deepEqual(linesOf("gfx1200", text), ["s_load_b32 s0, s[0:1], 0x4b0", "s_wait_kmcnt 0x0"]);
});

test("a shader's unused input takes no register, as in llc", (t) => {
  const text = selectors.gfx900.compile("define amdgpu_ps float @f(float %unused, float %b) {\n ret float %b\n}");
  t.is(text.slice(text.indexOf("f:")), "f:\n\t// %unused is not used, so it has no register\n\t.size f, .-f\n");
  const asked =
    'define amdgpu_ps float @f(float %a, float %b) #1 {\n ret float %b\n}\nattributes #1 = { "InitialPSInputAddr"="0x1" }';
  t.deepEqual(linesOf("gfx900", asked), ["v_mov_b32_e32 v0, v1"]);
});

test("a file reads the same with a byte order mark, CRLF, comments and attributes", (t) => {
  const clean = shader("%b = add i32 %a, 1\nret i32 %b");
  const noisy = `\ufeff; ModuleID = 'm'\ntarget triple = "amdgcn"\n${shader("entry: ; start\n\t%b = add nsw i32 %a, 1, !dbg !1\nret i32 %b").replace(") {", ") local_unnamed_addr #0 {")}attributes #0 = { nounwind "tune-cpu"="}" }\n!1 = !{}`;
  t.deepEqual(linesOf("gfx900", noisy.replaceAll("\n", "\r\n")), linesOf("gfx900", clean));
});

test("what is out of scope is an error on its line", (t) => {
  const cases = [
    [shader("%b = va_arg ptr null, i32\nret i32 %b"), /:2:6: error: 'va_arg' is not supported/],
    [shader("%b = add i32 %c, 1\nret i32 %b"), /:2:14: error: %c is not defined/],
    [
      shader("%v = load i32, ptr addrspace(2) %p\nret i32 %v", "ptr addrspace(2) %p"),
      /:2:1: error: gfx900 has no pattern/,
    ],
    ["define amdgpu_gs void @f() {\nret void\n}", /calling convention 'amdgpu_gs' is not supported/],
    ["define i32 @f(i32 %a) {\n%b = add i32", /error: expected a value before the end of the file/],
  ];
  for (const [text, message] of cases)
    t.throws(() => selectors.gfx900.compile(text), { name: "DiagnosticError", message });
});

test("--explain names the pattern of each instruction", (t) => {
  const { stdout, status } = tdgen(["isel", "--mcpu", "gfx900", "--explain"], {
    input: moduleOf(xnorFunctions.slice(0, 1)),
  });
  t.is(status, 0);
  t.regex(stdout, /s_xnor_b32 s0, s0, s1 +\/\/ scalar\.td:\d+\n/);
});
