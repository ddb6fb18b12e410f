// What the scalar instructions compute, and the patterns that their meanings do not give.

// Most set scc if their result is not zero. Scalar instructions cost a little less than vector ones.
class Salu<Instruction instruction, ValueType type, dag value, list<dag> flag = [], bit selects = true>
    : Meaning<instruction, [(set type:$sdst, value)] # flag> { let Selects = selects; let Cost = 15; }
class Tested<Instruction instruction, ValueType type, dag value, bit selects = true>
    : Salu<instruction, type, value, [(set SccFlag, (setne (type value), 0))], selects>;
class Stated<Instruction instruction, ValueType type, dag value> : Tested<instruction, type, value, false>;
defvar Overflows = [(set SccFlag, ?)];

def : Salu<S_MOV_B32, i32, (same $src0), [], false>;
def : Salu<S_MOV_B64, i64, (same $src0), [], false>;
def : Salu<S_MOVK_I32, i32, (sext i16:$simm16), [], false>;
def : Salu<S_BREV_B32, i32, (bitreverse $src0), [], false>;
def : Pat<(same imm:$k), (S_MOV_B32 $k), [(setult 1, (size_of $k)), (setule (size_of $k), 32)]>;
def : Pat<(same imm:$k), (S_MOV_B64 $k), [(seteq (size_of $k), 64)]>;

// Arithmetic

def carries : PatFrag<(ops node:$a, node:$b, node:$carry),
    (setne (hi (add (add (i64 (zext (i32 $a))), (zext (i32 $b))), (zext $carry))), 0)>;
def borrows : PatFrag<(ops node:$a, node:$b, node:$borrow),
    (setult (i64 (zext (i32 $a))), (add (zext (i32 $b)), (zext $borrow)))>;

