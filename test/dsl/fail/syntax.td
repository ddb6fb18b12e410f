class C{int w=1;} let w=2 in { def D = C; }
def Body {
  int a = 1
  int b = !add(1, ;
  int c = a;
  string d = "unclosed;
}
class Broken<int> { int x = 1; }
def UsesBroken : Broken<1>;
def Escape { string s = "\q"; }
def Character { int a = 1 @ 2; }
def StillChecked : Missing;
def Open {
