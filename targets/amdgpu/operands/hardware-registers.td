// The operand of s_getreg and s_setreg: some bits of a hardware register.

class HwRegName<string name, int id, Requires where = Always> : Name<"HW_REG_" # name, id>, Requires<where.Predicates>;

// GFX12 puts WAVE_ before the names of a wave's own registers, and reads them without it too.
class WaveRegName<string name, int id> : HwRegName<"WAVE_" # name, id, From<GFX12>> { let AltNames = ["HW_REG_" # name]; }

def HwRegNames : Names<[
  HwRegName<"MODE",                    1, UpTo<GFX11>>,
  HwRegName<"STATUS",                  2, UpTo<GFX11>>,
  HwRegName<"TRAPSTS",                 3, UpTo<GFX11>>,
  HwRegName<"HW_ID",                   4, UpTo<GFX9>>,
  HwRegName<"GPR_ALLOC",               5, UpTo<GFX11>>,
  HwRegName<"LDS_ALLOC",               6, UpTo<GFX11>>,
  HwRegName<"IB_STS",                  7>,
  HwRegName<"SH_MEM_BASES",           15, Between<GFX9, GFX11>>,
  HwRegName<"TBA_LO",                 16, Between<GFX9, GFX10>>,
  HwRegName<"TBA_HI",                 17, Between<GFX9, GFX10>>,
  HwRegName<"TMA_LO",                 18, Between<GFX9, GFX10>>,
  HwRegName<"TMA_HI",                 19, Between<GFX9, GFX10>>,

  HwRegName<"XCC_ID",                 20, From<GFX942>>,
  HwRegName<"SQ_PERF_SNAPSHOT_DATA",  21, From<GFX942>>,
  HwRegName<"SQ_PERF_SNAPSHOT_DATA1", 22, From<GFX942>>,
  HwRegName<"SQ_PERF_SNAPSHOT_PC_LO", 23, From<GFX942>>,
  HwRegName<"SQ_PERF_SNAPSHOT_PC_HI", 24, From<GFX942>>,

  HwRegName<"PERF_SNAPSHOT_PC_LO",    18, Only<GFX11>>,
  HwRegName<"PERF_SNAPSHOT_PC_HI",    19, Only<GFX11>>,
  HwRegName<"FLAT_SCR_LO",            20, Between<GFX10, GFX11>>,
  HwRegName<"FLAT_SCR_HI",            21, Between<GFX10, GFX11>>,
  HwRegName<"XNACK_MASK",             22, FromUntil<GFX10, GFX10_3>>,
  HwRegName<"HW_ID1",                 23, Between<GFX10, GFX11>>,
  HwRegName<"HW_ID",                  23, Only<GFX10>>,
  HwRegName<"HW_ID2",                 24, Between<GFX10, GFX11>>,
  HwRegName<"POPS_PACKER",            25, Only<GFX10>>,
  HwRegName<"PERF_SNAPSHOT_DATA",     27, Only<GFX11>>,
  HwRegName<"SHADER_CYCLES",          29, Between<GFX10_3, GFX11>>,

  WaveRegName<"MODE",                  1>,
  WaveRegName<"STATUS",                2>,
  WaveRegName<"STATE_PRIV",            4>,
  WaveRegName<"GPR_ALLOC",             5>,
  WaveRegName<"LDS_ALLOC",             6>,
  HwRegName<"PERF_SNAPSHOT_DATA",     10, From<GFX12>>,
  HwRegName<"PERF_SNAPSHOT_PC_LO",    11, From<GFX12>>,
  HwRegName<"PERF_SNAPSHOT_PC_HI",    12, From<GFX12>>,
  HwRegName<"PERF_SNAPSHOT_DATA1",    15, From<GFX12>>,
  HwRegName<"PERF_SNAPSHOT_DATA2",    16, From<GFX12>>,
  WaveRegName<"EXCP_FLAG_PRIV",       17>,
  WaveRegName<"EXCP_FLAG_USER",       18>,
  WaveRegName<"TRAP_CTRL",            19>,
  WaveRegName<"SCRATCH_BASE_LO",      20>,
  WaveRegName<"SCRATCH_BASE_HI",      21>,
  WaveRegName<"HW_ID1",               23>,
  WaveRegName<"HW_ID2",               24>,
  HwRegName<"WAVE_SCHED_MODE",        26, From<GFX12>>,
  HwRegName<"IB_STS2",                28, From<GFX12_5>>,
  HwRegName<"SHADER_CYCLES_LO",       29, From<GFX12>>,
  HwRegName<"SHADER_CYCLES_HI",       30, From<GFX12>>,
  WaveRegName<"DVGPR_ALLOC_LO",       31>,
  WaveRegName<"DVGPR_ALLOC_HI",       32>,
  HwRegName<"XNACK_STATE_PRIV",       33, From<GFX12_5>>,
  HwRegName<"XNACK_MASK",             34, From<GFX12_5>>,
]>;
def HwRegId  : OneOf<[HwRegNames, U6]> { let Description = "a hardware register's name or number"; }
def BitCount : Unsigned<5> { let Bias = 1; }

class HwRegSpelling<string text, dag operands> : Compound<text, operands> {
  bits<6> id;  bits<5> offset;  bits<5> size;

  let Value<5-0>   = id;
  let Value<10-6>  = offset;
  let Value<15-11> = size;
}
def WholeHwReg : HwRegSpelling<"hwreg($id)", (ins HwRegId:$id, 0:$offset, 31:$size)>;
def HwRegBits  : HwRegSpelling<"hwreg($id, $offset, $size)", (ins HwRegId:$id, U5:$offset, BitCount:$size)>;
def HwRegRecord : HwRegSpelling<"{$id$offset$size}", (ins Modifier<"id:", U6>:$id, Modifier<"offset:", U5>:$offset,
                                                          Modifier<"size:", BitCount, 31>:$size)> {
  let Printed = false;
  let Separators = [","];
}
def HwReg : OneOf<[WholeHwReg, HwRegBits, HwRegRecord, UHex16]>;
