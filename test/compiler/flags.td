// A small processor after OpenRISC. Its comparisons set one flag that only branches read, and it loads no halfwords.
include "prelude.td"
include "prelude/aliases.td"
include "prelude/layout.td"
include "prelude/semantics.td"
include "prelude/compiler.td"
include "prelude/patterns-simplify.td"

def : Target;
def : Processor<"flags">;
def : LoadAddress<0>;

def Reg : RegisterClass<(add RegisterFile<"r", 32>)>;
def S16 : Signed<16>;
def U16 : Unsigned<16> {
  let Relocations = [Fixup<OperandFunction<"hi", "(x >> 16) & 0xffff">>, Fixup<OperandFunction<"lo", "x & 0xffff">>];
}
def To : Label<Signed<26>, unit = 4>;

class RRR<bits<11> op> : Format<"RRR", 32> { bits<5> d; bits<5> a; bits<5> b;  let Inst<31-0> = {0b111000, d, a, b, op}; }
class RRI<bits<6> op>  : Format<"RRI", 32> { bits<5> d; bits<5> a; bits<16> i; let Inst<31-0> = {op, d, a, i}; }
class Far<bits<6> op>  : Format<"FAR", 32> { bits<26> to; let Inst<31-0> = {op, to}; }

def R   : State<"r", 32, 32>;
def F   : State<"f", 1, 1>;
def Mem : Memory<"memory", 32>;
def     : ZeroRegister<"r", 0>;
def     : Machine<i32> { let Start = [(set (R 1), $stack)]; }

def : Selection { let PointerBits = [32]; let WordBits = 32; let SplitsVectors = true; }
def GPR  : RegisterBank<"r", 32> { let HoldsBooleans = true; }
def Test : FlagBank<["f"]>;

def Zero  : FixedRegister<GPR, 0>;
def Sp    : FixedRegister<GPR, 1>;
def Fp    : FixedRegister<GPR, 2>;
def Link  : FixedRegister<GPR, 9>;
def Spare : FixedRegister<GPR, 31>;

// Arithmetic

multiclass Arithmetic<int op, SDNode node> {
  def "" : RRR<op>, Instruction<!tolower(NAME) # " $d, $a, $b", (outs Reg:$d), (ins Reg:$a, Reg:$b)>;
  def : Computes<!cast<Instruction>(NAME), [(set i32:$d, (node $a, $b))]>;
}
defm ADD : Arithmetic<0, add_node>;  defm SUB : Arithmetic<1, sub_node>;  defm MUL : Arithmetic<2, mul>;
defm AND : Arithmetic<3, and>;       defm OR  : Arithmetic<4, or>;        defm XOR : Arithmetic<5, xor>;
defm SLL : Arithmetic<6, shl>;       defm SRL : Arithmetic<7, srl>;       defm SRA : Arithmetic<8, sra>;
defm DIV : Arithmetic<9, sdiv>;      defm DIVU : Arithmetic<10, udiv>;

def ADDI  : RRI<0x27>, Instruction<"addi $d, $a, $i", (outs Reg:$d), (ins Reg:$a, S16:$i)>;
def ORI   : RRI<0x2a>, Instruction<"ori $d, $a, $i",  (outs Reg:$d), (ins Reg:$a, U16:$i)>;
def MOVHI : RRI<0x06>, Instruction<"movhi $d, $i",    (outs Reg:$d), (ins U16:$i, 0:$a)>;
def : Computes<ADDI, [(set i32:$d, (add $a, imm:$i))]>;
def : Computes<ORI,  [(set i32:$d, (or $a, imm:$i))]>;
def : Meaning<MOVHI, [(set i32:$d, (shl imm:$i, 16))]>;

def : Move<GPR, GPR, i32, (ORI $value, 0)>;
def : Pat<(i32 imm:$n), (ADDI (i32 (Zero)), $n)>;
def : Pat<(i32 imm:$n), (ORI (i32 (MOVHI (srl $n, 16))), (and $n, 0xffff))>;
def : Pat<(i32 link_address:$at), (ORI (i32 (MOVHI (spell "hi($)", $at))), (spell "lo($)", $at))>;

// Conditions

