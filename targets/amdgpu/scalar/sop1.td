// SOP1: scalar instructions with one source.

class SOP1Format<bits<8> op> : Format<"SOP1", 32>, Suffixed<"_e32"> {
  bits<8> src0;  bits<7> sdst;

  let Inst<7-0>   = src0;
  let Inst<15-8>  = op;
  let Inst<22-16> = sdst;
  let Inst<31-23> = 0b101111101;
  let Defaults = (ins 0:$src0, 0:$sdst);
}

multiclass SOP1<Signature signature, list<int> opcodes, Requires where = Always> {
  def "" : TableRow<NAME, signature, where>;
  foreach column = Filled<opcodes>.Columns in
    def NAME # column.Suffix : SOP1Format<opcodes[column.Index]>, Cell<NAME, column>;
}

class Unary<Operand result, Operand source> : Signature<" $sdst, $src0", (outs result:$sdst), (ins source:$src0)>;
class OneSource<Operand source> : Signature<" $src0", (outs), (ins source:$src0)>;

def Unary32      : Unary<SReg32, SSrc32>;
def Unary64      : Unary<SReg64, SSrc64>;
def UnaryF16     : Unary<SReg32, SSrcLowHalf>;
def Narrow       : Unary<SReg32, SSrc64>;
def Widen        : Unary<SReg64, SSrc32>;
def Relative32   : Unary<SReg32, SRegOrCondition>;
def Relative64   : Unary<SReg64, SReg64>;
def Request32    : Unary<SReg32, RequestMessage>;
def Request64    : Unary<SReg64, RequestMessage>;
def BarrierState : Unary<SReg32, BarrierId>;
def Source32     : OneSource<SSrc32>;
def Source64     : OneSource<SSrc64>;
def Join         : OneSource<SRegOrCondition>;
def Jump         : OneSource<SReg64>;
def Barrier      : OneSource<BarrierId>;
def Result64     : Signature<" $sdst", (outs SReg64:$sdst), (ins)>;

def Masks32 : EffectSet<[Reads<(ins EXEC_LO)>, Writes<(outs EXEC_LO, SCC)>]>;
def Masks64 : EffectSet<[Reads<(ins EXEC)>, Writes<(outs EXEC, SCC)>]>;

// Moves. Those with `rel` add m0 to a register's number.
//                                        GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_MOV_B32        : SOP1<Unary32,    [0x03, 0x00, 0x00, 0x03, 0x00, 0x00]>;
defm S_MOV_B64        : SOP1<Unary64,    [0x04, 0x01, 0x01, 0x04, 0x01, 0x01]>;
defm S_CMOV_B32       : SOP1<Unary32,    [0x05, 0x02, 0x02, 0x05, 0x02, 0x02]>, Does<[UsesScc, UsesSdst]>;
defm S_CMOV_B64       : SOP1<Unary64,    [0x06, 0x03, 0x03, 0x06, 0x03, 0x03]>, Does<[UsesScc, UsesSdst]>;
defm S_MOVRELS_B32    : SOP1<Relative32, [0x2e, 0x2a, 0x2a, 0x2e, 0x40, 0x40]>, Does<[UsesM0]>;
defm S_MOVRELS_B64    : SOP1<Relative64, [0x2f, 0x2b, 0x2b, 0x2f, 0x41, 0x41]>, Does<[UsesM0]>;
defm S_MOVRELD_B32    : SOP1<Unary32,    [0x30, 0x2c, 0x2c, 0x30, 0x42, 0x42]>, Does<[UsesM0]>;
defm S_MOVRELD_B64    : SOP1<Unary64,    [0x31, 0x2d, 0x2d, 0x31, 0x43, 0x43]>, Does<[UsesM0]>;
defm S_MOVRELSD_2_B32 : SOP1<Unary32,    [____, ____, ____, 0x49, 0x44, 0x44]>, Does<[UsesM0]>;

