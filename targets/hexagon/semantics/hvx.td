// HVX's registers, and the ways in which its instructions pair off their lanes.

foreach bytes = [64, 128] in let Predicates = [!cast<Predicate>("Length" # bytes)] in {
  def : State<"v", 32, !mul(bytes, 8)>;
  def : State<"q", 4, bytes>;  // A bit for each byte.
  def : State<"vtmp", 1, !mul(bytes, 8)>;
  def : State<"gathered", 1, bytes>;
}
def GatheredBytes : StateRegister<"gathered", 1>;  // Which bytes of vtmp the last gather gave.

def VectorBytes : Function<(ops), [(i32 (cond (on Length64), 64, 128))]>;
def PerVector   : Function<(ops i32:$size), [(udiv (mul (VectorBytes), 8), $size)]>;  // The count of lanes.
def Modulo      : Function<(ops i32:$a, i32:$powerOfTwo), [(and $a, (sub $powerOfTwo, 1))]>;

// The kind of lane that the syntax gives an operand, as in Vu.ub. Without one, it is words.
class KindIn<Instruction row, string name> {
  defvar kinds = !filter(kind, [B, UB, H, UH, UW], !match(row.AsmString, name # "\\." # !tolower(!cast<string>(kind))));
  LaneKind kind = !head(kinds # [W]);
}
class ResultKind<Instruction row> : KindIn<row, ResultOf<row.AsmString>.name>;

// A lane of the first of `names` that the row has. Those of Rt repeat.
class SourceLane<Instruction row, list<string> names, dag index> {
  defvar name = !head(!filter(name, names, !match(row.AsmString, name)) # [""]);
  LaneKind kind = KindIn<row, name>.kind;
  bit exists = !not(!empty(name));
  dag value = (kind !dag(same, ?, [name]), !if(!eq(name, "Rt"), (Modulo index, !div(32, kind.Size)), index));
}
class FirstLane<Instruction row, dag index> : SourceLane<row, ["Vuu", "Vu"], index>;
class SecondLane<Instruction row, dag index> : SourceLane<row, ["Vvv", "Vv", "Rt"], index>;

// An operation on $a and $b, which are a lane of each source.
class OnLanes<Instruction row, dag index, dag operation> {
  defvar second = SecondLane<row, index>;
  dag value = (do (var $a, FirstLane<row, index>.value), !if(second.exists, [(var $b, second.value)], []<dag>), operation);
}

// Each lane $i of the result gets the value. In a pair, $i runs over the $n lanes of one $half and then of the other.
class ByVectorLane<Instruction row, dag value, LaneKind kind = ResultKind<row>.kind>
    : Semantics<[row], UnderCondition<row.AsmString, [
        (var $n, (PerVector kind.Size)),
        !if(ResultOf<row.AsmString>.isPair,
          (each $half, 2, (each $i, $n, SetLane<row.AsmString, kind, (add (mul $half, $n), $i), value>.statement)),
          (each $i, $n, SetLane<row.AsmString, kind, (same $i), value>.statement))]>.all>;
multiclass Vectors<list<Instruction> rows, dag value> {
  foreach row = rows in def : ByVectorLane<row, value>;
}

// The result's lane comes from the sources' lanes of the same number.
multiclass InStep<list<Instruction> rows, dag operation> {
  foreach row = rows in def : ByLane<row, ResultKind<row>.kind, OnLanes<row, (same $i), operation>.value>;
}

// The even lanes give the low vector of a pair, and the odd lanes the high one.
multiclass Widening<list<Instruction> rows, dag operation> {
  foreach row = rows in def : ByVectorLane<row, OnLanes<row, (add (Even $i), $half), operation>.value>;
}

// The result's even lanes come from Vv and its odd ones from Vu. $a is the source's lane, which is twice the size.
multiclass Narrowing<list<Instruction> rows, dag operation> {
  foreach row = rows in def : ByVectorLane<row, (do
    (var $a, (cond (IsOdd $i), FirstLane<row, (srl $i, 1)>.value, SecondLane<row, (srl $i, 1)>.value)), operation)>;
}

include "hvx-alu.td"
include "hvx-multiply.td"
include "hvx-permute.td"
include "hvx-memory.td"
