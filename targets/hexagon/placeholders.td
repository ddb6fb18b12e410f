// The words that stand for operands in a row's syntax, named as in Qualcomm's manuals.

// Registers. The second letter marks the operand's bits: d and e are written, x and y are read and written, and the
// rest are read. A doubled letter is a pair.

// The files in which a packet may write a register only once.
defvar GeneralId = 0;
defvar ConditionId = 1;
defvar ControlId = 2;
defvar VectorId = 3;
defvar VectorMaskId = 4;

class InFile<int file, int span = 1> : Trait { int File = file; int Span = span; }
def OneGeneral   : InFile<GeneralId>;
def TwoGeneral   : InFile<GeneralId, 2>;
def OneShort     : InFile<GeneralId>    { list<int> Numbers = ShortNumbers; }
def TwoShort     : InFile<GeneralId, 2> { list<int> Numbers = ShortPairNumbers; }
def OneCondition : InFile<ConditionId>;
def OneControl   : InFile<ControlId>;
def TwoControl   : InFile<ControlId, 2>;
def OneVector    : InFile<VectorId>;
def TwoVector    : InFile<VectorId, 2>;
def FourVector   : InFile<VectorId, 4>;
def OneMask      : InFile<VectorMaskId>;
def Untracked    : Trait;
def Written      : Trait { bit Written = true; }
def Updated      : Trait { bit Written = true; bit Updated = true; }

// Each of `names`, followed by `suffix`.
multiclass Registers<list<string> names, string suffix, Operand kind, int width, Trait file> {
  foreach name = names in {
    defvar letter = !substr(name, 1, 1);
    defvar isWritten = !ne(!find("de", letter), -1);
    defvar isUpdated = !ne(!find("xy", letter), -1);
    def : Placeholder<name # suffix, kind, letter, width,
                      !cond(isWritten: [file, Written], isUpdated: [file, Updated], true: [file])> {
      let OperandName = name;
      let IsOutput = !or(isWritten, isUpdated);
      let IsInput = !not(isWritten);
    }
  }
}

defm : Registers<["Rd", "Re", "Rs", "Rt", "Ru", "Rx", "Ry"], "",   General,         5, OneGeneral>;
defm : Registers<["Rdd", "Rss", "Rtt", "Rxx", "Ryy"],        "",   GeneralPair,     5, TwoGeneral>;
defm : Registers<["Rt", "Rx"],                               "8",  GeneralLow,      3, OneGeneral>;
defm : Registers<["Rd", "Rs", "Rt", "Rx"],                   "16", Short,           4, OneShort>;
defm : Registers<["Rdd", "Rtt"],                             "8",  ShortPair,       3, TwoShort>;
defm : Registers<["Pd", "Pe", "Ps", "Pt", "Pu", "Pv", "Px"], "",   Condition,       2, OneCondition>;
defm : Registers<["Mu"],                                     "",   AddressModifier, 1, Untracked>;
defm : Registers<["Cd", "Cs"],                               "",   Control,         5, OneControl>;
defm : Registers<["Cdd", "Css"],                             "",   ControlPair,     5, TwoControl>;
defm : Registers<["Gd", "Gs"],                               "",   Guest,           5, Untracked>;
defm : Registers<["Gdd", "Gss"],                             "",   GuestPair,       5, Untracked>;
defm : Registers<["Sd", "Ss"],                               "",   System,          7, Untracked>;
defm : Registers<["Sdd", "Sss"],                             "",   SystemPair,      7, Untracked>;
defm : Registers<["Vd", "Vs", "Vu", "Vv", "Vw", "Vx", "Vy"], "",   Vector,          5, OneVector>;
defm : Registers<["Vdd", "Vuu", "Vvv", "Vxx"],               "",   VectorPair,      5, TwoVector>;
defm : Registers<["Vdddd", "Vyyyy"],                         "",   VectorQuad,      5, FourVector>;
defm : Registers<["Qd", "Qe", "Qs", "Qt", "Qu", "Qv", "Qx"], "",   VectorMask,      2, OneMask>;

