// Functions of three words, which are built both for the host and as kernels. Each steers llc to one kind of instruction.
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long u64;
typedef _Float16 f16;
#define VECTOR(type, count) type __attribute__((ext_vector_type(count)))
#define AS(type, value) __builtin_bit_cast(type, value)
#define APART __attribute__((noinline)) static

#ifdef __AMDGPU__
#define GLOBAL __attribute__((address_space(1)))
#define FUNCTION(name) \
  static u32 name##_of(u32 a, u32 b, u32 c); \
  __attribute__((device_kernel)) void name(GLOBAL u32 *out, GLOBAL u32 *in) { \
    u32 at = __builtin_amdgcn_workgroup_id_x() * 128 + __builtin_amdgcn_workitem_id_x(); \
    out[at] = name##_of(in[3 * at], in[3 * at + 1], in[3 * at + 2]); \
  } \
  static u32 name##_of(u32 a, u32 b, u32 c)
#else
// The program reads the words, and prints a line for each function: its name and its results.
#include <stdio.h>
static u32 in[3 * COUNT];
__attribute__((constructor(101))) static void read_words(void) { fread(in, 4, 3 * COUNT, stdin); }
int main(void) {}
#define FUNCTION(name) \
  static u32 name##_of(u32 a, u32 b, u32 c); \
  __attribute__((constructor)) static void name(void) { \
    printf(#name); \
    for (int at = 0; at < COUNT; at++) printf(" %u", name##_of(in[3 * at], in[3 * at + 1], in[3 * at + 2])); \
    puts(""); \
  } \
  static u32 name##_of(u32 a, u32 b, u32 c)
#endif

// Processors differ in the bits of a NaN.
static u32 of_half(f16 x) { return x != x ? 1 : AS(u16, x); }
static u32 of_single(float x) { return x != x ? 1 : AS(u32, x); }
static u32 of_long(u64 x) { return x * 31 + (x >> 32); }
static u32 of_double(double x) { return x != x ? 1 : of_long(AS(u64, x)); }
static u64 joined(u32 high, u32 low) { return (u64)high << 32 | low; }
#define H(x) AS(f16, (u16)(x))
#define F(x) AS(float, x)
#define D(high, low) AS(double, joined(high, low))

FUNCTION(bytes) {
  VECTOR(u8, 4) x = AS(VECTOR(u8, 4), a), y = AS(VECTOR(u8, 4), b), z = AS(VECTOR(u8, 4), c);
  return AS(u32, x * y.wzyx + (z >> (x & 7))) ^ (signed char)(a >> 8) * (short)(b >> 16);
}
FUNCTION(packed_integers) {
  VECTOR(short, 2) x = AS(VECTOR(short, 2), a), y = AS(VECTOR(short, 2), b), z = AS(VECTOR(short, 2), c);
  return AS(u32, __builtin_elementwise_add_sat(x.yx, y) ^ __builtin_elementwise_max(x, z.yy) >> (y & 15));
}
FUNCTION(bit_fields) {
  return __builtin_rotateleft32(a, b) + __builtin_popcount(c) + __builtin_clz(a | 1) + __builtin_bswap32(b) +
         __builtin_bitreverse32(c) + (a >> 5 & 0x3ff) + ((a & b) | (~a & c));
}
FUNCTION(divisions) { return a / (b | 1) + (int)c % (int)(b >> 9 | 1); }
FUNCTION(long_divisions) { return of_long(joined(a, b) / (joined(c, a) >> (b & 63) | 1) + ((long)joined(b, c) >> (a & 63))); }

FUNCTION(halves) { return of_half((f16)(H(a) * -H(b >> 16)) + __builtin_fabsf16(H(c))) << 16 | of_half(H(a >> 16) / H(b)); }
FUNCTION(packed_halves) {
  VECTOR(f16, 2) x = AS(VECTOR(f16, 2), a), y = AS(VECTOR(f16, 2), b), z = AS(VECTOR(f16, 2), c);
  VECTOR(f16, 2) product = x.yx * -y, sum = product + z.xx;
  return of_half(sum.x) << 16 | of_half(sum.y);
}
FUNCTION(mixed) { return of_single(__builtin_fmaf(H(a), H(b >> 16), F(c))) ^ of_half(F(a)) ^ of_half(D(b, c)) << 16; }
FUNCTION(singles) { return of_single(-F(a) * F(b)) + 3 * of_single(F(b) - __builtin_fabsf(F(c))) + 5 * (F(a) < F(c)); }
FUNCTION(single_quotient) { return of_single(F(a) / F(b)) + 3 * of_single(__builtin_sqrtf(F(c))); }
// The addend nearly cancels the product, so what is left shows whether that was rounded.
FUNCTION(fused) {
  return of_single(__builtin_fmaf(F(a), F(b), F(c))) + 3 * of_single(__builtin_fmaf(F(a), F(b), -(F(a) * F(b)))) +
         5 * of_double(__builtin_fma(D(a, b), D(b, c), -(D(a, b) * D(b, c))));
}
FUNCTION(doubles) { return of_double(D(a, b) / D(b, c)) + 3 * of_double(__builtin_sqrt(D(c, a)) + D(a, c)); }
FUNCTION(conversions) {
  return of_single(joined(a, b)) + 3 * of_double((long)joined(b, c)) + 5 * of_single(D(a, c)) +
         7 * of_single(__builtin_rintf(F(a))) + 9 * of_double(__builtin_floor(D(b, a))) +
         (__builtin_fabsf(F(c)) < 1e18f ? of_long((long)F(c)) : 0);
}

// A pointer that may be to any memory is a flat one.
APART void swap(u8 *x, u8 *y) {
  u8 old = *x;
  *x = *y;
  *y = old;
}
FUNCTION(scratch) {
  volatile u32 words[40];
  for (int at = 0; at < 40; at++) words[at] = a * at + b;
  swap((u8 *)words + a % 160, (u8 *)words + c % 40 * 4);
  return words[c % 40] + words[a % 160 / 4];
}

APART u32 tree(u32 depth, u32 x) { return depth == 0 ? x : tree(depth - 1, x * 3) ^ tree(depth / 2, x + 1) >> 1; }
APART u32 square(u32 y, u32 x) { return x * x + y; }
FUNCTION(calls) {
  u32 (*volatile called)(u32, u32) = a & 1 ? tree : square;
  return called(b % 6, c);
}
