// Branches, calls and hardware loops.

def : Pat<(br $to),                 (J2_jump $to)>;
def : Pat<(brcond $c, $to),         (J2_jumpt $c, $to)>;
def : Pat<(brcond (not $c), $to),   (J2_jumpf $c, $to)>;
def : Pat<(brind i32:$to),          (J2_jumpr $to)>;
def : OppositeBranches<J2_jumpt, J2_jumpf>;

def : Pat<(call i32:$to),              (J2_callr $to)>;
def : Pat<(call (i32 symbol:$to)),     (J2_call (spell "$", $to))>;
def : Pat<(tailcall (i32 symbol:$to)), (J2_jump (spell "$", $to))>;
def : Pat<(ret),                       (J2_jumpr (i32 (Lr)))>;
def : Pat<(trap),                      (Y2_break)>;
def : Pat<(atomic_fence $order, $scope), (Y2_barrier)>;

// The end of a loop is no instruction. The packer writes its text after the loop's last packet.
foreach counter = [0, 1] in {
  defvar by_register = ByName<"J2_loop" # counter # "r">.op;
  defvar by_number = ByName<"J2_loop" # counter # "i">.op;
  def : Pat<(loop_start counter, i32:$trips, $start),       (by_register $start, $trips)>;
  def : Pat<(loop_start counter, (i32 imm:$trips), $start), (by_number $start, $trips)>;
  def : Pat<(loop_end counter, $start), (pseudo_instruction "endloop" # counter, ":endloop" # counter, $start)>;
}
