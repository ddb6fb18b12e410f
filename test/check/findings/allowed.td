include "head.inc"
def : Allow<["unassigned-bits"]>;

def HOLES : Format<"Holes", 16>, Instruction<"holes"> { let Inst<7-4> = 0; }
def A : F<1>, Instruction<"a $x", (outs), (ins Reg:$x)>;
def B : F<1>, Instruction<"a $x", (outs), (ins Reg:$x)>, Allow<["decoding-conflict", "ambiguous-syntax"]>;
def STRAY : F<2>, Instruction<"stray">, Allow<["unbound-field"]>;
def DOLLAR : F<3>, Instruction<"dollar $sp", (outs), (ins 0:$x)>, Allow<["unknown-operand"]>;
def LOST : F<4>, Instruction<"lost $x", (outs), (ins Unsigned<5>:$x)>, Allow<["unencoded-operand"]>;
def CUT : F<5>, Instruction<"cut", (outs), (ins 17:$x)>, Allow<["truncated-value"]>;
def TWICE : F<6>, Instruction<"twice">, Allow<["overlapping-let"]> { let Inst<3-0> = 1; let Inst<0> = 0; }
