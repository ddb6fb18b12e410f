// The pairs of instructions that the hardware does not keep apart by itself. Those of instructions that selection
// never uses are left out: matrices, interpolation, exports, images, v_cmpx and registers that m0 indexes.

def : IdleInstruction<S_NOP, 8>;

class Named<list<string> names> : InstructionKind<[], names>;
def Transcendental : Named<["V_EXP_*", "V_LOG_*", "V_RCP_*", "V_RSQ_*", "V_SQRT_*", "V_SIN_*", "V_COS_*"]>;
def PlainVectorAlu : InstructionKind { let Among = [VectorAlu]; let Except = [Transcendental]; }
def LaneRead       : Named<["V_READLANE_B32*", "V_READFIRSTLANE_B32*"]>;
def LaneChoice     : Named<["V_READLANE_B32*", "V_WRITELANE_B32*"]> { let Operands = ["src1"]; }
def IntoExec       : InstructionKind { let Sets = ["exec", "exec_lo"]; }
def ExecWrite      : AnyKind<[IntoExec, Named<["S_*_SAVEEXEC_*"]>]>;
def Branching      : Named<["S_BRANCH", "S_CBRANCH_*"]>;
def ScalarUnit     : AnyKind<[ScalarAlu, ScalarMemory]>;
defvar ScalarBanks = [Scalar, VccFlag];

class ScalarHazard<InstructionKind first, Dependence dependence, InstructionKind second, int gap = 0>
    : Hazard<first, dependence, second, gap> { let Banks = ScalarBanks; }
class VectorHazard<InstructionKind first, Dependence dependence, InstructionKind second, int gap = 0>
    : Hazard<first, dependence, second, gap> { let Banks = [Vector]; }

//=== Up to GFX9, a program idles ===

def : ScalarHazard<VectorAlu, ReadAfterWrite, ScalarMemory, 4>, Only<GFX6>;
def : ScalarHazard<ScalarAlu, ReadAfterWrite, Named<["S_BUFFER_*"]>, 4>, Only<GFX6>;
def : ScalarHazard<VectorAlu, ReadAfterWrite, VectorMemory, 5>, Between<GFX8, GFX9>;
def : ScalarHazard<VectorAlu, ReadAfterWrite, LaneChoice, 4>, UpTo<GFX9>;
def : Hazard<VectorAlu, ReadAfterWrite, Named<["V_DIV_FMAS_*"]>, 4>, UpTo<GFX9> { let Banks = [VccFlag]; }
def : VectorHazard<AnyInstruction, ReadAfterWrite, InstructionKind<["*_DPP"]>, 2>, UpTo<GFX9>;
def : Hazard<Named<["S_SETREG_*"]>, InAnyCase, Named<["S_GETREG_*", "S_SETREG_*"]>, 2>, UpTo<GFX9>;

// A store of more than 64 bits reads its data late.
def WideData : InstructionKind<["FLAT", "GLOBAL", "SCRATCH", "MUBUF", "MTBUF"],
                               ["*_STORE_DWORDX3*", "*_STORE_DWORDX4*", "*_STORE_FORMAT_XYZ*", "*_CMPSWAP_X2*"]> {
  let Operands = ["vdata"];
}
def : VectorHazard<WideData, WriteAfterRead, VectorAlu, 1>, Requires<[GFX7, Not<GFX942OrRDNA>]>;
def : VectorHazard<WideData, WriteAfterRead, VectorAlu, 2>, From<GFX942>;

// After a page fault, accesses that stand together are all done again.
def : ReplayedRun<ScalarMemory>, From<Replays>;
def : ReplayedRun<VectorMemory>, From<XnackMask>;

