// The matrix multiplications that GFX12.5 adds, D = A * B + C. It has only wave32.

// VOP3P's layout, with an opcode of eight bits. Subclasses give op_sel and op_sel_hi other uses.
class MatrixWords<int width> : VectorFormat<"VOP3P", width, "_e64", Column12> {
  bits<3> neg_lo;  bits<3> neg_hi;  bit clamp;  bit index_key;  bit reuse_a;  bit reuse_b;
  bits<3> type_a;  bits<3> type_b;
  bits<9> scale_a;  bits<9> scale_b;  bit row_a;  bit row_b;  bits<2> scale_type_a;  bits<2> scale_type_b;
  let Defaults = (ins 0:$neg_lo, 0:$neg_hi, 0:$clamp, 0:$index_key, 0:$reuse_a, 0:$reuse_b, 0:$type_a, 7:$type_b);
  field bits<32> Sources = {neg_lo, type_b<1-0>, src2<8-0>, src1<8-0>, src0<8-0>};
  field bits<32> Typed = {0b11001100, opcode<7-0>, 0, type_b<2>, type_a, neg_hi, vdst<7-0>};
  field bits<16> ScaleOptions = {0, reuse_b, reuse_a, 0, row_a, 0, scale_type_b, 0b00000000};
  field bits<32> Scales = {0, scale_type_a, 0, row_b, 0b100000000, scale_b, scale_a};
}
def ReusingFormat : MatrixWords<64> {
  let Inst<31-0>  = {0b11001100, opcode<7-0>, clamp, reuse_b, reuse_a, 0, index_key, neg_hi, vdst<7-0>};
  let Inst<63-32> = {neg_lo, 0b11, src2<8-0>, src1<8-0>, src0<8-0>};
}
def TypedFormat : MatrixWords<64> { let Inst<63-0> = {Sources, Typed}; }

// An instruction that loads the scales. With the multiplication that follows it, it is written as one.
def ScalesFormat : MatrixWords<64> { let Inst<63-0> = {Scales, 0b11001100, opcode<7-0>, ScaleOptions}; }
class ScaledFormat<bits<8> load> : MatrixWords<128> {
  let Inst<127-0> = {Sources, Typed, Scales, 0b11001100, load, ScaleOptions};
}

defvar Reuse = (ins Flag<"matrix_a_reuse">:$reuse_a, Flag<"matrix_b_reuse">:$reuse_b);
class AddendOf<int length, Operand inline = Inline32> : OneOf<[VectorRun<length>.Source, NullAddend, inline]>;

def Singles : Elements<(ins Bits<"neg_lo", ["a", "b", "c"]>:$neg_lo, SomeNegated<"neg_hi", ["c"]>:$neg_hi), (ins)>;
// `d`, `ab` and `c` count the registers of D, of A and of B, and of C. A sparse A always takes 8, and its B 16.
class Dense12_5<int d, int ab, Elements elements, Operand inline = Inline32, int c = d>
    : Encoding<"", (outs VectorRun<d>.Result:$vdst),
               (ins VectorRun<ab>.Source:$src0, VectorRun<ab>.Source:$src1, AddendOf<c, inline>:$src2),
               !con(Reuse, elements.Dense), [ReusingFormat]>;
class Sparse12_5<int d, Elements elements, Operand indices = VSrc64>
    : Encoding<"", (outs VectorRun<d>.Result:$vdst), (ins VSrc256:$src0, VSrc512:$src1, indices:$src2),
               !con((ins Modifier<"index_key:", Bit>:$index_key), Reuse, elements.Sparse), [ReusingFormat],
               effects = [UsesVdst]>;

class WMMA_12_5<int opcode, Variant variant>
    : Instruction<!tolower(NAME)>, Family<OnGFX12<opcode>.Opcodes, [], [variant]>, From<GFX12_5>;

