// How C is compiled: the registers, the calling convention, the frame, and the patterns.
include "prelude/compiler.td"
include "prelude/patterns-simplify.td"

def : Selection {
  let Architecture = "riscv32";
  let PointerBits = [32];
  let WordBits = 32;
  let SplitsVectors = true;
}

def : HarmlessAttributes<["target-cpu=generic-rv32"]>;
def : HarmlessFeatures<["+32bit", "+i", "+zmmul", "+zca", "+relax", "-c", "-*"]>;
def : HarmlessModuleFlags<["target-abi=ilp32", "riscv-isa", "SmallDataLimit"]>;

// Registers and calls

def Integers : RegisterBank<"x", 32> { let HoldsBooleans = true; }
def : Move<Integers, Integers, i32, (ADDI $value, 0)>;

def Zero : FixedRegister<Integers, 0>;
def Ra   : FixedRegister<Integers, 1>;
def Sp   : FixedRegister<Integers, 2>;
def Tp   : FixedRegister<Integers, 4>;
def T0   : FixedRegister<Integers, 5>;
def S0   : FixedRegister<Integers, 8>;

def : Frame<Sp, 16, [Spill<Integers, i32>]> {
  let ReturnAddress = [Ra];
  let Temporary = T0;
  let FramePointer = S0;
}

defvar Arguments = !range(10, 18);
// A variadic argument of two words starts in an even register.
def VariadicPair : Passing<Integers, Arguments, ["variadic", "wide"]> { let Aligned = true; }
class Words<list<int> registers> : Passing<Integers, registers> { let LanePerRegister = true; }

def : CallingConv<"ccc", [VariadicPair, Words<Arguments>], [Words<[10, 11]>],
                  [Passing<Integers, Arguments # [6, 7, 28, 29, 30, 31]>]> {
  let Preserved = [Passing<Integers, [8, 9] # !range(18, 28)>];
  let OtherNames = ["fastcc"];
  let StackSlot = 4;
  let MostRegisters = 2;
  let VaListSize = 4;
  let AlignmentLog2 = 2;
}

def : Expand<(va_start $list, $saved, $stack, $next),
             (store (select (seteq $saved, $stack), $next, $saved), $list, 0, 4)>;

include "patterns.td"

// For `check`: what the linker makes of an address's two parts.
def : Definition<(spell $text, i32:$at), (high $at), [(seteq $text, "%hi($)")]>;
def : Definition<(spell $text, i32:$at), (low $at),  [(seteq $text, "%lo($)")]>;
