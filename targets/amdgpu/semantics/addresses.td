// How each kind of memory instruction finds its bytes. Each has a function that loads and one that stores, at any type,
// so many bytes past the instruction's address.

def register_or_zero : Function<(ops $x), [(i32 (cond (is_register $x), i32:$x, 0))]>;

//=== Global memory and LDS ===

def global_address : Function<(ops i32:$past), [
  (add (cond (not (is_register $vaddr)), (add (cond (is_register $saddr), i64:$saddr, 0), (mul this_lane, 4)),
             (is_register $saddr),       (add i64:$saddr, (zx i32:$vaddr)), i64:$vaddr),
       (add i64:$offset, (zx $past)))]>;
def global_load  : Function<(ops $past), [(GlobalBytes (global_address $past))]>;
def global_store : Function<(ops $past, $x), [(set (GlobalBytes (global_address $past)), $x)]>;

// With no register for it, an address in LDS comes from m0 and the lane.
def lds_by_lane : Function<(ops i32:$size), [
  (i32 (add (add (and M0Value, (cond (on GFX950), 0x3ffff, 0xffff)), $offset), (mul this_lane, $size)))]>;
def lds_address : Function<(ops i32:$past), [(add (cond (is_register $addr), (add $addr, $offset), (lds_by_lane 4)), $past)]>;
def lds_load    : Function<(ops $past), [(LdsBytes (lds_address $past))]>;
def lds_store   : Function<(ops $past, $x), [(set (LdsBytes (lds_address $past)), $x)]>;

//=== Scratch memory ===

// The words of several lanes are interleaved, so a value that crosses a word's end is moved byte by byte.
def interleaved : Function<(ops i64:$base, i32:$lanes, i32:$at), [(add $base, (add (mul (zx (and $at, -4)), (zx $lanes)), (zx (and $at, 3))))]>;
def is_in_one_word : Function<(ops i32:$at, $x), [(setule (add (and $at, 3), (srl (size_of $x), 3)), 4)]>;
def interleaved_load : Function<(ops $base, $lanes, $at), [
  (var $x, 0),
  (cond (is_in_one_word $at, $x), (set $x, (GlobalBytes (interleaved $base, $lanes, $at))),
        (each $i, (srl (size_of $x), 3), (set (i8 (element $x, $i)), (GlobalBytes (interleaved $base, $lanes, (add $at, $i)))))),
  (same $x)]>;
def interleaved_store : Function<(ops $base, $lanes, $at, $x), [
  (cond (is_in_one_word $at, $x), (set (GlobalBytes (interleaved $base, $lanes, $at)), $x),
        (each $i, (srl (size_of $x), 3), (set (GlobalBytes (interleaved $base, $lanes, (add $at, $i))), (i8 (extract $x, (mul $i, 8))))))]>;

defvar LaneScratch = (add (i64 FLAT_SCRATCH_GFX10), (mul this_lane, 4));
def scratch_offset : Function<(ops $past), [(add (add (register_or_zero $vaddr), (register_or_zero $saddr)), (add $offset, $past))]>;
def scratch_load : Function<(ops $past), [
  (var i32:$at, (scratch_offset $past)), (in_space PrivateSpace, $at, (interleaved_load LaneScratch, lane_count, $at))]>;
def scratch_store : Function<(ops $past, $x), [
  (var i32:$at, (scratch_offset $past)), (in_space PrivateSpace, $at, $x, (interleaved_store LaneScratch, lane_count, $at, $x))]>;

//=== Flat addresses ===

def flat_address : Function<(ops i32:$past), [(add i64:$vaddr, (add i64:$offset, (zx $past)))]>;
def is_within    : Function<(ops $aperture), [(seteq (i32 (element $vaddr, 1)), $aperture)]>;
def flat_load : Function<(ops $past), [
  (var $at, (flat_address $past)),
  (in_space FlatSpace, $at,
    (cond (is_within SharedAperture),  (LdsBytes (trunc $at)),
          (is_within PrivateAperture), (interleaved_load LaneScratch, lane_count, (i32 (trunc $at))),
          (GlobalBytes $at)))]>;
def flat_store : Function<(ops $past, $x), [
  (var $at, (flat_address $past)),
  (in_space FlatSpace, $at, $x,
    (cond (is_within SharedAperture),  (set (LdsBytes (trunc $at)), $x),
          (is_within PrivateAperture), (interleaved_store LaneScratch, lane_count, (i32 (trunc $at)), $x),
          (set (GlobalBytes $at), $x)))]>;

//=== Buffers ===

// A descriptor's fields.
def buffer_base   : Function<(ops $descriptor), [(i64 (and (element $descriptor, 0), 0xffffffffffff))]>;
def buffer_stride : Function<(ops $descriptor), [(i32 (and (srl (element $descriptor, 1), 16), 0x3fff))]>;
def buffer_count  : Function<(ops $descriptor), [(i32 (element $descriptor, 2))]>;