def V_WMMA_F32_16X16X4_F32       : WMMA_12_5<0x5d, Dense12_5<8, 2, Singles>>;
def V_WMMA_F32_16X16X32_F16      : WMMA_12_5<0x60, Dense12_5<8, 8, Floats16>>;
def V_WMMA_F16_16X16X32_F16      : WMMA_12_5<0x61, Dense12_5<4, 8, Floats16, InlineF16>>;
def V_WMMA_F32_16X16X32_BF16     : WMMA_12_5<0x62, Dense12_5<8, 8, Floats16>>;
def V_WMMA_BF16_16X16X32_BF16    : WMMA_12_5<0x63, Dense12_5<4, 8, Floats16, InlineBF16>>;
def V_WMMA_BF16F32_16X16X32_BF16 : WMMA_12_5<0x64, Dense12_5<4, 8, Floats16, c = 8>>;
def V_WMMA_F32_16X16X64_FP8_FP8  : WMMA_12_5<0x6a, Dense12_5<8, 8, Floats8>>;
def V_WMMA_F32_16X16X64_FP8_BF8  : WMMA_12_5<0x6b, Dense12_5<8, 8, Floats8>>;
def V_WMMA_F32_16X16X64_BF8_FP8  : WMMA_12_5<0x6c, Dense12_5<8, 8, Floats8>>;
def V_WMMA_F32_16X16X64_BF8_BF8  : WMMA_12_5<0x6d, Dense12_5<8, 8, Floats8>>;
def V_WMMA_F16_16X16X64_FP8_FP8  : WMMA_12_5<0x6e, Dense12_5<4, 8, Floats8, InlineF16>>;
def V_WMMA_F16_16X16X64_FP8_BF8  : WMMA_12_5<0x6f, Dense12_5<4, 8, Floats8, InlineF16>>;
def V_WMMA_F16_16X16X64_BF8_FP8  : WMMA_12_5<0x70, Dense12_5<4, 8, Floats8, InlineF16>>;
def V_WMMA_F16_16X16X64_BF8_BF8  : WMMA_12_5<0x71, Dense12_5<4, 8, Floats8, InlineF16>>;
def V_WMMA_I32_16X16X64_IU8      : WMMA_12_5<0x72, Dense12_5<8, 8, Integers>>;
def V_WMMA_F32_16X16X128_FP8_FP8 : WMMA_12_5<0x80, Dense12_5<8, 16, Floats8>>;
def V_WMMA_F32_16X16X128_FP8_BF8 : WMMA_12_5<0x81, Dense12_5<8, 16, Floats8>>;
def V_WMMA_F32_16X16X128_BF8_FP8 : WMMA_12_5<0x82, Dense12_5<8, 16, Floats8>>;
def V_WMMA_F32_16X16X128_BF8_BF8 : WMMA_12_5<0x83, Dense12_5<8, 16, Floats8>>;
def V_WMMA_F16_16X16X128_FP8_FP8 : WMMA_12_5<0x84, Dense12_5<4, 16, Floats8, InlineF16>>;
def V_WMMA_F16_16X16X128_FP8_BF8 : WMMA_12_5<0x85, Dense12_5<4, 16, Floats8, InlineF16>>;
def V_WMMA_F16_16X16X128_BF8_FP8 : WMMA_12_5<0x86, Dense12_5<4, 16, Floats8, InlineF16>>;
def V_WMMA_F16_16X16X128_BF8_BF8 : WMMA_12_5<0x87, Dense12_5<4, 16, Floats8, InlineF16>>;

def V_SWMMAC_F32_16X16X64_F16      : WMMA_12_5<0x65, Sparse12_5<8, Floats16, VSrc32>>;
def V_SWMMAC_F32_16X16X64_BF16     : WMMA_12_5<0x66, Sparse12_5<8, Floats16, VSrc32>>;
def V_SWMMAC_F16_16X16X64_F16      : WMMA_12_5<0x67, Sparse12_5<4, Floats16, VSrc32>>;
def V_SWMMAC_BF16_16X16X64_BF16    : WMMA_12_5<0x68, Sparse12_5<4, Floats16, VSrc32>>;
def V_SWMMAC_BF16F32_16X16X64_BF16 : WMMA_12_5<0x69, Sparse12_5<8, Floats16, VSrc32>>;
def V_SWMMAC_F32_16X16X128_FP8_FP8 : WMMA_12_5<0x73, Sparse12_5<8, Floats8>>;
def V_SWMMAC_F32_16X16X128_FP8_BF8 : WMMA_12_5<0x74, Sparse12_5<8, Floats8>>;
def V_SWMMAC_F32_16X16X128_BF8_FP8 : WMMA_12_5<0x75, Sparse12_5<8, Floats8>>;
def V_SWMMAC_F32_16X16X128_BF8_BF8 : WMMA_12_5<0x76, Sparse12_5<8, Floats8>>;
def V_SWMMAC_F16_16X16X128_FP8_FP8 : WMMA_12_5<0x77, Sparse12_5<4, Floats8>>;
def V_SWMMAC_F16_16X16X128_FP8_BF8 : WMMA_12_5<0x78, Sparse12_5<4, Floats8>>;
def V_SWMMAC_F16_16X16X128_BF8_FP8 : WMMA_12_5<0x79, Sparse12_5<4, Floats8>>;
def V_SWMMAC_F16_16X16X128_BF8_BF8 : WMMA_12_5<0x7a, Sparse12_5<4, Floats8>>;
def V_SWMMAC_I32_16X16X128_IU8     : WMMA_12_5<0x7b, Sparse12_5<8, Integers>>;

