// A load of one register for each bit of a mask, from one of two banks, with a second address in wide mode.
include "prelude.td"

def : Target { let WordSize = 2; }
def : Processor<"lanes">;

class Run<string prefix, int length> : RegisterClass<(add RegisterFile<prefix, 8>), length> {
  let Description = length # " of " # prefix;
}
def Lanes : Choice<Lookup<(ins 2:$mask, 1:$bank), [-1, 0, 0, 1, -1, 2, 2, 3]>,
                   [Run<"r", 1>, Run<"r", 2>, Run<"q", 1>, Run<"q", 2>]>;
def Second : Choice<Lookup<(ins 1:$wide)>, [Omitted, Wrapped<", $value", Run<"r", 1>>]>;

class Memory<bits<3> op> : Format<"M", 16> {
  bits<3> data;  bits<3> first;  bits<3> second;  bits<2> mask;  bit bank;  bit wide;
  let Inst<12-0> = {wide, bank, mask, second, first, data};
  let Inst<15-13> = op;
}
defvar Shared = (ins Run<"r", 1>:$first, Second:$second, Modifier<"mask:", Unsigned<2>, 1>:$mask, Inferred<1>:$bank);

def LD : Memory<1>, Instruction<"ld $data, [$first$second]$mask$wide", (outs Lanes:$data), !con(Shared, (ins Flag<"wide">:$wide))>;
def ST : Memory<2>, Instruction<"st $data, $first$mask", (outs), !con(Shared, (ins Lanes:$data, 0:$wide))>;
