// The 32-bit formats. A branch's `target` counts halfwords, so its bit 0 is the manual's imm[1].

class Base<string name, bits<7> opcode> : Format<name, 32> { let Inst<6-0> = opcode; }

class RType<bits<7> funct7, bits<3> funct3, bits<7> opcode> : Base<"R", opcode> {
  bits<5> rd; bits<5> rs1; bits<5> rs2;
  let Inst<31-7> = {funct7, rs2, rs1, funct3, rd};
}
class IType<bits<3> funct3, bits<7> opcode> : Base<"I", opcode> {
  bits<5> rd; bits<5> rs1; bits<12> imm;
  let Inst<31-7> = {imm, rs1, funct3, rd};
}
class ShiftType<bits<7> funct7, bits<3> funct3> : Base<"SHIFT", 0b0010011> {
  bits<5> rd; bits<5> rs1; bits<5> imm;
  let Inst<31-7> = {funct7, imm, rs1, funct3, rd};
}
class SType<bits<3> funct3> : Base<"S", 0b0100011> {
  bits<5> rs1; bits<5> rs2; bits<12> imm;
  let Inst<31-7> = {imm<11-5>, rs2, rs1, funct3, imm<4-0>};
}
class BType<bits<3> funct3> : Base<"B", 0b1100011> {
  bits<5> rs1; bits<5> rs2; bits<12> target;
  let Inst<31-7> = {target<11>, target<9-4>, rs2, rs1, funct3, target<3-0>, target<10>};
}
class UType<bits<7> opcode> : Base<"U", opcode> {
  bits<5> rd; bits<20> imm;
  let Inst<31-7> = {imm, rd};
}
class JType : Base<"J", 0b1101111> {
  bits<5> rd; bits<20> target;
  let Inst<31-7> = {target<19>, target<9-0>, target<10>, target<18-11>, rd};
}
class FenceType : Base<"FENCE", 0b0001111> {
  bits<4> before; bits<4> after;
  let Inst<31-20> = {0b0000, before, after};
  let Inst<19-7>  = 0;
}
class Fixed<bits<32> word> : Format<"FIXED", 32> { let Inst<31-0> = word; }
