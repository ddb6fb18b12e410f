// The layouts of VOP1, VOP2, VOPC and VOP3, and of the words that SDWA and DPP add to them.

// A format in one column of the tables.
class VectorFormat<string name, int width, string suffix, Column column, int offset = 0>
    : Format<name, width>, SharedFormat<column.Index, offset>, Suffixed<suffix> {
  bits<10> opcode;  bits<9> vdst;  bits<12> src0;  bits<12> src1;  bits<12> src2;
  let Predicates = column.Predicates;
  let FormatEffects = [UsesExec];
  let Defaults = (ins 0:$vdst, 0:$src0, 0:$src1, 0:$src2, 0:$op_sel, 0:$clamp, 0:$omod,
                      0:$dst_sel, 0:$dst_unused, 0:$src0_sel, 0:$src1_sel);
}

// The three 32-bit formats, without their first source. SDWA and DPP put a code there, which announces a second word.
class FirstWord<string base, string extension, int width, string suffix, Column column>
    : VectorFormat<base # extension, width, suffix, column> {
  let Inst<31-9> = !cond(!eq(base, "VOP1"): {0b0111111,              vdst<7-0>,   opcode<7-0>},
                         !eq(base, "VOP2"): {0b0,       opcode<5-0>, vdst<7-0>,   src1<7-0>},
                         !eq(base, "VOPC"): {0b0111110,              opcode<7-0>, src1<7-0>});
}
class ShortFormat<string base, Column column> : FirstWord<base, "", 32, "_e32", column> { let Inst<8-0> = src0<8-0>; }

class SDWAFormat<string base, Column column> : FirstWord<base, "_SDWA", 64, "_sdwa", column> {
  bits<3> dst_sel;  bits<2> dst_unused;  bit clamp;  bits<2> omod;  bits<3> src0_sel;  bits<3> src1_sel;

  let Inst<8-0>   = 0xf9;
  let Inst<39-32> = src0<7-0>;
  let Inst<47-40> = !if(!and(!eq(base, "VOPC"), !ne(column, Column8)), vdst<7-0>, {omod, clamp, dst_unused, dst_sel});
  let Inst<55-48> = {src0<8>, 0, src0<AbsBit>, src0<NegBit>, src0<HighBit>, src0_sel};
  let Inst<63-56> = {src1<8>, 0, src1<AbsBit>, src1<NegBit>, src1<HighBit>, src1_sel};
}

// The fields of DPP and of DPP8 that are the same after a 32-bit encoding and after VOP3.
class DppFields {
  bits<9> lanes;  bit fi;  bit bound_ctrl;  bits<4> bank_mask;  bits<4> row_mask;
  field bits<12> Pattern = {bound_ctrl, fi, 0, lanes};
  field bits<8> Masks = {row_mask, bank_mask};
}
class Dpp8Fields {
  bits<24> lanes;  bits<2> fi;
  field bits<9> Code = {0b0111010, fi};
}
defvar DppCode = 0xfa;

class DPPFormat<string base, Column column> : FirstWord<base, "_DPP", 64, "_dpp", column>, DppFields {
  let Inst<8-0>   = DppCode;
  let Inst<63-32> = {Masks, src1<AbsBit>, src1<NegBit>, src0<AbsBit>, src0<NegBit>, Pattern, src0<7-0>};
}
class DPP8Format<string base, Column column> : FirstWord<base, "_DPP8", 64, "_dpp", column>, Dpp8Fields {
  let Inst<8-0>   = Code;
  let Inst<63-32> = {lanes, src0<7-0>};
}

// How an instruction uses VOP3. With a carry, a scalar result takes the place of the magnitudes and op_sel.
class LongUse<list<int> offsets, bit carry, bits<4> halves, bit table = false, Requires where = Always> {
  list<int> Offsets = offsets;  // What each column adds to the opcode.
  bit Carry = carry;
  bits<4> Halves = halves;      // The bits of op_sel that are also an operand's .l or .h.
  bit Table = table;            // A truth table takes the place of the signs and omod.
  Requires Where = where;
}

