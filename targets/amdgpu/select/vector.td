// What the vector instructions compute, and the patterns that their meanings do not give.

// The encodings that an instruction has on one processor or another. The long ones cost a little more.
class Encodings<string name> {
  list<Instruction> All = !foreach(each, !filter(each, [name # "_e32", name # "_e64", name], !exists<Instruction>(each)),
                                   !cast<Instruction>(each));
}
multiclass Valu<string name, ValueType type, dag value, bit selects = true, list<dag> carry = []> {
  foreach instruction = Encodings<name>.All in
    def : Meaning<instruction, [(set type:$vdst, value)] # carry> {
      let Selects = selects;
      let Cost = !if(!eq(!cast<string>(instruction), name # "_e32"), 16, 17);
    }
}

// A pattern for each encoding of an instruction.
multiclass AlsoSelected<string name, dag from, dag operands, list<dag> when = []> {
  foreach instruction = Encodings<name>.All in def : Pat<from, !setdagop(operands, instruction), when>;
}
// The same, for one whose semantics say all but the type of its result.
multiclass Selected<string name, ValueType type, dag from, dag operands, list<dag> when = []> {
  defm : Valu<name, type, (reading), false>;
  defm : AlsoSelected<name, from, operands, when>;
}

def as_i16 : PatFrag<(ops node:$x), (i16 (extract $x, 0))>;

// On GFX8 and GFX9, a 16-bit instruction that has a 32-bit encoding clears the high half of its register.
multiclass Valu16<string name, dag value, dag pattern = value> {
  let Predicates = [Not<GFX10>] in defm : Valu<name, i32, (zext (i16 value)), false>;
  let Predicates = [GFX10] in defm : Valu<name, i16, value, false>;
  foreach instruction = Encodings<name>.All in {
    def : Pat<(i16 pattern), (instruction $src0, $src1)>;
    def : Pat<(low_16 (word (i16 pattern))), (instruction $src0, $src1)>, UpTo<GFX9>;
  }
}

defm : Valu<"V_MOV_B32", i32, (same $src0), false>;
defm : Valu<"V_MOV_B64", i64, (same $src0), false>;
defm : Valu<"V_READFIRSTLANE_B32", i32, (same $src0), false>;
defm : Valu<"V_BFREV_B32", i32, (bitreverse $src0), false>;
def : Pat<(same imm:$k), (V_MOV_B32_e32 $k), [(setult 1, (size_of $k)), (setule (size_of $k), 32)]>;

// Arithmetic

defm : Valu<"V_ADD_NC_U32", i32, (add $src0, $src1)>;
defm : Valu<"V_SUB_NC_U32", i32, (sub $src0, $src1)>;
defm : Valu<"V_SUBREV_NC_U32", i32, (sub $src1, $src0)>;
defm : Valu<"V_ADD_CO_U32", i32, (add $src0, $src1), false, [(set i1:$sdst, (carries $src0, $src1, (i1 0)))]>;
defm : Valu<"V_SUB_CO_U32", i32, (sub $src0, $src1), false, [(set i1:$sdst, (setult $src0, $src1))]>;
defm : Valu<"V_SUBREV_CO_U32", i32, (sub $src1, $src0), false, [(set i1:$sdst, (setult $src1, $src0))]>;
defm : Valu<"V_ADDC_U32", i32, (add (add $src0, $src1), (zext i1:$src2)), false, [(set i1:$sdst, (carries $src0, $src1, $src2))]>;
defm : Valu<"V_SUBB_U32", i32, (sub (sub $src0, $src1), (zext i1:$src2)), false, [(set i1:$sdst, (borrows $src0, $src1, $src2))]>;
defm : Valu<"V_SUBBREV_U32", i32, (sub (sub $src1, $src0), (zext i1:$src2)), false, [(set i1:$sdst, (borrows $src1, $src0, $src2))]>;
let Predicates = [Not<GFX9>] in {
  def : Pat<(add i32:$a, $b), (V_ADD_CO_U32_e32 $a, $b)>;
  def : Pat<(sub i32:$a, $b), (V_SUB_CO_U32_e32 $a, $b)>;
  def : Pat<(sub i32:$a, $b), (V_SUBREV_CO_U32_e32 $b, $a)>;
}
def : Pat<(add i32:$a, (select $c, 1, 0)), (V_ADDC_U32_e64 0, $a, $c)>;
def : Pat<(add (add i32:$a, $b), (select $c, 1, 0)), (V_ADDC_U32_e64 $a, $b, $c)>;
def : Pat<(sub i32:$a, (select $c, 1, 0)), (V_SUBB_U32_e64 $a, 0, $c)>;
def : Pat<(add i32:$a, (select $c, -1, 0)), (V_SUBB_U32_e64 $a, 0, $c)>;
def : Pat<(sub i32:$a, (select $c, -1, 0)), (V_ADDC_U32_e64 0, $a, $c)>;

def u24 : PatFrag<(ops node:$x), (and (i32 $x), 0xffffff)>;
def i24 : PatFrag<(ops node:$x), (sra (shl (i32 $x), 8), 8)>;
defm : Valu<"V_MUL_LO_U32", i32, (mul $src0, $src1)>;
defm : Valu<"V_MUL_HI_U32", i32, (mulhu $src0, $src1)>;
defm : Valu<"V_MUL_HI_I32", i32, (mulhs $src0, $src1)>;
defm : Valu<"V_MUL_U32_U24", i32, (mul (u24 $src0), (u24 $src1))>;
defm : Valu<"V_MUL_I32_I24", i32, (mul (i24 $src0), (i24 $src1))>;
defm : Valu<"V_MUL_HI_U32_U24", i32, (mulhu (u24 $src0), (u24 $src1)), false>;
defm : Valu<"V_MUL_HI_I32_I24", i32, (mulhs (i24 $src0), (i24 $src1)), false>;
defm : Valu<"V_MAD_U32_U24", i32, (add (mul (u24 $src0), (u24 $src1)), $src2), false>;
defm : Valu<"V_MAD_I32_I24", i32, (add (mul (i24 $src0), (i24 $src1)), $src2), false>;
def : Pat<(mul i32:$a, $b), (V_MUL_U32_U24_e32 $a, $b), [(is_unsigned $a, 24), (is_unsigned $b, 24)]>;
def : Pat<(mul i32:$a, $b), (V_MUL_I32_I24_e32 $a, $b), [(is_signed $a, 24), (is_signed $b, 24)]>;
def : Pat<(add (mul i32:$a, $b), $c), (V_MAD_U32_U24 $a, $b, $c), [(is_unsigned $a, 24), (is_unsigned $b, 24)]>;
def : Pat<(add (mul i32:$a, $b), $c), (V_MAD_I32_I24 $a, $b, $c), [(is_signed $a, 24), (is_signed $b, 24)]>;
def : Pat<(i16 (extract (mul i32:$a, $b), 0)), (V_MUL_U32_U24_e32 $a, $b)>;

defm : Valu<"V_ADD3_U32", i32, (add (add $src0, $src1), $src2)>;
defm : Valu<"V_XAD_U32", i32, (add (xor $src0, $src1), $src2)>;

foreach row = [["I32", "smin", "smax"], ["U32", "umin", "umax"], ["I16", "smin", "smax"], ["U16", "umin", "umax"]] in {
  defvar type = !cast<ValueType>("i" # !substr(row[0], 1));
  defvar least = !cast<SDNode>(row[1]);
  defvar most = !cast<SDNode>(row[2]);
  foreach gate = [NamedValue<"V_MIN_", (least $src0, $src1)>, NamedValue<"V_MAX_", (most $src0, $src1)>] in
    if !eq(type, i16) then defm : Valu16<gate.Name # row[0], gate.Value>;
    else defm : Valu<gate.Name # row[0], type, gate.Value>;
  defm : Valu<"V_MIN3_" # row[0], type, (least (least $src0, $src1), $src2)>;
  defm : Valu<"V_MAX3_" # row[0], type, (most (most $src0, $src1), $src2)>;
  defm : Valu<"V_MINMAX_" # row[0], type, (most (least $src0, $src1), $src2)>;
  defm : Valu<"V_MAXMIN_" # row[0], type, (least (most $src0, $src1), $src2)>;
  defm : Valu<"V_MED3_" # row[0], type, (most (least $src0, $src1), (least (most $src0, $src1), $src2)), false>;
  defvar median = !cast<Instruction>("V_MED3_" # row[0]);
  defvar ordered = [(seteq (least $low, $high), $low)];
  def : Pat<(least (most type:$a, imm:$low), imm:$high), (median $a, $low, $high), ordered>;
  def : Pat<(most (least type:$a, imm:$high), imm:$low), (median $a, $low, $high), ordered>;
}

// Logic, shifts and bit fields

defm : Valu<"V_AND_B32", i32, (and $src0, $src1)>;
defm : Valu<"V_OR_B32", i32, (or $src0, $src1)>;
defm : Valu<"V_XOR_B32", i32, (xor $src0, $src1)>;
defm : Valu<"V_XNOR_B32", i32, (not (xor $src0, $src1))>;
defm : Valu<"V_NOT_B32", i32, (not $src0)>;
defm : Valu<"V_OR3_B32", i32, (or (or $src0, $src1), $src2)>;
defm : Valu<"V_XOR3_B32", i32, (xor (xor $src0, $src1), $src2)>;
defm : Valu<"V_AND_OR_B32", i32, (or (and $src0, $src1), $src2)>;
defm : Valu<"V_BFI_B32", i32, (or (and $src0, $src1), (and (not $src0), $src2))>;
def : Pat<(xor (and (xor i32:$a, $b), $mask), $b), (V_BFI_B32 $mask, $a, $b)>;
def : Pat<(or (and i32:$a, imm:$mask), (and $b, imm:$rest)), (V_BFI_B32 $mask, $a, $b), [(seteq (not $mask), $rest)]>;
def : Pat<(and (not i32:$mask), $a), (V_BFI_B32 $mask, 0, $a)>;
def : Pat<(or (not i32:$mask), $a), (V_BFI_B32 $mask, $a, -1)>;
def : Pat<(not (or i32:$a, $b)), (V_BFI_B32 $a, 0, (not $b))>;

def five_bits : PatFrag<(ops node:$n), (and (i32 $n), 31)>;
def masked_amount : PatFrag<(ops node:$n), (and $n, imm:$mask), [(seteq (and $mask, 31), 31)]>;
def amount : PatFrags<(ops node:$n), [(same $n), (masked_amount $n)]>;
foreach row = [["LSHL", "B", "shl"], ["LSHR", "B", "srl"], ["ASHR", "I", "sra"]] in {
  defvar op = !cast<SDNode>(row[2]);
  defvar plain = "V_" # row[0] # "_" # row[1];
  defvar reversed = "V_" # row[0] # "REV_" # row[1];
  defm : Valu<plain # 32, i32, (op $src0, (five_bits $src1)), false>;
  defm : Valu<plain # 64, i64, (op $src0, (zext (and i32:$src1, 63))), false>;
  defm : Valu16<reversed # 16, (op $src1, (and $src0, 15)), (op $src1, $src0)>;
  defm : Valu<reversed # 32, i32, (op $src1, (five_bits $src0)), false>;
  defm : Valu<reversed # 64, i64, (op $src1, (zext (and i32:$src0, 63))), false>;
  defm : Valu<"V_PK_" # !substr(reversed, 2) # 16, v2i16, (op $src1, (and $src0, 15)), false>;

  def : Pat<(op i32:$a, (amount $n)), (!cast<Instruction>(plain # "32_e32") $a, $n)>;
  foreach each = Encodings<reversed # 32>.All in def : Pat<(op i32:$a, (amount $n)), (each $n, $a)>;
  def : Pat<(op v2i16:$a, $n), (!cast<Instruction>("V_PK_" # !substr(reversed, 2) # 16) $n, $a)>;
  foreach source = [(op i64:$a, $n), (op i64:$a, (and $n, 63))] in {
    def : Pat<source, (!cast<Instruction>(plain # 64) $a, (lo $n))>;
    foreach each = Encodings<reversed # 64>.All in def : Pat<source, (each (lo $n), $a)>;
  }
}
defm : Valu<"V_LSHL_ADD_U32", i32, (add (shl $src0, (five_bits $src1)), $src2), false>;
defm : Valu<"V_LSHL_OR_B32", i32, (or (shl $src0, (five_bits $src1)), $src2), false>;
defm : Valu<"V_ADD_LSHL_U32", i32, (shl (add $src0, $src1), (five_bits $src2)), false>;
def : Pat<(add (shl i32:$a, (amount $n)), $b), (V_LSHL_ADD_U32 $a, $n, $b)>;
def : Pat<(or (shl i32:$a, (amount $n)), $b), (V_LSHL_OR_B32 $a, $n, $b)>;
def : Pat<(shl (add i32:$a, $b), (amount $n)), (V_ADD_LSHL_U32 $a, $b, $n)>;

defm : Valu<"V_BFE_U32", i32, (unsigned_field $src0, (five_bits $src1), (five_bits $src2)), false>;
defm : Valu<"V_BFE_I32", i32, (signed_field $src0, (five_bits $src1), (five_bits $src2)), false>;
defm : Valu<"V_ALIGNBIT_B32", i32, (lo (srl (i64 (concat i32:$src1, i32:$src0)), (zext (and i16:$src2, 31)))), false>;
def : Pat<(or (srl i32:$a, in_half:$n), (shl $b, in_half:$m)), (V_ALIGNBIT_B32 $b, $a, $n), [(seteq (add $n, $m), 32)]>,
      Before<GFX11>;

// Each byte of the selector picks one of the eight bytes of the sources. From 8 up it picks the sign of one of their four
// halves, and from 12 up it gives zeros or ones.
class PickedByte<int index> {
  defvar selector = (i8 (extract i32:$src2, !mul(index, 8)));
  defvar sources = (i64 (concat i32:$src1, i32:$src0));
  defvar byte = (i8 (extract (srl sources, (shl (zext (and selector, 7)), 3)), 0));
  defvar sign = (i1 (extract (srl sources, (or (shl (zext (and selector, 3)), 4), 15)), 0));
  dag Value = (select (setult selector, 8), byte, (sext (i1 (select (setult selector, 12), sign, (setult 12, selector)))));
}
defm : Valu<"V_PERM_B32", i32, !dag(concat, !foreach(i, !range(4), PickedByte<i>.Value), ?), false>;
def : Pat<(or (low_16 $a), (shl $b, 16)), (V_PERM_B32 $b, $a, (i32 0x05040100))>;
def : Pat<(or (srl i32:$a, 16), (high_16 $b)), (V_PERM_B32 $b, $a, (i32 0x07060302))>;

// 16 bits

defm : Valu16<"V_ADD_U16", (add $src0, $src1)>;
defm : Valu16<"V_SUB_U16", (sub $src0, $src1)>;
defm : Valu16<"V_SUBREV_U16", (sub $src1, $src0)>;
defm : Valu16<"V_MUL_LO_U16", (mul $src0, $src1)>;
foreach gate = [NamedValue<"ADD", (add $a, $b)>, NamedValue<"SUB", (sub $a, $b)>] in
  def : Pat<(low_16 gate.Value), (!cast<Instruction>("V_" # gate.Name # "_U16_e32") (as_i16 $a), (as_i16 $b))>;
def : Pat<(low_16 (shl $a, in_half:$n)), (V_LSHLREV_B16_e32 (as_i16 $n), (as_i16 $a)), [(setult $n, 16)]>;
defm : Valu<"V_MAD_LEGACY_U16", i32, (zext (i16 (add (mul $src0, $src1), $src2))), false>;
defm : Valu<"V_MAD_U16", i16, (add (mul $src0, $src1), $src2), false>;
def : Pat<(i16 (extract (add (word (mul i16:$a, $b)), $c), 0)), (V_MAD_U16 $a, $b, (as_i16 $c))>;

// Pairs of 16 bits. Even for uniform values, these are shorter than taking the pair apart.

defm : Valu<"V_PK_SUB_I16", v2i16, (sub $src0, $src1), false>;
foreach gate = [NamedValue<"ADD_U16", (add $src0, $src1)>,  NamedValue<"SUB_U16", (sub $src0, $src1)>,
                NamedValue<"MUL_LO_U16", (mul $src0, $src1)>,
                NamedValue<"MIN_I16", (smin $src0, $src1)>, NamedValue<"MAX_I16", (smax $src0, $src1)>,
                NamedValue<"MIN_U16", (umin $src0, $src1)>, NamedValue<"MAX_U16", (umax $src0, $src1)>] in {
  defm : Valu<"V_PK_" # gate.Name, v2i16, gate.Value, false>;
  def : Pat<(v2i16 gate.Value), (!cast<Instruction>("V_PK_" # gate.Name) $src0, $src1)>;
}
defm : Valu<"V_PK_MAD_U16", v2i16, (add (mul $src0, $src1), $src2), false>;
def : Pat<(add (mul v2i16:$a, $b), $c), (V_PK_MAD_U16 $a, $b, $c)>;

// Comparison and choice

foreach type = [i16, i32, i64] in {
  defvar unsigned = Relations<type, "U", "NE">;
  defvar signed = Relations<type, "I", "NE">;
  foreach test = unsigned.Equal # unsigned.Less # unsigned.Greater # signed.Less # signed.Greater in
    defm : Valu<"V_CMP_" # test.Name, i1, test.Value>;
}
defm : Valu<"V_CNDMASK_B32", i32, (select i1:$src2, $src1, $src0)>;
