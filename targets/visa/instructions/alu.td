// Arithmetic, logic, moves, compares and addresses.

class SourceList<int count> {
  string Asm = !interleave(!foreach(n, !range(count), "$src" # n), " ");
  dag Fields = !dag(ascend, !listsplat(Source, count), !foreach(n, !range(count), "src" # n));
}
defvar Saturable = (ascend (first $dst), Saturate:$sat, Result:$dst);

// A row has the opcode, the mnemonic and the number of sources.
class Alu<int op, string name, int sources>
    : ValueOp<"$pred " # name # "$sat $exec $dst " # SourceList<sources>.Asm,
              (ascend op, Head, Saturable, SourceList<sources>.Fields)>;

class WithCarry<int op, string name>
    : ValueOp<"$pred " # name # " $exec $dst $carry $src0 $src1",
              (ascend op, Head, Plain<Result>:$dst, Plain<Result>:$carry, Source:$src0, Source:$src1)> {
  let Effects = [Writes<(outs $dst, $carry)>];
}

// The precisions of src1 and src2, the depth of the systolic array, and the repeat count.
def Precision : Suffixes<"a precision such as .s8 or .bf", 8,
                         ["", "u1", "s1", "u2", "s2", "u4", "s4", "u8", "s8", "bf", "hf", "bf8", "tf32"]>;
def Depth : Suffixes<"a depth (.1, .2, .4 or .8)", 8, ["", "1", "2", "", "4", "", "", "", "8"]>;
def Repeats : Unsigned<8> { let Min = 1; let Max = 8; }
def MatrixSource : ByteRecord<"$variable($row,$column)", (ascend GeneralTag, Unmodified, Element, PackedRegion)>;
class Systolic<int op, string name>
    : ValueOp<name # "$precision1$precision2$depth.$repeats $exec $dst $src0 $src1 $src2",
              (ascend op, Exec:$exec, Raw:$dst, Raw:$src0, Raw:$src1, MatrixSource:$src2,
                      Precision:$precision1, Precision:$precision2, Depth:$depth, Repeats:$repeats)>;

let Family = "Arithmetic" in {
  def ADD     : Alu<0x01, "add",     2>;
  def AVG     : Alu<0x02, "avg",     2>;
  def DIV     : Alu<0x03, "div",     2>;
  def DP2     : Alu<0x04, "dp2",     2>;
  def DP3     : Alu<0x05, "dp3",     2>;
  def DP4     : Alu<0x06, "dp4",     2>;
  def DPH     : Alu<0x07, "dph",     2>;
  def EXP     : Alu<0x08, "exp",     1>;
  def FRC     : Alu<0x09, "frc",     1>;
  def LINE    : Alu<0x0a, "line",    2>;
  def LOG     : Alu<0x0b, "log",     1>;
  def MAD     : Alu<0x0c, "mad",     3>;
  def MULH    : Alu<0x0d, "mulh",    2>;
  def LRP     : Alu<0x0e, "lrp",     3>;
  def MOD     : Alu<0x0f, "mod",     2>;
  def MUL     : Alu<0x10, "mul",     2>;
  def POW     : Alu<0x11, "pow",     2>;
  def RNDD    : Alu<0x12, "rndd",    1>;
  def RNDU    : Alu<0x13, "rndu",    1>;
  def RNDE    : Alu<0x14, "rnde",    1>;
  def RNDZ    : Alu<0x15, "rndz",    1>;
  def SAD2    : Alu<0x16, "sad2",    2>;
  def SIN     : Alu<0x17, "sin",     1>;
  def COS     : Alu<0x18, "cos",     1>;
  def SQRT    : Alu<0x19, "sqrt",    1>;
  def RSQRT   : Alu<0x1a, "rsqrt",   1>;
  def INV     : Alu<0x1b, "inv",     1>;
  def LZD     : Alu<0x1f, "lzd",     1>;
  def SAD2ADD : Alu<0x6a, "sad2add", 3>;
  def PLANE   : Alu<0x6b, "plane",   2>;
  def SQRTM   : Alu<0x7e, "sqrtm",   1>;
  def DIVM    : Alu<0x7f, "divm",    2>;
  def DP4A    : Alu<0x82, "dp4a",    3>, Requires<[XeLP]>;
  def ADD3    : Alu<0x84, "add3",    3>, Requires<[XeHPG]>;
  def MADW    : Alu<0x91, "madw",    3>;
  def ADD3O   : Alu<0x92, "add3.o",  3>, Requires<[XeHPG]>, Does<[Writes<(outs $pred)>]>;  // The overflow.
  def ADDC    : WithCarry<0x49, "addc">;
  def SUBB    : WithCarry<0x4a, "subb">;
  def DPAS    : Systolic<0x83, "dpas">, Requires<[XeHPG]>;
  def DPASW   : Systolic<0x1c, "dpasw">, Requires<[OnlyXeHPG]>;
  def SRND    : ValueOp<"srnd$sat $exec $dst $src0 $src1",
                        (ascend 0x1e, Exec:$exec, Saturable, Source:$src0, Source:$src1)>,
                Requires<[XeHPC]>;
}

// Of the logic instructions, only shifts and bfn saturate.
class Bitwise<int op, string name, int sources>
    : ValueOp<"$pred " # name # " $exec $dst " # SourceList<sources>.Asm,
              (ascend op, Head, Plain<Result>:$dst, SourceList<sources>.Fields)>;

def Flags : Plain<PredicateOperand>;
// The same opcodes also work on predicates, but cannot then be predicated.
class FlagLogic<int op, string name>
    : ValueOp<name # " $exec $dst $src0 $src1",
              (ascend op, Exec:$exec, NoPredicate, Flags:$dst, Flags:$src0, Flags:$src1)>;

// A function of three bits, as its truth table in hex.
defvar HexDigits = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "a", "b", "c", "d", "e", "f"];
def TruthTable : Names<!listconcat(
    !foreach(n, !range(16), Name<!strconcat("x", HexDigits[n]), n>),
    !foreach(n, !range(256), Name<!strconcat("x", HexDigits[!srl(n, 4)], HexDigits[!and(n, 15)]), n>))>,
    Sized<8> {
  let Description = "a truth table such as xd8";
}

let Family = "Logic" in {
  def AND   : Bitwise<0x20, "and",   2>;
  def OR    : Bitwise<0x21, "or",    2>;
  def XOR   : Bitwise<0x22, "xor",   2>;
  def NOT   : Bitwise<0x23, "not",   1>;
  def CBIT  : Bitwise<0x27, "cbit",  1>;
  def FBL   : Bitwise<0x2e, "fbl",   1>;
  def FBH   : Bitwise<0x2f, "fbh",   1>;
  def BFE   : Bitwise<0x46, "bfe",   3>;
  def BFI   : Bitwise<0x47, "bfi",   4>;
  def BFREV : Bitwise<0x48, "bfrev", 1>;
  def ROL   : Bitwise<0x80, "rol",   2>, Requires<[XeLP]>;
  def ROR   : Bitwise<0x81, "ror",   2>, Requires<[XeLP]>;

  def SHL   : Alu<0x24, "shl",   2>;
  def SHR   : Alu<0x25, "shr",   2>;
  def ASR   : Alu<0x26, "asr",   2>;
  def BFN   : ValueOp<"$pred bfn.$table$sat $exec $dst $src0 $src1 $src2",
                      (ascend 0x85, Head, Saturable, SourceList<3>.Fields, TruthTable:$table)>, Requires<[XeHPG]>;

  def AND_FLAGS : FlagLogic<0x20, "and">;
  def OR_FLAGS  : FlagLogic<0x21, "or">;
  def XOR_FLAGS : FlagLogic<0x22, "xor">;
  def NOT_FLAGS : ValueOp<"not $exec $dst $src0", (ascend 0x23, Exec:$exec, NoPredicate, Flags:$dst, Flags:$src0)>;
}

class Extreme<string name, int which>
    : ValueOp<name # "$sat $exec $dst $src0 $src1",
              (ascend 0x45, Exec:$exec, which, Saturable, Source:$src0, Source:$src1)>;
class Convert<int op, string name>
    : ValueOp<name # " $exec $dst $src0", (ascend op, Exec:$exec, Plain<GeneralResult>:$dst, DirectSource:$src0)>;

def MoveResult : ByteChoice<[Result, AddressOperand]>;
def MoveSource : ByteChoice<[Source, Plain<AddressOperand>]>;
def StateResult : Plain<ByteChoice<[StateOperand, GeneralResult]>>;
def StateSource : ByteChoice<[Source, Plain<StateOperand>]>;

let Family = "Move" in {
  def MOV : ValueOp<"$pred mov$sat $exec $dst $src0",
                    (ascend 0x29, Head, (first $dst), Saturate:$sat, MoveResult:$dst, MoveSource:$src0)>;
  def MOV_FLAGS : ValueOp<"mov (M1_NM, 1) $dst $src0",
                          (ascend 0x29, OneLane, NoPredicate, Plain<Result>:$dst, Flags:$src0)> {
    let AsmAliases = ["mov (M1, 1) $dst $src0", "mov (1) $dst $src0"];
  }
  def SEL    : Alu<0x2a, "sel", 2>;
  def SETP   : ValueOp<"setp $exec $dst $src0", (ascend 0x2b, Exec:$exec, Flags:$dst, Source:$src0)>;
  def MOVS   : ValueOp<"movs $exec $dst $src0", (ascend 0x2d, Exec:$exec, StateResult:$dst, StateSource:$src0)>;
  def MIN    : Extreme<"min", 0>;
  def MAX    : Extreme<"max", 1>;
  def BF_CVT : Convert<0x88, "bf_cvt">, Requires<[XeHPG]>;
  def FCVT   : Convert<0x1d, "fcvt">, Requires<[XeHPC]>;
}

def Relation : Words<"a relation (eq, ne, gt, ge, lt or le)", 8, ["eq", "ne", "gt", "ge", "lt", "le"]>;
class Compare<ByteOperand result> : ValueOp<"cmp.$relation $exec $dst $src0 $src1",
    (ascend 0x2c, Exec:$exec, Relation:$relation, result:$dst, Source:$src0, Source:$src1)>;

let Family = "Compare" in {
  def CMP_FLAGS : Compare<Flags>;
  def CMP       : Compare<Plain<Result>>;
}

// The address of a variable's byte. The bytes hold it as a row and a column, or as a column of words.
def ByteIndex : Optional<Wrapped<"[$value]", U16>>, Sized<16>;
class AddressOf<dag inst> : ByteRecord<"&$variable$offset", inst> {
  let TextOperands = (ins ByteIndex:$offset);
  let Check = ByteHook<"../checks.ts", "convertAddress">;
}
def GeneralAddress : AddressOf<(ascend GeneralTag, Unmodified, Element, ScalarRegion)>;
def SurfaceAddress : AddressOf<(ascend StateTag, Unmodified, 0, Variable<"surface", 16>:$variable, U8:$column)>;
def SamplerAddress : AddressOf<(ascend StateTag, Unmodified, 1, Variable<"sampler", 16>:$variable, U8:$column)>;
// Where no offset says it: the variable's type is unknown, or the column is past the end of its row.
def ElementAddress : ByteRecord<"&($variable($row,$column))", (ascend GeneralTag, Unmodified, Element, ScalarRegion)>;
def AddressSource : ByteChoice<[Plain<AddressOperand>, GeneralAddress, ElementAddress, SurfaceAddress, SamplerAddress]>;

let Family = "Address" in
def ADDR_ADD : ValueOp<"addr_add $exec $dst $src0 $src1",
                       (ascend 0x28, Exec:$exec, Plain<AddressOperand>:$dst, AddressSource:$src0, DirectSource:$src1)>;
