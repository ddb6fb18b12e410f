// HVX loads, stores, gathers and scatters.

// An offset counts whole vectors. vmem drops an address's low bits, and vmemu does not.
def VectorAddress : Function<(ops), [
  (cond (has $Rx), (do (set $Rx, (add $Rx, (cond (has $Mu), $Mu, (mul $imm, (VectorBytes))))), i32:$Rx),
                   (add $Rt, (mul $imm, (VectorBytes))))]>;
def AlignedAddress : Function<(ops), [(and (VectorAddress), (Negate (VectorBytes)))]>;

// Loads. The rest of the packet sees the result of a .cur or a .tmp, and nothing after it sees that of a .tmp.

def LoadVector : Function<(ops $vector, i32:$address), [
  (each $i, (PerVector 32), (set (element $vector, $i), (i32 (Mem (add $address, (mul $i, 4))))))]>;

defvar VectorLoads = RowsNamed<"V6_vL32b_.*">.all;
defm : Does<RowsShowing<VectorLoads, "Vd = ">.all, [(LoadVector $Vd, (AlignedAddress))]>;
defm : Does<RowsNamed<"V6_vL32Ub_.*">.all,         [(LoadVector $Vd, (VectorAddress))]>;
defm : Does<RowsShowing<VectorLoads, "cur">.all,   [(LoadVector $Vd, (AlignedAddress)), (forward $Vd)]>;
defm : Does<RowsShowing<VectorLoads, "tmp">.all, [
  (var $address, (AlignedAddress)),
  (LoadVector $Vd, $address), (forward $Vd), (discard $Vd),
  (LoadVector VTMP, $address)]>;  // For a histogram, which names no register.

// Stores

def StoreVector : Function<(ops $vector, i32:$address), [
  (each $i, (PerVector 32), (set (Mem (add $address, (mul $i, 4))), (i32 (element $vector, $i))))]>;
class StoresBytes<dag isChosen, dag byte> {
  dag statement = (do (var $address, (AlignedAddress)),
                      (each $i, (VectorBytes), (when isChosen, (set (Mem (add $address, $i)), (i8 byte)))));
}

defvar VectorStores = RowsNamed<"V6_vS32b_.*">.all;
defm : Does<RowsShowing<VectorStores, "^[^Q]*= Vs">.all, [(StoreVector $Vs, (AlignedAddress))]>;
defm : Does<RowsNamed<"V6_vS32Ub_.*">.all,               [(StoreVector $Vs, (VectorAddress))]>;
defm : Does<RowsShowing<VectorStores, "\\(Qv">.all,      [StoresBytes<(element $Qv, $i), (element $Vs, $i)>.statement]>;
defm : Does<RowsShowing<VectorStores, "!Qv">.all,        [StoresBytes<(not (element $Qv, $i)), (element $Vs, $i)>.statement]>;
defm : Does<RowsShowing<VectorStores, "release">.all,    [(var $address, (VectorAddress))]>;
defm : Does<RowsShowing<VectorStores, "Os.new">.all, [
  (cond (is $Os, "vtmp"),
    StoresBytes<(new (element GatheredBytes, $i)), (new (element $Os, $i))>.statement,
    (do (var $address, (AlignedAddress)),
        (each $i, (PerVector 32), (set (Mem (add $address, (mul $i, 4))), (i32 (new (element $Os, $i)))))))]>;

// Gather and scatter. Rt is a region's start and Mu its last offset. A lane whose offset is beyond that is dropped.

// The statements run for each lane $i, with its $address and whether it $isInside.
class InRegion<Instruction row, list<dag> body> {
  LaneKind kind = !if(!match(row.AsmString, "\\)\\.h"), UH, UW);
  defvar bytes = !div(kind.Size, 8);
  defvar offset = !if(!match(row.AsmString, "Vvv"), (UW $Vvv, (add (mul (and $i, 1), (PerVector 32)), (srl $i, 1))), (kind $Vv, $i));
  dag statement = (each $i, (PerVector kind.Size),
    (var $offset, (and (trunc offset), !sub(0, bytes))),
    (var $address, (add (and $Rt, !sub(0, bytes)), $offset)),
    (var $isInside, (setule $offset, $Mu)),
    body);
}
def IsChosenByte : Function<(ops i32:$byte), [(i1 (cond (has $Qs), (element $Qs, $byte), 1))]>;

foreach row = RowsNamed<"V6_v(gather|scatter)m.*">.all in {
  defvar kind = InRegion<row, []>.kind;
  defvar lane = (kind.Type (Mem $address));
  defvar bytes = !div(kind.Size, 8);
  defvar moved = (Mem (add $address, $k));
  defvar moving = !if(!match(row.AsmString, "gather"),
    [(set (element GatheredBytes, $byte), $isMoved), (when $isMoved, (set (element VTMP, $byte), (i8 moved)))],
    [(when $isMoved, (set moved, (i8 (element $Vw, $byte))))]);
  def : Semantics<[row], [InRegion<row, [!if(!match(row.AsmString, "\\+="),
    (when $isInside, (set lane, (add lane, (element $Vw, $i)))),
    (each $k, bytes,
      (var $byte, (add (mul $i, bytes), $k)),
      (var $isMoved, (and $isInside, (IsChosenByte $byte))),
      moving))]>.statement]>;
}
