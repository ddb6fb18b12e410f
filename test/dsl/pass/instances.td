class Pair<int a, int b = 0> { int Sum = !add(a, b); }
class Factorial<int n> { int Value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.Value)); }
class Maybe<int n> { int Next = !add(n, 1); int Known = 7; }

def Uses {
  int sum = Pair<1, 2>.Sum;
  Pair kept = Pair<3>;
  bit shared = !eq(Pair<3>, kept);
  int factorial = Factorial<20>.Value;
  int besideUnset = Maybe<?>.Known;
}
def : Pair<4, 5>;

def Unresolved {
  int unset;
  field int copy = unset;
  field int next = !add(unset, 1);
}
