class Instruction<int opcode> { int Opcode = opcode; }
multiclass Pair { def _a : Instruction<1>; }
def First : Instruction<1>;
def A : Instrution<1> { let Opcode = 2; }
def B : Instruction<opcod = 1>;
def C : Instruction<1> { let Opcod = 2; int x = Frist.Opcode; int y = First.opcode; }
def D { list<int> both = [nope, !ad(1, 2)]; Instruction i = !cast<Instruction>("Firts"); }
defm E : Piar;
defm F : Instruction<1>;
def G : Pair { Instruction i = Instruction; }
