// Labels, branches, calls and returns.

def OneLaneMasked : PatFrag<(ops), (exec 1, 0, 0)>;

def : Lower<(LABEL $label), (place $label)>;
def : Lower<(SUBROUTINE $label), (place $label)>;

def : Lower<(JMP $pred, $exec, $target), (g4_flow "jmpi", $pred, (OneLaneMasked), $target)>;
def : Lower<(GOTO $pred, $exec, $target),
            (g4_flow (choose (is_placed $target), "goto.bwd", "goto.fwd"), $pred, $exec, $target)>;

// A switch jumps into a table of jumps, of 16 bytes each. From TGL on, an offset of 0 is the jump itself.

def table_offset : SDNode;
def : Lower<(SWITCHJMP $exec, $index, $targets),
            (g4_flow "jmpi", (OneLaneMasked), (detail "targets", $targets), (table_offset $index))>;

defvar Scaled = (g4 "shl", (Uniformly), (temporary 1, "d"):$t, $index, (immediate "uw", 4));
let Predicates = [Gen9] in {
  def : Lower<(table_offset imm:$index), (immediate "w", (mul (value_of $index), 16))>;
  def : Lower<(table_offset $index), (steps Scaled, (broadcast $t))>;
}
let Predicates = [XeLP] in {
  def : Lower<(table_offset imm:$index), (immediate "w", (mul (add (value_of $index), 1), 16))>;
  def : Lower<(table_offset $index),
              (steps Scaled, (g4 "add", (Uniformly), $t, (broadcast $t), (immediate "uw", 16)), (broadcast $t))>;
}

// Subroutines, and kernels that are composed later: these keep the return address in their last input.

def : Lower<(CALL $pred, $exec, $target), (g4_flow "call", $pred, $exec, $target)>;
def : Lower<(FCCALL $pred, (exec $lanes, $first, $all), $target),
            (steps (raise "hasFcCalls", 1),
                   (g4 "pseudo_fc_call", $pred, (exec 2, $first, $all), (return_address), $target))>;

def : Lower<(RET $pred, (exec $lanes, $first, $all)),
            (g4 "pseudo_fc_ret", $pred, (exec 2, $first, $all), (null "ud"), (return_address)),
            [(setne (attribute "Callable"), 0)]>;
def : Otherwise<(RET $pred, $exec), (g4_flow (choose (seteq (subroutines), 1), "pseudo_exit", "return"), $pred, $exec)>;

// Functions, which are called through the stack.

class CallsFunction<ByteInstruction from, dag callee, dag effect>
    : Lower<(from $pred, (exec $lanes, $first, $all), $target, $arguments, $results),
            (steps effect, (raise "hasStackCalls", 1), (raise "argumentSize", $arguments),
                   (raise "returnSize", $results),
                   (g4_flow "pseudo_fcall", $pred, (exec $lanes, 0, 0), (detail "arguments", $arguments),
                            (detail "results", $results), callee))>;

def in_register : SDNode;
def : Lower<(in_register (reg):$a), (steps $a)>;
def : Otherwise<(in_register $a), (steps (g4 "mov", (Uniformly), (temporary 1, "d"):$t, $a), (broadcast $t))>;

def : CallsFunction<FCALL, (same $target), (steps)>;
def : CallsFunction<IFCALL, (in_register $target), (raise "hasIndirectCalls", 1)>;
def : Lower<(FRET $pred, $exec), (steps (raise "isStackCallFunction", 1), (g4_flow "pseudo_fret", $pred, $exec))>;

// A symbol's address. From TGL on, a move takes no 64-bit immediate that the loader could patch.

class Patched<dag dst, string type, string kind> {
  dag Move = (g4 "mov", (Uniformly), dst, (relocated type, kind, $symbol));
}
class HalfOf<int n> { dag Value = (column_at (retype "ud", $dst), (add (mul (column_of $dst), 2), n)); }

def : Lower<(FADDR $symbol, $dst), Patched<(retype "ud", $dst), "ud", "R_SYM_ADDR_32">.Move,
            [(is_named $symbol, "INTEL_PATCH_PRIVATE_MEMORY_SIZE")]>;
def : Lower<(FADDR $symbol, DWord:$dst), Patched<(same $dst), "d", "R_GLOBAL_IMM_32">.Move>;
def : Otherwise<(FADDR $symbol, $dst), Patched<(same $dst), "uq", "R_SYM_ADDR">.Move>, Requires<[Gen9]>;
def : Otherwise<(FADDR $symbol, $dst),
                (choose (is_indirect $dst),
                        (refuse "faddr writes a 64-bit address in halves, and needs a direct destination"),
                        (steps Patched<HalfOf<0>.Value, "ud", "R_SYM_ADDR_32">.Move,
                               Patched<HalfOf<1>.Value, "ud", "R_SYM_ADDR_32_HI">.Move))>, Requires<[XeLP]>;
