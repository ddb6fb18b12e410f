// The layouts of image instructions. From GFX10 the address may be a list of registers that need not be neighbours.

defvar MostAddresses = 12;
class AddressFields<list<int> indices> { list<string> Names = !foreach(i, indices, "vaddr" # i); }

class ImageFormat<int width, Column column> : MemoryFormat<"MIMG", width, column> {
  bits<8> vdata;  bits<7> srsrc;  bits<7> ssamp;
  bits<8> vaddr0;  bits<8> vaddr1;  bits<8> vaddr2;  bits<8> vaddr3;  bits<8> vaddr4;  bits<8> vaddr5;
  bits<8> vaddr6;  bits<8> vaddr7;  bits<8> vaddr8;  bits<8> vaddr9;  bits<8> vaddr10;  bits<8> vaddr11;
  bits<4> dmask;  // Which components are moved.
  bits<3> dim;    // The image's dimensions, from GFX10.
  bit unorm;      // Coordinates count texels.
  bit r128;       // The resource has four words.
  bit a16;        // Coordinates have 16 bits.
  bit d16;        // Components have 16 bits.
  bit da;         // The image is an array, up to GFX9.
  bit tfe;  bit lwe;

  let Defaults = !con(NoPolicy, !dag(ins, !listsplat(0, MostAddresses), AddressFields<!range(MostAddresses)>.Names),
                      (ins 0:$ssamp, 0:$dim, 0:$unorm, 0:$r128, 0:$a16, 0:$d16, 0:$da, 0:$tfe, 0:$lwe));
}
class Image_GFX6Plus<int width, Column column> : ImageFormat<width, column> {
  let Inst<11-8>  = dmask;
  let Inst<31-26> = 0x3c;
  let Inst<52-32> = {srsrc<6-2>, vdata, vaddr0};
}
class Image_GFX6<Column column, bit isCompute = false> : Image_GFX6Plus<64, column> {
  let Inst<7>     = scc;
  let Inst<17-12> = {lwe, !if(isCompute, acc, tfe), !if(!eq(column, Column9), a16, r128), da, glc, unorm};
  let Inst<25-18> = {slc, opcode<6-0>};
  let Inst<57-53> = ssamp<6-2>;
  let Inst<63>    = d16;
  let Inst<62-58, 6-0> = ?;
}
class Image_GFX10<int moreWords> : Image_GFX6Plus<!add(64, !mul(32, moreWords)), Column10> {
  let Inst<0>       = opcode<7>;
  let Inst<2-1>     = moreWords;
  let Inst<5-3>     = dim;
  let Inst<7>       = dlc;
  let Inst<13-12>   = {glc, unorm};
  let Inst<25-15>   = {slc, opcode<6-0>, lwe, tfe, r128};
  let Inst<57-53>   = ssamp<6-2>;
  let Inst<63-62>   = {d16, a16};
  let Inst<61-58, 14, 6> = ?;
}
class Image_GFX11<bit isList> : Image_GFX6Plus<!if(isList, 96, 64), Column11> {
  let Inst<0>     = isList;
  let Inst<4-2>   = dim;
  let Inst<7>     = unorm;
  let Inst<25-12> = {opcode, d16, a16, r128, glc, dlc, slc};
  let Inst<54-53> = {lwe, tfe};
  let Inst<62-58> = ssamp<6-2>;
  let Inst<63, 57-55, 6-5, 1> = ?;
}
class Image_GFX12 : ImageFormat<96, Column12> {
  let Inst<2-0>   = dim;
  let Inst<7-4>   = {nv, a16, d16, r128};
  let Inst<25-14> = {dmask, opcode};
  let Inst<39-32> = vdata;
  let Inst<47-41> = srsrc;
  let Inst<54-50> = policy;
  let Inst<95-64> = {vaddr3, vaddr2, vaddr1, vaddr0};
}

def MIMG_gfx6   : Image_GFX6<Column6>;
def MIMG_gfx8   : Image_GFX6<Column8>;
def MIMG_gfx9   : Image_GFX6<Column9>, Requires<Column9.Predicates # [Not<GFX90A>]>;
def MIMG_gfx90a : Image_GFX6<Column9, true>, FromUntil<GFX90A, GFX942>;
def MIMG_gfx10  : Image_GFX10<0>;
def MIMG_gfx11  : Image_GFX11<false>;
defvar SequentialFormats = [MIMG_gfx6, MIMG_gfx8, MIMG_gfx9, MIMG_gfx90a, MIMG_gfx10, MIMG_gfx11];

def NSA1_gfx10 : Image_GFX10<1> { let Inst<95-64> = {vaddr4, vaddr3, vaddr2, vaddr1}; }
def NSA2_gfx10 : Image_GFX10<2> { let Inst<127-64> = {vaddr8, vaddr7, vaddr6, vaddr5, vaddr4, vaddr3, vaddr2, vaddr1}; }
def NSA3_gfx10 : Image_GFX10<3> {
  let Inst<151-64> = {vaddr11, vaddr10, vaddr9, vaddr8, vaddr7, vaddr6, vaddr5, vaddr4, vaddr3, vaddr2, vaddr1};
  let Inst<159-152> = ?;
}
def NSA_gfx11  : Image_GFX11<true> { let Inst<95-64> = {vaddr4, vaddr3, vaddr2, vaddr1}; }

// GFX12 has only lists, and a layout each for instructions without a sampler and with one.
def VIMAGE : Image_GFX12, From<RDNA4> {
  let Inst<31-26> = 0x34;
  let Inst<63-55> = {vaddr4, tfe};
  let Inst<49-48, 40, 13-8, 3> = ?;
}
def VSAMPLE : Image_GFX12, From<RDNA4> {
  let Inst<3>     = tfe;
  let Inst<13>    = unorm;
  let Inst<31-26> = 0x39;
  let Inst<40>    = lwe;
  let Inst<61-55> = ssamp;
  let Inst<63-62, 49-48, 12-8> = ?;
}
