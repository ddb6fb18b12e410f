// Operands that stand for a number of some type, however it is spelt: as f32, 0.5 and 0x3f000000 are the same.

// How a number becomes `width` bits. An integer may be signed or unsigned, and one with a point is rounded.
// A float that is narrower than `width` takes the low bits.
class NumberType<int width, int exponentBits, int fractionBits> {
  int Width = width;
  int ExponentBits = exponentBits;
  int FractionBits = fractionBits;
  int IntegerWidth = width;  // An integer must fit in this many bits. A negative one is extended to `width`.
  bit Rounds = true;         // False refuses a number with a point that the type cannot hold exactly.
}
def Half : NumberType<16, 5, 10>;
def BFloat : NumberType<16, 8, 7>;
def Single : NumberType<32, 8, 23>;
def Double : NumberType<64, 11, 52>;

class Constant<NumberType type> : Operand { NumberType Type = type; }

// Numbers that have a code of their own. Each name is the number as it is printed.
class InlineConstants<NumberType type, list<Name> numbers> : Constant<type> { list<Name> Members = numbers; }

// Any number, held in `size` bytes after the instruction while the field holds `marker`. It is printed in hex.
// An instruction has one literal, which its operands may share.
class Literal<NumberType type, int marker, int size = 4> : Constant<type> {
  int Marker = marker;
  int Size = size;
  int Min = ?;                 // Bounds on the number, where they are tighter than its size's.
  int Max = ?;
  bit Fractions = true;        // Whether a number with a point is read.
  bit HighHalf = false;        // Of a 64-bit type: an integer of 32 bits is its high half, which is all that 4 bytes hold.
  list<Constant> Unless = [];  // A number that one of these holds is left for a later alternative to print.
}
