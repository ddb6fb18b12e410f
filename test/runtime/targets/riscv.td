// A corner of RISC-V: two sizes, scattered and scaled immediates, and registers whose high bits are implied.
include "prelude.td"

def : Target { let WordSize = 2; let Comments = ["#"]; }
def : Processor<"rv32">;

foreach n = 0...31 in def X#n : Register<"x"#n, n> { let AltNames = !if(!eq(n, 2), ["sp"], []<string>); }
def Reg : RegisterClass<(add !foreach(n, !range(32), !cast<Register>("X"#n)))>;
def Popular : RegisterClass<(add X8, X9, X10, X11, X12, X13, X14, X15)>;
def Branch : Signed<12> { let Scale = 2; }
def WordOffset : Unsigned<5> { let Scale = 4; }

def ADDI : Format<"I", 32>, Instruction<"addi $rd, $rs, $imm", (outs Reg:$rd), (ins Reg:$rs, Signed<12>:$imm)> {
  bits<5> rd; bits<5> rs; bits<12> imm;
  let Inst<31-20> = imm; let Inst<19-15> = rs; let Inst<14-12> = 0; let Inst<11-7> = rd; let Inst<6-0> = 0x13;
}

def Condition : Enum<["eq", "ne", "", "", "lt", "ge", "ltu", "geu"]>;
def B : Format<"B", 32>,
        Instruction<"b$cond $a, $b, $to", (outs), (ins Condition:$cond, Reg:$a, Reg:$b, Label<Branch, 2>:$to)> {
  bits<3> cond; bits<5> a; bits<5> b; bits<12> to;
  let Inst<31> = to<11>; let Inst<30-25> = to<9-4>; let Inst<11-8> = to<3-0>; let Inst<7> = to<10>;
  let Inst<24-20> = b; let Inst<19-15> = a; let Inst<14-12> = cond; let Inst<6-0> = 0x63;
}

def C_LW : Format<"CL", 16>, Instruction<"c.lw $rd, ${off}($rs)", (outs Popular:$rd), (ins WordOffset:$off, Popular:$rs)> {
  bits<3> rd; bits<3> rs; bits<5> off;
  let Inst<15-13> = 2; let Inst<12-10> = off<3-1>; let Inst<9-7> = rs; let Inst<6> = off<0>; let Inst<5> = off<4>;
  let Inst<4-2> = rd; let Inst<1-0> = 0;
}
