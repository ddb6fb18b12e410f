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

// What the first active thread has. If a `Legalize` rule takes it, threads may call different addresses.
def first_thread : UnaryNode, WithEffects;

// A stack for each thread, which grows up. A function's frame starts with its arguments on the stack. One that makes
// calls keeps that start in `framePointer`, and an entry point's is at 0. `spill` is for threads' own registers.
class ThreadFrame<FixedRegister stackPointer, FixedRegister framePointer, int alignment, Spill spill, int lanes>
    : Frame<stackPointer, alignment, [spill]> {
  let FramePointer = framePointer;
  int Lanes = lanes;
  int Scale = 1;   // The two pointers count so much for each byte. If that is not 1, `stack_address` needs patterns.
  int Reach;       // The greatest offset that a load or a store takes. Beyond it, the address goes in `Temporary`.
  list<FixedRegister> Reserved = [];  // Not allocated in a function that has a stack.

  // Shared registers are spilled to the lanes of these, which a callee must preserve.
  list<int> LaneRegisters;
  Instruction WriteLane;  // Takes the value, the lane, and the register that it changes.
  Instruction ReadLane;   // Takes the register and the lane.

  // A group's threads have so many registers among them. The attribute's last number is the most threads in a group.
  int GroupRegisters;
  int CallRegisters = GroupRegisters;  // The same, for a function that calls or is called.
  string GroupSizeAttribute;
  int LargestGroup;       // Without the attribute.
  int GroupSizeStep = 1;  // A group's size is rounded up to this,
  int RegisterStep = 1;   // and each thread's share down to this.
}
def stack_address : UnaryNode;  // The address that a stack pointer or a frame pointer stands for.

// A result differs between threads where an operand does, unless one of these records says otherwise.
class Divergence {
  list<SDNode> Divergent = [];   // Each thread may get its own result.
  list<SDNode> Uniform = [];     // All get the same.
  list<int> PrivateSpaces = [];  // In these, one address may be another place for each thread.
  list<Predicate> Predicates = [];
}

#endif
