// Integers of 32 and 64 bits. The prelude's expansions give the other sizes. Where an operand can have a constant
// extender, it takes any number, and a symbol too.

def extended   : PatFrag<(ops node:$at), (spell "#$", $at)>;  // With the # of the syntax, that asks for an extender.
def low_word   : PatFrag<(ops node:$x), (i32 (extract $x, 0))>;
def high_word  : PatFrag<(ops node:$x), (i32 (extract $x, 32))>;
def low_ones   : ImmLeaf<[(seteq (ctpop (add $imm, 1)), 1)]>;

class OfOne<ValueType type, SDNode op, Instruction instruction> : Pat<(op type:$a), (instruction $a)>;
class OfTwo<ValueType type, SDNode op, Instruction instruction> : Pat<(op type:$a, $b), (instruction $a, $b)>;
// It overwrites an operand, which may have to be copied first, or it has fewer slots than what it stands for.
class Compound<dag from, dag to, list<dag> when = []> : Pat<from, to, when> { let Cost = 2; }

// Constants

def : Pat<(i32 imm:$n), (A2_tfrsi $n)>;
def : Pat<(i64 imm:$n), (A2_combineii (high_word $n), (low_word $n))>;
def : Pat<(i64 imm:$n), (A4_combineii (high_word $n), (low_word $n))>;
def : Pat<(i32 link_address:$at), (A2_tfrsi (extended $at))>;
def : Pat<(thread_address i32:$at), (A2_addi (i32 (A2_tfrcrr "ugp")), (spell "#$@TPREL", $at))>;

// Arithmetic

def : OfTwo<i32, add_node, A2_add>;  def : OfTwo<i64, add_node, A2_addp>;
def : OfTwo<i32, sub_node, A2_sub>;  def : OfTwo<i64, sub_node, A2_subp>;
def : OfTwo<i32, smin, A2_min>;      def : OfTwo<i64, smin, A2_minp>;
def : OfTwo<i32, smax, A2_max>;      def : OfTwo<i64, smax, A2_maxp>;
def : OfTwo<i32, umin, A2_minu>;     def : OfTwo<i64, umin, A2_minup>;
def : OfTwo<i32, umax, A2_maxu>;     def : OfTwo<i64, umax, A2_maxup>;

def : Pat<(add i32:$a, imm:$n),          (A2_addi $a, $n)>;
def : Pat<(add i32:$a, link_address:$at), (A2_addi $a, (extended $at))>;
def : Pat<(add (add i32:$a, symbol:$at), imm:$n), (A2_addi $a, (extended (add $at, $n)))>;
def : Pat<(sub (i32 imm:$n), $a),        (A2_subri $n, $a)>;
def : Pat<(neg i64:$a),                  (A2_negp $a)>;
def : Pat<(smax (neg i32:$a), $a),       (A2_abs $a)>;
def : Pat<(smax (neg i64:$a), $a),       (A2_absp $a)>;
def : Pat<(i64 (sext i32:$a)),           (A2_sxtw $a)>;

def : Compound<(add (add i32:$a, $b), imm:$n),  (S4_addaddi $a, $b, $n)>;
def : Compound<(add (sub i32:$a, $b), imm:$n),  (S4_subaddi $a, $n, $b)>;
def : Compound<(add i32:$x, (add $a, $b)),      (M2_acci $x, $a, $b)>;
def : Compound<(add i32:$x, (sub $a, $b)),      (M2_subacc $x, $a, $b)>;
def : Compound<(sub i32:$x, (add $a, $b)),      (M2_nacci $x, $a, $b)>;
def : Pat<(add i32:$a, (shl $b, imm:$n)), (S2_addasl_rrri $a, $b, $n)> { let Cost = 1; }

// Multiplication

def : OfTwo<i32, mul, M2_mpyi>;
def : OfTwo<i32, mulhs, M2_mpy_up>;
def : OfTwo<i32, mulhu, M2_mpyu_up>;
def : Pat<(mul i32:$a, imm:$n), (M2_mpysip $a, $n)>;
def : Pat<(mul i32:$a, imm:$n), (M2_mpysin $a, (neg $n))>;
def : Compound<(add i32:$x, (mul $a, $b)),         (M2_maci $x, $a, $b)>;
def : Compound<(sub i32:$x, (mul $a, $b)),         (M2_mnaci $x, $a, $b)>;
def : Compound<(sub i32:$x, (mul $a, imm:$n)),     (M2_macsin $x, $a, $n)>;
def : Compound<(add i32:$x, (mul $a, imm:$n)),     (M4_mpyri_addr $x, $a, $n)>;
def : Compound<(add (mul i32:$a, $b), imm:$n),     (M4_mpyrr_addi $n, $a, $b)>;
def : Compound<(add (mul i32:$a, imm:$k), imm:$n), (M4_mpyri_addi $n, $a, $k)>;
def : Compound<(add (mul i32:$a, imm:$k), link_address:$at), (M4_mpyri_addi (extended $at), $a, $k)>;

