// What an instruction does besides reading its `ins` and writing its `outs`. Effects add up from its format's
// `FormatEffects`, its own `Effects` and `Does`, its family's, and those of a row's traits and placeholders' traits:
//   def ADC : Instruction<...>, Does<[Reads<(ins CARRY)>, Writes<(outs CARRY)>]>;

class Effect { list<Predicate> Predicates = []; }

// A register that no operand can name, such as flags or a rounding mode. It counts as `count` registers.
class StateRegister<string name, int count = 1> {
  string File = name;
  int Count = count;
  list<Predicate> Predicates = [];
}

// Registers, and operands by name: an accumulator is an output with Reads<(ins $dst)>. A register that the processor
// lacks drops out, and so does an operand that is fixed to a number. A byte code has no `outs`: its operands are read,
// except those that it only `Writes`.
class Reads<dag what> : Effect { dag Accessed = what; }
class Writes<dag what> : Effect { dag Accessed = what; }

def ReadsMemory  : Effect;
def WritesMemory : Effect;

// Control goes to the instruction's `Label` operand. With none, the target is known only when it runs.
def Jumps   : Effect;
def Calls   : Effect;
def Returns : Effect;
def Halts   : Effect;        // The program or thread ends.
def Conditionally : Effect;  // The jump, call, return or halt may not happen.

// Several effects under one name, or for some processors.
class EffectSet<list<Effect> effects> : Effect { list<Effect> Members = effects; }

// Effects that depend on the operands. The condition is written as a rule's is, as in (equal $mode, 2).
// In a byte code, an operand that is not a number counts as 1 if it is there, and as 0 if it is left out.
class OnlyIf<dag condition, list<Effect> effects> : EffectSet<effects> { dag Condition = condition; }

// As a last parent of a def or a defm, adds effects to those that its class gives it.
class Does<list<Effect> effects> { list<Effect> MoreEffects = effects; }
