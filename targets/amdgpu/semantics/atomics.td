// Atomics. One lane runs at a time, so a load and then a store is atomic.

// What an atomic makes of the old value $a and its operand $b, with its names in memory and in LDS. $c is a second
// operand. A name that no instruction has is passed over.
class AtomicValue<list<string> names, string ldsName, ValueType type, dag value> {
  list<string> Names = names;
  string LdsName = ldsName;
  ValueType Type = type;
  dag Value = value;
}
class IntegerAtomics<ValueType t, string x2, string n = !substr(t.TypeName, 1)> {
  list<AtomicValue> List = [
    AtomicValue<["ADD" # x2],     "ADD_U" # n,      t, (add $a, $b)>,
    AtomicValue<["SUB" # x2],     "SUB_U" # n,      t, (sub $a, $b)>,
    AtomicValue<[],               "RSUB_U" # n,     t, (sub $b, $a)>,
    AtomicValue<["SMIN" # x2],    "MIN_I" # n,      t, (smin $a, $b)>,
    AtomicValue<["UMIN" # x2],    "MIN_U" # n,      t, (umin $a, $b)>,
    AtomicValue<["SMAX" # x2],    "MAX_I" # n,      t, (smax $a, $b)>,
    AtomicValue<["UMAX" # x2],    "MAX_U" # n,      t, (umax $a, $b)>,
    AtomicValue<["AND" # x2],     "AND_B" # n,      t, (and $a, $b)>,
    AtomicValue<["OR" # x2],      "OR_B" # n,       t, (or $a, $b)>,
    AtomicValue<["XOR" # x2],     "XOR_B" # n,      t, (xor $a, $b)>,
    AtomicValue<[],               "MSKOR_B" # n,    t, (or (and $a, (not $b)), $c)>,
    AtomicValue<["SWAP" # x2],    "WRXCHG_B" # n,   t, (same $b)>,
    AtomicValue<["CMPSWAP" # x2], "CMPSTORE_B" # n, t, (select (seteq $a, $c), $b, $a)>,
    AtomicValue<[],               "CMPST_B" # n,    t, (select (seteq $a, $b), $c, $a)>,
    AtomicValue<["INC" # x2],     "INC_U" # n,      t, (select (setuge $a, $b), 0, (add $a, 1))>,
    AtomicValue<["DEC" # x2],     "DEC_U" # n,      t, (select (or (seteq $a, 0), (setugt $a, $b)), $b, (sub $a, 1))>];
}

// LDS follows the denormal modes. Other memory keeps denormals, but for singles before gfx942.
def atomic_float : Function<(ops $x, $which), [
  (cond (is_register $data0), (by_denormal_mode $x, $which),
        (and (seteq (size_of $x), 32), (not (or (on GFX942), (on GFX11)))), (fflush $x), $x)]>;
class FloatAtomics<ValueType t, string x2, string n = !toupper(t.TypeName)> {
  list<AtomicValue> List = [
    AtomicValue<["ADD_" # n],              "ADD_" # n,      t, (atomic_float (fadd (atomic_float $a, 0), (atomic_float $b, 0)), 1)>,
    AtomicValue<["FMIN" # x2, "MIN_" # n], "MIN_" # n,      t, (fminnum $a, $b)>,
    AtomicValue<["FMAX" # x2, "MAX_" # n], "MAX_" # n,      t, (fmaxnum $a, $b)>,
    AtomicValue<["FCMPSWAP" # x2],         "CMPSTORE_" # n, t, (select (setoeq $a, $c), $b, $a)>,
    AtomicValue<[],                        "CMPST_" # n,    t, (select (setoeq $a, $b), $c, $a)>];
}
class PairSum<ValueType t, string name = "PK_ADD_" # !toupper(t.TypeName)> : AtomicValue<[name], name, i32,
  (concat (t (fadd (element $a, 0), (element $b, 0))), (t (fadd (element $a, 1), (element $b, 1))))>;

defvar AtomicValues = IntegerAtomics<i32, "">.List # IntegerAtomics<i64, "_X2">.List
                    # FloatAtomics<f32, "">.List # FloatAtomics<f64, "_X2">.List # [
  PairSum<f16>, PairSum<bf16>,
  AtomicValue<["CSUB", "SUB_CLAMP_U32"], "SUB_CLAMP_U32", i32, (sub $a, (umin $a, $b))>,
  AtomicValue<["COND_SUB_U32"],          "COND_SUB_U32",  i32, (select (setuge $a, $b), (sub $a, $b), $a)>,
  AtomicValue<[],                        "WRAP_B32",      i32, (select (setuge $a, $b), (sub $a, $b), (add $a, $c))>];

multiclass Updates<list<string> names, AtomicValue op, Function load, Function store, dag from, dag to, dag returns> {
  defvar t = op.Type;
  defvar instructions = !listflatten(!foreach(name, names, AllEncodings<name>.List));
  defvar second = (cond (is_register $data1), (element $data1, 0), (setugt (register_bits from), (size_of $b)), (element from, 1), 0);
  if !not(!empty(instructions)) then
    def : Semantics<instructions, [(var t:$a, (load (i32 0))), (var t:$b, (element from, 0)), (var t:$c, second),
                                   (store (i32 0), (t op.Value)), (when returns, (set (element to, 0), $a))]>;
}

defvar HasVdst = (is_register $vdst);
defvar ReturnsInPlace = (cond (on GFX12), (bit_at (i32 (encoded "policy")), 2), (i1 (encoded "glc")));
foreach op = AtomicValues in {
  defvar vdata = (same $vdata);
  defvar sdata = (same $sdata);
  defvar suffixes = !foreach(name, op.Names, "_ATOMIC_" # name);
  defm : Updates<!foreach(s, suffixes, "GLOBAL" # s),   op, global_load,        global_store,        vdata, ToVdst, HasVdst>;
  defm : Updates<!foreach(s, suffixes, "FLAT" # s),     op, flat_load,          flat_store,          vdata, ToVdst, HasVdst>;
  defm : Updates<!foreach(s, suffixes, "BUFFER" # s),   op, buffer_load,        buffer_store,        vdata, vdata, ReturnsInPlace>;
  defm : Updates<!foreach(s, suffixes, "S" # s),        op, scalar_load,        scalar_store,        sdata, sdata, ReturnsInPlace>;
  defm : Updates<!foreach(s, suffixes, "S_BUFFER" # s), op, scalar_buffer_load, scalar_buffer_store, sdata, sdata, ReturnsInPlace>;

  // In the name of one that gives the old value, RTN comes before the type.
  defvar type = !head(!filter(ending, ["_BF16", "_F16"] # !listflatten(!foreach(letter, ["_B", "_I", "_U", "_F"], [letter # "32", letter # "64"])),
                              !ge(!find(op.LdsName, ending), 0)));
  defm : Updates<["DS_" # op.LdsName, "DS_" # !subst(type, "_RTN" # type, op.LdsName)], op, lds_load, lds_store, LdsData, ToVdst, HasVdst>;
}

// The wave counts once, by the number of its active lanes.
foreach op = [NamedValue<"APPEND", (add $a, $count)>, NamedValue<"CONSUME", (sub $a, $count)>] in
  def : Acts<"DS_" # op.Name, [
    (when (is_on $gds), (trap "gds has no semantics")), (issue LdsQueue),
    (var i32:$at, (add (and M0Value, 0xffff), $offset)), (var i32:$a, (LdsBytes $at)), (var i32:$count, 0),
    (lanes (set $count, (add $count, 1)), (set i32:$vdst, $a)), (set (LdsBytes $at), op.Value)]> { let IsBare = true; }
