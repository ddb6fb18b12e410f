// Branches, barriers, waits and modes.

def : Acts<"S_BRANCH", [(jump i64:$simm16)]>;
foreach branch = [NamedValue<"SCC0",  (not Scc)>,            NamedValue<"SCC1",   Scc>,
                  NamedValue<"VCCZ",  (is_empty_mask VCC)>,  NamedValue<"VCCNZ",  (not (is_empty_mask VCC))>,
                  NamedValue<"EXECZ", (is_empty_mask EXEC)>, NamedValue<"EXECNZ", (not (is_empty_mask EXEC))>] in
  def : Acts<"S_CBRANCH_" # branch.Name, [(when branch.Value, (jump i64:$simm16))]>;
def : Acts<"S_GETPC_B64",  [(set i64:$sdst, next_pc)]>;
def : Acts<"S_SETPC_B64",  [(jump i64:$src0)]>;
def : Acts<"S_SWAPPC_B64", [(set i64:$sdst, next_pc), (jump i64:$src0)]>;
def : Acts<"S_CALL_B64",   [(set i64:$sdst, next_pc), (jump i64:$simm16)]>;
def : Semantics<[S_ENDPGM, S_ENDPGM_SAVED, S_ENDPGM_ORDERED_PS_DONE], [(halt)]>;
def : Acts<"V_ILLEGAL",    [(trap "the instruction is illegal")]> { let IsBare = true; }
def : Acts<"S_TRAP",       [(trap "the kernel trapped")]>;
def : Acts<"S_CODE_END",   [(trap "the wave ran past the end of its code")]>;
def : Semantics<[S_SLEEP, S_SLEEP_VAR], [(pause "sleep")]>;
def : Acts<"S_SENDMSG",    [(when (not (and (on GFX11), (seteq (encoded "simm16"), 3))),
                                    (trap "only MSG_DEALLOC_VGPRS has semantics"))]>;

// No debugger is attached.
def : Semantics<[S_CBRANCH_CDBGSYS, S_CBRANCH_CDBGUSER, S_CBRANCH_CDBGSYS_OR_USER, S_CBRANCH_CDBGSYS_AND_USER], []>;

// Timing and caches change no value.
def : Semantics<[S_NOP, S_CLAUSE, S_DELAY_ALU, S_WAITCNT_DEPCTR, S_SETPRIO, S_INST_PREFETCH, S_ICACHE_INV, S_WAKEUP,
                 S_DCACHE_INV, S_DCACHE_INV_VOL, S_DCACHE_WB, S_GL1_INV, S_WAITCNT_VSCNT, S_WAITCNT_EXPCNT,
                 S_WAIT_STORECNT, S_WAIT_EXPCNT, S_WAIT_SAMPLECNT, S_WAIT_BVHCNT, V_NOP_e32, V_NOP_e64,
                 BUFFER_WBL2, BUFFER_WBL2_GFX90A, BUFFER_INVL2, BUFFER_INV, BUFFER_WBINVL1, BUFFER_WBINVL1_VOL,
                 BUFFER_GL0_INV, BUFFER_GL1_INV, GLOBAL_INV, GLOBAL_WB, GLOBAL_WBINV], []> { let IsBare = true; }
foreach name = ["S_DCACHE_WB_VOL", "S_INCPERFLEVEL", "S_DECPERFLEVEL", "S_TTRACEDATA", "S_VERSION",
                "S_PREFETCH_INST", "S_PREFETCH_INST_PC_REL", "S_PREFETCH_DATA", "S_PREFETCH_DATA_PC_REL",
                "S_BUFFER_PREFETCH_DATA", "S_ATC_PROBE", "S_ATC_PROBE_BUFFER", "S_DCACHE_DISCARD", "S_DCACHE_DISCARD_X2",
                "V_PIPEFLUSH", "V_CLREXCP", "DS_NOP"] in
  def : Acts<name, []> { let IsBare = true; }

// A barrier is a signal and a wait. GFX12 has them apart, and calls the group's barrier -1.
def require_group_barrier : Function<(ops i16:$id), [(when (setne $id, -1), (trap "only barrier -1 has semantics"))]>;
def wait_at_barrier : Function<(ops), [(notify "arrive", this_pc), (pause "barrier")]>;
def : Acts<"S_BARRIER",        [(notify "signal"), (wait_at_barrier)]>;
def : Acts<"S_BARRIER_SIGNAL", [(require_group_barrier $src0), (notify "signal")]>;
def : Acts<"S_BARRIER_SIGNAL_ISFIRST", [(require_group_barrier $src0), (set Scc, (ask "signal"))]>;
def : Acts<"S_BARRIER_WAIT",   [(require_group_barrier $simm16), (wait_at_barrier)]>;

// Memory is accessed at once. The launcher hears of each access and each wait, to find results that are read too soon.
// Accesses of one queue end in order, but for scalar ones, which only a wait for all of them covers.
defvar VectorQueue = 0;
defvar LdsQueue    = 1;
defvar ScalarQueue = 2;
def issue           : Function<(ops $queue), [(notify "issue", $queue, 1)]>;
def wait_for        : Function<(ops $queue, $left), [(notify "wait", $queue, $left)]>;
def wait_for_scalar : Function<(ops $left), [(when (seteq $left, 0), (wait_for ScalarQueue, 0))]>;
def wait_for_lgkm   : Function<(ops $left), [(wait_for LdsQueue, $left), (wait_for_scalar $left)]>;
defvar WaitCount = (i32 (encoded "simm16"));

