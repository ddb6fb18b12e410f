// What must hold between an instruction's operands. Text that breaks a rule is refused, and such bytes are not decoded.

// A term is a number, an operand's value as $name, or one of these. Conditions join with all_of, any_of and not.
def slice;     // (slice a, 7, 4): bits 7 to 4 of a.
def sum;       // (sum a, b, ...)
def equal;     // (equal a, b)
def at_most;   // (at_most a, b)
def distinct;  // (distinct Kind, a, b, ...): how many different values of that kind of operand are among the terms.

class Rule<string message, dag condition> {
  string Message = message;
  dag Condition = condition;
  list<Predicate> Predicates = [];
}

// Gives a format a second layout, for fields that repeat bits of `Inst`. Both fields are read from such a bit, and
// either sets it. A rule can require that they agree.
class Overlaid { field bits<128> Overlay; }
