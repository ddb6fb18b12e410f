// What an operation on integers becomes where a processor has no instruction for it. A description's `Legalize` comes first.
// Types that are narrower or wider than a word need no rules: see `Selection.WordBits`.

def last_bit : PatFrag<(ops node:$x), (add (width $x), -1)>;
def sign_of  : PatFrag<(ops node:$x), (sra $x, (last_bit $x))>;   // -1 or 0.
def sign_bit : PatFrag<(ops node:$x), (shl 1, (last_bit $x))>;

// Conditions and choices

def : Expand<(select i1:$c, $a, $b), (branch_select $c, $a, $b)>;
def : Expand<(setne $a, $b), (not (seteq $a, $b))>;
def : Expand<(setule $a, $b), (not (setult $b, $a))>;
def : Expand<(setle $a, $b), (not (setlt $b, $a))>;
def : Expand<(umin (scalar $a), $b), (branch_select (setult $a, $b), $a, $b)>;
def : Expand<(umax (scalar $a), $b), (branch_select (setult $b, $a), $a, $b)>;
def : Expand<(smin (scalar $a), $b), (branch_select (setlt $a, $b), $a, $b)>;
def : Expand<(smax (scalar $a), $b), (branch_select (setlt $b, $a), $a, $b)>;
def : Expand<(smax $a, 0), (and $a, (not (sign_of $a)))>;
def : Expand<(smin $a, 0), (and $a, (sign_of $a))>;
def : Expand<(smax $a, (sub 0, $a)), (sub (xor $a, (sign_of $a)), (sign_of $a))>;

// Arithmetic

def : Expand<(mulhs $a, $b), (sub (sub (mulhu $a, $b), (and (sign_of $a), $b)), (and (sign_of $b), $a))>;

// The high half of a product, from the products of halves.
def half_width : PatFrag<(ops node:$x), (srl (width $x), 1)>;
def low_half   : PatFrag<(ops node:$x), (and $x, (srl -1, (half_width $x)))>;
def high_half  : PatFrag<(ops node:$x), (srl $x, (half_width $x))>;
defvar FirstCross  = (add (mul (high_half $a), (low_half $b)), (high_half (mul (low_half $a), (low_half $b))));
defvar SecondCross = (add (mul (low_half $a), (high_half $b)), (low_half FirstCross));
def : Expand<(mulhu $a, $b), (add (add (mul (high_half $a), (high_half $b)), (high_half FirstCross)), (high_half SecondCross)),
             [(seteq (and (width $a), 1), 0)]>;

def : Expand<(uaddsat $a, $b), (select (setult (add $a, $b), $a), -1, (add $a, $b))>;
def : Expand<(usubsat $a, $b), (select (setult $a, $b), 0, (sub $a, $b))>;
// A result that has overflowed has the wrong sign.
def saturated : PatFrag<(ops node:$x), (xor (sign_of $x), (sign_bit $x))>;
def : Expand<(saddsat $a, $b),
             (select (setlt (and (xor (add $a, $b), $a), (xor (add $a, $b), $b)), 0), (saturated (add $a, $b)), (add $a, $b))>;
def : Expand<(ssubsat $a, $b),
             (select (setlt (and (xor (sub $a, $b), $a), (xor $a, $b)), 0), (saturated (sub $a, $b)), (sub $a, $b))>;

// Rotations. Two shifts keep each amount below the width.

def modulo_width : PatFrag<(ops node:$n), (urem $n, (width $n))>;
def the_rest     : PatFrag<(ops node:$n), (sub (last_bit $n), (modulo_width $n))>;
def : Expand<(fshl $a, $b, $n), (or (shl $a, (modulo_width $n)), (srl (srl $b, 1), (the_rest $n))), [(setult 1, (width $n))]>;
def : Expand<(fshr $a, $b, $n), (or (srl $b, (modulo_width $n)), (shl (shl $a, 1), (the_rest $n))), [(setult 1, (width $n))]>;
def : Expand<(fshl i1:$a, $b, $n), (same $a)>;
def : Expand<(fshr i1:$a, $b, $n), (same $b)>;
def : Expand<(rotl $a, $n), (or (shl $a, (modulo_width $n)), (srl $a, (modulo_width (sub (width $n), (modulo_width $n)))))>;
def : Expand<(rotr $a, $n), (or (srl $a, (modulo_width $n)), (shl $a, (modulo_width (sub (width $n), (modulo_width $n)))))>;

// Bits

// Ones in every other run of `size` bits, from the lowest.
class Runs<int size> { dag Mask = (udiv -1, !add(!shl(1, size), 1)); }
class SwapRuns<dag x, int size> {
  dag Result = (or (shl (and x, Runs<size>.Mask), size), (and (srl x, size), Runs<size>.Mask));
}

foreach type = [i16, i32, i64] in {
  defvar x = (type $x);
  defvar nibbles = SwapRuns<(bswap x), 4>.Result;
  def : Expand<(bitreverse type:$x), SwapRuns<SwapRuns<nibbles, 2>.Result, 1>.Result>;

  defvar pairs = (sub x, (and (srl x, 1), Runs<1>.Mask));
  defvar fours = (add (and pairs, Runs<2>.Mask), (and (srl pairs, 2), Runs<2>.Mask));
  defvar bytes = (and (add fours, (srl fours, 4)), Runs<4>.Mask);
  def : Expand<(ctpop type:$x), (srl (mul bytes, (udiv -1, 255)), (add (width x), -8))>;
  def : Expand<(cttz type:$x), (ctpop (and (not x), (add x, -1)))>;
}

def : Expand<(bswap i16:$x), (or (shl $x, 8), (srl $x, 8))>;
def : Expand<(bswap i32:$x),
             (or (or (shl $x, 24), (shl (and $x, 0xff00), 8)), (or (and (srl $x, 8), 0xff00), (srl $x, 24)))>;
def : Expand<(bswap i64:$x), (rotl SwapRuns<SwapRuns<(i64 $x), 8>.Result, 16>.Result, 32)>;

// Once the highest one has been copied into every bit below it, the zeros that are left are the leading ones.
defvar Smeared16 = (or (or (or (or $x, (srl $x, 1)):$a, (srl $a, 2)):$b, (srl $b, 4)):$c, (srl $c, 8));
defvar Smeared32 = (or Smeared16:$d, (srl $d, 16));
def : Expand<(ctlz i16:$x), (ctpop (not Smeared16))>;
def : Expand<(ctlz i32:$x), (ctpop (not Smeared32))>;
def : Expand<(ctlz i64:$x), (ctpop (not (or Smeared32:$e, (srl $e, 32))))>;
