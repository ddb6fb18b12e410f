// GFX12.5 copies a tile of a tensor between memory and the local data share, as a descriptor in scalar registers says.

// The layout is an image instruction's, with scalar registers for addresses and constants in most of its other fields.
def TENSOR_gfx12 : MemoryFormat<"TENSOR", 96, Column12> {
  bits<8> group0;  bits<8> group1;  bits<8> group2;  bits<8> group3;

  let Inst<6-0>   = 1;
  let Inst<7>     = nv;
  let Inst<13-8>  = 0;
  let Inst<21-14> = opcode;
  let Inst<25-22> = 1;
  let Inst<31-26> = 0x34;
  let Inst<49-32> = 0;
  let Inst<54-50> = policy;
  let Inst<63-55> = 0xf8;
  let Inst<95-64> = {group3, group2, group1, group0};
  let Defaults = !con(NoPolicy, (ins NULL_GFX11.HWEncoding:$group2, NULL_GFX11.HWEncoding:$group3));
  let FormatEffects = [UpdatesMemory];  // The whole wave copies, whatever exec holds.
}

// Two groups of registers describe up to two dimensions, and four describe five.
class TensorCopy<dag groups, Operand policy, string recordSuffix = "">
    : MemoryVariant<MemorySignature<(outs), !con((ins SBase128:$group0, SBase256:$group1), groups),
                                    (ins policy:$policy, NonVolatile:$nv)>, [TENSOR_gfx12], recordSuffix = recordSuffix>;
class TENSOR<Operand policy, int opcode>
    : MemoryRow<TensorCopy<(ins SBase128:$group2, SBase128:$group3), policy>, [TensorCopy<(ins), policy, "_D2">],
                OnGFX12<opcode>.Opcodes, From<GFX12_5>>;

def TENSOR_LOAD_TO_LDS    : TENSOR<VectorLoadPolicy, 0xc4>;
def TENSOR_STORE_FROM_LDS : TENSOR<StorePolicy,      0xc5>;

// These save the copies that are under way, and stop them. They are laid out as instructions for global memory.
def SavedAt     : Segment<GlobalFormats, (ins), (ins SBase64:$saddr), (ins SegmentOffset:$offset)>;
def TensorState : Transfer<0, 0, StorePolicy>;
def TENSOR_SAVE : Flat<SavedAt,     TensorState, [____, ____, ____, ____, ____, 0x6e], From<GFX12_5>>, Does<[WritesMemory]>;
def TENSOR_STOP : Flat<GlobalCache, TensorState, [____, ____, ____, ____, ____, 0x6f], From<GFX12_5>>, Does<[WritesMemory]>;
