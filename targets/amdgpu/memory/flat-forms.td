// The operands of FLAT, global and scratch instructions, and the forms that one of their rows stands for.

// Offsets.
class InstOffset<list<Operand> ranges> : Optional<AlsoSpelt<"offset:$value", "inst_offset:$value", OneOf<ranges>>>;
def FlatOffset    : InstOffset<[When<Only<GFX9>,  [Unsigned<12>]>, When<Only<GFX10>, [Unsigned<11>]>,
                                When<Only<GFX11>, [Unsigned<12>]>, When<From<GFX12>, [Signed<24>]>,
                                When<UpTo<GFX8>,  [Clear]>]>;
def SegmentOffset : InstOffset<[When<Only<GFX9>,  [Signed<13>]>,   When<Only<GFX10>, [Signed<12>]>,
                                When<Only<GFX11>, [Signed<13>]>,   When<From<GFX12>, [Signed<24>]>]>;

// A scalar base, or `off`. With a base, a global address is a 32-bit offset from it.
def NoBase_GFX9  : Name<"off", 0x7f>, Only<GFX9>;
def NoBase_GFX10 : Name<"off", NULL_GFX10.HWEncoding>, Only<GFX10>;
def NoBase_GFX11 : Name<"off", NULL_GFX11.HWEncoding>, From<GFX11>;
def NoBase       : Names<[NoBase_GFX9, NoBase_GFX10, NoBase_GFX11]>;
def BasePair     : ScalarRegisters<2, (add NamedPairs)>;
def NullBase     : Unprinted<RegisterClass<(add NULL_GFX11)>>;
def GlobalBase   : OneOf<[BasePair, NoBase]>;
def ScratchBase  : OneOf<[ScalarRegisters<1, (add NamedHalves, M0, EXEC_LO)>, NoBase, NullBase]>;

class IsOff<list<Name> spellings>
    : Lookup<(ins 7:$saddr), !foreach(n, !range(128), !size(!filter(off, spellings, !eq(off.HWEncoding, n))))>;
def GlobalAddress : Choice<IsOff<NoBase.Members>, [VReg32, VReg64]>;

// Scratch memory takes a scalar or a vector address. From gfx942 and GFX11 it takes either, both or neither.
def HasVectorAddress : Inferred<1>, From<HardwareScratch>;
def ScratchAddress : OneOf<[
  When<Requires<[Not<GFX942>, Not<GFX10>]>, [Choice<IsOff<[NoBase_GFX9]>, [Off, VReg32]>]>,
  When<Only<GFX10>, [Choice<IsOff<[NoBase_GFX10]>, [Off, VReg32]>]>,
  When<HasVectorAddress, [Choice<Lookup<(ins 1:$sve)>, [Off, VReg32]>]>]>;

// How a kind of memory is addressed. A store's text has its data between the `vector` and `scalar` operands.
class Segment<list<Format> formats, dag vector, dag scalar, dag modifiers> {
  list<Format> Formats = formats;
  dag Vector = vector;
  dag Scalar = scalar;
  dag Modifiers = modifiers;
  list<Segment> Others = [];  // Further ways to give the address.
  Requires Where = Always;
  list<Rule> Rules = [];
  int Priority = 0;
  string RecordSuffix = "";
}
class Scalable<string needs, dag hasOffset>
    : Rule<"scale_offset needs " # needs, (any_of (equal $scale_offset, 0), hasOffset)>, From<GFX12_5>;
defvar SegmentModifiers = (ins SegmentOffset:$offset, ScaleOffset:$scale_offset);

