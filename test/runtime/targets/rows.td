// Some of SuperH, which is big-endian, written as algebra.
include "prelude.td"
include "prelude/rows.td"

def : Target { let WordSize = 2; let BigEndian = true; }
def Multiplier : SubtargetFeature<"multiplier">;
def : Processor<"sh1">;
def : Processor<"sh2", [Multiplier]>;

defvar Registers = !foreach(n, !range(16), Register<"r" # n, n>);
def General : RegisterClass<(add Registers)> { let Description = "a register"; }
def Words : Unsigned<4> { let Scale = 4; }

def : Placeholder<"Rn", General, "n", 4> { let IsOutput = true; }
def : Placeholder<"Rm", General, "m", 4>;
def : Placeholder<"s8", Signed<8>, "i", 8>;
def : Placeholder<"u4:2", Words, "d", 4>;
def Offset : Signed<12>;
def : Placeholder<"target", Label<Offset, 2, 4>, "d", 12>;

def MOV  : Row<"RR", "Rn = Rm",            "0110 nnnn mmmm 0011">;
def ADD  : Row<"RR", "Rn = Rn + Rm",       "0011 nnnn mmmm 1100">;
def MOVI : Row<"RI", "Rn = #s8",           "1110 nnnn iiii iiii">;
def LOAD : Row<"RM", "Rn = *(Rm[ + u4:2])", "0101 nnnn mmmm dddd">;
def BRA  : Row<"B",  "goto target",        "1010 dddd dddd dddd">;
def MUL  : Row<"RR", "macl = Rn * Rm",     "0000 nnnn mmmm 0111">, Requires<[Multiplier]>;

def : Spelling<ADD, "Rn += Rm">;
def : Spelling<ADD, "double Rn", "0011 nnnn nnnn 1100">;
