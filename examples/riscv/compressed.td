// The 16-bit instructions. A scaled number's field leaves out its low zeros, so its bits are not numbered as the manual's.

// A field of three bits reaches the eight most used registers, x8 to x15.
def Popular : Registers<!range(8, 16), "one of s0, s1 and a0 to a5">;
def NotZero : Registers<!range(1, 32), "a register other than zero">;
def SP      : Registers<[2], "sp">;

def Imm6      : S<6>;
def ShortNear : Reach<8, 44>;
def ShortFar  : Reach<11, 45>;

class Short<string name, bits<3> funct3, bits<2> quadrant> : Format<name, 16> {
  let Inst<15-13> = funct3;
  let Inst<1-0>   = quadrant;
}
class CR<bit funct1> : Short<"CR", 0b100, 0b10> {
  bits<5> rd; bits<5> rs2;
  let Inst<12-2> = {funct1, rd, rs2};
}
class CI<bits<3> funct3, bits<2> quadrant> : Short<"CI", funct3, quadrant> {
  bits<5> rd; bits<6> imm;
  let Inst<12-2> = {imm<5>, rd, imm<4-0>};
}
class CA<bits<2> funct2> : Short<"CA", 0b100, 0b01> {
  bits<3> rd; bits<3> rs2;
  let Inst<12-2> = {0b011, rd, funct2, rs2};
}
class CBI<bits<2> funct2> : Short<"CBI", 0b100, 0b01> {
  bits<3> rd; bits<6> imm;
  let Inst<12-2> = {imm<5>, funct2, rd, imm<4-0>};
}
class CLS<bits<3> funct3> : Short<"CLS", funct3, 0b00> {
  bits<3> reg; bits<3> rs1; bits<5> imm;
  let Inst<12-2> = {imm<3-1>, rs1, imm<0>, imm<4>, reg};
}
class CB<bits<3> funct3> : Short<"CB", funct3, 0b01> {
  bits<3> rs1; bits<8> target;
  let Inst<12-2> = {target<7>, target<3-2>, rs1, target<6-5>, target<1-0>, target<4>};
}
class CJ<bits<3> funct3> : Short<"CJ", funct3, 0b01> {
  bits<11> target;
  let Inst<12-2> = {target<10>, target<3>, target<8-7>, target<9>, target<5>, target<6>, target<2-0>, target<4>};
}

// Most have one register that is both a source and the result.
class InPlace<string text, Operand result, dag source> : Instruction<text, (outs result:$rd), source>, Does<[Reads<(ins $rd)>]>;

def C_ADD  : CR<1>,           InPlace<"c.add $rd, $rs2",  GPR,     (ins NotZero:$rs2)>;
def C_SUB  : CA<0b00>,        InPlace<"c.sub $rd, $rs2",  Popular, (ins Popular:$rs2)>;
def C_XOR  : CA<0b01>,        InPlace<"c.xor $rd, $rs2",  Popular, (ins Popular:$rs2)>;
def C_OR   : CA<0b10>,        InPlace<"c.or $rd, $rs2",   Popular, (ins Popular:$rs2)>;
def C_AND  : CA<0b11>,        InPlace<"c.and $rd, $rs2",  Popular, (ins Popular:$rs2)>;
def C_ADDI : CI<0b000, 0b01>, InPlace<"c.addi $rd, $imm", NotZero, (ins Imm6:$imm)>;
def C_SLLI : CI<0b000, 0b10>, InPlace<"c.slli $rd, $imm", GPR,     (ins Imm5:$imm)>;
def C_SRLI : CBI<0b00>,       InPlace<"c.srli $rd, $imm", Popular, (ins Imm5:$imm)>;
def C_SRAI : CBI<0b01>,       InPlace<"c.srai $rd, $imm", Popular, (ins Imm5:$imm)>;
def C_ANDI : CBI<0b10>,       InPlace<"c.andi $rd, $imm", Popular, (ins Imm6:$imm)>;

def C_MV : CR<0>,           Instruction<"c.mv $rd, $rs2", (outs GPR:$rd), (ins NotZero:$rs2)>;
def C_LI : CI<0b010, 0b01>, Instruction<"c.li $rd, $imm", (outs GPR:$rd), (ins Imm6:$imm)>;

