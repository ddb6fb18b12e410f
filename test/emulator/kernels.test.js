import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { scratch, tdgen } from "../support/cli.js";

/** A kernel that has a buffer in s[0:1], a number in s2, and four times the work-item's id in v1. */
const kernel = (body) => `
.text
k:
  s_load_dword s2, s[0:1], 8
  s_load_dwordx2 s[0:1], s[0:1], 0
  v_lshlrev_b32 v1, 2, v0
  s_waitcnt lgkmcnt(0)
${body}
  s_endpgm
.rodata
.p2align 6
.amdhsa_kernel k
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_group_segment_fixed_size 512
  .amdhsa_next_free_vgpr 4
  .amdhsa_next_free_sgpr 8
.end_amdhsa_kernel
.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
  - { .name: k, .symbol: k.kd, .kernarg_segment_size: 12, .kernarg_segment_align: 8, .group_segment_fixed_size: 512,
      .private_segment_fixed_size: 0, .wavefront_size: 64, .sgpr_count: 8, .vgpr_count: 4, .max_flat_workgroup_size: 256,
      .args: [{ .size: 8, .offset: 0, .value_kind: global_buffer }, { .size: 4, .offset: 8, .value_kind: by_value }] }
.end_amdgpu_metadata
`;

function launch(t, body, items, args, more = []) {
  const cwd = scratch(t, { "k.s": kernel(body) });
  t.is(tdgen(["asm", "--mcpu", "gfx900", "--format", "elf", "k.s", "-o", "k.o"], { cwd }).stderr, "");
  const sizes = ["--grid", `${items}`, "--group", `${items}`];
  return {
    cwd,
    ...tdgen(["run", "k.o", "--kernel", "k", ...sizes, ...args.flatMap((each) => ["--arg", each]), ...more], { cwd }),
  };
}

const [LOAD, WAIT, STORE] = [
  "global_load_dword v2, v1, s[0:1]",
  "s_waitcnt vmcnt(0)",
  "global_store_dword v1, v2, s[0:1]",
];
const SCALE = [LOAD, WAIT, "v_mul_f32 v2, s2, v2", STORE].join("\n");

test("a kernel's typed buffers are printed and saved", (t) => {
  const { stdout, cwd } = launch(t, SCALE, 3, ["f32[]:1,-2,0.1,7", "f32:2"], ["--save", "0=out.bin"]);
  t.is(stdout, "0: f32[]:2,-4,0.2,7\n");
  t.deepEqual(readFileSync(join(cwd, "out.bin")), Buffer.from(Float32Array.of(2, -4, 0.2, 7).buffer));
});

test("waves share LDS across a barrier", (t) => {
  const body = `ds_write_b32 v1, v0\ns_barrier\nv_sub_u32 v3, 508, v1\nds_read_b32 v2, v3\ns_waitcnt lgkmcnt(0)\n${STORE}`;
  const reversed = Array.from({ length: 128 }, (_, at) => 127 - at);
  t.is(launch(t, body, 128, ["u32[128]", "u32:0"]).stdout, `0: u32[]:${reversed}\n`);
});

for (const [body, args, message] of [
  [
    SCALE,
    ["f32[3]", "f32:2"],
    "the load of 4 bytes at 0x11000000c is past the end of argument 0 (12 bytes at 0x110000000)",
  ],
  [
    "ds_write_b32 v1, v0 offset:500",
    ["u32[4]", "u32:0"],
    "the store of 4 bytes at 0x200 is past the end of LDS (512 bytes at 0x0)",
  ],
  [`${LOAD}\n${STORE}`, ["u32[4]", "u32:0"], "v2 is read before a wait covers its load, which is at 0x10000018"],
  ["v_mov_b32 v4, 0", ["u32[4]", "u32:0"], "v4 is beyond the 4 that the kernel's descriptor allots"],
  ["v_interp_p1_f32 v0, v1, attr0.x", ["u32[4]", "u32:0"], "V_INTERP_P1_F32_e32 has no semantics"],
  ["", ["u32[4]"], "'k' takes 2 arguments, not 1"],
  ["", ["u32[4]", "u64:0"], "argument 1 of 'k' must be a value of 4 bytes"],
  ["", ["u8[]:256", "u32:0"], "--arg: '256' is not a number of the type u8"],
])
  test(message, (t) => {
    const { stderr, stdout } = launch(t, body, 4, args);
    t.is(stderr.split("\n")[0].replace(/^.*?error: /, ""), message);
    t.is(stdout, "");
  });
