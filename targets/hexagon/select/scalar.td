// Enough scalar arithmetic for addresses, shift amounts and splats. The high bits of a narrow value are undefined.

def extended : NodeHook<"./hooks.ts", "extended">;  // A constant, as the text that asks for an extender.
def : Definition<(extended $c), (same $c)>;

def : Pat<(i32 imm:$c), (A2_tfrsi (extended $c))> { let Cost = 1; }
def : Pat<(add i32:$a, imm:$c), (A2_addi $a, (extended $c))> { let Cost = 1; }

foreach type = [i8, i16, i32] in {
  def : Pat<(type imm:$c), (A2_tfrsi $c)>;
  def : Pat<(type (add $a, $b)), (A2_add $a, $b)>;
  def : Pat<(type (add $a, imm:$c)), (A2_addi $a, $c)>;
  def : Pat<(type (sub $a, $b)), (A2_sub $a, $b)>;
  def : Pat<(type (mul $a, $b)), (M2_mpyi $a, $b)>;
  def : Pat<(type (and $a, $b)), (A2_and $a, $b)>;
  def : Pat<(type (or $a, $b)), (A2_or $a, $b)>;
  def : Pat<(type (xor $a, $b)), (A2_xor $a, $b)>;
  def : Pat<(type (shl $a, imm:$c)), (S2_asl_i_r $a, $c)>;
}
def : Pat<(srl i32:$a, imm:$c), (S2_lsr_i_r $a, $c)>;
def : Pat<(sra i32:$a, imm:$c), (S2_asr_i_r $a, $c)>;

foreach type = [i16, i32] in {
  def : Pat<(type (zext i8:$a)), (A2_andir $a, 255)>;
  def : Pat<(type (sext i8:$a)), (A2_sxtb $a)>;
}
def : Pat<(i32 (zext i16:$a)), (A2_zxth $a)>;
def : Pat<(i32 (sext i16:$a)), (A2_sxth $a)>;
