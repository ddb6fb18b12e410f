include "prelude.td"
def : Target { let WordSize = 1; }
def : Processor<"cpu">;

def Byte : Format<"BYTE", 8>, SharedFormat<0> { bits<4> opcode; bits<4> a; let Inst<7-0> = {opcode, a}; }
def Late : Format<"LATE", 8>, SharedFormat<1> { bits<4> opcode; bits<4> a; let Inst<7-0> = {a, opcode}; }
class Op<int opcode, Format format> : Instruction<NAME # " $a", (outs), (ins Unsigned<4>:$a)>, Family<[opcode], [format]>;

def big : Op<16, Byte>;
def missing : Op<1, Late>;
def stray : Op<2, Byte> { let Rules = [Rule<"no", (equal $a, $b)>]; }
def odd : Op<3, Byte> { let Rules = [Rule<"no", (equal $a)>]; }
