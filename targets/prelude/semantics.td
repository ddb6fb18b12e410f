// What instructions do, for `tdgen run`. A description that says so adds: include "prelude/semantics.td"
#ifndef TDGEN_SEMANTICS
#define TDGEN_SEMANTICS

include "prelude/patterns-nodes.td"
include "prelude/semantics-words.td"

// The machine

// A description with semantics has one. `word` is the type of a value that nothing else gives one.
class Machine<ValueType word> {
  ValueType Word = word;
  list<dag> Start = [];  // Run before a program's first instruction. $stack is the top of its stack.
}

// `count` registers of `size` bits, in the file that operands mean: "r" for r4, and "vcc" for vcc_lo. They start as 0.
// In a dag, the record is the whole file, and (R 4) is one register.
class State<string file, int count, int size> {
  string File = file;
  int Count = count;
  int Bits = size;
  bit PerLane = false;
  list<Predicate> Predicates = [];
}
class LaneState<string file, int count, int size> : State<file, count, size> { let PerLane = true; }

// A register that is worked out from others. `write` says what setting it to $value does.
class RegisterAlias<string file, int index, dag read, list<dag> write = [(trap "this register cannot be set")]> {
  string File = file;
  int Index = index;
  dag Read = read;
  list<dag> Write = write;
  list<Predicate> Predicates = [];
}
class ZeroRegister<string file, int index> : RegisterAlias<file, index, (same 0), []>;

// An address space of bytes. In a dag, (Mem address) is a place. Code is in the first.
class Memory<string name, int addressBits> {
  string Name = name;
  int AddressBits = addressBits;
  list<int> AddressSpaces = [];  // Those of LLVM IR that it holds, for checking patterns. An only memory holds all.
  list<Predicate> Predicates = [];
}

// Up to 64 lanes, and the value that has a 1 for each that is active.
class LaneMask<int count, dag mask> {
  int Count = count;
  dag Mask = mask;
  list<Predicate> Predicates = [];
}

// The number of one of Linux's calls, for `system_call`.
class SystemCall<string name, int number> {
  string Name = name;
  int Number = number;
  list<Predicate> Predicates = [];
}

// Instructions

// What some instructions do, in all their encodings and variants. It takes the place of a `Meaning`.
class Semantics<list<Instruction> instructions, list<dag> body> {
  list<Instruction> Instructions = instructions;
  list<dag> Body = body;
  bit IsBare = false;  // No `Enclosing` applies to it.
  list<Predicate> Predicates = [];
}

// The same, as a last parent of an instruction's def or defm.
class Performs<list<dag> body> { list<dag> Performed = body; }

// What a mark on a packet does, after the packet's instructions.
class MarkSemantics<list<string> marks, list<dag> body> {
  list<string> Marks = marks;
  list<dag> Body = body;
  list<Predicate> Predicates = [];
}

// A name for statements, of which the last may be a value. An operand, a register or another place is passed as it is.
class Function<dag parameters, list<dag> body> {
  dag Parameters = parameters;
  list<dag> Body = body;
}

// Statements around every instruction of some formats, which stands where they say (instruction). The first is outermost.
class Enclosing<list<string> formats, list<dag> body> {
  list<string> Formats = formats;
  list<dag> Body = body;
  list<Predicate> Predicates = [];
}

// What a modifier does to the operands of these names, or to all if there are none, in instructions where `condition`
// holds. $operand is the operand with only the rules that are defined earlier.
class OperandRule<list<string> operands, dag condition, list<dag> body> {
  list<string> Operands = operands;
  dag Condition = condition;
  list<dag> Body = body;
  list<ValueType> Types = [];  // If there are any, it applies only at these types,
  list<string> Formats = [];   // and only in these formats.
  list<Predicate> Predicates = [];
}
class OnRead<list<string> operands, dag condition, dag value> : OperandRule<operands, condition, [value]>;
class OnWrite<list<string> operands, dag condition, list<dag> body> : OperandRule<operands, condition, body>;  // Of $value.

include "prelude/semantics-functions.td"

#endif
