// SOPP: program control, with at most a 16-bit immediate.

class SOPPFormat<bits<7> op> : Format<"SOPP", 32>, Suffixed<"_e32"> {
  bits<16> simm16;

  let Inst<15-0>  = simm16;
  let Inst<22-16> = op;
  let Inst<31-23> = 0b101111111;
  let Defaults = (ins 0:$simm16);
}

multiclass SOPP<Signature signature, list<int> opcodes, Requires where = Always> {
  def "" : TableRow<NAME, signature, where>;
  foreach column = Filled<opcodes>.Columns in
    def NAME # column.Suffix : SOPPFormat<opcodes[column.Index]>, Cell<NAME, column>;
}

class Takes<Operand immediate> : Signature<" $simm16", (outs), (ins immediate:$simm16)>;

def Branch    : Takes<BranchTarget>;
def Number    : Takes<Imm16>;
def HexNumber : Takes<Hex16>;
def ExitCode  : Signature<"$simm16", (outs), (ins Optional<U16>:$simm16)>;

// Branches and ends.
//                                                  GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_BRANCH                   : SOPP<Branch,     [0x02, 0x02, 0x02, 0x02, 0x20, 0x20]>, Does<[Jumps]>;
defm S_CBRANCH_SCC0             : SOPP<Branch,     [0x04, 0x04, 0x04, 0x04, 0x21, 0x21]>, Does<[MayJump, UsesScc]>;
defm S_CBRANCH_SCC1             : SOPP<Branch,     [0x05, 0x05, 0x05, 0x05, 0x22, 0x22]>, Does<[MayJump, UsesScc]>;
defm S_CBRANCH_VCCZ             : SOPP<Branch,     [0x06, 0x06, 0x06, 0x06, 0x23, 0x23]>, Does<[MayJump, UsesVcc]>;
defm S_CBRANCH_VCCNZ            : SOPP<Branch,     [0x07, 0x07, 0x07, 0x07, 0x24, 0x24]>, Does<[MayJump, UsesVcc]>;
defm S_CBRANCH_EXECZ            : SOPP<Branch,     [0x08, 0x08, 0x08, 0x08, 0x25, 0x25]>, Does<[MayJump, UsesExec]>;
defm S_CBRANCH_EXECNZ           : SOPP<Branch,     [0x09, 0x09, 0x09, 0x09, 0x26, 0x26]>, Does<[MayJump, UsesExec]>;
defm S_CBRANCH_CDBGSYS          : SOPP<Branch,     [0x17, 0x17, 0x17, 0x17, 0x27, ____]>, Does<[MayJump]>;
defm S_CBRANCH_CDBGUSER         : SOPP<Branch,     [0x18, 0x18, 0x18, 0x18, 0x28, ____]>, Does<[MayJump]>;
defm S_CBRANCH_CDBGSYS_OR_USER  : SOPP<Branch,     [0x19, 0x19, 0x19, 0x19, 0x29, ____]>, Does<[MayJump]>;
defm S_CBRANCH_CDBGSYS_AND_USER : SOPP<Branch,     [0x1a, 0x1a, 0x1a, 0x1a, 0x2a, ____]>, Does<[MayJump]>;
defm S_ENDPGM                   : SOPP<ExitCode,   [0x01, 0x01, 0x01, 0x01, 0x30, 0x30]>, Does<[Halts]>;
defm S_ENDPGM_SAVED             : SOPP<NoOperands, [____, 0x1b, 0x1b, 0x1b, 0x31, 0x31]>, Does<[Halts]>;
defm S_ENDPGM_ORDERED_PS_DONE   : SOPP<NoOperands, [____, ____, 0x1e, 0x1e, 0x32, ____]>, Does<[Halts]>;
defm S_CODE_END                 : SOPP<NoOperands, [____, ____, ____, 0x1f, 0x1f, 0x1f]>, Does<[Halts]>;
defm S_TRAP                     : SOPP<Number,     [0x12, 0x12, 0x12, 0x12, 0x10, 0x10]>;

