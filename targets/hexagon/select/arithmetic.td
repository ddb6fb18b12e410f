// Operations on lanes. vectors/reshape.ts brings those of other sizes to these.

def is_splat : GuardHook<"./hooks.ts", "isSplat">;
def word_at  : SDNode<i32, [AnyType, i32]>;  // The word of a vector that holds the byte of this number.

class Binary<ValueType type, SDNode node, string name, Instruction instruction = Named<name>.op>
    : Pat<(type (node $a, $b)), (instruction $a, $b)>;

// The halves of a pair, as vectors of `type`.
class Halves<ValueType type, int bytes, dag pair> {
  dag low = (type (extract pair, 0));
  dag high = (type (extract pair, !mul(bytes, 8)));
}

// What is alike for bytes, halfwords and words.
multiclass AnyLanes<int bytes, string x> {
  defvar vector = Lanes<bytes, x>.vector;
  defvar pair = Lanes<bytes, x>.pair;
  defvar mask = Lanes<bytes, x>.mask;
  defvar lane = Lanes<bytes, x>.lane;

  foreach type = [vector, pair] in {
    defvar suffix = !if(!eq(type, pair), "_dv", "");
    def : Binary<type, add_node, "vadd" # x # suffix>;
    def : Binary<type, sub_node, "vsub" # x # suffix>;
    def : Binary<type, saddsat, "vadd" # x # "sat" # suffix>;
    def : Binary<type, uaddsat, "vaddu" # x # "sat" # suffix>;
    def : Binary<type, ssubsat, "vsub" # x # "sat" # suffix>;
    def : Binary<type, usubsat, "vsubu" # x # "sat" # suffix>;
  }
  def : Binary<vector, and, "vand">;
  def : Binary<vector, or, "vor">;
  def : Binary<vector, xor, "vxor">;
  def : Pat<(vector (not $a)), (V6_vnot $a)>;

  defvar equal = Named<"veq" # x>.op;
  def : Pat<(seteq vector:$a, $b), (equal $a, $b)>;
  def : Pat<(setne vector:$a, $b), (V6_pred_not (equal $a, $b))>;
  def : Pat<(select (setne vector:$a, $b), vector:$t, $f), (V6_vmux (equal $a, $b), $f, $t)>;
  def : Pat<(select mask:$q, vector:$t, $f), (V6_vmux $q, $t, $f)>;

  foreach u = ["", "u"] in {
    defvar greater = Named<"vgt" # u # x>.op;
    defvar less = !cast<SDNode>("set" # u # "lt");
    defvar at_most = !cast<SDNode>("set" # u # "le");
    defvar least = !if(!empty(u), smin, umin);
    defvar most = !if(!empty(u), smax, umax);
    def : Pat<(less vector:$a, $b), (greater $b, $a)>;
    def : Pat<(at_most vector:$a, $b), (V6_pred_not (greater $a, $b))>;
    def : Pat<(select (at_most vector:$a, $b), vector:$t, $f), (V6_vmux (greater $a, $b), $f, $t)>;
    if !ne(u # x, "uw") then {
      def : Binary<vector, least, "vmin" # u # x>;
      def : Binary<vector, most, "vmax" # u # x>;
    }
    if !or(!eq(u # x, "uw"), !eq(u # x, "b")) then {
      def : Pat<(least vector:$a, $b), (V6_vmux (greater $a, $b), $b, $a)>;
      def : Pat<(most vector:$a, $b), (V6_vmux (greater $a, $b), $a, $b)>;
    }
  }
  defvar absolute = Named<"vabs" # x>.op;
  def : Pat<(smax (sub 0, vector:$a), $a), (absolute $a)>;

  def : Binary<mask, and, "pred_and">;
  def : Binary<mask, or, "pred_or">;
  def : Binary<mask, xor, "pred_xor">;
  def : Pat<(mask (not $q)), (V6_pred_not $q)>;
  def : Pat<(and mask:$q, (not $p)), (V6_pred_and_n $q, $p)>;
  def : Pat<(or mask:$q, (not $p)), (V6_pred_or_n $q, $p)>;
  defvar ones = !cond(!eq(x, "b"): 0x01010101, !eq(x, "h"): 0x00010001, true: 1);
  def : Pat<(vector (zext mask:$q)), (V6_vandqrt $q, (i32 ones))>;
  def : Pat<(vector (sext mask:$q)), (V6_vandqrt $q, (i32 -1))>;

  defvar spread = Named<"lvsplat" # x>.op;
  def : Pat<(vector (splat lane:$r)), (spread $r)>;
}

multiclass Shift<int bytes, SDNode shift, string name, Instruction widen> {
  foreach x = ["h", "w"] in {
    defvar vector = Lanes<bytes, x>.vector;
    defvar lane = Lanes<bytes, x>.lane;
    defvar by_scalar = Named<name # x>.op;
    def : Binary<vector, shift, name # x # "v">;
    def : Pat<(shift vector:$a, (splat lane:$r)), (by_scalar $a, $r)>;
    def : Pat<(shift vector:$a, imm:$c), (by_scalar $a, (lane (extract $c, 0))), [(is_splat $c)]>;
  }
  // The even and the odd bytes are shifted as halfwords.
  defvar B = Lanes<bytes, "b">.vector;
  defvar values = Halves<B, bytes, (widen $a)>;
  defvar amounts = Halves<B, bytes, (V6_vzb $b)>;
  defvar by_vector = Named<name # "hv">.op;
  defvar by_scalar = Named<name # "h">.op;
  defvar amount = (i8 (extract $c, 0));
  def : Pat<(shift B:$a, $b), (V6_vshuffeb (by_vector values.high, amounts.high), (by_vector values.low, amounts.low))>;
  def : Pat<(shift B:$a, (splat i8:$r)), (V6_vshuffeb (by_scalar values.high, $r), (by_scalar values.low, $r))>;
  def : Pat<(shift B:$a, imm:$c), (V6_vshuffeb (by_scalar values.high, amount), (by_scalar values.low, amount)),
            [(is_splat $c)]>;
}

multiclass Resize<int bytes, string x, string wider> {
  defvar narrow = Lanes<bytes, x>.vector;
  defvar wide = Lanes<bytes, wider>.pair;
  defvar with_sign = Named<"vunpack" # x>.op;
  defvar with_zeros = Named<"vunpacku" # x>.op;
  defvar pack = Named<"vpacke" # x>.op;
  defvar halves = Halves<narrow, bytes, (same $a)>;
  def : Pat<(wide (sext narrow:$a)), (with_sign $a)>;
  def : Pat<(wide (zext narrow:$a)), (with_zeros $a)>;
  def : Pat<(narrow (vtrunc wide:$a)), (pack halves.high, halves.low)>;
}

foreach bytes = [64, 128] in let Predicates = Mode<bytes>.only in {
  defvar B = Lanes<bytes, "b">.vector;
  defvar H = Lanes<bytes, "h">.vector;
  defvar W = Lanes<bytes, "w">.vector;

  foreach x = ["b", "h", "w"] in defm : AnyLanes<bytes, x>;

  defm : Shift<bytes, shl, "vasl", V6_vzb>;
  defm : Shift<bytes, srl, "vlsr", V6_vzb>;
  defm : Shift<bytes, sra, "vasr", V6_vsb>;
  def : Pat<(srl B:$a, (splat i8:$r)), (V6_vlsrb $a, $r)>;
  def : Pat<(srl B:$a, imm:$c), (V6_vlsrb $a, (i8 (extract $c, 0))), [(is_splat $c)]>;

  defm : Resize<bytes, "b", "h">;
  defm : Resize<bytes, "h", "w">;

  defvar products = Halves<B, bytes, (V6_vmpybv $a, $b)>;
  def : Pat<(mul B:$a, $b), (V6_vshuffeb products.high, products.low)>;
  def : Binary<H, mul, "vmpyih">;
  def : Pat<(mul W:$a, $b), (V6_vmpyiewuh_acc (V6_vmpyieoh $a, $b), $a, $b)>;

  def : Pat<(ctpop H:$a), (V6_vpopcounth $a)>;
  def : Pat<(ctlz H:$a), (V6_vcl0h $a)>;
  def : Pat<(ctlz W:$a), (V6_vcl0w $a)>;
  def : Pat<(word_at W:$a, $byte), (V6_extractw $a, $byte)>;

  // v60 splats only words.
  def : Pat<(B (splat i8:$r)), (V6_lvsplatw (S2_vsplatrb $r))>;
  def : Pat<(H (splat i16:$r)), (V6_lvsplatw (A2_combine_ll $r, $r))>;
}

// Short vectors, in scalar registers.
def : OfTwo<v8i8, add_node, A2_vaddub>;   def : OfTwo<v8i8, sub_node, A2_vsubub>;
def : OfTwo<v2i16, add_node, A2_svaddh>;  def : OfTwo<v2i16, sub_node, A2_svsubh>;
def : OfTwo<v4i16, add_node, A2_vaddh>;   def : OfTwo<v4i16, sub_node, A2_vsubh>;