def is_unsigned_word : PatFrag<(ops node:$x), (seteq (high_word (known_zeros $x)), -1)>;
def is_signed_word   : PatFrag<(ops node:$x), (setult 32, (sign_bits $x))>;

multiclass ProductOfWords<PatFrags is_word, string name> {
  defvar when = [(is_word $a), (is_word $b)];
  defvar product = ByName<name # "_s0">.op;
  defvar added = ByName<name # "_acc_s0">.op;
  defvar taken = ByName<name # "_nac_s0">.op;
  def : Pat<(mul i64:$a, $b), (product (low_word $a), (low_word $b)), when>;
  def : Compound<(add i64:$x, (mul $a, $b)), (added $x, (low_word $a), (low_word $b)), when>;
  def : Compound<(sub i64:$x, (mul $a, $b)), (taken $x, (low_word $a), (low_word $b)), when>;
}
defm : ProductOfWords<is_unsigned_word, "M2_dpmpyuu">;
defm : ProductOfWords<is_signed_word, "M2_dpmpyss">;

// Otherwise the products that involve a high word are added to the high word of the low words' product.
defvar LowWords = (i64 (M2_dpmpyuu_s0 (low_word $a), (low_word $b)));
defvar OneCrossed = (i32 (M2_maci (high_word $product), (high_word $a), (low_word $b)));
def : Pat<(mul i64:$a, $b), (concat (low_word LowWords:$product), OneCrossed), [(is_unsigned_word $b)]>;
def : Pat<(mul i64:$a, $b), (concat (low_word LowWords:$product), (i32 (M2_maci OneCrossed, (low_word $a), (high_word $b))))>;

