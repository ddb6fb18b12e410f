// For a processor that does not always wait by itself: the waits and idle cycles that compiled code needs.
// A description adds, after patterns.td: include "prelude/timing.td"
#ifndef TDGEN_TIMING
#define TDGEN_TIMING

// The instructions for which all of this holds. An empty list asks nothing, and a * in a name stands for any text.
class InstructionKind<list<string> formats = [], list<string> names = []> {
  list<string> Formats = formats;
  list<string> Names = names;         // Of records.
  list<InstructionKind> Among = [];   // It is of one of these kinds,
  list<InstructionKind> Except = [];  // and of none of these.
  bit HasResult = false;              // If set, it has an output.
  list<string> Sets = [];             // Its result goes to a register that is given as text, such as a lane mask.
  list<string> Operands = [];         // In a hazard, only these of its operands count.
}
class AnyKind<list<InstructionKind> kinds> : InstructionKind { let Among = kinds; }
def AnyInstruction : InstructionKind;

// Below, an instruction is written with its operands as text. Two of one name that are needed together become one.

//=== Waits ===

// Counts up to `most` accesses that are under way. `wait` holds the program until at most $ are left.
class AccessCounter<dag wait, int most> {
  dag Wait = wait;
  int Most = most;
  list<InstructionKind> EmptyBefore = [];  // These need all its accesses to have ended. So does a return.
  list<Predicate> Predicates = [];
}

// Instructions that a counter counts. Until one has ended, nothing may read or write its results.
class AccessQueue<InstructionKind kind, list<AccessCounter> counters> {
  InstructionKind Kind = kind;
  list<AccessCounter> Counters = counters;  // Those that the processor lacks drop out.
  bit InOrder = false;        // They end in order, so a wait can leave the later ones under way.
  bit DisordersAll = false;   // Otherwise, while one is under way, its counter is only awaited to 0. With this, all are.
  bit WritesInOrder = false;  // One may overwrite the result of an earlier one.
  bit HoldsSources = false;   // What is guarded is not their results: nothing may overwrite what they read.
  list<Predicate> Predicates = [];
}

//=== Hazards ===

// What two instructions must have in common to clash.
class Dependence;
def ReadAfterWrite  : Dependence;
def WriteAfterRead  : Dependence;
def WriteAfterWrite : Dependence;
def InAnyCase       : Dependence;

// `second` may not follow `first` until `gap` cycles have passed, or with a gap of 0, until something ends the hazard.
class Hazard<InstructionKind first, Dependence dependence, InstructionKind second, int gap = 0> {
  InstructionKind First = first;
  Dependence Depends = dependence;
  InstructionKind Second = second;
  int Gap = gap;
  list<RegisterBank> Banks = [];             // If there are any, only their registers clash.
  InstructionKind Counted = AnyInstruction;  // Each of these is a cycle of the gap.
  list<InstructionKind> EndedBy = [];
  dag Remedy = ?;                            // Ends it. Without one, the gap is filled with idle cycles.
  bit EndsBeforeLeaving = false;             // It needs its remedy before a call or a return too.
  // If it is set, `first` is harmless until one of these has read the register or another of its group of `GroupSize`.
  InstructionKind ArmedBy = ?;
  int GroupSize = 1;
  bit ArmedByOthers = false;                 // A caller or a callee may have armed any register.
  list<Predicate> Predicates = [];
}

// A run of these may be repeated as a whole, so none may overwrite what one of them reads, and one that has no
// result may not follow one that has. An idle cycle ends the run.
class ReplayedRun<InstructionKind kind> {
  InstructionKind Kind = kind;
  list<Predicate> Predicates = [];
}

// Passes from 1 to `most` cycles. Its operand is one less than their number.
class IdleInstruction<Instruction instruction, int most> {
  Instruction Of = instruction;
  int Most = most;
  list<Predicate> Predicates = [];
}

#endif
