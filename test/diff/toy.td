// Three generations that differ in every way that diff knows. Macros stand for edits to the description.
include "prelude.td"

def Toy : Target { let WordSize = 2; }
def V1 : SubtargetFeature<"v1">;
def V2 : SubtargetFeature<"v2">;
def V3 : SubtargetFeature<"v3", [V2]>;
def : Processor<"one", [V1]>;
def : Processor<"two", [V2]>;
def : Processor<"three", [V3]>;

def R : RegisterFile<"r", 12>;
def ZeroV1 : Register<"zero", 14>, Requires<[V1]>;
def LinkV1 : Register<"link", 15>, Requires<[V1]>;
def LinkV2 : Register<"link", 14>, Requires<[V2]>;
def ZeroV2 : Register<"zero", 15>, Requires<[V2]>;
def Reg : RegisterClass<(add R, ZeroV1, LinkV1, LinkV2, ZeroV2)>;

def WordOffset : Unsigned<4>, Requires<[V1]> { let Scale = 2; }
def ByteOffset : Signed<4>, Requires<[V2]>;
def Offset : OneOf<[WordOffset, ByteOffset]>;
def Volatile : Flag<"volatile">;

class ALU<bits<4> op> : Format<"ALU", 16> {
  bits<4> dst;
  bits<4> src;
  let Inst<3-0>   = src;
  let Inst<7-4>   = dst;
  let Inst<11-8>  = op;
  let Inst<15-12> = 1;
}
class Memory<bits<2> op> : Format<"MEM", 16> {
  bits<4> dst;
  bits<4> offset;
  bit volatile;
  let Inst<3-0>   = offset;
  let Inst<7-4>   = dst;
  let Inst<11-10> = op;
  let Inst<15-12> = 2;
}
class MemoryV1<bits<2> op> : Memory<op>, Requires<[V1]> { let Inst<8> = volatile; }
class MemoryV2<bits<2> op> : Memory<op>, Requires<[V2]> { let Inst<9> = volatile; }

class Binary<string name> : Instruction<name # " $dst, $src", (outs Reg:$dst), (ins Reg:$src)>;
def MOV : Binary<"mov">, ALU<0>;
def DIV : Binary<"div">, ALU<2>, Requires<[V1]>;
def MUL : Binary<"mul">, ALU<5>, Requires<[V2]>;
def NOT : Binary<"not">, ALU<7>, Requires<[AnyOf<[V1, V3]>]>;
def SUB : Binary<"sub">;
def : ALU<3>, EncodingOf<SUB>, Requires<[V1]>;
def : ALU<2>, EncodingOf<SUB>, Requires<[V2]>;
#ifdef RENUMBER
def ADD : Binary<"add">, ALU<9>;
#else
def ADD : Binary<"add">, ALU<1>;
#endif

def LOAD : Instruction<"ldw $dst, $offset$volatile", (outs Reg:$dst), (ins Offset:$offset, Volatile:$volatile)>;
def : MemoryV1<0>, EncodingOf<LOAD>;
def : MemoryV2<0>, EncodingOf<LOAD>;
def : Renamed<"ldw", "ld16">, Requires<[V2]>;

def HALT : Instruction<"halt">, Format<"SYS", 16>, Requires<[V1]> { let Inst<15-0> = 0xf000; }
def : Undescribed<["SYS"]>, Requires<[V2]>;
