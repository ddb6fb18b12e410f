// The scalar unit's loads and stores, and stack frames.

// Addresses

// Mu has a buffer's length in bits 0 to 16. The buffer starts at cs0 or cs1, unless bits 24 to 27 give its alignment.
def CircularAdd : Function<(ops i32:$step), [
  (var $length, (and $Mu, 0x1ffff)),
  (var $alignment, (and (srl $Mu, 24), 15)),
  (var $usesStart, (and (seteq $alignment, 0), (setuge $length, 4))),
  (var $start, (cond $usesStart, (cond (IsOdd (register_index $Mu)), CS1, CS0), (and $Rx, (shl -4, $alignment)))),
  (var $end, (cond $usesStart, (add $start, $length), (or $start, $length))),
  (var $next, (add $Rx, $step)),
  (cond (setuge $next, $end), (sub $next, $length), (setult $next, $start), (add $next, $length), $next)]>;
defvar StepInModifier = (i32 (sext (Integer<11> (concat (Integer<7> (extract i32:$Mu, 17)), (i4 (extract i32:$Mu, 28))))));

def PostIncrement : Function<(ops i32:$size), [
  (set $Rx, (cond (is_variant "_pi"),  (add $Rx, $imm),                       // Rx++#s4
                  (is_variant "_pci"), (CircularAdd $imm),                    // Rx++#s4:circ(Mu)
                  (is_variant "_pcr"), (CircularAdd (mul StepInModifier, $size)),  // Rx++I:circ(Mu)
                  (add $Rx, $Mu))),                                           // Rx++Mu, and the same with :brev
  (cond (is_variant "_pbr"), (concat (bitreverse i16:$Rx), (i16 (element $Rx, 1))), i32:$Rx)]>;

// The address of an access of `size` bytes. The end of a row's name says its addressing mode.
def Address : Function<(ops i32:$size), [
  (var $index, (i32 (cond (not (or (is_variant "_rr"), (is_variant "_ur"))), 0, (shl (cond (has $Ru), $Ru, $Rt), $imm)))),
  (cond (is_variant "_io"), (add $Rs, $imm),               // Rs+#s11
        (is_variant "_sp"), (add SP, $imm),                // r29+#u5
        (is_variant "_rr"), (add $Rs, $index),             // Rs+Rt<<#u2
        (is_variant "_ur"), (add $index, $imm2),           // Rt<<#u2+#U6
        (is_variant "gp"),  (add GP, $imm),                // gp+#u16
        (is_variant "abs"), $imm,                          // #u16
        (is_variant "_ap"), (do (set $Re, $imm), $imm),    // Re=#U6
        (has $Rx),          (PostIncrement $size),
        $Rs)]>;

class Accessed<LaneKind kind> { dag place = (kind.Type (Mem (Address !div(kind.Size, 8)))); }

// Loads

defvar LoadRows = RowsNamed<"(L[24]|PS|SL[12])_p?load.*">.all;
class LoadsShowing<string pattern> : RowsShowing<LoadRows, pattern>;

defm : Gives<LoadsShowing<"memb\\(">.all,       (sext Accessed<B>.place)>;
defm : Gives<LoadsShowing<"memub\\(">.all,      (zext Accessed<B>.place)>;
defm : Gives<LoadsShowing<"memh\\(">.all,       (sext Accessed<H>.place)>;
defm : Gives<LoadsShowing<"memuh\\(">.all,      (zext Accessed<H>.place)>;
defm : Gives<LoadsShowing<"memw(_aq)?\\(">.all, Accessed<W>.place>;
defm : Gives<LoadsShowing<"memd(_aq)?\\(">.all, Accessed<D>.place>;
defm : Gives<LoadsShowing<"memb_fifo">.all,     (concat (Integer<56> (extract i64:$Ryy, 8)), Accessed<B>.place)>;
defm : Gives<LoadsShowing<"memh_fifo">.all,     (concat (i48 (extract i64:$Ryy, 16)), Accessed<H>.place)>;

// Bytes, each into a half.
class Unpacks<string pattern, dag result, LaneKind all, LaneKind byte> : Semantics<LoadsShowing<pattern>.all, [
  (var $bytes, Accessed<all>.place),
  (each $i, !div(all.Size, 8), (set (element result, $i), (i16 (trunc (byte $bytes, $i)))))]>;
def : Unpacks<"Rd = membh",   (same $Rd),  H, B>;
def : Unpacks<"Rd = memubh",  (same $Rd),  H, UB>;
def : Unpacks<"Rdd = membh",  (same $Rdd), W, B>;
def : Unpacks<"Rdd = memubh", (same $Rdd), W, UB>;

// Stores

defvar StoreRows = RowsNamed<"(S[24]|PS|SS[12])_p?store.*">.all;

def Stored : Function<(ops), [
  (cond (has $Rt), i32:$Rt, (has $Nt), (new $Nt), (has $imm2), $imm2, (is_variant "i1"), 1, 0)]>;
