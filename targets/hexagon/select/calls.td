// The registers, the frame and the calling convention.

let RunSyntax = "$last:$first" in {
  def Scalars    : RegisterBank<"r", 32> { let HoldsBooleans = true; }
  def Vectors    : RegisterBank<"v", 1024> { let Types = VectorTypes; }
  let HoldsOnlyTypes = true in {
    def Conditions : RegisterBank<"p", 8> { let Types = [i1]; }  // Only the lowest bit counts.
    def Masks      : RegisterBank<"q", 128> { let Types = MaskTypes; }  // A bit for each byte, so a lane may have several.
    def Modifiers  : RegisterBank<"m", 32>;
  }
}
def Gathered : FlagBank<["vtmp"]>;
def : BankSize<Vectors, 512>, Requires<[Length64]>;
def : BankSize<Masks, 64>, Requires<[Length64]>;

def : Move<Scalars, Scalars, i32, (A2_tfr $value)>;
def : Move<Scalars, Conditions, i1, (S2_tstbit_i $value, 0)>;
def : Move<Conditions, Scalars, i1, (C2_muxii $value, 1, 0)>;
def : Move<Conditions, Conditions, i8, (C2_or $value, $value)>;
def : Move<Scalars, Modifiers, i32, (A2_tfrrcr $value)>;

// Only spills make these. finish.ts gives the number a register.
def spilled_mask : ValueType<"spilled_mask">;
def : Move<Masks, Vectors, spilled_mask, (V6_vandqrt $value, -1)>;
def : Move<Vectors, Masks, spilled_mask, (V6_vandvrt $value, -1)>;

def Spare : FixedRegister<Scalars, 28>;
def Sp    : FixedRegister<Scalars, 29>;
def Fp    : FixedRegister<Scalars, 30>;
def Lr    : FixedRegister<Scalars, 31>;

class SpillThrough<RegisterBank bank, ValueType type, RegisterBank through, ValueType movedAs> : Spill<bank, type> {
  let Through = through;
  let MovedAs = movedAs;
}

class InPairs<int count> : Passing<Scalars, !range(count), ["scalar", "wide"]> { let Aligned = true; let PieceBits = 64; }
class InWords<int count> : Passing<Scalars, !range(count), ["scalar"]>;
class Packed<RegisterBank bank, int count, list<ValueType> types, int piece>
    : Passing<bank, !range(count), !foreach(type, types, type.TypeName)> {
  let Aligned = true;
  let PieceBits = piece;
  let FillsGaps = !eq(bank, Vectors);
}
class PackedFloats<int count, list<int> sizes, int piece>
    : Packed<Vectors, count, !listflatten(!foreach(size, sizes, FloatVectors<size>.all)), piece>, Requires<[V68]>;

foreach bytes = [64, 128] in let Predicates = Mode<bytes>.only in {
  defvar vector = Lanes<bytes, "b">.vector;
  def : Move<Vectors, Vectors, vector, (V6_vassign $value)>;
  def : Move<Masks, Masks, Lanes<bytes, "b">.mask, (V6_pred_or $value, $value)>;

  def : Frame<Sp, 8, [Spill<Scalars, i32>, Spill<Vectors, vector>,
                      SpillThrough<Conditions, i32, Scalars, i1>, SpillThrough<Masks, vector, Vectors, spilled_mask>]> {
    let ReturnAddress = [Lr];
    let Temporary = Spare;
    let FramePointer = Fp;
    let LinkSize = 8;
  }

  // Less than half a vector is passed in scalar registers.
  defvar short = !listflatten(!foreach(size, [4, 8, 16, 32], !if(!lt(size, !div(bytes, 2)), IntegerVectors<size>.all, [])));
  defvar single = IntegerVectors<!div(bytes, 2)>.all # IntegerVectors<bytes>.all;
  defvar double = IntegerVectors<!mul(bytes, 2)>.all;
  defvar longer = IntegerVectors<!mul(bytes, 4)>.all # IntegerVectors<!mul(bytes, 8)>.all;
  defvar sizes = [!div(bytes, 2), bytes, !mul(bytes, 2), !mul(bytes, 4), !mul(bytes, 8)];
  defvar pair = !mul(bytes, 16);
  def : CallingConv<"ccc",
    [InPairs<6>, InWords<6>, Packed<Scalars, 6, short, 64>, Packed<Vectors, 16, single # double # longer, pair>,
     PackedFloats<16, sizes, pair>],
    [InPairs<2>, InWords<2>, Packed<Scalars, 2, short, 64>, Packed<Vectors, 1, single, pair>, Packed<Vectors, 2, double, pair>,
     PackedFloats<1, sizes[0, 1], pair>, PackedFloats<2, [sizes[2]], pair>],
    [Passing<Scalars, !range(16)>, Passing<Conditions, !range(4)>, Passing<Vectors, !range(32)>,
     Passing<Masks, !range(4)>, Passing<Modifiers, !range(2)>]> {
    // The frame has them from the top down, so that in this order each pair is saved by one store.
    let Preserved = [Passing<Scalars, !foreach(n, !range(16, 28), !xor(n, 1))>];
    let OtherNames = ["fastcc"];
    let StackSlot = 4;
    let LeastCopy = 8;
    let VaListSize = 12;
    let VariadicSystem = "musl";
    let AlignmentLog2 = 4;
  }
}

def : Expand<(va_start $list, i32:$saved, $stack, $next),
             (sequence (store $saved, (i32 $list), 0, 4), (store $stack, (add $list, 4), 0, 4), (store $next, (add $list, 8), 0, 4))>;

def : Pat<(enter_frame (i32 imm:$size)), (S2_allocframe_std $size)>;
def : Pat<(leave_frame), (L2_deallocframe_std)>;
