// What the vector memory formats share: their rows, their data registers and their cache modifiers.

// Processors that share a column and differ in these instructions.
def GCN1  : Not<GFX7>;                               // gfx600 to gfx602
def Vega  : AllOf<[GFX9, Not<GFX908>, Not<GFX10>]>;  // GFX9, without the compute line from gfx908 on
def CDNA1 : AllOf<[GFX908, Not<GFX90A>]>;            // gfx908
def CDNA2 : AllOf<[GFX90A, Not<GFX942>]>;            // gfx90a
def RDNA1 : AllOf<[GFX10, Not<GFX10_3>]>;            // gfx1010 to gfx1013
def RDNA2 : AllOf<[GFX10_3, Not<GFX11>]>;            // gfx1030 to gfx1036
def RDNA4 : AllOf<[GFX12, Not<GFX12_5>]>;            // gfx1200 and gfx1201
class Except<list<Predicate> those> : Requires<!foreach(each, those, Not<each>)>;

// Operands between commas, then modifiers. A result is listed first.
class MemorySignature<dag results, dag sources, dag modifiers, string ending = "">
    : Signature<"", results, !con(sources, modifiers)> {
  defvar listed = !con(!setdagop(results, ins), sources);
  let Text = " " # !interleave(NamesOf<listed>.Text, ", ") # !interleave(NamesOf<modifiers>.Text, "") # ending;
}

// One way to write and encode an instruction.
class MemoryVariant<Signature signature, list<Format> formats, Requires where = Always, int priority = 0,
                    list<Rule> rules = [], string recordSuffix = "", list<Effect> effects = []>
    : Variant<"*" # signature.Text, signature.Outputs, signature.Inputs, formats> {
  string Text = signature.Text;
  let Predicates = where.Predicates;
  let Priority = priority;
  let Rules = rules;
  let RecordSuffix = recordSuffix;
  let Effects = effects;
}

// What a row makes: an instruction, in the usual one of its variants and in the others.
class MemoryRow<MemoryVariant usual, list<Variant> others, list<int> opcodes, Requires where>
    : Instruction<"", usual.OutOperandList, usual.InOperandList>,
      Family<opcodes, usual.Formats, others>, Requires<where.Predicates> {
  assert !eq(!size(opcodes), !size(AllColumns)), "a row has an opcode, or ____, in each of its six columns";
  string Mnemonic = !tolower(NAME);
  let AsmString = Mnemonic # usual.Text;
  let Priority = usual.Priority;
  let Rules = usual.Rules;
}

