// Loads, stores and atomics.

// From GFX10, what returns nothing has a counter of its own, which no register waits for.
def issue_vector : Function<(ops), [(notify "issue", VectorQueue, (not (on GFX10)))]>;
def in_each_lane : Function<(ops), [
  (when (or (is_on $lds), (or (is_on $tfe), (is_on $gds))), (trap "lds, tfe and gds have no semantics")),
  (lanes (instruction))]>;
def : Enclosing<["GLOBAL", "SCRATCH", "MUBUF"], [(issue_vector), (in_each_lane)]>;
def : Enclosing<["FLAT"], [(issue_vector), (notify "issue", LdsQueue, 1), (in_each_lane)]>;
def : Enclosing<["DS"],   [(notify "issue", LdsQueue, 1), (in_each_lane)]>;
def : Enclosing<["SMEM"], [(notify "issue", ScalarQueue, 1), (instruction)]>;

//=== The shapes of loads and stores ===

class LoadsWords<Function load, dag to> {
  list<dag> Body = [(each $i, (srl (register_bits to), 5), (set (i32 (element to, $i)), (load (i32 (mul $i, 4)))))];
}
class StoresWords<Function store, dag from> {
  list<dag> Body = [(each $i, (srl (register_bits from), 5), (store (i32 (mul $i, 4)), (i32 (element from, $i))))];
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
  def : Acts<name, [(set (i32 to), value)]>;
  if !ne(narrow.Name, "SSHORT") then {
    def : Acts<halfName # "_D16",    [(set (i16 (element to, 0)), value)]>;
    def : Acts<halfName # "_D16_HI", [(set (i16 (element to, 1)), value)]>;
  }
}
multiclass StoresNarrow<string name, ValueType t, Function store, dag from> {
  def : Acts<name,             [(store (i32 0), (t (element from, 0)))]>;
  def : Acts<name # "_D16_HI", [(store (i32 0), (t (element from, !if(!eq(t, i8), 2, 1))))]>;
}

// What an atomic makes of the old value $a and its operand $b.
class AtomicValue<string name, string ldsName, dag value> : NamedValue<name, value> { string LdsName = ldsName; }
defvar AtomicValues = [
  AtomicValue<"ADD",  "ADD_U", (add $a, $b)>,  AtomicValue<"SUB",  "SUB_U", (sub $a, $b)>,
  AtomicValue<"SMIN", "MIN_I", (smin $a, $b)>, AtomicValue<"UMIN", "MIN_U", (umin $a, $b)>,
  AtomicValue<"SMAX", "MAX_I", (smax $a, $b)>, AtomicValue<"UMAX", "MAX_U", (umax $a, $b)>,
  AtomicValue<"AND",  "AND_B", (and $a, $b)>,  AtomicValue<"OR",   "OR_B",  (or $a, $b)>,
  AtomicValue<"XOR",  "XOR_B", (xor $a, $b)>,  AtomicValue<"SWAP", "WRXCHG_B", (same $b)>,
  AtomicValue<"INC",  "INC_U", (select (setuge $a, $b), 0, (add $a, 1))>,
  AtomicValue<"DEC",  "DEC_U", (select (or (seteq $a, 0), (setugt $a, $b)), $b, (sub $a, 1))>];
class Updates<ValueType t, Function load, Function store, dag from, dag value, dag to, dag returns> {
  list<dag> Body = [(var t:$a, (load (i32 0))), (var t:$b, (element from, 0)), (store (i32 0), (t value)),
                    (when returns, (set (element to, 0), $a))];
}

//=== Global, flat, scratch and buffer memory ===

