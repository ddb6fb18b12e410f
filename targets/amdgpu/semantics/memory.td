// Loads and stores.

// From GFX10, what returns nothing has a counter of its own, which no register waits for.
def issue_vector : Function<(ops), [(notify "issue", VectorQueue, (or (not (on GFX10)), (is_on $lds)))]>;
def in_each_lane : Function<(ops), [
  (when (or (is_on $tfe), (is_on $gds)), (trap "tfe and gds have no semantics")),
  (lanes (instruction))]>;
def : Enclosing<["GLOBAL", "SCRATCH", "MUBUF"], [(issue_vector), (in_each_lane)]>;
def : Enclosing<["FLAT"], [(issue_vector), (issue LdsQueue), (in_each_lane)]>;
def : Enclosing<["DS"],   [(issue LdsQueue), (in_each_lane)]>;
def : Enclosing<["SMRD", "SMEM"], [(issue ScalarQueue), (instruction)]>;

//=== The shapes of loads and stores ===

class LoadsWords<Function load, dag to> {
  list<dag> Body = [(each $i, (srl (register_bits to), 5), (set (i32 (element to, $i)), (load (i32 (mul $i, 4)))))];
}
class StoresWords<Function store, dag from> {
  list<dag> Body = [(each $i, (srl (register_bits from), 5), (store (i32 (mul $i, 4)), (i32 (element from, $i))))];
}
// Into LDS, where each lane has one word or four.
class LoadsToLds<Function load, int words> {
  dag Body = (each $i, words, (set (i32 (LdsBytes (add (lds_by_lane !if(!eq(words, 1), 4, 16)), (mul $i, 4)))), (load (i32 (mul $i, 4)))));
}
class NarrowLoad<string name, string ldsName, ValueType type, bit isSigned> {
  string Name = name;
  string LdsName = ldsName;
  ValueType Type = type;
  bit IsSigned = isSigned;
}
class Extended<NarrowLoad narrow, Function load> {
  defvar t = narrow.Type;
  dag Value = !if(narrow.IsSigned, (sext (t (load (i32 0)))), (zext (t (load (i32 0)))));
}
defvar NarrowLoads = [NarrowLoad<"UBYTE", "U8", i8, false>,    NarrowLoad<"SBYTE", "I8", i8, true>,
                      NarrowLoad<"USHORT", "U16", i16, false>, NarrowLoad<"SSHORT", "I16", i16, true>];

// A byte or a half into a register, or into one half of it.
multiclass LoadsNarrow<string name, string halfName, NarrowLoad narrow, Function load, dag to> {
  defvar value = Extended<narrow, load>.Value;
  defvar toLds = (set (i32 (LdsBytes (lds_by_lane 4))), value);
  def : Acts<name, [(cond (is_on $lds), toLds, (set (i32 to), value))]>;
  if !exists<Instruction>(!subst("LOAD", "LOAD_LDS", name)) then
    if !ge(!find(name, "LOAD"), 0) then def : Acts<!subst("LOAD", "LOAD_LDS", name), [toLds]>;
  if !ne(narrow.Name, "SSHORT") then {
    def : Acts<halfName # "_D16",    [(set (i16 (element to, 0)), value)]>;
    def : Acts<halfName # "_D16_HI", [(set (i16 (element to, 1)), value)]>;
  }
}
multiclass StoresNarrow<string name, ValueType t, Function store, dag from> {
  def : Acts<name,             [(store (i32 0), (t (element from, 0)))]>;
  def : Acts<name # "_D16_HI", [(store (i32 0), (t (element from, !if(!eq(t, i8), 2, 1))))]>;
}

//=== Global, flat, scratch and buffer memory ===

