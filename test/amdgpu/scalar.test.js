// Expected words and texts are llvm-mc 22's.
import test from "ava";
import { testBothWays, testSpellings } from "./support/case-tests.js";
import { casesIn } from "./support/cases.js";
import { ours } from "./support/ours.js";

testBothWays(casesIn("scalar-cases.txt"));

testSpellings([
  ["gfx900", "s_add_u32 s0, s1, 1.5", "8000ff01 3fc00000"],
  ["gfx900", "s_mov_b32 s0, 0x3f000000", "be8000f0"],
  ["gfx900", "s_mov_b64 s[0:1], [s2, s3]", "be800102"],
  ["gfx900", "s_movk_i32 s0, -1", "b000ffff"],
  ["gfx900", "s_waitcnt lgkmcnt(0) & vmcnt(1)", "bf8c0071"],
  ["gfx900", "s_getreg_b32 s0, {id: 1, size: 4}", "b8801801"],
  ["gfx900", "s_sendmsg sendmsg(2, 1)", "bf900012"],
  ["gfx1030", "s_load_dword s1, s[2:3] glc dlc", "f4014041 fa000000"],
  ["gfx1030", "s_load_dwordx4 null, s[2:3], s0", "f4081f41 00000000"],
  ["gfx1030", "s_version UC_VERSION_W32_BIT | UC_VERSION_GFX11", "b0804006"],
  ["gfx1100", "s_load_dword s1, s[2:3], 16", "f4000041 f8000010"],
  ["gfx1200", "s_getreg_b32 s0, hwreg(HW_REG_MODE, 0, 4)", "b8801801"],
]);

test("branches and calls reach labels before and after them", async (t) => {
  const text = "top: s_cbranch_scc1 done\ns_mov_b32 s0, 0x100\ns_call_b64 s[0:1], top\ns_branch top\ndone: s_endpgm";
  t.deepEqual((await ours("gfx900")).assemble(text), { code: "bf850004 be8000ff 00000100 ba80fffc bf82fffb bf810000" });
});

test("a register offset is decoded with or without an immediate", async (t) => {
  t.is((await ours("gfx1030")).disassemble("f4000101 0a000010"), "s_load_dword s4, s[2:3], s5 offset:0x10");
  t.is((await ours("gfx942")).disassemble("c0000101 00000005"), "s_load_dword s4, s[2:3], s5");
});

test("a processor that shares an instruction set is accepted", async (t) => {
  t.deepEqual((await ours("gfx1031")).assemble("s_mov_b32 s0, 0.5"), { code: "be8003f0" });
  t.deepEqual((await ours("gfx11-generic")).assemble("s_mov_b32 s0, 0.5"), { code: "be8000f0" });
});