// The six bits of c.lui are signed, and are written as the twenty of lui.
def NotSP    : Registers<!listremove(!range(32), [2]), "a register other than sp">;
def Positive : U<5> { let Min = 1; }
def Negative : U<6> { let Bias = 0xfffc0; let Min = 0xfffe0; }
def C_LUI : CI<0b011, 0b01>, Instruction<"c.lui $rd, $imm", (outs NotSP:$rd), (ins OneOf<[Positive, Negative]>:$imm)>;

def C_ADDI16SP : Short<"ADDI16SP", 0b011, 0b01>, InPlace<"c.addi16sp $rd, $imm", SP, (ins S<6, 16>:$imm)> {
  bits<5> rd; bits<6> imm;
  let Inst<12-2> = {imm<5>, rd, imm<0>, imm<2>, imm<4-3>, imm<1>};
  let Rules = [Rule<"the number must not be 0", (not (equal $imm, 0))>];
}
def StackOffset : U<8, 4> { let Min = 4; }
def C_ADDI4SPN : Short<"CIW", 0b000, 0b00>,
    Instruction<"c.addi4spn $rd, $rs1, $imm", (outs Popular:$rd), (ins SP:$rs1, StackOffset:$imm)> {
  bits<3> rd; bits<8> imm;
  let Inst<12-2> = {imm<3-2>, imm<7-4>, imm<0>, imm<1>, rd};
}

def C_LW : CLS<0b010>, Does<[ReadsMemory]>,
    Instruction<"c.lw $reg, ${imm}($rs1)", (outs Popular:$reg), (ins Popular:$rs1, U<5, 4>:$imm)>;
def C_SW : CLS<0b110>, Does<[WritesMemory]>,
    Instruction<"c.sw $reg, ${imm}($rs1)", (outs), (ins Popular:$reg, Popular:$rs1, U<5, 4>:$imm)>;
def C_LWSP : Short<"LWSP", 0b010, 0b10>, Does<[ReadsMemory]>,
    Instruction<"c.lwsp $rd, ${imm}($rs1)", (outs NotZero:$rd), (ins SP:$rs1, U<6, 4>:$imm)> {
  bits<5> rd; bits<6> imm;
  let Inst<12-2> = {imm<3>, rd, imm<2-0>, imm<5-4>};
}
def C_SWSP : Short<"CSS", 0b110, 0b10>, Does<[WritesMemory]>,
    Instruction<"c.swsp $rs2, ${imm}($rs1)", (outs), (ins GPR:$rs2, SP:$rs1, U<6, 4>:$imm)> {
  bits<5> rs2; bits<6> imm;
  let Inst<12-2> = {imm<3-0>, imm<5-4>, rs2};
}

let Effects = [Jumps, Conditionally] in {
  def C_BEQZ : CB<0b110>, Instruction<"c.beqz $rs1, $target", (outs), (ins Popular:$rs1, ShortNear:$target)>;
  def C_BNEZ : CB<0b111>, Instruction<"c.bnez $rs1, $target", (outs), (ins Popular:$rs1, ShortNear:$target)>;
}
def C_J    : CJ<0b101>, Instruction<"c.j $target",   (outs), (ins ShortFar:$target)>, Does<[Jumps]>;
def C_JAL  : CJ<0b001>, Instruction<"c.jal $target", (outs), (ins ShortFar:$target)>, Does<[Calls, Writes<(outs X1)>]>;
def C_JALR : CR<1>, Instruction<"c.jalr $rd", (outs), (ins NotZero:$rd, 0:$rs2)>, Does<[Calls, Writes<(outs X1)>]>;
def C_JR   : CR<0>, Instruction<"c.jr $rd",   (outs), (ins NotZero:$rd, 0:$rs2)>,
    Does<[OnlyIf<(equal $rd, 1), [Returns]>, OnlyIf<(not (equal $rd, 1)), [Jumps]>]>;

class ShortFixed<bits<16> word> : Format<"CFIXED", 16> { let Inst<15-0> = word; }

def C_NOP    : ShortFixed<0x0001>, Instruction<"c.nop"> { let Priority = 1; }
def C_HINT   : CI<0b000, 0b01>,    Instruction<"c.nop $imm", (outs), (ins 0:$rd, Imm6:$imm)>;
def C_EBREAK : ShortFixed<0x9002>, Instruction<"c.ebreak">;
def C_UNIMP  : ShortFixed<0x0000>, Instruction<"c.unimp">, Does<[Halts]>;
