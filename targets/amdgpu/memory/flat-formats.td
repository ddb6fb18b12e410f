// The layouts of FLAT instructions, and of those for global and for scratch memory, which differ in a segment number.

class FlatFormat<string name, Column column>
    : MemoryFormat<name, !if(!eq(column, Column12), 96, 64), column> {
  bits<8> vdst;  bits<8> vaddr;  bits<8> vdata;  bits<7> saddr;  bits<24> offset;
  bit lds;
  bit sve;           // Scratch memory uses vaddr.
  bit scale_offset;  // Multiplies vaddr by the size of the data, from GFX12.5.

  defvar noBase = [0, 0, 0, NULL_GFX10.HWEncoding, NULL_GFX11.HWEncoding, NULL_GFX11.HWEncoding][column.Index];
  let Defaults = !con(NoPolicy, (ins 0:$vdst, 0:$vaddr, 0:$vdata, noBase:$saddr, 0:$offset, 0:$lds, 0:$sve,
                                 0:$scale_offset));
  let FormatEffects = [UsesExec] # !if(!eq(name, "GLOBAL"), []<Effect>, [UsesFlatScratch]);
}
class Flat_GFX7Plus<string name, Column column> : FlatFormat<name, column> {
  let Inst<24-18> = opcode<6-0>;
  let Inst<31-26> = 0x37;
  let Inst<54-32> = {saddr, vdata, vaddr};
  let Inst<63-56> = vdst;
}
class Flat_GFX7<Column column> : Flat_GFX7Plus<"FLAT", column>, Requires<column.Predicates # [GFX7]> {
  let Inst<17-16> = {slc, glc};
  let Inst<55, 25, 15-0> = ?;
}
class Flat_GFX9<string name, int segment, bit isGfx942>
    : Flat_GFX7Plus<name, Column9>, Requires<Column9.Predicates # [!if(isGfx942, GFX942, Not<GFX942>)]> {
  let Inst<12-0>  = offset<12-0>;
  let Inst<13>    = !if(isGfx942, sve, lds);
  let Inst<15-14> = segment;
  let Inst<17-16> = {slc, glc};
  let Inst<25>    = scc;
  let Inst<55>    = acc;
}
class Flat_GFX10<string name, int segment> : Flat_GFX7Plus<name, Column10> {
  let Inst<13-0>  = {lds, dlc, offset<11-0>};
  let Inst<15-14> = segment;
  let Inst<17-16> = {slc, glc};
  let Inst<55, 25> = ?;
}
class Flat_GFX11<string name, int segment> : Flat_GFX7Plus<name, Column11> {
  let Inst<15-0>  = {slc, glc, dlc, offset<12-0>};
  let Inst<17-16> = segment;
  let Inst<25>    = ?;
  let Inst<55>    = sve;
}
class Flat_GFX12<string name, int segment> : FlatFormat<name, Column12> {
  let Inst<7-0>   = {nv, saddr};
  let Inst<21-14> = opcode;
  let Inst<25-24> = segment;
  let Inst<31-26> = 0x3b;
  let Inst<39-32> = vdst;
  let Inst<62-48> = {vdata, policy, sve, scale_offset};
  let Inst<95-64> = {offset, vaddr};
  let Inst<63, 47-40, 23-22, 13-8> = ?;
}

def FLAT_gfx7 : Flat_GFX7<Column6>;
def FLAT_gfx8 : Flat_GFX7<Column8>;
foreach segment = 0...2 in {
  defvar name = ["FLAT", "SCRATCH", "GLOBAL"][segment];
  def name # _gfx9   : Flat_GFX9<name, segment, false>;
  def name # _gfx942 : Flat_GFX9<name, segment, true>;
  def name # _gfx10  : Flat_GFX10<name, segment>;
  def name # _gfx11  : Flat_GFX11<name, segment>;
  def name # _gfx12  : Flat_GFX12<name, segment>;
}
defvar FlatFormats    = [FLAT_gfx7, FLAT_gfx8, FLAT_gfx9, FLAT_gfx942, FLAT_gfx10, FLAT_gfx11, FLAT_gfx12];
defvar GlobalFormats  = [GLOBAL_gfx9, GLOBAL_gfx942, GLOBAL_gfx10, GLOBAL_gfx11, GLOBAL_gfx12];
defvar ScratchFormats = [SCRATCH_gfx9, SCRATCH_gfx942, SCRATCH_gfx10, SCRATCH_gfx11, SCRATCH_gfx12];
