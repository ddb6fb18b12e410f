// Compiled for debugging and with stack calls, so that its vISA has functions, symbols and line marks.
global int counter = 3;

__attribute__((noinline)) int pick(int x, global int *seen) {
  int table[4] = {x, 1, 2, 3};
  return x > 9 ? *seen : table[x & 3] + seen[x];
}

kernel void stack(global int *out, global char *bytes) {
  int i = get_global_id(0);
  out[i] = pick(i, out) + counter++ + (bytes[i] < -3);
  if (i == 77) printf("%d\n", i);
}
