// The operands that instructions share. Of a record's two arguments, the first is its text and the second its bits.

def U8 : Unsigned<8>;
def U16 : Unsigned<16>;
def U32 : Unsigned<32>;
def S16 : Signed<16>;
def Descriptor : Unsigned<32> { let Hex = true; }

class Words<string what, int width, list<string> words> : Enum<words>, Sized<width> { let Description = what; }
class Suffixes<string what, int width, list<string> words>
    : Words<what, width, !foreach(word, words, !if(!empty(word), "", "." # word))>;
class MaybeWords<string what, int width, list<string> words> : Optional<Words<what, width, words>>, Sized<width>;
class Switch<string word, int width = 1> : Flag<word>, Sized<width>;

// The letters whose bits are set in `chosen`, as one word.
class Letters<list<string> letters, int chosen> {
  string Word = !interleave(!foreach(at, !range(letters), !if(!and(chosen, !shl(1, at)), letters[at], "")), "");
}

// Names

class Variable<string kind, int width> : Reference<kind, width> {
  let Punctuation = "%";
  let IsVariable = true;
}
def GeneralName : Variable<"general variable", 32>;
def AddressName : Variable<"address variable", 16>;
def PredicateName : Variable<"predicate", 12>;
def Surface : Variable<"surface", 8>;
def Sampler : Variable<"sampler", 8>;
def Text : Reference<"name", 32>;

def : NamePrefix<"general variable", "V">;
def : NamePrefix<"address variable", "A">;
def : NamePrefix<"predicate",        "P">;
def : NamePrefix<"surface",          "T">;
def : NamePrefix<"sampler",          "S">;
def : NamePrefix<"label",            "L">;
def : NamePrefix<"subroutine",       "Sub">;
def : NamePrefix<"callable kernel",  "Kernel">;
def : NamePrefix<"symbol",           "Symbol">;

// Types

defvar TypeNames = ["ud", "d", "uw", "w", "ub", "b", "df", "f", "v", "vf", "bool", "uq", "uv", "q", "hf", "bf"];
defvar TypeBytes = [   4,   4,    2,   2,    1,   1,    8,   4,   4,    4,      1,    8,    4,   8,    2,    2];

class TypeFact<int number> : ContainerFact<"types"> {
  string Name = TypeNames[number];
  int Bytes = TypeBytes[number];
}
foreach number = !range(TypeNames) in def : TypeFact<number>;

class Types<list<string> some, string what = "a type that suits the number">
    : Words<what, 4, !foreach(name, TypeNames, !if(!empty(!filter(one, some, !eq(one, name))), "", name))>;
def Type : Types<TypeNames, "a type">;

// The lanes that an instruction runs on. M1 to M8 start at lanes 0 to 28, and _NM ignores the execution mask.

def Lanes : Words<"an execution size (1, 2, 4, 8, 16 or 32)", 4, ["1", "2", "4", "8", "16", "32"]>;
def Mask : Words<"a mask such as M1 or M5_NM", 4,
                 !listconcat(!foreach(n, !range(1, 9), "M" # n), !foreach(n, !range(1, 9), "M" # n # "_NM"))>;
def Exec : ByteRecord<"($mask, $lanes)", (ascend Lanes:$lanes, Mask:$mask)> {
  let AsmAliases = ["($lanes)"];
  let Check = ByteHook<"./checks.ts", "checkMask">;
}

def Inverted : Switch<"!">;
def Combination : MaybeWords<"'.any' or '.all'", 2, ["", ".any", ".all"]>;
def Predicated : ByteRecord<"($inverted$variable$combination)",
                            (ascend PredicateName:$variable, 0b0, Combination:$combination, Inverted:$inverted)>;
def Predication : Maybe<Predicated, 16>;
defvar NoPredicate = (fixed 0, 16);

// Regions: <vertical stride; width, horizontal stride>, in elements.

def VerticalStride : Words<"a vertical stride (0, 1, 2, 4, 8, 16 or 32)", 4, ["", "0", "1", "2", "4", "8", "16", "32"]>;
def RegionWidth : Words<"a width (1, 2, 4, 8 or 16)", 4, ["", "", "1", "2", "4", "8", "16"]>;
def SourceStride : Words<"a horizontal stride (0, 1, 2 or 4)", 4, ["", "0", "1", "2", "4"]>;
def ResultStride : Words<"a destination's stride (1, 2 or 4)", 4, ["", "", "1", "2", "4"]>;

def Region : ByteRecord<"<$vertical;$width,$stride>",
                        (ascend VerticalStride:$vertical, RegionWidth:$width, SourceStride:$stride, 0b0000)>;
def RowsRegion : ByteRecord<"<$width,$stride>", (ascend 0b0000, RegionWidth:$width, SourceStride:$stride, 0b0000)>;
def IndirectRegion : ByteChoice<[Region, RowsRegion]>;
defvar ResultRegion = (ascend 0, ResultStride:$stride, 0b0000);
defvar ScalarRegion = (fixed 0x121, 16);
defvar PackedRegion = (fixed 0x122, 16);

// Vector operands. Each starts with a tag of three bits, and five for a modifier.

defvar GeneralTag = 0b000;
defvar AddressTag = 0b001;
defvar PredicateTag = 0b010;
defvar IndirectTag = 0b011;
defvar ImmediateTag = 0b101;
defvar StateTag = 0b110;
defvar Unmodified = 0b00000;

def SourceModifier : MaybeWords<"a modifier such as (-)", 5, ["", "(abs)", "(-)", "(-abs)", "", "(~)"]>;
def Saturate : MaybeWords<"'.sat'", 5, ["", "", "", "", ".sat"]>;

defvar Element = (ascend GeneralName:$variable, U8:$row, U8:$column);
defvar Pointer = (ascend AddressName:$variable, U8:$column, S16:$offset, Type:$type, 0b0000);

def GeneralSource : ByteRecord<"$modifier$variable($row,$column)$region",
                               (ascend GeneralTag, SourceModifier:$modifier, Element, Region:$region)>;
def IndirectSource : ByteRecord<"${modifier}r[$variable($column),$offset]$region:$type",
                                (ascend IndirectTag, SourceModifier:$modifier, Pointer, IndirectRegion:$region)> {
  let AsmAliases = ["${modifier}r[$variable($column)]$region:$type"];
  let IsIndirect = true;
}

// An immediate has 32 bits unless its type has 64. An integer of a floating type is its bits.
class Immediates<ByteConstant value, list<string> types>
    : ByteRecord<"$value:$type", (ascend ImmediateTag, Unmodified, Types<types>:$type, 0b0000, value:$value)>;
def Immediate32 : Immediates<ByteConstant<Single>, ["ud", "d", "uw", "w", "ub", "b", "v", "uv", "vf", "hf"]> {
  let Check = ByteHook<"./checks.ts", "checkImmediate">;
}
def Immediate64 : Immediates<ByteConstant<Double>, ["uq", "q"]>;
def ImmediateSingle : Immediates<ByteConstant<Single, true>, ["f"]>;
def ImmediateDouble : Immediates<ByteConstant<Double, true>, ["df"]>;
def ImmediateSource : ByteChoice<[Immediate32, ImmediateSingle, Immediate64, ImmediateDouble]>;

def Source : ByteChoice<[GeneralSource, ImmediateSource, IndirectSource]>;
def DirectSource : ByteChoice<[GeneralSource, ImmediateSource]>;

// A result leaves its modifier to the instruction, as `.sat` is written on the mnemonic.
def GeneralResult : ByteRecord<"$variable($row,$column)<$stride>", (ascend GeneralTag, Element, ResultRegion)> {
  let AsmAliases = ["$variable<$stride>"];
}
def IndirectResult : ByteRecord<"r[$variable($column),$offset]<$stride>:$type",
                                (ascend IndirectTag, Pointer, ResultRegion)> {
  let AsmAliases = ["r[$variable($column)]<$stride>:$type"];
  let IsIndirect = true;
}
def Result : ByteChoice<[GeneralResult, IndirectResult]>;

def AddressOperand : ByteRecord<"$variable($column)<$lanes>",
                                (ascend AddressTag, AddressName:$variable, U8:$column, Lanes:$lanes, 0b0000)>;
def PredicateOperand : ByteRecord<"$variable", (ascend PredicateTag, PredicateName:$variable, 0b0000)>;

class State<int class_, string kind>
    : ByteRecord<"$variable($column)", (ascend StateTag, class_, Variable<kind, 16>:$variable, U8:$column)>;
def SurfaceOperand : State<0, "surface">;
def SamplerOperand : State<1, "sampler">;
def StateOperand : ByteChoice<[SurfaceOperand, SamplerOperand]>;

// A result, an address, a predicate or a state, with no modifier in the five bits after its tag.
class Plain<ByteOperand kind> : ByteRecord<"$value", (ascend (first $value), Unmodified, kind:$value)>;

// A variable's bytes from an offset on, as a message's payload.
def Raw : ByteRecord<"$variable.$offset", (ascend GeneralName:$variable, U16:$offset)>;

// Instructions

class Op<string asm, dag inst> : ByteInstruction<asm, inst> { let Check = ByteHook<"./checks.ts", "checkRegions">; }

// Effects. An instruction reads each variable that it does not write.
def SetsDst : Writes<(outs $dst)>;
def LoadsDst : EffectSet<[ReadsMemory, SetsDst]>;
def LoadsData : EffectSet<[ReadsMemory, Writes<(outs $data)>]>;
def Atomically : EffectSet<[LoadsDst, WritesMemory]>;
def IfPredicated : OnlyIf<(all_of $pred), [Conditionally]>;

class ValueOp<string asm, dag inst> : Op<asm, inst> { let Effects = [SetsDst]; }

// What follows most opcodes.
defvar Head = (ascend Exec:$exec, Predication:$pred);
defvar OneLane = 0b10000000;  // (M1_NM, 1)
