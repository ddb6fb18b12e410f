; Instructions that have hazards of their own, each with its result used at once.
target triple = "amdgcn-amd-amdhsa"

define float @transcendental(float %x, float %y) {
  %root = call float @llvm.amdgcn.rsq.f32(float %x)
  %sum = fadd float %root, %y
  ret float %sum
}

define double @divide(double %x, double %y, float %a, float %b, ptr addrspace(1) %to) #0 {
  %old = atomicrmw fmax ptr addrspace(1) %to, float %a syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0
  %single = fdiv float %a, %b
  store float %single, ptr addrspace(1) %to
  %quotient = fdiv double %x, %y
  ret double %quotient
}

define <2 x i16> @packed(<2 x i16> %x, <2 x i16> %y) {
  %sum = add <2 x i16> %x, %y
  %product = mul <2 x i16> %sum, %y
  ret <2 x i16> %product
}

define i32 @lanes(i32 %x, i32 %y, ptr addrspace(1) inreg %from) {
  %sum = add i32 %x, %y
  %lane = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %sum)
  %other = call i32 @llvm.amdgcn.readlane.i32(i32 %y, i32 %lane)
  %address = getelementptr i32, ptr addrspace(1) %from, i32 %other
  %word = load i32, ptr addrspace(1) %address
  ret i32 %word
}

define i32 @wide_store(<4 x i32> %x, ptr addrspace(1) %to) {
  store <4 x i32> %x, ptr addrspace(1) %to
  ret i32 7
}

define i32 @memories(ptr %flat, ptr addrspace(1) %global, ptr addrspace(3) %local, ptr addrspace(4) inreg %constant, i1 %c) {
entry:
  %a = load volatile i32, ptr addrspace(3) %local
  br i1 %c, label %more, label %end
more:
  %b = load i32, ptr addrspace(1) %global
  %d = load i32, ptr %flat
  %next = getelementptr i32, ptr addrspace(1) %global, i32 100
  %e = load i32, ptr addrspace(1) %next
  %f = load i32, ptr addrspace(4) %constant
  store i32 %b, ptr addrspace(3) %local
  call void @llvm.amdgcn.s.barrier()
  %de = add i32 %d, %e
  %sum = mul i32 %de, %f
  br label %end
end:
  %result = phi i32 [%a, %entry], [%sum, %more]
  ret i32 %result
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
!0 = !{}
