// The processors, their features, and the classes that say which of them have an instruction or an operand.

def EvenRuns : SubtargetFeature<"even-runs">;  // Several vector registers must start at an even number.

// Generations. Each implies the one before, so as a predicate GFX9 means "GFX9 or later".
class Generation<int number, list<SubtargetFeature> previous> : SubtargetFeature<"gfx" # number, previous> {
  int Number = number;
}
def GFX6    : Generation<6, []>;
def GFX7    : Generation<7, [GFX6]>;
def GFX8    : Generation<8, [GFX7]>;
def GFX9    : Generation<9, [GFX8]>;
def GFX10   : Generation<10, [GFX9]>;
def GFX10_3 : SubtargetFeature<"gfx10-3", [GFX10]>;
def GFX11   : Generation<11, [GFX10_3]>;
def GFX11_5 : SubtargetFeature<"gfx11-5", [GFX11]>;
def GFX12   : Generation<12, [GFX11_5]>;
def GFX12_5 : SubtargetFeature<"gfx12-5", [GFX12, EvenRuns]>;

// The compute line (CDNA) branches off at GFX9, so none of it is GFX10. The graphics line goes on as RDNA.
def GFX906 : SubtargetFeature<"gfx906", [GFX9]>;
def GFX908 : SubtargetFeature<"gfx908", [GFX906]>;
def GFX90A : SubtargetFeature<"gfx90a", [GFX908, EvenRuns]>;
def GFX942 : SubtargetFeature<"gfx942", [GFX90A]>;
def GFX950 : SubtargetFeature<"gfx950", [GFX942]>;

// What a few processors have before the rest of their line, or alone.
def EarlyPackedD16  : SubtargetFeature<"packed-d16">;
def EarlyFmaMix     : SubtargetFeature<"fma-mix-insts">;
def EarlyDots       : SubtargetFeature<"dot-insts">;
def EarlyRayTracing : SubtargetFeature<"ray-tracing">;
def MadMix          : SubtargetFeature<"mad-mix-insts">;
def EarlyFloat8     : SubtargetFeature<"fp8-insts">;
def XF32            : SubtargetFeature<"xf32-insts">;  // Matrices of singles with a short fraction.

// What both lines have gained or lost, each in its own time.
def Fused        : AnyOf<[GFX906, GFX10]>;         // Has v_fmac_f32, which rounds once.
def Unfused      : Not<AnyOf<[GFX942, GFX10_3]>>;  // Has v_mac_f32 and v_mad_f32, which round twice.
def DotProducts  : AnyOf<[GFX906, EarlyDots, GFX10_3]>;
def FmaMix       : AnyOf<[EarlyFmaMix, Fused]>;
def Float8       : AnyOf<[EarlyFloat8, GFX12]>;
def PackedD16    : AnyOf<[EarlyPackedD16, GFX9]>;  // A register holds two 16-bit components of a pixel.
def RayTracing   : AnyOf<[EarlyRayTracing, GFX10_3]>;
def HardwareScratch : AnyOf<[GFX942, GFX11]>;  // The hardware sets up scratch memory, and not the kernel's prologue.
def GFX942OrRDNA : AnyOf<[GFX942, GFX10]>;
def GFX90AOr12_5 : AnyOf<[GFX90A, GFX12_5]>;
def GFX942Or12_5 : AnyOf<[GFX942, GFX12_5]>;
def GFX950OrRDNA : AnyOf<[GFX950, GFX10]>;
def GFX950Or12_5 : AnyOf<[GFX950, GFX12_5]>;

// Processors that share a column of opcodes, and differ in their memory instructions.
def GCN1    : Not<GFX7>;                               // gfx600 to gfx602
def Vega    : AllOf<[GFX9, Not<GFX908>, Not<GFX10>]>;  // GFX9, without the compute line from gfx908 on
def CDNA1   : AllOf<[GFX908, Not<GFX90A>]>;            // gfx908
def CDNA2   : AllOf<[GFX90A, Not<GFX942>]>;            // gfx90a
def RDNA1   : AllOf<[GFX10, Not<GFX10_3>]>;            // gfx1010 to gfx1013
def RDNA2   : AllOf<[GFX10_3, Not<GFX11>]>;            // gfx1030 to gfx1036
def RDNA4   : AllOf<[GFX12, Not<GFX12_5>]>;            // gfx1200 and gfx1201
def GCN3To5 : AllOf<[GFX8, Not<GFX10>]>;               // GFX8 and GFX9

