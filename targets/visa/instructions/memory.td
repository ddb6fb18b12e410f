// Messages to surfaces and to shared virtual memory, and raw sends.

def Channels : Suffixes<"channels such as .R or .RGBA", 4,
                        !foreach(n, !range(16), Letters<["R", "G", "B", "A"], n>.Word)>;
defvar ChannelByte = (ascend Channels:$channels, 0b0000);

def Owords : Words<"a count of owords (1, 2, 4, 8 or 16)", 3, ["1", "2", "4", "8", "16"]>;
def Blocks : Suffixes<"a count of blocks (.1, .2, .4 or .8)", 8, ["1", "2", "4", "8"]>;
def Modified : Switch<".mod", 8>;

def AtomicOperation : Suffixes<"an operation such as .add", 5,
    ["add", "sub", "inc", "dec", "min", "max", "xchg", "cmpxchg", "and", "or", "xor", "minsint", "maxsint", "", "", "",
     "fmax", "fmin", "fcmpwr", "fadd", "fsub"]>;
def AtomicWidth : MaybeWords<"'.16' or '.64'", 3, [".32", ".16", ".64"]>;
defvar SurfaceAtomic = (ascend AtomicOperation:$operation, Switch<".16", 3>:$width, Head, Surface:$surface);

class OwordLoad<int op, string name> : Op<name # "$modified ($size) $surface $offset $data",
    (ascend op, Owords:$size, 0b00000, Modified:$modified, Surface:$surface, Source:$offset, Raw:$data)>,
      Does<[LoadsData]>;

def ElementSize : Suffixes<"an element's size (.1, .2 or .4)", 8, ["1", "2", "4"]>;
def ScatterLanes : Words<"an execution size (1, 8 or 16)", 4, ["8", "16", "1"]>;
defvar Scattered = (ascend Surface:$surface, Source:$base, Raw:$offsets, Raw:$data);

class ScaledBytes<int op, string name> : Op<"$pred " # name # "$blocks $exec $surface $base $offsets $data",
    (ascend op, Head, 0, Blocks:$blocks, (fixed 0, 16), Scattered)>;
class ScaledChannels<int op, string name> : Op<"$pred " # name # "$channels $exec $surface $base $offsets $data",
    (ascend op, Head, ChannelByte, (fixed 0, 16), Scattered)>;
class Qwords<int op, string name> : Op<"$pred " # name # "$blocks $exec $surface $offsets $data",
    (ascend op, Head, Blocks:$blocks, Surface:$surface, Raw:$offsets, Raw:$data)>, Requires<[XeHPG]>;

defvar Coordinates = (ascend Raw:$u, Raw:$v, Raw:$r, Raw:$lod);
class Typed<int op, string name> : Op<"$pred " # name # "$channels $exec $surface $u $v $r $lod $data",
    (ascend op, Head, ChannelByte, Surface:$surface, Coordinates, Raw:$data)>;

let Family = "Surface" in {
  def OWORD_LD           : OwordLoad<0x35, "oword_ld">;
  def OWORD_LD_UNALIGNED : OwordLoad<0x3c, "oword_ld_unaligned">;
  def OWORD_ST : Op<"oword_st ($size) $surface $offset $data",
                    (ascend 0x36, Owords:$size, 0b00000, Surface:$surface, Source:$offset, Raw:$data)>,
                 Does<[WritesMemory]>;
  def GATHER   : Op<"gather$size ($mask, $lanes)$modified $surface $base $offsets $data",
                    (ascend 0x39, ElementSize:$size, Modified:$modified, ScatterLanes:$lanes, Mask:$mask, Scattered)>,
                 Does<[LoadsData]>;
  def SCATTER  : Op<"scatter$size ($mask, $lanes) $surface $base $offsets $data",
                    (ascend 0x3a, ElementSize:$size, ScatterLanes:$lanes, Mask:$mask, Scattered)>,
                 Does<[WritesMemory]>;
  def GATHER_SCALED   : ScaledBytes<0x78, "gather_scaled">, Does<[LoadsData]>;
  def SCATTER_SCALED  : ScaledBytes<0x79, "scatter_scaled">, Does<[WritesMemory]>;
  def GATHER4_SCALED  : ScaledChannels<0x74, "gather4_scaled">, Does<[LoadsData]>;
  def SCATTER4_SCALED : ScaledChannels<0x75, "scatter4_scaled">, Does<[WritesMemory]>;
  def GATHER4_TYPED   : Typed<0x4b, "gather4_typed">, Does<[LoadsData]>;
  def SCATTER4_TYPED  : Typed<0x4c, "scatter4_typed">, Does<[WritesMemory]>;
  def QW_GATHER       : Qwords<0x86, "qw_gather">, Does<[LoadsData]>;
  def QW_SCATTER      : Qwords<0x87, "qw_scatter">, Does<[WritesMemory]>;
  def DWORD_ATOMIC : Op<"$pred dword_atomic$operation$width $exec $surface $offsets $src0 $src1 $dst",
                        (ascend 0x7d, SurfaceAtomic, Raw:$offsets, Raw:$src0, Raw:$src1, Raw:$dst)>,
                     Does<[Atomically]>;
  def TYPED_ATOMIC : Op<"$pred typed_atomic$operation$width $exec $surface $u $v $r $lod $src0 $src1 $dst",
                        (ascend 0x73, SurfaceAtomic, Coordinates, Raw:$src0, Raw:$src1, Raw:$dst)>,
                     Does<[Atomically]>;
}