foreach f = [Called<udiv, "udiv">, Called<sdiv, "div">, Called<urem, "umod">, Called<srem, "mod">] in
  foreach integer = LibraryIntegers in {
    defvar op = f.Op;
    def : Expand<(op integer.Type:$a, $b), (library_call "__hexagon_" # f.Name # integer.Letters # "3", $a, $b)>;
  }

// Logic

foreach op = [and, or, xor] in {
  defvar name = !cast<string>(op);
  def : OfTwo<i32, op, ByName<"A2_" # name>.op>;
  def : OfTwo<i64, op, ByName<"A2_" # name # "p">.op>;
  // With a constant, one of the words often needs no instruction.
  def : Legalize<(op i64:$a, imm:$n), (concat (op (low_word $a), (low_word $n)), (op (high_word $a), (high_word $n))),
                 [(or (setule (add (low_word $n), 1), 1), (setule (add (high_word $n), 1), 1)), (setne $n, -1)]>;
  foreach inner = ["and", "or", "xor"] in {
    defvar both = ByName<!if(!eq(name # inner, "xorxor"), "M2_xor_xacc", "M4_" # name # "_" # inner)>.op;
    def : Compound<(op i32:$x, (!cast<SDNode>(inner) $a, $b)), (both $x, $a, $b)>;
  }
  defvar with_not = ByName<"M4_" # name # "_andn">.op;
  def : Compound<(op i32:$x, (and $a, (not $b))), (with_not $x, $a, $b)>;
}
def : Compound<(xor i64:$x, (xor $a, $b)),      (M4_xor_xacc $x, $a, $b)>;
def : Compound<(or i32:$x, (and $a, imm:$n)),   (S4_or_andi $x, $a, $n)>;
def : Compound<(or (or i32:$x, $a), imm:$n),    (S4_or_ori $x, $a, $n)>;

def : Pat<(and i32:$a, imm:$n),   (A2_andir $a, $n)>;
def : Pat<(or i32:$a, imm:$n),    (A2_orir $a, $n)>;
def : Pat<(not i32:$a),           (A2_subri -1, $a)>;
def : Pat<(not i64:$a),           (A2_notp $a)>;
def : Pat<(and i32:$a, (not $b)), (A4_andn $a, $b)>;
def : Pat<(and i64:$a, (not $b)), (A4_andnp $a, $b)>;
def : Pat<(or i32:$a, (not $b)),  (A4_orn $a, $b)>;
def : Pat<(or i64:$a, (not $b)),  (A4_ornp $a, $b)>;

// Shifts

foreach shift = [Called<shl, "S2_asl">, Called<srl, "S2_lsr">, Called<sra, "S2_asr">, Called<rotl, "S6_rol">] in
  foreach type = [i32, i64] in foreach by = !if(!eq(shift.Op, rotl), ["i"], ["i", "r"]) in {
    defvar op = shift.Op;
    defvar name = shift.Name # "_" # by # !if(!eq(type, i32), "_r", "_p");
    defvar shifted = !if(!eq(by, "i"), (op type:$a, imm:$n), (op type:$a, $n));
    defvar amount = !if(!and(!eq(type, i64), !eq(by, "r")), (low_word $n), (same $n));
    defvar alone = ByName<name>.op;
    def : Pat<shifted, (alone $a, amount)>;
    foreach join = [Called<add_node, "_acc">, Called<sub_node, "_nac">, Called<and, "_and">, Called<or, "_or">,
                    Called<xor, "_xacc">, Called<xor, "_xor">] in
      if !exists<Instruction>(name # join.Name) then {
        defvar outer = join.Op;
        defvar joined = ByName<name # join.Name>.op;
        def : Compound<(outer $x, shifted), (joined $x, $a, amount)>;
      }
  }

foreach shift = [Called<shl, "asl">, Called<srl, "lsr">] in {
  defvar op = shift.Op;
  foreach join = [Called<add_node, "addi">, Called<and, "andi">, Called<or, "ori">] in {
    defvar outer = join.Op;
    defvar joined = ByName<"S4_" # join.Name # "_" # shift.Name # "_ri">.op;
    def : Compound<(outer (op i32:$a, imm:$n), imm:$k), (joined $a, $k, $n)>;
  }
}
def : Compound<(add (shl i32:$a, imm:$n), link_address:$at), (S4_addi_asl_ri $a, (extended $at), $n)>;
def : Pat<(shl (i32 imm:$k), $n), (S4_lsli $k, $n)>;

// A shift by a word or more moves only one word.
def past_a_word : ImmLeaf<[(setule 32, $imm), (setult $imm, 64)]>;
def : Legalize<(shl i64:$a, past_a_word:$n), (concat (i32 0), (shl (low_word $a), (low_word (add $n, -32))))>;
def : Legalize<(srl i64:$a, past_a_word:$n), (concat (srl (high_word $a), (low_word (add $n, -32))), (i32 0))>;

foreach type = [i32, i64] in
  def : Legalize<(rotr type:$a, imm:$n), (rotl $a, (modulo_width (neg $n)))>;
// A funnel shift is a shift of a pair.
def : Legalize<(fshl i32:$a, $b, $n), (high_word (shl (i64 (concat $b, $a)), (zext (and $n, 31))))>;
def : Legalize<(fshr i32:$a, $b, $n), (low_word (srl (i64 (concat $b, $a)), (zext (and $n, 31))))>;
def : Pat<(rotl i32:$a, $n), (high_word (i64 (S2_asl_r_p (i64 (concat $a, $a)), (and $n, 31))))>;
def : Pat<(rotr i32:$a, $n), (low_word (i64 (S2_lsr_r_p (i64 (concat $a, $a)), (and $n, 31))))>;

// Bits and fields

def : Pat<(and i32:$a, 0xffff),       (A2_zxth $a)>;
def : Pat<(sra (shl i32:$a, 24), 24), (A2_sxtb $a)>;
def : Pat<(sra (shl i32:$a, 16), 16), (A2_sxth $a)>;
def : Pat<(and (srl i32:$a, imm:$n), low_ones:$ones), (S2_extractu $a, (ctpop $ones), $n)>;
def : Pat<(srl (shl i32:$a, in_range:$up), in_range:$down), (S2_extractu $a, (sub 32, $down), (sub $down, $up)), [(setule $up, $down)]>;
def : Pat<(sra (shl i32:$a, in_range:$up), in_range:$down), (S4_extract $a, (sub 32, $down), (sub $down, $up)), [(setule $up, $down)]>;

def : Pat<(xor i32:$a, power_of_two:$bit), (S2_togglebit_i $a, (cttz $bit))>;
def : Pat<(or i32:$a, (shl 1, $n)),        (S2_setbit_r $a, $n)>;
def : Pat<(xor i32:$a, (shl 1, $n)),       (S2_togglebit_r $a, $n)>;
def : Pat<(and i32:$a, (not (shl 1, $n))), (S2_clrbit_r $a, $n)>;

def : OfOne<i32, ctlz, S2_cl0>;
def : OfOne<i32, cttz, S2_ct0>;
def : OfOne<i32, bswap, A2_swiz>;
def : OfOne<i32, bitreverse, S2_brev>;
def : OfOne<i64, bitreverse, S2_brevp>;
def : Pat<(ctlz i64:$a),  (concat (i32 (S2_cl0p $a)), (i32 0))>;
def : Pat<(cttz i64:$a),  (concat (i32 (S2_ct0p $a)), (i32 0))>;
def : Pat<(ctpop i64:$a), (concat (i32 (S5_popcountp $a)), (i32 0))>;
def : Pat<(ctpop i32:$a), (S5_popcountp (i64 (concat $a, (i32 0))))>;
