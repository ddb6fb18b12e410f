// What each 16-bit instruction stands for. The assembler uses the first that fits, and the disassembler prints the
// first that it stands for. Those that would do nothing are hints, which keep their own names.

let When = "imm != 0" in {
  def : Compression<(ADDI $rd, $rd, $imm),         (C_ADDI $rd, $imm)>;
  def : Compression<(SLLI NotZero:$rd, $rd, $imm), (C_SLLI $rd, $imm)>;
  def : Compression<(SRLI $rd, $rd, $imm),         (C_SRLI $rd, $imm)>;
  def : Compression<(SRAI $rd, $rd, $imm),         (C_SRAI $rd, $imm)>;
}
def : Compression<(ADDI X0, X0, 0),             (C_NOP)>;
def : Compression<(ADDI NotZero:$rd, X0, $imm), (C_LI $rd, $imm)>;
def : Compression<(ADDI X2, X2, $imm),          (C_ADDI16SP X2, $imm)>;
def : Compression<(ADDI $rd, X2, $imm),         (C_ADDI4SPN $rd, X2, $imm)>;
def : Compression<(ANDI $rd, $rd, $imm),        (C_ANDI $rd, $imm)>;
def : Compression<(LUI NotZero:$rd, $imm),      (C_LUI $rd, $imm)>;

def : Compression<(ADDI NotZero:$rd, $rs, 0), (C_MV $rd, $rs)>;
def : Compression<(ADD NotZero:$rd, X0, $rs), (C_MV $rd, $rs)>;
def : Compression<(ADD NotZero:$rd, $rs, X0), (C_MV $rd, $rs)>;

multiclass EitherOrder<Instruction long, Instruction short> {
  def : Compression<(long NotZero:$rd, $rd, $rs), (short $rd, $rs)>;
  def : Compression<(long NotZero:$rd, $rs, $rd), (short $rd, $rs)>;
}
defm : EitherOrder<ADD, C_ADD>;
defm : EitherOrder<XOR, C_XOR>;
defm : EitherOrder<OR,  C_OR>;
defm : EitherOrder<AND, C_AND>;
def  : Compression<(SUB $rd, $rd, $rs), (C_SUB $rd, $rs)>;

multiclass Access<Instruction long, Instruction short> {
  def : Compression<(long $reg, $base, $imm), (short $reg, $base, $imm)>;
  def : InstAlias<"c." # !tolower(!substr(!cast<string>(short), 2)) # " $reg, ($base)", (short $reg, $base, 0), 0>;
}
defm : Access<LW, C_LW>;
defm : Access<LW, C_LWSP>;
defm : Access<SW, C_SW>;
defm : Access<SW, C_SWSP>;

// A jump that is written in its short form still grows if it must.
multiclass Jump<dag long, dag short, dag far> {
  def : Compression<long, short>;
  def : Relaxation<far, [long]>;
}
defm : Jump<(BEQ $rs, X0, $to), (C_BEQZ $rs, $to), (C_BEQZ $rs, Far:$to)>;
defm : Jump<(BNE $rs, X0, $to), (C_BNEZ $rs, $to), (C_BNEZ $rs, Far:$to)>;
defm : Jump<(JAL X0, $to),      (C_J $to),         (C_J Far:$to)>;
defm : Jump<(JAL X1, $to),      (C_JAL $to),       (C_JAL Far:$to)>;

def : Compression<(BEQ X0, $rs, $to), (C_BEQZ $rs, $to)>;
def : Compression<(BNE X0, $rs, $to), (C_BNEZ $rs, $to)>;
def : Compression<(JALR X0, $rs, 0),  (C_JR $rs)>;
def : Compression<(JALR X1, $rs, 0),  (C_JALR $rs)>;
def : Compression<(EBREAK),           (C_EBREAK)>;
def : Compression<(UNIMP),            (C_UNIMP)>;
