// SOPC: scalar comparisons, which set scc.

class SOPCFormat<bits<7> op> : Format<"SOPC", 32>, Suffixed<"_e32"> {
  bits<8> src0;  bits<8> src1;

  let Inst<7-0>   = src0;
  let Inst<15-8>  = src1;
  let Inst<22-16> = op;
  let Inst<31-23> = 0b101111110;
}

multiclass SOPC<Signature signature, list<int> opcodes, Requires where = Always, list<Effect> effects = [SetsScc]> {
  def "" : TableRow<NAME, signature, where> { let Effects = effects; }
  foreach column = Filled<opcodes>.Columns in
    def NAME # column.Suffix : SOPCFormat<opcodes[column.Index]>, Cell<NAME, column>;
}

def Compare16 : TwoSources<SSrc16, SSrc16>;
def Compare32 : TwoSources<SSrc32, SSrc32>;
def Compare64 : TwoSources<SSrc64, SSrc64>;
def TestBit64 : TwoSources<SSrc64, SSrc32>;
def IndexOn   : TwoSources<SSrc32, IndexMode>;

// Integers and bits.
//                                    GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_CMP_EQ_I32  : SOPC<Compare32, [0x00, 0x00, 0x00, 0x00, 0x00, 0x00]>;
defm S_CMP_LG_I32  : SOPC<Compare32, [0x01, 0x01, 0x01, 0x01, 0x01, 0x01]>;
defm S_CMP_GT_I32  : SOPC<Compare32, [0x02, 0x02, 0x02, 0x02, 0x02, 0x02]>;
defm S_CMP_GE_I32  : SOPC<Compare32, [0x03, 0x03, 0x03, 0x03, 0x03, 0x03]>;
defm S_CMP_LT_I32  : SOPC<Compare32, [0x04, 0x04, 0x04, 0x04, 0x04, 0x04]>;
defm S_CMP_LE_I32  : SOPC<Compare32, [0x05, 0x05, 0x05, 0x05, 0x05, 0x05]>;
defm S_CMP_EQ_U32  : SOPC<Compare32, [0x06, 0x06, 0x06, 0x06, 0x06, 0x06]>;
defm S_CMP_LG_U32  : SOPC<Compare32, [0x07, 0x07, 0x07, 0x07, 0x07, 0x07]>;
defm S_CMP_GT_U32  : SOPC<Compare32, [0x08, 0x08, 0x08, 0x08, 0x08, 0x08]>;
defm S_CMP_GE_U32  : SOPC<Compare32, [0x09, 0x09, 0x09, 0x09, 0x09, 0x09]>;
defm S_CMP_LT_U32  : SOPC<Compare32, [0x0a, 0x0a, 0x0a, 0x0a, 0x0a, 0x0a]>;
defm S_CMP_LE_U32  : SOPC<Compare32, [0x0b, 0x0b, 0x0b, 0x0b, 0x0b, 0x0b]>;
defm S_CMP_EQ_U64  : SOPC<Compare64, [____, 0x12, 0x12, 0x12, 0x10, 0x10]>;
defm S_CMP_LG_U64  : SOPC<Compare64, [____, 0x13, 0x13, 0x13, 0x11, 0x11]>;
defm S_BITCMP0_B32 : SOPC<Compare32, [0x0c, 0x0c, 0x0c, 0x0c, 0x0c, 0x0c]>;
defm S_BITCMP1_B32 : SOPC<Compare32, [0x0d, 0x0d, 0x0d, 0x0d, 0x0d, 0x0d]>;
defm S_BITCMP0_B64 : SOPC<TestBit64, [0x0e, 0x0e, 0x0e, 0x0e, 0x0e, 0x0e]>;
defm S_BITCMP1_B64 : SOPC<TestBit64, [0x0f, 0x0f, 0x0f, 0x0f, 0x0f, 0x0f]>;

// These set a mode, and leave scc alone.
//                                       GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_SETVSKIP       : SOPC<Compare32, [0x10, 0x10, 0x10, ____, ____, ____], Always, [SetsMode]>;
defm S_SET_GPR_IDX_ON : SOPC<IndexOn,   [____, 0x11, 0x11, ____, ____, ____], Always, [SetsMode, UsesM0, SetsM0]>;

// Floating point.
//                                    GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_CMP_LT_F32  : SOPC<Compare32, [____, ____, ____, ____, 0x41, 0x41], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_EQ_F32  : SOPC<Compare32, [____, ____, ____, ____, 0x42, 0x42], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_LE_F32  : SOPC<Compare32, [____, ____, ____, ____, 0x43, 0x43], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_GT_F32  : SOPC<Compare32, [____, ____, ____, ____, 0x44, 0x44], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_LG_F32  : SOPC<Compare32, [____, ____, ____, ____, 0x45, 0x45], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_GE_F32  : SOPC<Compare32, [____, ____, ____, ____, 0x46, 0x46], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_O_F32   : SOPC<Compare32, [____, ____, ____, ____, 0x47, 0x47], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_U_F32   : SOPC<Compare32, [____, ____, ____, ____, 0x48, 0x48], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_NGE_F32 : SOPC<Compare32, [____, ____, ____, ____, 0x49, 0x49], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_NLG_F32 : SOPC<Compare32, [____, ____, ____, ____, 0x4a, 0x4a], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_NGT_F32 : SOPC<Compare32, [____, ____, ____, ____, 0x4b, 0x4b], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_NLE_F32 : SOPC<Compare32, [____, ____, ____, ____, 0x4c, 0x4c], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_NEQ_F32 : SOPC<Compare32, [____, ____, ____, ____, 0x4d, 0x4d], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_NLT_F32 : SOPC<Compare32, [____, ____, ____, ____, 0x4e, 0x4e], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_LT_F16  : SOPC<Compare16, [____, ____, ____, ____, 0x51, 0x51], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_EQ_F16  : SOPC<Compare16, [____, ____, ____, ____, 0x52, 0x52], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_LE_F16  : SOPC<Compare16, [____, ____, ____, ____, 0x53, 0x53], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_GT_F16  : SOPC<Compare16, [____, ____, ____, ____, 0x54, 0x54], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_LG_F16  : SOPC<Compare16, [____, ____, ____, ____, 0x55, 0x55], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_GE_F16  : SOPC<Compare16, [____, ____, ____, ____, 0x56, 0x56], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_O_F16   : SOPC<Compare16, [____, ____, ____, ____, 0x57, 0x57], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_U_F16   : SOPC<Compare16, [____, ____, ____, ____, 0x58, 0x58], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_NGE_F16 : SOPC<Compare16, [____, ____, ____, ____, 0x59, 0x59], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_NLG_F16 : SOPC<Compare16, [____, ____, ____, ____, 0x5a, 0x5a], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_NGT_F16 : SOPC<Compare16, [____, ____, ____, ____, 0x5b, 0x5b], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_NLE_F16 : SOPC<Compare16, [____, ____, ____, ____, 0x5c, 0x5c], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_NEQ_F16 : SOPC<Compare16, [____, ____, ____, ____, 0x5d, 0x5d], From<GFX11_5>>, Does<[UsesMode]>;
defm S_CMP_NLT_F16 : SOPC<Compare16, [____, ____, ____, ____, 0x5e, 0x5e], From<GFX11_5>>, Does<[UsesMode]>;
