// What a kernel or function declares before its code. The container keeps a table of each kind.

// Attributes: a name, a size in bytes, and a value.

class AttributeName<list<string> names> : Reference<"attribute", 32> { let Only = names; }
defvar Switches = ["Extern", "NoBarrier", "Callable", "Caller", "Composable", "Entry", "Input", "Output",
                   "PayloadLiveOut", "Input_Output", "NoWidening", "DoNotSpill", "SepSpillPvtSS", "LTO_InvokeOptTarget"];
defvar Numbers = ["SLMSize", "SpillMemOffset", "ArgSize", "RetValSize", "PerThreadInputSize", "SimdSize", "Scope",
                  "SurfaceUsage", "CrossThreadInputSize", "NBarrierCnt"];
def NumberName : AttributeName<!listconcat(Numbers, Switches)>;
def TargetName : Words<"\"cm\" or \"3d\"", 8, ["cm", "3d"]>;

class NumberAttribute<int bytes>
    : ByteRecord<"$name=$value", (ascend NumberName:$name, bytes, Signed<!mul(bytes, 8)>:$value)>;
def SwitchAttribute : ByteRecord<"$name", (ascend AttributeName<Switches>:$name, 0)>;
def TargetAttribute : ByteRecord<"$name=\"$value\"", (ascend AttributeName<["Target"]>:$name, 1, TargetName:$value)>;
def Path : Reference<"name", 32> { let Quoted = true; }
def PathAttribute : ByteRecord<"$name=$path",
                               (ascend AttributeName<["OutputAsmPath"]>:$name, Counted<U8, 8, "", 0, 255>:$bytes)> {
  let TextOperands = (ins Path:$path);
  let Check = ByteHook<"./checks.ts", "convertPath">;
}

// A number takes the fewest bytes that hold it.
def ByteAttribute : NumberAttribute<1>;
def WordAttribute : NumberAttribute<2> {
  let Rules = [Rule<"the number fits in a byte", (all_of (at_most 0x80, $value), (at_most $value, 0xff7f))>];
}
def DwordAttribute : NumberAttribute<4> {
  let Rules = [Rule<"the number fits in a word", (any_of (at_most 0x8000, $value), (at_most $value, -32769))>];
}

// Any other attribute is kept as its bytes. The specification lets a reader pass over those that it does not know.
def OtherAttribute : ByteRecord<"<$name: $bytes>",
                                (ascend Reference<"attribute", 32>:$name, Counted<U8, 8, ", ", 0, 255>:$bytes)>;
def Attribute : ByteChoice<[ByteAttribute, WordAttribute, DwordAttribute, SwitchAttribute, TargetAttribute,
                            PathAttribute, OtherAttribute]>;
def Attributes : Maybe<ByteRecord<" attrs={$list}", (ascend Counted<Attribute, 8, ", ", 1, 255>:$list)>, 8>;

// Variables

// Each value is printed by its first name. The later names are other spellings, and sizes in bytes.
def Alignment : Names<[Name<"word", 1>, Name<"dword", 2>, Name<"qword", 3>, Name<"oword", 4>, Name<"GRF", 5>,
                       Name<"GRFx2", 6>, Name<"hword", 7>, Name<"wordx32", 8>, Name<"wordx64", 9>, Name<"byte", 0>,
                       Name<"2GRF", 6>, Name<"32word", 8>, Name<"64word", 9>, Name<"1", 0>, Name<"2", 1>, Name<"4", 2>,
                       Name<"8", 3>, Name<"16", 4>, Name<"32", 7>, Name<"64", 8>, Name<"128", 9>]>, Sized<4> {
  let Description = "an alignment such as dword or GRF";
}
def Aligned : Maybe<ByteRecord<" align=$value", (ascend Alignment:$value)>, 4>;
def Alias : Maybe<ByteRecord<" alias=<$variable, $offset>", (ascend GeneralName:$variable, U16:$offset)>, 48>;
def Count : Unsigned<16> { let Min = 1; }

def GeneralDeclaration : ByteRecord<"$name v_type=G type=$type num_elts=$count$align$alias$attributes",
    (ascend Text:$name, Type:$type, Aligned:$align, Count:$count, Alias:$alias, 0, Attributes:$attributes)>;

class Declared<string letter> : ByteRecord<"$name v_type=" # letter # " num_elts=$count$attributes",
                                           (ascend Text:$name, Count:$count, Attributes:$attributes)>;
def AddressDeclaration : Declared<"A">;
def PredicateDeclaration : Declared<"P">;

