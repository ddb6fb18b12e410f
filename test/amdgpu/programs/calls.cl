// Calls, recursion, data and attributes: what makes a compiler write expressions, sections and unusual metadata.
constant float table[8] = {1, 2, 3, 4, 5, 6, 7, 8};
global int counter;
global int *global pointer = &counter;
int printf(constant const char *, ...);

__attribute__((noinline)) int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

__attribute__((noinline)) static float pick(float x, int i) {
  float multiples[20];
  for (int j = 0; j < 20; j++) multiples[j] = x * j;
  return multiples[i] + table[i & 7];
}

__attribute__((reqd_work_group_size(64, 1, 1), vec_type_hint(float4)))
kernel void everything(global float *restrict out, const int n, local volatile int *inf, char y) {
  inf[n] = y;
  out[0] = pick(out[1], n) + fibonacci(n) + *pointer + inf[n + 1];
  printf("n: %d, it's #1 é\n", n);
}

kernel void nothing() {}
