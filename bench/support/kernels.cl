// Kernels for timing. Each has n by n work-items, and writes a number for each.

kernel void product(global float *out, global float *a, global float *b, int n) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[y * n + k] * b[k * n + x];
  out[y * n + x] = sum;
}

kernel void tiled(global float *out, global float *a, global float *b, int n) {
  local float left[16][16], right[16][16];
  int x = get_global_id(0), y = get_global_id(1), i = get_local_id(0), j = get_local_id(1);
  float sum = 0;
  for (int at = 0; at < n; at += 16) {
    left[j][i] = a[y * n + at + i];
    right[j][i] = b[(at + j) * n + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; k++) sum += left[j][k] * right[k][i];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[y * n + x] = sum;
}

kernel void mandelbrot(global float *out, global float *a, global float *b, int n) {
  int x = get_global_id(0), y = get_global_id(1), steps = 0;
  float re = 3.0f * x / n - 2, im = 3.0f * y / n - 1.5f, p = 0, q = 0;
  for (; steps < 1000 && p * p + q * q < 4; steps++) {
    float next = p * p - q * q + re;
    q = 2 * p * q + im;
    p = next;
  }
  out[y * n + x] = steps;
}

kernel void hashes(global float *out, global float *a, global float *b, int n) {
  int at = get_global_id(1) * n + get_global_id(0);
  uint h = at;
  for (int k = 0; k < n; k++) {
    h = (h ^ h >> 15) * 0x2c1b3c6d + k;
    h ^= h << 13;
  }
  out[at] = h >> 8;
}

kernel void gravity(global float *out, global float *a, global float *b, int n) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int k = 0; k < n; k++) {
    float dx = a[k] - x, dy = b[k] - y, square = dx * dx + dy * dy + 0.5f;
    sum += dx / (square * sqrt(square));
  }
  out[y * n + x] = sum;
}

kernel void waves(global float *out, global float *a, global float *b, int n) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int k = 0; k < n / 4; k++) sum += sin(a[k] * x) * exp(-b[k] * y / n);
  out[y * n + x] = sum;
}

kernel void sums(global float *out, global float *a, global float *b, int n) {
  int at = get_global_id(1) * n + get_global_id(0);
  out[at] = 2 * a[at] + b[at];
}
