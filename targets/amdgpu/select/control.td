// Branches. One that is the same for all threads is a scalar branch. At any other, exec enables each side in turn.
include "prelude/threads.td"

def : Pat<(br $to), (S_BRANCH $to)>;
def : Meaning<S_CBRANCH_SCC0> { let Tied = ["SccFlag"]; }
def : Meaning<S_CBRANCH_SCC1> { let Tied = ["SccFlag"]; }
def : OppositeBranches<S_CBRANCH_SCC0, S_CBRANCH_SCC1>;
def : OppositeBranches<S_CBRANCH_EXECZ, S_CBRANCH_EXECNZ>;
def : Pat<(brcond $c, $to), (S_CBRANCH_SCC1 $to, $c)>;
def : Pat<(brcond (not $c), $to), (S_CBRANCH_SCC0 $to, $c)>;

class ExecControl<string exec, ValueType mask> : LaneControl<exec> {
  let Copy         = OfSize<"S_MOV", mask>.Of;
  let Not          = OfSize<"S_NOT", mask>.Of;
  let And          = OfSize<"S_AND", mask>.Of;
  let AndNot       = OfSize<"S_ANDN2", mask>.Of;
  let Or           = OfSize<"S_OR", mask>.Of;
  let Narrow       = OfSize<"S_AND_SAVEEXEC", mask>.Of;
  let BranchIfNone = S_CBRANCH_EXECZ;
}
def : ExecControl<"exec_lo", i32>, From<Wave32>;
def : ExecControl<"exec", i64>, From<Wave64>;

// Threads take turns at an atomic operation. A flat address may lead to private memory.
def : Divergence {
  let Divergent = !listremove(!instances<AtomicNode>(), [atomic_load]);
  let PrivateSpaces = [FlatSpace, PrivateSpace];
}

// A condition that threads take with them is kept as a word.
def : Rewrite<(setne (i32 (select $c, 1, 0)), 0), (same $c)>;
def : Rewrite<(i32 (select (setne i32:$x, 0), 1, 0)), (same $x), [(is_unsigned $x, 1)]>;
