// Scalar memory instructions. smem-formats.td has their layouts, and smem-forms.td what a row stands for.

// Loads.
//                                                     GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_LOAD_DWORD           : Load<Address, SData32,  [0x00, 0x00, 0x00, 0x00, 0x00, 0x00]>;
defm S_LOAD_DWORDX2         : Load<Address, SData64,  [0x01, 0x01, 0x01, 0x01, 0x01, 0x01]>;
defm S_LOAD_B96             : Load<Address, SData96,  [____, ____, ____, ____, ____, 0x05]>;
defm S_LOAD_DWORDX4         : Load<Address, SData128, [0x02, 0x02, 0x02, 0x02, 0x02, 0x02]>;
defm S_LOAD_DWORDX8         : Load<Address, SData256, [0x03, 0x03, 0x03, 0x03, 0x03, 0x03]>;
defm S_LOAD_DWORDX16        : Load<Address, SData512, [0x04, 0x04, 0x04, 0x04, 0x04, 0x04]>;
defm S_LOAD_I8              : Load<Address, SData32,  [____, ____, ____, ____, ____, 0x08]>;
defm S_LOAD_U8              : Load<Address, SData32,  [____, ____, ____, ____, ____, 0x09]>;
defm S_LOAD_I16             : Load<Address, SData32,  [____, ____, ____, ____, ____, 0x0a]>;
defm S_LOAD_U16             : Load<Address, SData32,  [____, ____, ____, ____, ____, 0x0b]>;
defm S_BUFFER_LOAD_DWORD    : Load<Buffer, SData32,   [0x08, 0x08, 0x08, 0x08, 0x08, 0x10]>;
defm S_BUFFER_LOAD_DWORDX2  : Load<Buffer, SData64,   [0x09, 0x09, 0x09, 0x09, 0x09, 0x11]>;
defm S_BUFFER_LOAD_B96      : Load<Buffer, SData96,   [____, ____, ____, ____, ____, 0x15]>;
defm S_BUFFER_LOAD_DWORDX4  : Load<Buffer, SData128,  [0x0a, 0x0a, 0x0a, 0x0a, 0x0a, 0x12]>;
defm S_BUFFER_LOAD_DWORDX8  : Load<Buffer, SData256,  [0x0b, 0x0b, 0x0b, 0x0b, 0x0b, 0x13]>;
defm S_BUFFER_LOAD_DWORDX16 : Load<Buffer, SData512,  [0x0c, 0x0c, 0x0c, 0x0c, 0x0c, 0x14]>;
defm S_BUFFER_LOAD_I8       : Load<Buffer, SData32,   [____, ____, ____, ____, ____, 0x18]>;
defm S_BUFFER_LOAD_U8       : Load<Buffer, SData32,   [____, ____, ____, ____, ____, 0x19]>;
defm S_BUFFER_LOAD_I16      : Load<Buffer, SData32,   [____, ____, ____, ____, ____, 0x1a]>;
defm S_BUFFER_LOAD_U16      : Load<Buffer, SData32,   [____, ____, ____, ____, ____, 0x1b]>;

// Stores, and the wave's scratch memory. GFX10.3 has neither these nor atomics.
//                                                       GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_STORE_DWORD           : Store<Address, SData32,  [____, 0x10, 0x10, 0x10, ____, ____]>;
defm S_STORE_DWORDX2         : Store<Address, SData64,  [____, 0x11, 0x11, 0x11, ____, ____]>;
defm S_STORE_DWORDX4         : Store<Address, SData128, [____, 0x12, 0x12, 0x12, ____, ____]>;
defm S_BUFFER_STORE_DWORD    : Store<Buffer, SData32,   [____, 0x18, 0x18, 0x18, ____, ____]>;
defm S_BUFFER_STORE_DWORDX2  : Store<Buffer, SData64,   [____, 0x19, 0x19, 0x19, ____, ____]>;
defm S_BUFFER_STORE_DWORDX4  : Store<Buffer, SData128,  [____, 0x1a, 0x1a, 0x1a, ____, ____]>;
defm S_SCRATCH_LOAD_DWORD    : Load<Address, SData32,   [____, ____, 0x05, 0x05, ____, ____], Before<GFX10_3>>, Does<[UsesFlatScratch]>;
defm S_SCRATCH_LOAD_DWORDX2  : Load<Address, SData64,   [____, ____, 0x06, 0x06, ____, ____], Before<GFX10_3>>, Does<[UsesFlatScratch]>;
defm S_SCRATCH_LOAD_DWORDX4  : Load<Address, SData128,  [____, ____, 0x07, 0x07, ____, ____], Before<GFX10_3>>, Does<[UsesFlatScratch]>;
defm S_SCRATCH_STORE_DWORD   : Store<Address, SData32,  [____, ____, 0x15, 0x15, ____, ____]>, Does<[UsesFlatScratch]>;
defm S_SCRATCH_STORE_DWORDX2 : Store<Address, SData64,  [____, ____, 0x16, 0x16, ____, ____]>, Does<[UsesFlatScratch]>;
defm S_SCRATCH_STORE_DWORDX4 : Store<Address, SData128, [____, ____, 0x17, 0x17, ____, ____]>, Does<[UsesFlatScratch]>;

