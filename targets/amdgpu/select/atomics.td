// Atomic operations, fences and barriers. Every atomic access is done as for the whole system, which suits any scope.

// Each pair of scopes is one here: an operation orders all address spaces, though the second of a pair need not.
def scope_is     : PatFrag<(ops node:$scope, node:$level), (seteq (srl (i32 $scope), 1), $level)>;
def scope_within : PatFrag<(ops node:$scope, node:$level), (setule $level, (srl (i32 $scope), 1))>;
defvar SystemLevel  = 0;
defvar AgentLevel   = 1;
defvar ClusterLevel = 2;
defvar GroupLevel   = 3;
defvar LdsLevel     = 4;  // A group's fence that is only for LDS.
defvar WaveLevel    = 5;

// The text that sends an access past the caches that others do not share.
class Coherence<list<Predicate> where, string load, string store, string update, string returning> : Requires<where> {
  string Load = load;
  string Store = store;
  string Update = update;
  string Returning = returning;
}
defvar Coherences = [
  Coherence<[GFX9, Not<GFX942OrRDNA>], "glc",             "",                "",                "glc">,
  Coherence<[GFX942],                  "sc0 sc1",         "sc0 sc1",         "sc1",             "sc0 sc1">,
  Coherence<[GFX10, Not<GFX11>],       "glc dlc",         "",                "",                "glc">,
  Coherence<[GFX11, Not<GFX12>],       "glc",             "",                "",                "glc">,
  Coherence<[GFX12],                   "scope:SCOPE_SYS", "scope:SCOPE_SYS", "scope:SCOPE_SYS", "th:TH_ATOMIC_RETURN scope:SCOPE_SYS">];

defvar ByAddress    = Addressing<(i64 $base), (ops $base), (ops "off", 0)>;
defvar ByFlat       = Addressing<(i64 $base), (ops $base), (ops 0)>;
defvar ByScalarBase = Addressing<(i64 (scalar_base $base, $register)), (ops (lo $register)), (ops $base, 0), GlobalModes[2].Cost>;
defvar ByLdsAddress = LocalModes[0];

// Loads and stores

