// Simplifications that suit any target. Include this after patterns.td to have them.
// Constants are folded, and known and unused bits are exploited, with or without these.

def neg : PatFrag<(ops node:$x), (sub 0, $x)>;
def power_of_two : ImmLeaf<[(seteq (ctpop $imm), 1)]>;
def in_range : ImmLeaf<[(setult $imm, (width $imm))]>;  // For a shift.


// Identities

foreach op = [add_node, sub_node, or, xor, shl, srl, sra, umax] in def : Rewrite<(op $x, 0), (same $x)>;
foreach op = [and, umin] in def : Rewrite<(op $x, -1), (same $x)>;
foreach op = [and, or, umin, umax, smin, smax] in def : Rewrite<(op $x, $x), (same $x)>;
foreach op = [mul, mulhu, and, umin] in def : Rewrite<(op $x, 0), (same 0)>;
foreach op = [or, umax] in def : Rewrite<(op $x, -1), (same -1)>;
foreach op = [shl, srl, sra] in def : Rewrite<(op 0, $x), (same 0)>;
foreach op = [sub_node, xor, setne, setult, setlt] in def : Rewrite<(op $x, $x), (same 0)>;
foreach op = [seteq, setule, setle] in def : Rewrite<(op $x, $x), (same -1)>;
def : Rewrite<(fneg (fneg $x)), (same $x)>;
def : Rewrite<(fmuladd $x, $y, $z), (fma $x, $y, $z)>;

// Constants move outwards, where they meet.

foreach op = [add_node, mul, and, or, xor, umin, umax, smin, smax] in
  def : Rewrite<(op (op $x, imm:$a), imm:$b), (op $x, (op $a, $b))>;
foreach op = [add_node, mul, and, or, xor] in
  def : Rewrite<(op (one_use (op $x, imm:$a)), $y), (op (op $x, $y), $a)>;
def : Rewrite<(sub $x, imm:$a), (add $x, (neg $a))>;
def : Rewrite<(add (sub imm:$a, $x), imm:$b), (sub (add $a, $b), $x)>;
def : Rewrite<(sub imm:$a, (add $x, imm:$b)), (sub (sub $a, $b), $x)>;
def : Rewrite<(sub imm:$a, (sub imm:$b, $x)), (add $x, (sub $a, $b))>;
def : Rewrite<(sub (one_use (add $x, imm:$a)), $y), (add (sub $x, $y), $a)>;
def : Rewrite<(sub $y, (one_use (add $x, imm:$a))), (sub (sub $y, $x), $a)>;
def : Rewrite<(add (not $x), imm:$a), (sub (add $a, -1), $x)>;

// Arithmetic

def : Rewrite<(mul $x, power_of_two:$a), (shl $x, (cttz $a))>;
def : Rewrite<(mul $x, -1), (neg $x)>;
def : Rewrite<(add $x, (neg $y)), (sub $x, $y)>;
def : Rewrite<(sub $x, (neg $y)), (add $x, $y)>;
def : Rewrite<(neg (sub $x, $y)), (sub $y, $x)>;
def : Rewrite<(add (sub $x, $y), $y), (same $x)>;
def : Rewrite<(sub (add $x, $y), $y), (same $x)>;
def : Rewrite<(sub $x, (sub $x, $y)), (same $y)>;
def : Rewrite<(sub $x, (add $x, $y)), (neg $y)>;
def : Rewrite<(sub (sub $x, $y), $x), (neg $y)>;
def : Rewrite<(sub (add $x, $y), (add $x, $z)), (sub $y, $z)>;
def : Rewrite<(shl (one_use (mul $x, imm:$a)), in_range:$b), (mul $x, (shl $a, $b))>;
def : Rewrite<(mul (shl $x, in_range:$b), imm:$a), (mul $x, (shl $a, $b))>;

// Logic

def : Rewrite<(and $x, $y), (same $x), [(seteq (or (known_zeros $x), $y), -1)]>;
def : Rewrite<(xor (xor $x, $y), $y), (same $x)>;
def : Rewrite<(and (not $x), $x), (same 0)>;
foreach op = [or, xor, add_node] in def : Rewrite<(op (not $x), $x), (same -1)>;
def : Rewrite<(and (not $x), (not $y)), (not (or $x, $y))>;
def : Rewrite<(or (not $x), (not $y)), (not (and $x, $y))>;
def : Rewrite<(xor (or $x, $y), (and $x, $y)), (xor $x, $y)>;
def : Rewrite<(or (xor $x, $y), $x), (or $x, $y)>;
def : Rewrite<(and (or $x, imm:$a), imm:$b), (and $x, $b), [(seteq (and $a, $b), 0)]>;
foreach pair = [[and, or], [or, and], [umin, umax], [umax, umin], [smin, smax], [smax, smin]] in {
  defvar op = pair[0];
  defvar dual = pair[1];
  def : Rewrite<(op (dual $x, $y), $x), (same $x)>;
  def : Rewrite<(op (op:$inner $x, $y), $x), (same $inner)>;
}
foreach op = [or, xor] in
  def : Rewrite<(op (one_use (and $x, $z)), (one_use (and $y, $z))), (and (op $x, $y), $z)>;
