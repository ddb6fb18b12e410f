// Control flow, synchronisation, and marks for debuggers and register allocation.

class LabelName<string kind> : Reference<kind, 16> { let Punctuation = "$@?-"; }
def BlockLabel : LabelName<"label">;
def Subroutine : LabelName<"subroutine">;
def SubroutineStart : LabelName<"subroutine"> { let Quoted = true; }
def CallableKernel : LabelName<"callable kernel">;
def Symbol : Reference<"symbol", 16>;

class Branch<int op, string name, Reference target>
    : Op<"$pred " # name # " $exec $target", (ascend op, Head, target:$target)>;
class Return<int op, string name> : Op<"$pred " # name # " $exec", (ascend op, Head)>;

// The sizes of the arguments and of the result are in registers.
class StackCall<int op, string name, ByteOperand callee> : Op<"$pred " # name # " $exec $target $arguments $results",
                                                              (ascend op, Head, callee:$target, U8:$arguments,
                                                                      U8:$results)>, Does<[Calls, IfPredicated]>;

let Family = "Control flow" in {
  def SUBROUTINE : ByteInstruction<".function $label", (ascend 0x30, SubroutineStart:$label)>;
  def LABEL      : ByteInstruction<"$label:", (ascend 0x31, BlockLabel:$label)>;
  def JMP        : Branch<0x32, "jmp", BlockLabel>, Does<[Jumps, IfPredicated]>;
  def GOTO       : Branch<0x6c, "goto", BlockLabel>, Does<[Jumps, Conditionally]>;  // Other lanes go on.
  def CALL       : Branch<0x33, "call", Subroutine>, Does<[Calls, IfPredicated]> {
    let Priority = 1;  // Only the label's kind tells it from fccall.
  }
  def FCCALL     : Branch<0x33, "fccall", CallableKernel>, Does<[Calls, IfPredicated]>;
  def RET        : Return<0x34, "ret">, Does<[Returns, IfPredicated]>;
  def FRET       : Return<0x68, "fret">, Does<[Returns, IfPredicated]>;
  def FCALL      : StackCall<0x67, "fcall", Symbol>;
  def IFCALL     : StackCall<0x4f, "ifcall", Source>;
  def FADDR      : Op<"faddr $symbol $dst", (ascend 0x50, Symbol:$symbol, Plain<Result>:$dst)>, Does<[SetsDst]>;
  def SWITCHJMP  : Op<"switchjmp $exec $index ($targets)",
      (ascend 0x69, Exec:$exec, (first $targets), Source:$index, Counted<BlockLabel, 8, ", ", 1, 32>:$targets)>,
                   Does<[Jumps]>;
}

// E waits for the commit. The others flush a cache: instruction, sampler, constant, read-write and L1.
class FenceOption<int n, int base>
    : Name<"." # Letters<["E", "I", "S", "C", "R", "L1"], n>.Word, !or(base, !and(n, 0x1f), !shl(!srl(n, 5), 6))>;
class FenceOptions<int base> : Optional<Names<!foreach(n, !range(64), FenceOption<n, base>)>, base>, Sized<8> {
  let Description = "options such as .E or .ECR";
}

let Family = "Synchronisation" in {
  def BARRIER         : Op<"barrier", (ascend 0x59)>;
  def CACHE_FLUSH     : Op<"sampler_cache_flush", (ascend 0x5a)>;
  def WAIT            : Op<"wait $mask", (ascend 0x5b, DirectSource:$mask)>;
  def FENCE_GLOBAL    : Op<"fence_global$options", (ascend 0x5c, FenceOptions<0>:$options)>;
  def FENCE_LOCAL     : Op<"fence_local$options", (ascend 0x5c, FenceOptions<0x20>:$options)>;
  def FENCE_SW        : Op<"fence_sw", (ascend 0x5c, 0x80)>;
  def YIELD           : Op<"yield", (ascend 0x5f)>;
  def SBARRIER_WAIT   : Op<"sbarrier.wait", (ascend 0x7c, 0)>;
  def SBARRIER_SIGNAL : Op<"sbarrier.signal", (ascend 0x7c, 1)>;
  let Predicates = [XeHPC] in {
    def NBARRIER_WAIT   : Op<"nbarrier.wait $id", (ascend 0x60, 0, Source:$id, Source:$id)>;
    def NBARRIER_SIGNAL : Op<"nbarrier.signal $id $threads", (ascend 0x60, 1, Source:$id, Source:$threads)>;
  }
}

class LivingOf<bits<4> tag, string kind> : ByteRecord<"$variable", (ascend tag, Variable<kind, 32>:$variable)>;
def Living : ByteChoice<[LivingOf<0, "general variable">, LivingOf<1, "address variable">, LivingOf<2, "predicate">]>;
def FileName : Reference<"symbol", 32> { let Quoted = true; }

let Family = "Marks" in {
  def FILE : Op<"FILE $name", (ascend 0x51, FileName:$name)> { let AsmAliases = [".file $name"]; }
  def LOC  : Op<"LOC $line", (ascend 0x52, U32:$line)> { let AsmAliases = [".loc $line"]; }
  def LIFETIME_START : Op<"lifetime.start $living", (ascend 0x7b, 0b0000, Living:$living)>;
  def LIFETIME_END   : Op<"lifetime.end $living", (ascend 0x7b, 0b0001, Living:$living)>;
}
