// Instruction selection, for every processor before GFX12.5.
include "prelude/compiler.td"
include "prelude/patterns-simplify.td"

// Address spaces.
defvar FlatSpace     = 0;
defvar GlobalSpace   = 1;
defvar LocalSpace    = 3;
defvar ConstantSpace = 4;
defvar PrivateSpace  = 5;
defvar WideSpaces = [FlatSpace, GlobalSpace, ConstantSpace];  // These have the same addresses.

def : Selection {
  let Architecture = "amdgcn";
  let PointerBits = [64, 64, 32, 32, 64, 32, 32];
  let DataLayout = "p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64";
  let WordBits = 32;
  // After the system's, which is 0, they go in pairs from the widest. atomics.td calls each pair a level.
  let Scopes = ["one-as", "agent", "agent-one-as", "cluster", "cluster-one-as", "workgroup", "workgroup-one-as",
                "workgroup amdgpu-synchronize-as:local", "workgroup-one-as amdgpu-synchronize-as:local",
                "wavefront", "wavefront-one-as", "singlethread", "singlethread-one-as"];
  let HasLibrary = false;
  let GroupSpace = LocalSpace;
  let SeparateSpaces = [GlobalSpace, LocalSpace, ConstantSpace, PrivateSpace];
  let NegatedTag = "neg";
  let MagnitudeTag = "abs";
  let SplitsVectors = true;
  let BranchReach = 4096;  // 128 KiB, with room for each instruction's waits.
  let Module = "./hooks.ts";
}

// An i1 in scalar registers, or in vcc, is a mask with a bit for each thread.
def Scalar  : RegisterBank<"s", 32> { let Types = [i1]; }
def Vector  : RegisterBank<"v", 32> { let PerThread = true; let Types = [f16, f32, f64]; }
def SccFlag : FlagBank<["SCC"]>;
def VccFlag : FlagBank<["vcc", "vcc_lo"]>;

// The constant bus.
def : SharedReadLimit<1>, UpTo<GFX9>;
def : SharedReadLimit<2>, From<GFX10>;
def : SharedReadLimit<1, [V_LSHLREV_B64, V_LSHLREV_B64_e32, V_LSHLREV_B64_e64, V_LSHRREV_B64, V_ASHRREV_I64]>;

def v2i16 : VectorOf<2, i16>;
def v4i16 : VectorOf<4, i16>;
def v2i32 : VectorOf<2, i32>;

def lo : PatFrag<(ops node:$x), (i32 (extract $x, 0))>;
def hi : PatFrag<(ops node:$x), (i32 (extract $x, 32))>;
def word : PatFrag<(ops node:$x), (i32 (anyext $x))>;

// Guards on the size of a number.
def is_unsigned : PatFrag<(ops node:$x, node:$bits), (seteq (or (known_zeros $x), (add (shl 1, $bits), -1)), -1)>;
def is_signed : PatFrag<(ops node:$x, node:$bits), (setult (sub (width $x), $bits), (sign_bits $x))>;

include "kernels.td"
include "conventions.td"
include "legalize.td"
include "scalar.td"
include "vector.td"
include "wide.td"
include "bits.td"
include "floats.td"
include "functions.td"
include "division.td"
include "loads.td"
include "memory.td"
include "atomics.td"
include "symbols.td"
include "control.td"
include "frames.td"
include "intrinsics.td"
include "waits.td"
include "hazards.td"
include "harmless.td"
