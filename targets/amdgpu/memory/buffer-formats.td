// The layouts of buffer instructions, untyped (MUBUF) and typed (MTBUF).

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
