// Arithmetic on floats of 16, 32 and 64 bits, comparisons and conversions. Operands negate and take magnitudes for nothing.

defvar Floats = [f16, f32, f64];
class OfFloat<string name, ValueType type> { string Name = name # "_" # !toupper(type.TypeName); }

// 2 to the power of n.
class Power<ValueType type, int n> {
  dag Of = (type !cond(!eq(type, f16): !shl(!add(n, 15), 10), !eq(type, f32): !shl(!add(n, 127), 23),
                       true: !shl(!add(n, 1023), 52)));
}

// From GFX11.5, the scalar unit has most of these for halves and singles.
multiclass OnEitherUnit<string name, ValueType type, dag value> {
  defm : Valu<"V_" # name, type, value>;
  if !exists<Instruction>("S_" # name) then def : Salu<!cast<Instruction>("S_" # name), type, value>;
}

foreach type = Floats in {
  foreach op = [NamedValue<"ADD", (fadd $src0, $src1)>,  NamedValue<"SUB", (fsub $src0, $src1)>,
                NamedValue<"MUL", (fmul $src0, $src1)>,  NamedValue<"SUBREV", (fsub $src1, $src0)>,
                NamedValue<"TRUNC", (ftrunc $src0)>,     NamedValue<"FLOOR", (ffloor $src0)>,
                NamedValue<"CEIL", (fceil $src0)>,       NamedValue<"RNDNE", (froundeven $src0)>,
                NamedValue<"FMA", (fma $src0, $src1, $src2)>] in
    defm : OnEitherUnit<OfFloat<op.Name, type>.Name, type, op.Value>;

  def : Legalize<(fround type:$x),
                 (fadd (ftrunc $x):$whole,
                       (fcopysign (select (setole Power<type, -1>.Of, (fabs (fsub $x, $whole))), Power<type, 0>.Of, 0), $x))>;
}
foreach op = [lround, llround] in def : Legalize<(op $x), (fp_to_sint (fround $x))>;
foreach op = [lrint, llrint]   in def : Legalize<(op $x), (fp_to_sint (froundeven $x))>;
def : Legalize<(fsub f64:$a, $b), (fadd $a, (fneg $b))>;

defm : Valu<"V_FMAC_F32", f32, (fma $src0, $src1, $vdst), false>;
def : Salu<S_FMAC_F32, f32, (fma $src0, $src1, $sdst)>;
defm : OnEitherUnit<"FMAAK_F32", f32, (fma $src0, $src1, $k)>;
defm : OnEitherUnit<"FMAMK_F32", f32, (fma $src0, $k, $src1)>;

// Pairs. Singles pair up only on the compute line.

def v2f16 : VectorOf<2, f16>;
def v2f32 : VectorOf<2, f32>;
foreach pair = [[v2f16, f16], [v2f32, f32]] in let Predicates = [Not<GFX12_5>] in {
  defvar type = pair[0];
  defvar add = !cast<Instruction>(OfFloat<"V_PK_ADD", pair[1]>.Name);
  foreach op = [NamedValue<"V_PK_ADD", (fadd $src0, $src1)>, NamedValue<"V_PK_MUL", (fmul $src0, $src1)>,
                NamedValue<"V_PK_FMA", (fma $src0, $src1, $src2)>] in
    defm : Valu<OfFloat<op.Name, pair[1]>.Name, type, op.Value>;
  def : Pat<(fsub type:$a, $b), (modified (add $a, $b), "neg_lo:[0,1] neg_hi:[0,1]")>;
}

// Signs, where no operand takes them.

class SignChange<dag from, SDNode op, bit inverts> { dag From = from; SDNode Op = op; bit Inverts = inverts; }
foreach change = [SignChange<(fneg $a), xor, false>, SignChange<(fabs $a), and, true>, SignChange<(fneg (fabs $a)), or, false>] in {
  defvar op = change.Op;
  defvar flip = !if(change.Inverts, -1, 0);
  def : Pat<(f16 change.From), (extract (op (word (i16 (bitcast $a))), !xor(0x8000, !and(flip, 0xffff))), 0)>;
  def : Pat<(f32 change.From), (bitcast (op (i32 (bitcast $a)), !xor(0x80000000, flip)))>;
  def : Pat<(f64 change.From), (concat (lo $a), (op (hi $a), !xor(0x80000000, flip)))>;
  def : Pat<(v2f16 change.From), (bitcast (op (i32 (bitcast $a)), !xor(0x80008000, flip)))>, From<GFX9>;
}
foreach op = [fneg, fabs] in def : Rewrite<(fabs (op $x)), (fabs $x)>;

// Minimum and maximum. Before GFX12, the instructions give a NaN for a signalling one, so their operands are quieted.

def fcanonicalize : UnaryNode, CalledAs<"llvm.canonicalize">, Lanewise;
def quieted : UnaryNode;
class Extremum<string name> : BinaryNode, Commutative { string Name = name; }
def min_of_quiet : Extremum<"MIN">;
def max_of_quiet : Extremum<"MAX">;
def fminimumnum : BinaryNode, CalledAs<"llvm.minimumnum">;
def fmaximumnum : BinaryNode, CalledAs<"llvm.maximumnum">;

def : Rewrite<(quieted imm:$x), (same $x), [(not (setuo $x, $x))]>;
def computed : PatFrags<(ops), [(fadd node, node), (fsub node, node), (fmul node, node), (fma node, node, node),
                                (fldexp node, node), (fpconvert node), (sint_to_fp node), (uint_to_fp node),
                                (min_of_quiet node, node), (max_of_quiet node, node)]>;
def : Rewrite<(quieted (computed):$x), (same $x)>;

foreach row = [[fminnum, min_of_quiet, fminimumnum, fminimum], [fmaxnum, max_of_quiet, fmaximumnum, fmaximum]] in {
  defvar plain = row[0];
  defvar ofQuiet = !cast<Extremum>(row[1]);
  defvar ofNumbers = row[2];
  defvar keepingNaN = row[3];
  def : Rewrite<(ofNumbers $a, $b), (plain $a, $b)>;
  def : Legalize<(keepingNaN $a, $b), (select (setuo $a, $b), (fadd $a, $b), (plain $a, $b))>, Before<GFX12>;
  foreach type = Floats in {
    defvar name = OfFloat<ofQuiet.Name, type>.Name;
    def : Legalize<(plain type:$a, $b), (ofQuiet (quieted $a), (quieted $b))>, From<!if(!eq(type, f16), GFX8, GFX6)>;
    defm : Selected<"V_" # name, type, (ofQuiet type:$a, $b), (ops $a, $b)>;
    defm : Selected<OfFloat<"V_" # ofQuiet.Name # "3", type>.Name, type, (ofQuiet (ofQuiet type:$a, $b), $c), (ops $a, $b, $c)>;
    defm : Selected<OfFloat<"V_" # ofQuiet.Name # "IMUM", type>.Name, type, (keepingNaN type:$a, $b), (ops $a, $b)>;
    if !exists<Instruction>("S_" # name) then {
      defvar scalar = !cast<Instruction>("S_" # name);
      def : Salu<scalar, type, (reading), [], false>;
      def : Pat<(ofQuiet type:$a, $b), (scalar $a, $b)>, From<GFX12>;
    }
  }
}
def : Rewrite<(quieted $x), (same $x)>, From<GFX12>;
foreach type = Floats in foreach op = [quieted, fcanonicalize] in
  defm : AlsoSelected<OfFloat<"V_MAX", type>.Name, (op type:$a), (ops $a, $a)>;
foreach type = [f16, f32] in {
  defm : Selected<OfFloat<"V_MED3", type>.Name, type, (min_of_quiet (max_of_quiet type:$a, imm:$low), imm:$high),
                  (ops $a, $low, $high), [(setolt $low, $high)]>;
  defm : Selected<OfFloat<"V_MAXMIN", type>.Name, type, (min_of_quiet (max_of_quiet type:$a, $b), $c), (ops $a, $b, $c)>;
  defm : Selected<OfFloat<"V_MINMAX", type>.Name, type, (max_of_quiet (min_of_quiet type:$a, $b), $c), (ops $a, $b, $c)>;
}

// Comparisons. Each has an opposite, which holds for NaNs.

class FloatRelation<string name, string opposite, dag value> : NamedValue<name, value> { string Opposite = opposite; }
def fp_class : Intrinsic<"llvm.is.fpclass", ConditionType, [SameType, i32]>, Lanewise;
foreach type = Floats in {
  defvar a = (type $src0);
  foreach test = [FloatRelation<"EQ", "NEQ", (setoeq a, $src1)>, FloatRelation<"U", "O", (setuo a, $src1)>,
                  FloatRelation<"LT", "NLT", (setolt a, $src1)>, FloatRelation<"GT", "NGT", (setolt $src1, a)>,
                  FloatRelation<"LE", "NLE", (setole a, $src1)>, FloatRelation<"GE", "NGE", (setole $src1, a)>,
                  FloatRelation<"LG", "NLG", (or (setolt a, $src1), (setolt $src1, a))>] in
    foreach each = [NamedValue<test.Name, test.Value>, NamedValue<test.Opposite, (not test.Value)>] in {
      defvar name = OfFloat<"_CMP_" # each.Name, type>.Name;
      defm : Valu<"V" # name, i1, each.Value>;
      if !and(!eq(type, f32), !lt(!find(name, "GT"), 0), !lt(!find(name, "GE"), 0)) then
        def : ScalarTest<"S" # name, each.Value, true>;
    }
  defm : Selected<OfFloat<"V_CMP_CLASS", type>.Name, i1, (fp_class type:$a, $classes), (ops $a, $classes)>;
}

// Exponents

foreach type = [f32, f64] in {
  defm : Valu<OfFloat<"V_LDEXP", type>.Name, type, (fldexp $src0, i32:$src1)>;
  defm : Valu<OfFloat<"V_FREXP_EXP_I32", type>.Name, i32, (fexponent type:$src0)>;
  defm : Valu<OfFloat<"V_FREXP_MANT", type>.Name, type, (fldexp $src0, (neg (i32 (fexponent $src0))))>;
}
def : Legalize<(fldexp $a, i16:$n), (fldexp $a, (i32 (sext $n)))>;

// Conversions

foreach pair = [[f16, i16], [f32, i32], [f64, i32]] in {
  defvar float = pair[0];
  defvar whole = pair[1];
  foreach row = [[sint_to_fp, fp_to_sint_sat, fp_to_sint], [uint_to_fp, fp_to_uint_sat, fp_to_uint]] in {
    defvar toFloat = row[0];
    defvar saturating = row[1];
    defvar toWhole = row[2];
    defvar integer = !if(!eq(toFloat, sint_to_fp), "_I", "_U") # !substr(whole.TypeName, 1);
    defm : OnEitherUnit<OfFloat<"CVT", float>.Name # integer, float, (toFloat whole:$src0)>;
    defm : OnEitherUnit<OfFloat<"CVT" # integer, float>.Name, whole, (saturating float:$src0)>;
    def : Legalize<(whole (toWhole float:$a)), (saturating $a)>, From<!if(!eq(float, f16), GFX8, GFX6)>;
  }
}
foreach pair = [[f16, f32], [f32, f16], [f32, f64], [f64, f32]] in
  defm : OnEitherUnit<OfFloat<OfFloat<"CVT", pair[0]>.Name, pair[1]>.Name, pair[0], (fpconvert pair[1]:$src0)>;
foreach n = 0...3 in {
  defvar byte = !cond(!eq(n, 0): (and i32:$a, 255), !eq(n, 3): (srl i32:$a, 24), true: (and (srl i32:$a, !mul(n, 8)), 255));
  defm : Selected<"V_CVT_F32_UBYTE" # n, f32, (f32 (uint_to_fp byte)), (ops $a)>;
}

// What the low word adds is only whether a tie is one. The rest fits a single, so it is rounded once.
def : Legalize<(f16 (fpconvert f64:$a)),
               (fpconvert (f32 (fpconvert (f64 (concat (i32 0), (or (hi $a), (umin (lo $a), 1)))))))>;

// 64-bit integers
foreach convert = [sint_to_fp, uint_to_fp] in {
  defvar fits = !if(!eq(convert, sint_to_fp), is_signed, is_unsigned);
  def : Legalize<(convert (scalar i64:$a)), (convert (lo $a)), [(fits $a, 32)]> { let Cost = -1; }
  def : Legalize<(f64 (convert i64:$a)), (fma (convert (hi $a)), Power<f64, 32>.Of, (uint_to_fp (lo $a)))>;
}
def : Legalize<(f32 (uint_to_fp i64:$a)), (steps
  (ctlz (hi $a)):$zeros,
  (shl $a, (zext $zeros)):$top,
  (fldexp (uint_to_fp (or (hi $top), (umin (lo $top), 1))), (sub 32, $zeros)))>;
def : Legalize<(f32 (sint_to_fp i64:$a)), (steps
  (sign_of $a):$sign,
  (f32 (uint_to_fp (xor (add $a, $sign), $sign))):$size,
  (bitcast (or (i32 (bitcast $size)), (and (hi $a), 0x80000000))))>;

// A float that has no fraction, in two words.
class InWords<ValueType type, dag whole, SDNode high> {
  dag Result = (steps
    (ffloor (fmul whole, Power<type, -32>.Of)):$high,
    (concat (i32 (fp_to_uint_sat (fma $high, (fneg Power<type, 32>.Of), whole))), (i32 (high $high))));
}
def : Legalize<(i64 (fp_to_uint f32:$a)), InWords<f32, (ftrunc $a), fp_to_uint_sat>.Result>;
def : Legalize<(i64 (fp_to_uint f64:$a)), InWords<f64, (ftrunc $a), fp_to_uint_sat>.Result>, From<GFX7>;
def : Legalize<(i64 (fp_to_sint f64:$a)), InWords<f64, (ftrunc $a), fp_to_sint_sat>.Result>, From<GFX7>;
def : Legalize<(i64 (fp_to_sint f32:$a)), (fp_to_sint (f64 (fpconvert $a)))>;
def : Legalize<(i64 (fp_to_sint f16:$a)), (sext (i32 (fp_to_sint $a)))>;
def : Legalize<(i64 (fp_to_uint f16:$a)), (zext (i32 (fp_to_uint $a)))>;

// The nearest integer of a size that no instruction gives.
foreach size = [8, 16] in {
  defvar type = Integer<size>;
  defvar limit = !shl(1, !sub(size, 1));
  def : Expand<(type (fp_to_uint_sat $a)), (extract (umin (i32 (fp_to_uint_sat $a)), !sub(!mul(limit, 2), 1)), 0)>;
  def : Expand<(type (fp_to_sint_sat $a)), (extract (smin (smax (i32 (fp_to_sint_sat $a)), !sub(0, limit)), !sub(limit, 1)), 0)>;
}
