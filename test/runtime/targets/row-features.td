// Rows with a rule, other spellings and other names.
include "prelude.td"
include "prelude/rows.td"

def : Target { let WordSize = 2; let BigEndian = true; }
def Newer : SubtargetFeature<"newer">;
def : Processor<"old">;
def : Processor<"new", [Newer]>;

defvar Registers = !foreach(n, !range(16), Register<"r" # n, n>);
def General : RegisterClass<(add Registers)>;
def : Placeholder<"Rn", General, "n", 4> { let IsOutput = true; }
def : Placeholder<"Rm", General, "m", 4>;

def Differ : Rule<"the registers must differ", (not (equal $Rn, $Rm))>;
def MOV : Row<"RR", "mov Rn, Rm", "0011 nnnn mmmm 1100"> { let Rules = [Differ]; let AsmAliases = ["mov Rn"]; }
def NEG : Row<"RR", "Rn = neg(Rm)", "0110 nnnn mmmm 1011">;
def NOT : Row<"RR", "Rn = ~Rm", "0110 nnnn mmmm 0111"> { let Mnemonic = "not"; }

def : Spelling<MOV, "keep Rn", "0011 nnnn nnnn 1100">;
def : MnemonicAlias<"copy", "mov">;
def : Renamed<"neg", "negate">, Requires<[Newer]>;
