// Where the assembler puts things.
//   include "prelude/layout.td"
#ifndef TDGEN_LAYOUT
#define TDGEN_LAYOUT

// Where plain bytes are loaded if `asm` is given no --base. Labels are then numbers, and there may be several sections.
class LoadAddress<int address> {
  int DefaultBase = address;
  list<Predicate> Predicates = [];
}

// For instructions of several sizes, in place of the Target's CodePadding. A section of code starts at a multiple of
// `alignment` bytes. A gap in it is filled with the words of `padding`, after as many of `filler` as make that come out even.
class CodeAlignment<int alignment, list<int> padding, int filler> {
  int SectionAlignment = alignment;
  list<int> Padding = padding;
  int Filler = filler;
  list<Predicate> Predicates = [];
}

// For `a - b` in a data directive of `size` bytes, where the linker adds one address and subtracts the other.
class DifferenceRelocation<int size, int add, int subtract> {
  int Size = size;
  int AddType = add;
  int SubtractType = subtract;
}

// The names of the local symbols that mark where instructions and where data start in an object's sections.
class MappingSymbols<string forCode, string forData> {
  string CodeSymbol = forCode;
  string DataSymbol = forData;
  list<Predicate> Predicates = [];
}

// `start` sets a register to its own address plus its number, shifted as a 32-bit one. `jump` goes to a register plus its
// number. A listing names the target of such a pair.
class FarJump<Instruction start, int shift, Instruction jump> {
  Instruction FarStart = start;
  int Shift = shift;
  Instruction Jump = jump;
  list<Predicate> Predicates = [];
}

#endif
