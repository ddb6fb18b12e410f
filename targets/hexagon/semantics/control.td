// Branches, hardware loops, control registers and system calls.

// Jumps and calls

defm : Does<RowsNamed<"J2_jump([tf](new)?(pt)?)?">.all,    [(jump $imm)]>;
defm : Does<RowsNamed<"J2_jumpr(h|[tf](new)?(pt)?)?">.all, [(jump $Rs)]>;
defm : Does<RowsNamed<"SL2_jumpr31.*">.all,                [(jump LR)]>;
defm : Does<[J2_call, J2_callt, J2_callf],                 [(set LR, next_pc), (jump $imm)]>;
defm : Does<[J2_callr, J2_callrt, J2_callrf, J2_callrh],   [(set LR, next_pc), (jump $Rs)]>;

def : Semantics<[J4_jumpseti], [(set $Rd, $imm2), (jump $imm)]>;
def : Semantics<[J4_jumpsetr], [(set $Rd, $Rs), (jump $imm)]>;
def : Semantics<[J4_hintjumpr, J2_pause, J2_unpause], []>;

class JumpsIf<list<Instruction> rows, dag condition> : Semantics<rows, [(when condition, (jump $imm))]>;

def : JumpsIf<[J2_jumprz, J2_jumprzpt],       (setne $Rs, 0)>;
def : JumpsIf<[J2_jumprnz, J2_jumprnzpt],     (seteq $Rs, 0)>;
def : JumpsIf<[J2_jumprgtez, J2_jumprgtezpt], (setge $Rs, 0)>;
def : JumpsIf<[J2_jumprltez, J2_jumprltezpt], (setle $Rs, 0)>;

// Jumps that compare for themselves: compounds, which also set a predicate, and new-value jumps.

def Tested   : Function<(ops), [(i32 (cond (has $Ns), (new $Ns), $Rs))]>;
def Compared : Function<(ops), [(i32 (cond (has $Rt), $Rt, (has $imm2), $imm2, -1))]>;

multiclass ComparesAndJumps<string names, dag condition> {
  def : JumpsIf<RowsNamed<"J4_" # names # "_t_jumpnv_n?t">.all, condition>;
  def : JumpsIf<RowsNamed<"J4_" # names # "_f_jumpnv_n?t">.all, (not condition)>;
  foreach predicate = [P0, P1] in foreach sense = ["t", "f"] in {
    defvar holds = (i1 (new predicate));
    def : Semantics<RowsNamed<"J4_" # names # "_" # sense # predicate.AsmName # "_jump_n?t">.all, [
      (SetPredicate predicate, (Truth condition)),
      (when !if(!eq(sense, "t"), holds, (not holds)), (jump $imm))]>;
  }
}
defm : ComparesAndJumps<"cmpeq(i|n1)?", (seteq (Tested), (Compared))>;
defm : ComparesAndJumps<"cmpgt(i|n1)?", (setgt (Tested), (Compared))>;
defm : ComparesAndJumps<"cmpgtui?",     (setugt (Tested), (Compared))>;
defm : ComparesAndJumps<"cmplt",        (setlt (Tested), (Compared))>;
defm : ComparesAndJumps<"cmpltu",       (setult (Tested), (Compared))>;
defm : ComparesAndJumps<"tstbit0",      (IsOdd (Tested))>;

// Hardware loops

def Turns : Function<(ops), [(i32 (cond (has $Rs), $Rs, $imm2))]>;
def StartLoop0 : Function<(ops $fill), [(set SA0, $imm), (set LC0, (Turns)), (set LoopFill, $fill)]>;

def : Semantics<[J2_loop0i, J2_loop0r],     [(StartLoop0 0)]>;
def : Semantics<[J2_ploop1si, J2_ploop1sr], [(StartLoop0 1), (SetPredicate P3, 0)]>;
def : Semantics<[J2_ploop2si, J2_ploop2sr], [(StartLoop0 2), (SetPredicate P3, 0)]>;
def : Semantics<[J2_ploop3si, J2_ploop3sr], [(StartLoop0 3), (SetPredicate P3, 0)]>;
def : Semantics<[J2_loop1i, J2_loop1r],     [(set SA1, $imm), (set LC1, (Turns))]>;

class Turn<Register count, Register start, dag isDue> {
  list<dag> all = [(var $turns, isDue), (set count, (sub count, (zext $turns))), (when $turns, (jump start))];
}
defvar InnerLoopTurns = (setugt LC0, 1);

def : MarkSemantics<["endloop0"], [
  (when (setne LoopFill, 0),
    (when (seteq LoopFill, 1), (set P3, 0xff)),
    (set LoopFill, (sub LoopFill, 1))),
  (do Turn<LC0, SA0, InnerLoopTurns>.all)]>;
// Where both loops end, the outer one turns only once the inner one is done.
def : MarkSemantics<["endloop1"],
  Turn<LC1, SA1, (and (setugt LC1, 1), (not (and (has_mark "endloop0"), InnerLoopTurns)))>.all>;
// Accesses already happen in the packet's order.
def : MarkSemantics<["mem_noshuf"], []>;

// Control registers

defm : Gives<[A2_tfrcrr], (same $Cs)>;
defm : Gives<[A4_tfrcpp], (same $Css)>;
defm : Gives<[A2_tfrrcr], (same $Rs)>;
defm : Gives<[A4_tfrpcp], Rss>;

// The system. A call's number is in r6, its arguments are in r0 to r5, and its result is in r0.

def : Semantics<[J2_trap0], [
  (cond (seteq $imm, 1), (set R0, (system_call R6, R0, R1, R2, R3, R4, R5)), (trap "a trap that is no system call"))]>;
def : Semantics<[Y2_break], [(trap "a breakpoint")]>;

include "prelude/linux-calls.td"
