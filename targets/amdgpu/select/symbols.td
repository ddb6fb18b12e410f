// A symbol is reached from the program counter. One that another code object may define is in the global offset table.

// A relocation counts from the literal, which is four bytes into its instruction.
class FromPc<string relocation, dag high> {
  dag Low = (S_ADD_U32 (lo (i64 (S_GETPC_B64):$pc)), (spell "$@" # relocation # "@lo+(.+4-<pc>)", $to));
  dag High = (S_ADDC_U32 high, (spell "$@" # relocation # "@hi+(.+4-<pc>)", $to), (output $low, 1));
}
multiclass Symbols<dag high> {
  defvar near = FromPc<"rel32", high>;
  defvar entry = FromPc<"gotpcrel32", high>;
  def : Pat<(i64 symbol:$to), (concat near.Low:$low, near.High)>;
  def : Pat<(shared_address (i64 symbol:$to)), (S_LOAD_DWORDX2_IMM (i64 (concat entry.Low:$low, entry.High)), (i64 0))>;
}
let Predicates = [GFX9, Not<GFX12>] in defm : Symbols<(hi $pc)>;
// GFX12 gives only 48 bits of the program counter.
let Predicates = [GFX12] in defm : Symbols<(S_SEXT_I32_I16 (hi $pc))>;
