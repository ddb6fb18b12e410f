// HIP without its headers: templates in COMDAT groups, virtual calls, shared memory and a kernel with internal linkage.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))

__constant__ double weights[4] = {0.5, 0.25, 0.125, 0.125};
__device__ const char *greeting = "hello";
__device__ long total;
extern __shared__ float spare[];

struct Shape {
  __device__ virtual float area(float side) const { return side; }
};
struct Square : Shape {
  __device__ float area(float side) const override { return side * side; }
};

template <typename T, int N> __global__ void blur(T *out, const T *in) {
  __shared__ T tile[N];
  int lane = __builtin_amdgcn_workitem_id_x();
  tile[lane] = in[lane];
  __builtin_amdgcn_s_barrier();
  out[lane] = tile[(lane + 1) % N] * weights[lane & 3] + spare[lane] + greeting[lane];
}
template __global__ void blur<float, 64>(float *, const float *);
template __global__ void blur<double, 256>(double *, const double *);

static __global__ __attribute__((used)) void areas(float *out, int kind, Shape *other) {
  Square square;
  const Shape *shape = kind ? &square : other;
  switch (kind) {
    case 1: total += 3; break;
    case 2: total /= kind + total; break;
    case 5: __builtin_trap();
  }
  *out = shape->area(*out);
}
