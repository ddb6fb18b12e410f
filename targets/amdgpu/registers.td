// The registers. The scalar ones come first, by their number in an operand field.

def SGPR_GFX6  : RegisterFile<"s", 104>, UpTo<GFX7>;
def SGPR_GFX8  : RegisterFile<"s", 102>, Between<GFX8, GFX9>;
def SGPR_GFX10 : RegisterFile<"s", 106>, From<GFX10>;
def TTMP_GFX6  : RegisterFile<"ttmp", 12, 112>, UpTo<GFX8>;  // The trap handler's temporaries.
def TTMP_GFX9  : RegisterFile<"ttmp", 16, 108>, From<GFX9>;
defvar ScalarFiles = [SGPR_GFX6, SGPR_GFX8, SGPR_GFX10, TTMP_GFX6, TTMP_GFX9];

// A 64-bit register and its two halves.
multiclass RegisterPair<string name, int encoding> {
  let InFile = name in {
    def ""  : Register<name, encoding> {
      let RegisterCount = 2;
      let AltNames = ["[" # name # "_lo," # name # "_hi]", "[" # name # "_lo, " # name # "_hi]"];
    }
    def _LO : Register<name # "_lo", encoding>;
    def _HI : Register<name # "_hi", !add(encoding, 1)> { let IndexInFile = 1; }
  }
}
defm FLAT_SCRATCH_GFX7 : RegisterPair<"flat_scratch", 104>, Only<GFX7>;
defm FLAT_SCRATCH_GFX8 : RegisterPair<"flat_scratch", 102>, Between<GFX8, GFX9>;
defm XNACK_MASK        : RegisterPair<"xnack_mask",   104>, From<XnackMask>;
defm VCC               : RegisterPair<"vcc",          106>;
defm TBA               : RegisterPair<"tba",          108>, UpTo<GFX8>;
defm TMA               : RegisterPair<"tma",          110>, UpTo<GFX8>;
defm EXEC              : RegisterPair<"exec",         126>;
defvar NamedPairs = [VCC, FLAT_SCRATCH_GFX7, FLAT_SCRATCH_GFX8, XNACK_MASK, TBA, TMA];
defvar NamedHalves = !listflatten(!foreach(pair, NamedPairs,
                                           !foreach(half, ["_LO", "_HI"], !cast<Register>(!cast<string>(pair) # half))));

// These two swap at GFX11. `null` has any width: it reads as zero, and a write to it is lost.
def M0_GFX6    : Register<"m0",   124>, UpTo<GFX10> { let InFile = "m0"; }
def NULL_GFX10 : Register<"null", 125>, Only<GFX10>;
def NULL_GFX11 : Register<"null", 124>, From<GFX11>;
def M0_GFX11   : Register<"m0",   125>, From<GFX11> { let InFile = "m0"; }
defvar M0 = [M0_GFX6, M0_GFX11];
defvar Null = [NULL_GFX10, NULL_GFX11];

// Values that can only be read. Their numbers need the eight bits of a source field.
class ReadOnly<string name, int encoding> : Register<"src_" # name, encoding> {
  let AltNames = [name];
  let InFile = name;
}
def FLAT_SCRATCH_BASE_LO : Register<"src_flat_scratch_base_lo", 230>, From<GFX12_5>;
def FLAT_SCRATCH_BASE_HI : Register<"src_flat_scratch_base_hi", 231>, From<GFX12_5>;
def SHARED_BASE          : ReadOnly<"shared_base",              235>, From<GFX9>;
def SHARED_LIMIT         : ReadOnly<"shared_limit",             236>, From<GFX9>;
def PRIVATE_BASE         : ReadOnly<"private_base",             237>, From<GFX9>;
def PRIVATE_LIMIT        : ReadOnly<"private_limit",            238>, From<GFX9>;
def POPS_EXITING_WAVE_ID : ReadOnly<"pops_exiting_wave_id",     239>, Between<GFX9, GFX10>;
def VCCZ                 : ReadOnly<"vccz",                     251>, UpTo<GFX10>;
def EXECZ                : ReadOnly<"execz",                    252>, UpTo<GFX10>;
def SCC                  : ReadOnly<"scc",                      253>;
def LDS_DIRECT           : ReadOnly<"lds_direct",               254>, Requires<[Not<GFX90A>, Not<GFX11>]>;
defvar Apertures = [FLAT_SCRATCH_BASE_LO, FLAT_SCRATCH_BASE_HI, SHARED_BASE, SHARED_LIMIT, PRIVATE_BASE, PRIVATE_LIMIT];
defvar Conditions = [POPS_EXITING_WAVE_ID, VCCZ, EXECZ, SCC];

// A pair starts at an even number, and a longer run at a multiple of four.
class ScalarRegisters<int length, dag others>
    : RegisterClass<!con((add ScalarFiles), others), length, !if(!gt(length, 2), 4, length)> {
  let Description = !if(!eq(length, 1), "a scalar register", length # " scalar registers");
}

// What scalar memory instructions load and store: neither m0 nor exec.
def SData32  : ScalarRegisters<1,  (add NamedHalves, Null)>;
def SData64  : ScalarRegisters<2,  (add NamedPairs, Null)>;
def SData96  : ScalarRegisters<3,  (add Null)> { let MemberList = (add SGPR_GFX10, Null); }
def SData128 : ScalarRegisters<4,  (add Null)>;
def SData256 : ScalarRegisters<8,  (add Null)>;
def SData512 : ScalarRegisters<16, (add Null)>;

// Whatever can be written.
def SReg32 : ScalarRegisters<1, (add NamedHalves, Null, M0, EXEC_LO, EXEC_HI)>;
def SReg64 : ScalarRegisters<2, (add NamedPairs, Null, EXEC)>;

// The base of a memory access. Its field has no bit 0, which GFX10's `null` would need.
def SBase64  : ScalarRegisters<2, (add NamedPairs, NULL_GFX11, EXEC)>;
def SBase128 : ScalarRegisters<4, (add)>;
def SBase256 : ScalarRegisters<8, (add)>;

// Whatever can be read.
def SRead32 : ScalarRegisters<1, (add SReg32, Apertures, Conditions)>;
def SRead64 : ScalarRegisters<2, (add SReg64, Apertures, Conditions)>;

// The source of an instruction that takes no constant.
def SRegOrCondition : ScalarRegisters<1, (add SReg32, Conditions, FLAT_SCRATCH_BASE_LO, FLAT_SCRATCH_BASE_HI)>;

// The vector registers, and the compute line's accumulators, by their number in a field that holds nothing else.
def VGPR : RegisterFile<"v", 256>;
def AGPR : RegisterFile<"a", 256>, From<GFX908>;

// The same registers in a source field, and the first 128, which are all that a short 16-bit operand reaches.
def VGPR_SOURCE     : RegisterFile<"v", 256, 256>;
def AGPR_SOURCE     : RegisterFile<"a", 256, 256>, From<GFX908>;
def VGPR_LOW        : RegisterFile<"v", 128>, From<GFX11>;
def VGPR_LOW_SOURCE : RegisterFile<"v", 128, 256>, From<GFX11>;

class RunsOf<RegisterFile file, int length, int alignment, Requires where>
    : RegisterClass<(add file), length, alignment>, Requires<where.Predicates>;
class IntoNextBank<RegisterFile file, int length> : RunsOf<file, length, 2, From<GFX12_5>> { let RunMayOverrun = true; }

// A run of them starts anywhere, except on the processors that want an even number. On GFX12.5 it may end past v255.
class VectorRegisters<RegisterFile file, int length, string noun> : OneOf<!if(!eq(length, 1),
  [RunsOf<file, 1, 1, Always>],
  [RunsOf<file, length, 1, Before<EvenRuns>>, RunsOf<file, length, 2, FromUntil<EvenRuns, GFX12_5>>,
   IntoNextBank<file, length>])> {
  let Description = !if(!eq(length, 1), "one " # noun, length # " " # noun # "s");
}

// An accumulator may be written acc3 too.
class AccumulatorRegisters<RegisterFile file, int length>
    : OneOf<[VectorRegisters<file, length, "accumulator">,
             Unprinted<VectorRegisters<RegisterFile<"acc", file.Count, file.HWEncoding>, length, "accumulator">>]>,
      Requires<file.Predicates> {
  let Description = VectorRegisters<file, length, "accumulator">.Description;
}
foreach length = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 32] in {
  def VReg # !mul(length, 32) : VectorRegisters<VGPR, length, "vector register">;
  def AReg # !mul(length, 32) : AccumulatorRegisters<AGPR, length>;
}

// Those operands, by their number of registers.
class Vectors<int words> { Operand Run = !cast<Operand>("VReg" # !mul(words, 32)); }
class Accumulators<int words> { Operand Run = !cast<Operand>("AReg" # !mul(words, 32)); }
