include "prelude.td"
def : Target;
def : Processor<"p">;
def Reg : RegisterClass<(add RegisterFile<"r", 16>)>;
class F<int op> : Format<"F", 8> { bits<4> x; let Inst<7-4> = op; let Inst<3-0> = x; }
