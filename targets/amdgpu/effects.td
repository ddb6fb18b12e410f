// What instructions read and write with no operand to say so. Formats, profiles and rows pick from these.

def MODE : StateRegister<"mode">;  // Rounding, denormals and the like.
def FLAT_SCRATCH_GFX10 : StateRegister<"flat_scratch", 2>, From<GFX10>;

class WhereItIs<Requires where, list<Effect> effects> : EffectSet<effects> { let Predicates = where.Predicates; }

// A mask of lanes is one register in wave32, and two in wave64.
class UsesMask<Register low, Register both>
    : EffectSet<[WhereItIs<From<Wave32>, [Reads<(ins low)>]>, WhereItIs<From<Wave64>, [Reads<(ins both)>]>]>;
class SetsMask<Register low, Register both>
    : EffectSet<[WhereItIs<From<Wave32>, [Writes<(outs low)>]>, WhereItIs<From<Wave64>, [Writes<(outs both)>]>]>;
def UsesExec : UsesMask<EXEC_LO, EXEC>;
def SetsExec : SetsMask<EXEC_LO, EXEC>;
def UsesVcc  : UsesMask<VCC_LO, VCC>;

def UsesScc  : Reads<(ins SCC)>;
def SetsScc  : Writes<(outs SCC)>;
def UsesM0   : Reads<(ins M0)>;
def SetsM0   : Writes<(outs M0)>;
def UsesMode : Reads<(ins MODE)>;
def SetsMode : EffectSet<[UsesMode, Writes<(outs MODE)>]>;  // Some of its fields.
def UsesFlatScratch : Reads<(ins FLAT_SCRATCH_GFX7, FLAT_SCRATCH_GFX8, FLAT_SCRATCH_GFX10)>;

// The result's old value matters: it is added to, or some of it is kept.
def UsesSdst  : Reads<(ins $sdst)>;
def UsesVdst  : Reads<(ins $vdst)>;
def UsesVdata : Reads<(ins $vdata)>;

def MayJump       : EffectSet<[Jumps, Conditionally]>;
def UpdatesMemory : EffectSet<[ReadsMemory, WritesMemory]>;
def ThroughLds    : EffectSet<[UpdatesMemory, UsesM0]>;  // Between memory and the local data share, where m0 points.
