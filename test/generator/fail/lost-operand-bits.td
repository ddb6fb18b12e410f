include "prelude.td"
def : Target;
def : Processor<"p">;

def Reg : RegisterClass<(add RegisterFile<"r", 16>)>;
class F<int op> : Format<"F", 8> { bits<4> x; let Inst<7-3> = op; let Inst<2-0> = x<3-1>; }
def ODD : F<1>, Instruction<"odd $x", (outs), (ins Reg:$x)>;
def NOWHERE : F<2>, Instruction<"nowhere $y", (outs), (ins 0:$x, Reg:$y)>;
def SILENT : F<3>, Instruction<"silent", (outs), (ins Unsigned<4>:$x)>;
def CONSTANT : F<4>, Instruction<"constant", (outs), (ins 1:$x)>;
