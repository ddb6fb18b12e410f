// Buffers, images and exports, through LLVM's intrinsics.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define LANE __builtin_amdgcn_workitem_id_x()
#define INTRINSIC(name) __asm("llvm.amdgcn." name)

float4 load_raw(int4, int, int, int) INTRINSIC("raw.buffer.load.v4f32");
void store_indexed(short, int4, int, int, int, int) INTRINSIC("struct.buffer.store.i16");
int add_raw(int, int4, int, int, int) INTRINSIC("raw.buffer.atomic.add.i32");

kernel void buffers(int4 resource, int base) {
  float4 value = load_raw(resource, LANE * 16 + 32, base, 0);
  store_indexed(add_raw(value.x + value.w, resource, 8, 0, 0), resource, LANE, value.y + value.z, 0, 1);
}

#ifndef __gfx1250__
float2 load_typed(int4, int, int, int, int, int) INTRINSIC("struct.tbuffer.load.v2f32");
void store_typed(float4, int4, int, int, int, int) INTRINSIC("raw.tbuffer.store.v4f32");
half4 load_halves(int4, int, int, int) INTRINSIC("raw.buffer.load.format.v4f16");

kernel void typed_buffers(int4 resource) {
  float2 pair = load_typed(resource, LANE, 4, 0, 50, 0);
  store_typed((float4)(pair, load_halves(resource, LANE, 0, 0).w, 1), resource, LANE * 16, 0, 63, 0);
}
#endif

#if !defined(__gfx942__) && !defined(__gfx950__) && !defined(__gfx1250__)
float4 load_texel(int, int, int, int, int8, int, int) INTRINSIC("image.load.mip.2d.v4f32.i32.v8i32");
void store_texel(float2, int, int, int, int, int8, int, int) INTRINSIC("image.store.3d.v2f32.i32.v8i32");
int add_texel(int, int, int8, int, int) INTRINSIC("image.atomic.add.1d.i32.i32.v8i32");

kernel void texels(int8 image, global const int4 *places) {
  int4 at = places[LANE];
  float4 texel = load_texel(15, at.z, at.x, at.w, image, 0, 0);
  store_texel(texel.xy + texel.zw, 5, at.y, add_texel(1, at.x, image, 0, 0), at.z, image, 0, 0);
}

#ifndef __gfx90a__
half4 sample(int, float, float, int8, int4, bool, int, int) INTRINSIC("image.sample.lz.2d.v4f16.f32.v8i32.v4i32");
float4 gather(int, float, float, float, int8, int4, bool, int, int) INTRINSIC("image.gather4.c.lz.2d.v4f32.f32.v8i32.v4i32");
float sample_sloped(int, float, float, float, float, float, float, int8, int4, bool, int, int)
    INTRINSIC("image.sample.d.2d.f32.f32.f32.v8i32.v4i32");
void export(int, int, float, float, float, float, bool, bool) INTRINSIC("exp.f32");

kernel void shade(int8 image, int4 sampler, global const float8 *places) {
  float8 at = places[LANE];
  float4 depth = gather(2, at.s7, at.s0, at.s3, image, sampler, false, 0, 0);
  float red = sample_sloped(1, at.s5, at.s1, at.s4, at.s2, depth.x, at.s6, image, sampler, false, 0, 0);
  half4 colour = sample(15, red, depth.y, image, sampler, true, 0, 0);
  export(0, 11, colour.x + colour.y, colour.z + colour.w, 0, depth.w, true, false);
}
#endif
#endif
