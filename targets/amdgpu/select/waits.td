// The kinds of instruction, and the counters that say when a memory access has ended.
include "prelude/timing.td"

def ScalarAlu    : InstructionKind<["SOP1", "SOP2", "SOPC", "SOPK", "SOPP"]>;
def VectorAlu    : InstructionKind<["VOP*", "VINT*"]>;
def ScalarMemory : InstructionKind<["SMRD", "SMEM"]>;
def LdsAccess    : InstructionKind<["DS"]>;
def FlatAccess   : InstructionKind<["FLAT"]>;  // It may go to LDS.
def ImageAccess  : InstructionKind<["MIMG"]>;
def PlainAccess  : InstructionKind<["GLOBAL", "SCRATCH", "MUBUF", "MTBUF"]>;
def VectorMemory : AnyKind<[PlainAccess, FlatAccess, ImageAccess]>;

// Before GFX10, a barrier does not wait for the wave's accesses, except on the compute line from GFX90A.
def GroupBarrier : InstructionKind<[], ["S_BARRIER"]>;
def BarrierWaits : AnyOf<[GFX90A, GFX10]>;
class WaitcntField<string name, int most> : AccessCounter<(S_WAITCNT name # "($)"), most>;
class OldWaitcntField<string name, int most> : WaitcntField<name, most> { let EmptyBefore = [GroupBarrier]; }

def VmCount_GFX6    : OldWaitcntField<"vmcnt", 15>, UpTo<GFX8>;
def VmCount_GFX9    : OldWaitcntField<"vmcnt", 63>, FromUntil<GFX9, BarrierWaits>;
def VmCount_GFX10   : WaitcntField<"vmcnt", 63>, FromUntil<BarrierWaits, GFX12>;
def ExpCount        : OldWaitcntField<"expcnt", 7>, Only<GFX6>;
def LgkmCount_GFX6  : OldWaitcntField<"lgkmcnt", 15>, Before<BarrierWaits>;
def LgkmCount_GFX90A : WaitcntField<"lgkmcnt", 15>, From<GFX90A>;
def LgkmCount_GFX10 : WaitcntField<"lgkmcnt", 63>, Between<GFX10, GFX11>;
let Predicates = [GFX12] in {
  def LoadCount   : AccessCounter<(S_WAIT_LOADCNT "$"), 63>;
  def SampleCount : AccessCounter<(S_WAIT_SAMPLECNT "$"), 63>;
  def BvhCount    : AccessCounter<(S_WAIT_BVHCNT "$"), 7>;
  def DsCount     : AccessCounter<(S_WAIT_DSCNT "$"), 63>;
  def KmCount     : AccessCounter<(S_WAIT_KMCNT "$"), 31>;
}
defvar VmCounts = [VmCount_GFX6, VmCount_GFX9, VmCount_GFX10];
defvar LgkmCounts = [LgkmCount_GFX6, LgkmCount_GFX90A, LgkmCount_GFX10];

// Scalar loads end in any order, and so do flat accesses, which count on both sides.
def : AccessQueue<AnyKind<[ScalarMemory, InstructionKind<[], ["S_SENDMSG_RTN_*"]>]>, LgkmCounts # [KmCount]>;
def : AccessQueue<LdsAccess, LgkmCounts # [DsCount]> { let InOrder = true; }
class FlatQueue<InstructionKind kind, list<AccessCounter> counters> : AccessQueue<kind, counters> { let DisordersAll = true; }
def : FlatQueue<FlatAccess, LgkmCounts # [DsCount]>;

// From GFX10, an access that returns nothing has a counter of its own, which only fences wait for.
def Returning : InstructionKind { let Among = [PlainAccess]; let HasResult = true; }
def ReturningFlat : InstructionKind { let Among = [FlatAccess]; let HasResult = true; }
def : FlatQueue<FlatAccess, VmCounts>, UpTo<GFX9>;
def : FlatQueue<ReturningFlat, VmCounts # [LoadCount]>, From<GFX10>;
let InOrder = true in {
  def : AccessQueue<AnyKind<[PlainAccess, ImageAccess]>, VmCounts>, UpTo<GFX9> { let WritesInOrder = true; }
  def : AccessQueue<Returning, VmCounts>, Between<GFX10, GFX11> { let WritesInOrder = true; }
  def : AccessQueue<Returning, [LoadCount]>;
}

// From GFX10, images may overtake other accesses. GFX12 counts them by what they need.
def Sampling : InstructionKind<["MIMG"], ["IMAGE_SAMPLE*", "IMAGE_GATHER*", "IMAGE_GET_LOD*", "IMAGE_MSAA_LOAD*"]>;
def Tracing  : InstructionKind<["MIMG"], ["IMAGE_BVH*"]>;
def PlainImage : InstructionKind<["MIMG"]> { let Except = [Sampling, Tracing]; let HasResult = true; }
def : AccessQueue<Sampling, VmCounts # [SampleCount]>, From<GFX10>;
def : AccessQueue<Tracing, VmCounts # [BvhCount]>, From<GFX10>;
def : AccessQueue<PlainImage, VmCounts # [LoadCount]>, From<GFX10>;

// GFX6 reads the data of a store late.
def StoredData : InstructionKind<["MUBUF", "MTBUF", "MIMG"], ["*_STORE*", "*_ATOMIC*"]> { let Operands = ["vdata"]; }
def : AccessQueue<StoredData, [ExpCount]> { let HoldsSources = true; }
