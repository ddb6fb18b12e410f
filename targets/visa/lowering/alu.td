// Addresses, arithmetic, compares, logic and moves.

// Addresses

def : Lower<(ADDR_ADD $exec, $dst, (address $variable, $offset), imm:$more),
            (g4 "mov", $exec, $dst, (address $variable, (add $offset, (value_of $more))))>;
def : Lower<(ADDR_ADD $exec, $dst, $a, $b), (g4 "add", $exec, $dst, $a, $b)>;

// Arithmetic

class Unary<ByteInstruction from, string to>
    : Lower<(from $pred, $sat, $exec, $dst, $a), (g4 to, $pred, $sat, $exec, $dst, $a)>;
class Binary<ByteInstruction from, string to, list<dag> when = []>
    : Lower<(from $pred, $sat, $exec, $dst, $a, $b), (g4 to, $pred, $sat, $exec, $dst, $a, $b), when>;
class Ternary<ByteInstruction from, string to>
    : Lower<(from $pred, $sat, $exec, $dst, $a, $b, $c), (g4 to, $pred, $sat, $exec, $dst, $a, $b, $c)>;

def : Unary<FRC, "frc">;
def : Unary<LZD, "lzd">;
def : Unary<RNDD, "rndd">;
def : Unary<RNDE, "rnde">;
def : Unary<RNDU, "rndu">;
def : Unary<RNDZ, "rndz">;
def : Binary<ADD, "add">;
def : Binary<AVG, "avg">;
def : Binary<DP2, "dp2">;
def : Binary<DP3, "dp3">;
def : Binary<DP4, "dp4">;
def : Binary<DPH, "dph">;
def : Binary<LINE, "line">;
def : Binary<MUL, "mul">;
def : Binary<MULH, "mulh">;
def : Binary<PLANE, "pln">;
def : Binary<SAD2, "sad2">;
def : Ternary<ADD3, "add3">;
def : Ternary<DP4A, "dp4a">;
def : Ternary<LRP, "lrp">;
def : Ternary<MAD, "pseudo_mad">;
def : Ternary<SAD2ADD, "pseudo_sada2">;
def : Lower<(MADW $pred, $sat, $exec, $dst, $a, $b, $c),
            (g4 "madw", (option "AccWrEn"), $pred, $sat, $exec, $dst, $a, $b, $c)>;
def : Lower<(SRND $sat, $exec, $dst, $a, $b), (g4 "srnd", $sat, $exec, $dst, $a, $b)>;

def : Lower<(ADD3O (none), $sat, $exec, $dst, $a, $b, $c),
            (refuse "add3.o needs a predicate to write the overflow to")>;
def : Lower<(ADD3O $pred, $sat, $exec, $dst, $a, $b, $c),
            (g4 "add3", (condition "ov", (flag_of $pred)), $sat, $exec, $dst, $a, $b, $c)>;

// The carry or borrow is left in the accumulator.
class ThroughAccumulator<ByteInstruction from, string to>
    : Lower<(from $pred, $exec, $dst, $carry, $a, $b),
            (steps (g4 to, (option "AccWrEn"), $pred, $exec, $dst, $a, $b),
                   (g4 "mov", $exec, $carry, (accumulator $dst)))>;
def : ThroughAccumulator<ADDC, "addc">;
def : ThroughAccumulator<SUBB, "subb">;

// Math. Division, reciprocal and square root of doubles are IEEE routines, and have no rule.

defvar NotDouble = [(not (has_type $dst, "df"))];
defvar FloatResult = [(has_type $dst, "f", "hf")];

class Math<ByteInstruction from, string to, list<dag> when = []>
    : Lower<(from $pred, $sat, $exec, $dst, $a), (g4 to, $pred, $sat, $exec, $dst, $a, (null $a)), when>;
def : Math<COS, "math.cos">;
def : Math<EXP, "math.exp">;
def : Math<INV, "math.inv", NotDouble>;
def : Math<LOG, "math.log">;
def : Math<RSQRT, "math.rsq">;
def : Math<SIN, "math.sin">;
def : Math<SQRT, "math.sqrt", NotDouble>;
def : Binary<MOD, "math.rem">;
def : Binary<DIV, "math.quot", [(not (has_type $dst, "f", "hf", "df"))]>;
def : Binary<DIV, "math.fdiv", FloatResult>, Requires<[Gen9]>;
def : Binary<POW, "math.pow">, Requires<[Gen9]>;

def magnitude : SDNode;  // (magnitude exec, operand)

let Predicates = [XeLP] in {
  // a / b = a * (1 / b)
  def : Lower<(DIV $pred, $sat, (exec $lanes, $first, $all):$exec, $dst, $a, $b),
              (steps (g4 "math.inv", $pred, $exec, (temporary $lanes, (choose (has_type $b, "vf"), "f", $b)):$t, $b,
                         (null $t)),
                     (g4 "mul", $pred, $sat, $exec, $dst, $a, $t)), FloatResult>;

  // a ** b = exp(log(|a|) * b)
  def : Lower<(POW $pred, $sat, (exec $lanes, $first, $all):$exec, $dst, $a, $b),
              (steps (g4 "math.log", $pred, $exec, (temporary $lanes, (choose (has_type $a, "vf"), "f", $a)):$t,
                         (magnitude $exec, $a), (null $t)),
                     (g4 "mul", $pred, $exec, $t, $t, $b),
                     (g4 "math.exp", $pred, $sat, $exec, $dst, $t, (null $t)))>;
}