foreach moved = FlatSizes in if !ne(moved.Size, 96) then {
  defvar sized = [(seteq (size_of $value), moved.Size)];
  foreach isFlat = [false, true] in foreach each = Coherences in {
    defvar kind = !if(isFlat, "FLAT", "GLOBAL");
    defvar mode = !if(isFlat, ByFlat, ByAddress);
    defvar space = !if(isFlat, FlatSpace, GlobalSpace);
    defvar loads = Access<!cast<Instruction>(kind # "_LOAD_" # moved.Loads), mode>.Result;
    defvar stores = Access<!cast<Instruction>(kind # "_STORE_" # moved.Stores), mode, (ops $value)>.Result;
    let Predicates = each.Predicates in {
      def : Pat<(atomic_load:$value mode.Matched, space, 0, imm), (modified loads, each.Load), sized>;
      def : Pat<(atomic_store $value, mode.Matched, space, 0, imm), (modified stores, each.Store), sized>;
    }
  }
}
def bytes_of : PatFrag<(ops node:$x), (srl (size_of $x), 3)>;
def : Legalize<(atomic_load:$value $address, LocalSpace, 0, imm), (load $address, LocalSpace, (bytes_of $value))>;
def : Legalize<(atomic_store $value, $address, LocalSpace, 0, imm), (store $value, $address, LocalSpace, (bytes_of $value))>;

// Updates. Each has an instruction that gives the old value, and a quicker one that does not.

class ReturningForm<Instruction plain> : Instruction<"", (outs), (ins)> {
  defvar variant = !head(!filter(each, !cast<Family>(plain).Variants, !eq(each.RecordSuffix, "_RTN")));
  let AsmString = variant.AsmString;
  let OutOperandList = variant.OutOperandList;
  let InOperandList = variant.InOperandList;
}

multiclass UpdateForms<SDNode op, dag operands, dag data, int space, list<Addressing> modes, string plain, string returning,
                       Predicate where = GFX9, list<dag> when = []> {
  foreach mode = modes in let Predicates = [where], Cost = mode.Cost in {
    defvar update = !setdagop(!con(operands, (ops mode.Matched, space, 0, imm:$scope)), op);
    def : Pat<update, Access<!cast<Instruction>(returning), mode, data>.Result, when>;
    if !exists<Instruction>(plain) then def : Pat<(one_use update), Access<!cast<Instruction>(plain), mode, data>.Result, when>;
  }
}
multiclass MemoryUpdate<SDNode op, string name, dag operands, dag data = (ops $value), Predicate where = GFX9, list<dag> when = []> {
  foreach kind = ["GLOBAL", "FLAT"] in {
    defvar plain = kind # "_ATOMIC_" # name;
    def plain # "_RTN" : ReturningForm<!cast<Instruction>(plain)>;
    foreach each = Coherences in let Predicates = each.Predicates in {
      def : Accesses<!cast<Instruction>(plain)> { let Modifiers = each.Update; }
      def : Accesses<!cast<Instruction>(plain # "_RTN")> { let Modifiers = each.Returning; }
    }
    defm : UpdateForms<op, operands, data, !if(!eq(kind, "FLAT"), FlatSpace, GlobalSpace),
                       !if(!eq(kind, "FLAT"), [ByFlat], [ByAddress, GlobalModes[1], ByScalarBase]),
                       plain, plain # "_RTN", where, when>;
  }
}
multiclass LdsUpdate<SDNode op, string name, string type, dag operands, dag data = (ops $value)> {
  defvar plain = "DS_" # name # "_" # type;
  defvar returning = "DS_" # name # "_RTN_" # type;
  foreach each = [plain, returning] in if !exists<Instruction>(each) then def : Accesses<!cast<Instruction>(each)>;
  defm : UpdateForms<op, operands, data, LocalSpace, [ByLdsAddress], plain, returning>;
}

class UpdateNames<SDNode op, string memory, string lds = memory, string letter = "U"> {
  SDNode Op = op;
  string Memory = memory;
  string Lds = lds;
  string Letter = letter;
}
foreach type = [i32, i64] in {
  defvar size = !substr(type.TypeName, 1);
  defvar twice = !if(!eq(type, i64), "_X2", "");
  foreach row = [UpdateNames<atomic_add, "ADD">,              UpdateNames<atomic_sub, "SUB">,
                 UpdateNames<atomic_uinc_wrap, "INC">,        UpdateNames<atomic_udec_wrap, "DEC">,
                 UpdateNames<atomic_umin, "UMIN", "MIN">,     UpdateNames<atomic_umax, "UMAX", "MAX">,
                 UpdateNames<atomic_min, "SMIN", "MIN", "I">, UpdateNames<atomic_max, "SMAX", "MAX", "I">,
                 UpdateNames<atomic_and, "AND", "AND", "B">,  UpdateNames<atomic_or, "OR", "OR", "B">,
                 UpdateNames<atomic_xor, "XOR", "XOR", "B">,  UpdateNames<atomic_xchg, "SWAP", "WRXCHG", "B">] in {
    defm "" : MemoryUpdate<row.Op, row.Memory # twice, (ops type:$value)>;
    defm : LdsUpdate<row.Op, row.Lds, row.Letter # size, (ops type:$value)>;
  }
  defvar both = (ops type:$expected, $value);
  defvar pair = Integer<!if(!eq(type, i64), 128, 64)>;
  defm "" : MemoryUpdate<atomic_cmpxchg, "CMPSWAP" # twice, both, (ops (pair (concat $value, $expected)))>;
  defm : LdsUpdate<atomic_cmpxchg, "CMPST", "B" # size, both, (ops $expected, $value)>;
  defm : LdsUpdate<atomic_cmpxchg, "CMPSTORE", "B" # size, both, (ops $value, $expected)>;
}

// Older processors flush the denormals of a sum in memory, and none can add floats in another device's.
def AddsFloats : AnyOf<[GFX942, GFX12]>;
defm "" : MemoryUpdate<atomic_fadd, "ADD_F32", (ops f32:$value), where = AddsFloats, when = [(scope_within $scope, AgentLevel)]>;
foreach type = [f32, f64] in
  foreach row = [UpdateNames<atomic_fadd, "ADD">, UpdateNames<atomic_fmin, "MIN">, UpdateNames<atomic_fmax, "MAX">] in
    defm : LdsUpdate<row.Op, row.Lds, !toupper(type.TypeName), (ops type:$value)>;

// Fences. A release writes caches back and then waits. An acquire waits and then invalidates them.

def await_lds    : SDNode<untyped, []>, WithEffects;
def await_memory : SDNode<untyped, []>, WithEffects;
def write_back   : SDNode<untyped, [i32]>, WithEffects;
def invalidate   : SDNode<untyped, [i32]>, WithEffects;

// The waves of a group share their nearest cache before GFX10.
def GroupsShareCache : Not<GFX10>;
def : Legalize<(atomic_fence imm, imm:$scope), (sequence), [(scope_within $scope, WaveLevel)]>;
def : Legalize<(atomic_fence imm, imm:$scope), (await_lds), [(scope_is $scope, LdsLevel)]>;
def : Legalize<(atomic_fence imm, imm:$scope), (await_lds), [(scope_is $scope, GroupLevel)]>, From<GroupsShareCache>;
def : Legalize<(atomic_fence 1, imm:$scope), (sequence (await_memory), (invalidate $scope))> { let Cost = 1; }
def : Legalize<(atomic_fence 2, imm:$scope), (sequence (write_back $scope), (await_memory))> { let Cost = 1; }
def : Legalize<(atomic_fence imm, imm:$scope), (sequence (write_back $scope), (await_memory), (invalidate $scope))> { let Cost = 1; }
// A release is enough here, since it waits for stores too.
def : Legalize<(seq_cst_start $scope), (atomic_fence 2, $scope)>;

def : Pat<(await_lds), (S_WAITCNT "lgkmcnt(0)")>, Before<GFX12>;
def : Pat<(await_lds), (S_WAIT_DSCNT 0)>;
def : Pat<(await_memory), (S_WAITCNT "vmcnt(0) lgkmcnt(0)")>, UpTo<GFX9>;
def : Pat<(await_memory), (sequence (S_WAITCNT "vmcnt(0) lgkmcnt(0)"), (S_WAITCNT_VSCNT "null", 0))>, Between<GFX10, GFX11>;
def : Pat<(await_memory), (sequence (S_WAIT_STORECNT 0), (S_WAIT_LOADCNT_DSCNT 0))>;

// What each does for the scopes from the widest level to the narrowest.
class CacheControl<SDNode op, int widest, int narrowest, dag result, list<Predicate> where>
    : Pat<(op imm:$scope), result, [(scope_within $scope, widest), (not (scope_within $scope, !add(narrowest, 1)))]>,
      Requires<where>;
defvar HasOnlyL1 = [GFX9, Not<GFX90A>, Not<GFX10>];
defvar IsGfx90a = [GFX90A, Not<GFX942>];
defvar HasGl1 = [GFX10, Not<GFX12>];
def : CacheControl<write_back, SystemLevel, GroupLevel,   (sequence), [Not<GFX90A>, Not<GFX12>]>;
def : CacheControl<write_back, SystemLevel, SystemLevel,  (BUFFER_WBL2_GFX90A), IsGfx90a>;
def : CacheControl<write_back, AgentLevel,  GroupLevel,   (sequence), IsGfx90a>;
def : CacheControl<write_back, SystemLevel, SystemLevel,  (modified (BUFFER_WBL2), "sc0 sc1"), [GFX942]>;
def : CacheControl<write_back, AgentLevel,  ClusterLevel, (modified (BUFFER_WBL2), "sc1"), [GFX942]>;
def : CacheControl<write_back, SystemLevel, SystemLevel,  (modified (GLOBAL_WB), "scope:SCOPE_SYS"), [GFX12]>;
def : CacheControl<write_back, AgentLevel,  GroupLevel,   (sequence), [GFX12]>;

def : CacheControl<invalidate, SystemLevel, ClusterLevel, (BUFFER_WBINVL1_VOL), HasOnlyL1>;
def : CacheControl<invalidate, SystemLevel, SystemLevel,  (sequence (BUFFER_INVL2), (BUFFER_WBINVL1_VOL)), IsGfx90a>;
def : CacheControl<invalidate, AgentLevel,  ClusterLevel, (BUFFER_WBINVL1_VOL), IsGfx90a>;
def : CacheControl<invalidate, SystemLevel, SystemLevel,  (modified (BUFFER_INV), "sc0 sc1"), [GFX942]>;
def : CacheControl<invalidate, AgentLevel,  ClusterLevel, (modified (BUFFER_INV), "sc1"), [GFX942]>;
def : CacheControl<invalidate, SystemLevel, ClusterLevel, (sequence (BUFFER_GL1_INV), (BUFFER_GL0_INV)), HasGl1>;
def : CacheControl<invalidate, GroupLevel,  GroupLevel,   (BUFFER_GL0_INV), HasGl1>;
def : CacheControl<invalidate, SystemLevel, SystemLevel,  (modified (GLOBAL_INV), "scope:SCOPE_SYS"), [GFX12]>;
def : CacheControl<invalidate, AgentLevel,  ClusterLevel, (modified (GLOBAL_INV), "scope:SCOPE_DEV"), [GFX12]>;
def : CacheControl<invalidate, GroupLevel,  GroupLevel,   (modified (GLOBAL_INV), "scope:SCOPE_SE"), [GFX12]>;

// Barriers

def s_barrier    : Intrinsic<"llvm.amdgcn.s.barrier", untyped, []>, WithEffects;
def wave_barrier : Intrinsic<"llvm.amdgcn.wave.barrier", untyped, []>, WithEffects;
def : Pat<(s_barrier), (S_BARRIER)>;
def : Pat<(s_barrier), (sequence (S_BARRIER_SIGNAL -1), (S_BARRIER_WAIT -1))>;
def : Pat<(wave_barrier), (sequence)>;
