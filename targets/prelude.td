// The classes that tdgen gives a meaning to. A description starts with: include "prelude.td"
#ifndef TDGEN_PRELUDE
#define TDGEN_PRELUDE

include "prelude/processors.td"
include "prelude/objects.td"
include "prelude/dwarf.td"
include "prelude/blocks.td"
include "prelude/operands.td"
include "prelude/choices.td"
include "prelude/registers.td"
include "prelude/constants.td"
include "prelude/rules.td"
include "prelude/effects.td"
include "prelude/instructions.td"
include "prelude/families.td"
include "prelude/disassembly.td"
include "prelude/bytecode.td"
include "prelude/checks.td"

#endif
