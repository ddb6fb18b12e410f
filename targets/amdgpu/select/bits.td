// Counting and moving bits, and arithmetic that saturates.

class Untested<Instruction instruction> : Salu<instruction, i32, (reading), [], false>;

def : Tested<S_BCNT1_I32_B32, i32, (ctpop $src0)>;
def : Salu<S_BCNT1_I32_B64, i32, (reading), Overflows, false>;
def : Pat<(ctpop i64:$a), (concat (S_BCNT1_I32_B64 $a), (i32 0))>;
def : Pat<(ctpop i64:$a), (concat (add (ctpop (lo $a)), (ctpop (hi $a))), (i32 0))>;
defm : Valu<"V_BCNT_U32_B32", i32, (add (ctpop $src0), $src1)>;
defm : AlsoSelected<"V_BCNT_U32_B32", (ctpop i32:$a), (ops $a, 0)>;

// Where there is no 1 to find, these give -1.
class Search<SDNode op, Instruction scalar, Instruction wide, string vector, PatFrag near, PatFrag far> {
  SDNode Op = op;
  Instruction Scalar = scalar;
  Instruction Wide = wide;
  string Vector = vector;
  PatFrag Near = near;
  PatFrag Far = far;
}
foreach search = [Search<ctlz, S_FLBIT_I32_B32, S_FLBIT_I32_B64, "V_FFBH_U32", hi, lo>,
                  Search<cttz, S_FF1_I32_B32, S_FF1_I32_B64, "V_FFBL_B32", lo, hi>] in {
  defvar op = search.Op;
  defvar wide = search.Wide;
  defvar near = search.Near;
  defvar far = search.Far;
  defvar vector = !cast<Instruction>(search.Vector # "_e32");
  def : Untested<search.Scalar>;
  def : Untested<wide>;
  defm : Valu<search.Vector, i32, (reading), false>;
  foreach find = [search.Scalar, vector] in {
    def : Pat<(op i32:$a), (umin (find $a), 32)>;
    def : Pat<(op i32:$a), (find $a), [(setne $a, 0)]>;
  }
  def : Pat<(op i64:$a), (concat (umin (i32 (wide $a)), 64), (i32 0))>;
  def : Pat<(op i64:$a), (concat (umin (umin (i32 (vector (near $a))), (or (vector (far $a)), 32)), 64), (i32 0))>;
}

def : Pat<(bitreverse i32:$a), (S_BREV_B32 $a)>;
def : Pat<(bitreverse i32:$a), (V_BFREV_B32_e32 $a)>;
def : Pat<(bswap i32:$a), (V_PERM_B32 0, $a, (i32 0x00010203))>;
def : Pat<(bswap i16:$a), (V_PERM_B32 0, $a, (i32 0x0c0c0001))>;

// Rotations and funnel shifts

def : Legalize<(rotr i32:$a, $n), (fshr $a, $a, $n)>;
def : Legalize<(rotl i32:$a, $n), (fshr $a, $a, (neg $n))>;
def : Legalize<(fshl i32:$a, $b, $n), (fshr (srl $a, 1), (fshr $a, $b, 1), (not $n))>;
def : Legalize<(fshl i32:$a, $b, imm:$n), (select (seteq (five_bits $n), 0), $a, (fshr $a, $b, (five_bits (neg $n))))>;
def : Legalize<(fshr i32:$a, $b, imm:$n), (fshr $a, $b, (five_bits $n)), [(setule 32, $n)]>;
def : Rewrite<(fshr $a, $b, 0), (same $b)>;
def : Pat<(fshr i32:$a, $b, (amount $n)), (V_ALIGNBIT_B32 $a, $b, $n)>;
def : Pat<(fshr i32:$a, $b, (amount $n)), (lo (S_LSHR_B64 (i64 (concat $b, $a)), (five_bits $n)))>;
def : Legalize<(rotl i64:$a, imm:$n), (rotr $a, (neg $n))>;
def : Legalize<(rotr i64:$a, imm:$n), (steps
  (seteq (and $n, 32), 0):$isShort,
  (select $isShort, (lo $a), (hi $a)):$low,
  (select $isShort, (hi $a), (lo $a)):$high,
  (concat (fshr $high, $low, (lo $n)), (fshr $low, $high, (lo $n))))>;

// Saturation

class Saturating<SDNode op, list<string> names> { SDNode Op = op; list<string> Names = names; }
defm : Valu<"V_ADD_NC_I32", i32, (add $src0, $src1), false>;
defm : Valu<"V_SUB_NC_I32", i32, (sub $src0, $src1), false>;
foreach row = [Saturating<uaddsat, ["V_ADD_NC_U32", "V_ADD_U16", "V_PK_ADD_U16"]>,
               Saturating<usubsat, ["V_SUB_NC_U32", "V_SUB_U16", "V_PK_SUB_U16"]>,
               Saturating<saddsat, ["V_ADD_NC_I32", "V_ADD_I16", "V_PK_ADD_I16"]>,
               Saturating<ssubsat, ["V_SUB_NC_I32", "V_SUB_I16", "V_PK_SUB_I16"]>] in
  foreach at = 0...2 in foreach name = [row.Names[at], row.Names[at] # "_e64"] in if !exists<Instruction>(name) then {
    defvar op = row.Op;
    defvar type = [i32, i16, v2i16][at];
    defvar instruction = !cast<Instruction>(name);
    def : Pat<(op type:$a, $b), (modified (instruction $a, $b), "clamp")>, From<GFX9>;
  }
