// Other ways to write instructions. Of the aliases that fit an instruction, the first is printed.

// One that is only read.
class Shorthand<string text, dag result> : InstAlias<text, result, 0>;

def : InstAlias<"nop",             (ADDI X0, X0, 0)>;
def : InstAlias<"li $rd, $imm",    (ADDI $rd, X0, $imm)>;
def : InstAlias<"mv $rd, $rs",     (ADDI $rd, $rs, 0)>;
def : InstAlias<"not $rd, $rs",    (XORI $rd, $rs, -1)>;
def : InstAlias<"zext.b $rd, $rs", (ANDI $rd, $rs, 0xff)>;
def : InstAlias<"neg $rd, $rs",    (SUB $rd, X0, $rs)>;
def : InstAlias<"seqz $rd, $rs",   (SLTIU $rd, $rs, 1)>;
def : InstAlias<"snez $rd, $rs",   (SLTU $rd, X0, $rs)>;
def : InstAlias<"sltz $rd, $rs",   (SLT $rd, $rs, X0)>;
def : InstAlias<"sgtz $rd, $rs",   (SLT $rd, X0, $rs)>;
def : InstAlias<"fence",           (FENCE 0b1111, 0b1111)>;

def : Shorthand<"sgt $rd, $a, $b",  (SLT $rd, $b, $a)>;
def : Shorthand<"sgtu $rd, $a, $b", (SLTU $rd, $b, $a)>;
def : MnemonicAlias<"scall", "ecall">;
def : MnemonicAlias<"sbreak", "ebreak">;

// The i may be left out of a mnemonic: `add a0, a1, 4` is an addi.
foreach op = [ADDI, SLTI, SLTIU, XORI, ORI, ANDI, SLLI, SRLI, SRAI] in
  def : Shorthand<!subst("i", "", !tolower(!cast<string>(op))) # " $rd, $rs, $imm", (op $rd, $rs, $imm)>;

// Tells the linker which addition is of the thread pointer.
def ThreadOffset : U<1> { let Max = 0; let Relocations = [Fixup<TprelAdd, 32>]; }
def : Pseudo<"add $rd, $a, $b, $symbol", (ins ThreadOffset:$symbol), [(ADD $rd, $a, $b)]>;

// Extending a byte or a halfword takes two shifts.
def : Pseudo<"sext.b $rd, $rs", (ins), [(SLLI $rd, $rs, 24), (SRAI $rd, $rd, 24)]>;
def : Pseudo<"sext.h $rd, $rs", (ins), [(SLLI $rd, $rs, 16), (SRAI $rd, $rd, 16)]>;
def : Pseudo<"zext.h $rd, $rs", (ins), [(SLLI $rd, $rs, 16), (SRLI $rd, $rd, 16)]>;

// Addresses, counted from the instruction. The low part's relocation names the instruction that has the high part.

class Address<int low> : SymbolLabel<32> { let Relocations = [Relocation<23>, PairedRelocation<low, 4>]; }
def LoadedAddress : Address<24>;
def StoredAddress : Address<25>;

foreach name = ["la", "lla"] in
  def : Pseudo<name # " $rd, $at", (ins LoadedAddress:$at), [(AUIPC $rd, (Hi $at)), (ADDI $rd, $rd, (Lo $at))]>;

foreach op = [LB, LH, LW, LBU, LHU] in {
  defvar name = !tolower(!cast<string>(op));
  def : Shorthand<name # " $rd, ($rs)", (op $rd, $rs, 0)>;
  def : Pseudo<name # " $rd, $at", (ins LoadedAddress:$at), [(AUIPC $rd, (Hi $at)), (op $rd, $rd, (Lo $at))]>;
}
foreach op = [SB, SH, SW] in {
  defvar name = !tolower(!cast<string>(op));
  def : Shorthand<name # " $value, ($rs)", (op $value, $rs, 0)>;
  def : Pseudo<name # " $value, $at, $rs", (ins StoredAddress:$at), [(AUIPC $rs, (Hi $at)), (op $value, $rs, (Lo $at))]>;
}

// Constants. The first way that fits is used.

def Word : Signed<32> { let EitherSign = true; }