multiclass Accesses<string space, Function load, Function store, dag to, dag returns> {
  defvar from = (same $vdata);
  defvar sizes = ["DWORD", "DWORDX2", "DWORDX3", "DWORDX4"];
  def : Semantics<!foreach(size, sizes, !cast<Instruction>(space # "_LOAD_" # size)), LoadsWords<load, to>.Body>;
  def : Semantics<!foreach(size, sizes, !cast<Instruction>(space # "_STORE_" # size)), StoresWords<store, from>.Body>;
  foreach narrow = NarrowLoads in
    defm : LoadsNarrow<space # "_LOAD_" # narrow.Name, space # "_LOAD_" # !subst("USHORT", "SHORT", narrow.Name), narrow, load, to>;
  defm : StoresNarrow<space # "_STORE_BYTE", i8, store, from>;
  defm : StoresNarrow<space # "_STORE_SHORT", i16, store, from>;

  if !ne(space, "SCRATCH") then {
    foreach t = [i32, i64] in
      foreach op = AtomicValues # [AtomicValue<"CMPSWAP", "", (select (seteq $a, (element from, 1)), $b, $a)>] in
        def : Acts<space # "_ATOMIC_" # op.Name # !if(!eq(t, i64), "_X2", ""),
                     Updates<t, load, store, from, op.Value, to, returns>.Body>;
  }
}
defvar ToVdst = (same $vdst);
defvar HasVdst = (is_register $vdst);
defm : Accesses<"GLOBAL",  global_load,  global_store,  ToVdst, HasVdst>;
defm : Accesses<"FLAT",    flat_load,    flat_store,    ToVdst, HasVdst>;
defm : Accesses<"SCRATCH", scratch_load, scratch_store, ToVdst, HasVdst>;
defm : Accesses<"BUFFER",  buffer_load,  buffer_store,  (same $vdata),
                (cond (on GFX12), (bit_at (i32 (encoded "policy")), 2), (i1 (encoded "glc")))>;

//=== LDS ===

defvar LdsData = (same $data0);
def : Semantics<[DS_READ_B32, DS_READ_B64, DS_READ_B96, DS_READ_B128], LoadsWords<lds_load, ToVdst>.Body>;
def : Semantics<[DS_WRITE_B32, DS_WRITE_B64, DS_WRITE_B96, DS_WRITE_B128], StoresWords<lds_store, LdsData>.Body>;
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
    def : Acts<"DS_READ" # name,  [(var $a, places[0]), (var $b, places[1]),
                                     (set (element $vdst, 0), $a), (set (element $vdst, 1), $b)]>;
    def : Acts<"DS_WRITE" # name, [(set places[0], $data0), (set places[1], $data1)]>;
  }
  foreach op = AtomicValues # [AtomicValue<"", "RSUB_U", (sub $b, $a)>,
                               AtomicValue<"", "MSKOR_B", (or (and $a, (not $b)), $data1)>,
                               AtomicValue<"", "CMPST_B", (select (seteq $a, $b), $data1, $a)>,
                               AtomicValue<"", "CMPSTORE_B", (select (seteq $a, $data1), $b, $a)>] in {
    defvar name = op.LdsName # n;
    def : Semantics<AllEncodings<"DS_" # name>.List # AllEncodings<"DS_" # !subst("_", "_RTN_", name)>.List,
                    Updates<t, lds_load, lds_store, LdsData, op.Value, ToVdst, HasVdst>.Body>;
  }
}

//=== Scalar memory ===

class ScalarForms<list<string> names> {
  list<Instruction> List = !listflatten(!foreach(name, names,
                                                 !foreach(form, ["_IMM", "_SGPR", "_SGPR_IMM"], !cast<Instruction>(name # form))));
}
foreach load = [scalar_load, scalar_buffer_load] in {
  defvar prefix = !if(!eq(load, scalar_load), "S_LOAD_", "S_BUFFER_LOAD_");
  def : Semantics<ScalarForms<!foreach(size, ["DWORD", "DWORDX2", "B96", "DWORDX4", "DWORDX8", "DWORDX16"], prefix # size)>.List,
                  LoadsWords<load, (same $sdata)>.Body>;
  foreach narrow = NarrowLoads in
    def : Semantics<ScalarForms<[prefix # narrow.LdsName]>.List, [(set i32:$sdata, Extended<narrow, load>.Value)]>;
}