// Atomics on a buffer. With glc, the data registers receive the old value.
//                                                          GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_BUFFER_ATOMIC_SWAP       : Atomic<Buffer, SData32,  [____, ____, 0x40, 0x40, ____, ____]>;
defm S_BUFFER_ATOMIC_CMPSWAP    : Atomic<Buffer, SData64,  [____, ____, 0x41, 0x41, ____, ____]>;
defm S_BUFFER_ATOMIC_ADD        : Atomic<Buffer, SData32,  [____, ____, 0x42, 0x42, ____, ____]>;
defm S_BUFFER_ATOMIC_SUB        : Atomic<Buffer, SData32,  [____, ____, 0x43, 0x43, ____, ____]>;
defm S_BUFFER_ATOMIC_SMIN       : Atomic<Buffer, SData32,  [____, ____, 0x44, 0x44, ____, ____]>;
defm S_BUFFER_ATOMIC_UMIN       : Atomic<Buffer, SData32,  [____, ____, 0x45, 0x45, ____, ____]>;
defm S_BUFFER_ATOMIC_SMAX       : Atomic<Buffer, SData32,  [____, ____, 0x46, 0x46, ____, ____]>;
defm S_BUFFER_ATOMIC_UMAX       : Atomic<Buffer, SData32,  [____, ____, 0x47, 0x47, ____, ____]>;
defm S_BUFFER_ATOMIC_AND        : Atomic<Buffer, SData32,  [____, ____, 0x48, 0x48, ____, ____]>;
defm S_BUFFER_ATOMIC_OR         : Atomic<Buffer, SData32,  [____, ____, 0x49, 0x49, ____, ____]>;
defm S_BUFFER_ATOMIC_XOR        : Atomic<Buffer, SData32,  [____, ____, 0x4a, 0x4a, ____, ____]>;
defm S_BUFFER_ATOMIC_INC        : Atomic<Buffer, SData32,  [____, ____, 0x4b, 0x4b, ____, ____]>;
defm S_BUFFER_ATOMIC_DEC        : Atomic<Buffer, SData32,  [____, ____, 0x4c, 0x4c, ____, ____]>;
defm S_BUFFER_ATOMIC_SWAP_X2    : Atomic<Buffer, SData64,  [____, ____, 0x60, 0x60, ____, ____]>;
defm S_BUFFER_ATOMIC_CMPSWAP_X2 : Atomic<Buffer, SData128, [____, ____, 0x61, 0x61, ____, ____]>;
defm S_BUFFER_ATOMIC_ADD_X2     : Atomic<Buffer, SData64,  [____, ____, 0x62, 0x62, ____, ____]>;
defm S_BUFFER_ATOMIC_SUB_X2     : Atomic<Buffer, SData64,  [____, ____, 0x63, 0x63, ____, ____]>;
defm S_BUFFER_ATOMIC_SMIN_X2    : Atomic<Buffer, SData64,  [____, ____, 0x64, 0x64, ____, ____]>;
defm S_BUFFER_ATOMIC_UMIN_X2    : Atomic<Buffer, SData64,  [____, ____, 0x65, 0x65, ____, ____]>;
defm S_BUFFER_ATOMIC_SMAX_X2    : Atomic<Buffer, SData64,  [____, ____, 0x66, 0x66, ____, ____]>;
defm S_BUFFER_ATOMIC_UMAX_X2    : Atomic<Buffer, SData64,  [____, ____, 0x67, 0x67, ____, ____]>;
defm S_BUFFER_ATOMIC_AND_X2     : Atomic<Buffer, SData64,  [____, ____, 0x68, 0x68, ____, ____]>;
defm S_BUFFER_ATOMIC_OR_X2      : Atomic<Buffer, SData64,  [____, ____, 0x69, 0x69, ____, ____]>;
defm S_BUFFER_ATOMIC_XOR_X2     : Atomic<Buffer, SData64,  [____, ____, 0x6a, 0x6a, ____, ____]>;
defm S_BUFFER_ATOMIC_INC_X2     : Atomic<Buffer, SData64,  [____, ____, 0x6b, 0x6b, ____, ____]>;
defm S_BUFFER_ATOMIC_DEC_X2     : Atomic<Buffer, SData64,  [____, ____, 0x6c, 0x6c, ____, ____]>;

