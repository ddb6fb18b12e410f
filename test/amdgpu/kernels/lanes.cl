// Movement between lanes, parts of registers, packed and dot products, and matrices.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define LANE __builtin_amdgcn_workitem_id_x()
#define MOVED(value, control) __builtin_amdgcn_update_dpp(0, value, control, 0xf, 0xf, true)

kernel void scan(global int *data) {
  int sum = data[LANE];
  sum += MOVED(sum, 0x111);
  sum += MOVED(sum, 0x112);
  sum |= MOVED(sum, 0x4e) ^ __builtin_amdgcn_update_dpp(sum, sum, 0x141, 0xa, 0x3, false);
  sum += __builtin_amdgcn_ds_swizzle(sum, 0x41f) + __builtin_amdgcn_ds_swizzle(sum, 0x801b);
  sum += __builtin_amdgcn_ds_swizzle(sum, 0x907) + __builtin_amdgcn_ds_bpermute(4 * LANE + 8, sum);
#if __has_builtin(__builtin_amdgcn_mov_dpp8)
  sum += __builtin_amdgcn_mov_dpp8(sum, 0x53977) + __builtin_amdgcn_permlanex16(sum, sum, 1, 2, false, true);
#endif
  data[LANE] = sum + __builtin_amdgcn_readlane(sum, 31) + __builtin_amdgcn_mbcnt_lo(-1, 0);
}

kernel void blend(global uchar4 *out, global const uchar4 *a, global const short2 *b, global half4 *h, global float4 *f) {
  out[LANE] = a[LANE] * a[LANE + 64] + (uchar4)(b[LANE].x, b[LANE].y >> 3, 1, 2);
  h[LANE] = h[LANE] * h[LANE + 64].wzyx - h[LANE + 128];
  f[LANE] = f[LANE] * f[LANE + 64] + (float)h[LANE + 192].y;
}

kernel void products(global int *whole, global float *real, global const half2 *halves) {
#if __has_builtin(__builtin_amdgcn_udot4)
  whole[LANE] = __builtin_amdgcn_udot4(whole[LANE], whole[LANE + 64], 7, true);
#endif
#if __has_builtin(__builtin_amdgcn_fdot2)
  real[LANE] = __builtin_amdgcn_fdot2(halves[LANE], halves[LANE + 64], real[LANE], false);
#endif
}

kernel void matrices(global float16 *sums, global const half16 *halves, global const float *reals, int steps) {
  float16 sum = sums[LANE];
  for (int i = 0; i < steps; i++) {
    half16 a = halves[i * 64 + LANE];
#if __has_builtin(__builtin_amdgcn_mfma_f32_32x32x2f32)
    sum = __builtin_amdgcn_mfma_f32_32x32x2f32(reals[i], a.x, sum, 0, 0, 0);
    sum.lo.lo = __builtin_amdgcn_mfma_f32_16x16x16f16(a.lo.lo, a.hi.hi, sum.hi.lo, 0, 0, 0);
#elif defined(__GFX11__) && !defined(WAVE64)
    sum.lo = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, halves[i], sum.lo);
#elif defined(__gfx1200__) && !defined(WAVE64)
    sum.lo = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(a.lo, a.hi, sum.lo);
#endif
  }
  sums[LANE] = sum;
}