def XnackMask : SubtargetFeature<"xnack-mask">;  // The register of that name is an operand.
def FixedSgprs : SubtargetFeature<"sgpr-init-bug">;  // Every kernel must ask for 96 scalar registers.
def MoreVgprs : SubtargetFeature<"1_5x-vgprs">;  // The vector register file is half as large again.
def Wave32    : SubtargetFeature<"wavefrontsize32">;
def Wave64    : SubtargetFeature<"wavefrontsize64">;
def RealTrue16 : SubtargetFeature<"real-true16">;  // A 16-bit operand is written as half a register: v1.l or v1.h.
def DoubleDpp  : SubtargetFeature<"dpalu-dpp">;    // DPP moves 64-bit sources too, as on the compute line.

// Where something exists, as in `def M0 : Register<"m0", 124>, UpTo<GFX10>`. UpTo and Between include their ends.
class After<Generation last> { Predicate Next = !cast<Generation>("GFX" # !add(last.Number, 1)); }
class From<Predicate first> : Requires<[first]>;
class Before<Predicate end> : Requires<[Not<end>]>;
class FromUntil<Predicate first, Predicate end> : Requires<[first, Not<end>]>;
class UpTo<Generation last> : Before<After<last>.Next>;
class Between<Predicate first, Generation last> : FromUntil<first, After<last>.Next>;
class Only<Generation generation> : Between<generation, generation>;
class Except<list<Predicate> those> : Requires<!foreach(each, those, Not<each>)>;
def Always : Requires<[]>;
def Never : Requires<[Not<GFX6>]>;

// A processor is named after its record. The first wave size is the default, and --mattr picks the other.
// The low byte of its ELF flags names it. Bits 8 and 10 allow XNACK and SRAM ECC on or off, and bit 24 is a version.
// `chips` are the older names that LLVM also takes.
multiclass GPU<int elfFlags, list<SubtargetFeature> features, list<SubtargetFeature> waves = [Wave64],
               list<string> chips = []> {
  foreach wave = waves in
    def !if(!eq(wave, waves[0]), NAME, NAME # "_wave64")
        : Processor<!subst("_", "-", NAME), !listconcat(features, [wave])> {
      let ElfFlags = elfFlags;
      let OtherNames = chips;
    }
}
defvar EitherWave = [Wave32, Wave64];

// From GFX11, --mattr also picks whether halves of registers are written. `halves` is the default.
multiclass GPU16<int elfFlags, list<SubtargetFeature> features, list<SubtargetFeature> waves, bit halves> {
  foreach other = [false, true] in
    foreach wave = waves in
      def NAME # !cond(!not(other): "", halves: "_fake16", true: "_true16") # !if(!eq(wave, waves[0]), "", "_wave64")
          : Processor<!subst("_", "-", NAME),
                      features # [wave] # !if(!xor(halves, other), [RealTrue16], []<SubtargetFeature>)> {
        let ElfFlags = elfFlags;
      }
}
defvar Halves16 = true;
defvar Whole16 = false;

defm gfx600          : GPU<0x20, [GFX6], chips = ["tahiti"]>;
defm gfx601          : GPU<0x21, [GFX6], chips = ["pitcairn", "verde"]>;
defm gfx602          : GPU<0x3a, [GFX6], chips = ["hainan", "oland"]>;

defm gfx700          : GPU<0x22, [GFX7], chips = ["kaveri"]>;
defm gfx701          : GPU<0x23, [GFX7], chips = ["hawaii"]>;
defm gfx702          : GPU<0x24, [GFX7]>;
defm gfx703          : GPU<0x25, [GFX7], chips = ["kabini", "mullins"]>;
defm gfx704          : GPU<0x26, [GFX7], chips = ["bonaire"]>;
defm gfx705          : GPU<0x3b, [GFX7]>;

defm gfx801          : GPU<0x128, [GFX8, XnackMask], chips = ["carrizo"]>;
defm gfx803          : GPU<0x2a, [GFX8], chips = ["fiji", "polaris10", "polaris11"]>;
defm gfx802          : GPU<0x29, [GFX8, FixedSgprs], chips = ["iceland", "tonga"]>;
defm gfx805          : GPU<0x3c, [GFX8, FixedSgprs], chips = ["tongapro"]>;
defm gfx810          : GPU<0x12b, [GFX8, XnackMask, EarlyPackedD16], chips = ["stoney"]>;

defm gfx900          : GPU<0x12c, [GFX9, XnackMask, MadMix]>;
defm gfx902          : GPU<0x12d, [GFX9, XnackMask, MadMix]>;
defm gfx909          : GPU<0x131, [GFX9, XnackMask, MadMix]>;
defm gfx90c          : GPU<0x132, [GFX9, XnackMask, MadMix]>;
defm gfx904          : GPU<0x12e, [GFX9, XnackMask, EarlyFmaMix]>;
defm gfx9_generic    : GPU<0x1000151, [GFX9, XnackMask]>;
defm gfx906          : GPU<0x52f, [GFX906, XnackMask]>;
defm gfx908          : GPU<0x530, [GFX908, XnackMask]>;
defm gfx90a          : GPU<0x53f, [GFX90A, XnackMask]>;
defm gfx942          : GPU<0x54c, [GFX942, XnackMask, EarlyFloat8, XF32]>;
defm gfx950          : GPU<0x54f, [GFX950, XnackMask, EarlyFloat8]>;
defm gfx9_4_generic  : GPU<0x100055f, [GFX942, XnackMask]>;

defm gfx1010         : GPU<0x133, [GFX10], EitherWave>;
defm gfx10_1_generic : GPU<0x1000152, [GFX10], EitherWave>;
defm gfx1011         : GPU<0x134, [GFX10, EarlyDots], EitherWave>;
defm gfx1012         : GPU<0x135, [GFX10, EarlyDots], EitherWave>;
defm gfx1013         : GPU<0x142, [GFX10, EarlyRayTracing], EitherWave>;
defm gfx1030         : GPU<0x36, [GFX10_3], EitherWave>;
defm gfx1031         : GPU<0x37, [GFX10_3], EitherWave>;
defm gfx1032         : GPU<0x38, [GFX10_3], EitherWave>;
defm gfx1033         : GPU<0x39, [GFX10_3], EitherWave>;
defm gfx1034         : GPU<0x3e, [GFX10_3], EitherWave>;
defm gfx1035         : GPU<0x3d, [GFX10_3], EitherWave>;
defm gfx1036         : GPU<0x45, [GFX10_3], EitherWave>;
defm gfx10_3_generic : GPU<0x1000053, [GFX10_3], EitherWave>;

defm gfx1100         : GPU16<0x41, [GFX11, MoreVgprs], EitherWave, Halves16>;
defm gfx1101         : GPU16<0x46, [GFX11, MoreVgprs], EitherWave, Halves16>;
defm gfx1102         : GPU16<0x47, [GFX11], EitherWave, Halves16>;
defm gfx1103         : GPU16<0x44, [GFX11], EitherWave, Halves16>;
defm gfx11_generic   : GPU16<0x1000054, [GFX11], EitherWave, Halves16>;
defm gfx1150         : GPU16<0x43, [GFX11_5], EitherWave, Halves16>;
defm gfx1151         : GPU16<0x4a, [GFX11_5, MoreVgprs], EitherWave, Halves16>;
defm gfx1152         : GPU16<0x55, [GFX11_5], EitherWave, Halves16>;
defm gfx1153         : GPU16<0x58, [GFX11_5], EitherWave, Halves16>;

defm gfx1200         : GPU16<0x48, [GFX12, MoreVgprs], EitherWave, Whole16>;
defm gfx1201         : GPU16<0x4e, [GFX12, MoreVgprs], EitherWave, Whole16>;
defm gfx12_generic   : GPU16<0x1000059, [GFX12], EitherWave, Whole16>;
defm gfx1250         : GPU16<0x549, [GFX12_5], [Wave32], Whole16>;
defm gfx1251         : GPU16<0x55a, [GFX12_5, DoubleDpp], [Wave32], Whole16>;
