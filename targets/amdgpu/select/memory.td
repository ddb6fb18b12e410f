// Loads and stores by the vector unit, of global, constant and flat memory and of LDS.

// An address, as it is matched and as an instruction's operands. A store's data goes between the two parts of those.
// An address that accesses share seems free to each. The cost favours the modes by which none of them needs it.
class Addressing<dag matched, dag vector, dag rest, int cost = 0> {
  dag Matched = matched;
  dag Vector = vector;
  dag Rest = rest;
  int Cost = cost;
}
class Access<Instruction instruction, Addressing mode, dag data = (ops)> {
  dag Result = !setdagop(!con(mode.Vector, data, mode.Rest), instruction);
}

// An offset that does not fit stays in the address.
def with_offset : PatFrags<(ops node:$base, node:$offset), [(same $base), (add $base, imm:$offset)]>;
def scalar_base : PatFrag<(ops node:$base, node:$register), (add (uniform $base), (register_offset (divergent $register)))>;
// The base alone decides which memory a flat address is in, so the offset must not lead out of that.
def same_memory : PatFrags<(ops node:$base, node:$offset), [(same $base), (exact_sum $base, $offset)]>;

defvar GlobalModes = [
  Addressing<(i64 (with_offset $base, $offset)),                          (ops $base),          (ops "off", (i64 $offset))>,
  Addressing<(i64 (with_offset (uniform $base), $offset)),                (ops (i32 0)),        (ops $base, (i64 $offset)), -14>,
  Addressing<(i64 (with_offset (scalar_base $base, $register), $offset)), (ops (lo $register)), (ops $base, (i64 $offset)), -400>];
defvar FlatModes = [
  Addressing<(i64 (same_memory $base, $offset)),                          (ops $base),          (ops (i64 $offset))>];
defvar LocalModes = [
  Addressing<(i32 (with_offset $base, $offset)),                          (ops $base),          (ops (i32 $offset))>,
  Addressing<(i32 imm:$offset),                                           (ops (i32 0)),        (ops $offset), -14>];

class Accesses<Instruction instruction> : Meaning<instruction> {
  let Tied = ["offset"];
  let Slow = !not(!empty(instruction.OutOperandList));
}

// The instructions that move so many bits, by the ends of their names. `signed` extends the sign.
class Moved<int size, string loads, string stores, string signed = ""> {
  int Size = size;
  string Loads = loads;
  string Stores = stores;
  string Signed = signed;
}
defvar FlatSizes = [Moved<8, "UBYTE", "BYTE", "SBYTE">, Moved<16, "USHORT", "SHORT", "SSHORT">, Moved<32, "DWORD", "DWORD">,
                    Moved<64, "DWORDX2", "DWORDX2">, Moved<96, "DWORDX3", "DWORDX3">, Moved<128, "DWORDX4", "DWORDX4">];
defvar LocalSizes = [Moved<8, "U8", "B8", "I8">, Moved<16, "U16", "B16", "I16">, Moved<32, "B32", "B32">,
                     Moved<64, "B64", "B64">, Moved<96, "B96", "B96">, Moved<128, "B128", "B128">];

// Only global memory takes any alignment.
multiclass MemoryKind<string loads, string stores, list<Moved> sizes, int space, list<Addressing> modes> {
  foreach moved = sizes in {
    defvar sized = [(seteq (size_of $value), moved.Size)];
    defvar aligned = !if(!eq(space, GlobalSpace), []<dag>, [(setule !div(moved.Size, 8), $align)]);
    defvar loader = !cast<Instruction>(loads # moved.Loads);
    defvar storer = !cast<Instruction>(stores # moved.Stores);
    def : Accesses<loader>;
    def : Accesses<storer>;
    if !lt(moved.Size, 32) then def : Accesses<!cast<Instruction>(loads # moved.Signed)>;
    foreach mode = modes in let Cost = mode.Cost in {
      def : Pat<(store $value, mode.Matched, space, imm:$align), Access<storer, mode, (ops $value)>.Result, sized # aligned>;
      if !ge(moved.Size, 32) then {
        def : Pat<(load:$value mode.Matched, space, imm:$align), Access<loader, mode>.Result, sized # aligned>;
      } else {
        def : Pat<(i32 (zextload mode.Matched, space, imm:$align, moved.Size)), Access<loader, mode>.Result, aligned>;
        def : Pat<(i32 (sextload mode.Matched, space, imm:$align, moved.Size)),
                  Access<!cast<Instruction>(loads # moved.Signed), mode>.Result, aligned>;
      }
    }
  }
}

let Predicates = [GFX9] in {
  defm : MemoryKind<"GLOBAL_LOAD_", "GLOBAL_STORE_", FlatSizes,  GlobalSpace, GlobalModes>;
  defm : MemoryKind<"FLAT_LOAD_",   "FLAT_STORE_",   FlatSizes,  FlatSpace,   FlatModes>;
  defm : MemoryKind<"DS_READ_",     "DS_WRITE_",     LocalSizes, LocalSpace,  LocalModes>;
}

// What the scalar unit cannot load from constant memory is loaded as global. Before GFX12, it loads only whole dwords.
defvar AsGlobal = (load $address, GlobalSpace, $align);
def : Split<(load (divergent i64:$address), ConstantSpace, imm:$align), AsGlobal>, From<GFX9> { let Cost = -1; }
def : Legalize<(load i64:$address, ConstantSpace, imm:$align), AsGlobal, [(setult $align, 4)]>, Between<GFX9, GFX11>;
def : Legalize<(load:$load i64:$address, ConstantSpace, imm:$align), AsGlobal,
               [(setult $align, 4), (setult (shl $align, 3), (size_of $load))]>, From<GFX12>;
def : Split<(load:$load i64:$address, ConstantSpace, imm:$align), AsGlobal,
            [(setult $align, 4), (setule 32, (size_of $load))]>, From<GFX9>;

foreach from = WideSpaces in foreach to = WideSpaces in
  if !ne(from, to) then def : Rewrite<(addrspacecast $address, from, to), (same $address)>;

// LDS and private memory each have an aperture among flat addresses. Their own null is -1.
class Aperture<int space, string base, string test> { int Space = space; string Base = base; string Test = test; }
foreach each = [Aperture<LocalSpace, "src_shared_base", "shared">, Aperture<PrivateSpace, "src_private_base", "private">] in {
  def each.Test # _aperture : SDNode<i64, []>;
  def is_ # each.Test : Intrinsic<"llvm.amdgcn.is." # each.Test, i1, [i64]>;
  defvar aperture = !cast<SDNode>(each.Test # "_aperture");
  defvar isWithin = !cast<SDNode>("is_" # each.Test);
  def : Pat<(aperture), (S_MOV_B64 each.Base)>, From<GFX9>;
  def : Rewrite<(isWithin $address), (seteq (hi $address), (hi (aperture)))>;
  def : Rewrite<(i64 (addrspacecast i32:$address, each.Space, FlatSpace)),
                (select (seteq $address, -1), 0, (concat $address, (hi (aperture))))>;
  def : Rewrite<(i32 (addrspacecast i64:$address, FlatSpace, each.Space)), (select (seteq $address, 0), -1, (lo $address))>;
}