multiclass Accesses<string space, Function load, Function store, dag to> {
  defvar from = (same $vdata);
  defvar sizes = ["DWORD", "DWORDX2", "DWORDX3", "DWORDX4"];
  foreach i = !range(sizes) in {
    defvar toLds = LoadsToLds<load, !add(i, 1)>.Body;
    def : Acts<space # "_LOAD_" # sizes[i], [(cond (is_on $lds), toLds, (do LoadsWords<load, to>.Body))]>;
    if !exists<Instruction>(space # "_LOAD_LDS_" # sizes[i]) then def : Acts<space # "_LOAD_LDS_" # sizes[i], [toLds]>;
  }
  def : Semantics<!foreach(size, sizes, !cast<Instruction>(space # "_STORE_" # size)), StoresWords<store, from>.Body>;
  foreach narrow = NarrowLoads in
    defm : LoadsNarrow<space # "_LOAD_" # narrow.Name, space # "_LOAD_" # !subst("USHORT", "SHORT", narrow.Name), narrow, load, to>;
  defm : StoresNarrow<space # "_STORE_BYTE", i8, store, from>;
  defm : StoresNarrow<space # "_STORE_SHORT", i16, store, from>;
}
defvar ToVdst = (same $vdst);
defm : Accesses<"GLOBAL",  global_load,  global_store,  ToVdst>;
defm : Accesses<"FLAT",    flat_load,    flat_store,    ToVdst>;
defm : Accesses<"SCRATCH", scratch_load, scratch_store, ToVdst>;
defm : Accesses<"BUFFER",  buffer_load,  buffer_store,  (same $vdata)>;
def : Acts<"GLOBAL_LOAD_DWORD_ADDTID",  LoadsWords<global_load, ToVdst>.Body>;
def : Acts<"GLOBAL_STORE_DWORD_ADDTID", StoresWords<global_store, (same $vdata)>.Body>;

// m0 says which of 32 registers are moved.
multiclass MovesBlocks<string space, Function load, Function store> {
  defvar isMoved = (bit_at (i32 M0Value), $i);
  def : Acts<space # "_LOAD_BLOCK",  [(each $i, 32, (when isMoved, (set (i32 (element $vdst, $i)), (load (i32 (mul $i, 4))))))]>;
  def : Acts<space # "_STORE_BLOCK", [(each $i, 32, (when isMoved, (store (i32 (mul $i, 4)), (i32 (element $vdata, $i)))))]>;
}
defm : MovesBlocks<"GLOBAL",  global_load,  global_store>;
defm : MovesBlocks<"SCRATCH", scratch_load, scratch_store>;

//=== LDS ===

defvar LdsData = (same $data0);
def : Semantics<[DS_READ_B32, DS_READ_B64, DS_READ_B96, DS_READ_B128, DS_READ_ADDTID_B32], LoadsWords<lds_load, ToVdst>.Body>;
def : Semantics<[DS_WRITE_B32, DS_WRITE_B64, DS_WRITE_B96, DS_WRITE_B128, DS_WRITE_ADDTID_B32],
                StoresWords<lds_store, LdsData>.Body>;
foreach narrow = NarrowLoads in
  defm : LoadsNarrow<"DS_READ_" # narrow.LdsName, "DS_READ_" # narrow.LdsName, narrow, lds_load, ToVdst>;
defm : StoresNarrow<"DS_WRITE_B8", i8, lds_store, LdsData>;
defm : StoresNarrow<"DS_WRITE_B16", i16, lds_store, LdsData>;

foreach t = [i32, i64] in {
  defvar n = !substr(t.TypeName, 1);
  // Two places, whose offsets count values, or sets of 64 values.
  foreach stride = [1, 64] in {
    defvar name = !if(!eq(stride, 1), "2_B", "2ST64_B") # n;
    defvar places = !foreach(i, [0, 1], (t (LdsBytes (add $addr, (mul (part $offset, "offset" # i), !mul(stride, !if(!eq(t, i32), 4, 8)))))));
    defvar reads = [(var $a, places[0]), (var $b, places[1])];
    defvar writes = [(set places[0], $data0), (set places[1], $data1)];
    defvar results = [(set (element $vdst, 0), $a), (set (element $vdst, 1), $b)];
    def : Acts<"DS_READ" # name, reads # results>;
    def : Acts<"DS_WRITE" # name, writes>;
    def : Acts<"DS_WRXCHG" # !subst("_", "_RTN_", name), reads # writes # results>;
  }
}

//=== Scalar memory ===

class AllSizes<string prefix> {
  list<Instruction> List = !listflatten(!foreach(size, ["DWORD", "DWORDX2", "B96", "DWORDX4", "DWORDX8", "DWORDX16"],
                                                 AllEncodings<prefix # size>.List));
}
multiclass ScalarAccesses<string space, Function load, Function store> {
  def : Semantics<AllSizes<space # "_LOAD_">.List,  LoadsWords<load, (same $sdata)>.Body>;
  def : Semantics<AllSizes<space # "_STORE_">.List, StoresWords<store, (same $sdata)>.Body>;
  foreach narrow = NarrowLoads in
    def : Acts<space # "_LOAD_" # narrow.LdsName, [(set i32:$sdata, Extended<narrow, load>.Value)]>;
}
defm : ScalarAccesses<"S",        scalar_load,        scalar_store>;
defm : ScalarAccesses<"S_BUFFER", scalar_buffer_load, scalar_buffer_store>;
