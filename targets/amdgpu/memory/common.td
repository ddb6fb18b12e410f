// What the vector memory formats share: their rows, their data registers, and what each kind of access moves.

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
      Family<opcodes, usual.Formats, others>, SixColumns<opcodes>, Requires<where.Predicates> {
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
def Acc : Inferred<1>, From<GFX90A>;
foreach words = [1, 2, 3, 4, 8, 32] in
  def VData # !mul(words, 32) : Choice<Lookup<(ins 1:$acc)>, [Vectors<words>.Run, Accumulators<words>.Run]>;
class Data<int words> { Operand Run = !cast<Operand>("VData" # !mul(words, 32)); }

def Off : Names<[Name<"off", 0>]>;
def Tfe : Switch<"tfe">, Before<GFX90A>;  // A fault is reported in one more register.
def Lds : Flag<"lds">;                    // The data goes to the local data share, and to no register.
def ToLds : Rule<"with no data register, it needs 'lds'", (equal $lds, 1)>;

// The cache modifiers of an access, which operands/cache-policy.td defines.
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
