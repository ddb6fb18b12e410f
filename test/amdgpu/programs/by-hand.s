.amdgcn_target "amdgcn-amd-amdhsa--gfx90a"
.amdgpu_lds tile, 256, 16
.globl add
.p2align 8
add:
.Lback:
  s_add_u32 s0, s0, (.Lback - .Lnext) & 4294967295
.Lnext:
  s_addc_u32 s1, s1, (.Lback - .Lnext) >> 32
  v_mov_b32 v0, tile@abs32@lo
  s_endpgm

.rodata
.p2align 6
.amdhsa_kernel add
  .amdhsa_kernarg_size 24
  .amdhsa_user_sgpr_kernarg_segment_ptr 1  ; This makes the count of user SGPRs 2.

  .amdhsa_next_free_vgpr max(totalnumvgprs(add.num_agpr, add.num_vgpr), 1, 0)
  .amdhsa_next_free_sgpr 20 - extrasgprs(1, 0, 1)
  .amdhsa_accum_offset alignto(add.num_vgpr, 4)
.end_amdhsa_kernel
.set add.num_vgpr, max(9, callee.num_vgpr)
.set add.num_agpr, 16
.set callee.num_vgpr, 41
.addrsig
.addrsig_sym add

.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: add  ; A comment of the assembler's,
    .symbol: add.kd  # and one of YAML's.
    .args:
      - { .name: n, .size: 8, .offset: 0x10, .value_kind: global_buffer, .is_const: true }
    .kernarg_segment_size: 24
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 65536
    .private_segment_fixed_size: 0
    .wavefront_size: 64
    .sgpr_count: 20
    .vgpr_count: 60
    .max_flat_workgroup_size: 256
others: [-33, 010, 1.5, 1e300, inf, !str 12, '12', 'a;b', yes, !bool yes, !nil '', 18446744073709551615]
7:
...
.end_amdgpu_metadata
