// Intel's virtual ISA for graphics, version 4: its text, its bytes, and its lowering to G4.
include "prelude.td"
include "prelude/patterns.td"

include "processors.td"
include "operands.td"
include "declarations.td"
include "instructions/alu.td"
include "instructions/control.td"
include "instructions/memory.td"
include "instructions/output.td"
include "instructions/lsc.td"
include "instructions/sampler.td"
include "lowering/nodes.td"
include "lowering/alu.td"
include "lowering/control.td"
include "lowering/definitions.td"

def VISA : ByteCode {
  let Comments = ["//"];
  let Prefix = Predication;
  let Container = ByteHook<"./container/container.ts", "openContainer">;
  let Magic = "CISA";
  let Parts = (ins Declaration:$declaration, GeneralDeclaration:$general, AddressDeclaration:$address,
                   PredicateDeclaration:$predicate, SamplerDeclaration:$sampler, SurfaceDeclaration:$surface,
                   Input:$input, Attribute:$attribute, Text:$text);
}
