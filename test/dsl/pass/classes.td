class Base<int size, string name = "r" # size, bit wide = !gt(size, 32)> {
  int Size = size;
  string Name = name;
  bit Wide = wide;
  int Bytes = !div(Size, 8);
  string Own = NAME;
}
class Left : Base<8> { let Name = "left"; }
class Right : Base<16> { defvar twice = !mul(Size, 2); int Twice = twice; }

def Defaults : Base<64>;
def Named : Base<wide = 1, size = 8>;
def Late : Base<8> { let Size = 128; }
def Diamond : Left, Right;

class Forward;
class Holder<Forward item> { Forward Item = item; }
class Forward { int Value = 1; }
def Itself : Forward { Forward Me = Itself; }
def Held : Holder<Itself>;

class AsInt { int Shared = 1; }
class AsBits { bits<2> Shared = 2; }
def FirstTypeStays : AsInt, AsBits;
