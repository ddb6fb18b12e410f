// Operations that RV32IM has no instruction for.
#define KEEP(value) do { volatile __typeof__(value) kept = (value); } while (0)

#define FLOATS(T, s)                                                                                        \
  void floats##s(T a, T b, T c, int i, unsigned u, long long l, unsigned long long m) {                     \
    KEEP(a + b); KEEP(a - b); KEEP(a * b); KEEP(a / b); KEEP(a == b); KEEP(a < b); KEEP(a <= b);            \
    KEEP(__builtin_isunordered(a, b));                                                                      \
    KEEP((T)i); KEEP((T)u); KEEP((T)l); KEEP((T)m); KEEP((float)a); KEEP((double)a); KEEP((long double)a);  \
    KEEP((int)a); KEEP((unsigned)a); KEEP((long long)a); KEEP((unsigned long long)a);                       \
    KEEP(__builtin_sqrt##s(a)); KEEP(__builtin_floor##s(a)); KEEP(__builtin_round##s(a));                   \
    KEEP(__builtin_sin##s(a)); KEEP(__builtin_cos##s(b)); KEEP(__builtin_tan##s(a));                        \
    KEEP(__builtin_acos##s(a)); KEEP(__builtin_tanh##s(a)); KEEP(__builtin_atan2##s(a, b));                 \
    KEEP(__builtin_exp##s(a)); KEEP(__builtin_log2##s(a)); KEEP(__builtin_pow##s(a, b));                    \
    KEEP(__builtin_powi##s(a, i)); KEEP(__builtin_ldexp##s(a, i)); KEEP(__builtin_fmod##s(a, b));           \
    KEEP(__builtin_fma##s(a, b, c)); KEEP(__builtin_fmin##s(a, b));                                         \
    KEEP(__builtin_lround##s(a)); KEEP(__builtin_llrint##s(a));                                             \
  }
FLOATS(float, f)
FLOATS(double, )
FLOATS(long double, l)

void divisions(long long a, long long b, unsigned long long c, unsigned long long d) {
  KEEP(a / b); KEEP(b % a); KEEP(c / d); KEEP(d % c);
}

#define ATOMICS(T)                                                                                          \
  void atomics_##T(T *at, T a) {                                                                            \
    KEEP(__atomic_load_n(at, __ATOMIC_ACQUIRE)); __atomic_store_n(at, a, __ATOMIC_RELEASE);                 \
    KEEP(__atomic_exchange_n(at, a, __ATOMIC_SEQ_CST)); KEEP(__atomic_fetch_add(at, a, __ATOMIC_RELAXED));  \
    KEEP(__atomic_nand_fetch(at, a, __ATOMIC_ACQ_REL)); KEEP(__sync_val_compare_and_swap(at, a, 7));        \
    __sync_synchronize();                                                                                   \
  }
ATOMICS(char)
ATOMICS(int)
