// Instruction selection. A description that has patterns adds: include "prelude/patterns.td"
#ifndef TDGEN_PATTERNS
#define TDGEN_PATTERNS

include "prelude/patterns-nodes.td"

// Rules

// Replaces `from` with `to`, if each of `when` folds to true. Of the rules that match, the cheapest wins, then the
// largest, then the first. The stages are "simplify", "split" and "legalize", or any name that a target's code asks for.
class Rewrite<dag from, dag to, list<dag> when = []> {
  dag PatternToMatch = from;
  dag Result = to;
  list<dag> When = when;
  string Stage = "simplify";
  int Cost = 0;
  bit EarlyClobber = false;  // For a Pat: as for a Meaning, in all its instructions.
  list<Predicate> Predicates = [];
}
class Split<dag from, dag to, list<dag> when = []> : Rewrite<from, to, when> { let Stage = "split"; }
class Legalize<dag from, dag to, list<dag> when = []> : Rewrite<from, to, when> { let Stage = "legalize"; }

// Selects instructions. It applies on the processors that have them all, and costs their sum plus `Cost`.
// An instruction's arguments are its required inputs, the optional ones that its meaning reads, then the flags and
// outputs that its meaning reads. Operations may stand among them, and are selected in their turn. A `Pseudo` that has
// a name and no output may be used too, with its operands in the order of its text.
class Pat<dag from, dag to, list<dag> when = []> : Rewrite<from, to, when> { let Stage = "select"; }

// A name for some shapes, any of which matches. A parameter that a shape leaves out is 0.
class PatFrags<dag parameters, list<dag> shapes, list<dag> when = []> {
  dag Operands = parameters;
  list<dag> Fragments = shapes;
  list<dag> When = when;
}
class PatFrag<dag parameters, dag shape, list<dag> when = []> : PatFrags<parameters, [shape], when>;

// A constant, called $imm in `when`.
class ImmLeaf<list<dag> when> : PatFrag<(ops node:$imm), (same imm:$imm), when>;

// For `check`: what an intrinsic or a hook computes. The first whose `when` folds to true counts. Several
// results are one value, with the first lowest.
class Definition<dag call, dag value, list<dag> when = []> : Rewrite<call, value, when> { let Stage = "definition"; }

// In a definition: the second operand, where the call is only ever made if the first holds.
def assuming : SDNode<SameType, [i1, SameType]>;

// In a definition: (named "sine", a, b, c) is a function of which only the name is known. Two names are two functions.
def named : SDNode<i32>;

// In a definition of a statement whose operands are places, each of which holds an i32.
def assign  : SDNode<untyped, [AnyType, i32, i1]>;  // (assign place, value, condition)
def held    : SDNode<i32, [AnyType]>;               // What a place holds by now. Two operands may be one place.
def scratch : SDNode<untyped>;                      // A new place that may be left with anything, or (scratch "name").

// What is so wherever a `GuardHook` holds.
class Guarantee<dag call, dag fact = (i1 1)> : Definition<call, (and (i1 undef), fact)>;

// Instructions

// What selection needs to know of an instruction: a (set $output, value) for each output or flag that it writes. Where
// the instruction has semantics, the value need not be stated again: write ?, or (reading ...) with the flags, outputs
// and optional operands that it depends on. Each processor has at most one for an instruction.
class Meaning<Instruction instruction, list<dag> sets = []> {
  Instruction Of = instruction;
  list<dag> Pattern = sets;
  bit Selects = false;
  list<string> Tied = [];    // Outputs that are read too, where `sets` does not show it.
  list<string> InFlags = []; // Operands that can be a flag or other registers, and are to be the flag.
  string Modifiers = "";     // Text that always follows its operands.
  int Cost = 16;
  bit EarlyClobber = false;  // Its outputs may not share registers with its inputs.
  bit Slow = false;          // Its results arrive late, so other work is put before their first use.
  list<Predicate> Predicates = [];
}

def reading : SDNode<AnyType>;

// A meaning whose first value is also the instruction's pattern.
class Computes<Instruction instruction, list<dag> sets> : Meaning<instruction, sets> { let Selects = true; }

// Registers

// Registers of one size, written as a prefix and a number. An operand that spells them so is known to take them.
class RegisterBank<string prefix, int size> {
  string Prefix = prefix;
  int Bits = size;
  string RunSyntax = "[$first:$last]";
  bit PerThread = false;  // Each thread has its own. Arguments in such a bank are divergent.
  bit IsFlag = false;
  bit HoldsBooleans = false;   // An i1 here is 0 or 1, so extending it with zeros costs nothing.
  list<ValueType> Types = [];  // Those that it keeps from block to block. Others are kept in the first bank that suits.
  bit HoldsOnlyTypes = false;  // No other value is ever in it, nor one that is longer than a register.
  list<string> Names = [];
}

