; What llc writes for symbols that clang seldom makes.
target triple = "amdgcn-amd-amdhsa"

@common = common addrspace(1) global i32 0, align 4
@weak = weak addrspace(1) global <2 x half> <half 1.0, half 2.0>
@private = private addrspace(4) constant [3 x i16] [i16 1, i16 -2, i16 3]
@zeros = internal addrspace(1) global [100 x i64] zeroinitializer
@alias = alias i32, ptr addrspace(1) @zeros
@"odd name" = addrspace(1) global ptr @helper
@shared = external addrspace(3) global [16 x i32], align 16
@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 1, ptr @start, ptr null}]

define internal void @start() {
  store i32 1, ptr addrspace(1) @common
  ret void
}

define internal amdgpu_kernel void @hidden(i32 %n) {
  store i32 %n, ptr addrspace(3) @shared
  ret void
}

define internal float @helper(float %x) noinline {
  %y = fmul float %x, %x
  ret float %y
}

define weak amdgpu_kernel void @first(ptr addrspace(1) inreg %out, i32 inreg %n) {
  %at = getelementptr i16, ptr addrspace(4) @private, i32 %n
  %short = load i16, ptr addrspace(4) %at
  %x = sitofp i16 %short to float
  %y = call float @helper(float %x)
  store float %y, ptr addrspace(1) %out
  store i32 %n, ptr addrspace(1) @common
  store i32 %n, ptr addrspace(1) @alias
  ret void
}

define amdgpu_kernel void @"true"(i32 %n) {
  %stack = alloca i32, i32 %n, addrspace(5)
  store volatile i32 1, ptr addrspace(5) %stack
  ret void
}