// A new value is written as a register, and encoded as how many instructions back the packet produces it. The low bit
// picks one of two results.
def Producer : RegisterNames<!foreach(n, !range(2, 8), Name<"back" # !srl(n, 1) # !if(!and(n, 1), "_odd", ""), n>)>;
def NewGeneral : InFile<GeneralId> { Operand NewValue = General; }
def NewVector  : InFile<VectorId>  { Operand NewValue = VectorOrGathered; }
defm : Registers<["Ns", "Nt"], "", Producer, 3, NewGeneral>;
defm : Registers<["Os"],       "", Producer, 3, NewVector>;

// Numbers. s11:2 is 11 signed bits, shifted left by 2. A final x means that a constant extender can make it any 32
// bits. A capital, as in U6, is a second number in one instruction, and its bits are marked I, not i.
//   s  signed      r  signed, from the start of the packet
//   u  unsigned    a  an address, always extended

def Extendable     : Trait { bit Extendable = true; }
def AlwaysExtended : Trait { bit Extendable = true; bit AlwaysExtended = true; }
def Relative       : Trait { bit Relative = true; }
def Near           : Trait { bit Near = true; }  // Extended, if there is room, when the linker is to fill it in.

class Number<string kind, int width, int shift> : Immediate<width, !ne(!find("sr", kind), -1)> {
  let Scale = !shl(1, shift);
  let Hex = !eq(kind, "r");
  let Description = !if(Hex, "a label", "a number");
}
class NumberPlaceholder<string text, Immediate kind, list<Trait> traits = []>
    : Placeholder<text, kind, !if(!eq(text, !tolower(text)), "i", "I"), kind.Width, traits> {
  let IsTarget = !eq(!substr(text, 0, 1), "r");
  let LiteralBits = !if(!empty(!filter(trait, traits, !or(!eq(trait, Extendable), !eq(trait, AlwaysExtended)))), 0, 32);
  let OperandName = !if(!eq(Letter, "i"), "imm", "imm2");
}

// One placeholder for each width with each shift.
multiclass Numbers<string letter, list<int> widths, list<int> shifts = [0], string suffix = ""> {
  defvar kind = !tolower(letter);
  foreach width = widths in foreach shift = shifts in
    def : NumberPlaceholder<letter # width # !if(shift, ":" # shift, "") # suffix, Number<kind, width, shift>,
      !cond(!eq(kind, "a"): [AlwaysExtended, DataFixups<width, false>],
            !eq(kind, "r"): [Relative, BranchFixups<width>] # !cond(!empty(suffix): []<Trait>,
                                                                     !lt(width, 22): [Extendable, Near],
                                                                     true:           [Extendable]),
            !empty(suffix): []<Trait>,
            true:           [Extendable, DataFixups<width, !eq(kind, "s")>])>;
}

defm : Numbers<"a", [6]>;
defm : Numbers<"a", [16], [0, 1, 2, 3]>;
defm : Numbers<"A", [6]>;
defm : Numbers<"r", [13], [2]>;
defm : Numbers<"r", [7, 9, 15, 22], [2], "x">;
defm : Numbers<"s", [3, 8]>;
defm : Numbers<"s", [4], [0, 1, 2, 3]>;
defm : Numbers<"s", [6], [0, 3]>;
defm : Numbers<"s", [6, 7, 8, 10, 12, 16], [0], "x">;
defm : Numbers<"s", [11], [0, 1, 2, 3], "x">;
defm : Numbers<"S", [6, 8]>;
defm : Numbers<"S", [6, 8], [0], "x">;
defm : Numbers<"u", [1, 2, 7, 8, 10]>;
defm : Numbers<"u", [3], [0, 1]>;
defm : Numbers<"u", [6], [0, 1, 2]>;
defm : Numbers<"u", [4], [0, 2]>;
defm : Numbers<"u", [5], [0, 2, 3]>;
defm : Numbers<"u", [11], [3]>;
defm : Numbers<"u", [26], [6]>;
defm : Numbers<"u", [7, 8, 9], [0], "x">;
defm : Numbers<"u", [6], [0, 1, 2, 3], "x">;
defm : Numbers<"U", [5, 6, 7, 10]>;
defm : Numbers<"U", [6], [0], "x">;

