// Two generations of a machine with 16-bit and 32-bit encodings.
include "prelude.td"

def : Target { let WordSize = 2; }
def New : SubtargetFeature<"new">;
def : Processor<"old">;
def : Processor<"new", [New]>;

def R    : RegisterFile<"r", 16>;
def Reg  : RegisterClass<(add R)>;
def Even : RegisterClass<(add R), 1, 2>;
def Imm  : Unsigned<8>;

class Narrow<int column, Predicate where> : Format<"NARROW", 16>, SharedFormat<column>, Suffixed<".n">, Requires<[where]> {
  bits<7> opcode;  bits<4> d;  bits<4> a;
  let Inst<15-0> = {a, d, opcode, 0};
}
// `odd` repeats the low bit of `d`.
class Wide<int column, Predicate where>
    : Format<"WIDE", 32>, SharedFormat<column, 0x40>, Suffixed<".w">, Overlaid, Requires<[where]> {
  bits<7> opcode;  bits<4> d;  bits<8> a;  bit odd;
  let Inst<31-0> = {0b00000000, a, 0b0000, d, opcode, 1};
  let Overlay<8> = odd;
}

def OneEven : Rule<"at most one even register", (at_most (distinct Even, $d, $a), 1)>;
def SaysOdd : Rule<"only an odd register is odd", (at_most $odd, (slice $d, 0, 0))>;
def Odd : Flag<"odd">;
def WithNumber : Variant<"*.w $d, |$a| $odd", (outs Reg:$d), (ins Imm:$a, Odd:$odd), [Wide<0, Not<New>>, Wide<1, New>]> {
  let Rules = [SaysOdd];
}
class Op<string name, list<int> opcodes>
    : Instruction<name # " $d, $a", (outs Reg:$d), (ins Reg:$a)>,
      Family<opcodes, [Narrow<0, Not<New>>, Narrow<1, New>], [WithNumber]> {
  let Rules = [OneEven];
}
def ADD : Op<"add", [1, 2]>;
def MUL : Op<"mul", [-1, 3]>;
def : Renamed<"add", "plus">, Requires<[New]>;
