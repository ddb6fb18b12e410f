// Data, jump tables and linkage: what makes a compiler write directives and relocations.
extern int elsewhere(const char *, ...);
extern int imported;
int small = 3, zero, large[100] = {1, 2};
static short counter;
static long long many[64];
__thread int own = 1, blank;
__attribute__((common)) int tentative;
__attribute__((common)) char tentative_array[40];
__attribute__((weak)) double ratio = 0.5;
__attribute__((section(".custom"), aligned(32))) const unsigned char placed[5] = {0, 255, 7};
const char *const names[] = {"one", "two\n", "one"};
const void *wide = L"wide";
int (*handler)(const char *, ...) = elsewhere;
extern int also __attribute__((alias("small")));

__attribute__((constructor)) static void start(void) { counter = imported; }

int choose(int n, float x, double y) {
  switch (n) {
    case 0: return elsewhere("zero %f", x * y + 1.25);
    case 1: return own++ + blank;
    case 2: return many[zero]++ / small;
    case 3: return large[n] % counter++;
    case 4: return tentative + tentative_array[small];
    case 5: return x / ratio;
    case 6: __builtin_trap();
  }
  return names[n & 1][0];
}

int jump(int n) {
  static void *places[] = {&&first, &&second};
  int buffer[n];
  for (int i = 0; i < n; i++) buffer[i] = i * imported;
  goto *places[n & 1];
first:
  return elsewhere("", buffer);
second:
  return 2;
}