multiclass Comparison<int op, SDNode test> {
  def "" : RRR<op>, Instruction<!tolower(NAME) # " $a, $b", (outs), (ins Reg:$a, Reg:$b, 0:$d)>;
  defvar compare = !cast<Instruction>(NAME);
  def : Computes<compare, [(set Test, (test i32:$a, $b))]>;
  def : Pat<(test i32:$a, $b), (branch_select (i1 (compare $a, $b)), 1, 0)>;
}
defm SFEQ : Comparison<16, seteq>;  defm SFLTU : Comparison<17, setult>;
defm SFNE : Comparison<18, setne>;  defm SFLTS : Comparison<19, setlt>;

def : Move<GPR, Test, i1, (SFNE $value, "r0")>;
def : Pat<(and i1:$a, $b), (AND $a, $b)>;
def : Pat<(or  i1:$a, $b), (OR $a, $b)>;
def : Pat<(xor i1:$a, $b), (XOR $a, $b)>;

// Memory

class Load<string name, int op>  : RRI<op>, Instruction<name # " $d, $i($a)", (outs Reg:$d), (ins Reg:$a, S16:$i)>;
class Store<string name, int op> : RRI<op>, Instruction<name # " $i($a), $d", (outs), (ins Reg:$d, Reg:$a, S16:$i)>;
def LWZ : Load<"lwz", 0x21>, Performs<[(set $d, (Mem (add $a, $i)))]>;
def LBZ : Load<"lbz", 0x23>, Performs<[(set $d, (zext (i8 (Mem (add $a, $i)))))]>;
def SW  : Store<"sw", 0x35>, Performs<[(set (Mem (add $a, $i)), $d)]>;
def SB  : Store<"sb", 0x36>, Performs<[(set (i8 (Mem (add $a, $i))), i8:$d)]>;

def address : PatFrags<(ops node:$base, node:$offset), [(add $base, imm:$offset), (same $base)]>;
def aligned : ImmLeaf<[(setule 4, $imm)]>;
def : Pat<(i32 (load (i32 (address $a, $i)), 0, aligned)),    (LWZ $a, $i)>;
def : Pat<(i32 (zextload (i32 (address $a, $i)), 0, imm, 8)), (LBZ $a, $i)>;
def : Pat<(store i32:$d, (i32 (address $a, $i)), 0, aligned), (SW $d, $a, $i)>;
def : Pat<(store i8:$d, (i32 (address $a, $i)), 0, imm),      (SB $d, $a, $i)>;

// Jumps and calls

class Jump<string name, int op> : Far<op>, Instruction<name # " $to", (outs), (ins To:$to)>;
class JumpTo<string name, int op> : RRI<op>, Instruction<name # " $a", (outs), (ins Reg:$a, 0:$d, 0:$i)>;
def J    : Jump<"j", 0>,        Performs<[(jump $to)]>;
def JAL  : Jump<"jal", 1>,      Performs<[(set (R 9), next_pc), (jump $to)]>;
def BNF  : Jump<"bnf", 3>,      Performs<[(when (not F), (jump $to))]>;
def BF   : Jump<"bf", 4>,       Performs<[(when F, (jump $to))]>;
def JR   : JumpTo<"jr", 17>,    Performs<[(jump $a)]>;
def JALR : JumpTo<"jalr", 18>,  Performs<[(set (R 9), next_pc), (jump $a)]>;
def HALT : Far<5>, Instruction<"halt", (outs), (ins 0:$to)>, Performs<[(halt)]>;

def : Meaning<BF>  { let Tied = ["Test"]; }
def : Meaning<BNF> { let Tied = ["Test"]; }
def : OppositeBranches<BF, BNF>;

def : Pat<(br $to),                (J $to)>;
def : Pat<(brcond $c, $to),        (BF $to, $c)>;
def : Pat<(brcond (not $c), $to),  (BNF $to, $c)>;
def : Pat<(call (i32 symbol:$to)), (JAL (spell "$", $to))>;
def : Pat<(call i32:$to),          (JALR $to)>;
def : Pat<(ret),                   (JR (i32 (Link)))>;

def : Frame<Sp, 16, [Spill<GPR, i32>]> { let ReturnAddress = [Link]; let Temporary = Spare; let FramePointer = Fp; }
def : CallingConv<"ccc", [Passing<GPR, !range(3, 9)>], [Passing<GPR, [11, 12]>], [Passing<GPR, !range(3, 9) # !range(11, 20)>]> {
  let Preserved = [Passing<GPR, [2] # !range(20, 31)>];
  let OtherNames = ["fastcc"];
  let StackSlot = 4;
  let VaListSize = 4;
}
def : Expand<(va_start $list, $saved, $stack, $next), (store (select (seteq $saved, $stack), $next, $saved), $list, 0, 4)>;
