// The source of a small kernel for GFX9, around a body.

/** A kernel that has a buffer in s[0:1], a number in s2, and four times the work-item's id in v1. */
export const kernel = (body) => `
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

export const LOAD = "global_load_dword v2, v1, s[0:1]";
export const STORE = "global_store_dword v1, v2, s[0:1]";
/** It multiplies the buffer's singles by the number. */
export const SCALE = [LOAD, "s_waitcnt vmcnt(0)", "v_mul_f32 v2, s2, v2", STORE].join("\n");
