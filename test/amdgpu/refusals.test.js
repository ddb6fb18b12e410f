// An operand that the encoding would change is an error. llvm-mc 22 accepts those marked as silent.
import test from "ava";
import { tdgen } from "../support/cli.js";
import { testRefusals } from "./support/case-tests.js";

const SILENT_IN_LLVM = [
  ["gfx1030", "s_atc_probe 300, s[4:5], 0", "'300' is out of range: this operand takes 0 to 127"],
  ["gfx1200", "s_atc_probe 32, s[4:5], 0", "'32' is out of range: this operand takes 0 to 31"],
  ["gfx1100", "s_load_b32 s5, s[2:3], src_scc", "expected a scalar register or a number, found 'src_scc'"],
  ["gfx1030", "s_load_dword s5, null, 0", "expected 2 scalar registers, found 'null'"],
  ["gfx900", "s_mov_b32 src_scc, 0", "expected a scalar register, found 'src_scc'"],
  ["gfx900", "s_nop 0x10000", "'0x10000' is out of range: this operand takes -32768 to 65535"],
  ["gfx900", "s_add_u32 s0, lit(1), lit(2)", "'2' would be a second literal, and an instruction has room for one"],
  ["gfx1200", "s_cmp_lt_f16 s0, 1.5", "'1.5' must be an integer or an inline constant"],
];

const REFUSED_BY_BOTH = [
  ["gfx600", "s_load_dword s5, s[2:3], 256", "'256' is out of range: this operand takes 0 to 255"],
  ["gfx900", "s_load_dword s5, s[2:3], 0x100000", "'0x100000' is out of range: this operand takes -1048576 to 1048575"],
  ["gfx900", "s_buffer_load_dword s5, s[4:7], -4", "'-4' is out of range: this operand takes 0 to 1048575"],
  ["gfx900", "s_load_dwordx2 s[5:6], s[2:3], 0", "'s[5:6]' is misaligned: 2 registers must start at a multiple of 2"],
  ["gfx900", "s_mov_b32 s102, 0", "'s102' goes past s101, the last on this processor"],
  ["gfx900", "s_mov_b32 null, 0", "expected a scalar register, found 'null'"],
  ["gfx900", "s_waitcnt vmcnt(64)", "'64' is out of range: this operand takes 0 to 63"],
  [
    "gfx1030",
    "s_store_dword s0, s[0:1], 0",
    "gfx1030 has no instruction 's_store_dword': use global_store_dword, which stores vector registers; it is on gfx801 to gfx1013",
  ],
  ["gfx1100", "s_waitcnt_vscnt s0, 0", "expected 'null', found 's0'"],
  ["gfx1200", "s_cmp_lt_f16 s0, 0x3f800000", "'0x3f800000' does not fit in 16 bits"],
];

testRefusals([...SILENT_IN_LLVM, ...REFUSED_BY_BOTH]);

test("the command line places the error and exits with 1", (t) => {
  const { status, stdout, stderr } = tdgen(["asm", "--mcpu", "gfx1030"], {
    input: "s_nop 0\ns_atc_probe 300, s[4:5], 0\n",
  });
  t.deepEqual([status, stdout], [1, ""]);
  t.regex(stderr, /^<stdin>:2:13: error: '300' is out of range/);
});
