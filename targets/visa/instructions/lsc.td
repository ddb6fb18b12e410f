// Messages to the load-store cache, as in: lsc_load.ugm.ca.ca (M1, 16) V1:d32x4 flat[V2+0x40]:a64

def UntypedUnit : Suffixes<"a unit (.ugm, .ugml or .slm)", 8, ["ugm", "ugml", "", "slm"]>;

// A byte each for L1 and L3. One policy alone is L1's.
defvar Policies = [".df", ".uc", ".ca", ".wb", ".wt", ".st", ".ri"];
class PolicyPair<int l1, int l3> : Name<!strconcat(Policies[l1], Policies[l3]), !or(l1, !shl(l3, 8))> {
  let AltNames = !if(l3, [], [Policies[l1]]);
}
def Caching : Optional<Names<!listflatten(!foreach(l1, !range(7), !foreach(l3, !range(7), PolicyPair<l1, l3>)))>>,
    Sized<16> {
  let Description = "caching such as .ca.uc";
}

// Data: a byte each for the element's size, the order (2 is transposed), the vector's length, and the channels.

defvar DataSizes = ["", "8", "16", "32", "64", "8c32", "16c32", "16c32h"];
defvar Lengths = ["", "", "x2", "x3", "x4", "x8", "x16", "x32", "x64"];
class ShapeBits<int size, int order, int length, int channels = 0> {
  int Value = !or(size, !shl(order, 8), !shl(length, 16), !shl(channels, 24));
}
class DataName<int size, string rest, int order, int length, int channels>
    : Name<!strconcat("d", DataSizes[size], rest), ShapeBits<size, order, length, channels>.Value> {
  let AltNames = [!strconcat("u", DataSizes[size], rest)];
}
def VectorShape : Names<!listflatten(!foreach(size, !range(1, 8), !listconcat(
    !foreach(n, !range(1, 9), DataName<size, Lengths[n], 1, n, 0>),
    !foreach(n, !range(1, 9), DataName<size, Lengths[n] # "t", 2, n, 0>),
    [DataName<size, "x1", 1, 1, 0>, DataName<size, "x1t", 2, 1, 0>])))>, Sized<32> {
  let Description = "a shape such as d32, d32x4 or d64x8t";
}
def QuadShape : Names<!listflatten(!foreach(size, !range(1, 8),
    !foreach(n, !range(1, 16), DataName<size, "." # Letters<["x", "y", "z", "w"], n>.Word, 1, 0, n>)))>, Sized<32> {
  let Description = "a shape such as d32.xyzw";
}

def PayloadOffset : Modifier<".", U16>, Sized<16>;
def Payload : ByteRecord<"$variable$offset", (ascend GeneralName:$variable, PayloadOffset:$offset)>;
defvar NoPayload = (fixed 0, 48);

// Addresses

defvar WordHead = (ascend ImmediateTag, Unmodified, 0);
def Word : ByteRecord<"$value", (ascend WordHead, Descriptor:$value)>;
def Scalar : ByteRecord<"$variable($row,$column)", (ascend GeneralTag, Unmodified, Element, ScalarRegion)> {
  let AsmAliases = ["$variable.$column", "$variable"];
}
def ScalarOrWord : ByteChoice<[Word, Scalar]>;

// The model's byte comes early in an instruction, and its surface later.
class Stateless<int model, string name> : ByteRecord<name, (ascend model, WordHead, (fixed 0, 32))>;
class Stateful<int model, string name> : ByteRecord<name # "($surface)", (ascend model, ScalarOrWord:$surface)>;
def Flat : Stateless<1, "flat"> { let AsmAliases = [""]; }
def SurfaceModel : ByteChoice<[Stateful<2, "bss">, Stateful<3, "ss">, Stateful<4, "bti">]>;
def AddressModel : ByteChoice<[SurfaceModel, Stateless<5, "arg">, Flat]>;

def AddressSize : Words<"an address size (a16, a32 or a64)", 8, ["", "a16", "a32", "a64"]>;
def Forward : Unsigned<31> { let Hex = true; }
def Backward : Signed<32> { let Hex = true; let Max = -1; }
def Displacement : Optional<OneOf<[Wrapped<"+$value", Forward>, Backward]>>, Sized<32>;
def AddressScale : Optional<Wrapped<"$value*", U16>, 1>, Sized<16>;

// A pitch that is left out is the size of one lane's data: a vector, or one element if it is transposed.
defvar ElementBytes = [0, 1, 2, 4, 8, 4, 4, 4];
defvar ElementCounts = [0, 1, 2, 3, 4, 8, 16, 32, 64];
class DefaultPitch<int shape, int bytes> : ContainerFact<"pitches">, Requires<[XeHPG]> {
  int Shape = shape;
  int Bytes = bytes;
}
foreach size = !range(1, 8) in
  foreach length = !range(1, 9) in {
    def : DefaultPitch<ShapeBits<size, 1, length>.Value, !mul(ElementBytes[size], ElementCounts[length])>;
    def : DefaultPitch<ShapeBits<size, 2, length>.Value, ElementBytes[size]>;
  }
def WordPitch : ByteRecord<", $value", (ascend WordHead, Descriptor:$value)> { let AsmAliases = [""]; }
def Pitch : ByteChoice<[ByteRecord<", $value", (ascend Scalar:$value)>, WordPitch]>;

// Untyped messages

defvar Where = "$model[$scale$address$displacement]:$addressSize";
defvar WhereStrided = "$model[$scale$address$displacement$pitch]:$addressSize";
class Untyped<int op, string name, string operands, Operand shape, dag payloads>
    : Op<"$pred " # name # "$unit$caching $exec " # operands,
         (ascend 0x89, op, Head, UntypedUnit:$unit, Caching:$caching, (first $model), AddressScale:$scale,
                 Displacement:$displacement, AddressSize:$addressSize, shape:$shape, AddressModel:$model, payloads)>;

class LscLoad<int op, string name, Operand shape = VectorShape>
    : Untyped<op, name, !strconcat("$dst:$shape ", Where), shape,
              (ascend Payload:$dst, Payload:$address, NoPayload, NoPayload)>, Does<[LoadsDst]>;
class LscStore<int op, string name, Operand shape = VectorShape>
    : Untyped<op, name, Where # " $src:$shape", shape, (ascend NoPayload, Payload:$address, Payload:$src, NoPayload)>,
      Does<[WritesMemory]>;
class Strided<int op, string name, string operands, dag payloads> : Untyped<op, name, operands, VectorShape, payloads> {
  let Check = ByteHook<"../checks.ts", "fillPitch">;
}

// Two-dimensional blocks: blocks x width x height, then whether they are transposed and whether packed for dpas.

def BlockData : Words<"a size such as d16", 8, !foreach(size, DataSizes, !if(!empty(size), "", "d" # size))>;
class BlockShapeOf<string count, dag countField, string order, int transposed, int packed>
    : ByteRecord<"$size." # count # "${width}x${height}" # order,
                 (ascend BlockData:$size, transposed, countField, U16:$width, U16:$height, packed)>;
class BlockShapes<string order, int transposed, int packed>
    : ByteChoice<[BlockShapeOf<"", (ascend 1), order, transposed, packed>,
                  BlockShapeOf<"${blocks}x", (ascend U8:$blocks), order, transposed, packed>]>;
def BlockShape : ByteChoice<[BlockShapes<"nn", 1, 0>, BlockShapes<"nt", 1, 1>, BlockShapes<"tn", 2, 0>,
                             BlockShapes<"tt", 2, 1>]>;
def BlockPlace : ByteRecord<"flat[$base,$width,$height,$pitch,$x,$y]",
    (ascend Scalar:$base, ScalarOrWord:$width, ScalarOrWord:$height, ScalarOrWord:$pitch, ScalarOrWord:$x,
            ScalarOrWord:$y)>;
class Block2D<int op, string name, string operands, dag payloads>
    : Op<"$pred " # name # "$unit$caching $exec " # operands,
         (ascend 0x89, op, Head, UntypedUnit:$unit, Caching:$caching, BlockShape:$shape, payloads)>;

// Typed messages, with one to four coordinates

class NoPayloads<int count> { dag Fields = !dag(ascend, !listsplat(NoPayload, count), ?); }
class Texel<list<string> names> : ByteRecord<"[" # !interleave(!foreach(name, names, "$" # name), ",") # "]",
    (ascend !dag(ascend, !listsplat(Payload, !size(names)), names), NoPayloads<!sub(4, !size(names))>.Fields)>;
def Texels : ByteChoice<[Texel<["u"]>, Texel<["u", "v"]>, Texel<["u", "v", "r"]>, Texel<["u", "v", "r", "lod"]>]>;
defvar WhichTexel = "$model$texel:$addressSize";
class LscTyped<int op, string name, string operands, Operand shape, dag payloads>
    : Op<"$pred " # name # ".tgm$caching $exec " # operands,
         (ascend 0x8a, op, Head, Caching:$caching, (first $model), AddressSize:$addressSize, shape:$shape,
                 SurfaceModel:$model, payloads)>;

multiclass LscAtomic<int op, string name> {
  def "" : Untyped<op, "lsc_atomic_" # name, !strconcat("$dst:$shape ", Where, " $src1 $src2"), VectorShape,
                   (ascend Payload:$dst, Payload:$address, Payload:$src1, Payload:$src2)>, Does<[Atomically]>;
  def _TYPED : LscTyped<op, "lsc_atomic_" # name, !strconcat("$dst:$shape ", WhichTexel, " $src1 $src2"), VectorShape,
                        (ascend Payload:$dst, Texels:$texel, Payload:$src1, Payload:$src2)>, Does<[Atomically]>;
}

def FenceUnit : Suffixes<"a unit (.ugm, .ugml, .tgm or .slm)", 8, ["ugm", "ugml", "tgm", "slm"]>;
def FenceAction : Suffixes<"an action such as .none or .evict", 8,
                           ["none", "evict", "invalidate", "discard", "clean", "flushl3", "type6"]>;
def FenceScope : Suffixes<"a scope such as .group or .gpu", 8,
                          ["group", "local", "tile", "gpu", "gpus", "sysrel", "sysacq"]>;

let Family = "LSC", Predicates = [XeHPG] in {
  def LSC_LOAD               : LscLoad<0x00, "lsc_load">;
  def LSC_LOAD_QUAD          : LscLoad<0x02, "lsc_load_quad", QuadShape>;
  def LSC_LOAD_STATUS        : LscLoad<0x1b, "lsc_load_status">;
  def LSC_STORE              : LscStore<0x04, "lsc_store">;
  def LSC_STORE_QUAD         : LscStore<0x06, "lsc_store_quad", QuadShape>;
  def LSC_STORE_UNCOMPRESSED : LscStore<0x1c, "lsc_store_uncompressed">;
  def LSC_CCS_UPDATE         : LscStore<0x1d, "lsc_ccs_update">;

  def LSC_LOAD_STRIDED  : Strided<0x01, "lsc_load_strided", !strconcat("$dst:$shape ", WhereStrided),
                                  (ascend Payload:$dst, Payload:$address, Pitch:$pitch, NoPayload)>, Does<[LoadsDst]>;
  def LSC_STORE_STRIDED : Strided<0x05, "lsc_store_strided", WhereStrided # " $src:$shape",
                                  (ascend NoPayload, Payload:$address, Pitch:$pitch, Payload:$src)>,
                          Does<[WritesMemory]>;

  def LSC_LOAD_TYPED  : LscTyped<0x02, "lsc_load_quad", !strconcat("$dst:$shape ", WhichTexel), QuadShape,
                                 (ascend Payload:$dst, Texels:$texel, NoPayload, NoPayload)>, Does<[LoadsDst]>;
  def LSC_STORE_TYPED : LscTyped<0x06, "lsc_store_quad", WhichTexel # " $src:$shape", QuadShape,
                                 (ascend NoPayload, Texels:$texel, Payload:$src, NoPayload)>, Does<[WritesMemory]>;
  def LSC_READ_STATE  : Op<"$pred lsc_read_state_info.tgm $dst $model",  // Default caching, a32 and d32.
                           (ascend 0x8a, 0x1e, OneLane, Predication:$pred, (fixed 0, 16), (first $model), 2,
                                   (fixed ShapeBits<3, 1, 1>.Value, 32), SurfaceModel:$model, Payload:$dst,
                                   NoPayloads<6>.Fields)>, Does<[SetsDst]>;

  defm LSC_IINC         : LscAtomic<0x08, "iinc">;
  defm LSC_IDEC         : LscAtomic<0x09, "idec">;
  defm LSC_ATOMIC_LOAD  : LscAtomic<0x0a, "load">;
  defm LSC_ATOMIC_STORE : LscAtomic<0x0b, "store">;
  defm LSC_IADD         : LscAtomic<0x0c, "iadd">;
  defm LSC_ISUB         : LscAtomic<0x0d, "isub">;
  defm LSC_SMIN         : LscAtomic<0x0e, "smin">;
  defm LSC_SMAX         : LscAtomic<0x0f, "smax">;
  defm LSC_UMIN         : LscAtomic<0x10, "umin">;
  defm LSC_UMAX         : LscAtomic<0x11, "umax">;
  defm LSC_ICAS         : LscAtomic<0x12, "icas">;
  defm LSC_FADD         : LscAtomic<0x13, "fadd">;
  defm LSC_FSUB         : LscAtomic<0x14, "fsub">;
  defm LSC_FMIN         : LscAtomic<0x15, "fmin">;
  defm LSC_FMAX         : LscAtomic<0x16, "fmax">;
  defm LSC_FCAS         : LscAtomic<0x17, "fcas">;
  defm LSC_AND          : LscAtomic<0x18, "and">;
  defm LSC_OR           : LscAtomic<0x19, "or">;
  defm LSC_XOR          : LscAtomic<0x1a, "xor">;

  def LSC_FENCE : Op<"lsc_fence$unit$action$scope",
                     (ascend 0x8b, OneLane, NoPredicate, FenceUnit:$unit, FenceAction:$action, FenceScope:$scope)>;
}

let Family = "LSC", Predicates = [XeHPC] in {
  def LSC_LOAD_BLOCK2D  : Block2D<0x03, "lsc_load_block2d", "$dst:$shape $place",
                                  (ascend Payload:$dst, BlockPlace:$place, NoPayload)>, Does<[LoadsDst]>;
  def LSC_STORE_BLOCK2D : Block2D<0x07, "lsc_store_block2d", "$place $src:$shape",
                                  (ascend NoPayload, BlockPlace:$place, Payload:$src)>, Does<[WritesMemory]>;
}
