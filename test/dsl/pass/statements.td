/* Comments /* nest */. */
#define FIRST
#ifdef FIRST
#ifndef SECOND
def Taken;
#else
this is skipped, " even if it is no TableGen
#endif
#endif

deftype Byte = bits<8>;
class Register<Byte number> {
  Byte Number = number;
  int index = 100;
  assert !lt(Number, 32), "too high: " # Number;
}

defset list<Register> All = {
  foreach index = {0-1, 10} in def R # index : Register<index>;
  foreach index = 3...2 in def R # index : Register<index> { int fromLoop = index; }
}
assert !eq(!size(All), 5), "five registers";

def Lookups {
  list<Register> all = All;
  list<Register> sorted = !instances<Register>();
  list<Register> some = !instances<Register>("1");
  int number = !cast<Register>("R" # 10).Number;
  list<bit> tests = [!exists<Register>("R0"), !exists<Register>("Later"), !isa<Register>(R1), !initialized(?)];
}
def Later : Register<31>;
