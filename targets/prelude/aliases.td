// Other ways to write instructions, and other instructions to use in their place.
//   include "prelude/aliases.td"
//   def : InstAlias<"mv $rd, $rs", (ADDI $rd, $rs, 0)>;
#ifndef TDGEN_ALIASES
#define TDGEN_ALIASES

// An instruction is written (RECORD argument, ...), with an argument for each of its `outs` and then each of its `ins`.
// A row's go by its text. Optional operands at the end may be left out. An argument is one of these:
//   $name            An operand of the text. It is of the kind that it is first passed as, or is written Kind:$name.
//   X0, 4            A register, a name or a number.
//   (Hi $name)       An OperandFunction of an operand. A label counts as its distance from the first instruction.
//   "name >> 2"      A formula of the operands.
//   End              As a branch target, what follows the last instruction.
def End;

// Drops out on a processor that lacks one of its instructions.
class InstructionRewrite<list<dag> result> {
  list<dag> ResultList = result;
  string When = "";  // A formula of the operands. Where it gives 0, the rewrite does not apply.
  list<Predicate> Predicates = [];
}

// Text that stands for some instructions. It is tried after the instructions themselves, in order of definition, and
// the first whose arguments all fit is used. `operands` gives kinds to those that are not passed on as they are.
class Pseudo<string asm, dag operands, list<dag> result> : InstructionRewrite<result> {
  string AsmString = asm;
  dag InOperandList = operands;
  int EmitPriority = 0;
}

// Text that stands for one instruction. Of those that fit an instruction, the first with the highest `printed` is
// printed in its place. With 0, it is only read.
class InstAlias<string asm, dag result, int printed = 1> : Pseudo<asm, (ins), [result]> { let EmitPriority = printed; }

// The assembler uses `short` wherever the operands of `long` fit it, and the disassembler prints it as `long`.
class Compression<dag long, dag short> : InstructionRewrite<[short]> { dag Source = long; }

// What a branch becomes if its label is out of reach, or is left to the linker. `branch` gives the label a kind that
// reaches further, as in (BEQ $a, $b, Far:$target). It holds for the branch's aliases too.
class Relaxation<dag branch, list<dag> result> : InstructionRewrite<result> { dag Source = branch; }

// A directive whose words switch compression and relaxation off and on, as in `.option norvc`.
class OptionWord<string directive, string word> {
  string DirectiveName = directive;
  string Word = word;
  bit Compresses = ?;  // Unset, it stays as it is.
  bit Relaxes = ?;
  bit Saves = false;   // Remembers both, until a word that restores them.
  bit Restores = false;
  list<Predicate> Predicates = [];
}

// Written around an operand, as in %hi(table + 4). A name that ends in a mark needs no brackets, as in <table.
// `formula` works out the operand from `x`. With none, only the linker can.
class OperandFunction<string name, string formula = ""> {
  string Name = name;
  string Formula = formula;
  string CountsFrom = "zero";
}
// Here `x` is the distance from the instruction to the address.
class RelativeFunction<string name, string formula = ""> : OperandFunction<name, formula> { let CountsFrom = "instruction"; }
// This takes the label of an instruction that has a RelativeFunction, and `x` is that one's.
class PairedFunction<string name, string formula> : OperandFunction<name, formula> { let CountsFrom = "pair"; }

// Among an Immediate's `Relocations`: it takes the function. Where the value is not known, the linker gets `type`.
class Fixup<OperandFunction function, int type = -1> : Relocation<type> { OperandFunction Applies = function; }

// Among the `Relocations` of a Pseudo's operand: one that names a label on the first instruction, and not the symbol.
class PairedRelocation<int type, int offset> : Relocation<type> {
  let Offset = offset;
  bit NamesStart = true;
}

// A label that cannot be written as a number.
class SymbolLabel<int width> : Label<Signed<width>> { bit NeedsSymbol = true; }

#endif
