// Each way in which a kernel's code or data holds an address. It needs no headers.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
struct dim3 { unsigned x, y, z; };
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, struct stream *);

__device__ int counter = 5;
__device__ int zeros[100];
__device__ int v1 = 2;  // A register has this name too.
__attribute__((constant)) float table[4] = {1, 2, 3, 4};
__device__ int *pointer = &counter;
__device__ __attribute__((weak, visibility("default"))) int replaceable = 7;

__device__ __attribute__((noinline)) int scale(int x) { return x * counter + zeros[x] + replaceable; }
__device__ __attribute__((noinline)) int letter(int x) { return x + "hello world"[x]; }
__device__ int (*functions[2])(int) = {scale, letter};

extern "C" __global__ void first(float *out, int n) {
  for (int i = 0; i < n; i++) out[i] = table[i & 3] + scale(i) + functions[i & 1](*pointer);
}
extern "C" __global__ void second(int *out) { *out = zeros[3] + v1; }
