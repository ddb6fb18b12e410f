// Calls that cross between two code files. SIDE is 0 for the file with the kernels, 1 for the other, and unset for both.
#if !defined(SIDE) || SIDE == 0
#define FIRST(...) __VA_ARGS__
#else
#define FIRST(...) ;
#endif
#if !defined(SIDE) || SIDE == 1
#define SECOND(...) __VA_ARGS__
#else
#define SECOND(...) ;
#endif
#define CALLED __attribute__((noinline))
#define EXPORTED __attribute__((noinline, visibility("default")))

typedef struct { word a; unsigned short b; wide c; } Small;
typedef struct { word at[40]; } Large;
typedef word Quad __attribute__((ext_vector_type(4)));
typedef word (*Step)(word);
#define TEN(x) x##0, x##1, x##2, x##3, x##4, x##5, x##6, x##7, x##8, x##9
#define TEN_SUMMED(x) (x##0 + 2 * x##1 + 3 * x##2 + 5 * x##3 + 7 * x##4 + 11 * x##5 + 13 * x##6 + 17 * x##7 + 19 * x##8 + x##9)
#define TEN_FROM(x) x, x + 1, x * 2, x ^ 3, x + 4, x * 5, x >> 1, x + 7, x * 8, 9

CALLED word back(word x) FIRST({ word sum = ITEM; while (x & 7) sum += x++; return sum; })
CALLED wide scalars(signed char a, unsigned short b, _Bool c, wide d, float e)
  SECOND({ return (c ? a : b) * d + (word)(e * 4) + back(b); })
CALLED Small small(Small s, Quad v) SECOND({ return (Small){s.a + v.w, s.b ^ v.x, s.c * v.y + v.z}; })
CALLED Large large(Large l, word at) SECOND({ l.at[at % 40] += back(at); return l; })
CALLED word many(TEN(word a), TEN(word b), TEN(word c), TEN(word d))
  SECOND({ return back(d9 + a0) + TEN_SUMMED(a) ^ TEN_SUMMED(b) ^ 3 * TEN_SUMMED(c) ^ 5 * TEN_SUMMED(d); })
CALLED void poke(word *cell, word at) SECOND({ cell[at & 7] ^= ITEM + 77; })
EXPORTED word odd(word n);
EXPORTED word even(word n) FIRST({ return n < 2 ? n : odd(n - 1) * 3 + n; })
EXPORTED word odd(word n) SECOND({ word kept[4] = {n, 5, n * n, 7}; poke(kept, 1); return even(n - 1) + kept[n & 3]; })
CALLED word twice(word x) SECOND({ return 2 * x; })
CALLED word apply(Step step, word x) SECOND({ return step(x) + x; })

// It needs most of the registers that a callee must put back.
CALLED word crowded(GLOBAL const word *in, word x) SECOND({
  word kept[48];
  _Pragma("unroll") for (int at = 0; at < 48; at++) kept[at] = in[(x + at) & 127] * x;
  for (word trips = x & 3; trips > 0; trips--) x += back(x);
  _Pragma("unroll") for (int at = 0; at < 48; at++) x = (x ^ kept[at]) * 3;
  return x;
})

// Its slots and its call's arguments are beyond the reach of an offset.
CALLED word roomy(word x) SECOND({
  word far[1500], aligned[8] __attribute__((aligned(64))) = {x};
  for (word at = 0; at < 1500; at += 100) far[at] = at + x;
  poke(far + 1400, 0);
  poke(aligned, x);
  volatile word address = (word)(wide)aligned;
  return many(TEN_FROM(x), TEN_FROM(x), TEN_FROM(far[1400]), TEN_FROM(x)) + far[x % 15 * 100] + aligned[0] + (address & 63);
})

#if !defined(SIDE) || SIDE == 0
static const word table[8] = {3, 1, 4, 1, 5, 9, 2, 6};

KERNEL(k0) {
  word id = ITEM, x = in[id];
  GLOBAL word *o = out + 4 * id;
  wide w = scalars(x, x >> 8, x & 64, (wide)q << 20, id);
  Small s = small((Small){x, id, w}, (Quad){p, q, id, table[x & 7]});
  o[0] = w ^ w >> 32;
  o[1] = s.a + s.b + (word)(s.c >> 16);
  if (x & 16) o[2] = many(TEN_FROM(x), TEN_FROM(id), TEN_FROM(p), TEN_FROM(q));
}

KERNEL(k1) {
  word id = ITEM, cells[8] = {0};
  GLOBAL word *o = out + 4 * id;
  Large l;
  for (word at = 0; at < 40; at++) l.at[at] = at * id;
  l = large(l, id);
  for (word trip = 0; trip < (id & 3); trip++) poke(cells, in[id + trip]);
  o[0] = l.at[id % 40] + l.at[39];
  o[1] = cells[id & 7] + cells[2];
  o[2] = even(id % 6);
  o[3] = roomy(id);
}

KERNEL(k2) {
  word id = ITEM, x = in[id];
  GLOBAL word *o = out + 4 * id;
  Step step = x & 1 ? twice : x & 2 ? back : p > 9 ? odd : twice;
  if (id & 4) o[0] = crowded(in, x) + x;
  o[1] = step(id) + x;
  o[2] = apply(step, x);
  word trips = 0;
  do x += odd(x & 3 | 1); while (trips++ < (id & 3));
  o[3] = (p > 4 ? back : twice)(x) + odd(3);
}
#endif
