// Which instructions do each operation. Other sizes of integer, and floats, come from the prelude's expansions.

class Range<int low, int high> : ImmLeaf<[(setle low, $imm), (setle $imm, high)]>;
def small     : Range<-2048, 2047>;
def less_one  : Range<-2049, 2046>;
def large     : ImmLeaf<[(setult 4095, (add $imm, 2048))]>;

// Constants and addresses are a high part and a low one, which is signed.

def high : PatFrag<(ops node:$n), (srl (add $n, 0x800), 12)>;
def low  : PatFrag<(ops node:$n), (sra (shl $n, 20), 20)>;

def : Pat<(i32 0),         (Zero)>;
def : Pat<(i32 small:$n),  (ADDI (i32 (Zero)), $n)>;
def : Pat<(i32 imm:$n),    (LUI (high $n)), [(seteq (low $n), 0)]>;
def : Pat<(i32 imm:$n),    (ADDI (i32 (LUI (high $n))), (low $n))>;

def HighOf : PatFrag<(ops node:$at), (i32 (LUI (spell "%hi($)", $at)))>;
def : Pat<(i32 link_address:$at), (ADDI (HighOf $at), (spell "%lo($)", $at))>;
def : Pat<(thread_address i32:$at),
          (ADDI (i32 (ADD (i32 (LUI (spell "%tprel_hi($)", $at))), (i32 (Tp)))), (spell "%tprel_lo($)", $at))>;

// Arithmetic

class InRegisters<SDNode op, Instruction instruction> : Pat<(op i32:$a, $b), (instruction $a, $b)>;
class WithNumber<SDNode op, Instruction instruction> : Pat<(op i32:$a, imm:$n), (instruction $a, $n)>;

def : InRegisters<add_node, ADD>;  def : WithNumber<add_node, ADDI>;
def : InRegisters<and, AND>;       def : WithNumber<and, ANDI>;
def : InRegisters<or, OR>;         def : WithNumber<or, ORI>;
def : InRegisters<xor, XOR>;       def : WithNumber<xor, XORI>;
def : InRegisters<shl, SLL>;       def : WithNumber<shl, SLLI>;
def : InRegisters<srl, SRL>;       def : WithNumber<srl, SRLI>;
def : InRegisters<sra, SRA>;       def : WithNumber<sra, SRAI>;
def : InRegisters<sub_node, SUB>;
def : InRegisters<mul, MUL>;       def : InRegisters<mulhs, MULH>;  def : InRegisters<mulhu, MULHU>;
def : InRegisters<sdiv, DIV>;      def : InRegisters<udiv, DIVU>;
def : InRegisters<srem, REM>;      def : InRegisters<urem, REMU>;

// Two shifts take fewer instructions than a mask that has to be built.
def low_mask : ImmLeaf<[(seteq (and (add $imm, 1), $imm), 0), (setne $imm, 0)]>;
def : Pat<(and i32:$a, low_mask:$m), (SRLI (i32 (SLLI $a, (ctlz $m))), (ctlz $m))>;

// A shift reads five bits of its amount.
def : Pat<(shl i32:$a, (and $b, 31)), (SLL $a, $b)>;
def : Pat<(srl i32:$a, (and $b, 31)), (SRL $a, $b)>;
def : Pat<(sra i32:$a, (and $b, 31)), (SRA $a, $b)>;

// Comparisons give 0 or 1.

def : Pat<(setlt  i32:$a, $b),     (SLT $a, $b)>;
def : Pat<(setult i32:$a, $b),     (SLTU $a, $b)>;
def : Pat<(setlt  i32:$a, imm:$n), (SLTI $a, $n)>;
def : Pat<(setult i32:$a, imm:$n), (SLTIU $a, $n)>;
def : Pat<(setle  i32:$a, $b),     (XORI (i1 (SLT $b, $a)), 1)>;
def : Pat<(setule i32:$a, $b),     (XORI (i1 (SLTU $b, $a)), 1)>;
def : Pat<(setle  i32:$a, less_one:$n), (SLTI $a, (add $n, 1))>;
def : Pat<(setule i32:$a, less_one:$n), (SLTIU $a, (add $n, 1)), [(setne $n, -1)]>;
def : Pat<(seteq i32:$a, 0),  (SLTIU $a, 1)>;
def : Pat<(setne i32:$a, 0),  (SLTU (i32 (Zero)), $a)>;
def : Pat<(seteq i32:$a, $b), (SLTIU (xor $a, $b), 1)>;
def : Pat<(setne i32:$a, $b), (SLTU (i32 (Zero)), (xor $a, $b))>;

