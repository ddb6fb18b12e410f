// HVX instructions that move data between lanes and registers.

// A lane of Vv followed by Vu.
class JoinedLane<LaneKind kind> : Function<(ops i32:$index), [
  (var $n, (PerVector kind.Size)),
  (cond (setult $index, $n), (kind $Vv, (Modulo $index, $n)), (kind $Vu, (Modulo $index, $n)))]>;
def JoinedB : JoinedLane<B>;
def JoinedH : JoinedLane<H>;
def JoinedW : JoinedLane<W>;
def JoinedD : JoinedLane<D>;

// Move, select and splat

defm : Lanewise<[V6_vassign, V6_vcmov, V6_vncmov],         W, (W $Vu, $i)>;
defm : Lanewise<[V6_vcombine, V6_vccombine, V6_vnccombine], W, (JoinedW $i)>;
defm : Vectors<[V6_lvsplatb, V6_lvsplath, V6_lvsplatw],     (W $Rt, 0)>;

def : ByVectorLane<V6_vmux,  (select (element $Qt, $i), (B $Vu, $i), (B $Vv, $i)), B>;
def : ByVectorLane<V6_vswap, (select (xor (element $Qt, $i), (IsOdd $half)), (B $Vu, $i), (B $Vv, $i)), B>;
def : Semantics<[V6_vinsertwr], [(set (element $Vx, 0), i32:$Rt)]>;
defm : Gives<[V6_extractw], (element $Vu, (Modulo (srl $Rs, 2), (PerVector 32)))>;

// Align and rotate

// Doubleword $i of those that start so many bytes into a row of them, of which `doubleword` is number $k.
class Shifted<dag doubleword> : Function<(ops i32:$i, i32:$bytes), [
  (var $first, (add $i, (srl $bytes, 3))),
  (fshr (do (var $k, (add $first, 1)), doubleword), (do (var $k, $first), doubleword), (zext (mul $bytes, 8)))]>;
def Aligned : Shifted<(JoinedD $k)>;
def Rotated : Shifted<(D $Vu, (Modulo $k, (PerVector 64)))>;

def ByteOffset : Function<(ops), [(Modulo (Second), (VectorBytes))]>;
defm : Lanewise<[V6_valignb, V6_valignbi],   D, (Aligned $i, (ByteOffset))>;
defm : Lanewise<[V6_vlalignb, V6_vlalignbi], D, (Aligned $i, (sub (VectorBytes), (ByteOffset)))>;
defm : Lanewise<[V6_vror],                   D, (Rotated $i, (ByteOffset))>;

// Pack, unpack and extend

defm : Vectors<[V6_vpackeb],                       (JoinedB (Even $i))>;
defm : Vectors<[V6_vpackob],                       (JoinedB (Odd $i))>;
defm : Vectors<[V6_vpackeh],                       (JoinedH (Even $i))>;
defm : Vectors<[V6_vpackoh],                       (JoinedH (Odd $i))>;
defm : Vectors<[V6_vpackhb_sat, V6_vpackhub_sat],  (JoinedH $i)>;
defm : Vectors<[V6_vpackwh_sat, V6_vpackwuh_sat],  (JoinedW $i)>;
defm : Widening<[V6_vsb, V6_vsh, V6_vzb, V6_vzh],  (same $a)>;
defm : InStep<RowsNamed<"V6_vunpacku?[bh]">.all,   (same $a)>;
defm : InStep<[V6_vunpackob],                      (shl $a, 8)>;
defm : InStep<[V6_vunpackoh],                      (shl $a, 16)>;

// Shuffle and deal

// Vv's and Vu's lanes by turns, each the even or the odd one of its couple.
multiclass Alternates<list<Instruction> rows, dag which> {
  foreach row = rows in {
    defvar index = (add (and $i, -2), which);
    defm : Vectors<[row], (cond (IsOdd $i), FirstLane<row, index>.value, SecondLane<row, index>.value)>;
  }
}
defm : Alternates<[V6_vshuffeb, V6_vshufeh],  (same 0)>;
defm : Alternates<[V6_vshuffob, V6_vshufoh],  (same 1)>;
defm : Alternates<[V6_vshufoeb, V6_vshufoeh], (same $half)>;

foreach row = [V6_vdealb, V6_vdealh] in
  defm : Vectors<[row], FirstLane<row, (add (Modulo (Even $i), $n), (udiv (Even $i), $n))>.value>;
