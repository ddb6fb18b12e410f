// The classes of instruction. A row names its class, and adds only the traits in which it differs:
//
//   def A2_addsat : ALU32<"Rd = add(Rs,Rt):sat", "1111 0110 010s ssss PP0t tttt 000d dddd", [Overflows, PrefersSlot3]>;
//
// Each class takes the syntax `s`, the bits `p` and those traits `t`. placeholders.td has the words that stand for
// operands, and packets.td and effects.td have the traits.

// PP is the place of the parse bits. Alone in its packet, an instruction has both set.
class Word<string format, string syntax, string pattern, list<Trait> traits> : Row<format, syntax, pattern, traits> {
  let Defaults = (ins 3:$P);
  let Effects = EffectsOf<syntax>.all;
}

// Scalar classes, as the manual names them. CR is control registers, and J and JR are jumps to a label and to a register.
// NVJ and NV are a jump and a store that read a new value. SYS has a store's slots, but stores nothing.
class ALU32<string s, string p, list<Trait> t = []> : Word<"ALU32", s, p, [AnySlot, Alu] # t>;
class XTYPE<string s, string p, list<Trait> t = []> : Word<"XTYPE", s, p, [Slots23, Arithmetic] # t>;
class XSLOW<string s, string p, list<Trait> t = []> : XTYPE<s, p, [PrefersSlot3] # t>;  // Multiplies, saturation and the like.
class FP   <string s, string p, list<Trait> t = []> : Word<"FP",    s, p, [Slots23, Float] # t>;
class CR   <string s, string p, list<Trait> t = []> : Word<"CR",    s, p, [Slot3] # t>;
class J    <string s, string p, list<Trait> t = []> : Word<"J",     s, p, [AnySlot, Slots23OnV60, Branch] # t>;
class JR   <string s, string p, list<Trait> t = []> : Word<"JR",    s, p, [Slot2] # t>;
class NVJ  <string s, string p, list<Trait> t = []> : Word<"NVJ",   s, p, [Slot0, OnlyBranch, Slot1NoStore] # t>;
class LD   <string s, string p, list<Trait> t = []> : Word<"LD",    s, p, [Slots01, Loads] # t>;
class ST   <string s, string p, list<Trait> t = []> : Word<"ST",    s, p, [Slots01, Stores] # t>;
class SYS  <string s, string p, list<Trait> t = []> : Word<"ST",    s, p, [Slots01, AsAStore] # t>;
class NV   <string s, string p, list<Trait> t = []> : Word<"NV",    s, p, [Slot0, Stores, Slot1NoStore] # t>;
class MEMOP<string s, string p, list<Trait> t = []> : Word<"MEMOP", s, p, [Slot0, Loads, Stores, Slot1NoStore] # t>;

// A compound is a jump and the instruction before it, in one word. It is tried before its first part alone.
class CJ<string s, string p, list<Trait> t = []> : Word<"CJ", s, p, [AnySlot, Slots23OnV60, Branch, Joined] # t> {
  let Priority = 1;
}

// HVX, by the pipes that it needs: A is any, X a multiplier, P the permuter and S the shifter. A 2 takes two pipes.
// VLD, VST and VG are loads, stores and gathers.
class VA <string s, string p, list<Trait> t = []> : Word<"VA",  s, p, [AnySlot, AnyPipe] # t>;
class VA2<string s, string p, list<Trait> t = []> : Word<"VA2", s, p, [AnySlot, TwoPipes] # t>;
class VX <string s, string p, list<Trait> t = []> : Word<"VX",  s, p, [Slots23, OneMultiplier] # t>;
class VX2<string s, string p, list<Trait> t = []> : Word<"VX2", s, p, [Slots23, BothMultipliers] # t>;
class VP <string s, string p, list<Trait> t = []> : Word<"VP",  s, p, [AnySlot, Permuter] # t>;
class VP2<string s, string p, list<Trait> t = []> : Word<"VP2", s, p, [AnySlot, PermuterShifter] # t>;
class VS <string s, string p, list<Trait> t = []> : Word<"VS",  s, p, [AnySlot, Shifter] # t>;
class VLD<string s, string p, list<Trait> t = []> : Word<"VLD", s, p, [Slots01, AnyPipe, VectorLoad, Slot1NoStore] # t>;
class VST<string s, string p, list<Trait> t = []> : Word<"VST", s, p, [Slot0, AnyPipe, VectorStore] # t>;
class VG <string s, string p, list<Trait> t = []>
    : Word<"VG", s, p, [Slots01, Slot1UntilV68, AnyPipe, VectorLoad, Gathers] # t>;

// The halves of a duplex, by group. Each is another encoding of an instruction with the same text.
class DuplexHalf<string group, string syntax, string pattern, list<Trait> traits>
    : Row<group, syntax, "000" # pattern, traits> {
  let IsPart = true;
  let Effects = EffectsOf<syntax>.all;
}
class SubA <string s, string p, list<Trait> t = []> : DuplexHalf<"A",  s, p, [Slots01] # t>;
class SubL1<string s, string p, list<Trait> t = []> : DuplexHalf<"L1", s, p, [Slots01, Loads] # t>;
class SubL2<string s, string p, list<Trait> t = []> : DuplexHalf<"L2", s, p, [Slots01, Loads] # t>;
class SubJ <string s, string p, list<Trait> t = []> : DuplexHalf<"L2", s, p, [Slot0] # t>;
class SubS1<string s, string p, list<Trait> t = []> : DuplexHalf<"S1", s, p, [Slots01, Stores] # t>;
class SubS2<string s, string p, list<Trait> t = []> : DuplexHalf<"S2", s, p, [Slots01, Stores] # t>;
