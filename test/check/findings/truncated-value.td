include "head.inc"

class Low<int op> : Format<"Low", 8> { let Inst<7-4> = 0; let Inst<3-0> = op; }
def BIG : Low<31>, Instruction<"big">;

class Sliced<bits<5> op> : Format<"Sliced", 8> { let Inst<7-4> = 1; let Inst<3-0> = op<3-0>; }
def FITS : Sliced<14>, Instruction<"fits">;
def CUT : Sliced<31>, Instruction<"cut">;

class Split<bits<5> op> : Format<"Split", 8> { let Inst<7> = op<4>; let Inst<6-4> = 2; let Inst<3-0> = op<3-0>; }
def SPLIT : Split<31>, Instruction<"split">;