foreach row = [V6_vshuffb, V6_vshuffh] in
  defm : Vectors<[row], FirstLane<row, (srl (add $i, (mul (and $i, 1), $n)), 1)>.value>;

// Byte 0 of each word and then byte 2, of one vector and then the other.
defm : Vectors<[V6_vdealb4w], (do
  (var $quarter, (udiv (mul $i, 4), $n)),
  (JoinedB (add (add (mul (srl $quarter, 1), $n), (Modulo (mul $i, 4), $n)), (Even (and $quarter, 1)))))>;

defm : Lanewise<[V6_shuffeqh], BIT, (cond (IsOdd $i), (BIT $Qs, (sub $i, 1)), (BIT $Qt, $i))>;
defm : Lanewise<[V6_shuffeqw], BIT, (cond (IsOdd (srl $i, 1)), (BIT $Qs, (sub $i, 2)), (BIT $Qt, $i))>;

// Networks. A stage may exchange bytes that are an $offset apart. A result's byte is traced back, from the last stage.

class TracedBack<bit lastIsWidest, dag exchanged> : Function<(ops i32:$start), [
  (var $from, $start),
  (each $stage, (cttz (VectorBytes)),
    (var $offset, !if(lastIsWidest, (srl (VectorBytes), (add $stage, 1)), (shl 1, $stage))),
    (set $from, (xor $from, exchanged))),
  (same $from)]>;

// The bits of Vv say which bytes are exchanged.
defvar ByControls = (and (zext (i8 (element $Vv, $from))), $offset);
def DeltaSource        : TracedBack<false, ByControls>;
def ReverseDeltaSource : TracedBack<true, ByControls>;
defm : Lanewise<[V6_vdelta],  B, (B $Vu, (DeltaSource $i))>;
defm : Lanewise<[V6_vrdelta], B, (B $Vu, (ReverseDeltaSource $i))>;

// The bits of Rt say which stages transpose a pair. That swaps two bits of a byte's number.
defvar Transposing = (select (and (setne (and $Rt, $offset), 0), (xor (setne (and $from, $offset), 0), (setuge $from, (VectorBytes)))),
                             (or $offset, (VectorBytes)), 0);
def ShuffleSource : TracedBack<true, Transposing>;
def DealSource    : TracedBack<false, Transposing>;
defm : Lanewise<[V6_vshuffvdd], B, (JoinedB (ShuffleSource $i))>;
defm : Lanewise<[V6_vdealvdd],  B, (JoinedB (DealSource $i))>;

def ByteOfXThenY : Function<(ops i32:$index), [
  (i8 (cond (setult $index, (VectorBytes)), (element $Vx, $index), (element $Vy, (sub $index, (VectorBytes)))))]>;
class TransposesInPlace<Instruction row, Function source> : Semantics<[row], [
  (each $i, (VectorBytes),
    (set (element $Vx, $i), (ByteOfXThenY (source $i))),
    (set (element $Vy, $i), (ByteOfXThenY (source (add $i, (VectorBytes))))))]>;
def : TransposesInPlace<V6_vshuff, ShuffleSource>;
def : TransposesInPlace<V6_vdeal, DealSource>;

// Table look-up. Vv has a part of the table in its even lanes and a part in its odd ones. Rt says which part is meant,
// and a byte whose high bits name another part gives 0.

multiclass LooksUp<list<Instruction> rows, LaneKind kind, int lowBits, dag byte> {
  foreach row = rows in {
    defvar chosen = (Modulo (Second), !srl(256, lowBits));
    defvar entry = (kind $Vv, (add (Modulo (Even $index), $n), (and (udiv (Second), (udiv (VectorBytes), 64)), 1)));
    defm : Vectors<[row], (do
      (var i32:$byte, (trunc (UB $Vu, byte))),
      (var $index, (or (shl chosen, lowBits), (Modulo $byte, !shl(1, lowBits)))),
      !if(!match(row.AsmString, ":nomatch"), entry, (select (seteq $byte, $index), entry, 0)))>;
  }
}
defm : LooksUp<RowsNamed<"V6_vlutvvb.*">.all, B, 5, (same $i)>;
defm : LooksUp<RowsNamed<"V6_vlutvwh.*">.all, H, 4, (add (Even $i), $half)>;
