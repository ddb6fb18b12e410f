// The operands of scalar memory instructions, and the forms that a row of smem.td stands for.

class SignedHex<int width> : Signed<width> { let Hex = true; }
def DwordOffset    : Hex<8>,        UpTo<GFX7>;
def ByteOffset20   : Hex<20>,       Only<GFX8>;
def ByteOffset21   : SignedHex<21>, Between<GFX9, GFX11>;
def ByteOffset24   : SignedHex<24>, From<GFX12>;
def BufferOffset20 : Hex<20>,       Between<GFX8, GFX11>;
def BufferOffset23 : Hex<23>,       From<GFX12>;
def AddressOffset  : OneOf<[DwordOffset, ByteOffset20, ByteOffset21, ByteOffset24]>;
def BufferOffset   : OneOf<[DwordOffset, BufferOffset20, BufferOffset23]>;

def LiteralDwordOffset : Literal<Double, 255> { let Min = 0; let Fractions = false; }

// SMRD's field has eight bits, so it reaches src_scc and its like.
def SmrdConditions : RegisterClass<(add Conditions)>, UpTo<GFX7>;
def SOffset : OneOf<[SReg32, SmrdConditions]> { let Description = SReg32.Description; }

def ProbeMode_GFX8  : SmallOrHex<7>, UpTo<GFX11>;
def ProbeMode_GFX12 : Unsigned<5>, From<GFX12>;
def ProbeMode : OneOf<[ProbeMode_GFX8, ProbeMode_GFX12]>;

// What sbase holds: a 64-bit address, or a buffer's descriptor.
class Base<Operand registers, Operand offset, string policyText, dag policy> {
  Operand Registers = registers;
  Operand Offset = offset;
  string PolicyText = "$glc$dlc" # policyText # "$policy$nv";
  dag Policy = !con((ins Glc:$glc, Dlc:$dlc), policy, (ins LoadPolicy:$policy, NonVolatile:$nv));
}
def Address : Base<SBase64, AddressOffset, "$scale_offset", (ins ScaleOffset:$scale_offset)>;
def Buffer  : Base<SBase128, BufferOffset, "", (ins)>;

// One form: the operands of `head`, the base, those of `offset`, and modifiers.
class Form<string name, Signature head, Base base, Signature offset, bit cached, Requires where,
           list<Effect> effects>
    : TableRow<name, Signature<head.Text # " $sbase" # offset.Text # !if(cached, base.PolicyText, ""), head.Outputs,
                               !con(head.Inputs, (ins base.Registers:$sbase), offset.Inputs, !if(cached, base.Policy, (ins)))>,
               where> {
  let Effects = effects;
}
class Inputs<string text, dag inputs> : Signature<text, (outs), inputs>;

// A row makes an instruction for each way to give the offset. From GFX10 their bits overlap, and Priority decides.
//   S_LOAD_DWORD_IMM        s_load_dword s0, s[2:3], 0x10             An offset of zero may be left out.
//   S_LOAD_DWORD_SGPR       s_load_dword s0, s[2:3], s4               Up to GFX11.
//   S_LOAD_DWORD_SGPR_IMM   s_load_dword s0, s[2:3], s4 offset:0x10   From GFX9.
//   S_LOAD_DWORD_LITERAL    s_load_dword s0, s[2:3], 0x100            GFX7 alone.
multiclass WithOffsets<Signature head, Base base, bit cached, list<int> opcodes, Requires where,
                       list<Effect> effects = []> {
  def _IMM : Form<NAME, head, base, Inputs<", $offset", (ins base.Offset:$offset)>, cached, where, effects> {
    let AsmAliases = [!subst(", $offset", "", AsmString)];
    let Priority = 1;
  }
  // Patterns name this form of every row, though a row that starts at GFX12 has no encoding for it.
  def _SGPR : Form<NAME, head, base, Inputs<", $soffset", (ins SOffset:$soffset)>, cached, where, effects>,
              Allow<["unused-field"]> {
    let Priority = 2;
  }
  def _SGPR_IMM : Form<NAME, head, base,
                       Inputs<", $soffset$offset", (ins SOffset:$soffset, Shown<"offset:", base.Offset, 0>:$offset)>,
                       cached, where, effects>;
  defm _IMM      : SMEMEncodings<opcodes, ImmediateOffset>;
  defm _SGPR     : SMEMEncodings<opcodes, RegisterOffset>;
  defm _SGPR_IMM : SMEMEncodings<opcodes, BothOffsets>;

  if !ne(opcodes[0], ____) then {
    def _LITERAL : Form<NAME, head, base, Inputs<", $offset", (ins LiteralDwordOffset:$offset)>, false, Only<GFX7>,
                        effects>;
    def _LITERAL_gfx6 : SMRD<opcodes[0], NoOffset>, Cell<NAME # "_LITERAL", Column6>;
  }
}

multiclass Load<Base base, Operand data, list<int> opcodes, Requires where = Always> {
  defm "" : WithOffsets<Signature<" $sdata,", (outs data:$sdata), (ins)>, base, true, opcodes, where,
                        [ReadsMemory]>;
}
multiclass Store<Base base, Operand data, list<int> opcodes> {
  defm "" : WithOffsets<Inputs<" $sdata,", (ins data:$sdata)>, base, true, opcodes, Before<GFX10_3>, [WritesMemory]>;
}
multiclass Atomic<Base base, Operand data, list<int> opcodes> {
  defm "" : WithOffsets<Inputs<" $sdata,", (ins data:$sdata)>, base, true, opcodes, Before<GFX10_3>,
                        [UpdatesMemory, OnlyIf<(equal $glc, 1), [Writes<(outs $sdata)>]>]>;
}
multiclass Probe<Base base, list<int> opcodes> {
  defm "" : WithOffsets<Inputs<" $sdata,", (ins ProbeMode:$sdata)>, base, false, opcodes, Always>;
}
multiclass Discard<Base base, list<int> opcodes> {
  defm "" : WithOffsets<NoOperands, base, false, opcodes, Before<GFX10_3>>;
}

// The other instructions have one form.
multiclass SMEM<Signature signature, list<int> opcodes, Requires where = Always> {
  def ""  : TableRow<NAME, signature, where>;
  defm "" : SMEMEncodings<opcodes, NoOffset>;
}
def Read32 : Signature<" $sdata", (outs SData32:$sdata), (ins)>;
def Read64 : Signature<" $sdata", (outs SData64:$sdata), (ins)>;

class Prefetches<string text, dag base, Operand offset>
    : Inputs<text # " $offset, $soffset, $sdata", !con(base, (ins offset:$offset, SOffset:$soffset, U5:$sdata))>;
def Prefetch       : Prefetches<" $sbase,", (ins SBase64:$sbase), AddressOffset>;
def PrefetchBuffer : Prefetches<" $sbase,", (ins SBase128:$sbase), BufferOffset>;
def PrefetchNear   : Prefetches<"", (ins), AddressOffset>;  // From the program counter.
