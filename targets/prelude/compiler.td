// What a selector needs to compile whole programs: control flow, calls, a stack, and ways around what a processor
// lacks. A description adds, after patterns.td: include "prelude/compiler.td"
#ifndef TDGEN_COMPILER
#define TDGEN_COMPILER

include "prelude/patterns.td"

// Control flow. Each needs a `Pat`. Its last instruction is the one that jumps, and `$to` is a label's text.

def br       : SDNode<untyped, [AnyType]>;      // (br $to)
def brcond   : SDNode<untyped, [i1, AnyType]>;  // (brcond $condition, $to)
def brind    : SDNode<untyped, [AnyType]>;      // (brind $address). Without it, a switch has no jump table.
def call     : SDNode<untyped, [AnyType]>;      // (call $address), once the arguments are in their places.
def tailcall : SDNode<untyped, [AnyType]>;      // (tailcall $address). Without it, such a call is an ordinary one.
def ret      : SDNode<untyped, []>;             // Without it, a function ends in its convention's `Epilogue`.

def pseudo_instruction : SDNode;  // What a `Pseudo` in a result is read as: its name, its text, and its operands.

// Branches that take the same operands, and of which exactly one is taken.
class OppositeBranches<Instruction first, Instruction second> {
  Instruction First = first;
  Instruction Second = second;
}

// Loops that the processor counts. A loop that makes no call, and whose trips are known when it starts, is given the
// first counter that no loop within it has, if these have patterns for that number. Counters are numbered from 0.
def loop_start : SDNode<untyped, [i32, AnyType, AnyType]>, WithEffects;  // (loop_start counter, $trips, $start)
def loop_end   : SDNode<untyped, [i32, AnyType]>, WithEffects;  // (loop_end counter, $start) goes there if trips are left.

// For a target's hooks: the instruction that stands for another in some circumstance, which `kind` names.
class Counterpart<string kind, Instruction of, Instruction instruction> {
  string Kind = kind;
  Instruction Of = of;
  Instruction Instruction = instruction;
}

// Addresses

def symbol         : SDNode<AnyType, []>;          // The address of a function, a variable or a jump table.
def thread_address : UnaryNode;                    // (thread_address symbol): that of this thread's copy of a variable.
def spell          : SDNode<untyped, [AnyType, AnyType]>;  // (spell "%hi($)", $x) is that text, with $x for the $.
def addrspacecast  : SDNode<AnyType, [AnyType, i32, i32]>; // A pointer, its address space, and the new one.

// For code that may be loaded anywhere. In a `spell`, <pc> is a label after the instruction that the first register
// operand comes from in the end. If `shared_address` has a pattern, it wraps each symbol that another module may define.
def shared_address : UnaryNode;

// What the linker works out, and `spell` takes.
def link_address : PatFrags<(ops), [(symbol), (add symbol, imm)]>;

// Memory. A load of less than a word is one of these two, whose last operand is its size in bits.

def zextload : SDNode<AnyType, [AnyType, i32, i32, i32]>;
def sextload : SDNode<AnyType, [AnyType, i32, i32, i32]>;

// Atomic operations start with their operands, and end in an address, its space, an ordering and a scope. The ordering
// is 0 for monotonic, 1 for acquire, 2 for release, 3 for both and 4 for seq_cst. The scope is an index into
// `Selection.Scopes`. One whose ordering has no pattern is read as a monotonic one between fences. An update that has
// no pattern is read as a loop around atomic_cmpxchg, and a volatile access as a monotonic one if that has a pattern.
class AtomicNode<list<ValueType> values> : SDNode<SameType, values # [AnyType, i32, i32, i32]>, WithEffects;
foreach name = ["xchg", "add", "sub", "and", "or", "xor", "nand", "min", "max", "umin", "umax", "uinc_wrap", "udec_wrap",
                "usub_cond", "usub_sat", "fadd", "fsub", "fmin", "fmax", "fminimum", "fmaximum"] in
  def atomic_#name : AtomicNode<[SameType]>;
def atomic_load    : AtomicNode<[]>;
def atomic_cmpxchg : AtomicNode<[SameType, SameType]>;  // The value that is expected, and the new one. It gives the old.
def atomic_store   : SDNode<untyped, [AnyType, AnyType, i32, i32, i32]>, WithEffects;
def atomic_fence   : SDNode<untyped, [i32, i32]>, WithEffects;
def seq_cst_start  : SDNode<untyped, [i32]>, WithEffects;  // With a rule, it stands for the full fence before a seq_cst access.

// Floats. Each of these is read in place of fdiv or fsqrt, one lane at a time, if a `Legalize` takes it.

def fdiv_fast     : BinaryNode;  // It has the flag `afn`.
def fdiv_close    : BinaryNode;  // Its !fpmath allows an error of 2.5 units in the last place.
def fdiv_flushing : BinaryNode;  // It must be exact, in a function that may flush denormals.
def fsqrt_close   : UnaryNode;   // It has `afn`, or may be wrong by one unit.

// Registers and the stack

// A register that is never allocated. In a result, its name stands for its value.
class FixedRegister<RegisterBank bank, int index> : SDNode<AnyType, []> {
  RegisterBank Bank = bank;
  int Index = index;
}

// How a register of a bank is put on the stack: by the patterns that load and store this type.
class Spill<RegisterBank bank, ValueType type> {
  RegisterBank Bank = bank;
  ValueType Type = type;
  RegisterBank Through = bank;  // For a bank that cannot be stored: one that it has a `Move` to and from.
  ValueType MovedAs = type;     // The type of those moves.
  list<Predicate> Predicates = [];
}

// The stack grows down. Without a `Frame`, a function has only its scratch registers, and cannot call.
class Frame<FixedRegister stackPointer, int alignment, list<Spill> spills> {
  FixedRegister StackPointer = stackPointer;
  int Alignment = alignment;  // Of the stack pointer at a call, in bytes.
  list<Spill> Spills = spills;
  list<FixedRegister> ReturnAddress = [];  // What a call overwrites and `ret` needs.
  FixedRegister Temporary = ?;             // For a place on the stack that one instruction cannot reach.
  FixedRegister FramePointer = ?;          // A preserved register. A frame that grows or is realigned takes it.
  int AddressSpace = 0;
  int LinkSize = 0;                        // If it is not 0: the bytes that `enter_frame` saves the return address in.
  list<Predicate> Predicates = [];
}

// (enter_frame $size) saves the return address, and then makes room for so many bytes. (leave_frame) undoes that.
def enter_frame : SDNode<untyped, [AnyType]>, WithEffects;
def leave_frame : SDNode<untyped, []>, WithEffects;

// (va_start $list, $saved, $stack, $next) fills in a va_list, and needs an `Expand`. The argument registers that no
// parameter took are saved from `$saved` up to `$stack`, where the stack pointer was at the call. `$next` is the first
// argument on the stack that no parameter took.
def va_start : SDNode<untyped, [AnyType, SameType, SameType, SameType]>, WithEffects;

// Expansions

// A rewrite for an operation that no `Pat` and no `Legalize` takes.
class Expand<dag from, dag to, list<dag> when = []> : Rewrite<from, to, when> { let Stage = "expand"; }

def library_call  : SDNode<AnyType>;  // (library_call "name", argument, ...), of a function that has no effects.
def library_int   : SDNode<i32>;      // The same, of one that returns C's `int`, which may be narrower.
def branch_select : SDNode<SameType, [i1, SameType, SameType]>;  // A select, done by branching around a move.

include "prelude/expansions.td"
include "prelude/float-expansions.td"
include "prelude/library-calls.td"

#endif
