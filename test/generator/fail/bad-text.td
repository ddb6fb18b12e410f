include "prelude.td"
def : Target;
def : Processor<"p">;

class F<int op> : Format<"F", 8> { bits<4> value; let Inst<7-4> = op; let Inst<3-0> = value; }
def TYPO : F<1>, Instruction<"typo $valeu", (outs), (ins Unsigned<4>:$value)>;
def MUTE : F<2>, Instruction<"mute", (outs), (ins Unsigned<4>:$value)>;
def LINES : F<3>, Instruction<"two\nlines", (outs), (ins 0:$value)>;
def LONG : F<4>, Instruction<"long", (outs), (ins 0:$value)> { let Inst<8> = 1; }
def BARE : F<5>;
