// Image and signal kernels for HVX, and the scalar code around them. The program prints a checksum for each.
// With DATA it keeps its buffers in globals, which need relocations. Without, they are on its stack.
#include <hexagon_types.h>
#include <hvx_hexagon_protos.h>

#define KERNEL static __attribute__((noinline))
enum { VECTORS = 12, BYTES = VECTORS * 128 };
typedef unsigned char u8;
typedef unsigned u32;
typedef unsigned long long u64;
typedef union { HVX_Vector v[VECTORS]; u8 b[BYTES]; short h[BYTES / 2]; int w[BYTES / 4]; } Buffer;

static int syscall3(int number, int a, const void *b, int c) {
  register int r6 __asm__("r6") = number, r0 __asm__("r0") = a, r2 __asm__("r2") = c;
  register const void *r1 __asm__("r1") = b;
  __asm__ volatile("trap0(#1)" : "+r"(r0) : "r"(r6), "r"(r1), "r"(r2) : "memory");
  return r0;
}

KERNEL void fill(Buffer *out, u32 seed) {
  for (int i = 0; i < BYTES; i++) out->b[i] = (seed = seed * 1664525 + 1013904223) >> 24;
}

KERNEL void report(const Buffer *in) {
  u64 hash = 0xcbf29ce484222325;
  for (int i = 0; i < BYTES / 4; i++) hash = (hash ^ (u32)in->w[i]) * 0x100000001b3 + (hash >> 29);
  char line[17];
  for (int i = 0; i < 16; i++, hash >>= 4) line[i] = (hash & 15) + ((hash & 15) < 10 ? '0' : 'a' - 10);
  line[16] = '\n';
  syscall3(64, 1, line, sizeof line);
}

KERNEL void blend(HVX_Vector *out, const HVX_Vector *a, const HVX_Vector *b, int count, int alpha) {
  for (int i = 0; i < count; i++) {
    HVX_VectorPair sum = Q6_Wuh_vmpy_VubRub(a[i], Q6_R_vsplatb_R(alpha));
    sum = Q6_Wuh_vmpyacc_WuhVubRub(sum, b[i], Q6_R_vsplatb_R(127 - alpha));
    out[i] = Q6_Vub_vasr_VhVhR_rnd_sat(Q6_V_hi_W(sum), Q6_V_lo_W(sum), 7);
  }
}

KERNEL void median3(HVX_Vector *out, const HVX_Vector *in, int count) {
  for (int i = 1; i < count - 1; i++) {
    HVX_Vector left = Q6_V_vlalign_VVI(in[i], in[i - 1], 1), right = Q6_V_valign_VVI(in[i + 1], in[i], 1);
    HVX_Vector low = Q6_Vub_vmin_VubVub(left, right), high = Q6_Vub_vmax_VubVub(left, right);
    out[i] = Q6_Vub_vmax_VubVub(low, Q6_Vub_vmin_VubVub(high, in[i]));
  }
}

KERNEL void threshold(HVX_Vector *out, const HVX_Vector *a, const HVX_Vector *b, int count, int level) {
  for (int i = 0; i < count; i++) {
    HVX_VectorPred differs = Q6_Q_vcmp_gt_VubVub(Q6_Vub_vabsdiff_VubVub(a[i], b[i]), Q6_Vb_vsplat_R(level));
    Q6_vmem_QRIV(differs, out + i, Q6_V_vmux_QVV(Q6_Q_vcmp_gt_VhVh(a[i], b[i]), a[i], b[i]));
  }
}

KERNEL void correlate(HVX_Vector *out, const u8 *in, const int *taps, int rows, int count) {
  for (int row = 0; row < rows; row++) {
    HVX_Vector sum = Q6_V_vzero();
    for (int i = 0; i < count; i++) sum = Q6_Vw_vrmpyacc_VwVubRb(sum, *(const HVX_UVector *)(in + 97 * row + i), taps[i]);
    out[row] = sum;
  }
}

KERNEL void remap(HVX_Vector *out, const HVX_Vector *in, const HVX_Vector *table, int count) {
  for (int i = 0; i + 1 < count; i += 2) {
    HVX_VectorPair split = Q6_W_vdeal_VVR(in[i + 1], in[i], -2);
    HVX_Vector mapped = Q6_Vb_vlut32_VbVbR(Q6_V_lo_W(split), table[0], 0);
    mapped = Q6_Vb_vlut32or_VbVbVbR(mapped, Q6_V_lo_W(split), table[0], 1);
    *(HVX_VectorPair *)(out + i) = Q6_W_vshuff_VVR(Q6_V_vdelta_VV(Q6_V_hi_W(split), table[1]), mapped, -1);
  }
}

KERNEL void scale(short *restrict out, const short *restrict a, const u8 *restrict b, int count) {
  for (int i = 0; i < count; i++) out[i] = (a[i] * b[i] + 64 >> 7) ^ (a[i] > 1000 ? 0x55 : b[i]);
}

KERNEL void sort(int *items, int count) {
  for (int i = 1; i < count; i++) {
    int item = items[i], at = i;
    for (; at > 0 && items[at - 1] > item; at--) items[at] = items[at - 1];
    items[at] = item;
  }
}

KERNEL void histogram(Buffer *out, const Buffer *in) {
  float mean = 0;
  for (int i = 0; i < BYTES; i++) {
    out->h[in->b[i]]++;
    if (in->b[i] & 1) out->b[600 + (i & 63)] |= 1 << __builtin_popcount(in->b[i]) / 2;
    mean = mean * 0.75f + in->b[i];
  }
  out->w[0] = (int)(mean * 1000) + __builtin_clz(in->w[1] | 1);
}

#ifdef DATA
Buffer a, b;
static Buffer out;
int weights[] = {0x01020304, -77, 70000, 5};
int calls;

KERNEL int pick(int which, int value) {
  calls++;
  switch (which & 7) {
  case 0: return value + weights[1];
  case 1: return value * weights[which >> 3 & 3];
  case 2: return pick(which >> 1, value) - 1;
  case 3: return a.w[7] ^ calls;
  case 4: report(&b); return 4;
  case 5: return b.h[value & 63];
  default: return "relocation"[value & 7];
  }
}
#endif

void _start(void) {
#ifndef DATA
  Buffer a, b, out;
#endif
  volatile int count = VECTORS;
  fill(&a, 1), fill(&b, 2), fill(&out, 3);
  blend(out.v, a.v, b.v, count, count * 4), report(&out);
  median3(out.v, a.v, count), report(&out);
  threshold(out.v, a.v, b.v, count, count * 5), report(&out);
  correlate(out.v, a.b, b.w, count, count), report(&out);
  remap(out.v, a.v, b.v, count), report(&out);
  scale(out.h, a.h, b.b, count * 61), report(&out);
  sort(out.w, count * 32), report(&out);
  histogram(&out, &a), report(&out);
#ifdef DATA
  for (int i = 0; i < count * 2; i++) out.w[i] = pick(i, a.w[i]);
  report(&out);
#endif
  syscall3(93, 0, 0, 0);
}
