// A corner of SPARC: big-endian, with reserved bits and an instruction that takes priority over another.
include "prelude.td"

def : Target { let BigEndian = true; let Comments = ["!"]; let ElfMachine = 2; }
def : DataDirective<".word", 4>;
def : DataRelocation<4, 3>;
def : RelativeDataRelocation<4, 6>;
def : Processor<"v8">;

def Reg : RegisterClass<(add RegisterFile<"%g", 8, 0>, RegisterFile<"%o", 8, 8>)>;

class Arithmetic<bit immediate> : Format<"F3", 32> {
  bits<5> rd; bits<5> rs1;
  let Inst<31-30> = 2; let Inst<29-25> = rd; let Inst<24-19> = 2; let Inst<18-14> = rs1; let Inst<13> = immediate;
}
class Immediate13 : Arithmetic<1> { bits<13> imm; let Inst<12-0> = imm; }

def OR : Arithmetic<0>, Instruction<"or $rs1, $rs2, $rd", (outs Reg:$rd), (ins Reg:$rs1, Reg:$rs2)> {
  bits<5> rs2; let Inst<12-5> = ?; let Inst<4-0> = rs2;
}
def ORI : Immediate13, Instruction<"or $rs1, $imm, $rd", (outs Reg:$rd), (ins Reg:$rs1, Signed<13>:$imm)>;
def MOV : Immediate13, Instruction<"mov $imm, $rd", (outs Reg:$rd), (ins 0:$rs1, Signed<13>:$imm)> { let Priority = 1; }