def : Salu<S_ADD_I32, i32, (add $src0, $src1), Overflows>;
def : Salu<S_SUB_I32, i32, (sub $src0, $src1), Overflows>;
def : Salu<S_ADD_U32, i32, (add $src0, $src1), [(set SccFlag, (carries $src0, $src1, (i1 0)))], false>;
def : Salu<S_SUB_U32, i32, (sub $src0, $src1), [(set SccFlag, (setult $src0, $src1))], false>;
def : Salu<S_ADDC_U32, i32, (add (add $src0, $src1), (zext SccFlag)), [(set SccFlag, (carries $src0, $src1, SccFlag))], false>;
def : Salu<S_SUBB_U32, i32, (sub (sub $src0, $src1), (zext SccFlag)), [(set SccFlag, (borrows $src0, $src1, SccFlag))], false>;
def : Salu<S_MUL_I32, i32, (mul $src0, $src1)>;
def : Salu<S_MUL_HI_U32, i32, (mulhu $src0, $src1)>;
def : Salu<S_MUL_HI_I32, i32, (mulhs $src0, $src1)>;
def : Salu<S_ADD_U64, i64, (add $src0, $src1)>;
def : Salu<S_SUB_U64, i64, (sub $src0, $src1)>;
def : Salu<S_MUL_U64, i64, (mul $src0, $src1)>;
def : Salu<S_MIN_I32, i32, (smin $src0, $src1), Overflows>;
def : Salu<S_MIN_U32, i32, (umin $src0, $src1), Overflows>;
def : Salu<S_MAX_I32, i32, (smax $src0, $src1), Overflows>;
def : Salu<S_MAX_U32, i32, (umax $src0, $src1), Overflows>;
def : Tested<S_ABS_I32, i32, (smax $src0, (neg $src0))>;
foreach n = 1...4 in
  def : Salu<!cast<Instruction>("S_LSHL" # n # "_ADD_U32"), i32, (add (shl $src0, n), $src1), Overflows>;
def : Pat<(add i32:$a, (select $c, 1, 0)), (S_ADDC_U32 $a, 0, $c)>;
def : Pat<(add (add i32:$a, $b), (select $c, 1, 0)), (S_ADDC_U32 $a, $b, $c)>;
def : Pat<(sub i32:$a, (select $c, 1, 0)), (S_SUBB_U32 $a, 0, $c)>;
def : Pat<(add i32:$a, (select $c, -1, 0)), (S_SUBB_U32 $a, 0, $c)>;

// Logic and shifts, in both sizes. On masks, the size is the wave's.

class OfSize<string name, ValueType type, string letter = "B"> {
  Instruction Of = !cast<Instruction>(name # "_" # letter # !substr(type.TypeName, 1));
}
defvar Gates = [NamedValue<"S_AND", (and $src0, $src1)>,          NamedValue<"S_NAND", (not (and $src0, $src1))>,
                NamedValue<"S_OR", (or $src0, $src1)>,            NamedValue<"S_NOR", (not (or $src0, $src1))>,
                NamedValue<"S_XOR", (xor $src0, $src1)>,          NamedValue<"S_XNOR", (not (xor $src0, $src1))>,
                NamedValue<"S_ANDN2", (and $src0, (not $src1))>,  NamedValue<"S_ORN2", (or $src0, (not $src1))>];

foreach type = [i32, i64] in {
  defvar wave = !if(!eq(type, i32), Wave32, Wave64);
  defvar last = !if(!eq(type, i32), 31, 63);
  foreach gate = Gates in {
    defvar instruction = OfSize<gate.Name, type>.Of;
    def : Tested<instruction, type, gate.Value>;
    def : Pat<(i1 gate.Value), (instruction $src0, $src1)>, From<wave>;
  }
  def : Tested<OfSize<"S_NOT", type>.Of, type, (not $src0)>;
  def : Pat<(i1 imm:$k), (OfSize<"S_MOV", type>.Of $k)>, From<wave>;
  def : Salu<OfSize<"S_CSELECT", type>.Of, type, (select SccFlag, $src0, $src1)>;

  // A shift reads only the low bits of its amount, so a mask that keeps those is not needed.
  foreach shift = [NamedValue<"S_LSHL", (shl)>, NamedValue<"S_LSHR", (srl)>, NamedValue<"S_ASHR", (sra)>] in {
    defvar op = !getdagop<SDNode>(shift.Value);
    defvar instruction = OfSize<shift.Name, type, !if(!eq(op, sra), "I", "B")>.Of;
    def : Stated<instruction, type, (op $src0, (zext (and i32:$src1, last)))>;
    def : Pat<(op type:$a, $n), (instruction $a, (lo $n))>;
    def : Pat<(op type:$a, (and $n, imm:$mask)), (instruction $a, (lo $n)), [(seteq (and $mask, last), last)]>;
  }
}

// Comparisons. "Greater" is needed only where a constant must come first.

class Relations<ValueType type, string letter, string unequal> {
  defvar less = !if(!eq(letter, "U"), setult, setlt);
  defvar atMost = !if(!eq(letter, "U"), setule, setle);
  defvar suffix = "_" # letter # !substr(type.TypeName, 1);
  list<NamedValue> Equal = [NamedValue<"EQ" # suffix, (seteq type:$src0, $src1)>,
                            NamedValue<unequal # suffix, (setne type:$src0, $src1)>];
  list<NamedValue> Less = [NamedValue<"LT" # suffix, (less type:$src0, $src1)>,
                           NamedValue<"LE" # suffix, (atMost type:$src0, $src1)>];
  list<NamedValue> Greater = [NamedValue<"GT" # suffix, (less type:$src1, $src0)>,
                              NamedValue<"GE" # suffix, (atMost type:$src1, $src0)>];
}
class ScalarTest<string name, dag value, bit selects> : Meaning<!cast<Instruction>(name), [(set SccFlag, value)]> {
  let Selects = selects;
  let Cost = 15;
}
defvar Unsigned32 = Relations<i32, "U", "LG">;
defvar Signed32 = Relations<i32, "I", "LG">;
foreach test = Unsigned32.Equal # Unsigned32.Less # Signed32.Less # Relations<i64, "U", "LG">.Equal in
  def : ScalarTest<"S_CMP_" # test.Name, test.Value, true>;
foreach test = Signed32.Equal # Unsigned32.Greater # Signed32.Greater in
  def : ScalarTest<"S_CMP_" # test.Name, test.Value, false>;

// Bit fields. The scalar unit takes a field's offset from bits 4-0 of one operand, and its width from bits 22-16.

def unsigned_field : PatFrag<(ops node:$x, node:$offset, node:$width),
    (lo (and (zext (srl (i32 $x), $offset)), (i64 (add (shl 1, (zext $width)), -1))))>;
def signed_field : PatFrag<(ops node:$x, node:$offset, node:$width),
    (select (seteq $width, 0), 0, (lo (sra (shl (i64 (sext (sra (i32 $x), $offset))), (zext (and (neg (i32 $width)), 63))),
                                           (zext (and (neg $width), 63)))))>;
def scalar_width : PatFrag<(ops node:$x), (umin (and (srl (i32 $x), 16), 127), 32)>;
def : Stated<S_BFE_U32, i32, (unsigned_field $src0, (and $src1, 31), (scalar_width $src1))>;
def : Stated<S_BFE_I32, i32, (signed_field $src0, (and $src1, 31), (scalar_width $src1))>;
def : Salu<S_SEXT_I32_I8, i32, (sra (shl $src0, 24), 24)>;
def : Salu<S_SEXT_I32_I16, i32, (sra (shl $src0, 16), 16)>;

multiclass BitField<dag from, dag offset, dag width, list<dag> when, string letter> {
  def : Pat<from, (OfSize<"S_BFE", i32, letter>.Of $a, (or offset, (shl width, 16))), when>;
  def : Pat<from, (OfSize<"V_BFE", i32, letter>.Of $a, offset, width), when>;
}
def is_low_mask : PatFrag<(ops node:$x), (and (seteq (and $x, (add $x, 1)), 0), (setlt 0, $x))>;
defm : BitField<(and (srl i32:$a, in_half:$n), imm:$mask), (same $n), (ctpop $mask), [(is_low_mask $mask)], "U">;
defm : BitField<(srl (and i32:$a, imm:$mask), in_half:$n), (same $n), (ctpop (srl $mask, $n)),
                [(is_low_mask (srl $mask, $n))], "U">;
defm : BitField<(srl (shl i32:$a, in_half:$m), in_half:$n), (sub $n, $m), (sub 32, $n), [(setult $m, $n)], "U">;
defm : BitField<(sra (shl i32:$a, in_half:$m), in_half:$n), (sub $n, $m), (sub 32, $n),
                [(setule $m, $n), (setne $n, 0)], "I">;

// Shorter encodings, which other compilers use.

defvar SignedK = (i32 (sext i16:$simm16));
def : Salu<S_ADDK_I32, i32, (add $sdst, SignedK), Overflows, false>;
def : Salu<S_MULK_I32, i32, (mul $sdst, SignedK), [], false>;
def : Salu<S_BITSET0_B32, i32, (and $sdst, (not (shl 1, (and $src0, 31)))), [], false>;
def : Salu<S_BITSET1_B32, i32, (or $sdst, (shl 1, (and $src0, 31))), [], false>;
def : Salu<S_BFM_B32, i32, (shl (add (shl 1, (and $src0, 31)), -1), (and $src1, 31)), [], false>;
foreach relations = [Unsigned32, Signed32] in
  foreach test = relations.Equal # relations.Less # relations.Greater in {
    defvar number = !if(!eq(relations, Signed32), SignedK, (i32 (zext i16:$simm16)));
    defvar comparison = PatFrag<(ops node:$src0, node:$src1), test.Value>;
    def : ScalarTest<"S_CMPK_" # test.Name, (comparison $sdst, number), false>;
  }

// Two halves in one register.

def low_16 : PatFrag<(ops node:$x), (and (i32 $x), 0xffff)>;
def high_16 : PatFrag<(ops node:$x), (and (i32 $x), 0xffff0000)>;
def : Salu<S_PACK_LL_B32_B16, i32, (or (low_16 $src0), (shl $src1, 16))>;
def : Salu<S_PACK_LH_B32_B16, i32, (or (low_16 $src0), (high_16 $src1))>;
def : Salu<S_PACK_HL_B32_B16, i32, (or (srl $src0, 16), (shl $src1, 16))>;
def : Salu<S_PACK_HH_B32_B16, i32, (or (srl $src0, 16), (high_16 $src1))>;
def : Pat<(or i32:$a, (shl $b, 16)), (S_PACK_LL_B32_B16 $a, $b), [(is_unsigned $a, 16)]>;
def : Pat<(or i32:$a, (high_16 $b)), (S_PACK_LH_B32_B16 $a, $b), [(is_unsigned $a, 16)]>;
def : Pat<(or (low_16 $a), $b), (S_PACK_LH_B32_B16 $a, $b), [(seteq (low_16 (known_zeros $b)), 0xffff)]>;
