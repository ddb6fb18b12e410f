// What the assembler needs to make debug information: the tables of `.loc` and of the `.cfi_` directives.

// A description has at most one. Registers are given by their DWARF numbers.
class Dwarf {
  int CodeAlignment = 1;       // Every instruction's size is a multiple of this.
  int DataAlignment = -4;      // The size of a saved register's slot. It is negative where the stack grows down.
  int ReturnAddress = 0;
  int FrameRegister = -1;      // Holds the frame's address on entry to a function. With -1, none does.
  bit RelativeFrames = true;   // Whether .eh_frame holds a function's distance, which needs a RelativeDataRelocation.
}

// The registers of these names have the numbers from `first` on. "" leaves a number out.
class DwarfNames<int first, list<string> names> {
  int First = first;
  list<string> Names = names;
}

// So do `count` registers that are named by `prefix` and a number, which starts at `from`.
class DwarfRegisters<int first, string prefix, int count, int from = 0> {
  int First = first;
  string Prefix = prefix;
  int Count = count;
  int From = from;
}
