// Scalar loads and stores. One that is not aligned is done in parts.

class AtLeast<int bytes> : ImmLeaf<[(setule bytes, $imm)]>;

// An address as it is matched, the ending of the instructions that take it, and their operands for it.
class AddressMode<dag matched, string ending, dag operands, int cost = 0> {
  dag Matched = (i32 matched);
  string Ending = ending;
  dag Operands = operands;
  int Cost = cost;
}

def scale   : ImmLeaf<[(setule $imm, 3)]>;
def indexed : PatFrags<(ops node:$index, node:$shift), [(shl $index, scale:$shift), (same $index)]>;
defvar ScaledIndex = (shl $index, scale:$shift);
defvar SymbolPlus = (extended (add $at, $offset));

// The plain one costs more, so that an address that several accesses share is not computed for their sake.
defvar AddressModes = [
  AddressMode<(same $base),                             "io",  (ops $base, 0), 1>,
  AddressMode<(add $base, imm:$offset),                 "io",  (ops $base, $offset)>,
  AddressMode<(add $base, link_address:$at),            "io",  (ops $base, (extended $at))>,
  AddressMode<(add (add $base, symbol:$at), imm:$offset), "io", (ops $base, SymbolPlus)>,
  AddressMode<(add $base, (indexed $index, $shift)),    "rr",  (ops $base, $index, (i32 $shift))>,
  AddressMode<(add ScaledIndex, link_address:$at),           "ur",  (ops $index, $shift, (extended $at))>,
  AddressMode<(add (add ScaledIndex, symbol:$at), imm:$offset), "ur", (ops $index, $shift, SymbolPlus)>,
  AddressMode<(same link_address:$at),                  "abs", (ops (extended $at))>];

// `name` is as in "loadri" or "storerbnew".
class Accessing<string name, string ending> {
  defvar isLoad = !eq(!substr(name, 0, 4), "load");
  Instruction op = !cast<Instruction>(!cond(!eq(ending, "abs"): "PS_" # name # "abs",
                                            !or(!eq(ending, "io"), !eq(ending, "pi")): !if(isLoad, "L2_", "S2_") # name # "_" # ending,
                                            true: !if(isLoad, "L4_", "S4_") # name # "_" # ending));
}
class Applied<string name, AddressMode mode, dag more = (ops)> {
  dag instruction = !setdagop(!con(mode.Operands, more), Accessing<name, mode.Ending>.op);
}

foreach mode = AddressModes in let Cost = mode.Cost in {
  defvar address = mode.Matched;
  def : Pat<(i64 (load address, 0, AtLeast<8>)),         Applied<"loadrd", mode>.instruction>;
  def : Pat<(i32 (load address, 0, AtLeast<4>)),         Applied<"loadri", mode>.instruction>;
  def : Pat<(i32 (sextload address, 0, AtLeast<2>, 16)), Applied<"loadrh", mode>.instruction>;
  def : Pat<(i32 (zextload address, 0, AtLeast<2>, 16)), Applied<"loadruh", mode>.instruction>;
  def : Pat<(i32 (sextload address, 0, imm, 8)),         Applied<"loadrb", mode>.instruction>;
  def : Pat<(i32 (zextload address, 0, imm, 8)),         Applied<"loadrub", mode>.instruction>;
  def : Pat<(store i64:$value, address, 0, AtLeast<8>),  Applied<"storerd", mode, (ops $value)>.instruction>;
  def : Pat<(store i32:$value, address, 0, AtLeast<4>),  Applied<"storeri", mode, (ops $value)>.instruction>;
  def : Pat<(store i16:$value, address, 0, AtLeast<2>),  Applied<"storerh", mode, (ops $value)>.instruction>;
  def : Pat<(store i8:$value, address, 0, imm),          Applied<"storerb", mode, (ops $value)>.instruction>;
}

def base_and_offset : PatFrags<(ops node:$p, node:$offset), [(add i32:$p, imm:$offset), (i32 $p)]>;

defvar Nearby = (base_and_offset $base, $offset);
def : Pat<(store (i32 imm:$n), Nearby, 0, AtLeast<4>), (S4_storeiri_io $base, (i32 $offset), $n)>;
def : Pat<(store (i16 imm:$n), Nearby, 0, AtLeast<2>), (S4_storeirh_io $base, (i32 $offset), $n)>;
def : Pat<(store (i8 imm:$n), Nearby, 0, imm),         (S4_storeirb_io $base, (i32 $offset), $n)>;
def : Pat<(store (i32 link_address:$at), Nearby, 0, AtLeast<4>), (S4_storeiri_io $base, (i32 $offset), (extended $at))>;
