include "head.inc"
class One<int op, string text, Operand kind> : F<op>, Instruction<text, (outs), (ins kind:$x)>;
def Low : Unsigned<4> { let Max = 7; }
def Middle : Unsigned<4> { let Min = 6; }
def High : Unsigned<4> { let Min = 8; }

def LOW : One<0, "a $x", Low>;
def MIDDLE : One<1, "a $x", Middle>;
def ANY : One<2, "b [$x]", Reg>;
def LAST : One<3, "B [ $x ]", Names<[Name<"r15", 0>]>>;
def EITHER : One<4, "c $x", OneOf<[Wrapped<"#$value", Low>, Enum<["on"]>]>>;
def HASH : One<5, "c $x", Wrapped<"#$value", Middle>>;

// These share no text, or say which wins.
def SMALL : One<6, "d $x", Low>;
def LARGE : One<7, "d $x", High>;
def NAMED : One<8, "d $x", Reg>;
def FIRST : One<9, "e $x", Reg> { let Priority = 1; }
def SECOND : One<10, "e $x", Reg>;
