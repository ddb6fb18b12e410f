// A Linux program's start, and the functions of runtime.h, for RISC-V and Hexagon.
#include "runtime.h"

#if defined(__riscv)
__asm__(".globl _start, system_call\n"
        "_start: mv a0, sp; call start\n"
        "system_call: mv a7, a0; mv a0, a1; mv a1, a2; mv a2, a3; ecall; ret");
#elif defined(__hexagon__)
__asm__(".globl _start, system_call\n"
        "_start: r0 = r29\n call start\n"
        "system_call: { r6 = r0; r0 = r1; r1 = r2; r2 = r3 }\n trap0(#1)\n jumpr r31");
#endif

enum { WRITE = 64, EXIT = 93, BRK = 214 };

int main(int count, char **arguments);
void start(long *stack) { exit(main(stack[0], (char **)(stack + 1))); }
void exit(int code) { for (;;) system_call(EXIT, code, 0, 0); }
void abort(void) { exit(134); }

// It knows %s, %d, %u, %x and %X, of at most 32 bits.
int printf(const char *format, ...) {
  char line[256], *end = line;
  va_list values;
  va_start(values, format);
  for (; *format; format++) {
    if (*format != '%') { *end++ = *format; continue; }
    char kind = *++format, digits[10];
    if (kind == 's') { for (const char *text = va_arg(values, char *); *text;) *end++ = *text++; continue; }
    unsigned value = va_arg(values, unsigned), base = (kind | 32) == 'x' ? 16 : 10, count = 0;
    if (kind == 'd' && (int)value < 0) *end++ = '-', value = -value;
    do digits[count++] = "0123456789abcdef"[value % base]; while (value /= base);
    while (count) *end++ = digits[--count];
  }
  va_end(values);
  return system_call(WRITE, 1, (long)line, end - line);
}

// A block's size is a power of two, whose exponent comes before it. Freed blocks wait in a list for each size.
static void *freed[32];
void *malloc(size_t size) {
  unsigned exponent = 4;
  while (1u << exponent < size) exponent++;
  void **block = freed[exponent];
  if (block) return freed[exponent] = *block, block;
  long start = system_call(BRK, 0, 0, 0), end = start + 16 + (1 << exponent);
  if (system_call(BRK, end, 0, 0) != end) return NULL;
  *(unsigned *)start = exponent;
  return (void *)(start + 16);
}
static unsigned exponent_of(void *block) { return ((unsigned *)block)[-4]; }
void free(void *block) {
  if (block) *(void **)block = freed[exponent_of(block)], freed[exponent_of(block)] = block;
}
void *realloc(void *old, size_t size) {
  size_t had = old ? 1u << exponent_of(old) : 0;
  if (old && size <= had) return old;
  void *block = memcpy(malloc(size), old, had);
  return free(old), block;
}

void *memcpy(void *to, const void *from, size_t size) {
  for (size_t i = 0; i < size; i++) ((char *)to)[i] = ((const char *)from)[i];
  return to;
}
void *memmove(void *to, const void *from, size_t size) {
  if (to < from) return memcpy(to, from, size);
  while (size--) ((char *)to)[size] = ((const char *)from)[size];
  return to;
}
void *memset(void *to, int byte, size_t size) {
  while (size--) ((char *)to)[size] = byte;
  return to;
}
int memcmp(const void *a, const void *b, size_t size) {
  for (const unsigned char *x = a, *y = b; size--; x++, y++) if (*x != *y) return *x - *y;
  return 0;
}
int bcmp(const void *a, const void *b, size_t size) { return memcmp(a, b, size); }
size_t strlen(const char *text) { size_t size = 0; while (text[size]) size++; return size; }
int strcmp(const char *a, const char *b) { return memcmp(a, b, strlen(a) + 1); }
int atoi(const char *text) { int value = 0; while (*text) value = value * 10 + *text++ - '0'; return value; }
int abs(int value) { return value < 0 ? -value : value; }

// What compilers call for the operations that a processor lacks.

static uint64_t divide(uint64_t a, uint64_t b, int wants_remainder) {
  uint64_t remainder = 0;
  for (int i = 0; i < 64; i++) {
    int carry = remainder >> 63;
    remainder = remainder << 1 | a >> 63, a <<= 1;
    if (carry || remainder >= b) remainder -= b, a |= 1;
  }
  return wants_remainder ? remainder : a;
}
static uint64_t magnitude(int64_t a) { return a < 0 ? -(uint64_t)a : a; }
static int64_t negated_if(int condition, uint64_t a) { return condition ? -a : a; }

#ifdef __hexagon__
#define HELPER(name) __hexagon_##name
#else
#define HELPER(name) __##name
#endif
#define DIVISIONS(size, S, U)                                                                                   \
  U HELPER(udiv##size)(U a, U b) { return divide(a, b, 0); }                                                    \
  U HELPER(umod##size)(U a, U b) { return divide(a, b, 1); }                                                    \
  S HELPER(div##size)(S a, S b) { return negated_if((a ^ b) < 0, divide(magnitude(a), magnitude(b), 0)); }      \
  S HELPER(mod##size)(S a, S b) { return negated_if(a < 0, divide(magnitude(a), magnitude(b), 1)); }
DIVISIONS(si3, int32_t, uint32_t)
DIVISIONS(di3, int64_t, uint64_t)

#ifdef __riscv
typedef unsigned _BitInt(128) u128;
u128 __udivti3(u128 a, u128 b) {
  u128 remainder = 0;
  for (int i = 0; i < 128; i++) {
    int carry = remainder >> 127;
    remainder = remainder << 1 | a >> 127, a <<= 1;
    if (carry || remainder >= b) remainder -= b, a |= 1;
  }
  return a;
}
u128 __umodti3(u128 a, u128 b) { return a - __udivti3(a, b) * b; }
u128 __divti3(u128 a, u128 b) {
  u128 quotient = __udivti3(a >> 127 ? -a : a, b >> 127 ? -b : b);
  return (a ^ b) >> 127 ? -quotient : quotient;
}
u128 __modti3(u128 a, u128 b) { return a - __divti3(a, b) * b; }
#endif

#ifdef __hexagon__
void *__hexagon_memcpy_likely_aligned_min32bytes_mult8bytes(void *to, const void *from, size_t size) {
  return memcpy(to, from, size);
}
#endif
