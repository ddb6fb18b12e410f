// Part of the 6502: flat binaries, $ff numbers, and addresses that take one byte if they are in the zero page.
include "prelude.td"
include "prelude/aliases.td"
include "prelude/layout.td"

def : Target { let WordSize = 1; let Comments = [";"]; let HexPrefixes = ["$"]; let BinaryPrefixes = ["%"]; }
def : Processor<"m6502">;
def : LoadAddress<0x600>;
def : DataDirective<".word", 2>;

class Number<int width> : Unsigned<width> { let Hex = true; let HexPrefix = "$"; let HexDigits = !div(width, 4); }

def Low  : OperandFunction<"<", "x & 0xff">;
def High : OperandFunction<">", "x >> 8">;

def Byte     : Number<8> { let Relocations = [Fixup<Low>, Fixup<High>]; }
def ZeroPage : Number<8>;
def Absolute : Number<16>;
def Near     : Label<Signed<8>, origin = 2>;

class One<bits<8> op>   : Format<"ONE", 8>    { let Inst<7-0> = op; }
class Two<bits<8> op>   : Format<"TWO", 16>   { bits<8> a;  let Inst<7-0> = op; let Inst<15-8> = a; }
class Three<bits<8> op> : Format<"THREE", 24> { bits<16> a; let Inst<7-0> = op; let Inst<23-8> = a; }

multiclass Memory<string text, int op> {
  def _ZP  : Two<op>,            Instruction<text, (outs), (ins ZeroPage:$a)> { let Priority = 1; }
  def _ABS : Three<!add(op, 8)>, Instruction<text, (outs), (ins Absolute:$a)>;
}
defm LDA   : Memory<"lda $a", 0xa5>;
defm LDA_X : Memory<"lda $a,x", 0xb5>;
defm STA   : Memory<"sta $a", 0x85>;

def LDA_IMM : Two<0xa9>,   Instruction<"lda #$a", (outs), (ins Byte:$a)>;
def BNE     : Two<0xd0>,   Instruction<"bne $a", (outs), (ins Near:$a)>;
def JMP     : Three<0x4c>, Instruction<"jmp $a", (outs), (ins Absolute:$a)>;
def INX     : One<0xe8>,   Instruction<"inx">;
def RTS     : One<0x60>,   Instruction<"rts">;
