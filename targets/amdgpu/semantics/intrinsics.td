// What the intrinsics compute, for `tdgen check` to hold their patterns against.

// So many bits of a word, from a place, as a number of another type.
class PartOf<SDNode extend, ValueType type, dag x, int size, int place = 0> {
  dag Of = (type (extend (Integer<size> (extract x, !mul(place, size)))));
}
defvar OperandA = (i32 $a);
defvar OperandB = (i32 $b);
defvar OperandC = (i32 $c);
class SumOf<list<dag> terms, dag first> { dag Of = !foldl(first, terms, sum, term, (add sum, term)); }
class BytesOf<list<dag> bytes> {
  dag Of = SumOf<!foreach(i, [1, 2, 3], (shl bytes[i], !mul(i, 8))), bytes[0]>.Of;
}

// Bits and bytes

def : Definition<(alignbyte $a, $b, $c), (extract (srl (i64 (concat $b, $a)), (zext (i32 (shl (and $c, 3), 3)))), 0)>;
def : Definition<(ubfe $a, $b, $c), (and (srl $a, (and $b, 31)), (add (shl 1, (and $c, 31)), -1))>;
defvar SpareBits = (i32 (and (neg $c), 31));
def : Definition<(sbfe $a, $b, $c), (select (seteq SpareBits, 0), 0, (sra (shl (sra $a, (and $b, 31)), SpareBits), SpareBits))>;
def : Definition<(sffbh $a), (select (seteq $a, (sign_of $a)), -1, (ctlz (xor $a, (sign_of $a))))>;

// A pick of 0 to 7 is a byte of the two sources, and one of 8 to 11 the sign of a half. 12 is 0, and more is 255.
class PermutedByte<dag pick, dag both = (i64 (concat $b, $a))> {
  dag Byte = (i32 (extract (srl both, (zext (i32 (shl (and pick, 7), 3)))), 0));
  dag Sign = (i32 (extract (srl both, (zext (i32 (or (shl (and pick, 3), 4), 15)))), 0));
  dag Of = (and (select (setult pick, 8), Byte, (select (setult pick, 12), (neg (and Sign, 1)), (select (seteq pick, 12), 0, -1))), 255);
}
def : Definition<(perm $a, $b, $c), BytesOf<!foreach(i, !range(4), PermutedByte<PartOf<zext, i32, OperandC, 8, i>.Of>.Of)>.Of>;

// Products

foreach row = [[zext, mul_u24, mulhi_u24], [sext, mul_i24, mulhi_i24]] in {
  defvar product = (mul PartOf<row[0], i64, OperandA, 24>.Of, PartOf<row[0], i64, OperandB, 24>.Of);
  def : Definition<!setdagop((ops $a, $b), row[1]), (lo product)>;
  def : Definition<!setdagop((ops $a, $b), row[2]), (hi product)>;
}

// Pixels

class Distance<int size, int place> {
  defvar x = PartOf<zext, i32, OperandA, size, place>.Of;
  defvar y = PartOf<zext, i32, OperandB, size, place>.Of;
  dag Of = (sub (umax x, y), (umin x, y));
  dag Masked = (select (seteq y, 0), 0, Of);
}
def : Definition<(sad_u8 $a, $b, $c),  SumOf<!foreach(i, !range(4), Distance<8, i>.Of), OperandC>.Of>;
def : Definition<(sad_u16 $a, $b, $c), SumOf<!foreach(i, !range(2), Distance<16, i>.Of), OperandC>.Of>;
def : Definition<(msad_u8 $a, $b, $c), SumOf<!foreach(i, !range(4), Distance<8, i>.Masked), OperandC>.Of>;
def : Definition<(lerp $a, $b, $c), BytesOf<!foreach(i, !range(4),
  (srl (add (add PartOf<zext, i32, OperandA, 8, i>.Of, PartOf<zext, i32, OperandB, 8, i>.Of),
            PartOf<zext, i32, OperandC, 1, !mul(i, 8)>.Of), 1))>.Of>;

// Dot products. The last operand asks for saturation.

foreach op = [sdot2, udot2, sdot4, udot4] in {
  defvar isSigned = !or(!eq(op, sdot2), !eq(op, sdot4));
  defvar size = !if(!or(!eq(op, sdot2), !eq(op, udot2)), 16, 8);
  defvar extend = !if(isSigned, sext, zext);
  defvar least = !if(isSigned, !shl(-1, 31), 0);
  defvar sum = SumOf<!foreach(i, !range(!div(32, size)), (mul PartOf<extend, i64, (same $a), size, i>.Of,
                                                              PartOf<extend, i64, (same $b), size, i>.Of)),
                     (i64 (extend $c))>.Of;
  def : Definition<(op $a, $b, $c, 0), (lo sum)>;
  def : Definition<(op $a, $b, $c, 1), (lo (smin (smax sum, least), !add(least, 0xffffffff)))>;
}

// Lanes

foreach lanes = [32, 64] in def : Definition<(wave_size), (i32 lanes)>, From<!if(!eq(lanes, 32), Wave32, Wave64)>;
defvar EarlierLanes = (i64 (add (shl 1, (zext (own_lane))), -1));
def : Definition<(mbcnt_lo $mask, $count), (add (ctpop (and $mask, (lo EarlierLanes))), $count)>;
def : Definition<(mbcnt_hi $mask, $count), (add (ctpop (and $mask, (hi EarlierLanes))), $count)>;

// Addresses. Where scratch memory has a descriptor, the stack pointer counts the bytes of a whole wave.

foreach lanes = [32, 64] in def : Definition<(stack_address $pointer), (udiv $pointer, lanes)>, From<!if(!eq(lanes, 32), Wave32, Wave64)>;
def : Definition<(shared_aperture),  (i64 !shl(SharedAperture, 32))>;
def : Definition<(private_aperture), (i64 !shl(PrivateAperture, 32))>;
def : Definition<(is_shared $address),  (seteq (hi $address), SharedAperture)>;
def : Definition<(is_private $address), (seteq (hi $address), PrivateAperture)>;

// A cast takes one space's null to the other's. That is -1 where addresses have 32 bits, and otherwise 0.
foreach pair = [[LocalSpace, SharedAperture], [PrivateSpace, PrivateAperture]] in {
  def : Definition<(i64 (addrspacecast i32:$address, pair[0], FlatSpace)),
                   (select (seteq $address, -1), 0, (add (zext $address), !shl(pair[1], 32)))>;
  def : Definition<(i32 (addrspacecast i64:$address, FlatSpace, pair[0])), (select (seteq $address, 0), -1, (lo $address))>;
}
foreach from = WideSpaces in foreach to = WideSpaces in def : Definition<(addrspacecast $address, from, to), (same $address)>;