def BlockSize : Suffixes<"a block's size (.1, .4 or .8)", 8, ["1", "4", "8"]>;
class SvmBlock<int op, string name> : Op<name # "$unaligned ($size) $address $data",
    (ascend 0x4e, op, Owords:$size, Switch<".unaligned", 5>:$unaligned, Source:$address, Raw:$data)>;
class SvmScattered<int op, string name> : Op<"$pred " # name # "$size$blocks $exec $addresses $data",
    (ascend 0x4e, op, Head, BlockSize:$size, Blocks:$blocks, Raw:$addresses, Raw:$data)>;
class SvmChannels<int op, string name> : Op<"$pred " # name # "$channels $exec $base $offsets $data",
    (ascend 0x4e, op, Head, ChannelByte, (fixed 0, 16), Source:$base, Raw:$offsets, Raw:$data)>;

let Family = "SVM" in {
  def SVM_BLOCK_LD : SvmBlock<1, "svm_block_ld">, Does<[LoadsData]>;
  def SVM_BLOCK_ST : SvmBlock<2, "svm_block_st">, Does<[WritesMemory]>;
  def SVM_GATHER   : SvmScattered<3, "svm_gather">, Does<[LoadsData]>;
  def SVM_SCATTER  : SvmScattered<4, "svm_scatter">, Does<[WritesMemory]>;
  def SVM_ATOMIC   : Op<"$pred svm_atomic$operation$width $exec $addresses $dst $src0 $src1",
                        (ascend 0x4e, 5, Head, AtomicOperation:$operation, AtomicWidth:$width, Raw:$addresses,
                                Raw:$src0, Raw:$src1, Raw:$dst)>, Does<[Atomically]>;
  def SVM_GATHER4  : SvmChannels<6, "svm_gather4scaled">, Does<[LoadsData]>;
  def SVM_SCATTER4 : SvmChannels<7, "svm_scatter4scaled">, Does<[WritesMemory]>;
}

// Bit 0 of `mode` makes a send conditional, and bit 1 ends the thread. Sizes are in registers.
// Only its descriptor says what a send does, so it counts as both a load and a store.
class Send<string name, int mode> : Op<"$pred " # name # " $exec $extended $srcSize $dstSize $descriptor $src $dst",
    (ascend 0x5d, mode, Head, Descriptor:$extended, U8:$srcSize, U8:$dstSize, DirectSource:$descriptor, Raw:$src,
            Raw:$dst)>, Does<[LoadsDst, WritesMemory]>;

defvar SplitText = ".$src0Size.$src1Size.$dstSize $exec $extended $descriptor $src0 $src1 $dst";
class SplitSend<string name, int mode> : Op<!strconcat("$pred ", name, ".$function", SplitText),
    (ascend 0x7a, mode, Head, U8:$src0Size, U8:$src1Size, U8:$dstSize, U8:$function, DirectSource:$extended,
            DirectSource:$descriptor, Raw:$src0, Raw:$src1, Raw:$dst)> {
  let Effects = [LoadsDst, WritesMemory];
}

// Intel's parser reads these without the number of the shared function, so that text is read too.
class ConditionalSplitSend<string name, int mode> : SplitSend<name, mode> {
  let AsmAliases = [!strconcat("$pred ", name, SplitText)];
}

let Family = "Raw send" in {
  def RAW_SEND       : Send<"raw_send", 0>;
  def RAW_SENDC      : Send<"raw_sendc", 1>;
  def RAW_SENDS      : SplitSend<"raw_sends", 0>;
  def RAW_SENDSC     : ConditionalSplitSend<"raw_sendsc", 1>;
  def RAW_SENDS_EOT  : SplitSend<"raw_sends_eot", 2>, Does<[Halts, IfPredicated]>;
  def RAW_SENDSC_EOT : ConditionalSplitSend<"raw_sendsc_eot", 3>, Does<[Halts, IfPredicated]>;
}