def : Rewrite<(umin $x, $y), (same $x), [(setule $x, $y)]>;
def : Rewrite<(umax $x, $y), (same $y), [(setule $x, $y)]>;
def : Rewrite<(smin $x, $y), (same $x), [(setle $x, $y)]>;
def : Rewrite<(smax $x, $y), (same $y), [(setle $x, $y)]>;

// Shifts

foreach op = [shl, srl, sra] in
  def : Rewrite<(op (op $x, in_range:$a), in_range:$b), (op $x, (add $a, $b)), [(setult (add $a, $b), (width $x))]>;
def : Rewrite<(sra (sra $x, in_range:$a), in_range:$b), (sra $x, (add (width $x), -1)), [(setule (width $x), (add $a, $b))]>;
def : Rewrite<(srl (shl $x, in_range:$a), $a), (and $x, (srl -1, $a))>;
foreach op = [srl, sra] in def : Rewrite<(shl (op $x, in_range:$a), $a), (and $x, (shl -1, $a))>;
def : Rewrite<(shl (one_use (and (one_use (srl $x, in_range:$a)), imm:$m)), in_range:$b),
              (and (srl $x, (sub $a, $b)), (shl $m, $b)), [(setule $b, $a)]>;
def : Rewrite<(sra (shl $x, in_range:$a), $a), (same $x), [(setult $a, (sign_bits $x))]>;
def : Rewrite<(sra (scalar $x), $y), (same $x), [(seteq (sign_bits $x), (width $x))]>;
def : Rewrite<(sra $x, $y), (srl $x, $y), [(setlt (known_zeros $x), 0)]>;

// Comparison and choice

def : Rewrite<(select 1, $x, $y), (same $x)>;
def : Rewrite<(select 0, $x, $y), (same $y)>;
def : Rewrite<(select $c, $x, $x), (same $x)>;
def : Rewrite<(select $c, undef, $x), (same $x)>;
def : Rewrite<(select $c, $x, undef), (same $x)>;
def : Rewrite<(select (not $c), $x, $y), (select $c, $y, $x)>;
def : Rewrite<(select $c, (select $c, $x, $y), $z), (select $c, $x, $z)>;
def : Rewrite<(select $c, $x, (select $c, $y, $z)), (select $c, $x, $z)>;
foreach op = [add_node, mul, and, or, xor, shl, srl, sra] in
  def : Rewrite<(op (one_use (select $c, imm:$a, imm:$b)), imm:$k), (select $c, (op $a, $k), (op $b, $k)),
                !if(op.Commutes, []<dag>, [(setult $k, (width $k))])>;
def : Rewrite<(and (one_use (select $c, -1, 0)), $x), (select $c, $x, 0)>;
def : Rewrite<(select (seteq $x, $y), $x, $y), (same $y)>;
def : Rewrite<(select (setne $x, $y), $x, $y), (same $x)>;
def : Rewrite<(select i1:$c, 1, i1:$y), (or $c, $y)>;
def : Rewrite<(select i1:$c, i1:$x, 1), (or (not $c), $x)>;
def : Rewrite<(select i1:$c, i1:$x, $y), (or (and $c, $x), (and (not $c), $y))>;
foreach pair = [[seteq, setne], [setne, seteq], [setult, setule], [setule, setult], [setlt, setle], [setle, setlt]] in {
  defvar test = pair[0];
  defvar opposite = pair[1];
  def : Rewrite<(not (one_use (test $x, $y))), (opposite $y, $x)>;
}
foreach test = [seteq, setne] in {
  foreach op = [xor, sub_node] in def : Rewrite<(test (one_use (op $x, $y)), 0), (test $x, $y)>;
  foreach op = [xor, add_node] in def : Rewrite<(test (op $x, $y), $x), (test $y, 0)>;
  def : Rewrite<(test (one_use (add $x, imm:$a)), imm:$b), (test $x, (sub $b, $a))>;
  def : Rewrite<(test (one_use (xor $x, imm:$a)), imm:$b), (test $x, (xor $b, $a))>;
}
def : Rewrite<(setult (add:$sum $x, imm:$a), $x), (setult $sum, $a)>;  // A carry, which then leaves $x free.
foreach row = [[setult, umin, umax], [setule, umin, umax], [setlt, smin, smax], [setle, smin, smax]] in {
  defvar test = row[0];
  defvar least = row[1];
  defvar most = row[2];
  def : Rewrite<(select (test $x, $y), $x, $y), (least $x, $y)>;
  def : Rewrite<(select (test $x, $y), $y, $x), (most $x, $y)>;
}

// Extensions

foreach op = [zext, sext, anyext] in {
  def : Rewrite<(op (op $x)), (op $x)>;
  def : Rewrite<(vtrunc (op $x)), (same $x)>;
}
def : Rewrite<(zext (setne (scalar $x), 0)), (same $x), [(setule $x, 1)]>;
def : Rewrite<(sext (zext $x)), (zext $x)>;
def : Rewrite<(sext $x), (zext $x), [(setlt (known_zeros $x), 0)]>;
