// Each instruction is an opcode byte and a literal of one type.
include "prelude.td"

def : Target { let WordSize = 1; }
def : Processor<"floats">;

class Load<string name, int op, NumberType type, int size>
    : Format<"Load", 8>, Instruction<name # " $x", (outs), (ins Literal<type, 0, size>:$x)> { let Inst<7-0> = op; }
def : Load<"half", 1, Half, 2>;
def : Load<"single", 2, Single, 4>;
def : Load<"double", 3, Double, 8>;
