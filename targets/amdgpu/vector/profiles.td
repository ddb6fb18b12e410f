// A profile is what an instruction computes from what. It decides the operands and modifiers of every encoding.

def MovesDoubles : AnyOf<[GFX90A, DoubleDpp]>;

// What a profile has unless one of the classes below, as a later parent, says otherwise.
class Profile<Type result, list<Type> sources> {
  defvar wide = !not(!empty(!filter(type, [result] # sources, !or(!eq(type, B64), !eq(type, F64)))));

  Type Result = result;
  list<Type> Sources = sources;
  list<string> Names = ["src0", "src1", "src2"];  // The sources' fields.
  bit CarryOut = false;     // It has a second result, a mask of lanes.
  list<Read> Unnamed = [];  // The scalars that it reads with no field to say so.
  bit NarrowBus = false;    // The constant bus carries one value for it, even from GFX10.
  Operand Counted = OnBus;  // The sources that take a place on that bus.
  bit Accumulates = false;  // It reads its result too.
  bit FollowsMode = !not(!empty(!filter(type, [result] # sources, type.Float)));

  bit Promoted = true;     // Whether a 32-bit instruction has a VOP3 encoding too.
  bit Printed = true;      // Whether the encoding's suffix is printed, where there is a choice.
  bit LongPrinted = true;  // The same for VOP3, where the operands leave no choice.

  // VOP3's modifiers: Clamping is clamp, Scaling is omod, and Selection is op_sel.
  Operand Clamping = !cond(result.Float: Clamp,
                           !empty(!filter(type, sources, type.Float)): NoModifier,
                           true: ClampFromGFX8);
  Operand Scaling = !if(result.Float, Omod, NoModifier);
  list<string> Selected = EachSource<!size(sources)>.Items # !if(!eq(result, NoResult), []<string>, ["d"]);
  Requires SelectsWhere = !if(!empty(!filter(type, [result] # sources, type.Halved)), Never, True16);
  Operand Selection = OpSel<Selected, SelectsWhere>;
  Operand MovedSelection = Selection;  // With DPP.
  bits<4> SelectionBits = 0xf;         // Those of op_sel that are written as op_sel.
  bit HasTruthTable = false;
  dag Fields = (ins);                  // More of VOP3's fields.

  // The processors on which it has SDWA and DPP, and the modifiers of those that depend on the instruction.
  Requires SdwaWhere = !if(wide, Never, Always);
  dag PartResult = (ins DstSel:$dst_sel, DstUnused:$dst_unused);
  Requires DppWhere = !if(wide, From<MovesDoubles>, Always);
  Operand Pattern = !if(wide, WideLanePattern, LanePattern);
}

class Clamps<Operand clamp = ClampFromGFX8> { Operand Clamping = clamp; }
class Scales { Operand Scaling = Omod; }
class Unmodified { Operand Clamping = NoModifier; Operand Scaling = NoModifier; }
class Selects<Requires where = From<GFX9>> { Requires SelectsWhere = where; }
class SelectsBy<Operand selection> { Operand Selection = selection; }
class IgnoresMode { bit FollowsMode = false; }
class Carries { bit CarryOut = true; }
class AlsoReads<Read read> { list<Read> Unnamed = [read]; }
class WithSdwa<Requires where> { Requires SdwaWhere = where; }
class WithDpp<Requires where> { Requires DppWhere = where; }
class WithTruthTable { bit HasTruthTable = true; dag Fields = (ins TruthTable:$bitop3); }
class Unextended { Requires SdwaWhere = Never; Requires DppWhere = Never; }
class Unpromoted { bit Promoted = false; Requires SdwaWhere = Never; }
class OneEncoding { bit Promoted = false; Requires SdwaWhere = Never; Requires DppWhere = Never; }

// Profiles with nothing unusual are named for their types, the result first.
def B16_B16 : Profile<B16, [B16]>;
def B32_B16 : Profile<B32, [B16]>;
def B32_B32 : Profile<B32, [B32]>;
def B32_F32 : Profile<B32, [F32]>;
def B16_B32 : Profile<B16, [B32]>;
def B64_B64 : Profile<B64, [B64]>;
def F16_B16 : Profile<F16, [B16]>;
def F16_F16 : Profile<F16, [F16]>;
def F16_F32 : Profile<F16, [F32]>;
def F32_B32 : Profile<F32, [B32]>;
def F32_F16 : Profile<F32, [F16]>;
def F32_F32 : Profile<F32, [F32]>;
def F32_F64 : Profile<F32, [F64]>;
def F64_F64 : Profile<F64, [F64]>;

def B64_B64_B64 : Profile<B64, [B64, B64]>;
def B16_B16_B16 : Profile<B16, [B16, B16]>;
def B32_B32_B32 : Profile<B32, [B32, B32]>;
def B32_F32_B32 : Profile<B32, [F32, B32]>;
def B32_F32_F32 : Profile<B32, [F32, F32]>;
def F16_F16_F16 : Profile<F16, [F16, F16]>;
def F32_F32_B32 : Profile<F32, [F32, B32]>;
def F32_F32_F32 : Profile<F32, [F32, F32]>;
def F64_F64_B32 : Profile<F64, [F64, B32]>;
def F64_F64_F64 : Profile<F64, [F64, F64]>;

def B32_B32_B32_B32 : Profile<B32, [B32, B32, B32]>;
def B32_F32_B32_B32 : Profile<B32, [F32, B32, B32]>;
def B64_B64_B32_B64 : Profile<B64, [B64, B32, B64]>;
def F32_F32_F32_F32 : Profile<F32, [F32, F32, F32]>;
def F64_F64_F64_F64 : Profile<F64, [F64, F64, F64]>;
