// Kernels whose vISA, as ocloc dumps it, covers loops, calls, atomics, local memory, images, doubles and subgroups.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void loops(global float *out, global const float *in, int n) {
  int i = get_global_id(0);
  float sum = 0;
  for (int k = 0; k < n; k++) {
    float x = in[i + k];
    if (x < -4.5f) break;
    sum += x > 0 ? native_sqrt(x) / (k + 1) : native_powr(fabs(x), sum) + native_sin(x) + floor(x);
  }
  out[i] = fmin(sum, 1e9f);
}

kernel void integers(global uint *out, global const long *in, global uchar *bytes, int n) {
  uint i = get_global_id(0), x = out[i];
  long wide = in[i] * n + (in[i + 1] >> 3);
  switch (n) {
    case 0: x = popcount(x) + clz(x); break;
    case 1: x = rotate(x, 7u) ^ ~i; break;
    case 2: x = mul_hi(x, i) + x / (i + 1) + x % 7; break;
    default: x = add_sat(x, i) + hadd(x, 3u) + abs((int)x) + ((x & i) | (~x & n));
  }
  bytes[i] = convert_uchar_sat(x);
  out[i] = x + (uint)(wide >> 32) + (uint)wide;
}

__attribute__((noinline)) int twice(int x, global int *seen) { return x > 9 ? *seen : 2 * x + seen[x]; }

kernel void calls(global int *out) {
  int i = get_global_id(0), table[8];
  for (int k = 0; k < 8; k++) table[k] = out[k] * i;
  out[i] = twice(i, out) + twice(table[out[i] & 7], out + 4);
}

kernel void atomics(global int *counts, local int *shared) {
  int i = get_local_id(0);
  shared[i] = counts[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(shared + (i & 3));
  atomic_max(shared + 5, i);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  atomic_add(counts, shared[i ^ 1]);
  counts[i + 1] = atomic_cmpxchg(counts + 2, i, 7) + atomic_xchg(counts + 3, i);
}

kernel void vectors(global float4 *out, global const half *in, global short2 *pairs, constant int *table) {
  int i = get_global_id(0);
  half h = in[i] * (half)1.5f;
  pairs[i] += (short2)(table[0], table[i]);
  out[i] = mad(out[i], out[i + 1].wzyx, (float4)(h)) + rint(out[0].x);
}

kernel void subgroups(global uint *data) {
  uint x = intel_sub_group_block_read(data);
  x = sub_group_reduce_add(x) + sub_group_broadcast(x, 2) + intel_sub_group_shuffle(x, x & 7);
  intel_sub_group_block_write(data, x + sub_group_any(x > 3) + sub_group_scan_inclusive_max(x));
}

#ifdef __IMAGE_SUPPORT__
kernel void images(read_only image2d_t in, write_only image2d_t out, sampler_t sampler) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float4 blend = read_imagef(in, sampler, convert_float2(at) * 0.5f) + read_imagef(in, at);
  write_imagef(out, at, blend / get_image_width(in));
}
#endif

#ifdef cl_khr_fp64
kernel void doubles(global double *out, double scale) {
  int i = get_global_id(0);
  out[i] = fma(out[i], scale, 0.1) / out[i + 1] + sqrt(out[i + 2]) + i;
}
#endif
