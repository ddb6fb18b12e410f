// What LLVM IR may say about AMDGPU that cannot make the selected code wrong. Anything else is refused.

class Prefixed<string prefix, list<string> names> { list<string> All = !foreach(name, names, prefix # name); }

// Promises that an input is not needed. Those that move arguments are in conventions.td.
def : HarmlessAttributes<Prefixed<"amdgpu-no-", [
  "agpr", "completion-action", "default-queue", "flat-scratch-init", "heap-ptr", "hostcall-ptr", "multigrid-sync-arg",
  "workitem-id-x", "workitem-id-y", "workitem-id-z"]>.All>;

// Hints, and settings for things that selection never uses.
def : HarmlessAttributes<Prefixed<"amdgpu-", [
  "32bit-address-high-bits", "agpr-alloc", "cluster-dims", "color-export", "depth-export", "dx10-clamp",
  "flat-work-group-size", "gds-size", "git-ptr-high", "ieee", "implicitarg-num-bytes", "lds-size",
  "max-memory-cluster-dwords", "max-num-workgroups", "memory-bound", "nsa-threshold", "unroll-threshold",
  "unsafe-fp-atomics", "wave-limiter", "wave-priority-threshold", "waves-per-eu"]>.All>;

def : HarmlessMetadata<Prefixed<"amdgpu.", [
  "ignore.denormal.mode", "last.use", "no.fine.grained.memory", "no.remote.memory", "noclobber", "uniform"]>.All>;
// The metadata of a kernel states the first two.
def : HarmlessMetadata<["reqd_work_group_size", "work_group_size_hint", "vec_type_hint"]>;
def : HarmlessModuleFlags<["amdgpu_code_object_version", "amdgpu_printf_kind", "amdhsa_code_object_version"]>;

// Features of which selection uses nothing, whether they are on or off.
defvar UnusedFeatures = [
  "ashr-pk-insts", "atomic-buffer-global-pk-add-f16-insts", "atomic-buffer-pk-add-bf16-inst",
  "atomic-ds-pk-add-16-insts", "atomic-fadd-rtn-insts", "atomic-flat-pk-add-16-insts", "atomic-fmin-fmax-global-f32",
  "atomic-fmin-fmax-global-f64", "atomic-global-pk-add-bf16-inst", "cube-insts", "cumode", "cvt-pknorm-vop2-insts", "dpp",
  "extended-image-insts", "fp8-conversion-insts", "fp8-insts", "gws", "image-insts", "lerp-inst", "mai-insts",
  "promote-alloca", "qsad-insts", "s-memrealtime", "sad-insts", "sramecc", "unaligned-access-mode",
  "vmem-to-lds-load-insts", "xf32-insts"] # !foreach(n, !range(1, 14), "dot" # n # "-insts");
foreach sign = ["+", "-"] in def : HarmlessFeatures<Prefixed<sign, UnusedFeatures>.All>;

// Features that the processor has anyway. Clang lists them.
def : HarmlessFeatures<["+s-memtime-inst"]>, Before<GFX11>;
def : HarmlessFeatures<["+ci-insts"]>, From<GFX7>;
def : HarmlessFeatures<["+16-bit-insts", "+gfx8-insts"]>, From<GFX8>;
def : HarmlessFeatures<["+gfx9-insts"]>, From<GFX9>;
def : HarmlessFeatures<["+dl-insts"]>, From<Fused>;
def : HarmlessFeatures<["+gfx90a-insts"]>, From<GFX90A>;
def : HarmlessFeatures<["+gfx940-insts"]>, From<GFX942>;
def : HarmlessFeatures<["+gfx10-insts"]>, From<GFX10>;
def : HarmlessFeatures<["+gfx10-3-insts"]>, From<GFX10_3>;
def : HarmlessFeatures<["+gfx11-insts", "+real-true16", "-real-true16"]>, From<GFX11>;
def : HarmlessFeatures<["+gfx12-insts"]>, From<GFX12>;
def : HarmlessFeatures<["-wavefrontsize32"]>, Before<GFX10>;

// The fences count on a group's waves sharing a cache.
def : HarmlessFeatures<["-tgsplit"]>;

// Where loads can be repeated after a page fault, the code always allows for it.
def : HarmlessFeatures<["-xnack"]>;
def : HarmlessFeatures<["+xnack"]>, From<Replays>;