// Names the parts of an access to $x. Out of the descriptor's range, a load gives 0 and a store does nothing.
defvar BufferAccess = [
  (var i32:$flags, (element $srsrc, 3)), (var $stride, (buffer_stride $srsrc)), (var $count, (buffer_count $srsrc)),
  (var $addsLane, (bit_at $flags, 23)),
  (var i32:$swizzle, (srl (element $srsrc, 1), (cond (on GFX11), 30, 31))),
  (when (setugt $swizzle, 1), (trap "only a swizzle of 4 bytes has semantics")),
  (var i32:$index, (add (cond (is_on $idxen), (element $vaddr, 0), 0), (select $addsLane, this_lane, 0))),
  (var i32:$at, (add (cond (is_on $offen), (element $vaddr, (is_on $idxen)), 0), (add $offset, $past))),
  (var $fitsBytes, (setule (add (zx $at), (srl (size_of $x), 3)), (zx $count))),
  (var $fitsIndex, (setult $index, $count)),
  (var $check, (and (srl $flags, 28), 3)),
  (var $fits, (cond (not (on GFX10)), (cond (and (is_on $idxen), (setne $stride, 0)), $fitsIndex, (or $addsLane, $fitsBytes)),
                    (seteq $check, 0), (and $fitsIndex, (setult $at, $stride)),
                    (seteq $check, 1), $fitsIndex,
                    (seteq $check, 2), (setne $count, 0),
                    $fitsBytes)),
  // Without a swizzle, it is as if each record were interleaved with no other.
  (var i32:$lanes, (select (seteq $swizzle, 0), 1, (shl 8, (and (srl $flags, 21), 3)))),
  (var $among, (and $index, (sub $lanes, 1))),
  (var $start, (add (add (buffer_base $srsrc), (zx i32:$soffset)),
                    (add (mul (zx (sub $index, $among)), (zx $stride)), (zx (mul $among, 4)))))];
def described_load : Function<(ops $past), [(var $x, 0)] # BufferAccess # [
  (when $fits, (set $x, (interleaved_load $start, $lanes, $at))), (same $x)]>;
def described_store : Function<(ops $past, $x), BufferAccess # [(when $fits, (interleaved_store $start, $lanes, $at, $x))]>;

// Compiled code keeps the descriptor of its private memory in s[0:3]. Its scalar offset counts the bytes of a whole wave.
defvar IsPrivate = (and (seteq (register_index $srsrc), 0), (not (is_on $idxen)));
def private_offset : Function<(ops i32:$past), [
  (add (add (udiv i32:$soffset, lane_count), (cond (is_on $offen), (element $vaddr, 0), 0)), (add $offset, $past))]>;
def buffer_load : Function<(ops $past), [
  (cond IsPrivate, (in_space PrivateSpace, (private_offset $past), (described_load $past)), (described_load $past))]>;
def buffer_store : Function<(ops $past, $x), [
  (cond IsPrivate, (in_space PrivateSpace, (private_offset $past), $x, (described_store $past, $x)), (described_store $past, $x))]>;

//=== Scalar memory ===

// Before GFX8, a constant offset counts words.
def scalar_offset : Function<(ops i32:$past), [
  (add (add (cond (or (not (has $offset)), (is_variant "_SGPR")), 0, (on GFX8), i64:$offset, (shl (zx i32:$offset), 2)),
            (zx (cond (has $soffset), (register_or_zero $soffset), 0))), (zx $past))]>;
def aligned_for   : Function<(ops i64:$at, $x), [(and $at, (sub 0, (srl (size_of $x), 3)))]>;
def scalar_address : Function<(ops $past, $x), [(aligned_for (add i64:$sbase, (scalar_offset $past)), $x)]>;
def scalar_load    : Function<(ops $past), [(var $x, 0), (set $x, (GlobalBytes (scalar_address $past, $x))), (same $x)]>;
def scalar_store   : Function<(ops $past, $x), [(set (GlobalBytes (scalar_address $past, $x)), $x)]>;

defvar ScalarBufferAccess = [
  (var $at, (aligned_for (scalar_offset $past), $x)),
  (var $fits, (setult $at, (mul (zx (buffer_count $sbase)), (zx (umax (buffer_stride $sbase), 1)))))];
def scalar_buffer_load : Function<(ops $past), [(var $x, 0)] # ScalarBufferAccess # [
  (when $fits, (set $x, (GlobalBytes (add (buffer_base $sbase), $at)))), (same $x)]>;
def scalar_buffer_store : Function<(ops $past, $x), ScalarBufferAccess # [
  (when $fits, (set (GlobalBytes (add (buffer_base $sbase), $at)), $x))]>;
