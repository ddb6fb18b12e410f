// What toy2 needs to run C: a few more instructions, a stack, and patterns for branches and calls.
// To use it, add to toy.td, after semantics.td: include "compiler.td"
include "prelude/compiler.td"

// Instructions

class RRI<bits<4> op> : Word<"RRI", op> { bits<4> a; bits<4> offset; let Inst<7-4> = a; let Inst<3-0> = offset; }
class Long<bits<4> op> : Format<"LONG", 16> { bits<12> to; let Inst<15-12> = op; let Inst<11-0> = to; }
class Bare<bits<16> word> : Format<"BARE", 16> { let Inst<15-0> = word; }

def Offset : Unsigned<4> { let Scale = 2; }
def Far    : Label<Signed<12>, unit = 2, origin = 2>;

let Predicates = [Gen2] in {
  def SLT  : RRR_Gen2<6>, Instruction<"slt $dst, $a, $b", (outs Reg:$dst), (ins Reg:$a, Reg:$b)>;
  def LD   : RRI<11>,  Instruction<"ld $dst, $offset($a)", (outs Reg:$dst), (ins Reg:$a, Offset:$offset)>, Does<[ReadsMemory]>;
  def ST   : RRI<12>,  Instruction<"st $dst, $offset($a)", (outs), (ins Reg:$dst, Reg:$a, Offset:$offset)>, Does<[WritesMemory]>;
  def BZ   : RI<7>,    Instruction<"bz $dst, $imm", (outs), (ins Reg:$dst, Branch:$imm)>, Does<[Jumps, Conditionally]>;
  def JMP  : Long<13>, Instruction<"jmp $to",  (outs), (ins Far:$to)>, Does<[Jumps]>;
  def CALL : Long<14>, Instruction<"call $to", (outs), (ins Far:$to)>, Does<[Calls]>;
  def RET  : Bare<0xf000>, Instruction<"ret">,  Does<[Returns]>;
  def HALT : Bare<0xf001>, Instruction<"halt">, Does<[Halts]>;
}

def : Semantics<[SLT],  [(set $dst, (zext (setlt $a, $b)))]>;
def : Semantics<[LD],   [(set $dst, (Mem (add $a, $offset)))]>;
def : Semantics<[ST],   [(set (Mem (add $a, $offset)), $dst)]>;
def : Semantics<[BZ],   [(when (seteq $dst, 0), (jump $imm))]>;
def : Semantics<[JMP],  [(jump $to)]>;
def : Semantics<[CALL], [(set (R 15), next_pc), (jump $to)]>;
def : Semantics<[RET],  [(jump (R 15))]>;
def : Semantics<[HALT], [(halt)]>;

// The stack. Offsets that do not fit in an instruction are worked out in Spare.

def Spare : FixedRegister<Words, 13>;
def Sp    : FixedRegister<Words, 14>;
def Link  : FixedRegister<Words, 15>;

def : Frame<Sp, 2, [Spill<Words, i16>]>, Requires<[Gen2]> { let ReturnAddress = [Link]; let Temporary = Spare; }

// Patterns

def : Pat<(setlt i16:$a, $b), (SLT $a, $b)>;

// The 0 is an address space, and the 2 an alignment.
def address : PatFrags<(ops node:$base, node:$offset), [(add $base, imm:$offset), (same $base)]>;
def : Pat<(i16 (load (i16 (address $base, $offset)), 0, 2)),        (LD $base, $offset)>;
def : Pat<(store i16:$value, (i16 (address $base, $offset)), 0, 2), (ST $value, $base, $offset)>;

def : Pat<(br $to),                (JMP $to)>;
def : Pat<(brcond $c, $to),        (BNZ $c, $to)>;
def : Pat<(call (i16 symbol:$to)), (CALL (spell "$", $to))>;
def : Pat<(ret),                   (RET)>;
def : OppositeBranches<BNZ, BZ>;
