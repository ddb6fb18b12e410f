// What the instructions do in a Linux program. Those for control registers and privileged modes have no semantics.
include "prelude/semantics.td"

def X   : State<"x", 32, 32>;
def     : ZeroRegister<"x", 0>;
def Mem : Memory<"memory", 32>;
def     : Machine<i32> { let Start = [(set X2, $stack)]; }

// Arithmetic. One operation serves the forms with a register, with a number and in place.

def Left  : Function<(ops), [(cond (has $rs1), $rs1, $rd)]>;
def Right : Function<(ops), [(cond (has $imm), $imm, $rs2)]>;
def Count : Function<(ops), [(and (Right), 31)]>;

class Gives<list<Instruction> instructions, dag value> : Semantics<instructions, [(set $rd, value)]>;

def : Gives<[ADD, ADDI, C_ADD, C_ADDI, C_ADDI16SP, C_ADDI4SPN], (add (Left), (Right))>;

def : Gives<[SUB, C_SUB],               (sub (Left), (Right))>;
def : Gives<[AND, ANDI, C_AND, C_ANDI], (and (Left), (Right))>;
def : Gives<[OR, ORI, C_OR],            (or  (Left), (Right))>;
def : Gives<[XOR, XORI, C_XOR],         (xor (Left), (Right))>;
def : Gives<[SLL, SLLI, C_SLLI],        (shl (Left), (Count))>;
def : Gives<[SRL, SRLI, C_SRLI],        (srl (Left), (Count))>;
def : Gives<[SRA, SRAI, C_SRAI],        (sra (Left), (Count))>;
def : Gives<[SLT, SLTI],                (zext (setlt  $rs1, (Right)))>;
def : Gives<[SLTU, SLTIU],              (zext (setult $rs1, (Right)))>;
def : Gives<[C_MV, C_LI],               (Right)>;
def : Gives<[LUI, C_LUI],               (shl $imm, 12)>;
def : Gives<[AUIPC],                    (add this_pc, (shl $imm, 12))>;

def : Gives<[MUL],    (mul   $rs1, $rs2)>;
def : Gives<[MULH],   (mulhs $rs1, $rs2)>;
def : Gives<[MULHU],  (mulhu $rs1, $rs2)>;
def : Gives<[MULHSU], (extract (mul (i64 (sext $rs1)), (i64 (zext $rs2))), 32)>;
def : Gives<[DIV],    (cond (seteq $rs2, 0), -1,   (sdiv $rs1, $rs2))>;
def : Gives<[DIVU],   (cond (seteq $rs2, 0), -1,   (udiv $rs1, $rs2))>;
def : Gives<[REM],    (cond (seteq $rs2, 0), $rs1, (srem $rs1, $rs2))>;
def : Gives<[REMU],   (cond (seteq $rs2, 0), $rs1, (urem $rs1, $rs2))>;

// Memory. There is one thread, so a fence has nothing to order.

defvar At = (Mem (add $rs1, $imm));

def : Gives<[LB],         (sext (i8 At))>;
def : Gives<[LBU],        (zext (i8 At))>;
def : Gives<[LH],         (sext (i16 At))>;
def : Gives<[LHU],        (zext (i16 At))>;
def : Gives<[LW, C_LWSP], At>;

def : Semantics<[C_LW],       [(set $reg, At)]>;
def : Semantics<[SB],         [(set At, i8:$rs2)]>;
def : Semantics<[SH],         [(set At, i16:$rs2)]>;
def : Semantics<[SW, C_SWSP], [(set At, $rs2)]>;
def : Semantics<[C_SW],       [(set At, $reg)]>;

def : Semantics<[FENCE, FENCE_TSO, FENCE_I, C_NOP, C_HINT], []>;

// Control flow

class BranchesIf<Instruction branch, dag condition> : Semantics<[branch], [(when condition, (jump $target))]>;

def : BranchesIf<BEQ,    (seteq  $rs1, $rs2)>;
def : BranchesIf<BNE,    (setne  $rs1, $rs2)>;
def : BranchesIf<BLT,    (setlt  $rs1, $rs2)>;
def : BranchesIf<BGE,    (setge  $rs1, $rs2)>;
def : BranchesIf<BLTU,   (setult $rs1, $rs2)>;
def : BranchesIf<BGEU,   (setuge $rs1, $rs2)>;
def : BranchesIf<C_BEQZ, (seteq  $rs1, 0)>;
def : BranchesIf<C_BNEZ, (setne  $rs1, 0)>;

def : Semantics<[JAL],    [(jump $target), (set $rd, next_pc)]>;
def : Semantics<[C_JAL],  [(jump $target), (set X1, next_pc)]>;
def : Semantics<[C_J],    [(jump $target)]>;
def : Semantics<[JALR],   [(jump (and (add $rs1, $imm), -2)), (set $rd, next_pc)]>;
def : Semantics<[C_JALR], [(jump (and $rd, -2)), (set X1, next_pc)]>;
def : Semantics<[C_JR],   [(jump (and $rd, -2))]>;

// The system. A call's number is in a7, its arguments are in a0 to a5, and its result is in a0.

def : Semantics<[ECALL],            [(set X10, (system_call X17, X10, X11, X12, X13, X14, X15))]>;
def : Semantics<[EBREAK, C_EBREAK], [(trap "a breakpoint")]>;
def : Semantics<[UNIMP, C_UNIMP],   [(trap "an illegal instruction")]>;

include "prelude/linux-calls.td"