// Waits.
//                                                    GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_NOP                 : SOPP<Number,            [0x00, 0x00, 0x00, 0x00, 0x00, 0x00]>;
defm S_SLEEP               : SOPP<Number,            [0x0e, 0x0e, 0x0e, 0x0e, 0x03, 0x03]>;
defm S_MONITOR_SLEEP       : SOPP<Number,            [____, ____, ____, ____, ____, 0x04], From<GFX12_5>>;
defm S_WAKEUP              : SOPP<NoOperands,        [____, 0x03, 0x03, 0x03, 0x34, 0x34]>;
defm S_BARRIER             : SOPP<NoOperands,        [0x0a, 0x0a, 0x0a, 0x0a, 0x3d, ____]>;
defm S_BARRIER_WAIT        : SOPP<Number,            [____, ____, ____, ____, ____, 0x14]>;
defm S_BARRIER_LEAVE       : SOPP<NoOperands,        [____, ____, ____, ____, ____, 0x15]>, Does<[SetsScc]>;
defm S_WAITCNT             : SOPP<Takes<WaitCounts>, [0x0c, 0x0c, 0x0c, 0x0c, 0x09, 0x09], Before<GFX12_5>>;
defm S_WAITCNT_DEPCTR      : SOPP<Takes<DepCounts>,  [____, ____, ____, 0x23, 0x08, 0x08]>;
defm S_DELAY_ALU           : SOPP<Takes<AluDelay>,   [____, ____, ____, ____, 0x07, 0x07]>;
defm S_WAIT_IDLE           : SOPP<NoOperands,        [____, ____, ____, 0x22, 0x0a, 0x0a]>;
defm S_WAIT_EVENT          : SOPP<HexNumber,         [____, ____, ____, ____, 0x0b, 0x0b], Before<GFX12_5>>;
defm S_WAIT_LOADCNT        : SOPP<HexNumber,         [____, ____, ____, ____, ____, 0x40]>;
defm S_WAIT_STORECNT       : SOPP<HexNumber,         [____, ____, ____, ____, ____, 0x41]>;
defm S_WAIT_SAMPLECNT      : SOPP<HexNumber,         [____, ____, ____, ____, ____, 0x42], Before<GFX12_5>>;
defm S_WAIT_BVHCNT         : SOPP<HexNumber,         [____, ____, ____, ____, ____, 0x43], Before<GFX12_5>>;
defm S_WAIT_EXPCNT         : SOPP<HexNumber,         [____, ____, ____, ____, ____, 0x44], Before<GFX12_5>>;
defm S_WAIT_XCNT           : SOPP<HexNumber,         [____, ____, ____, ____, ____, 0x45], From<GFX12_5>>;
defm S_WAIT_DSCNT          : SOPP<HexNumber,         [____, ____, ____, ____, ____, 0x46]>;
defm S_WAIT_KMCNT          : SOPP<HexNumber,         [____, ____, ____, ____, ____, 0x47]>;
defm S_WAIT_LOADCNT_DSCNT  : SOPP<HexNumber,         [____, ____, ____, ____, ____, 0x48]>;
defm S_WAIT_STORECNT_DSCNT : SOPP<HexNumber,         [____, ____, ____, ____, ____, 0x49]>;
defm S_WAIT_ASYNCCNT       : SOPP<HexNumber,         [____, ____, ____, ____, ____, 0x4a], From<GFX12_5>>;
defm S_WAIT_TENSORCNT      : SOPP<HexNumber,         [____, ____, ____, ____, ____, 0x4b], From<GFX12_5>>;

// The wave's modes.
//                                                GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_SETKILL          : SOPP<Number,           [0x0b, 0x0b, 0x0b, 0x0b, 0x01, 0x01], Before<GFX12_5>>;
defm S_SETHALT          : SOPP<Number,           [0x0d, 0x0d, 0x0d, 0x0d, 0x02, 0x02]>;
defm S_SETPRIO          : SOPP<Number,           [0x0f, 0x0f, 0x0f, 0x0f, 0x35, 0x35]>;
defm S_SETPRIO_INC_WG   : SOPP<Number,           [____, ____, ____, ____, ____, 0x3e], From<GFX12_5>>;
defm S_ROUND_MODE       : SOPP<HexNumber,        [____, ____, ____, 0x24, 0x11, 0x11]>, Does<[SetsMode]>;
defm S_DENORM_MODE      : SOPP<Number,           [____, ____, ____, 0x25, 0x12, 0x12]>, Does<[SetsMode]>;
defm S_SET_GPR_IDX_MODE : SOPP<Takes<IndexMode>, [____, 0x1d, 0x1d, ____, ____, ____]>, Does<[UsesM0, SetsM0]>;
defm S_SET_GPR_IDX_OFF  : SOPP<NoOperands,       [____, 0x1c, 0x1c, ____, ____, ____]>, Does<[SetsMode]>;
defm S_SET_VGPR_MSB     : SOPP<Number,           [____, ____, ____, ____, ____, 0x06], From<GFX12_5>>, Does<[SetsMode]>;
defm S_CLAUSE           : SOPP<HexNumber,        [____, ____, ____, 0x21, 0x05, 0x05]>;

// Messages, tracing and the instruction cache.
//                                            GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_SENDMSG        : SOPP<Takes<Message>, [0x10, 0x10, 0x10, 0x10, 0x36, 0x36]>, Does<[UsesM0, UsesExec]>;
defm S_SENDMSGHALT    : SOPP<Takes<Message>, [0x11, 0x11, 0x11, 0x11, 0x37, 0x37]>, Does<[UsesM0, UsesExec]>;
defm S_INCPERFLEVEL   : SOPP<Number,         [0x14, 0x14, 0x14, 0x14, 0x38, 0x38]>;
defm S_DECPERFLEVEL   : SOPP<Number,         [0x15, 0x15, 0x15, 0x15, 0x39, 0x39]>;
defm S_TTRACEDATA     : SOPP<NoOperands,     [0x16, 0x16, 0x16, 0x16, 0x3a, 0x3a]>, Does<[UsesM0]>;
defm S_TTRACEDATA_IMM : SOPP<HexNumber,      [____, ____, ____, 0x28, 0x3b, 0x3b]>;
defm S_ICACHE_INV     : SOPP<NoOperands,     [0x13, 0x13, 0x13, 0x13, 0x3c, 0x3c]>;
defm S_INST_PREFETCH  : SOPP<HexNumber,      [____, ____, ____, 0x20, 0x04, ____]>;

def : Renamed<"s_inst_prefetch", "s_set_inst_prefetch_distance">, From<GFX11>;
def : Renamed<"s_waitcnt_depctr", "s_wait_alu">, From<GFX12>;