// Where some processors' registers have another size.
class BankSize<RegisterBank bank, int size> {
  RegisterBank Bank = bank;
  int Bits = size;
  list<Predicate> Predicates = [];
}

// One register that is never copied: a value in it is computed again if something has overwritten it.
class FlagBank<list<string> names> : RegisterBank<names[0], 1> { let IsFlag = true; let Names = names; }

// One instruction that takes $value from bank to bank. A type of one register's size serves for any longer value.
class Move<RegisterBank from, RegisterBank to, ValueType type, dag result> {
  RegisterBank From = from;
  RegisterBank To = to;
  ValueType Type = type;
  dag Result = result;
  bit IfUniform = false;  // Implied from a per-thread bank to another kind.
  list<Predicate> Predicates = [];
}

// An instruction with a per-thread operand reads at most `count` different literals and registers of other banks.
class SharedReadLimit<int count, list<Instruction> only = []> {
  int Count = count;
  list<Instruction> Only = only;
  list<Predicate> Predicates = [];
}

// Calling conventions

// Registers in the order they are taken, for values of which all of `when` holds: "inreg", "float", "integer", "wide"
// for lanes that are wider than a register, "scalar", "named" or "variadic", and one of any type names.
class Passing<RegisterBank bank, list<int> registers, list<string> when = []> {
  RegisterBank Bank = bank;
  list<int> Registers = registers;
  list<string> When = when;
  bit Aligned = false;          // A value of several registers starts at a multiple of their count.
  int AlignedFrom = 0;          // With `Aligned`: the register that those multiples are counted from.
  int PieceBits = 0;            // With `Aligned`: a longer value is passed in pieces of this size, each aligned.
  bit FillsGaps = false;        // A value may take a register that alignment has passed over.
  bit LanePerRegister = false;  // Narrow lanes are not packed.
  list<Predicate> Predicates = [];
}

// Registers that hold something other than arguments, where all the conditions hold. Inputs are numbered as for
// `DropsUnused`, and count if they have registers.
class Reservation<RegisterBank bank, list<int> registers, list<string> unlessAttributes = []> {
  RegisterBank Bank = bank;
  list<int> Registers = registers;
  list<string> UnlessAttributes = unlessAttributes;  // Not in a function that has all of these.
  list<int> UnlessInputs = [];                       // Not in one that has any of these.
  list<int> IfInputs = [];                           // Only in one that has all of these.
  string IfSystem = "";                              // Only if the module's triple has this part.
  string Note = "";                                  // A comment for the output, if this moves an input.
  list<Predicate> Predicates = [];
}

// A type of lane that is passed in another form. Such a value takes its registers, and using it is refused.
class Converted<string name> {
  string TypeName = name;
  list<Predicate> Predicates = [];
}

// What a function finds in registers besides its arguments: the value of an operation that has no operands.
class EntryValue<SDNode operation, RegisterBank bank, int register = ?> {
  SDNode Operation = operation;
  RegisterBank Bank = bank;
  int Register = register;  // Without one, it takes the bank's next registers, and only if the function uses it,
  bit Always = false;       // or if this is set.
  int PadsTo = 0;           // It is moved up until it and those that follow fill so many registers.
  int Bits = 0;             // If it is not 0, the value has only so many bits.
  int Shift = ?;            // Where those start, in a register that holds other things too.
  int AlignmentLog2 = 0;
  string Setting = "";      // For the hooks: how a function asks for it.
  string UnlessAttribute = "";  // A function that has this attribute does not need it, and nor do its callees.
  // If it is set, only a function that has a stack is given the value, and starts with these lines. In them, a $ and the
  // name of a value's operation stand for its register.
  list<string> StackSetup = ?;
  list<Predicate> Predicates = [];
}

// Parameters that lie one after another in memory that does not change. `pointer` is an `EntryValue`.
class ArgumentMemory<SDNode pointer, int addressSpace, SDNode rest, int restAlignmentLog2> {
  SDNode Pointer = pointer;
  int AddressSpace = addressSpace;
  SDNode Rest = rest;  // Gives the address of what follows the parameters.
  int RestAlignmentLog2 = restAlignmentLog2;
}