// A word that is part of a row's text may follow a comma, as any modifier may.
class WithComma<string text, string word> {
  list<string> Texts = !if(!lt(!find(text, word), 0), []<string>, [!subst(word, "," # word, text)]);
}

class MemoryFormat<string name, int width, Column column> : Format<name, width>, SharedFormat<column.Index> {
  bits<8> opcode;
  bit acc;           // The data registers are accumulators, on gfx90a and gfx942.
  bit glc;  bit slc;  bit dlc;  bit scc;
  bits<5> policy;    // GFX12's temporal hint, above its scope.
  bit nv;
  let Predicates = column.Predicates;
  let FormatEffects = [UsesExec];
}
defvar NoPolicy = (ins 0:$acc, 0:$glc, 0:$slc, 0:$dlc, 0:$scc, 0:$policy, 0:$nv);

// Registers. One bit makes all of an instruction's data registers accumulators.
class Vectors<int words> { Operand Run = !cast<Operand>("VReg" # !mul(words, 32)); }
class Accumulators<int words> { Operand Run = !cast<Operand>("AReg" # !mul(words, 32)); }
def Acc : Inferred<1>, From<GFX90A>;
foreach words = [1, 2, 3, 4, 8, 32] in
  def VData # !mul(words, 32) : Choice<Lookup<(ins 1:$acc)>, [Vectors<words>.Run, Accumulators<words>.Run]>;
class Data<int words> { Operand Run = !cast<Operand>("VData" # !mul(words, 32)); }

def Off : Names<[Name<"off", 0>]>;
def Tfe : Switch<"tfe">, Before<GFX90A>;  // A fault is reported in one more register.
def Lds : Flag<"lds">;                    // The data goes to the local data share, and to no register.
def ToLds : Rule<"with no data register, it needs 'lds'", (equal $lds, 1)>;

// Cache modifiers. gfx942 has other names for the same bits.
class CacheBit<string word, string onGfx942> : Optional<ChangedAt<GFX942, SwitchWords<word>, SwitchWords<onGfx942>>>;
def Coherent  : CacheBit<"glc", "sc0">, UpTo<GFX11>;
def Streaming : CacheBit<"slc", "nt">, UpTo<GFX11>;
def SystemWide : CacheBit<"scc", "sc1">, From<GFX90A>;

class Hints<string kind, list<string> names>
    : OneOf<[Enum<!foreach(name, names, !if(!empty(name), "", "TH_" # kind # "_" # name))>,
             Unprinted<Names<[Name<"TH_" # kind # "_RT", 0>, Name<"TH_DEFAULT", 0>]>>]>;
def VectorLoadPolicy : Policy<Hints<"LOAD", ["", "NT", "HT", "LU",     "NT_RT", "RT_NT", "NT_HT"]>,
                              Hints<"LOAD", ["", "NT", "HT", "BYPASS", "NT_RT", "RT_NT", "NT_HT"]>>;
def StorePolicy      : Policy<Hints<"STORE", ["", "NT", "HT", "WB",     "NT_RT", "RT_NT", "NT_HT", "NT_WB"]>,
                              Hints<"STORE", ["", "NT", "HT", "BYPASS", "NT_RT", "RT_NT", "NT_HT", "NT_WB"]>>;
def AtomicHint : OneOf<[Hints<"ATOMIC", ["", "RETURN", "NT", "NT_RETURN", "CASCADE_RT", "", "CASCADE_NT"]>,
                        Unprinted<Names<[Name<"TH_ATOMIC_RT_RETURN", 1>]>>]>;
def AtomicPolicy : Policy<AtomicHint, AtomicHint>;

class Caching<Operand policy> {
  dag Modifiers = (ins Coherent:$glc, Streaming:$slc, Dlc:$dlc, SystemWide:$scc, policy:$policy, NonVolatile:$nv);
}

// How many words an instruction moves to registers and from them. An atomic's result is optional.
class Transfer<int loaded, int stored, Operand policy> {
  int Loaded = loaded;
  int Stored = stored;
  bit IsAtomic = !eq(policy, AtomicPolicy);
  bit InHalves = false;   // The counts are of 16-bit components, and not of words.
  bit MayUseLds = false;  // With `lds`, it loads into the local data share.
  bit IsAsync = false;    // vdst holds an address in the local data share, and is not written.
  dag Modifiers = Caching<policy>.Modifiers;
  Operand Result = Data<!if(loaded, loaded, 1)>.Run;
  list<Effect> Effects = !if(loaded, [ReadsMemory], []<Effect>) # !if(stored, [WritesMemory], []<Effect>);
}
class Get<int words> : Transfer<words, 0, VectorLoadPolicy>;
class Put<int words> : Transfer<0, words, StorePolicy>;
class Update<int words> : Transfer<words, words, AtomicPolicy>;
class Exchange<int words> : Transfer<words, !mul(words, 2), AtomicPolicy>;  // Compares, and swaps if equal.
// On GFX12.5, the loads that transpose 6-bit numbers may start their three registers at an odd number.
def OddThree : RunsOf<VGPR, 3, 1, From<GFX12_5>> { let RunMayOverrun = true; let Description = "3 vector registers"; }
def GetOddThree : Get<3> { let Result = OddThree; }
def GetOrShare : Get<1> { let MayUseLds = true; }
def AddFloat : Update<1>;  // gfx908 has these without a result.
def NoData : Transfer<0, 0, VectorLoadPolicy>;
def IntoLds : Transfer<0, 0, VectorLoadPolicy> { let Effects = [ThroughLds]; }

// From GFX12.5, a register has the address in the local data share.
def AsyncGet : Get<1> { let Effects = [UpdatesMemory]; let IsAsync = true; }
def AsyncPut : Put<1> { let Effects = [UpdatesMemory]; }

// A buffer's or an image's atomic puts the old value in its data registers if it has glc, or a hint that says so.
def SetsVdata : Writes<(outs $vdata)>;
def MayReturnOld : EffectSet<[WhereItIs<UpTo<GFX11>, [OnlyIf<(equal $glc, 1), [SetsVdata]>]>,
                              WhereItIs<From<GFX12>, [OnlyIf<(slice $policy, 2, 2), [SetsVdata]>]>]>;
class InPlace<Transfer moves> {
  list<Effect> Effects = moves.Effects # !if(moves.IsAtomic, [MayReturnOld], []<Effect>);
}
