// Toy: a 16-bit processor in two generations. The second has twice the registers, and moves things to fit them.
include "prelude.td"

def : Target { let WordSize = 2; }

def Gen1 : SubtargetFeature<"gen1">;
def Gen2 : SubtargetFeature<"gen2">;
def : Processor<"toy1", [Gen1]>;
def : Processor<"toy2", [Gen2]>;

// Operands

def EightRegisters   : RegisterFile<"r", 8>,  Requires<[Gen1]>;
def SixteenRegisters : RegisterFile<"r", 16>, Requires<[Gen2]>;

def Reg    : RegisterClass<(add EightRegisters, SixteenRegisters)> { let Description = "a register"; }
def Byte   : Signed<8>;
def Branch : Label<Byte, unit = 2, origin = 2>;  // In words, from the next instruction.

// Formats

class Word<string name, bits<4> op> : Format<name, 16> {
  bits<4> dst;
  let Inst<15-12> = op;
  let Inst<11-8>  = dst;
}
class ThreeRegisters<bits<4> op> : Word<"RRR", op> { bits<4> a; bits<4> b; }
class RRR_Gen1<bits<4> op> : ThreeRegisters<op> { let Inst<7-6> = 0; let Inst<5-3> = a<2-0>; let Inst<2-0> = b<2-0>; }
class RRR_Gen2<bits<4> op> : ThreeRegisters<op> { let Inst<7-4> = a; let Inst<3-0> = b; }
class RI<bits<4> op> : Word<"RI", op> { bits<8> imm; let Inst<7-0> = imm; }

// An arithmetic instruction has an opcode per generation, or -1 where it does not exist.
multiclass Arithmetic<string mnemonic, int gen1, int gen2> {
  def "" : Instruction<mnemonic # " $dst, $a, $b", (outs Reg:$dst), (ins Reg:$a, Reg:$b)>;
  defvar instruction = !cast<Instruction>(NAME);
  if !ge(gen1, 0) then def _gen1 : RRR_Gen1<gen1>, EncodingOf<instruction>, Requires<[Gen1]>;
  if !ge(gen2, 0) then def _gen2 : RRR_Gen2<gen2>, EncodingOf<instruction>, Requires<[Gen2]>;
}

// Instructions

//                           toy1 toy2
defm ADD : Arithmetic<"add",  1,   1>;
defm SUB : Arithmetic<"sub",  2,   2>;
defm XOR : Arithmetic<"xor",  3,   4>;
defm MUL : Arithmetic<"mul", -1,   3>;

def LI  : RI<8>, Instruction<"li $dst, $imm",  (outs Reg:$dst), (ins Byte:$imm)>;
def BNZ : RI<9>, Instruction<"bnz $dst, $imm", (outs), (ins Reg:$dst, Branch:$imm)>, Does<[Jumps, Conditionally]>;

def : Renamed<"li", "movi">, Requires<[Gen2]>;
