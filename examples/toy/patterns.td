// Instruction selection for Toy. To use it, add to toy.td: include "patterns.td"
include "prelude/patterns.td"

// C's types have the sizes that they have on MSP430, a 16-bit processor that clang knows.
def : Selection { let WordBits = 16; let DataLayout = "p:16:16-i32:16-i64:16-f32:16-f64:16-a:8"; }
def Words : RegisterBank<"r", 16> { let HoldsBooleans = true; }
def : CallingConv<"ccc", [Passing<Words, [0, 1, 2]>], [Passing<Words, [0]>], [Passing<Words, !range(8)>]>;

def : Computes<ADD, [(set i16:$dst, (add $a, $b))]>;
def : Computes<SUB, [(set i16:$dst, (sub $a, $b))]>;
def : Computes<XOR, [(set i16:$dst, (xor $a, $b))]>;
def : Computes<MUL, [(set i16:$dst, (mul $a, $b))]>;
def : Computes<LI,  [(set i16:$dst, imm:$imm)]>;

// The register allocator needs a copy, which Toy has had no use for until now.
def MOV : Word<"RR", 10>, Instruction<"mov $dst, $a", (outs Reg:$dst), (ins Reg:$a)> {
  bits<4> a;
  let Inst<7-4> = a;
  let Inst<3-0> = 0;
}
def : Meaning<MOV, [(set i16:$dst, $a)]>;
def : Move<Words, Words, i16, (MOV $value)>;
