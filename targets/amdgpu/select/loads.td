// Scalar loads from constant memory and from buffers, and the cycle counter.

def s_buffer_load : Intrinsic<"llvm.amdgcn.s.buffer.load", AnyType, [VectorOf<4, i32>, i32, i32]>;
def readcyclecounter : Intrinsic<"llvm.readcyclecounter", i64, []>, WithEffects;

// An address is a base, and perhaps a 32-bit register, and perhaps a constant.
def byte_count : ImmLeaf<[(setle 0, $imm)]>;
def register_offset : PatFrag<(ops node:$offset), (i64 $offset), [(is_unsigned $offset, 32)]>;
def plus_constant : PatFrags<(ops node:$base, node:$offset), [(i64 $base), (add (i64 $base), (byte_count $offset))]>;
def plus_register : PatFrag<(ops node:$base, node:$offset), (add $base, (register_offset $offset))>;

// A buffer's offset wraps at 32 bits, and the instruction's sum does not.
def exact_sum : PatFrags<(ops node:$offset, node:$constant), [(add:$sum $offset, imm:$constant), (or:$sum $offset, imm:$constant)],
                         [(no_carry $sum)]>;

// The instruction of each form, what it computes from its offset in bytes, and the patterns that choose it.
class LoadForm<string name, string form> { Instruction Of = !cast<Instruction>(name # "_" # form); }
class Loads<string name, string form, ValueType type, dag value>
    : Meaning<LoadForm<name, form>.Of, [(set type:$sdata, value)]> { let Slow = true; let Cost = 15; }

multiclass LoadMeanings<string name, ValueType type, PatFrag fetch, SDNode extend> {
  defvar dwords = (shl (i64 (zext i32:$offset)), 2);
  defvar bytes = (i64 (extend i32:$offset));
  defvar register = (i64 (zext i32:$soffset));
  def : Loads<name, "IMM", type, (fetch $sbase, dwords)>, UpTo<GFX7>;
  def : Loads<name, "IMM", type, (fetch $sbase, bytes)>, From<GFX8>;
  def : Loads<name, "SGPR", type, (fetch $sbase, register)>;
  def : Loads<name, "SGPR_IMM", type, (fetch $sbase, (add register, bytes))>;
  if !exists<Instruction>(name # "_LITERAL") then def : Loads<name, "LITERAL", type, (fetch $sbase, dwords)>;
}

// `shape` wraps the load, whose size `when` checks.
multiclass AddressForms<string name, PatFrags shape, list<dag> when, list<Predicate> where = []> {
  defvar immediate = LoadForm<name, "IMM">.Of;
  defvar both = LoadForm<name, "SGPR_IMM">.Of;
  defvar inDwords = when # [(seteq (and $offset, 3), 0)];
  def : Pat<(shape (load:$load (uniform (plus_constant $base, $offset)), ConstantSpace, imm:$align)), (immediate $base, (i64 $offset)), when>,
        Requires<where # [GFX8]>;
  foreach form = ["IMM", "LITERAL"] in if !exists<Instruction>(name # "_" # form) then
    def : Pat<(shape (load:$load (uniform (plus_constant $base, $offset)), ConstantSpace, imm:$align)),
              (LoadForm<name, form>.Of $base, (i64 (srl $offset, 2))), inDwords>, Requires<where # [Not<GFX8>]>;
  def : Pat<(shape (load:$load (uniform (plus_register $base, $register)), ConstantSpace, imm:$align)),
            (LoadForm<name, "SGPR">.Of $base, (lo $register)), when>, Requires<where>;
  def : Pat<(shape (load:$load (uniform (plus_constant (plus_register $base, $register), $offset)), ConstantSpace, imm:$align)),
            (both $base, (lo $register), (i64 $offset)), when>, Requires<where>;
}

multiclass BufferForms<string name, PatFrags shape, list<dag> when> {
  defvar both = LoadForm<name, "SGPR_IMM">.Of;
  def : Pat<(shape (s_buffer_load:$load $buffer, imm:$offset, 0)), (LoadForm<name, "IMM">.Of $buffer, $offset), when>, From<GFX8>;
  foreach form = ["IMM", "LITERAL"] in if !exists<Instruction>(name # "_" # form) then
    def : Pat<(shape (s_buffer_load:$load $buffer, imm:$offset, 0)), (LoadForm<name, form>.Of $buffer, (srl $offset, 2)),
              when # [(seteq (and $offset, 3), 0)]>, UpTo<GFX7>;
  def : Pat<(shape (s_buffer_load:$load $buffer, $register, 0)), (LoadForm<name, "SGPR">.Of $buffer, $register), when>;
  def : Pat<(shape (s_buffer_load:$load $buffer, $register, 0)), (both $buffer, $register, 0), when>, From<GFX12>;
  def : Pat<(shape (s_buffer_load:$load $buffer, (exact_sum $register, $offset), 0)), (both $buffer, $register, $offset), when>;
}

def as_loaded : PatFrag<(ops node:$load), (same $load)>;
def from_address : PatFrag<(ops node:$base, node:$offset), (load (add (i64 $base), $offset), ConstantSpace, 4)>;
def from_buffer : PatFrag<(ops node:$buffer, node:$offset), (s_buffer_load $buffer, (lo $offset), 0)>;

// After a page fault a load may be repeated. One that can cross a page must then still have its address.
def Replays : AnyOf<[XnackMask, AllOf<[GFX10, Not<GFX10_3>]>]>;

foreach dwords = [1, 2, 3, 4, 8, 16] in {
  defvar suffix = !cond(!eq(dwords, 1): "DWORD", !eq(dwords, 3): "B96", true: "DWORDX" # dwords);
  defvar size = !mul(dwords, 32);
  defvar sized = [(seteq (size_of $load), size)];
  defm : LoadMeanings<"S_LOAD_" # suffix, Integer<size>, from_address, sext>;
  defm : LoadMeanings<"S_BUFFER_LOAD_" # suffix, Integer<size>, from_buffer, zext>;
  defm : BufferForms<"S_BUFFER_LOAD_" # suffix, as_loaded, sized>;
  if !eq(dwords, 1) then {
    defm : AddressForms<"S_LOAD_" # suffix, as_loaded, sized # [(setule 4, $align)]>;
  } else {
    defvar least = (i32 !mul(dwords, 4));
    defm : AddressForms<"S_LOAD_" # suffix, as_loaded, sized # [(setule 4, $align)], [Not<Replays>]>;
    defm : AddressForms<"S_LOAD_" # suffix, as_loaded, sized # [(setule least, $align)], [Replays]>;
    let EarlyClobber = true in
    defm : AddressForms<"S_LOAD_" # suffix, as_loaded, sized # [(setule 4, $align), (setult $align, least)], [Replays]>;
  }
}

// Other sizes are rounded up where the alignment makes that safe, and otherwise split.
foreach dwords = [3, 5, 6, 7, 9, 10, 11, 12, 13, 14, 15] in {
  defvar lower = !shl(1, !logtwo(dwords));
  defvar first = Integer<!mul(lower, 32)>;
  defvar rest = Integer<!mul(!sub(dwords, lower), 32)>;
  defvar whole = Integer<!mul(lower, 64)>;
  defvar sized = (seteq (size_of $load), !mul(dwords, 32));
  let Predicates = !if(!eq(dwords, 3), [Not<GFX12>], []<Predicate>) in {
    def : Split<(load:$load i64:$address, ConstantSpace, imm:$align), (extract (whole (load $address, ConstantSpace, $align)), 0),
                [sized, (setult !mul(!sub(!mul(lower, 2), dwords), 4), $align)]>;
    defvar step = !mul(lower, 4);
    defvar start = (first (load $address, ConstantSpace, $align));
    def : Pat<(load:$load (uniform i64:$address), ConstantSpace, imm:$align),
              (concat start, (rest (load (add $address, step), ConstantSpace, (umin $align, step)))), [sized]>;
    let Cost = 1 in  // At a tie, the two loads had better share what they add to the base.
    def : Pat<(load:$load (uniform (add:$address i64:$base, imm:$offset)), ConstantSpace, imm:$align),
              (concat start, (rest (load (add $base, (add $offset, step)), ConstantSpace, (umin $align, step)))), [sized]>;
    if !eq(dwords, 3) then
      def : Split<(s_buffer_load:$load $buffer, $offset, $policy), (extract (whole (s_buffer_load $buffer, $offset, $policy)), 0), [sized]>;
  }
}

// Less than a dword. GFX12 has instructions, and an aligned dword serves before that.
foreach stage = ["split", "legalize"] in let Stage = stage in
  def : Rewrite<(load:$load (uniform i64:$address), ConstantSpace, imm:$align),
                (extract (i32 (load $address, ConstantSpace, $align)), 0),
                [(setult (size_of $load), 32), (setule 4, $align)]>, Before<GFX12>;
def : Split<(load:$load (uniform (add i64:$base, imm:$offset)), ConstantSpace, imm),
            (extract (srl (i32 (load (add $base, (and $offset, -4)), ConstantSpace, 4)), (shl (and (lo $offset), 3), 3)), 0),
            [(seteq (and (known_zeros $base), 3), 3), (setne (and $offset, 3), 0),
             (setule (add (shl (and (lo $offset), 3), 3), (size_of $load)), 32)]>;
foreach size = [8, 16] in {
  defvar type = Integer<size>;
  defvar spare = !sub(32, size);
  defvar sized = [(seteq (size_of $load), size)];
  defvar aligned = sized # [(setule !div(size, 8), $align)];
  def zero_extended#size : PatFrags<(ops node:$load), [(same $load), (and (word $load), !sub(!shl(1, size), 1))]>;
  def sign_extended#size : PatFrag<(ops node:$load), (sra (shl (word $load), spare), spare)>;
  foreach letter = ["U", "I"] in {
    defvar extend = !if(!eq(letter, "U"), zext, sext);
    defvar shape = !cast<PatFrags>(!if(!eq(letter, "U"), "zero", "sign") # "_extended" # size);
    defvar parameters = (ops node:$base, node:$offset);
    defvar narrow = (load (add (i64 $base), $offset), ConstantSpace, !div(size, 8));
    defm : LoadMeanings<"S_LOAD_" # letter # size, i32, PatFrag<parameters, (extend (type narrow))>, sext>;
    defm : LoadMeanings<"S_BUFFER_LOAD_" # letter # size, i32, PatFrag<parameters, (extend (type (from_buffer $base, $offset)))>, zext>;
    defm : AddressForms<"S_LOAD_" # letter # size, shape, aligned>;
    defm : BufferForms<"S_BUFFER_LOAD_" # letter # size, shape, sized>;
  }
}

// GFX11 counts cycles in 20 bits. On GFX12 the low half counts only if the high half is the same before and after.
def : Meaning<S_MEMTIME> { let Slow = true; }
def : Pat<(readcyclecounter), (S_MEMTIME)>;
def : Pat<(readcyclecounter), (concat (i32 (S_GETREG_B32 "hwreg(HW_REG_SHADER_CYCLES, 0, 20)")), (i32 0))>, Only<GFX11>;
def : Pat<(readcyclecounter),
          (after (i32 (S_GETREG_B32 "hwreg(HW_REG_SHADER_CYCLES_HI, 0, 32)")):$before,
                 (concat (S_CSELECT_B32 (i32 (S_GETREG_B32 "hwreg(HW_REG_SHADER_CYCLES_LO)")), 0,
                                        (S_CMP_EQ_U32 $before, (i32 (S_GETREG_B32 "hwreg(HW_REG_SHADER_CYCLES_HI)")):$high)),
                         $high))>, From<GFX12>;