class LongWords<LongUse use, string extension, int width, string suffix, Column column>
    : VectorFormat<"VOP3" # extension, width, suffix, column, use.Offsets[column.Index]>, Overlaid {
  bits<7> sdst;  bits<4> op_sel;  bit clamp;  bits<2> omod;
  field bits<3> abs = {src2<AbsBit>, src1<AbsBit>, src0<AbsBit>};
  field bits<3> neg = {src2<NegBit>, src1<NegBit>, src0<NegBit>};
  bits<8> bitop3;
  defvar gfx6 = !eq(column, Column6);
  let Predicates = column.Predicates # use.Where.Predicates;

  let Inst<7-0>   = vdst<7-0>;
  let Inst<10-8>  = !if(use.Carry, sdst<2-0>, !if(use.Table, bitop3<5-3>, abs));
  let Inst<14-11> = !if(use.Carry, sdst<6-3>, !if(gfx6, {0b000, clamp}, op_sel));
  let Inst<15>    = !if(gfx6, 0, clamp);
  let Inst<25-16> = !if(gfx6, {opcode<8-0>, 0}, opcode);
  let Inst<31-26> = !if(!ge(column.Index, Column10.Index), 0x35, 0x34);
  let Inst<49-41> = src1<8-0>;
  let Inst<58-50> = src2<8-0>;
  let Inst<60-59> = !if(use.Table, bitop3<7-6>, omod);
  let Inst<63-61> = !if(use.Table, bitop3<2-0>, neg);

  defvar halves = use.Halves;
  let Overlay<11> = !if(halves<0>, src0<HighBit>, ?);
  let Overlay<12> = !if(halves<1>, src1<HighBit>, ?);
  let Overlay<13> = !if(halves<2>, src2<HighBit>, ?);
  let Overlay<14> = !if(halves<3>, vdst<8>, ?);
}
class VOP3Format<LongUse use, Column column> : LongWords<use, "", 64, "_e64", column> { let Inst<40-32> = src0<8-0>; }
class VOP3DPPFormat<LongUse use, Column column> : LongWords<use, "_DPP", 96, "_e64_dpp", column>, DppFields {
  let Inst<40-32> = DppCode;
  let Inst<95-64> = {Masks, 0b0000, Pattern, src0<7-0>};
}
class VOP3DPP8Format<LongUse use, Column column> : LongWords<use, "_DPP8", 96, "_e64_dpp", column>, Dpp8Fields {
  let Inst<40-32> = Code;
  let Inst<95-64> = {lanes, src0<7-0>};
}

// Which generations have which.
class ShortFormats<string base> {
  list<Format> Plain = !foreach(column, AllColumns, ShortFormat<base, column>);
  list<Format> Sdwa  = !foreach(column, [Column8, Column9, Column10], SDWAFormat<base, column>);
  list<Format> Dpp   = !foreach(column, !tail(AllColumns), DPPFormat<base, column>);
  list<Format> Dpp8  = !foreach(column, [Column10, Column11, Column12], DPP8Format<base, column>);
  // What VOP3 adds to an opcode.
  list<int> Offsets = !cond(!eq(base, "VOP1"): [0x180, 0x140, 0x140, 0x180, 0x180, 0x180],
                            !eq(base, "VOP2"): !listsplat(0x100, 6),
                            true:              !listsplat(0, 6));
}
class LongFormats<LongUse use, list<Column> columns = AllColumns> {
  list<Format> Plain = !foreach(column, columns, VOP3Format<use, column>);
  list<Format> Dpp   = !foreach(column, [Column11, Column12], VOP3DPPFormat<use, column>);
  list<Format> Dpp8  = !foreach(column, [Column11, Column12], VOP3DPP8Format<use, column>);
}
// With +real-true16, an operand's .l or .h sets its bit of op_sel. So 16-bit operands need formats with it and without.
class FormatsByHalves<list<int> offsets, bit carry, bits<4> halves, bit table> {
  defvar whole = LongFormats<LongUse<offsets, carry, 0, table, !if(!eq(halves, 0), Always, Before<RealTrue16>)>>;
  defvar halved = LongFormats<LongUse<offsets, carry, halves, table, True16>, [Column11, Column12]>;
  list<Format> Plain = whole.Plain # !if(!eq(halves, 0), []<Format>, halved.Plain);
  list<Format> Dpp   = whole.Dpp   # !if(!eq(halves, 0), []<Format>, halved.Dpp);
  list<Format> Dpp8  = whole.Dpp8  # !if(!eq(halves, 0), []<Format>, halved.Dpp8);
}
