// What Toy's instructions do, for `tdgen run`. To use it, add to toy.td, after patterns.td: include "semantics.td"
include "prelude/semantics.td"

def : Machine<i16>;
def R   : State<"r", 16, 16>;
def Mem : Memory<"memory", 16>;

// The others have their meanings in patterns.td.
def : Semantics<[BNZ], [(when (setne $dst, 0), (jump $imm))]>;