// Bits and integers.
//                                           GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_NOT_B32              : SOP1<Unary32, [0x07, 0x04, 0x04, 0x07, 0x1e, 0x1e]>, Does<[SetsScc]>;
defm S_NOT_B64              : SOP1<Unary64, [0x08, 0x05, 0x05, 0x08, 0x1f, 0x1f]>, Does<[SetsScc]>;
defm S_WQM_B32              : SOP1<Unary32, [0x09, 0x06, 0x06, 0x09, 0x1c, 0x1c]>, Does<[SetsScc]>;
defm S_WQM_B64              : SOP1<Unary64, [0x0a, 0x07, 0x07, 0x0a, 0x1d, 0x1d]>, Does<[SetsScc]>;
defm S_QUADMASK_B32         : SOP1<Unary32, [0x2c, 0x28, 0x28, 0x2c, 0x1a, 0x1a]>, Does<[SetsScc]>;
defm S_QUADMASK_B64         : SOP1<Unary64, [0x2d, 0x29, 0x29, 0x2d, 0x1b, 0x1b]>, Does<[SetsScc]>;
defm S_BREV_B32             : SOP1<Unary32, [0x0b, 0x08, 0x08, 0x0b, 0x04, 0x04]>;
defm S_BREV_B64             : SOP1<Unary64, [0x0c, 0x09, 0x09, 0x0c, 0x05, 0x05]>;
defm S_BCNT0_I32_B32        : SOP1<Unary32, [0x0d, 0x0a, 0x0a, 0x0d, 0x16, 0x16]>, Does<[SetsScc]>;
defm S_BCNT0_I32_B64        : SOP1<Narrow,  [0x0e, 0x0b, 0x0b, 0x0e, 0x17, 0x17]>, Does<[SetsScc]>;
defm S_BCNT1_I32_B32        : SOP1<Unary32, [0x0f, 0x0c, 0x0c, 0x0f, 0x18, 0x18]>, Does<[SetsScc]>;
defm S_BCNT1_I32_B64        : SOP1<Narrow,  [0x10, 0x0d, 0x0d, 0x10, 0x19, 0x19]>, Does<[SetsScc]>;
defm S_FF0_I32_B32          : SOP1<Unary32, [0x11, 0x0e, 0x0e, 0x11, ____, ____]>;
defm S_FF0_I32_B64          : SOP1<Narrow,  [0x12, 0x0f, 0x0f, 0x12, ____, ____]>;
defm S_FF1_I32_B32          : SOP1<Unary32, [0x13, 0x10, 0x10, 0x13, 0x08, 0x08]>;
defm S_FF1_I32_B64          : SOP1<Narrow,  [0x14, 0x11, 0x11, 0x14, 0x09, 0x09]>;
defm S_FLBIT_I32_B32        : SOP1<Unary32, [0x15, 0x12, 0x12, 0x15, 0x0a, 0x0a]>;
defm S_FLBIT_I32_B64        : SOP1<Narrow,  [0x16, 0x13, 0x13, 0x16, 0x0b, 0x0b]>;
defm S_FLBIT_I32            : SOP1<Unary32, [0x17, 0x14, 0x14, 0x17, 0x0c, 0x0c]>;
defm S_FLBIT_I32_I64        : SOP1<Narrow,  [0x18, 0x15, 0x15, 0x18, 0x0d, 0x0d]>;
defm S_BITSET0_B32          : SOP1<Unary32, [0x1b, 0x18, 0x18, 0x1b, 0x10, 0x10]>, Does<[UsesSdst]>;
defm S_BITSET0_B64          : SOP1<Widen,   [0x1c, 0x19, 0x19, 0x1c, 0x11, 0x11]>, Does<[UsesSdst]>;
defm S_BITSET1_B32          : SOP1<Unary32, [0x1d, 0x1a, 0x1a, 0x1d, 0x12, 0x12]>, Does<[UsesSdst]>;
defm S_BITSET1_B64          : SOP1<Widen,   [0x1e, 0x1b, 0x1b, 0x1e, 0x13, 0x13]>, Does<[UsesSdst]>;
defm S_BITREPLICATE_B64_B32 : SOP1<Widen,   [____, ____, 0x37, 0x3b, 0x14, 0x14]>;
defm S_SEXT_I32_I8          : SOP1<Unary32, [0x19, 0x16, 0x16, 0x19, 0x0e, 0x0e]>;
defm S_SEXT_I32_I16         : SOP1<Unary32, [0x1a, 0x17, 0x17, 0x1a, 0x0f, 0x0f]>;
defm S_ABS_I32              : SOP1<Unary32, [0x34, 0x30, 0x30, 0x34, 0x15, 0x15]>, Does<[SetsScc]>;