// Atomics on an address.
//                                                    GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_ATOMIC_SWAP       : Atomic<Address, SData32,  [____, ____, 0x80, 0x80, ____, ____]>;
defm S_ATOMIC_CMPSWAP    : Atomic<Address, SData64,  [____, ____, 0x81, 0x81, ____, ____]>;
defm S_ATOMIC_ADD        : Atomic<Address, SData32,  [____, ____, 0x82, 0x82, ____, ____]>;
defm S_ATOMIC_SUB        : Atomic<Address, SData32,  [____, ____, 0x83, 0x83, ____, ____]>;
defm S_ATOMIC_SMIN       : Atomic<Address, SData32,  [____, ____, 0x84, 0x84, ____, ____]>;
defm S_ATOMIC_UMIN       : Atomic<Address, SData32,  [____, ____, 0x85, 0x85, ____, ____]>;
defm S_ATOMIC_SMAX       : Atomic<Address, SData32,  [____, ____, 0x86, 0x86, ____, ____]>;
defm S_ATOMIC_UMAX       : Atomic<Address, SData32,  [____, ____, 0x87, 0x87, ____, ____]>;
defm S_ATOMIC_AND        : Atomic<Address, SData32,  [____, ____, 0x88, 0x88, ____, ____]>;
defm S_ATOMIC_OR         : Atomic<Address, SData32,  [____, ____, 0x89, 0x89, ____, ____]>;
defm S_ATOMIC_XOR        : Atomic<Address, SData32,  [____, ____, 0x8a, 0x8a, ____, ____]>;
defm S_ATOMIC_INC        : Atomic<Address, SData32,  [____, ____, 0x8b, 0x8b, ____, ____]>;
defm S_ATOMIC_DEC        : Atomic<Address, SData32,  [____, ____, 0x8c, 0x8c, ____, ____]>;
defm S_ATOMIC_SWAP_X2    : Atomic<Address, SData64,  [____, ____, 0xa0, 0xa0, ____, ____]>;
defm S_ATOMIC_CMPSWAP_X2 : Atomic<Address, SData128, [____, ____, 0xa1, 0xa1, ____, ____]>;
defm S_ATOMIC_ADD_X2     : Atomic<Address, SData64,  [____, ____, 0xa2, 0xa2, ____, ____]>;
defm S_ATOMIC_SUB_X2     : Atomic<Address, SData64,  [____, ____, 0xa3, 0xa3, ____, ____]>;
defm S_ATOMIC_SMIN_X2    : Atomic<Address, SData64,  [____, ____, 0xa4, 0xa4, ____, ____]>;
defm S_ATOMIC_UMIN_X2    : Atomic<Address, SData64,  [____, ____, 0xa5, 0xa5, ____, ____]>;
defm S_ATOMIC_SMAX_X2    : Atomic<Address, SData64,  [____, ____, 0xa6, 0xa6, ____, ____]>;
defm S_ATOMIC_UMAX_X2    : Atomic<Address, SData64,  [____, ____, 0xa7, 0xa7, ____, ____]>;
defm S_ATOMIC_AND_X2     : Atomic<Address, SData64,  [____, ____, 0xa8, 0xa8, ____, ____]>;
defm S_ATOMIC_OR_X2      : Atomic<Address, SData64,  [____, ____, 0xa9, 0xa9, ____, ____]>;
defm S_ATOMIC_XOR_X2     : Atomic<Address, SData64,  [____, ____, 0xaa, 0xaa, ____, ____]>;
defm S_ATOMIC_INC_X2     : Atomic<Address, SData64,  [____, ____, 0xab, 0xab, ____, ____]>;
defm S_ATOMIC_DEC_X2     : Atomic<Address, SData64,  [____, ____, 0xac, 0xac, ____, ____]>;