def : Lower<(magnitude $exec, (reg):$a), (absolute $a)>;
def : Lower<(magnitude $exec, (absolute $a)), (absolute $a)>;
def : Lower<(magnitude $exec, (Float imm:$a)), (immediate "f", (and (value_of $a), 0x7fffffff)),
            [(setlt 0x80000000, (value_of $a)), (setle (value_of $a), 0xff800000)]>;
def : Lower<(magnitude $exec, imm:$a), (steps $a)>;
def : Otherwise<(magnitude (exec $lanes, $first, $all):$exec, $a),
                (steps (g4 "mov", $exec, (temporary $lanes, $a):$t, $a), (absolute $t))>;

// Matrices. On PVC a word is a bfloat when the precision of src2 is bf (9) or bf8 (11). A null src0 has dst's type.

class AsBFloat<dag operand> { dag Value = (choose (has_type operand, "w", "uw"), (retype "bf", operand), operand); }
class Matrix<ByteInstruction from, string to, dag dst, dag src0, list<dag> when = []>
    : Lower<(from $precision1, $precision2, $depth, $repeats, $exec, $dst, $a, $b, $c),
            (g4 (joined to, ".", $depth, "x", $repeats), $exec, (detail "precision1", $precision1),
                (detail "precision2", $precision2), dst, (choose (is_null $a), (null dst), src0), $b, $c), when>;

def : Matrix<DPAS, "dpas", AsBFloat<(same $dst)>.Value, AsBFloat<(same $a)>.Value,
             [(or (seteq (i64 $precision2), 9), (seteq $precision2, 11))]>, Requires<[XeHPC]>;
def : Matrix<DPAS, "dpas", (same $dst), (same $a)>;
def : Matrix<DPASW, "dpasw", (same $dst), (same $a)>;

def : Lower<(BFN $pred, $table, $sat, $exec, $dst, $a, $b, $c),
            (g4 (joined "bfn.", (hex_byte $table)), $pred, $sat, $exec, $dst, $a, $b, $c)>;

// Compares. One that writes a variable needs a flag too, of two words if it reaches past lane 15.

def : Lower<(CMP $relation, (exec i64:$lanes, i64:$first, $all):$exec, $dst, $a, $b),
            (g4 "cmp", (condition $relation, (temporary_flag $lanes, (srl (add (add $first, $lanes), 15), 4))),
                $exec, $dst, $a, $b)>;

class CompareInto<dag type, list<dag> when>
    : Lower<(CMP_FLAGS $relation, (exec $lanes, $first, $all):$exec, $flag, $a, $b),
            (g4 "cmp", (condition $relation, $flag), $exec, (null type), $a, $b), when>;
def : CompareInto<(wider $a, $b), [(has_type $a, "f", "df", "hf", "bf")]>;
def : CompareInto<(same "w"), [(seteq (i64 $lanes), 16)]>;
def : CompareInto<(same "ud"), [(has_type (wider $a, $b), "v", "uv", "vf")]>;
def : CompareInto<(wider $a, $b), []>;

// Logic. A minus on a source would mean "not" here, so a move applies it first. Bit fields take no word immediates.

def unnegated : SDNode;  // (unnegated exec, operand)
def widened   : SDNode;  // The same, for a bit field.

def : Lower<(unnegated (exec $lanes, $first, $all):$exec, (minus $inner):$a),
            (steps (g4 "mov", $exec, (temporary $lanes, $a):$t, $a), $t)>;
def : Otherwise<(unnegated $exec, $a), (steps $a)>;
def : Lower<(widened $exec, (SWord imm:$a)), (immediate "d", (value_of $a))>;
def : Lower<(widened $exec, (UWord imm:$a)), (immediate "ud", (value_of $a))>;
def : Otherwise<(widened $exec, $a), (unnegated $exec, $a)>;

class UnaryLogic<ByteInstruction from, string to, SDNode prepared = unnegated>
    : Lower<(from $pred, $exec, $dst, $a), (g4 to, $pred, $exec, $dst, (prepared $exec, $a))>;
class BinaryLogic<ByteInstruction from, string to>
    : Lower<(from $pred, $exec, $dst, $a, $b),
            (g4 to, $pred, $exec, $dst, (unnegated $exec, $a), (unnegated $exec, $b))>;
class Rotate<ByteInstruction from, string to>
    : Lower<(from $pred, $exec, $dst, $a, $b), (g4 to, $pred, $exec, $dst, $a, $b)>;

def : UnaryLogic<NOT, "not">;
def : UnaryLogic<CBIT, "cbit">;
def : UnaryLogic<FBH, "fbh">;
def : UnaryLogic<FBL, "fbl">;
def : UnaryLogic<BFREV, "bfrev", widened>;
def : BinaryLogic<AND, "and">;
def : BinaryLogic<OR, "or">;
def : BinaryLogic<XOR, "xor">;
def : Binary<ASR, "asr">;
def : Rotate<ROL, "rol">;
def : Rotate<ROR, "ror">;
def : Binary<SHL, "shl">;
def : Binary<SHR, "shr">;

