// The output of 3D shaders: writes to a render target, and to the unified return buffer (URB).

// A render target's flags say which of its operands are there.
class TargetFlag<string name> : Switch<"<" # name # ">">;
defvar Colour = (ascend Raw:$red, Raw:$green, Raw:$blue, Raw:$alpha);

let Family = "3D output" in {
  def RT_WRITE_PLAIN : Op<"$pred rt_write_3d $exec $surface $header $red $green $blue $alpha",
                          (ascend 0x71, Head, (fixed 0, 16), Surface:$surface, Raw:$header, Colour)>,
                       Does<[WritesMemory]> {
    let Priority = 1;  // It is RT_WRITE with no flags.
  }
  def RT_WRITE : Op<"$pred rt_write_3d.$rti$a$o$cps$ps$cm$si$z$st$last$null $exec $surface $header $sample $counter "
                    # "$index $alpha0 $coverage $red $green $blue $alpha $depth $stencil",
      (ascend 0x71, Head, 0b00, TargetFlag<"RTI">:$rti, TargetFlag<"A">:$a, TargetFlag<"O">:$o, TargetFlag<"Z">:$z,
              TargetFlag<"ST">:$st, TargetFlag<"LRTW">:$last, TargetFlag<"CPS">:$cps, TargetFlag<"PS">:$ps,
              TargetFlag<"CM">:$cm, TargetFlag<"SI">:$si, TargetFlag<"NULLRT">:$null, 0b000, Surface:$surface,
              Raw:$header,
              (when $si, DirectSource:$sample), (when $cps, DirectSource:$counter), (when $rti, DirectSource:$index),
              (when $a, Raw:$alpha0), (when $o, Raw:$coverage), Colour, (when $z, Raw:$depth),
              (when $st, Raw:$stencil))>, Does<[WritesMemory]>;
  def URB_WRITE : Op<"$pred urb_write_3d $exec $outputs $offset $channels $handle $slots $data",
                     (ascend 0x72, Head, U8:$outputs, Raw:$channels, U16:$offset, Raw:$handle, Raw:$slots, Raw:$data)>,
                  Does<[WritesMemory]>;
}