foreach name = ["li", "la", "lla"] in {
  defvar text = name # " $rd, $n";
  def : Pseudo<text, (ins Word:$n), [(ADDI $rd, X0, $n)]>;
  def : Pseudo<text, (ins Word:$n), [(LUI $rd, (Hi $n))]> { let When = "n % 0x1000 == 0"; }
  // Six bits and a shift can both be compressed.
  foreach shift = 11...7 in {
    defvar unit = !shl(1, shift);
    def : Pseudo<text, (ins Word:$n), [(ADDI $rd, X0, "n / " # unit), (SLLI $rd, $rd, shift)]> {
      let When = "n % " # unit # " == 0 && (n / " # unit # " + 32) >> 6 == 0";
    }
  }
  def : Pseudo<text, (ins Word:$n), [(LUI $rd, (Hi $n)), (ADDI $rd, $rd, (Lo $n))]>;
}

// Branches

def : InstAlias<"beqz $rs, $to", (BEQ $rs, X0, $to)>;
def : InstAlias<"bnez $rs, $to", (BNE $rs, X0, $to)>;
def : InstAlias<"blez $rs, $to", (BGE X0, $rs, $to)>;
def : InstAlias<"bgez $rs, $to", (BGE $rs, X0, $to)>;
def : InstAlias<"bltz $rs, $to", (BLT $rs, X0, $to)>;
def : InstAlias<"bgtz $rs, $to", (BLT X0, $rs, $to)>;

def : Shorthand<"bgt $a, $b, $to",  (BLT $b, $a, $to)>;
def : Shorthand<"ble $a, $b, $to",  (BGE $b, $a, $to)>;
def : Shorthand<"bgtu $a, $b, $to", (BLTU $b, $a, $to)>;
def : Shorthand<"bleu $a, $b, $to", (BGEU $b, $a, $to)>;

// A branch that cannot reach its label becomes its opposite, which skips a jump.
multiclass Opposites<Instruction yes, Instruction no> {
  def : Relaxation<(yes $a, $b, Far:$to), [(no $a, $b, End), (JAL X0, $to)]>;
  def : Relaxation<(no $a, $b, Far:$to), [(yes $a, $b, End), (JAL X0, $to)]>;
}
defm : Opposites<BEQ, BNE>;
defm : Opposites<BLT, BGE>;
defm : Opposites<BLTU, BGEU>;

// Jumps and calls

def Jump : InstAlias<"j $to",   (JAL X0, $to)>;
def      : InstAlias<"jal $to", (JAL X1, $to)>;

def Return : InstAlias<"ret",              (JALR X0, X1, 0)>;
def JumpTo : InstAlias<"jr $rs",           (JALR X0, $rs, 0)>;
def CallAt : InstAlias<"jalr $rs",         (JALR X1, $rs, 0)>;
def        : InstAlias<"jalr $rd, $rs",    (JALR $rd, $rs, 0)>;
def        : InstAlias<"jr ${imm}($rs)",   (JALR X0, $rs, $imm)>;
def        : InstAlias<"jalr ${imm}($rs)", (JALR X1, $rs, $imm)>;

def : Shorthand<"jr ($rs)",            (JALR X0, $rs, 0)>;
def : Shorthand<"jalr ($rs)",          (JALR X1, $rs, 0)>;
def : Shorthand<"jalr $rd, ($rs)",     (JALR $rd, $rs, 0)>;
def : Shorthand<"jr $rs, $imm",        (JALR X0, $rs, $imm)>;
def : Shorthand<"jalr $rs, $imm",      (JALR X1, $rs, $imm)>;
def : Shorthand<"jalr $rd, $rs, $imm", (JALR $rd, $rs, $imm)>;

def : FarJump<AUIPC, 12, JALR>;

def Callee : SymbolLabel<32> { let Relocations = [Relocation<19>, Relocation<19, "@plt">]; }

def Call : Pseudo<"call $to",      (ins Callee:$to), [(AUIPC X1, (Hi $to)),  (JALR X1, X1, (Lo $to))]>;
def Tail : Pseudo<"tail $to",      (ins Callee:$to), [(AUIPC X6, (Hi $to)),  (JALR X0, X6, (Lo $to))]>;
def      : Pseudo<"call $rd, $to", (ins Callee:$to), [(AUIPC $rd, (Hi $to)), (JALR $rd, $rd, (Lo $to))]>;
def      : Pseudo<"jump $to, $rs", (ins Callee:$to), [(AUIPC $rs, (Hi $to)), (JALR X0, $rs, (Lo $to))]>;

// Control registers

foreach i = 0...2 in {
  defvar counter = ["cycle", "time", "instret"][i];
  def : InstAlias<"rd" # counter # " $rd",  (CSRRS $rd, !add(0xc00, i), X0)>;
  def : InstAlias<"rd" # counter # "h $rd", (CSRRS $rd, !add(0xc80, i), X0)>;
}
def : InstAlias<"csrr $rd, $csr", (CSRRS $rd, $csr, X0)>;

multiclass ControlAliases<string letter, Instruction withRegister, Instruction withNumber> {
  def : InstAlias<"csr" # letter # " $csr, $rs",       (withRegister X0, $csr, $rs)>;
  def : InstAlias<"csr" # letter # "i $csr, $n",       (withNumber X0, $csr, $n)>;
  def : Shorthand<"csr" # letter # " $csr, $n",        (withNumber X0, $csr, $n)>;
  def : Shorthand<"csrr" # letter # " $rd, $csr, $n",  (withNumber $rd, $csr, $n)>;
}
defm : ControlAliases<"w", CSRRW, CSRRWI>;
defm : ControlAliases<"s", CSRRS, CSRRSI>;
defm : ControlAliases<"c", CSRRC, CSRRCI>;