// g16 is an offset from gp, and l16 and h16 are the halves of an address. The linker fills these in with no extender.
foreach shift = 0...3 in
  def : NumberPlaceholder<"g16" # !if(shift, ":" # shift, ""), Number<"u", 16, shift>, [GpFixups<shift>]>;
def Halfword : Unsigned<16> { let EitherSign = true; }
def : NumberPlaceholder<"l16", Halfword, [LowFixups]>;
def : NumberPlaceholder<"h16", Halfword, [HighFixups]>;

// The number -1, where the opcode says so.
def MinusOne : Unsigned<1> { let Bias = -1; let Max = -1; }
def : Placeholder<"n1", MinusOne, "n", 0>;

// The rest serve only in spellings.td, of scalar/ and of hvx/.

// A pair by its number, so that a pattern can name either half.
class PairNumbers<string prefix, list<Name> others = []>
    : Names<!foreach(n, !range(0, 32, 2), Name<prefix # !add(n, 1) # ":" # n, !div(n, 2)>) # others>;
def : Placeholder<"RSS", PairNumbers<"r", [Name<"lr:fp", 15>]>, "s", 4>;
def : Placeholder<"VUU", PairNumbers<"v">, "u", 4>;
def ReversedPairNumbers : Names<!foreach(n, !range(0, 32, 2), Name<"v" # n # ":" # !add(n, 1), !div(n, 2)>)>;
def : Placeholder<"VUUreversed", ReversedPairNumbers, "u", 4>;

// Both numbers of a combine, as one of 64 bits.
def UpperWordInByte : Trait { int UpperWordBits = 8; }
def : NumberPlaceholder<"w14x", Number<"u", 14, 0>, [Extendable, DataFixups<6, false>, UpperWordInByte]>;

// The linker spreads an address over the fields of an add: R_HEX_27_REG.
def : NumberPlaceholder<"c14:2", Number<"s", 14, 2>, [Fixups<[Fixup<"", 99, 0, 0>]>]>;

// A whole word, as in #lo(l32), of which the field holds one half.
class HalfOfWord<int shift> : Trait { int HalfAt = shift; }
def : NumberPlaceholder<"l32", Number<"u", 16, 0>, [LowFixups, HalfOfWord<0>]>;
def : NumberPlaceholder<"h32", Number<"u", 16, 0>, [HighFixups, HalfOfWord<16>]>;

// N7 is -128 to -1, as the low seven bits of a byte. m8 is -255 to -1, and its field holds the magnitude.
def NegativeByte : Unsigned<7> { let Bias = -128; }
def Negated      : Unsigned<8> { let Scale = -1; let Max = -1; }
def : NumberPlaceholder<"N7", NegativeByte>;
def : NumberPlaceholder<"m8", Negated>;

// u5less1 is a number whose field holds it less 1.
class Above<int width, bit signed, int more> : Immediate<width, signed> { let Bias = more; }
def : NumberPlaceholder<"s10less1", Above<10, true, 1>>;
foreach width = [4, 5, 6, 9] in
  def : NumberPlaceholder<"u" # width # "less1", Above<width, false, 1>>;
foreach more = [1, 2, 3] in
  def : NumberPlaceholder<"S6less" # more, Above<6, true, more>>;

// One register, which stands for the pair that it is the low or the high half of.
class HalvesOfPairs<int half, list<Name> others>
    : Names<!foreach(n, !range(0, 32, 2), Name<"r" # !add(n, half), n>) # others>;
def LowHalves  : HalvesOfPairs<0, [Name<"fp", 30>]>;
def HighHalves : HalvesOfPairs<1, [Name<"sp", 28>, Name<"lr", 30>]>;
foreach letter = ["s", "t"] in {
  def : Placeholder<"R" # letter # "Even", LowHalves, letter, 5>;
  def : Placeholder<"R" # letter # "Odd", HighHalves, letter, 5>;
}
