// Scalar floating point. It rounds only to the nearest, and sets none of the flags in usr.

defvar Fs = (f32 $Rs);
defvar Ft = (f32 $Rt);
defvar Fx = (f32 $Rx);
defvar Fss = (f64 $Rss);
defvar Ftt = (f64 $Rtt);

def NeedsNearest : Function<(ops), [
  (when (setne RoundingMode, 0), (trap "usr asks for a rounding mode other than to the nearest"))]>;

// A NaN that is computed has every bit set.
def Canonical  : Function<(ops $a), [(cond (is_nan $a), -1, $a)]>;
def Rounded    : Function<(ops $a), [(NeedsNearest), (Canonical $a)]>;
def IsInfinite : Function<(ops $a), [(setoeq (fabs $a), "Infinity")]>;
def IsZero     : Function<(ops $a), [(setoeq $a, 0)]>;
def IsDenormal : Function<(ops $a), [(setne (fflush $a), $a)]>;
def IsOrdinary : Function<(ops $a), [(and (setolt (fabs $a), "Infinity"), (not (IsZero $a)))]>;
def IsNormal   : Function<(ops $a), [(IsOrdinary (fflush $a))]>;

// Arithmetic

class GivesFloat<Instruction row, dag value> : Semantics<[row], [(set ResultOf<row.AsmString>.place, value)]>;

def : GivesFloat<F2_sfadd, (Rounded (fadd Fs, Ft))>;
def : GivesFloat<F2_sfsub, (Rounded (fsub Fs, Ft))>;
def : GivesFloat<F2_sfmpy, (Rounded (fmul Fs, Ft))>;
def : GivesFloat<F2_sffma, (Rounded (fma Fs, Ft, Fx))>;
def : GivesFloat<F2_sffms, (Rounded (fma (fneg Fs), Ft, Fx))>;
def : GivesFloat<F2_sfmin, (Canonical (fminnum Fs, Ft))>;
def : GivesFloat<F2_sfmax, (Canonical (fmaxnum Fs, Ft))>;
def : GivesFloat<F2_dfadd, (Rounded (fadd Fss, Ftt))>;
def : GivesFloat<F2_dfsub, (Rounded (fsub Fss, Ftt))>;
def : GivesFloat<F2_dfmin, (Canonical (fminnum Fss, Ftt))>;
def : GivesFloat<F2_dfmax, (Canonical (fmaxnum Fss, Ftt))>;

// The number has four bits of exponent, from 2 to the -6, and six of fraction.
defvar MadeSingle = (f32 (bitcast (i32 (add !shl(121, 23), (shl $imm, 17)))));
defvar MadeDouble = (f64 (bitcast (i64 (add !shl(1017, 52), (shl $imm, 46)))));
def : GivesFloat<F2_sfimm_p, MadeSingle>;
def : GivesFloat<F2_sfimm_n, (fneg MadeSingle)>;
def : GivesFloat<F2_dfimm_p, MadeDouble>;
def : GivesFloat<F2_dfimm_n, (fneg MadeDouble)>;

// Comparisons

def IsOfClass : Function<(ops $a), [
  (i1 (element $imm, (cond (IsZero $a), 0, (IsNormal $a), 1, (IsDenormal $a), 2, (IsInfinite $a), 3, 4)))]>;

multiclass FloatTests<string prefix, dag s, dag t> {
  defm : Tests<[!cast<Instruction>(prefix # "cmpeq")], (setoeq s, t)>;
  defm : Tests<[!cast<Instruction>(prefix # "cmpgt")], (setolt t, s)>;
  defm : Tests<[!cast<Instruction>(prefix # "cmpge")], (setole t, s)>;
  defm : Tests<[!cast<Instruction>(prefix # "cmpuo")], (setuo s, t)>;
  defm : Tests<[!cast<Instruction>(prefix # "class")], (IsOfClass s)>;
}
defm : FloatTests<"F2_sf", Fs, Ft>;
defm : FloatTests<"F2_df", Fss, Ftt>;

// Conversions

def : GivesFloat<F2_conv_sf2df, (Canonical (f64 (fpconvert Fs)))>;
def : GivesFloat<F2_conv_df2sf, (Rounded (f32 (fpconvert Fss)))>;

multiclass Conversions<string float, ValueType type, dag source> {
  foreach integer = ["w", "uw", "d", "ud"] in {
    defvar isUnsigned = !match(integer, "u");
    defvar whole = !if(!match(integer, "w"), (i32 $Rs), Rss);
    def : GivesFloat<!cast<Instruction>("F2_conv_" # integer # "2" # float),
                     (do (NeedsNearest), (type !if(isUnsigned, (uint_to_fp whole), (sint_to_fp whole))))>;
    foreach suffix = ["", "_chop"] in {
      defvar rounded = !if(!empty(suffix), (do (NeedsNearest), (froundeven source)), source);
      defm : Gives<[!cast<Instruction>("F2_conv_" # float # "2" # integer # suffix)],
                   (cond (is_nan source), -1, !if(isUnsigned, (fp_to_uint_sat rounded), (fp_to_sint_sat rounded)))>;
    }
  }
}
defm : Conversions<"sf", f32, Fs>;
defm : Conversions<"df", f64, Fss>;
