// Instructions that look like a variable's assignment, or like a label and one.
include "prelude.td"
include "prelude/rows.td"

def : Target { let WordSize = 2; }
def : Processor<"p">;
def R : RegisterFile<"r", 16>;
def General : RegisterClass<(add R)>;
def : Placeholder<"Rn", General, "n", 4>;
def : Placeholder<"Imm", Unsigned<8>, "i", 8>;

def LOAD : Row<"RI", "Rn = Imm",    "0100 nnnn iiii iiii">;
def ACC  : Row<"I",  "acc = Imm",   "0101 0000 iiii iiii">;
def PAIR : Row<"I",  "hi:lo = Imm", "0101 0001 iiii iiii">;
