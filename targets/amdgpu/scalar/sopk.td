// SOPK: scalar instructions with a register and a 16-bit immediate.

class SOPKFormat<bits<5> op, int width = 32> : Format<"SOPK", width>, Suffixed<"_e32"> {
  bits<16> simm16;  bits<7> sdst;

  let Inst<15-0>  = simm16;
  let Inst<22-16> = sdst;
  let Inst<27-23> = op;
  let Inst<31-28> = 0b1011;
  let Defaults = (ins 0:$sdst);
}
class SOPKLongFormat<bits<5> op> : SOPKFormat<op, 64> {
  bits<32> imm32;

  let Inst<63-32> = imm32;
}

multiclass SOPK<Signature signature, list<int> opcodes, Requires where = Always> {
  def "" : TableRow<NAME, signature, where>;
  foreach column = Filled<opcodes>.Columns in
    if Has<signature, "imm32">.Operand then
      def NAME # column.Suffix : SOPKLongFormat<opcodes[column.Index]>, Cell<NAME, column>;
    else
      def NAME # column.Suffix : SOPKFormat<opcodes[column.Index]>, Cell<NAME, column>;
}

class WritesWith<Operand register, Operand immediate>
    : Signature<" $sdst, $simm16", (outs register:$sdst), (ins immediate:$simm16)>;
class ReadsWith<Operand register, Operand immediate>
    : Signature<" $sdst, $simm16", (outs), (ins register:$sdst, immediate:$simm16)>;

// A wait adds a register to its count. From GFX11 that must be `null`.
def WaitRegister_GFX10 : OneOf<[SReg32]>, Only<GFX10>;
def OnlyNull           : RegisterClass<(add NULL_GFX11)> { let Description = "'null'"; }
def WaitRegister       : OneOf<[WaitRegister_GFX10, OnlyNull]>;

def WriteK    : WritesWith<SReg32, Hex16>;
def ReadK     : ReadsWith<SReg32, Hex16>;
def ReadUK    : ReadsWith<SReg32, UHex16>;
def CallK     : WritesWith<SReg64, BranchTarget>;
def ForkK     : ReadsWith<SReg64, BranchTarget>;
def LoopK     : ReadsWith<SReg32, BranchTarget>;
def WaitK     : ReadsWith<WaitRegister, Hex16>;
def GetReg    : WritesWith<SReg32, HwReg>;
def SetReg    : Signature<" $simm16, $sdst", (outs), (ins HwReg:$simm16, SReg32:$sdst)>;
def SetRegImm : Signature<" $simm16, $imm32", (outs), (ins HwReg:$simm16, Imm32:$imm32)>;
def VersionK  : Signature<" $simm16", (outs), (ins Version:$simm16)>;

def LoopsOverHalves : EffectSet<[MayJump, Reads<(ins EXEC)>, Writes<(outs EXEC, $sdst)>]>;

