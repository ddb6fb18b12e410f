// A small machine for testing selection: eight registers, a carry flag and a few instructions.
include "prelude.td"
include "prelude/patterns.td"
include "prelude/patterns-simplify.td"

def : Target;
def Fused : SubtargetFeature<"fused">;
def : Processor<"small1">;
def : Processor<"small2", [Fused]>;

def Registers : RegisterFile<"r", 8>;
def Reg : RegisterClass<(add Registers)>;
def Word : Signed<16>;

class Bits<bits<8> op> : Format<"F", 32> {
  bits<3> d;  bits<3> a;  bits<16> b;
  let Inst<7-0> = op;  let Inst<10-8> = d;  let Inst<13-11> = a;  let Inst<15-14> = 0;  let Inst<31-16> = b;
  let Defaults = (ins 0:$d, 0:$a, 0:$b);
}
class Op<string name, bits<8> op, Operand last = Reg>
    : Bits<op>, Instruction<name # " $d, $a, $b", (outs Reg:$d), (ins Reg:$a, last:$b)>;
def ADD  : Op<"add", 1>;
def ADDI : Op<"addi", 2, Word>;
def ADC  : Op<"adc", 3>;
def XOR  : Op<"xor", 4>;
def MUL  : Op<"mul", 5>;
def SHLI : Op<"shli", 6, Word>;
def MAC  : Op<"mac", 7>, Requires<[Fused]>;
def MOV  : Bits<8>, Instruction<"mov $d, $a", (outs Reg:$d), (ins Reg:$a)>;
def LI   : Bits<9>, Instruction<"li $d, $b", (outs Reg:$d), (ins Word:$b)>;

def : Selection;
def GPR : RegisterBank<"r", 32>;
def Carry : FlagBank<["c"]>;
def : Move<GPR, GPR, i32, (MOV $value)>;
def : CallingConv<"ccc", [Passing<GPR, !range(4)>], [Passing<GPR, !range(2)>], [Passing<GPR, !range(8)>]> {
  let Epilogue = ["ret"];
}

def : Computes<ADD,  [(set i32:$d, (add $a, $b)), (set Carry, (setult (add $a, $b), $a))]>;
def : Computes<ADDI, [(set i32:$d, (add $a, imm:$b))]>;
def : Meaning<ADC,  [(set i32:$d, (add (add $a, $b), (zext Carry)))]>;
def : Computes<XOR,  [(set i32:$d, (xor $a, $b))]>;
def : Computes<MUL,  [(set i32:$d, (mul $a, $b))]>;
def : Computes<SHLI, [(set i32:$d, (shl $a, imm:$b))]>;
def : Computes<MAC,  [(set i32:$d, (add (mul $a, $b), $d))]>;
def : Meaning<MOV,  [(set i32:$d, $a)]>;
def : Computes<LI,   [(set i32:$d, imm:$b)]>;

def low  : PatFrag<(ops node:$x), (i32 (extract $x, 0))>;
def high : PatFrag<(ops node:$x), (i32 (extract $x, 32))>;
def : Pat<(add i64:$a, $b), (concat (ADD (low $a), (low $b)):$sum, (ADC (high $a), (high $b), (output $sum, 1)))>;