// Caches and clocks.
//                                                 GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_GL1_INV                 : SMEM<NoOperands, [____, ____, ____, 0x1f, 0x20, ____]>;
defm S_DCACHE_INV              : SMEM<NoOperands, [0x1f, 0x20, 0x20, 0x20, 0x21, 0x21]>;
defm S_DCACHE_INV_VOL          : SMEM<NoOperands, [0x1d, 0x22, 0x22, ____, ____, ____], From<GFX7>>;
defm S_DCACHE_WB               : SMEM<NoOperands, [____, 0x21, 0x21, 0x21, ____, ____], Before<GFX10_3>>;
defm S_DCACHE_WB_VOL           : SMEM<NoOperands, [____, 0x23, 0x23, ____, ____, ____]>;
defm S_DCACHE_DISCARD          : Discard<Address, [____, ____, 0x28, 0x28, ____, ____]>;
defm S_DCACHE_DISCARD_X2       : Discard<Address, [____, ____, 0x29, 0x29, ____, ____]>;
defm S_ATC_PROBE               : Probe<Address,   [____, 0x26, 0x26, 0x26, 0x22, 0x22]>;
defm S_ATC_PROBE_BUFFER        : Probe<Buffer,    [____, 0x27, 0x27, 0x27, 0x23, 0x23]>;
defm S_MEMTIME                 : SMEM<Read64,     [0x1e, 0x24, 0x24, 0x24, ____, ____]>;
defm S_MEMREALTIME             : SMEM<Read64,     [____, 0x25, 0x25, 0x25, ____, ____]>;
defm S_GET_WAVEID_IN_WORKGROUP : SMEM<Read32,     [____, ____, ____, 0x2a, ____, ____], Before<GFX10_3>>;

// Prefetches.
//                                                  GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
defm S_PREFETCH_INST        : SMEM<Prefetch,       [____, ____, ____, ____, ____, 0x24]>;
defm S_PREFETCH_INST_PC_REL : SMEM<PrefetchNear,   [____, ____, ____, ____, ____, 0x25]>;
defm S_PREFETCH_DATA        : SMEM<Prefetch,       [____, ____, ____, ____, ____, 0x26]>;
defm S_BUFFER_PREFETCH_DATA : SMEM<PrefetchBuffer, [____, ____, ____, ____, ____, 0x27]>;
defm S_PREFETCH_DATA_PC_REL : SMEM<PrefetchNear,   [____, ____, ____, ____, ____, 0x28]>;

let Predicates = [GFX11] in {
  def : Renamed<"s_load_dword",           "s_load_b32">;
  def : Renamed<"s_load_dwordx2",         "s_load_b64">;
  def : Renamed<"s_load_dwordx4",         "s_load_b128">;
  def : Renamed<"s_load_dwordx8",         "s_load_b256">;
  def : Renamed<"s_load_dwordx16",        "s_load_b512">;
  def : Renamed<"s_buffer_load_dword",    "s_buffer_load_b32">;
  def : Renamed<"s_buffer_load_dwordx2",  "s_buffer_load_b64">;
  def : Renamed<"s_buffer_load_dwordx4",  "s_buffer_load_b128">;
  def : Renamed<"s_buffer_load_dwordx8",  "s_buffer_load_b256">;
  def : Renamed<"s_buffer_load_dwordx16", "s_buffer_load_b512">;
}
