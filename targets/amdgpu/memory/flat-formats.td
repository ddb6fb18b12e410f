// The layouts and operands of FLAT instructions, and of their forms for global and for scratch memory.

class FlatFormat<string name, int segment, Column column>
    : MemoryFormat<name, !if(!eq(column, Column12), 96, 64), column> {
  bits<8> vdst;  bits<8> vaddr;  bits<8> vdata;  bits<7> saddr;  bits<24> offset;
  bit lds;
  bit sve;           // Scratch memory uses vaddr.
  bit scale_offset;  // Multiplies vaddr by the size of the data, from GFX12.5.

  defvar noBase = [0, 0, 0, NULL_GFX10.HWEncoding, NULL_GFX11.HWEncoding, NULL_GFX11.HWEncoding][column.Index];
  let Defaults = !con(NoPolicy, (ins 0:$vdst, 0:$vaddr, 0:$vdata, noBase:$saddr, 0:$offset, 0:$lds, 0:$sve,
                                 0:$scale_offset));
  let FormatEffects = [UsesExec] # !if(!eq(name, "GLOBAL"), []<Effect>, [UsesFlatScratch]);
}
class Flat_GFX7Plus<string name, int segment, Column column> : FlatFormat<name, segment, column> {
  let Inst<24-18> = opcode<6-0>;
  let Inst<31-26> = 0x37;
  let Inst<54-32> = {saddr, vdata, vaddr};
  let Inst<63-56> = vdst;
}
class Flat_GFX7<Column column> : Flat_GFX7Plus<"FLAT", 0, column>, Requires<column.Predicates # [GFX7]> {
  let Inst<17-16> = {slc, glc};
  let Inst<55, 25, 15-0> = ?;
}
class Flat_GFX9<string name, int segment, bit isGfx942>
    : Flat_GFX7Plus<name, segment, Column9>, Requires<Column9.Predicates # [!if(isGfx942, GFX942, Not<GFX942>)]> {
  let Inst<12-0>  = offset<12-0>;
  let Inst<13>    = !if(isGfx942, sve, lds);
  let Inst<15-14> = segment;
  let Inst<17-16> = {slc, glc};
  let Inst<25>    = scc;
  let Inst<55>    = acc;
}
class Flat_GFX10<string name, int segment> : Flat_GFX7Plus<name, segment, Column10> {
  let Inst<13-0>  = {lds, dlc, offset<11-0>};
  let Inst<15-14> = segment;
  let Inst<17-16> = {slc, glc};
  let Inst<55, 25> = ?;
}
class Flat_GFX11<string name, int segment> : Flat_GFX7Plus<name, segment, Column11> {
  let Inst<15-0>  = {slc, glc, dlc, offset<12-0>};
  let Inst<17-16> = segment;
  let Inst<25>    = ?;
  let Inst<55>    = sve;
}
class Flat_GFX12<string name, int segment> : FlatFormat<name, segment, Column12> {
  let Inst<7-0>   = {nv, saddr};
  let Inst<21-14> = opcode;
  let Inst<25-24> = segment;
  let Inst<31-26> = 0x3b;
  let Inst<39-32> = vdst;
  let Inst<62-48> = {vdata, policy, sve, scale_offset};
  let Inst<95-64> = {offset, vaddr};
  let Inst<63, 47-40, 23-22, 13-8> = ?;
}

def FLAT_gfx7 : Flat_GFX7<Column6>;
def FLAT_gfx8 : Flat_GFX7<Column8>;
foreach segment = 0...2 in {
  defvar name = ["FLAT", "SCRATCH", "GLOBAL"][segment];
  def name # _gfx9   : Flat_GFX9<name, segment, false>;
  def name # _gfx942 : Flat_GFX9<name, segment, true>;
  def name # _gfx10  : Flat_GFX10<name, segment>;
  def name # _gfx11  : Flat_GFX11<name, segment>;
  def name # _gfx12  : Flat_GFX12<name, segment>;
}

// Offsets.
class InstOffset<list<Operand> ranges> : Optional<AlsoSpelt<"offset:$value", "inst_offset:$value", OneOf<ranges>>>;
def FlatOffset : InstOffset<[Where<Unsigned<12>, Only<GFX9>>,  Where<Unsigned<11>, Only<GFX10>>,
                             Where<Unsigned<12>, Only<GFX11>>, Where<Signed<24>, From<GFX12>>, Where<Clear, UpTo<GFX8>>]>;
