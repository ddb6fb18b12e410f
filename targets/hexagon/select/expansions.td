// Operations on vectors that HVX lacks, in terms of those that it has. Any other is done lane by lane.

def magnitude : PatFrag<(ops node:$x), (and $x, (not (sign_bit $x)))>;
def in_order  : PatFrag<(ops node:$x), (sub (xor (magnitude $x), (sign_of $x)), (sign_of $x))>;  // Both zeros give 0.

multiclass IntegerExpansions<int bytes, string x> {
  defvar vector = Lanes<bytes, x>.vector;
  defvar mask = Lanes<bytes, x>.mask;
  def : Expand<(mask (vtrunc vector:$a)), (setne (and $a, 1), 0)>;
  def : Expand<(cttz vector:$a), (sub (width $a), (ctlz (and (not $a), (add $a, -1))))>;
  def : Expand<(bitreverse vector:$a),
               SwapRuns<SwapRuns<SwapRuns<!if(!eq(x, "b"), (same $a), (bswap $a)), 4>.Result, 2>.Result, 1>.Result>;

  // The prelude's take a remainder, which would be done lane by lane.
  defvar amount = (and $n, (last_bit $n));
  defvar opposite = (and (neg $n), (last_bit $n));
  defvar rest = (and (not $n), (last_bit $n));
  let Cost = -1 in {
    def : Expand<(rotl vector:$a, $n), (or (shl $a, amount), (srl $a, opposite))>;
    def : Expand<(rotr vector:$a, $n), (or (srl $a, amount), (shl $a, opposite))>;
    def : Expand<(fshl vector:$a, $b, $n), (or (shl $a, amount), (srl (srl $b, 1), rest))>;
    def : Expand<(fshr vector:$a, $b, $n), (or (srl $b, amount), (shl (shl $a, 1), rest))>;
  }

  def : Expand<(select mask:$q, mask:$t, $f), (or (and $q, $t), (and (not $q), $f))>;
  foreach op = [add_node, sub_node, setne] in def : Expand<(op mask:$q, $p), (xor $q, $p)>;
  def : Expand<(seteq mask:$q, $p), (not (xor $q, $p))>;
}

// Floats are compared as integers, which is exact on every version.
multiclass FloatExpansions<int bytes, string x, int infinity> {
  defvar vector = Lanes<bytes, x>.vector;
  defvar float = FloatVectors<bytes>.all[!if(!eq(x, "h"), 0, 1)];
  defvar a = (vector (bitcast $a));
  defvar b = (vector (bitcast $b));
  defvar unordered = (setult infinity, (umax (magnitude a), (magnitude b)));
  def : Expand<(select Lanes<bytes, x>.mask:$q, float:$a, $b), (bitcast (select $q, a, b))>;
  def : Expand<(fneg float:$a), (bitcast (xor a, (sign_bit a)))>;
  def : Expand<(fabs float:$a), (bitcast (magnitude a))>;
  def : Expand<(fcopysign float:$a, $b), (bitcast (or (magnitude a), (and b, (sign_bit b))))>;
  def : Expand<(setuo float:$a, $b), unordered>;
  def : Expand<(setoeq float:$a, $b), (and (seteq (in_order a), (in_order b)), (not unordered))>;
  def : Expand<(setolt float:$a, $b), (and (setlt (in_order a), (in_order b)), (not unordered))>;
  def : Expand<(setole float:$a, $b), (and (setle (in_order a), (in_order b)), (not unordered))>;
}

foreach bytes = [64, 128] in let Predicates = Mode<bytes>.only in {
  defvar B = Lanes<bytes, "b">.vector;
  defvar H = Lanes<bytes, "h">.vector;
  defvar W = Lanes<bytes, "w">.vector;

  foreach x = ["b", "h", "w"] in defm : IntegerExpansions<bytes, x>;
  defm : FloatExpansions<bytes, "h", 0x7c00>;
  defm : FloatExpansions<bytes, "w", 0x7f800000>;

  defvar unpacked = (Lanes<bytes, "h">.pair (zext $a));
  defvar counts = (W (bitcast (ctpop (H (bitcast $a)))));
  def : Expand<(ctpop B:$a), (vtrunc (ctpop unpacked))>;
  def : Expand<(ctpop W:$a), (add (and counts, 0xffff), (srl counts, 16))>;
  def : Expand<(ctlz B:$a), (add (B (vtrunc (ctlz unpacked))), -8)>;
  def : Expand<(bswap H:$a), (rotl $a, 8)>;
  def : Expand<(bswap W:$a), (rotl (W (bitcast (bswap (H (bitcast $a))))), 16)>;
}
