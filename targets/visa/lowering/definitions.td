// What vISA's and G4's ALU instructions leave in one lane of dwords, for `tdgen check` to hold the rules against.
// Regions and types are not stated. What is done to floats is only named, so it must be done to the same operands.

defvar A = (held $a);
defvar B = (held $b);
defvar C = (held $c);
defvar Sources = [(ops), (ops $a), (ops $a, $b), (ops $a, $b, $c), (ops $a, $b, $c, $d)];

// The lowest bit of an execution size, a predicate or a .sat says whether it holds for the lane.
def holds : PatFrag<(ops node:$x), (i1 (extract $x, 0))>;
defvar Enabled = (and (holds $exec), (holds $pred));
class Saturated<dag value> { dag Value = (select (holds $sat), (named "saturate", value), value); }

// The words of the rules

def : Definition<(steps $a), (same $a)>;
def : Definition<(steps $a, $b), (same $b)>;
def : Definition<(temporary $lanes, $type), (scratch)>;
def : Definition<(accumulator $type), (scratch "acc0")>;
def : Definition<(null $type), (scratch "null")>;
def : Definition<(option $name), (same $name)>;
def : Definition<(condition $relation), (same $relation)>;
def : Definition<(choose $guard, $a, $b), (select (holds $guard), $a, $b)>;
def : Definition<(broadcast $a), (same $a)>;  // It is used only where there is one lane.
def : Definition<(retype $type, $a), (same $a)>;
def : Guarantee<(has_type $a, $type)>;
def : Guarantee<(has_type $a, $type, $second, $third)>;
foreach op = [unnegated, widened] in def : Definition<(op $exec, $a), (assuming (holds $exec), $a)>;

// vISA

class Saturating<ByteInstruction op, int sources, dag value>
    : Definition<!con((op $pred, $sat, $exec, $dst), !setdagop(Sources[sources], op)),
                 (assign $dst, Saturated<value>.Value, Enabled)>;
class Wrapping<ByteInstruction op, int sources, dag value>
    : Definition<!con((op $pred, $exec, $dst), !setdagop(Sources[sources], op)), (assign $dst, value, Enabled)>;

def amount : PatFrag<(ops node:$n), (and (i32 $n), 31)>;
def ones   : PatFrag<(ops node:$n), (sub (shl 1, (amount $n)), 1)>;

def : Saturating<MOV,  1, A>;
def : Saturating<ADD,  2, (add A, B)>;
def : Saturating<ADD3, 3, (add (add A, B), C)>;
def : Saturating<AVG,  2, (i32 (extract (add (add (i64 (sext A)), (sext B)), 1), 1))>;
def : Saturating<MUL,  2, (mul A, B)>;
def : Saturating<MULH, 2, (mulhs A, B)>;
def : Saturating<MAD,  3, (add (mul A, B), C)>;
def : Saturating<DIV,  2, (select (seteq B, 0), -1, (sdiv A, B))>;
def : Saturating<MOD,  2, (select (seteq B, 0), A, (srem A, B))>;
def : Saturating<SHL,  2, (shl A, (amount B))>;
def : Saturating<SHR,  2, (srl A, (amount B))>;
def : Saturating<ASR,  2, (sra A, (amount B))>;
def : Saturating<LZD,  1, (ctlz A)>;
def : Wrapping<NOT,   1, (not A)>;
def : Wrapping<AND,   2, (and A, B)>;
def : Wrapping<OR,    2, (or A, B)>;
def : Wrapping<XOR,   2, (xor A, B)>;
def : Wrapping<ROL,   2, (rotl A, B)>;
def : Wrapping<ROR,   2, (rotr A, B)>;
def : Wrapping<CBIT,  1, (ctpop A)>;
def : Wrapping<BFREV, 1, (bitreverse A)>;
def : Wrapping<FBL,   1, (select (seteq A, 0), -1, (cttz A))>;
def : Wrapping<FBH,   1, (select (seteq A, 0), -1, (ctlz A))>;
def : Wrapping<BFE,   3, (and (srl C, (amount B)), (ones A))>;

class OfFlags<ByteInstruction op, int sources, dag value>
    : Definition<!con((op $exec, $dst), !setdagop(Sources[sources], op)), (assign $dst, value, (holds $exec))>;
def : OfFlags<NOT_FLAGS, 1, (not A)>;
def : OfFlags<AND_FLAGS, 2, (and A, B)>;
def : OfFlags<OR_FLAGS,  2, (or A, B)>;
def : OfFlags<XOR_FLAGS, 2, (xor A, B)>;

defvar Field = (shl (ones A), (amount B));
defvar Inserted = (or (shl (and C, (ones A)), (amount B)), (and (held $d), (not Field)));
def : Wrapping<BFI, 4, Inserted>;
def : Definition<(insert_bits $pred, $exec, $dst, $a, $b, $c, $d), (assign $dst, Inserted, Enabled)>;

def : Definition<(SEL $pred, $sat, $exec, $dst, $a, $b), (assign $dst, Saturated<(select (holds $pred), A, B)>.Value, (holds $exec))>;
def : Definition<(MIN $sat, $exec, $dst, $a, $b), (assign $dst, Saturated<(smin A, B)>.Value, (holds $exec))>;
def : Definition<(MAX $sat, $exec, $dst, $a, $b), (assign $dst, Saturated<(smax A, B)>.Value, (holds $exec))>;

