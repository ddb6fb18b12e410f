// The layout and operands of data share instructions.

class DataShareFormat<Column column> : MemoryFormat<"DS", 64, column> {
  bits<16> offset;  // Or two offsets of eight bits.
  bit gds;          // The global data share, not the local one.
  bits<8> addr;  bits<8> data0;  bits<8> data1;  bits<8> vdst;

  let Inst<15-0>  = offset;
  let Inst<25-16> = !if(!or(!eq(column, Column8), !eq(column, Column9)), {acc, opcode, gds}, {opcode, gds, 0});
  let Inst<31-26> = 0x36;
  let Inst<63-32> = {vdst, data1, data0, addr};
  let Defaults = !con(NoPolicy, (ins 0:$offset, 0:$gds, 0:$addr, 0:$data0, 0:$data1, 0:$vdst));
  let FormatEffects = [UsesExec, OnlyIf<(equal $gds, 1), [UsesM0]>];
}
foreach column = AllColumns in def DS # column.Suffix : DataShareFormat<column>;
defvar DataShareFormats = [DS_gfx6, DS_gfx8, DS_gfx9, DS_gfx10, DS_gfx11, DS_gfx12];

def Gds : Switch<"gds">, Except<[GFX90A, GFX12]>;
def ShareOffset : Modifier<"offset:", U16>;
def TwoOffsets : Compound<"$offset0$offset1", (ins Modifier<"offset0:", U8>:$offset0,
                                               Modifier<"offset1:", U8>:$offset1)> {
  bits<8> offset0;  bits<8> offset1;
  let Value<15-0> = {offset1, offset0};
  let Separators = [" ", ","];
}
def ShareOffsets : Optional<TwoOffsets>;

// The words of the result, of the address and of each piece of data. Zero leaves one out.
class ShareOperands<int result, int address, list<int> data, dag modifiers, string ending = "">
    : MemorySignature<!if(result, (outs Data<result>.Run:$vdst), (outs)),
                      !con(!if(address, (ins VReg32:$addr), (ins)),
                           !dag(ins, !foreach(words, data, Data<words>.Run), !foreach(i, !range(data), "data" # i))),
                      !con(modifiers, (ins Acc:$acc)), ending>;

// Share has one offset, ShareTwice two, and ShareByLane no address. Local never has gds, and Global always has.
class Share<int result, list<int> data>       : ShareOperands<result, 1, data, (ins ShareOffset:$offset, Gds:$gds)>;
class ShareTwice<int result, list<int> data>  : ShareOperands<result, 1, data, (ins ShareOffsets:$offset, Gds:$gds)>;
class ShareByLane<int result, list<int> data> : ShareOperands<result, 0, data, (ins ShareOffset:$offset, Gds:$gds)>;
class Local<int result, list<int> data>       : ShareOperands<result, 1, data, (ins ShareOffset:$offset)>;
class Global<int result, int address, list<int> data>
    : ShareOperands<result, address, data, (ins ShareOffset:$offset, 1:$gds), " gds">;
def Swizzled : ShareOperands<1, 1, [], (ins Swizzle:$offset, Gds:$gds)>;

// The loads that transpose 6-bit numbers may start their three registers at an odd number.
def AnyThree : Choice<Lookup<(ins 1:$acc)>, [RunsOf<VGPR, 3, 1, Always>, RunsOf<AGPR, 3, 1, Always>]>;
def ShareOddThree : MemorySignature<(outs OddThree:$vdst), (ins VReg32:$addr), (ins ShareOffset:$offset)>;
def ShareAnyThree : MemorySignature<(outs AnyThree:$vdst), (ins VReg32:$addr), (ins ShareOffset:$offset, Acc:$acc)>;

// Wave synchronisation keeps its count where the address would be. The compute line wants an even register.
def WaveCountRegister : Choice<Lookup<(ins 1:$acc)>, [
    OneOf<[RunsOf<VGPR, 1, 1, Before<GFX90A>>, RunsOf<VGPR, 1, 2, From<GFX90A>>]>, RunsOf<AGPR, 1, 2, Always>]>;
def WaveCount : MemorySignature<(outs), (ins WaveCountRegister:$addr), (ins ShareOffset:$offset, 1:$gds, Acc:$acc),
                                " gds">;

// Up to GFX8, m0 has the size of the local data share.
def WithinLimit  : WhereItIs<UpTo<GFX8>, [UsesM0]>;
def ReadsShare   : EffectSet<[ReadsMemory, WithinLimit]>;
def WritesShare  : EffectSet<[WritesMemory, WithinLimit]>;
def UpdatesShare : EffectSet<[ReadsShare, WritesShare]>;

class DS<Signature signature, list<int> opcodes, Requires where = Always>
    : MemoryRow<MemoryVariant<signature, DataShareFormats>, [], opcodes, where> {
  let AsmAliases = WithComma<AsmString, " gds">.Texts;
}
