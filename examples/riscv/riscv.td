// 32-bit RISC-V with multiplication and control registers, and with or without compressed instructions.
include "prelude.td"

def : Target {
  let WordSize = 2;
  let Comments = ["#", "//"];
  let IgnoreCase = false;
  let ElfMachine = 243;
  let ElfFlagsMask = 1;
}

def M : SubtargetFeature<"m">;
def C : SubtargetFeature<"c">;

def : Processor<"rv32im",  [M]>;
def : Processor<"rv32imc", [M, C]> { let ElfFlags = 1; }

// An instruction takes four bytes if its two low bits are set, and otherwise two.
def : InstructionLength<4, [BitsAre<1, 0, 0b11>]>;

include "objects.td"
include "operands.td"
include "formats.td"
include "instructions.td"
let Predicates = [C] in {
  include "compressed.td"
}
