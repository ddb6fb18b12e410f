// The 32-bit instructions.

class Op<string name, bits<7> funct7, bits<3> funct3> : RType<funct7, funct3, 0b0110011>,
    Instruction<name # " $rd, $rs1, $rs2", (outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2)>;

//                    funct7     funct3
def ADD  : Op<"add",  0b0000000, 0b000>;
def SUB  : Op<"sub",  0b0100000, 0b000>;
def SLL  : Op<"sll",  0b0000000, 0b001>;
def SLT  : Op<"slt",  0b0000000, 0b010>;
def SLTU : Op<"sltu", 0b0000000, 0b011>;
def XOR  : Op<"xor",  0b0000000, 0b100>;
def SRL  : Op<"srl",  0b0000000, 0b101>;
def SRA  : Op<"sra",  0b0100000, 0b101>;
def OR   : Op<"or",   0b0000000, 0b110>;
def AND  : Op<"and",  0b0000000, 0b111>;

let Predicates = [M] in {
  def MUL    : Op<"mul",    1, 0b000>;
  def MULH   : Op<"mulh",   1, 0b001>;
  def MULHSU : Op<"mulhsu", 1, 0b010>;
  def MULHU  : Op<"mulhu",  1, 0b011>;
  def DIV    : Op<"div",    1, 0b100>;
  def DIVU   : Op<"divu",   1, 0b101>;
  def REM    : Op<"rem",    1, 0b110>;
  def REMU   : Op<"remu",   1, 0b111>;
}

class OpImm<string name, bits<3> funct3> : IType<funct3, 0b0010011>,
    Instruction<name # " $rd, $rs1, $imm", (outs GPR:$rd), (ins GPR:$rs1, Imm12:$imm)>;

def ADDI  : OpImm<"addi",  0b000>;
def SLTI  : OpImm<"slti",  0b010>;
def SLTIU : OpImm<"sltiu", 0b011>;
def XORI  : OpImm<"xori",  0b100>;
def ORI   : OpImm<"ori",   0b110>;
def ANDI  : OpImm<"andi",  0b111>;

class Shift<string name, bits<7> funct7, bits<3> funct3> : ShiftType<funct7, funct3>,
    Instruction<name # " $rd, $rs1, $imm", (outs GPR:$rd), (ins GPR:$rs1, Imm5:$imm)>;

def SLLI : Shift<"slli", 0b0000000, 0b001>;
def SRLI : Shift<"srli", 0b0000000, 0b101>;
def SRAI : Shift<"srai", 0b0100000, 0b101>;

def LUI   : UType<0b0110111>, Instruction<"lui $rd, $imm",   (outs GPR:$rd), (ins Imm20:$imm)>;
def AUIPC : UType<0b0010111>, Instruction<"auipc $rd, $imm", (outs GPR:$rd), (ins Offset20:$imm)>;

// Memory

class Load<string name, bits<3> funct3> : IType<funct3, 0b0000011>,
    Instruction<name # " $rd, ${imm}($rs1)", (outs GPR:$rd), (ins GPR:$rs1, Imm12:$imm)>, Does<[ReadsMemory]>;
class Store<string name, bits<3> funct3> : SType<funct3>,
    Instruction<name # " $rs2, ${imm}($rs1)", (outs), (ins GPR:$rs2, GPR:$rs1, Offset12:$imm)>, Does<[WritesMemory]>;

def LB  : Load<"lb",  0b000>;
def LH  : Load<"lh",  0b001>;
def LW  : Load<"lw",  0b010>;
def LBU : Load<"lbu", 0b100>;
def LHU : Load<"lhu", 0b101>;
def SB  : Store<"sb", 0b000>;
def SH  : Store<"sh", 0b001>;
def SW  : Store<"sw", 0b010>;

def FENCE     : FenceType, Instruction<"fence $before, $after", (outs), (ins Accesses:$before, Accesses:$after)>;
def FENCE_TSO : Fixed<0x8330000f>, Instruction<"fence.tso">;
def FENCE_I   : Fixed<0x0000100f>, Instruction<"fence.i">;

// Control flow

class Branch<string name, bits<3> funct3> : BType<funct3>,
    Instruction<name # " $rs1, $rs2, $target", (outs), (ins GPR:$rs1, GPR:$rs2, Near:$target)>,
    Does<[Jumps, Conditionally]>;

def BEQ  : Branch<"beq",  0b000>;
def BNE  : Branch<"bne",  0b001>;
def BLT  : Branch<"blt",  0b100>;
def BGE  : Branch<"bge",  0b101>;
def BLTU : Branch<"bltu", 0b110>;
def BGEU : Branch<"bgeu", 0b111>;

// A jump that keeps its return address is a call, and one that goes to the address in ra is a return.
def JAL : JType, Instruction<"jal $rd, $target", (outs GPR:$rd), (ins Far:$target)>,
    Does<[OnlyIf<(equal $rd, 0), [Jumps]>, OnlyIf<(not (equal $rd, 0)), [Calls]>]>;
def JALR : IType<0b000, 0b1100111>, Instruction<"jalr $rd, ${imm}($rs1)", (outs GPR:$rd), (ins GPR:$rs1, Imm12:$imm)>,
    Does<[OnlyIf<(equal $rd, 0), [OnlyIf<(equal $rs1, 1), [Returns]>, OnlyIf<(not (equal $rs1, 1)), [Jumps]>]>,
          OnlyIf<(not (equal $rd, 0)), [Calls]>]>;

// The system

def ECALL  : Fixed<0x00000073>, Instruction<"ecall">;
def EBREAK : Fixed<0x00100073>, Instruction<"ebreak">;
def SRET   : Fixed<0x10200073>, Instruction<"sret">, Does<[Returns]>;
def MRET   : Fixed<0x30200073>, Instruction<"mret">, Does<[Returns]>;
def WFI    : Fixed<0x10500073>, Instruction<"wfi">;
def UNIMP  : Fixed<0xc0001073>, Instruction<"unimp">, Does<[Halts]> { let Priority = 1; }

class Control<string name, bits<3> funct3, Operand source> : IType<funct3, 0b1110011>,
    Instruction<name # " $rd, $imm, $rs1", (outs GPR:$rd), (ins CSR:$imm, source:$rs1)>;

def CSRRW  : Control<"csrrw",  0b001, GPR>;
def CSRRS  : Control<"csrrs",  0b010, GPR>;
def CSRRC  : Control<"csrrc",  0b011, GPR>;
def CSRRWI : Control<"csrrwi", 0b101, Imm5>;
def CSRRSI : Control<"csrrsi", 0b110, Imm5>;
def CSRRCI : Control<"csrrci", 0b111, Imm5>;
