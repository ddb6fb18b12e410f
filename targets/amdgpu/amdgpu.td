// AMD's GCN, CDNA and RDNA graphics processors, from GFX6 to GFX12.5.
include "prelude.td"

def AMDGPU : Target {
  let CommasAreOptional = true;
  let ElfMachine = 224;
  let ElfFlagsMask = 0xff;
  let ElfClass = 64;
  let ElfOsAbi = 64;  // HSA, with code objects of version 6.
  let ElfAbiVersion = 4;
  let CodePadding = 0xbf800000;  // s_nop 0
  let OmitsFileSymbols = true;
  let CommonAlignmentIsExponent = true;
  let DirectSuffixes = ["@abs32@lo", "@abs32@hi", "@abs64", "@rel32@lo", "@rel32@hi", "@rel64"];
}

include "processors.td"
include "tables.td"
include "operands/common.td"
include "registers.td"
include "effects.td"
include "objects.td"
include "kernel-descriptor.td"
include "kernel-metadata.td"
include "disassembly.td"

include "operands/numbers.td"
include "operands/sources.td"
include "operands/counters.td"
include "operands/hardware-registers.td"
include "operands/messages.td"
include "operands/modes.td"
include "operands/cache-policy.td"

include "scalar/sop2.td"
include "scalar/sopk.td"
include "scalar/sop1.td"
include "scalar/sopc.td"
include "scalar/sopp.td"
include "scalar/smem-formats.td"
include "scalar/smem-forms.td"
include "scalar/smem.td"

include "vector/sources.td"
include "vector/rules.td"
include "vector/types.td"
include "vector/modifiers.td"
include "vector/formats.td"
include "vector/profiles.td"
include "vector/rows.td"
include "vector/vop1.td"
include "vector/vop2.td"
include "vector/vopc.td"
include "vector/vop3.td"
include "vector/vop3p.td"
include "vector/mfma.td"
include "vector/mfma-scaled.td"
include "vector/scaled-conversions.td"
include "vector/narrow-floats.td"
include "vector/wmma.td"
include "vector/wmma-12-5.td"
include "vector/vopd.td"
include "vector/vopd3.td"
include "vector/interpolation.td"
include "vector/banks.td"

include "memory/common.td"
include "memory/swizzle.td"
include "memory/ds-formats.td"
include "memory/ds.td"
include "memory/flat-formats.td"
include "memory/flat-forms.td"
include "memory/flat.td"
include "memory/global.td"
include "memory/scratch.td"
include "memory/element-formats.td"
include "memory/buffer-formats.td"
include "memory/buffer-forms.td"
include "memory/buffer.td"
include "memory/image-formats.td"
include "memory/image-operands.td"
include "memory/image-forms.td"
include "memory/image.td"
include "memory/tensor.td"
include "memory/export.td"
include "memory/renames.td"

include "successors.td"

include "select/select.td"
include "semantics/semantics.td"
