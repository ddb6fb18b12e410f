// How scalar memory instructions are laid out.

// Which offsets an instruction adds to its base. Up to GFX9, a lone register goes where the immediate would.
class Offsets<bit immediate, bit register, list<Column> columns = AllColumns> {
  bit Immediate = immediate;
  bit Register = register;
  bit RegisterAlone = !and(register, !not(immediate));
  list<Column> Columns = columns;  // The generations that have this form.
}
def NoOffset        : Offsets<false, false>;
def ImmediateOffset : Offsets<true,  false>;
def RegisterOffset  : Offsets<false, true, [Column6, Column8, Column9, Column10, Column11]>;
def BothOffsets     : Offsets<true,  true, [Column9, Column10, Column11, Column12]>;

class ScalarMemoryFormat<string name, int width, int absentRegister = 0> : Format<name, width> {
  bits<7> sdata;    // The registers loaded or stored, or a probe's or prefetch's number.
  bits<7> sbase;    // A run of registers starts at an even number, so bit 0 is not held.
  bits<32> offset;
  bits<8> soffset;
  bit glc;          // Globally coherent.
  bit dlc;          // Coherent for the device.

  let Defaults = (ins 0:$sdata, 0:$sbase, 0:$offset, absentRegister:$soffset, 0:$glc, 0:$dlc,
                      0:$policy, 0:$nv, 0:$scale_offset);
}

class SMRD<bits<5> op, Offsets offsets> : ScalarMemoryFormat<"SMRD", 32> {
  let Inst<7-0>   = !if(offsets.Register, soffset, offset<7-0>);
  let Inst<8>     = offsets.Immediate;
  let Inst<14-9>  = sbase<6-1>;
  let Inst<21-15> = sdata;
  let Inst<26-22> = op;
  let Inst<31-27> = 0x18;
}

class SMEM_GFX8<bits<8> op, Offsets offsets> : ScalarMemoryFormat<"SMEM", 64> {
  let Inst<5-0>   = sbase<6-1>;
  let Inst<12-6>  = sdata;
  let Inst<16>    = glc;
  let Inst<17>    = offsets.Immediate;
  let Inst<25-18> = op;
  let Inst<31-26> = 0x30;
  let Inst<38-32> = !if(offsets.RegisterAlone, soffset<6-0>, offset<6-0>);
  let Inst<51-39> = offset<19-7>;
  let Inst<63-52, 15-13> = ?;
}

// GFX9 adds a sign bit, and a second place for a register so that an instruction can have both offsets.
class SMEM_GFX9<bits<8> op, Offsets offsets> : SMEM_GFX8<op, offsets> {
  defvar both = !and(offsets.Immediate, offsets.Register);
  let Inst<14>    = both;
  let Inst<52>    = offset<20>;
  let Inst<63-57> = !if(both, soffset<6-0>, 0);
}

// From GFX10 both offsets always count, and an immediate alone has `null` beside it.
class SMEM_GFX10Plus<Offsets offsets, Register null>
    : ScalarMemoryFormat<"SMEM", 64, !if(offsets.Immediate, null.HWEncoding, 0)> {
  let Inst<5-0>   = sbase<6-1>;
  let Inst<12-6>  = sdata;
  let Inst<31-26> = 0x3d;
  let Inst<52-32> = offset<20-0>;
  let Inst<63-57> = soffset<6-0>;
}
class SMEM_GFX10<bits<8> op, Offsets offsets> : SMEM_GFX10Plus<offsets, NULL_GFX10> {
  let Inst<14>    = dlc;
  let Inst<16>    = glc;
  let Inst<25-18> = op;
  let Inst<56-53, 17, 15, 13> = ?;
}
class SMEM_GFX11<bits<8> op, Offsets offsets> : SMEM_GFX10Plus<offsets, NULL_GFX11> {
  let Inst<13>    = dlc;
  let Inst<14>    = glc;
  let Inst<25-18> = op;
  let Inst<56-53, 17-15> = ?;
}
class SMEM_GFX12<bits<6> op, Offsets offsets> : SMEM_GFX10Plus<offsets, NULL_GFX11> {
  bit nv;            // Non-volatile, from GFX12.5.
  bits<4> policy;    // The temporal hint above the scope.
  bit scale_offset;  // Multiplies the register offset by the size of the data, from GFX12.5.

  let Inst<18-13> = op;
  let Inst<20>    = nv;
  let Inst<24-21> = policy;
  let Inst<55-53> = offset<23-21>;
  let Inst<56>    = scale_offset;
  let Inst<25, 19> = ?;
}

// The encodings of the instruction of the same name.
multiclass SMEMEncodings<list<int> opcodes, Offsets offsets> {
  foreach column = Filled<opcodes, offsets.Columns>.Columns in {
    defvar op = opcodes[column.Index];
    if !eq(column, Column6)  then def _gfx6  : SMRD<op, offsets>,       Cell<NAME, column>;
    if !eq(column, Column8)  then def _gfx8  : SMEM_GFX8<op, offsets>,  Cell<NAME, column>;
    if !eq(column, Column9)  then def _gfx9  : SMEM_GFX9<op, offsets>,  Cell<NAME, column>;
    if !eq(column, Column10) then def _gfx10 : SMEM_GFX10<op, offsets>, Cell<NAME, column>;
    if !eq(column, Column11) then def _gfx11 : SMEM_GFX11<op, offsets>, Cell<NAME, column>;
    if !eq(column, Column12) then def _gfx12 : SMEM_GFX12<op, offsets>, Cell<NAME, column>;
  }
}