// Arithmetic and comparisons.
//                                 GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_MOVK_I32    : SOPK<WriteK, [0x00, 0x00, 0x00, 0x00, 0x00, 0x00]>;
defm S_CMOVK_I32   : SOPK<WriteK, [0x02, 0x01, 0x01, 0x02, 0x02, 0x02]>, Does<[UsesScc, UsesSdst]>;
defm S_ADDK_I32    : SOPK<WriteK, [0x0f, 0x0e, 0x0e, 0x0f, 0x0f, 0x0f]>, Does<[UsesSdst, SetsScc]>;
defm S_MULK_I32    : SOPK<WriteK, [0x10, 0x0f, 0x0f, 0x10, 0x10, 0x10]>, Does<[UsesSdst]>;
defm S_CMPK_EQ_I32 : SOPK<ReadK,  [0x03, 0x02, 0x02, 0x03, 0x03, ____]>, Does<[SetsScc]>;
defm S_CMPK_LG_I32 : SOPK<ReadK,  [0x04, 0x03, 0x03, 0x04, 0x04, ____]>, Does<[SetsScc]>;
defm S_CMPK_GT_I32 : SOPK<ReadK,  [0x05, 0x04, 0x04, 0x05, 0x05, ____]>, Does<[SetsScc]>;
defm S_CMPK_GE_I32 : SOPK<ReadK,  [0x06, 0x05, 0x05, 0x06, 0x06, ____]>, Does<[SetsScc]>;
defm S_CMPK_LT_I32 : SOPK<ReadK,  [0x07, 0x06, 0x06, 0x07, 0x07, ____]>, Does<[SetsScc]>;
defm S_CMPK_LE_I32 : SOPK<ReadK,  [0x08, 0x07, 0x07, 0x08, 0x08, ____]>, Does<[SetsScc]>;
defm S_CMPK_EQ_U32 : SOPK<ReadUK, [0x09, 0x08, 0x08, 0x09, 0x09, ____]>, Does<[SetsScc]>;
defm S_CMPK_LG_U32 : SOPK<ReadUK, [0x0a, 0x09, 0x09, 0x0a, 0x0a, ____]>, Does<[SetsScc]>;
defm S_CMPK_GT_U32 : SOPK<ReadUK, [0x0b, 0x0a, 0x0a, 0x0b, 0x0b, ____]>, Does<[SetsScc]>;
defm S_CMPK_GE_U32 : SOPK<ReadUK, [0x0c, 0x0b, 0x0b, 0x0c, 0x0c, ____]>, Does<[SetsScc]>;
defm S_CMPK_LT_U32 : SOPK<ReadUK, [0x0d, 0x0c, 0x0c, 0x0d, 0x0d, ____]>, Does<[SetsScc]>;
defm S_CMPK_LE_U32 : SOPK<ReadUK, [0x0e, 0x0d, 0x0d, 0x0e, 0x0e, ____]>, Does<[SetsScc]>;

// Hardware registers, control flow and waits.
//                                             GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_GETREG_B32           : SOPK<GetReg,    [0x12, 0x11, 0x11, 0x12, 0x11, 0x11]>, Does<[UsesMode]>;
defm S_SETREG_B32           : SOPK<SetReg,    [0x13, 0x12, 0x12, 0x13, 0x12, 0x12]>, Does<[SetsMode]>;
defm S_SETREG_IMM32_B32     : SOPK<SetRegImm, [0x15, 0x14, 0x14, 0x15, 0x13, 0x13]>, Does<[SetsMode]>;
defm S_VERSION              : SOPK<VersionK,  [____, ____, ____, 0x01, 0x01, 0x01]>;
defm S_CBRANCH_I_FORK       : SOPK<ForkK,     [0x11, 0x10, 0x10, ____, ____, ____]>, Does<[Forks]>;
defm S_CALL_B64             : SOPK<CallK,     [____, ____, 0x15, 0x16, 0x14, 0x14]>, Does<[Calls]>;
defm S_SUBVECTOR_LOOP_BEGIN : SOPK<LoopK,     [____, ____, ____, 0x1b, 0x16, ____]>, Does<[LoopsOverHalves]>;
defm S_SUBVECTOR_LOOP_END   : SOPK<LoopK,     [____, ____, ____, 0x1c, 0x17, ____]>, Does<[LoopsOverHalves]>;
defm S_WAITCNT_VSCNT        : SOPK<WaitK,     [____, ____, ____, 0x17, 0x18, ____]>;
defm S_WAITCNT_VMCNT        : SOPK<WaitK,     [____, ____, ____, 0x18, 0x19, ____]>;
defm S_WAITCNT_EXPCNT       : SOPK<WaitK,     [____, ____, ____, 0x19, 0x1a, ____]>;
defm S_WAITCNT_LGKMCNT      : SOPK<WaitK,     [____, ____, ____, 0x1a, 0x1b, ____]>;

def : Renamed<"s_addk_i32", "s_addk_co_i32">, From<GFX12>;
def : Renamed<"s_call_b64", "s_call_i64">, From<GFX12_5>;