// With an unused bit set, the operand is a number and has no parts. So the counts are taken from its bits.
def wait_bits : Function<(ops i32:$offset, $size), [(low_bits (srl WaitCount, $offset), $size)]>;
def : Acts<"S_WAITCNT", [
  (wait_for VectorQueue, (cond (on GFX11), (wait_bits 10, 6), (or (wait_bits 0, 4), (shl (wait_bits 14, 2), 4)))),
  (wait_for_lgkm (cond (on GFX11), (wait_bits 4, 6), (on GFX10), (wait_bits 8, 6), (wait_bits 8, 4)))]>;
def : Acts<"S_WAITCNT_VMCNT",   [(wait_for VectorQueue, (add $sdst, WaitCount))]>;
def : Acts<"S_WAITCNT_LGKMCNT", [(wait_for_lgkm (add $sdst, WaitCount))]>;
def : Acts<"S_WAIT_LOADCNT",    [(wait_for VectorQueue, WaitCount)]>;
def : Acts<"S_WAIT_DSCNT",      [(wait_for LdsQueue, WaitCount)]>;
def : Acts<"S_WAIT_KMCNT",      [(wait_for_scalar WaitCount)]>;
def : Acts<"S_WAIT_IDLE",       [(wait_for VectorQueue, 0), (wait_for_lgkm 0)]>;
def : Acts<"S_WAIT_STORECNT_DSCNT", [(wait_for LdsQueue, (and WaitCount, 63))]>;
def : Acts<"S_WAIT_LOADCNT_DSCNT",  [(wait_for LdsQueue, (and WaitCount, 63)),
                                       (wait_for VectorQueue, (and (srl WaitCount, 8), 63))]>;

// Clocks count instructions, so that a run can be repeated.
def : Semantics<[S_MEMTIME, S_MEMREALTIME], [(set i64:$sdata, (ask "clock"))]>;
foreach t = [i32, i64] in
  def : Acts<"S_SENDMSG_RTN_B" # !substr(t.TypeName, 1), [
    (when (not (is $src0, "MSG_RTN_GET_REALTIME")), (trap "only MSG_RTN_GET_REALTIME has semantics")),
    (issue ScalarQueue), (set t:$sdst, (ask "clock"))]>;

// Modes.
def set_mode : Function<(ops $value), [
  (when (setne (and $value, 0x1080000f), 0), (trap "other rounding modes, FP16_OVFL and VSKIP have no semantics")),
  (set MODE, $value)]>;

defvar HwRegNumber = (i32 (and (encoded "simm16"), 63));
defvar HwRegOffset = (i32 (and (srl (encoded "simm16"), 6), 31));
defvar HwRegSize   = (i32 (add (srl (encoded "simm16"), 11), 1));
defvar UnknownHwReg = (trap "this hardware register has no semantics");
def set_hardware_register : Function<(ops $value), [
  (cond (seteq HwRegNumber, 1), (set_mode (with_bits MODE, HwRegOffset, HwRegSize, $value)),
        (and (on GFX10), (seteq (or HwRegNumber, 1), 21)), (do
          (var $half, (and HwRegNumber, 1)),
          (set (element FLAT_SCRATCH_GFX10, $half), (with_bits (element FLAT_SCRATCH_GFX10, $half), HwRegOffset, HwRegSize, $value))),
        UnknownHwReg)]>;
def : Acts<"S_SETREG_B32",       [(set_hardware_register $sdst)]>;
def : Acts<"S_SETREG_IMM32_B32", [(set_hardware_register $imm32)]>;
def : Acts<"S_GETREG_B32",  [(when (setne HwRegNumber, 1), UnknownHwReg),
                               (set i32:$sdst, (low_bits (srl (i32 MODE), HwRegOffset), HwRegSize))]>;
def : Acts<"S_ROUND_MODE",  [(set_mode (with_bits MODE, 0, 4, $simm16))]>;
def : Acts<"S_DENORM_MODE", [(set MODE, (with_bits MODE, SingleDenormals, 4, $simm16))]>;

def : Acts<"S_SET_GPR_IDX_ON",  [(set MODE, (with_bits MODE, IndexesVgprs, 1, 1)),
                                   (set M0Value, (with_bits (with_bits M0Value, 0, 8, $src0), 12, 4, (encoded "src1")))]>;
def : Acts<"S_SET_GPR_IDX_IDX", [(set M0Value, (with_bits M0Value, 0, 8, $src0))]>;
def : Acts<"S_SET_GPR_IDX_MODE", [(set M0Value, (with_bits M0Value, 12, 4, (encoded "simm16")))]>;
def : Acts<"S_SET_GPR_IDX_OFF", [(set MODE, (with_bits MODE, IndexesVgprs, 1, 0))]>;
