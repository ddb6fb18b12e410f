// Comparisons, scalar and vector.

// v_cmpx sets exec too, and from GFX10 exec alone.
multiclass Compares<string name, list<dag> sources, dag holds> {
  if !exists<Instruction>("V_CMP_" # name # "_e32") then {
    def : Acts<"V_CMP_" # name, sources # [(set i1:$vdst, holds)]>;
    def : Semantics<AllEncodings<"V_CMPX_" # name>.List # AllEncodings<"V_CMPX_" # name # "_EXEC">.List, sources # [
      (var i1:$d, holds), (set (i1 EXEC), $d), (when (and (not (on GFX10)), (has $vdst)), (set i1:$vdst, $d))]>;
  }
  if !exists<Instruction>("S_CMP_" # name) then def : Acts<"S_CMP_" # name, sources # [(set Scc, holds)]>;
}

defvar Equalities = [NamedValue<"F", (i1 0)>, NamedValue<"T", (i1 1)>, NamedValue<"EQ", (seteq $a, $b)>,
                     NamedValue<"NE", (setne $a, $b)>, NamedValue<"LG", (setne $a, $b)>];
defvar SignedOrders   = [NamedValue<"LT", (setlt $a, $b)>,  NamedValue<"LE", (setle $a, $b)>,
                         NamedValue<"GT", (setlt $b, $a)>,  NamedValue<"GE", (setle $b, $a)>];
defvar UnsignedOrders = [NamedValue<"LT", (setult $a, $b)>, NamedValue<"LE", (setule $a, $b)>,
                         NamedValue<"GT", (setult $b, $a)>, NamedValue<"GE", (setule $b, $a)>];

foreach sign = ["I", "U"] in foreach test = Equalities # !if(!eq(sign, "I"), SignedOrders, UnsignedOrders) in {
  defvar name = test.Name # "_" # sign;
  defm : Compares<name # "16", NamedSources<[i16, i16]>.List, test.Value>;
  defm : Compares<name # "32", NamedSources<[i32, i32]>.List, test.Value>;
  defm : Compares<name # "64", !if(!eq(sign, "U"), NamedSources<[i64, i64]>.List,
                                   [(var $a, (signed_source0 $src0)), (var $b, (signed_source1 $src1))]), test.Value>;
  if !exists<Instruction>("S_CMPK_" # name # "32") then
    def : Acts<"S_CMPK_" # name # "32", [
      (var i32:$a, $sdst), (var $b, !if(!eq(sign, "I"), SignedK, (i32 (zext i16:$simm16)))), (set Scc, test.Value)]>;
}

// Each test of floats has an opposite, which holds for NaNs.
class FloatTest<string name, string opposite, dag value> : NamedValue<name, value> { string Opposite = opposite; }
defvar FloatTests = [
  FloatTest<"F", "TRU", (i1 0)>,           FloatTest<"U", "O", (setuo $a, $b)>,
  FloatTest<"LT", "NLT", (setolt $a, $b)>, FloatTest<"LE", "NLE", (setole $a, $b)>,
  FloatTest<"GT", "NGT", (setolt $b, $a)>, FloatTest<"GE", "NGE", (setole $b, $a)>,
  FloatTest<"EQ", "NEQ", (setoeq $a, $b)>, FloatTest<"LG", "NLG", (or (setolt $a, $b), (setolt $b, $a))>];

foreach kind = FloatKinds in {
  defvar sources = NamedSources<[kind.Type, kind.Type]>.List;
  foreach test = FloatTests in {
    defm : Compares<test.Name # "_" # kind.Name, sources, test.Value>;
    defm : Compares<test.Opposite # "_" # kind.Name, sources, (not test.Value)>;
  }

  // $b has a bit for each class: two kinds of NaN, and then from minus infinity up to infinity.
  // A register is read as an integer, so that a denormal stays one.
  defvar raw = kind.Raw;
  defvar float = kind.Type;
  defm : Compares<"CLASS_" # kind.Name, [
    (var raw:$a, (cond (is_register $src0), raw:$src0, (bitcast float:$src0))),
    (var $size, (fabs $a)),
    (var i32:$rank, (cond (seteq $size, 0), 0, (setult $size, !shl(1, kind.Fraction)), 1, (setult $size, kind.Infinity), 2, 3))],
    (bit_at i16:$src1, (cond (setugt $size, kind.Infinity), (zext (bit_at $a, !sub(kind.Fraction, 1))),
                             (setlt $a, 0), (sub 5, $rank),
                             (add 6, $rank)))>;
}
