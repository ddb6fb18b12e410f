// The export of a shader's results.

class Numbered<string prefix, int count, int first>
    : Names<!foreach(n, !range(count), Name<prefix # n, !add(first, n)>)>;
def ExportTarget : OneOf<[
  Numbered<"mrt", 8, 0>, Names<[Name<"mrtz", 8>]>, When<UpTo<GFX10>, [Names<[Name<"null", 9>]>]>,
  Numbered<"pos", 4, 12>, When<From<GFX10>, [Names<[Name<"pos4", 16>, Name<"prim", 20>]>]>,
  When<From<GFX11>, [Numbered<"dual_src_blend", 2, 21>]>,
  When<UpTo<GFX10>, [Numbered<"param", 32, 32>]>]> {
  let Description = "an export target, such as mrt0 or pos0";
}

// A source's ninth bit enables it.
def Enabled : Wrapped<"$value", VReg32> { let Value<8> = 1; }
def Exported : OneOf<[Enabled, Off]> { let Description = "a vector register or 'off'"; }

class ExportFormat<int prefix> : Format<"EXP", 64> {
  bits<6> target;  bits<9> src0;  bits<9> src1;  bits<9> src2;  bits<9> src3;
  bit compr;   // Each of two registers holds two 16-bit values.
  bit done;    // The last export of its kind.
  bit vm;      // exec is the mask of valid pixels.
  bit row_en;  // m0 has the row of a mesh shader.

  let Inst<13-4>  = {row_en, vm, done, compr, target};
  let Inst<25-14> = ?;
  let Inst<31-26> = prefix;
  let Inst<47-32> = {src1<7-0>, src0<7-0>};
  let Defaults = (ins 0:$compr, 0:$row_en);
  let FormatEffects = [UsesExec, WritesMemory, OnlyIf<(equal $row_en, 1), [UsesM0]>];
}
class ExportOfFour<int prefix> : ExportFormat<prefix> {
  let Inst<3-0>   = {src3<8>, src2<8>, src1<8>, src0<8>};
  let Inst<63-48> = {src3<7-0>, src2<7-0>};
}
class ExportOfTwo<int prefix> : ExportFormat<prefix> {
  let Inst<3-0>   = {src1<8>, src1<8>, src0<8>, src0<8>};
  let Inst<63-48> = ?;
}

def ValidMask : Flag<"vm">, UpTo<GFX10>;
def RowEnable : Flag<"row_en">, From<GFX11>;
defvar ExportOperands = (ins ExportTarget:$target, Exported:$src0, Exported:$src1, Flag<"done">:$done, ValidMask:$vm);

def EXP : Instruction<"exp $target $src0, $src1, $src2, $src3$done$vm$row_en", (outs),
                      !con(ExportOperands, (ins Exported:$src2, Exported:$src3, RowEnable:$row_en))>,
                      Except<[GFX90A, GFX12_5]> {
  let AsmAliases = [!subst("$target", "$target,", AsmString)];
}
def EXP_COMPR : Instruction<"exp $target $src0, $src0, $src1, $src1$done compr$vm", (outs),
                            !con(ExportOperands, (ins 1:$compr))>, Except<[GFX90A, GFX11]> {
  defvar texts = [AsmString, !subst("$target", "$target,", AsmString)];
  let AsmAliases = !tail(texts) # !foreach(text, texts, !subst(" compr", ", compr", text));
}

def EXP_gfx6       : ExportOfFour<0x3e>, EncodingOf<EXP>,       Except<[GCN3To5]>;
def EXP_gfx8       : ExportOfFour<0x31>, EncodingOf<EXP>,       From<GCN3To5>;
def EXP_COMPR_gfx6 : ExportOfTwo<0x3e>,  EncodingOf<EXP_COMPR>, Except<[GCN3To5]>;
def EXP_COMPR_gfx8 : ExportOfTwo<0x31>,  EncodingOf<EXP_COMPR>, From<GCN3To5>;

def : Renamed<"exp", "export">, From<GFX12>;
