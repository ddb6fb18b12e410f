// Comparisons, the logic of their results, and choices. The hardware has only "equal" and "greater".

// A jump or a choice takes either sense, and a comparison that is not negated can share a word with its jump.
class Negated<dag from, dag to, list<dag> when = []> : Pat<from, to, when> { let Cost = 1; }

def : Pat<(seteq i32:$a, $b),         (C2_cmpeq $a, $b)>;
def : Pat<(seteq i32:$a, imm:$n),     (C2_cmpeqi $a, $n)>;
def : Pat<(seteq i32:$a, link_address:$at), (C2_cmpeqi $a, (extended $at))>;
def : Negated<(setne i32:$a, $b),     (C4_cmpneq $a, $b)>;
def : Negated<(setne i32:$a, imm:$n), (C4_cmpneqi $a, $n)>;
def : Pat<(seteq i64:$a, $b),         (C2_cmpeqp $a, $b)>;
def : Negated<(setne i64:$a, $b),     (C2_not (i1 (C2_cmpeqp $a, $b)))>;

// These give 0 or 1 in a general register.
def : Negated<(seteq i32:$a, $b),     (A4_rcmpeq $a, $b)>;
def : Negated<(seteq i32:$a, imm:$n), (A4_rcmpeqi $a, $n)>;
def : Negated<(setne i32:$a, $b),     (A4_rcmpneq $a, $b)>;
def : Negated<(setne i32:$a, imm:$n), (A4_rcmpneqi $a, $n)>;

// `opposite` holds exactly where `test` does not.
multiclass EitherSense<dag test, dag opposite, list<dag> when = []> {
  def : Pat<(brcond test, $to), (J2_jumpf opposite, $to), when>;
  def : Pat<(select test, i32:$t, $f), (select opposite, $f, $t), when>;
}
foreach type = [i32, i64] in defm : EitherSense<(setne type:$a, $b), (seteq $a, $b)>;

foreach u = ["", "u"] in {
  defvar less = !cast<SDNode>("set" # u # "lt");
  defvar at_most = !cast<SDNode>("set" # u # "le");
  defvar greater = ByName<"C2_cmpgt" # u>.op;
  defvar greater_than = ByName<"C2_cmpgt" # u # "i">.op;
  defvar greater_pair = ByName<"C2_cmpgt" # u # "p">.op;
  defvar not_greater = ByName<"C4_cmplte" # u>.op;
  defvar not_greater_than = ByName<"C4_cmplte" # u # "i">.op;
  defvar has_less = [(less (add $n, -1), $n)];

  def : Pat<(less i32:$a, $b),            (greater $b, $a)>;
  def : Pat<(less (i32 imm:$n), $a),      (greater_than $a, $n)>;
  def : Pat<(at_most (i32 imm:$n), $a),   (greater_than $a, (add $n, -1)), has_less>;
  def : Negated<(at_most i32:$a, $b),     (not_greater $a, $b)>;
  def : Negated<(at_most i32:$a, imm:$n), (not_greater_than $a, $n)>;
  def : Negated<(less i32:$a, imm:$n),    (not_greater_than $a, (add $n, -1)), has_less>;
  def : Pat<(less i64:$a, $b),            (greater_pair $b, $a)>;
  def : Negated<(at_most i64:$a, $b),     (C2_not (i1 (greater_pair $a, $b)))>;

  foreach type = [i32, i64] in defm : EitherSense<(at_most type:$a, $b), (less $b, $a)>;
  def : Pat<(brcond (less i32:$a, imm:$n), $to), (J2_jumpf (i1 (greater_than $a, (add $n, -1))), $to), has_less>;
}
def : Legalize<(setlt i64:$a, 0),  (setlt (high_word $a), 0)>;
def : Legalize<(setlt -1, i64:$a), (setlt -1, (high_word $a))>;

// Tests of bits

multiclass BitTest<dag tested, dag ifSet, dag ifClear> {
  def : Pat<(setne tested, 0), ifSet>;
  def : Pat<(seteq tested, 0), ifClear>;
}
defm : BitTest<(and i32:$a, power_of_two:$bit), (S2_tstbit_i $a, (cttz $bit)), (S4_ntstbit_i $a, (cttz $bit))>;
defm : BitTest<(and i32:$a, (shl 1, $n)),       (S2_tstbit_r $a, $n),          (S4_ntstbit_r $a, $n)>;
defm : BitTest<(and (srl i32:$a, $n), 1),       (S2_tstbit_r $a, $n),          (S4_ntstbit_r $a, $n)>;
defm : BitTest<(and i32:$a, imm:$ones),         (C4_nbitsclri $a, $ones),      (C2_bitsclri $a, $ones)>;
defm : BitTest<(and i32:$a, $ones),             (C4_nbitsclr $a, $ones),       (C2_bitsclr $a, $ones)>;

// Logic

def : OfTwo<i1, and, C2_and>;
def : OfTwo<i1, or, C2_or>;
def : OfTwo<i1, xor, C2_xor>;
def : Pat<(not i1:$a),           (C2_not $a)>;
def : Pat<(and i1:$a, (not $b)), (C2_andn $a, $b)>;
def : Pat<(or i1:$a, (not $b)),  (C2_orn $a, $b)>;
foreach outer = [and, or] in foreach inner = [and, or] in {
  defvar both = ByName<"C4_" # !cast<string>(outer) # "_" # !cast<string>(inner)>.op;
  def : Pat<(outer i1:$a, (inner $b, $c)), (both $a, $b, $c)>;
}

// Choices

def : Pat<(select i1:$c, i32:$t, $f),         (C2_mux $c, $t, $f)>;
def : Pat<(select i1:$c, i32:$t, imm:$f),     (C2_muxir $c, $t, $f)>;
def : Pat<(select i1:$c, (i32 imm:$t), $f),   (C2_muxri $c, $t, $f)>;
def : Pat<(select i1:$c, (i32 imm:$t), imm:$f), (C2_muxii $c, $t, $f)>;
def : Legalize<(i32 (sext i1:$c)), (select $c, -1, 0)>;
