include "head.inc"

class Holes<int op> : Format<"Holes", 16> { let Inst<7-4> = op; let Inst<12-9> = 0; }
def A : Holes<1>, Instruction<"a">;
def B : Holes<2>, Instruction<"b">;
def PARTLY : Holes<3>, Instruction<"partly"> { let Inst<15-13, 8> = ?; }
def RESERVED : Holes<4>, Instruction<"reserved"> { let Inst<15-13, 8, 3-0> = ?; }
