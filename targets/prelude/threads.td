// For a processor whose threads run together under a mask: what a selector needs where they take different branches.
// A description adds, after compiler.td: include "prelude/threads.td"
#ifndef TDGEN_THREADS
#define TDGEN_THREADS

// `active` is the text of the register that has a bit for each thread that runs. The operands of these instructions
// are masks, which are kept in the bank that has i1 among its `Types`. Any of them may be `active`.
class LaneControl<string active> {
  string Active = active;
  Instruction Copy;          // It takes a 0 too, and changes no flag.
  Instruction Not;
  Instruction And;
  Instruction AndNot;        // Its first input, without its second.
  Instruction Or;
  Instruction Narrow;        // Gives the active threads, and then leaves active only those that are in its input.
  Instruction BranchIfNone;  // Takes a label. It is taken if no thread is active.
  list<Predicate> Predicates = [];
}

// A result differs between threads where an operand does, unless one of these records says otherwise.
class Divergence {
  list<SDNode> Divergent = [];   // Each thread may get its own result.
  list<SDNode> Uniform = [];     // All get the same.
  list<int> PrivateSpaces = [];  // In these, one address may be another place for each thread.
  list<Predicate> Predicates = [];
}

#endif