// Intel's lowering, and so ours, also writes the carry of a lane that the predicate turns off. That case is left out.
class Carrying<ByteInstruction op, SDNode arithmetic>
    : Definition<(op $pred, $exec, $dst, $carry, $a, $b),
                 (steps (assign $dst, (extract (arithmetic (i64 (zext A)), (zext B)):$exact, 0), Enabled),
                        (assign $carry, (zext (i1 (extract $exact, 32))), (assuming (holds $pred), (holds $exec))))>;
def : Carrying<ADDC, add_node>;
def : Carrying<SUBB, sub_node>;

// G4. An instruction may lack its .sat, or its predicate too.

class G4<string opcode, dag operands, dag effect, list<dag> when = []>
    : Definition<!con((g4 $opcode), !setdagop(operands, g4)), effect, [(seteq $opcode, opcode)] # when>;

multiclass G4Alu<string opcode, int sources, dag value> {
  def : G4<opcode, !con((ops $pred, $sat, $exec, $dst), Sources[sources]), (assign $dst, Saturated<value>.Value, Enabled)>;
  def : G4<opcode, !con((ops $pred, $exec, $dst), Sources[sources]), (assign $dst, value, Enabled)>;
  def : G4<opcode, !con((ops $exec, $dst), Sources[sources]), (assign $dst, value, (holds $exec))>;
}

defm : G4Alu<"mov",        1, A>;
defm : G4Alu<"add",        2, (add A, B)>;
defm : G4Alu<"add3",       3, (add A, (add B, C))>;
defm : G4Alu<"avg",        2, (sub (or A, B), (sra (xor A, B), 1))>;
defm : G4Alu<"mul",        2, (mul A, B)>;
defm : G4Alu<"mulh",       2, (mulhs A, B)>;
defm : G4Alu<"pseudo_mad", 3, (add (mul A, B), C)>;
defm : G4Alu<"math.quot",  2, (select (seteq B, 0), -1, (sdiv A, B))>;
defm : G4Alu<"math.rem",   2, (select (seteq B, 0), A, (srem A, B))>;
defm : G4Alu<"shl",        2, (shl A, (amount B))>;
defm : G4Alu<"shr",        2, (srl A, (amount B))>;
defm : G4Alu<"asr",        2, (sra A, (amount B))>;
defm : G4Alu<"lzd",        1, (ctlz A)>;
defm : G4Alu<"not",        1, (not A)>;
defm : G4Alu<"and",        2, (and A, B)>;
defm : G4Alu<"or",         2, (or A, B)>;
defm : G4Alu<"xor",        2, (xor A, B)>;
defm : G4Alu<"pseudo_not", 1, (not A)>;
defm : G4Alu<"pseudo_and", 2, (and A, B)>;
defm : G4Alu<"pseudo_or",  2, (or A, B)>;
defm : G4Alu<"pseudo_xor", 2, (xor A, B)>;
defm : G4Alu<"rol",        2, (rotl A, B)>;
defm : G4Alu<"ror",        2, (rotr A, B)>;
defm : G4Alu<"cbit",       1, (ctpop A)>;
defm : G4Alu<"bfrev",      1, (bitreverse A)>;
defm : G4Alu<"fbl",        1, (select (seteq A, 0), -1, (cttz A))>;
defm : G4Alu<"fbh",        1, (select (seteq A, 0), -1, (ctlz A))>;
defm : G4Alu<"bfe",        3, (and (srl C, (amount B)), (ones A))>;
defm : G4Alu<"bfi1",       2, (shl (ones A), (amount B))>;
defm : G4Alu<"bfi2",       3, (or (and (shl B, (amount (cttz A))), A), (and C, (not A)))>;

class G4Select<dag condition, list<dag> when = []>
    : G4<"sel", (ops $pred, $sat, $exec, $dst, $a, $b), (assign $dst, Saturated<(select condition, A, B)>.Value, (holds $exec)), when>;
def : G4Select<(setlt A, B), [(seteq $pred, "lt")]>;
def : G4Select<(setle B, A), [(seteq $pred, "ge")]>;
def : G4Select<(holds $pred)>;

class G4Carrying<string opcode, dag value, dag carry>
    : G4<opcode, (ops $option, $pred, $exec, $dst, $a, $b),
         (steps (assign (scratch "acc0"), (zext carry), Enabled), (assign $dst, value, Enabled)), [(seteq $option, "AccWrEn")]>;
def : G4Carrying<"addc", (add A, B), (setult (add A, B), A)>;
def : G4Carrying<"subb", (sub A, B), (setult A, B)>;

// Functions that are only named. G4's math has a second source even where it needs none.

multiclass Alike<ByteInstruction op, string opcode, int sources, int unused = 0> {
  defvar value = !if(!eq(sources, 1), (named opcode, A), (named opcode, A, B, C));
  def  : Saturating<op, sources, value>;
  defm : G4Alu<opcode, !add(sources, unused), value>;
}
defm : Alike<FRC,   "frc",       1>;
defm : Alike<RNDD,  "rndd",      1>;
defm : Alike<RNDE,  "rnde",      1>;
defm : Alike<RNDU,  "rndu",      1>;
defm : Alike<RNDZ,  "rndz",      1>;
defm : Alike<LRP,   "lrp",       3>;
defm : Alike<DP4A,  "dp4a",      3>;
defm : Alike<COS,   "math.cos",  1, 1>;
defm : Alike<EXP,   "math.exp",  1, 1>;
defm : Alike<INV,   "math.inv",  1, 1>;
defm : Alike<LOG,   "math.log",  1, 1>;
defm : Alike<RSQRT, "math.rsq",  1, 1>;
defm : Alike<SIN,   "math.sin",  1, 1>;
defm : Alike<SQRT,  "math.sqrt", 1, 1>;
