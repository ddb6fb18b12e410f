// 32-bit RISC-V with multiplication and control registers, and with or without compressed instructions.
include "prelude.td"
include "prelude/aliases.td"
include "prelude/layout.td"

def : Target {
  let WordSize = 2;
  let Comments = ["#", "//"];
  let IgnoreCase = false;
  let ElfMachine = 243;
  let ElfFlagsMask = 1;
  let AlignIsExponent = true;
  let ListsAddressFirst = true;
  let ThreadLocalSuffixes = ["%tprel_hi", "%tprel_lo", "%tprel_add"];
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
include "aliases.td"
let Predicates = [C] in {
  include "compressed.td"
  include "compression.td"
}
include "semantics.td"
include "select.td"