// Named as in LLVM IR, where the default is "ccc". A value takes the first `Passing` that suits it.
class CallingConv<string name, list<Passing> arguments, list<Passing> results, list<Passing> scratch> {
  string Name = name;
  list<Passing> Arguments = arguments;
  list<Passing> Results = results;
  list<Passing> Scratch = scratch;  // All that a function may overwrite.
  list<Passing> Preserved = [];     // What it may use if it puts the old value back.
  list<string> OtherNames = [];
  int StackSlot = 0;                // What an argument on the stack is rounded up to, in bytes. With 0, none goes there.
  int StackStart = 0;               // The bytes at the stack pointer that a caller leaves to its callee. Arguments follow.
  int MostRegisters = 0;            // If it is not 0, a value that would take more is copied, and passed by its address.
                                    // A vector that takes no more is aligned on the stack as a whole, and not by lane.
  int VaListSize = 0;               // In bytes. With 0, no function is variadic.
  string VariadicSystem = "";       // If it is set, none is variadic unless the module's triple has this part.
  int LeastCopy = 0;                // If it is not 0, a `byval` copy takes at least so many bytes, and not whole slots.
  int DropsUnused = 0;              // Among so many of the first arguments that are not `inreg`, unused ones take no register.
  string KeptByAttribute = "";      // A function attribute with a bit for each of those that takes its register even so.
  list<string> Prologue = [];
  list<string> Epilogue = [];
  list<string> VoidEpilogue = Epilogue;  // For a function that returns nothing.
  list<Reservation> Reserved = [];
  list<Converted> Converts = [];
  bit ExtendsArguments = true;      // `zeroext` and `signext` arguments arrive extended to a whole register.
  bit IsEntryPoint = false;         // The hardware starts it: there is no caller, and its stack starts at 0.
  bit HasStack = true;              // Without one, it ignores the description's `Frame`.
  list<string> NotOnSystems = [];   // It is refused if the module's triple has one of these parts.
  int AlignmentLog2 = 0;            // Of a function's code.
  list<EntryValue> EntryValues = [];
  ArgumentMemory InMemory = ?;      // If it is set, no argument is in a register.
  list<Predicate> Predicates = [];
}

// LLVM IR

// What cannot make this target's code wrong. The reader refuses whatever it neither honours nor knows to be harmless.
class Harmless<list<string> names> {
  list<string> Names = names;
  list<Predicate> Predicates = [];
}
class HarmlessAttributes<list<string> names> : Harmless<names>;   // String attributes, with any value or as "name=value".
class HarmlessFeatures<list<string> names> : Harmless<names>;     // Parts of "target-features", each with its + or -, or "-*".
class HarmlessMetadata<list<string> names> : Harmless<names>;     // Kinds that are attached to instructions.
class HarmlessModuleFlags<list<string> names> : Harmless<names>;  // With any value, or as "name=value".

// A description with patterns has one.
class Selection {
  string Architecture = "";      // The first part of a module's triple. If it is empty, any triple is taken.
  list<int> PointerBits = [64];  // By address space.
  string DataLayout = "i64:64";  // As in LLVM IR. What it says of pointers overrides `PointerBits`.
                                 // The byte order is the Target's.
  int WordBits = 0;              // If set, an operation that no rule takes is widened to a word, or done in halves.
  list<string> Scopes = [];      // The names of atomic operations' scopes in LLVM IR, from 1. The system's is 0.
                                 // "name prefix:suffix" is for a fence that has that one tag in its !mmra.
  int GroupSpace = ?;            // The address space that a group of threads shares. Its variables get addresses from 0.
  list<int> SeparateSpaces = []; // No load from one of these sees a store to another. Neighbouring accesses are joined there.
  string NegatedTag = "";        // The `MeaningTag`s by which an operand negates a float and takes its magnitude.
  string MagnitudeTag = "";      // Such an operand does an `fneg` or an `fabs` for nothing.
  bit HasLibrary = true;         // Without one, memcpy and the like are loops, and any other library call is refused.
  bit SplitsVectors = false;     // An operation on vectors that no pattern matches is done on each half.
  int BranchReach = 0;           // If set, a branch over more instructions than this goes by way of jumps.
  bit SpreadsRegisters = false;  // Takes the register that has been idle longest, so that more can run at once.
  string Module = "";            // An export of type `SelectionHooks`, in a module relative to the file that names it.
  string Export = "hooks";
  list<Instruction> Uses = [];   // Instructions that only the hooks name.
}

#endif
