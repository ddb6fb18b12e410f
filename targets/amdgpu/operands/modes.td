// The remaining symbolic operands of the scalar unit.

// Which of a vector instruction's operands m0 is added to.
def IndexedOperands : Compound<"gpr_idx($src0$src1$src2$dst)",
                               (ins Flag<"SRC0">:$src0, Flag<"SRC1">:$src1, Flag<"SRC2">:$src2, Flag<"DST">:$dst)> {
  bit src0;  bit src1;  bit src2;  bit dst;

  let Value<3-0> = { dst, src2, src1, src0 };
  let Separators = [","];
}
def IndexMode : OneOf<[IndexedOperands, U4]>;

def BarrierId : OneOf<[RegisterClass<(add M0)>, Inline32]> { let Description = "m0 or an inline constant"; }

// The 32 bits that s_setreg_imm32_b32 writes.
def SmallWord : Signed<32> { let Min = -16; let Max = 64; }
def Imm32 : OneOf<[SmallWord, Hex32]>;

//=== s_version ===

def VersionNumber : OneOf<[Names<VersionNames>, U8]> { let Description = "a version's name or number"; }
defvar W64Bit = "UC_VERSION_W64_BIT";
defvar W32Bit = "UC_VERSION_W32_BIT";
defvar MdpBit = "UC_VERSION_MDP_BIT";

class VersionSpelling<string text, dag operands> : Compound<text, operands> {
  bits<8> number;  bit w64;  bit w32;  bit mdp;

  let Value<7-0>   = number;
  let Value<15-13> = { mdp, w32, w64 };
}
def VersionInAnyOrder : VersionSpelling<"$number$w64$w32$mdp", (ins Optional<VersionNumber>:$number, Flag<W64Bit>:$w64,
                                                                    Flag<W32Bit>:$w32, Flag<MdpBit>:$mdp)> {
  let Printed = false;
  let Separators = ["|"];
}

// It is printed with every `|` but the last in brackets: (UC_VERSION_GFX11|UC_VERSION_W64_BIT)|UC_VERSION_MDP_BIT.
class VersionWith<bits<3> flags>
    : VersionSpelling<!foldl("$number", !filter(i, [0, 1, 2], !and(flags, !shl(1, i))), text, i,
                             !if(!eq(text, "$number"), text, "(" # text # ")") # "|" # [W64Bit, W32Bit, MdpBit][i]),
                      (ins VersionNumber:$number, flags<0>:$w64, flags<1>:$w32, flags<2>:$mdp)>;
def Version : OneOf<[VersionInAnyOrder] # !foreach(flags, !range(7, -1, -1), VersionWith<flags>) # [Hex16]>;
