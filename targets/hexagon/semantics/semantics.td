// What the instructions do in a Linux program. Those for the supervisor, and HVX past v66, have no semantics.
include "prelude/semantics.td"

def     : Machine<i32> { let Start = [(set SP, $stack)]; }
def Mem : Memory<"memory", 32>;

def : State<"r", 32, 32>;
def : State<"p", 4, 8>;
def : State<"c", 32, 32>;
def : RegisterAlias<"c", 4, (concat P0, P1, P2, P3), [
  (set P0, (extract $value, 0)), (set P1, (extract $value, 8)),
  (set P2, (extract $value, 16)), (set P3, (extract $value, 24))]>;
def : RegisterAlias<"c", 9, (same this_pc)>;

// Fields of usr.
defvar Overflowed   = (i1 (element USR, 0));
defvar LoopFill     = (i2 (element USR, 4));  // How many more turns of loop 0 come before p3 is set.
defvar RoundingMode = (i2 (element USR, 11));

include "functions.td"
include "syntax.td"
include "arithmetic.td"
include "bits.td"
include "packed.td"
include "multiply.td"
include "float.td"
include "float-steps.td"
include "memory.td"
include "control.td"
include "hvx.td"
