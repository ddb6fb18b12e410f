include "head.inc"

class Twice<int op> : Format<"Twice", 8> {
  let Inst<3-0> = 1;
  let Inst<4-3> = 3;
  let Inst<7-5> = op;
}
def A : Twice<0>, Instruction<"a">;
def B : Twice<1>, Instruction<"b">;
def Pair : Compound<"pair"> { let Value<1-0> = 1; let Value<1> = 1; }

// None of these loses a value by mistake.
def OVERRIDE : F<4>, Instruction<"override"> { let Inst<3-0> = 2; }
def CLEARED : F<5>, Instruction<"cleared"> { let Inst<3-0> = 0; let Inst<1> = 1; }
def PATTERN : F<0>, Instruction<"pattern $x", (outs), (ins Reg:$x)> { let Inst<7-0> = 0x60; let Inst<3-0> = x; }
