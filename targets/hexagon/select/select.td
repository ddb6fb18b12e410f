// How programs are compiled. An instruction's arguments are its inputs, in the order of its syntax.
include "prelude/compiler.td"
include "prelude/patterns-simplify.td"

// Those that compute one vector, pair or condition from their operands alone.
defvar PlainVectorInstructions = !filter(row, !instances<Word>("^V6_"),
  !and(!match(row.AsmString, "^(if \\(!?[PQ].\\) )?[VQ][dx]+(\\.[a-z0-9]+)? "), !not(!match(row.AsmString, "vmem|tmp|z\\(|qfext|\\.x"))));
defvar ConditionalAccesses = !instances<Word>("^V6_v[LS]32U?b(_nt)?_n?pred_");

def : Selection {
  let Architecture = "hexagon";
  let PointerBits = [32];
  let WordBits = 32;
  let SpreadsRegisters = true;
  let Module = "./hooks.ts";
  // The intrinsics' instructions, and the others that the shuffle routers and the code in vectors/ name.
  let Uses = PlainVectorInstructions # ConditionalAccesses # [V6_vL32b_ai, V6_vS32b_qpred_ai, V6_extractw, S2_tstbit_i, A2_tfrsi];
}

// Types

foreach lanes = [2, 4, 8, 16, 32, 64, 128, 256, 512, 1024] in foreach lane = [i1, i8, i16, i32, f16, f32] in
  def v#lanes#lane : VectorOf<lanes, lane>;

class IntegerVectors<int bytes> {
  list<ValueType> all = !foreach(size, !filter(size, [1, 2, 4], !lt(size, bytes)),
                                 !cast<ValueType>("v" # !div(bytes, size) # "i" # !mul(size, 8)));
}
class FloatVectors<int bytes> {
  list<ValueType> all = [!cast<ValueType>("v" # !div(bytes, 2) # "f16"), !cast<ValueType>("v" # !div(bytes, 4) # "f32")];
}
defvar VectorTypes = !listflatten(!foreach(bytes, [32, 64, 128, 256, 512, 1024],
                                           IntegerVectors<bytes>.all # FloatVectors<bytes>.all));
defvar MaskTypes = [v16i1, v32i1, v64i1, v128i1];

// The types of one size of lane, where a vector has `bytes`. The letter ends the names of its instructions.
class Lanes<int bytes, string letter> {
  defvar size = !cond(!eq(letter, "b"): 8, !eq(letter, "h"): 16, true: 32);
  defvar count = !div(!mul(bytes, 8), size);
  ValueType lane = !cast<ValueType>("i" # size);
  ValueType vector = !cast<ValueType>("v" # count # "i" # size);
  ValueType pair = !cast<ValueType>("v" # !mul(count, 2) # "i" # size);
  ValueType mask = !cast<ValueType>("v" # count # "i1");
}
class ByName<string name> { Instruction op = !cast<Instruction>(name); }
class Named<string name> : ByName<"V6_" # name>;
class Mode<int bytes> { list<Predicate> only = [!cast<Predicate>("Length" # bytes)]; }

// Features that the processor has anyway, and that only steer llc's choices.
foreach sign = ["+", "-"] in
  def : HarmlessFeatures<!foreach(name, ["audio", "cabac", "hvx-ieee-fp", "hvx-qfloat", "mem_noshuf",
                                         "memops", "nvj", "packets", "small-data", "zreg"], sign # name)>;
def : HarmlessFeatures<["+compound", "+duplex", "+nvs", "+v5", "+v55", "-long-calls", "-reserved-r19"]>;
foreach version = [60, 62, 65, 66, 67, 68, 69, 71, 73, 75, 79] in
  def : HarmlessFeatures<["+hvxv" # version]>, Requires<[!cast<Predicate>("V" # version)]>;

include "calls.td"
include "scalar.td"
include "comparisons.td"
include "floats.td"
include "accesses.td"
include "control.td"
include "lanes.td"
include "arithmetic.td"
include "expansions.td"
include "memory.td"
include "intrinsics.td"
include "counterparts.td"
include "definitions.td"
