// Local, private and global memory, atomics, loops on scalar conditions, and calls.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define LANE __builtin_amdgcn_workitem_id_x()
#define SYNC(order) __builtin_amdgcn_fence(order, "workgroup"), __builtin_amdgcn_s_barrier()

#define TRANSPOSE(type) \
  kernel void transpose_##type(global type *out, global const type *in, uint stride) { \
    local type tile[16][17]; \
    uint x = LANE % 16, y = LANE / 16; \
    tile[y][x] = in[y * stride + x]; \
    SYNC(__ATOMIC_SEQ_CST); \
    __builtin_nontemporal_store(tile[x][y] + tile[x][y + 1], &out[x * stride + y]); \
  }
TRANSPOSE(char) TRANSPOSE(ushort) TRANSPOSE(half2) TRANSPOSE(float) TRANSPOSE(double) TRANSPOSE(int4)

#define ATOMICS(space, type) \
  type atomics_##space##_##type(space type *at, type value) { \
    type old = __atomic_fetch_add(at, value, __ATOMIC_RELAXED); \
    __atomic_fetch_sub(at + 1, old, __ATOMIC_RELEASE); \
    old ^= __atomic_fetch_and(at + 2, value, __ATOMIC_ACQUIRE) + __atomic_fetch_max(at + 3, value, __ATOMIC_RELAXED); \
    __atomic_fetch_xor(at + 4, __atomic_exchange_n(at + 5, old, __ATOMIC_SEQ_CST), __ATOMIC_RELAXED); \
    __atomic_compare_exchange_n(at + 6, &old, value, false, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED); \
    return old + __atomic_load_n(at + 7, __ATOMIC_ACQUIRE); \
  }
ATOMICS(local, int) ATOMICS(local, ulong) ATOMICS(global, uint) ATOMICS(global, long) ATOMICS(generic, int)

kernel void histogram(global float *bins, global const uchar4 *pixels, int count) {
  local float partial[256];
  for (int i = 0; i < count; i++) {
    uchar4 pixel = pixels[i * 64 + LANE];
    __atomic_fetch_add(&partial[(pixel.x + 2 * pixel.y + pixel.z) >> 2], pixel.w, __ATOMIC_RELAXED);
  }
  SYNC(__ATOMIC_ACQ_REL);
  __atomic_fetch_add(&bins[LANE], partial[LANE], __ATOMIC_RELAXED);
}

constant short weights[8] = {1, -3, 5, -7, 11, -13, 17, -19};

__attribute__((noinline)) int pick(const int *values, uint index) { return values[index & 63] * weights[index & 7]; }

kernel void sort_privately(global int *data, ulong rounds, uint mode) {
  int values[64];
  for (int i = 0; i < 64; i++) values[i] = data[LANE * 64 + i];
  for (ulong round = 0; round != rounds; round++) {
    for (int i = 1; i < 64 && values[i - 1] > values[i]; i++) values[i - 1] = pick(values, values[i]);
    if (mode & 16) break;
    if (mode > round) values[mode & 63]++;
  }
  data[LANE] = values[data[0] & 63];
}
