// For a description that is built on LLVM's Target.td: what LLVM keeps in C++, said in a file of your own.
//   include "RISCV.td"
//   include "prelude/llvm.td"
//   def : NumberFor<simm12, signed = true>;
#ifndef TDGEN_LLVM
#define TDGEN_LLVM

include "prelude/checks.td"
include "prelude/supplement.td"

// The operand's field is a number: the text is field * scale + bias.
class NumberFor<DAGOperand operand, bit signed = false, int scale = 1, int bias = 0> {
  DAGOperand For = operand;
  bit Signed = signed;
  int Scale = scale;
  int Bias = bias;
}

// The operand is written in TypeScript: an export of type `Operand`, from a module relative to the file that names it.
class HookFor<DAGOperand operand, string module, string export> {
  DAGOperand For = operand;
  string Module = module;
  string Export = export;
}

#endif