// The execution mask.
//                                         GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_AND_SAVEEXEC_B64   : SOP1<Unary64, [0x24, 0x20, 0x20, 0x24, 0x21, 0x21]>, Does<[Masks64]>;
defm S_OR_SAVEEXEC_B64    : SOP1<Unary64, [0x25, 0x21, 0x21, 0x25, 0x23, 0x23]>, Does<[Masks64]>;
defm S_XOR_SAVEEXEC_B64   : SOP1<Unary64, [0x26, 0x22, 0x22, 0x26, 0x25, 0x25]>, Does<[Masks64]>;
defm S_ANDN2_SAVEEXEC_B64 : SOP1<Unary64, [0x27, 0x23, 0x23, 0x27, 0x31, 0x31]>, Does<[Masks64]>;
defm S_ORN2_SAVEEXEC_B64  : SOP1<Unary64, [0x28, 0x24, 0x24, 0x28, 0x33, 0x33]>, Does<[Masks64]>;
defm S_NAND_SAVEEXEC_B64  : SOP1<Unary64, [0x29, 0x25, 0x25, 0x29, 0x27, 0x27]>, Does<[Masks64]>;
defm S_NOR_SAVEEXEC_B64   : SOP1<Unary64, [0x2a, 0x26, 0x26, 0x2a, 0x29, 0x29]>, Does<[Masks64]>;
defm S_XNOR_SAVEEXEC_B64  : SOP1<Unary64, [0x2b, 0x27, 0x27, 0x2b, 0x2b, 0x2b]>, Does<[Masks64]>;
defm S_ANDN1_SAVEEXEC_B64 : SOP1<Unary64, [____, ____, 0x33, 0x37, 0x2d, 0x2d]>, Does<[Masks64]>;
defm S_ORN1_SAVEEXEC_B64  : SOP1<Unary64, [____, ____, 0x34, 0x38, 0x2f, 0x2f]>, Does<[Masks64]>;
defm S_ANDN1_WREXEC_B64   : SOP1<Unary64, [____, ____, 0x35, 0x39, 0x35, 0x35]>, Does<[Masks64]>;
defm S_ANDN2_WREXEC_B64   : SOP1<Unary64, [____, ____, 0x36, 0x3a, 0x37, 0x37]>, Does<[Masks64]>;
defm S_AND_SAVEEXEC_B32   : SOP1<Unary32, [____, ____, ____, 0x3c, 0x20, 0x20]>, Does<[Masks32]>;
defm S_OR_SAVEEXEC_B32    : SOP1<Unary32, [____, ____, ____, 0x3d, 0x22, 0x22]>, Does<[Masks32]>;
defm S_XOR_SAVEEXEC_B32   : SOP1<Unary32, [____, ____, ____, 0x3e, 0x24, 0x24]>, Does<[Masks32]>;
defm S_ANDN2_SAVEEXEC_B32 : SOP1<Unary32, [____, ____, ____, 0x3f, 0x30, 0x30]>, Does<[Masks32]>;
defm S_ORN2_SAVEEXEC_B32  : SOP1<Unary32, [____, ____, ____, 0x40, 0x32, 0x32]>, Does<[Masks32]>;
defm S_NAND_SAVEEXEC_B32  : SOP1<Unary32, [____, ____, ____, 0x41, 0x26, 0x26]>, Does<[Masks32]>;
defm S_NOR_SAVEEXEC_B32   : SOP1<Unary32, [____, ____, ____, 0x42, 0x28, 0x28]>, Does<[Masks32]>;
defm S_XNOR_SAVEEXEC_B32  : SOP1<Unary32, [____, ____, ____, 0x43, 0x2a, 0x2a]>, Does<[Masks32]>;
defm S_ANDN1_SAVEEXEC_B32 : SOP1<Unary32, [____, ____, ____, 0x44, 0x2c, 0x2c]>, Does<[Masks32]>;
defm S_ORN1_SAVEEXEC_B32  : SOP1<Unary32, [____, ____, ____, 0x45, 0x2e, 0x2e]>, Does<[Masks32]>;
defm S_ANDN1_WREXEC_B32   : SOP1<Unary32, [____, ____, ____, 0x46, 0x34, 0x34]>, Does<[Masks32]>;
defm S_ANDN2_WREXEC_B32   : SOP1<Unary32, [____, ____, ____, 0x47, 0x36, 0x36]>, Does<[Masks32]>;

