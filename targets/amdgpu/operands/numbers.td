// Plain numbers and branch targets.

class Hex<int width> : Unsigned<width> { let Hex = true; }
class SmallOrHex<int width> : Hex<width> { let DecimalUpTo = 64; }
class Within<int width, int first, int last> : Unsigned<width> { let Min = first; let Max = last; }

def U2  : Unsigned<2>;
def U3  : Unsigned<3>;
def U4  : Unsigned<4>;
def U5  : Unsigned<5>;
def U6  : Unsigned<6>;
def U8  : Unsigned<8>;
def U16 : Unsigned<16>;

def UHex16 : Hex<16>;
let EitherSign = true in {
  def Hex16 : Hex<16>;
  def Hex32 : Hex<32>;
  def Imm16 : SmallOrHex<16>;
  def WordCount : Unsigned<16>;
}

// A signed count of words from the next instruction.
def BranchTarget : Label<WordCount, 4, 4> { let Relocations = [R_AMDGPU_REL16]; }

// Names whose values may be written as numbers too.
class OrNumber<Operand names, int first, int last> : OneOf<[names, Unprinted<Within<4, first, last>>]>;