// `v_name` is a name for debuggers, which the container keeps among its strings.
class DeclaredState<string letter> : Declared<letter> {
  let AsmAliases = ["$name v_type=" # letter # " num_elts=$count v_name=$debugName$attributes",
                    "$name v_type=" # letter # " num_elts=$count$attributes v_name=$debugName"];
  let TextOperands = (ins Text:$debugName);
}
def SamplerDeclaration : DeclaredState<"S">;
def SurfaceDeclaration : DeclaredState<"T">;

def Declaration : ByteChoice<[GeneralDeclaration, AddressDeclaration, PredicateDeclaration, SamplerDeclaration,
                              SurfaceDeclaration]>;

// A kernel's inputs

def InputKind : Names<!listconcat(
    [Name<".input", 0>, Name<".implicit_LOCAL_SIZE", 1>, Name<".implicit_GROUP_COUNT", 2>,
     Name<".implicit_LOCAL_ID", 3>, Name<".implicit_PSEUDO_INPUT", 16>],
    !foreach(n, !range(4, 32), Name<".implicit_UNDEFINED_" # n, n>))>, Sized<5> {
  let Description = "a directive";
}
class InputOf<bits<3> class_, string kind> : ByteRecord<"$kind $variable offset=$offset size=$size",
    (ascend class_, InputKind:$kind, Variable<kind, 32>:$variable, S16:$offset, U16:$size)>;
def GeneralInput : InputOf<0, "general variable">;
def SamplerInput : InputOf<1, "sampler">;
def SurfaceInput : InputOf<2, "surface">;
def Input : ByteChoice<[GeneralInput, SamplerInput, SurfaceInput]>;

// Variables that need no declaration. A general one is also called V and its number.

class Predefined<string kind, int index, string name, string type = "ud"> : ContainerFact<"predefined"> {
  string Kind = kind;
  int Index = index;
  string Name = name;
  string Type = type;
  string G4 = "";    // What G4 calls it, if that differs.
  int IsFixed = 0;   // Whether that is one of the machine's own registers.
  int Grf = -1;      // Or the general register and the element that it starts at.
  int Element = 0;
  int Binding = -1;  // A surface's fixed place in the binding table.
}
class Builtin<int index, string name, string type> : Predefined<"general variable", index, name, type>;
class Architectural<int index, string name, string g4> : Builtin<index, name, "ud"> { let G4 = g4; let IsFixed = 1; }
class InRegister<int index, string name, string type, int grf, int element> : Builtin<index, name, type> {
  let Grf = grf;
  let Element = element;
}
class FixedSurface<int index, string name, int binding> : Predefined<"surface", index, name> { let Binding = binding; }

// Each has an index and a name. Then comes its type, with its register and element, or else G4's name for it.
def : Builtin<       0, "%null",             "ud">;
def : Builtin<       1, "%thread_x",         "uw">;
def : Builtin<       2, "%thread_y",         "uw">;
def : InRegister<    3, "%group_id_x",       "ud", 0, 1>;
def : InRegister<    4, "%group_id_y",       "ud", 0, 6>;
def : InRegister<    5, "%group_id_z",       "ud", 0, 7>;
def : Architectural< 6, "%tsc",              "tm0">;
def : Builtin<       7, "%r0",               "ud">;
def : InRegister<    8, "%arg",              "ud", 26, 0>;
def : InRegister<    9, "%retval",           "ud", 26, 0>;
def : InRegister<   10, "%sp",               "uq", 125, 3>;
def : InRegister<   11, "%fp",               "uq", 125, 2>;
def : Builtin<      12, "%hw_id",            "ud"> { let G4 = "hw_tid"; }
def : Architectural<13, "%sr0",              "sr0">;
def : Architectural<14, "%cr0",              "cr0">;
def : Architectural<15, "%ce0",              "ce0">;
def : Architectural<16, "%dbg0",             "dbg0">;
def : Builtin<      17, "%color",            "uw">;
def : InRegister<   18, "%impl_arg_buf_ptr", "uq", 126, 0>;
def : InRegister<   19, "%local_id_buf_ptr", "uq", 126, 3>;
def : Architectural<20, "%msg0",             "msg0">;

def : FixedSurface<0, "%slm",     254>;
def : FixedSurface<1, "T1",       1>;
def : FixedSurface<2, "T2",       2>;
def : FixedSurface<3, "TSS",      3>;
def : FixedSurface<4, "%bss",     -1>;
def : FixedSurface<5, "%scratch", 255>;
def : Predefined<"sampler", 31, "S31"> { let G4 = "B_S"; }