// Control flow.
//                                    GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_GETPC_B64    : SOP1<Result64, [0x1f, 0x1c, 0x1c, 0x1f, 0x47, 0x47]>;
defm S_SETPC_B64    : SOP1<Jump,     [0x20, 0x1d, 0x1d, 0x20, 0x48, 0x48]>, Does<[Jumps]>;
defm S_SWAPPC_B64   : SOP1<Unary64,  [0x21, 0x1e, 0x1e, 0x21, 0x49, 0x49]>, Does<[Calls]>;
defm S_RFE_B64      : SOP1<Jump,     [0x22, 0x1f, 0x1f, 0x22, 0x4a, 0x4a]>, Does<[Returns]>;
defm S_ADD_PC_I64   : SOP1<Source64, [____, ____, ____, ____, ____, 0x4b], From<GFX12_5>>, Does<[Jumps]>;
defm S_CBRANCH_JOIN : SOP1<Join,     [0x32, 0x2e, 0x2e, ____, ____, ____]>, Does<[Forks]>;

// The wave's state, messages and barriers.
//                                                  GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_SET_GPR_IDX_IDX        : SOP1<Source32,     [____, 0x32, 0x32, ____, ____, ____]>, Does<[UsesM0, SetsM0]>;
defm S_ALLOC_VGPR             : SOP1<Source32,     [____, ____, ____, ____, ____, 0x53]>, Does<[SetsScc]>;
defm S_SLEEP_VAR              : SOP1<Source32,     [____, ____, ____, ____, ____, 0x58]>;
defm S_GET_SHADER_CYCLES_U64  : SOP1<Result64,     [____, ____, ____, ____, ____, 0x06], From<GFX12_5>>;
defm S_SENDMSG_RTN_B32        : SOP1<Request32,    [____, ____, ____, ____, 0x4c, 0x4c]>;
defm S_SENDMSG_RTN_B64        : SOP1<Request64,    [____, ____, ____, ____, 0x4d, 0x4d]>;
defm S_BARRIER_SIGNAL         : SOP1<Barrier,      [____, ____, ____, ____, ____, 0x4e]>;
defm S_BARRIER_SIGNAL_ISFIRST : SOP1<Barrier,      [____, ____, ____, ____, ____, 0x4f]>, Does<[UsesScc, SetsScc]>;
defm S_GET_BARRIER_STATE      : SOP1<BarrierState, [____, ____, ____, ____, ____, 0x50]>;
defm S_BARRIER_INIT           : SOP1<Barrier,      [____, ____, ____, ____, ____, 0x51]>;
defm S_BARRIER_JOIN           : SOP1<Barrier,      [____, ____, ____, ____, ____, 0x52]>;
defm S_WAKEUP_BARRIER         : SOP1<Barrier,      [____, ____, ____, ____, ____, 0x57], From<GFX12_5>>;

