class Ratio<int a, int b> { int Value = !div(a, b); int Twice = !mul(Value, 2); assert !ge(a, 0), "a is " # a; }
def Zero : Ratio<1, 0>;
def Negative : Ratio<-1, 1>;
def Cycle { int a = 1; int b = !add(a, 1); let a = b; }
def Unset { int a; int b = !add(a, 1); }
def Lists { int a = [1, 2][2]; int b = !head([]<int>); int c = !cond(0: 1); int d = !shl(1, 64); }
class Itself<int Size> { int Size = Size; bits<2> x; let x = x; }
dump "a note, and no error";
