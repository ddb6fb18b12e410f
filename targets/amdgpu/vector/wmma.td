// WMMA: matrix multiplication from GFX11, D = A * B + C, in VOP3P's layout.

// A matrix that is spread over the wave takes half as many registers in wave64.
class Spread<int length> {
  defvar halved = !if(!eq(length, 1), 1, !div(length, 2));
  Operand Result = ByWave<VectorRun<length>.Result, VectorRun<halved>.Result>;
  Operand Source = ByWave<VectorRun<length>.Source, VectorRun<halved>.Source>;
}

// What A and B hold decides the modifiers. For integers, neg_lo says which of them are signed.
class Elements<dag dense, dag sparse> { dag Dense = dense; dag Sparse = sparse; }
def Floats16 : Elements<Negations<3>.List,
                        (ins SomeNegated<"neg_lo", ["a", "b"]>:$neg_lo, SomeNegated<"neg_hi", ["a", "b"]>:$neg_hi)>;
def Floats8  : Elements<AddendSigns, (ins)>;
defvar Signedness = (ins SomeNegated<"neg_lo", ["a", "b"]>:$neg_lo, Clamp:$clamp);
def Integers : Elements<Signedness, Signedness>;

class Wave<Operand result, list<Operand> sources, dag modifiers, Column column>
    : Encoding<"", (outs result:$vdst), !dag(ins, sources, ["src0", "src1", "src2"]), modifiers,
               [VOP3PFormat<false, column>]>;

def NullAddend : RegisterClass<(add Null)> { let Description = "'null'"; }

// On GFX11, A and B are repeated in each half of the wave, and 16-bit results take a register each.
class Repeated<int ab, dag modifiers, Operand inline = Inline32>
    : Wave<Spread<8>.Result, [VectorRun<ab>.Source, VectorRun<ab>.Source,
                              OneOf<[Spread<8>.Source, NullAddend, inline]>], modifiers, Column11>;
// On GFX12 nothing is repeated. `d` and `ab` count the registers of D, and of A and of B, in wave32.
class Dense<int d, int ab, Elements elements, Operand inline = Inline32>
    : Wave<Spread<d>.Result, [Spread<ab>.Source, Spread<ab>.Source, OneOf<[Spread<d>.Source, NullAddend, inline]>],
           elements.Dense, Column12>;

// A sparse instruction adds to D. C holds several sets of indices for A, and index_key picks one.
class IndexKey<list<Operand> wave32, Operand wave64>
    : Modifier<"index_key:", OneOf<[When<From<Wave32>, wave32>, When<From<Wave64>, [wave64]>]>>;
class Sparse<int d, int a, Elements elements, Operand key = IndexKey<[Bit], U2>>
    : Wave<Spread<d>.Result, [Spread<a>.Source, Spread<!mul(a, 2)>.Source, VSrc32],
           !con((ins key:$op_sel), elements.Sparse), Column12>, Does<[UsesVdst]>;

class WMMA<int opcode, list<Variant> variants>
    : Instruction<!tolower(NAME)>, Family<[____, ____, ____, ____, opcode, opcode], [], variants>;

defvar HalfResults = !con(Selections<3>.List, Negations<3>.List);
defvar OldIntegers = !con(Negations<3>.List, (ins Clamp:$clamp));

// GFX11 and GFX12 have a variant each. A row with only one is new in GFX12.
def V_WMMA_F32_16X16X16_F16     : WMMA<0x40, [Repeated<8, Floats16.Dense>,          Dense<8, 4, Floats16>]>;
def V_WMMA_F32_16X16X16_BF16    : WMMA<0x41, [Repeated<8, Floats16.Dense>,          Dense<8, 4, Floats16>]>;
def V_WMMA_F16_16X16X16_F16     : WMMA<0x42, [Repeated<8, HalfResults, InlineF16>,  Dense<4, 4, Floats16, InlineF16>]>;
def V_WMMA_BF16_16X16X16_BF16   : WMMA<0x43, [Repeated<8, HalfResults>,             Dense<4, 4, Floats16>]>;
def V_WMMA_I32_16X16X16_IU8     : WMMA<0x44, [Repeated<4, OldIntegers>,             Dense<8, 2, Integers>]>;
def V_WMMA_I32_16X16X16_IU4     : WMMA<0x45, [Repeated<2, OldIntegers>,             Dense<8, 1, Integers>]>;
def V_WMMA_F32_16X16X16_FP8_FP8 : WMMA<0x46, [Dense<8, 2, Floats8>]>;
def V_WMMA_F32_16X16X16_FP8_BF8 : WMMA<0x47, [Dense<8, 2, Floats8>]>;
def V_WMMA_F32_16X16X16_BF8_FP8 : WMMA<0x48, [Dense<8, 2, Floats8>]>;
def V_WMMA_F32_16X16X16_BF8_BF8 : WMMA<0x49, [Dense<8, 2, Floats8>]>;
def V_WMMA_I32_16X16X32_IU4     : WMMA<0x4a, [Dense<8, 2, Integers>]>;

def V_SWMMAC_F32_16X16X32_F16     : WMMA<0x50, [Sparse<8, 4, Floats16>]>;
def V_SWMMAC_F32_16X16X32_BF16    : WMMA<0x51, [Sparse<8, 4, Floats16>]>;
def V_SWMMAC_F16_16X16X32_F16     : WMMA<0x52, [Sparse<4, 4, Floats16>]>;
def V_SWMMAC_BF16_16X16X32_BF16   : WMMA<0x53, [Sparse<4, 4, Floats16>]>;
def V_SWMMAC_I32_16X16X32_IU8     : WMMA<0x54, [Sparse<8, 2, Integers>]>;
def V_SWMMAC_I32_16X16X32_IU4     : WMMA<0x55, [Sparse<8, 1, Integers, IndexKey<[Bit], Bit>>]>;
def V_SWMMAC_I32_16X16X64_IU4     : WMMA<0x56, [Sparse<8, 2, Integers, IndexKey<[], Bit>>]>;
def V_SWMMAC_F32_16X16X32_FP8_FP8 : WMMA<0x57, [Sparse<8, 2, Floats8>]>;
def V_SWMMAC_F32_16X16X32_FP8_BF8 : WMMA<0x58, [Sparse<8, 2, Floats8>]>;
def V_SWMMAC_F32_16X16X32_BF8_FP8 : WMMA<0x59, [Sparse<8, 2, Floats8>]>;
def V_SWMMAC_F32_16X16X32_BF8_BF8 : WMMA<0x5a, [Sparse<8, 2, Floats8>]>;
