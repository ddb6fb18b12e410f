// What the intrinsics and the hooks compute, for `tdgen check` to hold their patterns against.

foreach bytes = [64, 128] in let Predicates = Mode<bytes>.only in {
  defvar B = Lanes<bytes, "b">.vector;
  defvar V = Lanes<bytes, "w">.vector;
  defvar Whole = Integer<!mul(bytes, 8)>;
  defvar Both = Integer<!mul(bytes, 16)>;

  foreach x = ["b", "h", "w"] in {
    defvar vector = Lanes<bytes, x>.vector;
    defvar first = (Lanes<bytes, x>.lane (extract $c, 0));
    def : Guarantee<(is_splat vector:$c), (seteq (Whole (bitcast $c)), (bitcast (vector (splat first))))>;
  }

  def : Definition<(word_at V:$v, $byte), (extract $v, (shl (and $byte, !sub(bytes, 4)), 3))>;

  def : Definition<(!cast<SDNode>("vd0_" # bytes)), (V 0)>;

  // Pairs

  def : Definition<(!cast<SDNode>("lo_" # bytes) $w), (extract $w, 0)>;
  def : Definition<(!cast<SDNode>("hi_" # bytes) $w), (extract $w, !mul(bytes, 8))>;
  def : Definition<(!cast<SDNode>("vcombine_" # bytes) $u, $v), (concat $v, $u)>;

  // Windows on two vectors

  defvar count = (and $r, !sub(bytes, 1));
  def : Definition<(!cast<SDNode>("vror_" # bytes) $u, $r), (extract (Both (concat $u, $u)), (shl count, 3))>;
  foreach form = ["b_", "bi_"] in {
    def : Definition<(!cast<SDNode>("valign" # form # bytes) $u, $v, $r), (extract (Both (concat $v, $u)), (shl count, 3))>;
    def : Definition<(!cast<SDNode>("vlalign" # form # bytes) $u, $v, $r),
                     (extract (Both (concat $v, $u)), (shl (sub bytes, count), 3))>;
  }

  // Conditions

  defvar repeated = (B (bitcast (V (splat $r))));
  def : Definition<(!cast<SDNode>("vandvrt_" # bytes) $u, $r), (setne (and (bitcast $u), repeated), 0)>;
  def : Definition<(!cast<SDNode>("vandqrt_" # bytes) $q, $r), (bitcast (select $q, repeated, 0))>;

  // A word's carry comes from the lowest of its four bits in a condition, and goes to all four.
  defvar Nibbles = VectorOf<!div(bytes, 4), Integer<4>>;
  defvar carries = (V (zext (and (Nibbles (bitcast $q)), 1)));
  foreach name = ["vaddcarry", "vsubcarry"] in foreach takesCarry = [true, false] in {
    defvar addend = !if(!eq(name, "vaddcarry"), (same $v), (not $v));
    defvar partial = (add $u, addend);
    defvar sum = (add partial, !if(takesCarry, carries, (V !eq(name, "vsubcarry"))));
    defvar call = !cast<SDNode>(name # !if(takesCarry, "_", "o_") # bytes);
    def : Definition<!if(takesCarry, (call $u, $v, $q), (call $u, $v)),
                     (Integer<!mul(bytes, 9)> (concat sum, (Nibbles (sext (or (setult partial, $u), (setult sum, partial))))))>;
  }

  // A rule of lanes.td says something true: that the lane of the result is the one that it names.
  foreach size = [1, 2] in {
    defvar lane = Integer<!mul(size, 8)>;
    defvar at = (mul (add (mul $half, !div(bytes, size)), $i), !mul(size, 8));
    defvar inputs = (Both (concat (Whole (extract $v, 0)), (Whole (extract $u, 0))));
    defvar isLane = (and (and (seteq $n, !div(bytes, size)), (setult $i, $n)),
                         (setult $half, (udiv (size_of $result), !mul(bytes, 8))));
    defvar isSame = (seteq (lane (extract $result, at)), (extract inputs, (mul $from, !mul(size, 8))));
    def : Definition<(moved_from $result, size, $from, $half, $i, $n, $u, $v), (assuming isLane, (or (seteq $from, -1), isSame))>;
  }
}
def : Definition<(result_lane $half, $i, $n), (i1 1)>;
