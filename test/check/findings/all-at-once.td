include "head.inc"

def A : F<1>, Instruction<"a $x", (outs), (ins Reg:$x)>;
def B : F<1>, Instruction<"b $x", (outs), (ins Reg:$x)>;
def C : F<1>, Instruction<"c", (outs), (ins 9:$x)>;
def WIDE : F<16>, Instruction<"wide", (outs), (ins 0:$x)>;
def STRAY : F<2>, Instruction<"stray">;
def TYPO : F<3>, Instruction<"typo $y", (outs), (ins Reg:$x)>;
def LOST : F<4>, Instruction<"lost $x", (outs), (ins Unsigned<5>:$x)>;
def MISSPELT : F<5>, Instruction<"misspelt", (outs), (ins 0:$x)>, Allow<["unassigned-bit"]>;
