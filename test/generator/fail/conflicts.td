include "prelude.td"
def : Target;
def : Processor<"p">;

class F<int op> : Format<"F", 8> { bits<4> x; let Inst<7-4> = op; let Inst<3-0> = x; }
def Low : Unsigned<4> { let Max = 7; }
def High : Unsigned<4> { let Min = 8; }

// These two share an opcode but no operand value.
def LOW : F<1>, Instruction<"low $x", (outs), (ins Low:$x)>;
def HIGH : F<1>, Instruction<"high $x", (outs), (ins High:$x)>;

def NINE : F<1>, Instruction<"nine", (outs), (ins 9:$x)>;
def ANY : F<2>, Instruction<"any $x", (outs), (ins Unsigned<4>:$x)>;
def SOME : F<2>, Instruction<"some $x", (outs), (ins High:$x)>;