// Modifiers say what A and B hold, and so how many registers they take. Each name's number is read too.
class NameOrNumber<string modifier, string prefix, list<string> names> : Modifier<modifier # ":",
  OneOf<[Enum<!foreach(name, names, prefix # name)>, Unprinted<Within<3, 0, !sub(!size(names), 1)>>]>>;
class ElementType<string matrix> : NameOrNumber<matrix # "_fmt", "MATRIX_FMT_", ["FP8", "BF8", "FP6", "BF6", "FP4"]>;
class ScaleRow<string matrix>    : NameOrNumber<matrix # "_scale", "MATRIX_SCALE_", ["ROW0", "ROW1"]>;
class ScaleType<string matrix>   : NameOrNumber<matrix # "_scale_fmt", "MATRIX_SCALE_FMT_", ["E8", "E5M3", "E4M3"]>;
class ByElementType<dag key> : Choice<Lookup<key, [0, 0, 1, 1, 2, -1, -1, -1]>, [VSrc512, VSrc384, VSrc256]>;

class Factors12_5<int d, dag factors, dag types> {
  dag Result = (outs VectorRun<d>.Result:$vdst);
  dag Sources = !con(factors, (ins AddendOf<d>:$src2));
  dag Types = types;
}
def OfAnyType : Factors12_5<8, (ins ByElementType<(ins 3:$type_a)>:$src0, ByElementType<(ins 3:$type_b)>:$src1),
                            (ins ElementType<"matrix_a">:$type_a, ElementType<"matrix_b">:$type_b)>;
def OfFP4     : Factors12_5<16, (ins VSrc512:$src0, VSrc256:$src1), (ins)>;

// A scale is shared by 32 elements, or by 16.
class ScaleSources<int opcode, Operand source> {
  int Opcode = opcode;
  dag List = (ins source:$scale_a, source:$scale_b);
}
def ScalesOf32 : ScaleSources<0x35, Source<VRead32, [Inline32]>>;
def ScalesOf16 : ScaleSources<0x3a, Source<VRead64, [Inline64]>>;
defvar ScaleModifiers = !con((ins ScaleRow<"matrix_a">:$row_a, ScaleRow<"matrix_b">:$row_b,
                                  ScaleType<"matrix_a">:$scale_type_a, ScaleType<"matrix_b">:$scale_type_b), Reuse);

class Unscaled<Factors12_5 f> : Encoding<"", f.Result, f.Sources, !con(f.Types, AddendSigns), [TypedFormat]>;
class LoadScales<ScaleSources scales> : Encoding<"", (outs), scales.List, ScaleModifiers, [ScalesFormat]>;
class WithScales<Factors12_5 f, ScaleSources scales>
    : Encoding<"", f.Result, !con(f.Sources, scales.List), !con(f.Types, ScaleModifiers, AddendSigns),
               [ScaledFormat<scales.Opcode>], priority = 1>;

def V_WMMA_F32_16X16X128_F8F6F4         : WMMA_12_5<0x33, Unscaled<OfAnyType>>;
def V_WMMA_SCALE_F32_16X16X128_F8F6F4   : WMMA_12_5<0x33, WithScales<OfAnyType, ScalesOf32>>;
def V_WMMA_SCALE16_F32_16X16X128_F8F6F4 : WMMA_12_5<0x33, WithScales<OfAnyType, ScalesOf16>>;
def V_WMMA_F32_32X16X128_F4             : WMMA_12_5<0x88, Unscaled<OfFP4>>;
def V_WMMA_SCALE_F32_32X16X128_F4       : WMMA_12_5<0x88, WithScales<OfFP4, ScalesOf32>>;
def V_WMMA_SCALE16_F32_32X16X128_F4     : WMMA_12_5<0x88, WithScales<OfFP4, ScalesOf16>>;
def V_WMMA_LD_SCALE_PAIRED_B32          : WMMA_12_5<ScalesOf32.Opcode, LoadScales<ScalesOf32>>;
def V_WMMA_LD_SCALE16_PAIRED_B64        : WMMA_12_5<ScalesOf16.Opcode, LoadScales<ScalesOf16>>;
