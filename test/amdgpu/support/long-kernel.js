// One kernel of any length, in IR: a loop around many stages, each with branches and a loop that threads take apart.
import { INPUT, SCALARS } from "./random-kernels.js";

export const BLOCKS_PER_STAGE = 8;

function stage(at) {
  const [x, u] = at === 0 ? ["%x", "%u"] : [`%x${at - 1}`, `%u${at - 1}`];
  return `
stage@:
  %bit@ = and i32 ${x}, ${1 << (at % 7)}
  %odd@ = icmp ne i32 %bit@, 0
  br i1 %odd@, label %load@, label %loop@
load@:
  %index@ = and i32 ${x}, 127
  %from@ = getelementptr i32, ptr addrspace(1) %in, i32 %index@
  %loaded@ = load i32, ptr addrspace(1) %from@
  %sum@ = add i32 %loaded@, ${x}
  br label %join@
loop@:
  %trip@ = phi i32 [0, %stage@], [%next@, %latch@]
  %old@ = phi i32 [${x}, %stage@], [%new@, %latch@]
  %new@ = mul i32 %old@, ${2 * at + 3}
  %breaks@ = icmp ult i32 %new@, 1000000000
  br i1 %breaks@, label %join@, label %latch@
latch@:
  %next@ = add i32 %trip@, 1
  %again@ = icmp ult i32 %next@, 3
  br i1 %again@, label %loop@, label %join@
join@:
  %met@ = phi i32 [%sum@, %load@], [%old@, %loop@], [%new@, %latch@]
  %flag@ = and i32 ${u}, ${1 << (at % 5)}
  %stores@ = icmp ne i32 %flag@, 0
  br i1 %stores@, label %store@, label %test@
store@:
  store i32 %met@, ptr addrspace(1) %to
  br label %test@
test@:
  %x@ = add i32 %met@, %id
  %u@ = add i32 ${u}, %q
  %rare@ = and i32 %x@, 255
  %leaves@ = icmp eq i32 %rare@, ${at % 256}
  br i1 %leaves@, label %leave@, label %stage${at + 1}
leave@:
  store i32 ${at}, ptr addrspace(1) %to
  br label %end`.replaceAll("@", at);
}

/** It takes the arguments of a random kernel. */
export function longKernel(stages) {
  return `target triple = "amdgcn-amd-amdhsa"
declare i32 @llvm.amdgcn.workitem.id.x()
define amdgpu_kernel void @k0(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %p, i32 %q) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  br label %round
round:
  %x = phi i32 [%id, %entry], [%x${stages - 1}, %stage${stages}]
  %u = phi i32 [%p, %entry], [%u${stages - 1}, %stage${stages}]
  %count = phi i32 [0, %entry], [%counted, %stage${stages}]
  br label %stage0${Array.from({ length: stages }, (_, at) => stage(at)).join("")}
stage${stages}:
  %counted = add i32 %count, 1
  %more = icmp ult i32 %counted, 2
  br i1 %more, label %round, label %end
end:
  ret void
}
`;
}

/** The word that a work-item of that kernel is left with. */
export function writtenBy(stages, item) {
  let [x, u, written] = [item, SCALARS[0], 0];
  for (let step = 0; step < 2 * stages; step++) {
    const at = step % stages;
    if (x & (1 << (at % 7))) x = (x + INPUT[x & 127]) >>> 0;
    else
      for (let trip = 0; trip < 3 && Math.imul(x, 2 * at + 3) >>> 0 >= 1e9; trip++) x = Math.imul(x, 2 * at + 3) >>> 0;
    if (u & (1 << (at % 5))) written = x;
    [x, u] = [(x + item) >>> 0, (u + SCALARS[1]) >>> 0];
    if ((x & 255) === at % 256) return at;
  }
  return written;
}
