// Instruction selection for HVX. An instruction's arguments are its inputs, in the order of its syntax.
include "prelude/patterns.td"
include "prelude/patterns-simplify.td"

def : Selection {
  let Architecture = "hexagon";
  let PointerBits = [32];
  let SpreadsRegisters = true;
  let Module = "./hooks.ts";
  // What the shuffle routers, the constant pool and the packer name.
  let Uses = [V6_valignb, V6_valignbi, V6_vlalignbi, V6_vror, V6_vmux, V6_pred_scalar2, V6_vandvrt, V6_vshuffvdd,
              V6_vdealvdd, V6_vdelta, V6_vrdelta, V6_vlutvvb, V6_vlutvvbi, V6_vlutvvb_oracc, V6_vlutvvb_oracci,
              V6_lvsplatw, V6_vcombine, V6_vL32b_ai, V6_vL32b_cur_ai, V6_vS32b_new_ai, A2_tfrsi, J2_jumpr];
}

// Registers

let RunSyntax = "$last:$first" in {
  def Scalars   : RegisterBank<"r", 32>;
  def Vectors   : RegisterBank<"v", 1024>;
  def Masks     : RegisterBank<"q", 128>;  // A bit for each byte, so a lane of a condition may have several.
  def Modifiers : RegisterBank<"m", 32>;
}
def Gathered : FlagBank<["vtmp"]>;
def : BankSize<Vectors, 512>, Requires<[Length64]>;

// Types

foreach lanes = [16, 32, 64, 128, 256] in foreach lane = [i1, i8, i16, i32] in
  def v#lanes#lane : VectorOf<lanes, lane>;

// The types of one size of lane, where a vector has `bytes`. The letter ends the names of its instructions.
class Lanes<int bytes, string letter> {
  defvar size = !cond(!eq(letter, "b"): 8, !eq(letter, "h"): 16, true: 32);
  defvar count = !div(!mul(bytes, 8), size);
  ValueType lane = !cast<ValueType>("i" # size);
  ValueType vector = !cast<ValueType>("v" # count # "i" # size);
  ValueType pair = !cast<ValueType>("v" # !mul(count, 2) # "i" # size);
  ValueType mask = !cast<ValueType>("v" # count # "i1");
}
class Named<string name> { Instruction op = !cast<Instruction>("V6_" # name); }
class Mode<int bytes> { list<Predicate> only = [!cast<Predicate>("Length" # bytes)]; }

// Moves and calls

def : Move<Scalars, Scalars, i32, (A2_tfr $value)>;
def : Move<Scalars, Modifiers, i32, (A2_tfrrcr $value)>;
def : Move<Masks, Masks, v128i1, (V6_pred_or $value, $value)>;

defvar ScratchScalars = !range(8, 16) # [28] # !range(8);  // Some operands take only r0 to r7, so those go last.

class InScalars<int count> : Passing<Scalars, !range(count), ["i8", "i16", "i32"]>;
class InVectors<int count, list<ValueType> types>
    : Passing<Vectors, !range(count), !foreach(type, types, type.TypeName)> {
  let Aligned = true;
  let FillsGaps = true;
}

foreach bytes = [64, 128] in let Predicates = Mode<bytes>.only in {
  defvar vectors = !foreach(letter, ["b", "h", "w"], Lanes<bytes, letter>.vector);
  defvar pairs = !foreach(letter, ["b", "h", "w"], Lanes<bytes, letter>.pair);
  def : Move<Vectors, Vectors, vectors[0], (V6_vassign $value)>;
  def : CallingConv<"ccc",
    [InScalars<6>, InVectors<16, vectors # pairs>],
    [InScalars<1>, InVectors<1, vectors>, InVectors<2, pairs>],
    [Passing<Scalars, ScratchScalars>, Passing<Vectors, !range(32)>, Passing<Masks, !range(4)>,
     Passing<Modifiers, !range(2)>]> { let AlignmentLog2 = 4; }
}

// Features that concern only instructions that selection never uses, or that the processor has anyway.
foreach sign = ["+", "-"] in
  def : HarmlessFeatures<!foreach(name, ["audio", "cabac", "hvx-ieee-fp", "hvx-qfloat", "long-calls", "mem_noshuf",
                                         "memops", "nvj", "reserved-r19", "small-data", "zreg"], sign # name)>;
def : HarmlessFeatures<["+compound", "+duplex", "+nvs", "+packets", "+v5", "+v55"]>;
foreach version = [60, 62, 65, 66, 67, 68, 69, 71, 73, 75, 79] in
  def : HarmlessFeatures<["+hvxv" # version]>, Requires<[!cast<Predicate>("V" # version)]>;

include "scalar.td"
include "lanes.td"
include "arithmetic.td"
include "conditions.td"
include "memory.td"
include "intrinsics.td"
include "definitions.td"
