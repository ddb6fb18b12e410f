class Register<string name, int encoding> : Name<name, encoding>;

// Numbered registers with consecutive encodings: r0, r1 and so on. A run of them is written r[4:7].
class RegisterFile<string prefix, int count, int firstEncoding = 0> {
  string Prefix = prefix;
  int Count = count;
  int HWEncoding = firstEncoding;
  list<Predicate> Predicates = [];
}

def add;
def sub;

// The members are registers, files, other classes and lists of these, joined by (add ...) and (sub from, ...).
// From a file, the class takes each run of `length` registers whose first number is a multiple of `alignment`.
class RegisterClass<dag members, int length = 1, int alignment = 1> : Operand {
  dag MemberList = members;
  int RunLength = length;
  int RunAlignment = alignment;
  bit RunMayOverrun = false;  // Whether only the first register of a run must be in the file, as where it has banks.
}