def : Pat<(and i1:$a, $b), (AND $a, $b)>;
def : Pat<(or  i1:$a, $b), (OR $a, $b)>;
def : Pat<(xor i1:$a, $b), (XOR $a, $b)>;
def : Pat<(not i1:$a),     (XORI $a, 1)>;

// A choice is a branch, unless one side is a constant that a mask can give.
def all_if     : PatFrag<(ops node:$c), (sub 0, (i32 (zext $c)))>;
def all_unless : PatFrag<(ops node:$c), (add (i32 (zext $c)), -1)>;
def : Legalize<(select i1:$c, i32:$a, 0),  (and (all_if $c), $a)>;
def : Legalize<(select i1:$c, 0, i32:$b),  (and (all_unless $c), $b)>;
def : Legalize<(select i1:$c, -1, i32:$b), (or (all_if $c), $b)>;
def : Legalize<(select i1:$c, i32:$a, -1), (or (all_unless $c), $a)>;

// Memory

def aligned2 : ImmLeaf<[(setule 2, $imm)]>;
def aligned4 : ImmLeaf<[(setule 4, $imm)]>;
def base_and_offset : PatFrags<(ops node:$base, node:$offset), [(add $base, small:$offset), (same $base)]>;

// An address, as it is matched and as an instruction's base and offset.
class AddressMode<dag matched, dag base, dag offset> { dag Matched = matched; dag Base = base; dag Offset = offset; }

foreach mode = [AddressMode<(i32 (base_and_offset $base, $offset)), (same $base), (same $offset)>,
                AddressMode<(i32 (add $base, large:$n)), (add $base, (sub $n, (low $n))), (low $n)>,
                AddressMode<(i32 link_address:$at), (HighOf $at), (spell "%lo($)", $at)>] in {
  def : Pat<(i32 (load mode.Matched, 0, aligned4)),         (LW  mode.Base, mode.Offset)>;
  def : Pat<(i32 (sextload mode.Matched, 0, aligned2, 16)), (LH  mode.Base, mode.Offset)>;
  def : Pat<(i32 (zextload mode.Matched, 0, aligned2, 16)), (LHU mode.Base, mode.Offset)>;
  def : Pat<(i32 (sextload mode.Matched, 0, imm, 8)),       (LB  mode.Base, mode.Offset)>;
  def : Pat<(i32 (zextload mode.Matched, 0, imm, 8)),       (LBU mode.Base, mode.Offset)>;
  def : Pat<(store i32:$value, mode.Matched, 0, aligned4),  (SW $value, mode.Base, mode.Offset)>;
  def : Pat<(store i16:$value, mode.Matched, 0, aligned2),  (SH $value, mode.Base, mode.Offset)>;
  def : Pat<(store i8:$value,  mode.Matched, 0, imm),       (SB $value, mode.Base, mode.Offset)>;
}

// Other atomic operations are calls, since there is no A extension.
def : Pat<(atomic_fence imm, imm), (FENCE "rw", "rw")>;

// Control flow

def : Pat<(brcond $c, $to),                  (BNE $c, (i32 (Zero)), $to)>;
def : Pat<(brcond (not $c), $to),            (BEQ $c, (i32 (Zero)), $to)>;
def : Pat<(brcond (seteq  i32:$a, $b), $to), (BEQ $a, $b, $to)>;
def : Pat<(brcond (setne  i32:$a, $b), $to), (BNE $a, $b, $to)>;
def : Pat<(brcond (setlt  i32:$a, $b), $to), (BLT $a, $b, $to)>;
def : Pat<(brcond (setle  i32:$a, $b), $to), (BGE $b, $a, $to)>;
def : Pat<(brcond (setult i32:$a, $b), $to), (BLTU $a, $b, $to)>;
def : Pat<(brcond (setule i32:$a, $b), $to), (BGEU $b, $a, $to)>;
def : Pat<(brcond (setlt -1, i32:$a), $to),  (BGE $a, (i32 (Zero)), $to)>;
def : Pat<(brcond (setlt i32:$a, 1), $to),   (BGE (i32 (Zero)), $a, $to)>;

def : OppositeBranches<BEQ, BNE>;
def : OppositeBranches<BLT, BGE>;
def : OppositeBranches<BLTU, BGEU>;

def : Pat<(br $to),              (Jump $to)>;
def : Pat<(brind i32:$to),       (JumpTo $to)>;
def : Pat<(call i32:$to),        (CallAt $to)>;
def : Pat<(call (i32 symbol:$to)),     (Call (spell "$", $to))>;
def : Pat<(tailcall (i32 symbol:$to)), (Tail (spell "$", $to))>;
def : Pat<(ret),                 (Return)>;
def : Pat<(trap),                (UNIMP)>;
