// What a row of a vector opcode table makes. An instruction with a 32-bit encoding is two records, V_XOR_B32_e32 and
// V_XOR_B32_e64, and SDWA and DPP are variants of those. One with a single encoding has no suffix.

class VectorText<string suffix, list<string> listed, dag modifiers> {
  defvar operands = !if(!empty(listed), []<string>, [!interleave(listed, ", ")]);
  string Text = !interleave(["*" # suffix] # operands # NamesOf<modifiers>.Text, " ");
}

// Operands between commas, then modifiers. Where vcc has no field, it may be left out.
class Encoding<string suffix, dag outputs, dag sources, dag modifiers, list<Format> formats, list<Rule> rules = [],
               Requires where = Always, int priority = 0, string recordSuffix = "", list<Effect> effects = []>
    : Variant<"", outputs, !con(sources, modifiers), formats> {
  defvar listed = !con(!setdagop(outputs, ins), sources);
  defvar names = NamesOf<listed>.Text;
  defvar needed = !foreach(i, !filter(i, !range(names), !ne(!getdagarg<Operand>(listed, i), Vcc)), names[i]);

  let AsmString = VectorText<suffix, names, modifiers>.Text;
  let AsmAliases = !if(!eq(!size(needed), !size(names)), []<string>, [VectorText<suffix, needed, modifiers>.Text]);
  let Rules = rules;
  let Predicates = where.Predicates;
  let Priority = priority;
  let RecordSuffix = recordSuffix;
  let Effects = effects;
}

// Priorities, against the plain encoding's 0. SDWA and DPP put a code in the first source's field that no source has,
// so theirs only say which to try first. A variant that is only another way to write the same bits is never decoded.
defvar Before32 = 1;
defvar After32 = -1;
defvar NeverDecoded = -2;

// The result is partly kept where SDWA says so, and in the lanes that DPP masks or finds no source for.
def KeepsOtherParts : OnlyIf<(all_of (equal $dst_unused, 2), (not (equal $dst_sel, 6))), [UsesVdst]>;
def KeepsOtherLanes : OnlyIf<(not (all_of $bound_ctrl, (equal $row_mask, 0xf), (equal $bank_mask, 0xf))), [UsesVdst]>;

// What a profile does in every encoding. A 16-bit result leaves the other half alone with op_sel, and from GFX10.
class ProfileEffects<Profile p> {
  list<Effect> All = !listflatten(!foreach(read, p.Unnamed, read.Effects))
      # !if(p.FollowsMode, [UsesMode], []<Effect>)
      # !if(p.Accumulates, [UsesVdst], []<Effect>)
      # !if(p.Result.Halved, [WhereItIs<From<GFX10>, [UsesVdst]>, WhereItIs<p.SelectsWhere, [UsesVdst]>], []<Effect>);
  bit ToVector = !and(!ne(p.Result, NoResult), !ne(p.Result, Mask));
  list<Effect> OfSdwa = !if(ToVector, [KeepsOtherParts], []<Effect>);
  list<Effect> OfDpp = !if(ToVector, [KeepsOtherLanes], []<Effect>);
}

// A profile's operands, given the kind of each.
class Operands<Profile p> {
  defvar count = !size(p.Sources);
  list<int> Indices = !range(count);
  list<string> Names = !foreach(i, Indices, p.Names[i]);
  bit HasResult = !ne(p.Result, NoResult);
}
class Results<Profile p, Operand result, Operand carry> {
  dag List = !con(!if(Operands<p>.HasResult, (outs result:$vdst), (outs)), !if(p.CarryOut, (outs carry:$sdst), (outs)));
}
class Sources<Profile p, list<Operand> kinds> { dag List = !dag(ins, kinds, Operands<p>.Names); }

// Of a profile's variants for DPP and DPP8, those that it has. 64-bit sources have no DPP8.
class DppVariants<Profile p, list<Variant> both> {
  list<Variant> List = !cond(!eq(p.DppWhere, Never): []<Variant>, !eq(p.Pattern, LanePattern): both, true: [both[0]]);
}

// The 32-bit encoding and its extensions.
class Short<Profile p, string base> {
  defvar all = Operands<p>;
  defvar formats = ShortFormats<base>;
  defvar compares = !eq(base, "VOPC");
  defvar results = Results<p, p.Result.Result, Vcc>.List;
  defvar sources = Sources<p, !foreach(i, all.Indices, !if(!eq(i, 0), p.Sources[i].First, p.Sources[i].Other))>.List;
  defvar reads = !listflatten(!foreach(i, all.Indices, !cond(
      !eq(p.Sources[i], Mask):                 [ReadVcc],
      !eq(all.Names[i], "k"):                  [ReadLiteral],
      !or(!eq(i, 0), !eq(p.Sources[i], Lane)): [ReadField<all.Names[i], p.Sources[i].Length>],
      true:                                    []<Read>)));
  defvar rules = Bus<reads # p.Unnamed, p.NarrowBus, p.Counted>.Rules;

  Variant Plain = Encoding<!if(!and(p.Promoted, p.Printed), "_e32", ""), results, sources, (ins), formats.Plain, rules>;

  defvar parted = !filter(i, all.Indices, !lt(i, 2));
  defvar partModifiers = !con(
      !if(compares, (ins PartCompareClamp:$clamp),
                    !con((ins Clamp:$clamp, !if(p.Result.Float, PartOmod, NoModifier):$omod), p.PartResult)),
      !dag(ins, !foreach(i, parted, [Src0Sel, Src1Sel][i]), !foreach(i, parted, "src" # i # "_sel")));
  defvar partResults = Results<p, p.Result.PartResult, Vcc>.List;
  defvar partSources = Sources<p, !foreach(type, p.Sources, type.Part)>.List;
  defvar partRules = Bus<!foreach(i, all.Indices, !if(!lt(i, 2), !cast<Read>(ReadField<all.Names[i]>), ReadPartVcc)),
                         false, PartOnBus>.Rules;
  // LLVM prints no suffix on GFX8's comparisons.
  defvar sdwa = !if(compares,
      [Encoding<"", partResults, partSources, partModifiers, [formats.Sdwa[0]], [], p.SdwaWhere, Before32>,
       Encoding<"_sdwa", partResults, partSources, partModifiers, !tail(formats.Sdwa), partRules,
                p.SdwaWhere, Before32>],
      [Encoding<"_sdwa", partResults, partSources, !if(all.HasResult, partModifiers, (ins)), formats.Sdwa, partRules,
                p.SdwaWhere, Before32, effects = ProfileEffects<p>.OfSdwa>]);

  // Before GFX11, comparisons have no DPP. LLVM prints no suffix on them.
  defvar dppSuffix = !if(!and(!or(p.Printed, all.HasResult), !not(compares)), "_dpp", "");
  defvar dppWhere = Requires<p.DppWhere.Predicates # !if(compares, [GFX11], []<Predicate>)>;
  defvar dpp = [
    Encoding<dppSuffix, results, Sources<p, !foreach(type, p.Sources, type.Moved)>.List,
             DppModifiers<p.Pattern>.Operands, formats.Dpp, [], dppWhere, Before32, effects = ProfileEffects<p>.OfDpp>,
    Encoding<dppSuffix, results, Sources<p, !foreach(type, p.Sources, type.Other)>.List, Dpp8Modifiers,
             formats.Dpp8, [], dppWhere, After32, "8">];

  list<Variant> Variants = !if(!eq(p.SdwaWhere, Never), []<Variant>, sdwa)
                           # DppVariants<p, dpp>.List;
}

// Where LLVM prints VOP3 with no suffix, that text is VOP3's only with op_sel or a register above v127.
def NeedsLong : Rule<"the 32-bit encoding has room for these operands", (any_of $op_sel, (equal (slice $src0, 8, 7), 3))>;

// The VOP3 encoding and its extensions.
class Long<Profile p, string suffix, list<int> offsets> {
  defvar all = Operands<p>;
  defvar halves = !foldl(!if(p.Result.Halved, 8, 0), all.Indices, mask, i, !or(mask, !shl(p.Sources[i].Halved, i)));
  defvar formats = FormatsByHalves<offsets, p.CarryOut, halves, p.HasTruthTable>;
  defvar results = Results<p, p.Result.LongResult, MaskResult>.List;
  defvar rest = (ins p.Clamping:$clamp, p.Scaling:$omod);
  defvar modifiers = !con(p.Fields, (ins p.Selection:$op_sel), rest);
  defvar movedModifiers = !con(p.Fields, (ins p.MovedSelection:$op_sel), rest);
  defvar scalars = !filter(i, all.Indices, p.Sources[i].Scalar);
  defvar reads = !foreach(i, scalars, !cast<Read>(ReadField<all.Names[i], p.Sources[i].Length>)) # p.Unnamed;
  defvar others = !foreach(i, !filter(i, scalars, !gt(i, 0)), all.Names[i]);
  defvar common = !if(!and(!ne(halves, 0), !ne(p.SelectsWhere, Never)), [HalvesAgree<halves, p.SelectionBits>], []<Rule>);

  defvar sources = Sources<p, !foreach(type, p.Sources, type.Long)>.List;
  Variant Plain = Encoding<suffix, results, sources, modifiers, formats.Plain,
                           Bus<reads, p.NarrowBus, p.Counted>.Rules # common
                           # !if(!empty(others), []<Rule>, [LdsDirectFirst<others>])>;

  defvar moved = Sources<p, !foreach(i, all.Indices, !if(!eq(i, 0), p.Sources[i].LongMoved, p.Sources[i].Long))>.List;
  defvar dppRules = !if(!empty(others), []<Rule>, [NoLiteral<others>, MovedSecondIsVector]);
  defvar movedRules = common # dppRules;
  defvar dpp = [
    Encoding<"_e64_dpp", results, moved, !con(movedModifiers, DppModifiers<p.Pattern>.Operands), formats.Dpp,
             movedRules, p.DppWhere, Before32, effects = ProfileEffects<p>.OfDpp>,
    Encoding<"_e64_dpp", results, moved, !con(movedModifiers, Dpp8Modifiers), formats.Dpp8, movedRules, p.DppWhere,
             After32, "8">];

  // Where halves are written, whole registers and op_sel alone are read too.
  defvar unhalved = LongFormats<LongUse<offsets, false, 0, p.HasTruthTable>, [Column11, Column12]>;
  defvar wholeResults = Results<p, !if(p.Result.Halved, VReg32, p.Result.LongResult), MaskResult>.List;
  defvar wholeMoved =
      Sources<p, !foreach(i, all.Indices, !if(!eq(i, 0), p.Sources[i].WholeMoved, p.Sources[i].Whole))>.List;
  defvar wholeDppWhere = Requires<p.DppWhere.Predicates # [RealTrue16]>;
  defvar whole = [Encoding<suffix, wholeResults, Sources<p, !foreach(type, p.Sources, type.Whole)>.List, modifiers,
                           unhalved.Plain, Bus<reads>.Rules, True16, NeverDecoded, "_whole">]
      # DppVariants<p, [
        Encoding<"_e64_dpp", wholeResults, wholeMoved, !con(movedModifiers, DppModifiers<p.Pattern>.Operands),
                 unhalved.Dpp, dppRules, wholeDppWhere, NeverDecoded, "_whole", ProfileEffects<p>.OfDpp>,
        Encoding<"_e64_dpp", wholeResults, wholeMoved, !con(movedModifiers, Dpp8Modifiers),
                 unhalved.Dpp8, dppRules, wholeDppWhere, NeverDecoded, "8_whole">]>.List;
  defvar hasWhole = !and(!ne(halves, 0), !ne(p.SelectsWhere, Never), !ne(p.SelectsWhere, True16));

  defvar bare = [Encoding<"", results, sources, modifiers, formats.Plain, [NeedsLong], Always, Before32, "_bare">];

  list<Variant> Variants = !if(!empty(p.Sources), []<Variant>, DppVariants<p, dpp>.List)
                           # !if(hasWhole, whole, []<Variant>) # !if(p.LongPrinted, []<Variant>, bare);
}

// An instruction in one encoding, with variants.
class VectorRow<string name, Variant own, list<int> opcodes, Requires where, list<Variant> variants = [],
                list<Effect> effects = []>
    : Instruction<!tolower(name) # !substr(own.AsmString, 1), own.OutOperandList, own.InOperandList>,
      Family<opcodes, own.Formats, variants>, SixColumns<opcodes> {
  let AsmAliases = !foreach(alias, own.AsmAliases, !tolower(name) # !substr(alias, 1));
  let Rules = own.Rules;
  let Effects = effects;
  let Predicates = where.Predicates;
}

multiclass VOP3<Profile p, list<int> opcodes, Requires where = Always> {
  defvar long = Long<p, "", !listsplat(0, 6)>;
  def "" : VectorRow<NAME, long.Plain, opcodes, where, long.Variants, ProfileEffects<p>.All>;
}

multiclass ShortAndLong<string name, string base, Profile p, list<int> opcodes, Requires where> {
  defvar short = Short<p, base>;
  def NAME # !if(p.Promoted, "_e32", "")
      : VectorRow<name, short.Plain, opcodes, where, short.Variants, ProfileEffects<p>.All>;
  if p.Promoted then {
    defvar long = Long<p, "_e64", ShortFormats<base>.Offsets>;
    def _e64 : VectorRow<name, long.Plain, opcodes, where, long.Variants, ProfileEffects<p>.All>;
  }
}

multiclass VOP1<Profile p, list<int> opcodes, Requires where = Always> : ShortAndLong<NAME, "VOP1", p, opcodes, where>;

// An opcode of three digits is VOP3's: in that generation the instruction has no 32-bit encoding, and no suffix.
multiclass VOP2<Profile p, list<int> opcodes, Requires where = Always> {
  defvar long = !foreach(op, opcodes, !if(!ge(op, 0x100), op, ____));
  defvar hasLong = !not(!empty(Filled<long>.Columns));
  defm NAME # !if(!and(hasLong, !not(p.Promoted)), "_e32", "")
      : ShortAndLong<NAME, "VOP2", p, !foreach(op, opcodes, !if(!lt(op, 0x100), op, ____)), where>;
  if hasLong then defm "" : VOP3<p, long, where>;
}