// Floating point.
//                                      GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_CEIL_F32       : SOP1<Unary32,  [____, ____, ____, ____, 0x60, 0x60], From<GFX11_5>>, Does<[UsesMode]>;
defm S_FLOOR_F32      : SOP1<Unary32,  [____, ____, ____, ____, 0x61, 0x61], From<GFX11_5>>, Does<[UsesMode]>;
defm S_TRUNC_F32      : SOP1<Unary32,  [____, ____, ____, ____, 0x62, 0x62], From<GFX11_5>>, Does<[UsesMode]>;
defm S_RNDNE_F32      : SOP1<Unary32,  [____, ____, ____, ____, 0x63, 0x63], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CVT_F32_I32    : SOP1<Unary32,  [____, ____, ____, ____, 0x64, 0x64], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CVT_F32_U32    : SOP1<Unary32,  [____, ____, ____, ____, 0x65, 0x65], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CVT_I32_F32    : SOP1<Unary32,  [____, ____, ____, ____, 0x66, 0x66], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CVT_U32_F32    : SOP1<Unary32,  [____, ____, ____, ____, 0x67, 0x67], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CVT_F16_F32    : SOP1<Unary32,  [____, ____, ____, ____, 0x68, 0x68], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CVT_F32_F16    : SOP1<UnaryF16, [____, ____, ____, ____, 0x69, 0x69], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CVT_HI_F32_F16 : SOP1<UnaryF16, [____, ____, ____, ____, 0x6a, 0x6a], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CEIL_F16       : SOP1<UnaryF16, [____, ____, ____, ____, 0x6b, 0x6b], From<GFX11_5>>, Does<[UsesMode]>;
defm S_FLOOR_F16      : SOP1<UnaryF16, [____, ____, ____, ____, 0x6c, 0x6c], From<GFX11_5>>, Does<[UsesMode]>;
defm S_TRUNC_F16      : SOP1<UnaryF16, [____, ____, ____, ____, 0x6d, 0x6d], From<GFX11_5>>, Does<[UsesMode]>;
defm S_RNDNE_F16      : SOP1<UnaryF16, [____, ____, ____, ____, 0x6e, 0x6e], From<GFX11_5>>, Does<[UsesMode]>;

let Predicates = [GFX11] in {
  def : Renamed<"s_ff1_i32_b32",        "s_ctz_i32_b32">;
  def : Renamed<"s_ff1_i32_b64",        "s_ctz_i32_b64">;
  def : Renamed<"s_flbit_i32_b32",      "s_clz_i32_u32">;
  def : Renamed<"s_flbit_i32_b64",      "s_clz_i32_u64">;
  def : Renamed<"s_flbit_i32",          "s_cls_i32">;
  def : Renamed<"s_flbit_i32_i64",      "s_cls_i32_i64">;
  def : Renamed<"s_andn1_saveexec_b32", "s_and_not0_saveexec_b32">;
  def : Renamed<"s_andn1_saveexec_b64", "s_and_not0_saveexec_b64">;
  def : Renamed<"s_orn1_saveexec_b32",  "s_or_not0_saveexec_b32">;
  def : Renamed<"s_orn1_saveexec_b64",  "s_or_not0_saveexec_b64">;
  def : Renamed<"s_andn2_saveexec_b32", "s_and_not1_saveexec_b32">;
  def : Renamed<"s_andn2_saveexec_b64", "s_and_not1_saveexec_b64">;
  def : Renamed<"s_orn2_saveexec_b32",  "s_or_not1_saveexec_b32">;
  def : Renamed<"s_orn2_saveexec_b64",  "s_or_not1_saveexec_b64">;
  def : Renamed<"s_andn1_wrexec_b32",   "s_and_not0_wrexec_b32">;
  def : Renamed<"s_andn1_wrexec_b64",   "s_and_not0_wrexec_b64">;
  def : Renamed<"s_andn2_wrexec_b32",   "s_and_not1_wrexec_b32">;
  def : Renamed<"s_andn2_wrexec_b64",   "s_and_not1_wrexec_b64">;
}
let Predicates = [GFX12_5] in {
  def : Renamed<"s_getpc_b64",  "s_get_pc_i64">;
  def : Renamed<"s_setpc_b64",  "s_set_pc_i64">;
  def : Renamed<"s_swappc_b64", "s_swap_pc_i64">;
  def : Renamed<"s_rfe_b64",    "s_rfe_i64">;
}
