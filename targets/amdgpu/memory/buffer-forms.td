// The operands of buffer instructions, and the forms that a row of buffer.td stands for.

// The address.
def Addr64 : Flag<"addr64">, UpTo<GFX7>;
def BufferAddress : Choice<Lookup<(ins 1:$offen, 1:$idxen, 1:$addr64), [0, 1, 1, 2, 2, -1, -1, -1]>,
                           [Off, VReg32, VReg64]>;
def BufferSOffset : ChangedAt<GFX12, Source<SRead32, [Inline32]>, SReg32>;
def BufferImmediate : Modifier<"offset:", ChangedAt<GFX12, Unsigned<12>, Unsigned<23>>>;
defvar BufferPlace = (ins BufferAddress:$vaddr, SBase128:$srsrc, BufferSOffset:$soffset);
defvar BufferModes = (ins Flag<"idxen">:$idxen, Flag<"offen">:$offen, Addr64:$addr64, BufferImmediate:$offset);

// The data. Most of GFX8 gives each 16-bit component a register, and later processors pack two in one.
class Reported<int words> : Choice<Lookup<(ins 1:$tfe, 1:$acc)>,
                                   [Vectors<words>.Run, Vectors<!add(words, 1)>.Run, Accumulators<words>.Run]>;
foreach words = 1...4 in {
  def BufferData # !mul(words, 32) : Reported<words>;
  def BufferHalves # words : OneOf<[When<FromUntil<GFX8, PackedD16>, [Reported<words>]>,
                                    When<From<PackedD16>, [Reported<!div(!add(words, 1), 2)>]>]>;
}
class GetHalves<int count> : Get<count> { let InHalves = true; }
class PutHalves<int count> : Put<count> { let InHalves = true; }

// An atomic's result replaces its data.
class BufferOperands<Transfer moves, dag first, dag last> {
  defvar words = !if(moves.Stored, moves.Stored, moves.Loaded);
  defvar data = !cast<Operand>(!if(moves.InHalves, "BufferHalves" # words, "BufferData" # !mul(words, 32)));
  Signature All = MemorySignature<!if(moves.Stored, (outs), (outs data:$vdata)),
                                  !con(!if(moves.Stored, (ins data:$vdata), (ins)), BufferPlace),
                                  !con(first, BufferModes, moves.Modifiers, last, (ins Acc:$acc))>;
}
class BufferToLds<Requires where>
    : MemoryVariant<MemorySignature<(outs), BufferPlace, !con(BufferModes, GetOrShare.Modifiers, (ins Lds:$lds))>,
                    UntypedFormats, where, 0, [ToLds], "_LDS", [ThroughLds]>;
class WideGet<int words> : Get<words> { let MayUseLds = true; }  // Into the local data share from gfx950.

def NoResultOnGfx908 : Rule<"on gfx908 a float atomic has no result, so no glc", (equal $glc, 0)>, From<CDNA1>;

class MUBUF<Transfer moves, list<int> opcodes, Requires where = Always>
    : MemoryRow<MemoryVariant<BufferOperands<moves, (ins), !if(moves.Stored, (ins), (ins Tfe:$tfe))>.All,
                              UntypedFormats, Always, 1, !if(!eq(moves, AddFloat), [NoResultOnGfx908], []<Rule>)>,
                !if(moves.MayUseLds, [BufferToLds<!if(!eq(moves.Loaded, 1), UpTo<GFX10>, From<GFX950>)>], []<Variant>),
                opcodes, where> {
  let Effects = InPlace<moves>.Effects;
}
class MTBUF<Transfer moves, list<int> opcodes, Requires where = Always>
    : MemoryRow<MemoryVariant<BufferOperands<moves, (ins ElementFormat:$format), (ins)>.All, TypedFormats>, [],
                opcodes, where> {
  let Effects = moves.Effects;
  let AsmAliases = !foreach(comma, [", ", " "], !subst(", $soffset$format", "$format" # comma # "$soffset", AsmString));
}

// The instructions that have no data register.
class BufferControl<Signature signature, list<int> opcodes, Requires where = Always>
    : MemoryRow<MemoryVariant<signature, UntypedFormats>, [], opcodes, where>;
def CacheLevels : MemorySignature<(outs), (ins), (ins Coherent:$glc, SystemWide:$scc)>;
// On gfx90a LLVM prints neither bit, and its compiler sets both.
def BothLevels : MemorySignature<(outs), (ins), (ins Optional<Coherent.Inner, 1>:$glc, Optional<SystemWide.Inner, 1>:$scc)>;
def FromLds : Signature<" $srsrc, $soffset$offset lds$glc$slc$dlc$scc$policy$nv", (outs),
                        !con((ins SBase128:$srsrc, BufferSOffset:$soffset, BufferImmediate:$offset, 1:$lds),
                             Put<1>.Modifiers)>;