def : Lower<(BFE $pred, $exec, $dst, $a, $b, $c),
            (g4 "bfe", $pred, $exec, $dst, (widened $exec, $a), (widened $exec, $b), (widened $exec, $c))>;

// bfi1 makes the mask, and bfi2 merges under it.
def insert_bits : SDNode;
def : Lower<(BFI $pred, $exec, $dst, $a, $b, $c, $d),
            (insert_bits $pred, $exec, $dst, (widened $exec, $a), (widened $exec, $b), (widened $exec, $c),
                         (widened $exec, $d))>;
def : Lower<(insert_bits $pred, (exec i64:$lanes, $first, $all):$exec, $dst, $a, $b, $c, $d),
            (steps (g4 "bfi1", $pred, $exec, (temporary $lanes, $a):$mask, $a, $b),
                   (g4 "bfi2", $pred, $exec, $dst, (choose (seteq $lanes, 1), (broadcast $mask), $mask), $c, $d))>;

// Flags are words, or dwords for 32 lanes.
class AsFlags<dag operand> { dag Value = (retype (choose (seteq (i64 $lanes), 32), "ud", "uw"), operand); }
defvar FlagsDst = AsFlags<(same $dst)>.Value;
defvar FlagsA = AsFlags<(same $a)>.Value;

class OnFlags<ByteInstruction from, string to>
    : Lower<(from (exec $lanes, $first, $all):$exec, $dst, $a, $b),
            (g4 to, $exec, FlagsDst, FlagsA, AsFlags<(same $b)>.Value)>;
def : OnFlags<AND_FLAGS, "pseudo_and">;
def : OnFlags<OR_FLAGS, "pseudo_or">;
def : OnFlags<XOR_FLAGS, "pseudo_xor">;
def : Lower<(NOT_FLAGS (exec $lanes, $first, $all):$exec, $dst, $a), (g4 "pseudo_not", $exec, FlagsDst, FlagsA)>;

// Moves

def : Unary<MOV, "mov">;
def : Binary<SEL, "sel">;
def : Lower<(MIN $sat, $exec, $dst, $a, $b), (g4 "sel", (condition "lt"), $sat, $exec, $dst, $a, $b)>;
def : Lower<(MAX $sat, $exec, $dst, $a, $b), (g4 "sel", (condition "ge"), $sat, $exec, $dst, $a, $b)>;
def : Lower<(FCVT $exec, $dst, $a), (g4 "fcvt", $exec, $dst, $a)>;
def : Lower<(MOV_FLAGS $dst, $a),
            (g4 "mov", (Uniformly), $dst, (retype (choose (setlt 16, (elements_of $a)), "ud", "uw"), $a))>;

class MoveState<dag matched, dag source, list<dag> when = []>
    : Lower<(MOVS $exec, $dst, matched), (g4 "mov", $exec, (retype "ud", $dst), source), when>;
def : MoveState<(same imm:$a), (same $a)>;
def : MoveState<(same $a), (immediate "ud", (binding_of $a)), [(setle 0, (binding_of $a))]>;
def : MoveState<(same $a), (retype "ud", $a)>;

// The side that is a word or a half is the bfloat.
def : Lower<(BF_CVT $exec, $dst, $a), (g4 "mov", $exec, (retype "bf", $dst), $a), [(has_type $dst, "uw", "hf")]>;
def : Lower<(BF_CVT $exec, $dst, $a), (g4 "mov", $exec, $dst, (retype "bf", $a)),
            [(has_type $a, "uw", "hf"), (not (is_constant $a))]>;
def : Otherwise<(BF_CVT $exec, $dst, $a), (refuse "bf_cvt needs a variable of type uw or hf on one side")>;

// setp takes a flag from each bit of a scalar, or from the low bit of each lane. In CM, one lane is a scalar.

def set_bits : SDNode;
def : Lower<(SETP $exec, $dst, $a), (set_bits $exec, $dst, $a), [(is_scalar $a)]>;
def : Lower<(SETP (exec i64:$lanes, $first, $all):$exec, $dst, $a), (set_bits $exec, $dst, (broadcast $a)),
            [(seteq $lanes, 1), (seteq (attribute "Target"), 0), (not (is_scalar $a))]>;
def : Otherwise<(SETP $exec, $dst, $a),
                (g4 "and", (condition "ne", $dst), $exec, (null "ud"), $a, (immediate "uw", 1))>;

def : Lower<(set_bits (exec $lanes, 16, 1), $dst, $a),
            (choose (seteq (elements_of $dst), 32), (g4 "mov", (Uniformly), (column_at FlagsDst, 1), $a),
                    (refuse "setp with M5_NM writes the upper half of a predicate, which must have 32 elements"))>;
def : Lower<(set_bits (exec $lanes, $first, $all), $dst, $a), (g4 "mov", (Uniformly), FlagsDst, $a)>;