class StoresShowing<string pattern> : RowsShowing<StoreRows, pattern>;
defvar HighHalfStores = StoresShowing<"Rt\\.h">.all;
defvar ConstantStores = [SS2_storebi0, SS2_storebi1, SS2_storewi0, SS2_storewi1];
class PlainStores<string pattern> {
  list<Instruction> all = !listremove(StoresShowing<pattern>.all, HighHalfStores # ConstantStores);
}

defm : Does<PlainStores<"memb\\(">.all,       [(set Accessed<B>.place, (trunc (Stored)))]>;
defm : Does<PlainStores<"memh\\(">.all,       [(set Accessed<H>.place, (trunc (Stored)))]>;
defm : Does<PlainStores<"memw(_rl)?\\(">.all, [(set Accessed<W>.place, (Stored))]>;
defm : Does<PlainStores<"memd(_rl)?\\(">.all, [(set Accessed<D>.place, Rtt)]>;
defm : Does<HighHalfStores,                   [(set Accessed<H>.place, (element $Rt, 1))]>;

defvar AtOffset = (Mem (add $Rs, $imm));
def : Semantics<[SS2_storebi0], [(set AtOffset, (i8 0))]>;
def : Semantics<[SS2_storebi1], [(set AtOffset, (i8 1))]>;
def : Semantics<[SS2_storewi0], [(set AtOffset, (i32 0))]>;
def : Semantics<[SS2_storewi1], [(set AtOffset, (i32 1))]>;

// Operations on memory

foreach kind = [B, H, W] in foreach row = RowsNamed<"L4_.*_memop" # !tolower(!cast<string>(kind)) # "_io">.all in {
  defvar place = (kind.Type AtOffset);
  defvar source = !if(!match(row.AsmString, "Rt"), (same $Rt), (same $imm2));
  defvar chosen = (trunc (i32 (shl 1, $imm2)));
  def : Semantics<[row], [(set place, !cond(!match(row.AsmString, "setbit"): (or place, chosen),
                                            !match(row.AsmString, "clrbit"): (and place, (not chosen)),
                                            true: Accumulated<row.AsmString, place, source>.value))]>;
}

// There is one thread, so a locked store succeeds if the last locked access was a load from its address.

def Locked : State<"locked", 1, 32>;
def StoreLocked : Function<(ops $value), [
  (when (seteq Locked, $Rs), (set (Mem $Rs), $value)),
  (SetPredicate $Pd, (Truth (seteq Locked, $Rs))),
  (set Locked, 0)]>;
defm : Gives<[L2_loadw_locked, L4_loadd_locked], (do (set Locked, $Rs), (Mem $Rs))>;
def : Semantics<[S2_storew_locked], [(StoreLocked i32:$Rt)]>;
def : Semantics<[S4_stored_locked], [(StoreLocked Rtt)]>;

// Nothing is cached, and there is nothing to order.

def : Semantics<[Y2_dccleana, Y2_dccleaninva, Y2_dcinva, Y2_dcfetchbo, Y2_icinva, Y4_l2fetch, Y5_l2fetch,
                 Y2_barrier, Y2_isync, Y2_syncht, R6_release_at_vi, R6_release_st_vi], []>;
def : Semantics<[Y2_dczeroa], [(each $i, 4, (set (Mem (add (and $Rs, -32), (mul $i, 8))), (i64 0)))]>;

// Stack frames. One starts with the caller's fp and lr, of which lr is scrambled with framekey.

defvar FrameKey = (Combine FRAMEKEY, 0);

def AllocateFrame : Function<(ops i32:$stack), [
  (var $frame, (sub $stack, 8)),
  (set (Mem $frame), (xor (Combine LR, R30), FrameKey)),
  (set R30, $frame),
  (set $stack, (sub $frame, $imm))]>;
def : Semantics<[S2_allocframe],                     [(AllocateFrame $Rx)]>;
def : Semantics<[S2_allocframe_std, SS2_allocframe], [(AllocateFrame SP)]>;

class DropsFrame<dag frame, dag restored> {
  list<dag> all = [(var $saved, (xor (Mem frame), FrameKey)), (set restored, $saved), (set SP, (add frame, 8))];
}
defvar DropsUsualFrame = DropsFrame<(same R30), (same R31_30)>.all;
defvar DropsRawFrame = DropsFrame<(same $Rs), (same $Rdd)>.all;
defvar ReturnsFromFrame = [(jump (i32 (element $saved, 1)))];

defm : Does<[L2_deallocframe_std, SL2_deallocframe],           DropsUsualFrame>;
defm : Does<[L2_deallocframe],                                 DropsRawFrame>;
defm : Does<RowsNamed<"L4_return.*_std|SL2_return.*">.all,     DropsUsualFrame # ReturnsFromFrame>;
defm : Does<RowsNamed<"L4_return(_[tf](new_pn?t)?)?">.all,     DropsRawFrame # ReturnsFromFrame>;