// The compute line forwards fewer results.
def DotProduct : Named<["V_DOT*"]>;
def HalfWrite  : AnyKind<[InstructionKind<["*_SDWA"]>, Named<["V_FMA_MIX*", "V_PK_*"]>]>;
let Predicates = [GFX90A] in {
  def : VectorHazard<DotProduct, ReadAfterWrite, AnyInstruction, 3>;
  def : VectorHazard<DotProduct, WriteAfterWrite, AnyInstruction, 3>;
}
let Predicates = [GFX942] in {
  def : ScalarHazard<VectorAlu, ReadAfterWrite, VectorAlu, 2>;
  def : VectorHazard<VectorAlu, ReadAfterWrite, LaneRead, 1>;
  def : VectorHazard<Transcendental, ReadAfterWrite, PlainVectorAlu, 1>;
  def : VectorHazard<HalfWrite, ReadAfterWrite, VectorAlu, 1>;
  def : VectorHazard<HalfWrite, WriteAfterWrite, VectorAlu, 1>;
}

//=== From GFX10, it waits ===

class Awaited<string counter> { dag Wait = (S_WAITCNT_DEPCTR "depctr_" # counter # "(0)"); }

def LaneAccess : AnyKind<[VectorMemory, LdsAccess]>;
let Predicates = [GFX10, Not<GFX10_3>] in {
  // An access reads its scalar registers late, and the mask is one of them.
  let EndedBy = [VectorAlu], Remedy = Awaited<"vm_vsrc">.Wait in {
    def : ScalarHazard<LaneAccess, WriteAfterRead, ScalarUnit>;
    def : Hazard<LaneAccess, InAnyCase, ExecWrite>;
  }
  def : ScalarHazard<ScalarMemory, WriteAfterRead, VectorAlu> {
    let EndedBy = [InstructionKind<["SOP1", "SOP2", "SOPC"]>];
    let Remedy = (S_WAITCNT "lgkmcnt(0)");
    let EndsBeforeLeaving = true;
  }
  // Across a branch, LDS and memory may overtake each other.
  foreach pair = [[LdsAccess, PlainAccess], [PlainAccess, LdsAccess]] in
    def : Hazard<Branching, InAnyCase, pair[1]> { let ArmedBy = pair[0]; let Remedy = (S_WAITCNT_VSCNT "null", "0"); }
}

let Predicates = [GFX11, Not<GFX11_5>] in
def : VectorHazard<Transcendental, ReadAfterWrite, VectorAlu, 6> {
  let Remedy = Awaited<"va_vdst">.Wait;
  let Counted = VectorAlu;
  let EndedBy = [LaneAccess];
}

// A wave of 64 runs in two halves, between which a result may be forwarded under the wrong mask.
def : Hazard<ExecWrite, InAnyCase, VectorAlu>, Requires<[GFX11, Not<GFX12>, Wave64]> {
  let Remedy = Awaited<"va_vdst">.Wait;
  let ArmedBy = VectorAlu;
  let EndedBy = [LaneAccess];
}

// Once the vector unit has read a pair of scalar registers, a write to the pair must be awaited before a read. Each unit
// has its own counter. The scalar unit waits for the vector unit by itself.
class ScalarWrite<InstructionKind writer, list<RegisterBank> banks, InstructionKind reader, string counter>
    : Hazard<writer, ReadAfterWrite, reader> {
  let Remedy = Awaited<counter>.Wait;
  let Banks = banks;
  let GroupSize = 2;
  let EndsBeforeLeaving = true;
}
multiclass ScalarWrites {
  def : ScalarWrite<ScalarAlu, ScalarBanks, AnyInstruction, "sa_sdst">;
  def : ScalarWrite<VectorAlu, [Scalar], VectorAlu, "va_sdst">;
  def : ScalarWrite<VectorAlu, [VccFlag], VectorAlu, "va_vcc">;
}
def MaskRead : Named<["V_CNDMASK_*", "V_ADDC_*", "V_SUBB*", "V_DIV_FMAS_*"]> { let Operands = ["src2", "VccFlag"]; }
let ArmedBy = MaskRead, Predicates = [GFX11, Not<GFX12>, Wave64] in defm : ScalarWrites;
let ArmedBy = VectorAlu, ArmedByOthers = true, Predicates = [GFX12] in defm : ScalarWrites;