def SegmentOffset : InstOffset<[Where<Signed<13>, Only<GFX9>>,  Where<Signed<12>, Only<GFX10>>,
                                Where<Signed<13>, Only<GFX11>>, Where<Signed<24>, From<GFX12>>]>;

// A scalar base, or `off`. With a base, a global address is a 32-bit offset from it.
def NoBase_GFX9  : Name<"off", 0x7f>, Only<GFX9>;
def NoBase_GFX10 : Name<"off", NULL_GFX10.HWEncoding>, Only<GFX10>;
def NoBase_GFX11 : Name<"off", NULL_GFX11.HWEncoding>, From<GFX11>;
def NoBase : Names<[NoBase_GFX9, NoBase_GFX10, NoBase_GFX11]>;
def BasePair    : ScalarRegisters<2, (add NamedPairs)>;
def NullBase    : Unprinted<RegisterClass<(add NULL_GFX11)>>;
def GlobalBase  : OneOf<[BasePair, NoBase]>;
def ScratchBase : OneOf<[ScalarRegisters<1, (add NamedHalves, M0, EXEC_LO)>, NoBase, NullBase]>;

class IsOff<list<Name> spellings>
    : Lookup<(ins 7:$saddr), !foreach(n, !range(128), !size(!filter(off, spellings, !eq(off.HWEncoding, n))))>;
def GlobalAddress : Choice<IsOff<NoBase.Members>, [VReg32, VReg64]>;

// Scratch memory takes a scalar or a vector address. From gfx942 and GFX11 it takes either, both or neither.
def HasVectorAddress : Inferred<1>, From<HardwareScratch>;
def ScratchAddress : OneOf<[
  Where<Choice<IsOff<[NoBase_GFX9]>, [Off, VReg32]>, Requires<[Not<GFX942>, Not<GFX10>]>>,
  Where<Choice<IsOff<[NoBase_GFX10]>, [Off, VReg32]>, Only<GFX10>>,
  Where<Choice<Lookup<(ins 1:$sve)>, [Off, VReg32]>, HasVectorAddress>]>;

// A segment's address is written around the data that is stored.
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
defvar FlatFormats    = [FLAT_gfx7, FLAT_gfx8, FLAT_gfx9, FLAT_gfx942, FLAT_gfx10, FLAT_gfx11, FLAT_gfx12];
defvar GlobalFormats  = [GLOBAL_gfx9, GLOBAL_gfx942, GLOBAL_gfx10, GLOBAL_gfx11, GLOBAL_gfx12];
defvar ScratchFormats = [SCRATCH_gfx9, SCRATCH_gfx942, SCRATCH_gfx10, SCRATCH_gfx11, SCRATCH_gfx12];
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

// gfx908's float atomics have no result.
class FlatVariants<Segment segment, Transfer moves, bit isFloat> {
  defvar usual = !if(moves.IsAtomic, FlatVariant<segment, moves, false, (ins), Always, 1, WithoutResult>,
                                     FlatVariant<segment, moves, !ne(moves.Loaded, 0), (ins), Always, 1, []>);
  defvar returning = FlatVariant<segment, moves, true, (ins), !if(isFloat, Except<[CDNA1]>, Always), 0, WithResult,
                                 "_RTN">;
  defvar shared = FlatVariant<segment, moves, false, (ins Lds:$lds), Except<[GFX942, GFX11]>, 0, [ToLds], "_LDS",
                              [ThroughLds]>;
  list<MemoryVariant> All = [usual] # !if(moves.IsAtomic, [returning], []<MemoryVariant>)
                                    # !if(moves.MayUseLds, [shared], []<MemoryVariant>);
}
class FlatForms<Segment segment, Transfer moves, bit isFloat> {
  list<MemoryVariant> All = !listflatten(!foreach(each, [segment] # segment.Others,
                                                  FlatVariants<each, moves, isFloat>.All));
}

class Flat<Segment segment, Transfer moves, list<int> opcodes, Requires where = Always>
    : MemoryRow<!head(FlatForms<segment, moves, !eq(moves, AddFloat)>.All),
                !tail(FlatForms<segment, moves, !eq(moves, AddFloat)>.All), opcodes, where> {
  let Effects = moves.Effects;
}
