// The layouts and operands of buffer instructions, untyped (MUBUF) and typed (MTBUF).

class BufferFormat<string name, Column column> : MemoryFormat<name, !if(!eq(column, Column12), 96, 64), column> {
  bits<8> vdata;  bits<8> vaddr;  bits<7> srsrc;  bits<8> soffset;  bits<24> offset;  bits<7> format;
  bit offen;   // vaddr has an offset.
  bit idxen;   // vaddr has an index, before any offset.
  bit addr64;  // vaddr is a 64-bit address, up to GFX7.
  bit lds;  bit tfe;

  let Defaults = !con(NoPolicy, (ins 0:$vdata, 0:$vaddr, 0:$srsrc, 0:$soffset, 0:$offset, 1:$format,
                                     0:$offen, 0:$idxen, 0:$addr64, 0:$lds, 0:$tfe));
}
class Buffer_GFX6Plus<string name, Column column> : BufferFormat<name, column> {
  let Inst<11-0>  = offset<11-0>;
  let Inst<14-12> = !if(!eq(column, Column11), {glc, dlc, slc}, {glc, idxen, offen});
  let Inst<31-26> = !if(!eq(name, "MUBUF"), 0x38, 0x3a);
  let Inst<52-32> = {srsrc<6-2>, vdata, vaddr};
  let Inst<63-56> = soffset;
}

class Untyped<Column column> : Buffer_GFX6Plus<"MUBUF", column> { let Inst<25-18> = opcode; }
def MUBUF_gfx6   : Untyped<Column6>  { let Inst<17-15> = {?, lds, addr64};  let Inst<55-53> = {tfe, slc, ?}; }
def MUBUF_gfx8   : Untyped<Column8>  { let Inst<17-15> = {slc, lds, ?};     let Inst<55-53> = {tfe, ?, ?}; }
def MUBUF_gfx9   : Untyped<Column9>, Requires<Column9.Predicates # [Not<GFX90A>]>
                                     { let Inst<17-15> = {slc, lds, ?};     let Inst<55-53> = {tfe, ?, ?}; }
def MUBUF_gfx90a : Untyped<Column9>, From<GFX90A>
                                     { let Inst<17-15> = {slc, lds, scc};   let Inst<55-53> = {acc, ?, ?}; }
def MUBUF_gfx10  : Untyped<Column10> { let Inst<17-15> = {?, lds, dlc};     let Inst<55-53> = {tfe, slc, ?}; }
def MUBUF_gfx11  : Untyped<Column11> { let Inst<17-15> = ?;                 let Inst<55-53> = {idxen, offen, tfe}; }

class Typed<Column column> : Buffer_GFX6Plus<"MTBUF", column> { let Inst<25-19> = format; }
def MTBUF_gfx6  : Typed<Column6>  { let Inst<18-15> = {opcode<2-0>, addr64};  let Inst<55-53> = {?, slc, ?}; }
def MTBUF_gfx8  : Typed<Column8>  { let Inst<18-15> = opcode<3-0>;            let Inst<55-53> = {?, slc, ?}; }
def MTBUF_gfx9  : Typed<Column9>  { let Inst<18-15> = opcode<3-0>;            let Inst<55-53> = {acc, slc, scc}; }
def MTBUF_gfx10 : Typed<Column10> { let Inst<18-15> = {opcode<2-0>, dlc};     let Inst<55-53> = {?, slc, opcode<3>}; }
def MTBUF_gfx11 : Typed<Column11> { let Inst<18-15> = opcode<3-0>;            let Inst<55-53> = {idxen, offen, ?}; }

// GFX12 has one layout for both, which AMD calls VBUFFER.
foreach name = ["MUBUF", "MTBUF"] in def name # _gfx12 : BufferFormat<name, Column12> {
  let Inst<7-0>   = {nv, soffset<6-0>};
  let Inst<22-14> = {tfe, opcode};
  let Inst<31-26> = 0x31;
  let Inst<39-32> = vdata;
  let Inst<47-41> = srsrc;
  let Inst<63-50> = {idxen, offen, format, policy};
  let Inst<95-64> = {offset, vaddr};
  let Inst<49-48, 40, 25-23, 13-8> = ?;
}
defvar UntypedFormats = [MUBUF_gfx6, MUBUF_gfx8, MUBUF_gfx9, MUBUF_gfx90a, MUBUF_gfx10, MUBUF_gfx11, MUBUF_gfx12];
defvar TypedFormats   = [MTBUF_gfx6, MTBUF_gfx8, MTBUF_gfx9, MTBUF_gfx10, MTBUF_gfx11, MTBUF_gfx12];

// The address.
def Addr64 : Flag<"addr64">, UpTo<GFX7>;
def BufferAddress : Choice<Lookup<(ins 1:$offen, 1:$idxen, 1:$addr64), [0, 1, 1, 2, 2, -1, -1, -1]>,
                           [Off, VReg32, VReg64]>;
def BufferSOffset : OneOf<[Where<Source<SRead32, [Inline32]>, UpTo<GFX11>>, Where<SReg32, From<GFX12>>]>;
def BufferImmediate : Modifier<"offset:", OneOf<[Where<Unsigned<12>, UpTo<GFX11>>, Where<Unsigned<23>, From<GFX12>>]>>;
defvar BufferPlace = (ins BufferAddress:$vaddr, SBase128:$srsrc, BufferSOffset:$soffset);
defvar BufferModes = (ins Flag<"idxen">:$idxen, Flag<"offen">:$offen, Addr64:$addr64, BufferImmediate:$offset);

// The data. Most of GFX8 gives each 16-bit component a register, and later processors pack two in one.
class Reported<int words> : Choice<Lookup<(ins 1:$tfe, 1:$acc)>,
                                   [Vectors<words>.Run, Vectors<!add(words, 1)>.Run, Accumulators<words>.Run]>;
foreach words = 1...4 in {
  def BufferData # !mul(words, 32) : Reported<words>;
  def BufferHalves # words : OneOf<[Where<Reported<words>, FromUntil<GFX8, PackedD16>>,
                                    Where<Reported<!div(!add(words, 1), 2)>, From<PackedD16>>]>;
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