def FlatWithBase : Segment<[FLAT_gfx12], (ins VReg32:$vaddr), (ins BasePair:$saddr), SegmentModifiers> {
  let Where = From<GFX12_5>;
  let RecordSuffix = "_SADDR";
}
def FlatMemory : Segment<FlatFormats, (ins VReg64:$vaddr), (ins), (ins FlatOffset:$offset)> {
  let Others = [FlatWithBase];
}
def GlobalMemory : Segment<GlobalFormats, (ins GlobalAddress:$vaddr), (ins GlobalBase:$saddr), SegmentModifiers> {
  let Rules = [Scalable<"a scalar base", (not (equal $saddr, NoBase_GFX11.HWEncoding))>];
}
def GlobalByLane : Segment<GlobalFormats, (ins), (ins OneOf<[GlobalBase, NullBase]>:$saddr), (ins SegmentOffset:$offset)>;
def GlobalCache  : Segment<GlobalFormats, (ins), (ins), (ins)>;
// GFX10.3 can leave out both addresses too. It has no sve bit, so saddr has a second code for `off` that says so.
def ScratchStart : Segment<[SCRATCH_gfx10], (ins Off:$vaddr), (ins Names<[Name<"off", 0x7f>]>:$saddr),
                           SegmentModifiers> {
  let Where = From<GFX10_3>;
  let Priority = -2;
  let RecordSuffix = "_ST";
}
def ScratchMemory : Segment<ScratchFormats, (ins ScratchAddress:$vaddr), (ins ScratchBase:$saddr),
                            !con(SegmentModifiers, (ins HasVectorAddress:$sve))> {
  let Others = [ScratchStart];
  let Rules = [Scalable<"a vector address", (equal $sve, 1)>];
}

// An atomic gives the old value if it has glc, or on GFX12 a hint that says so.
class GlcIs<int value, string message> : Rule<message, (equal $glc, value)>, UpTo<GFX11>;
class HintReturns<int value, string message> : Rule<message, (equal (slice $policy, 2, 2), value)>, From<GFX12>;
class ReturnsOld<int value, string message> {
  list<Rule> Rules = [GlcIs<value, message>, HintReturns<value, message>];
}
defvar WithResult    = ReturnsOld<1, "an atomic with a result needs glc, sc0 or th:TH_ATOMIC_RETURN">.Rules;
defvar WithoutResult = ReturnsOld<0, "an atomic that returns a value needs a register for it">.Rules;

class FlatVariant<Segment segment, Transfer moves, bit hasResult, dag more, Requires where, int priority,
                  list<Rule> rules, string suffix = "", list<Effect> effects = []>
    : MemoryVariant<MemorySignature<!if(!and(hasResult, !not(moves.IsAsync)), (outs moves.Result:$vdst), (outs)),
                                    !con(!if(moves.IsAsync, (ins moves.Result:$vdst), (ins)), segment.Vector,
                                         !if(moves.Stored, (ins Data<moves.Stored>.Run:$vdata), (ins)),
                                         segment.Scalar),
                                    !con(segment.Modifiers, moves.Modifiers, more, (ins Acc:$acc))>,
                    segment.Formats, Requires<where.Predicates # segment.Where.Predicates>,
                    !add(priority, segment.Priority), rules # segment.Rules, segment.RecordSuffix # suffix, effects>;

// An atomic has a second variant, with a result, except for gfx908's float atomics. Some loads have one with `lds`.
class FlatVariants<Segment segment, Transfer moves> {
  defvar usual = !if(moves.IsAtomic, FlatVariant<segment, moves, false, (ins), Always, 1, WithoutResult>,
                                     FlatVariant<segment, moves, !ne(moves.Loaded, 0), (ins), Always, 1, []>);
  defvar returning = FlatVariant<segment, moves, true, (ins), !if(!eq(moves, AddFloat), Except<[CDNA1]>, Always), 0,
                                 WithResult, "_RTN">;
  defvar shared = FlatVariant<segment, moves, false, (ins Lds:$lds), Except<[GFX942, GFX11]>, 0, [ToLds], "_LDS",
                              [ThroughLds]>;
  list<MemoryVariant> All = [usual] # !if(moves.IsAtomic, [returning], []<MemoryVariant>)
                                    # !if(moves.MayUseLds, [shared], []<MemoryVariant>);
}
class FlatForms<Segment segment, Transfer moves> {
  list<MemoryVariant> All = !listflatten(!foreach(each, [segment] # segment.Others, FlatVariants<each, moves>.All));
}

class Flat<Segment segment, Transfer moves, list<int> opcodes, Requires where = Always>
    : MemoryRow<!head(FlatForms<segment, moves>.All), !tail(FlatForms<segment, moves>.All), opcodes, where> {
  let Effects = moves.Effects;
}
