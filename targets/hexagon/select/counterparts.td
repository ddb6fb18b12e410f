// The instructions that take the place of others once registers are allocated.

// Two instructions that become one. combine.ts and increments.ts look for these.

// The move that fills the low half of a pair, if the high half is filled by `high`.
class LowHalf<Instruction high, Instruction low, Instruction both> : Counterpart<"below " # !cast<string>(high), low, both>;
def : LowHalf<A2_tfr,     A2_tfr,     A2_combinew>;
def : LowHalf<A2_tfr,     A2_tfrsi,   A4_combineri>;
def : LowHalf<A2_tfrsi,   A2_tfr,     A4_combineir>;
def : LowHalf<A2_tfrsi,   A2_tfrsi,   A2_combineii>;
def : LowHalf<V6_vassign, V6_vassign, V6_vcombine>;

// Two accesses of neighbouring words on the stack.
def : Counterpart<"double", L2_loadri_io, L2_loadrd_io>;
def : Counterpart<"double", S2_storeri_io, S2_storerd_io>;

// An instruction, and the return that follows it.
def : Counterpart<"returning", L2_deallocframe_std, L4_return_std>;

// An access, and an addition to its address.
def : Counterpart<"step", A2_addi, A2_addi>;
foreach name = ["loadrb", "loadrub", "loadrh", "loadruh", "loadri", "loadrd", "storerb", "storerh", "storeri", "storerd"] in
  def : Counterpart<"stepping", Accessing<name, "io">.op, Accessing<name, "pi">.op>;
foreach name = ["vL32b", "vL32Ub", "vS32b", "vS32Ub"] in
  def : Counterpart<"stepping", Named<name # "_ai">.op, Named<name # "_pi">.op>;

// Instructions that use what their own packet makes. packer.ts and endings.ts look for these.

foreach name = ["storerb", "storerh", "storeri"] in foreach ending = ["io", "pi", "rr", "ur", "abs"] in
  def : Counterpart<"new value", Accessing<name, ending>.op, Accessing<name # "new", ending>.op>;
foreach ending = ["_ai", "_pi"] in {
  def : Counterpart<"new value", Named<"vS32b" # ending>.op, Named<"vS32b_new" # ending>.op>;
  def : Counterpart<"current", Named<"vL32b" # ending>.op, Named<"vL32b_cur" # ending>.op>;
}

// A comparison whose operand of this number is new, as part of a jump.
multiclass NewValueJump<Instruction comparison, int operand, string name> {
  foreach sense = ["t", "f"] in {
    defvar jump = "J4_" # name # "_" # sense # "_jumpnv_";
    def : Counterpart<"new " # operand # " before J2_jump" # sense, comparison, ByName<jump # "nt">.op>;
    def : Counterpart<"likely", ByName<jump # "nt">.op, ByName<jump # "t">.op>;
  }
}
defm : NewValueJump<C2_cmpeq,   0, "cmpeq">;
defm : NewValueJump<C2_cmpeqi,  0, "cmpeqi">;
defm : NewValueJump<C2_cmpgt,   0, "cmpgt">;
defm : NewValueJump<C2_cmpgt,   1, "cmplt">;
defm : NewValueJump<C2_cmpgti,  0, "cmpgti">;
defm : NewValueJump<C2_cmpgtu,  0, "cmpgtu">;
defm : NewValueJump<C2_cmpgtu,  1, "cmpltu">;
defm : NewValueJump<C2_cmpgtui, 0, "cmpgtui">;
def : Counterpart<"commuted", C2_cmpeq, C2_cmpeq>;

foreach jump = ["J2_jumpt", "J2_jumpf"] in {
  def : Counterpart<"new condition", ByName<jump>.op, ByName<jump # "new">.op>;
  foreach form = [jump, jump # "new"] in def : Counterpart<"likely", ByName<form>.op, ByName<form # "pt">.op>;
}
