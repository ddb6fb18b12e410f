// FLAT instructions, whose address may be in any kind of memory.

// Loads.
//                                                     GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def FLAT_LOAD_UBYTE        : Flat<FlatMemory, Get<1>, [0x08, 0x10, 0x10, 0x08, 0x10, 0x10]>;
def FLAT_LOAD_SBYTE        : Flat<FlatMemory, Get<1>, [0x09, 0x11, 0x11, 0x09, 0x11, 0x11]>;
def FLAT_LOAD_USHORT       : Flat<FlatMemory, Get<1>, [0x0a, 0x12, 0x12, 0x0a, 0x12, 0x12]>;
def FLAT_LOAD_SSHORT       : Flat<FlatMemory, Get<1>, [0x0b, 0x13, 0x13, 0x0b, 0x13, 0x13]>;
def FLAT_LOAD_DWORD        : Flat<FlatMemory, Get<1>, [0x0c, 0x14, 0x14, 0x0c, 0x14, 0x14]>;
def FLAT_LOAD_DWORDX2      : Flat<FlatMemory, Get<2>, [0x0d, 0x15, 0x15, 0x0d, 0x15, 0x15]>;
def FLAT_LOAD_DWORDX3      : Flat<FlatMemory, Get<3>, [0x0f, 0x16, 0x16, 0x0f, 0x16, 0x16]>;
def FLAT_LOAD_DWORDX4      : Flat<FlatMemory, Get<4>, [0x0e, 0x17, 0x17, 0x0e, 0x17, 0x17]>;
def FLAT_LOAD_UBYTE_D16    : Flat<FlatMemory, Get<1>, [____, ____, 0x20, 0x20, 0x1e, 0x1e]>, Does<[UsesVdst]>;
def FLAT_LOAD_UBYTE_D16_HI : Flat<FlatMemory, Get<1>, [____, ____, 0x21, 0x21, 0x21, 0x21]>, Does<[UsesVdst]>;
def FLAT_LOAD_SBYTE_D16    : Flat<FlatMemory, Get<1>, [____, ____, 0x22, 0x22, 0x1f, 0x1f]>, Does<[UsesVdst]>;
def FLAT_LOAD_SBYTE_D16_HI : Flat<FlatMemory, Get<1>, [____, ____, 0x23, 0x23, 0x22, 0x22]>, Does<[UsesVdst]>;
def FLAT_LOAD_SHORT_D16    : Flat<FlatMemory, Get<1>, [____, ____, 0x24, 0x24, 0x20, 0x20]>, Does<[UsesVdst]>;
def FLAT_LOAD_SHORT_D16_HI : Flat<FlatMemory, Get<1>, [____, ____, 0x25, 0x25, 0x23, 0x23]>, Does<[UsesVdst]>;
def FLAT_LOAD_MONITOR_B32  : Flat<FlatMemory, Get<1>, [____, ____, ____, ____, ____, 0x70], From<GFX12_5>>;
def FLAT_LOAD_MONITOR_B64  : Flat<FlatMemory, Get<2>, [____, ____, ____, ____, ____, 0x71], From<GFX12_5>>;
def FLAT_LOAD_MONITOR_B128 : Flat<FlatMemory, Get<4>, [____, ____, ____, ____, ____, 0x72], From<GFX12_5>>;

// Stores.
//                                                      GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def FLAT_STORE_BYTE         : Flat<FlatMemory, Put<1>, [0x18, 0x18, 0x18, 0x18, 0x18, 0x18]>;
def FLAT_STORE_BYTE_D16_HI  : Flat<FlatMemory, Put<1>, [____, ____, 0x19, 0x19, 0x24, 0x24]>;
def FLAT_STORE_SHORT        : Flat<FlatMemory, Put<1>, [0x1a, 0x1a, 0x1a, 0x1a, 0x19, 0x19]>;
def FLAT_STORE_SHORT_D16_HI : Flat<FlatMemory, Put<1>, [____, ____, 0x1b, 0x1b, 0x25, 0x25]>;
def FLAT_STORE_DWORD        : Flat<FlatMemory, Put<1>, [0x1c, 0x1c, 0x1c, 0x1c, 0x1a, 0x1a]>;
def FLAT_STORE_DWORDX2      : Flat<FlatMemory, Put<2>, [0x1d, 0x1d, 0x1d, 0x1d, 0x1b, 0x1b]>;
def FLAT_STORE_DWORDX3      : Flat<FlatMemory, Put<3>, [0x1f, 0x1e, 0x1e, 0x1f, 0x1c, 0x1c]>;
def FLAT_STORE_DWORDX4      : Flat<FlatMemory, Put<4>, [0x1e, 0x1f, 0x1f, 0x1e, 0x1d, 0x1d]>;

// Atomics.
//                                                             GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def FLAT_ATOMIC_SWAP          : Flat<FlatMemory, Update<1>,   [0x30, 0x40, 0x40, 0x30, 0x33, 0x33]>;
def FLAT_ATOMIC_CMPSWAP       : Flat<FlatMemory, Exchange<1>, [0x31, 0x41, 0x41, 0x31, 0x34, 0x34]>;
def FLAT_ATOMIC_ADD           : Flat<FlatMemory, Update<1>,   [0x32, 0x42, 0x42, 0x32, 0x35, 0x35]>;
def FLAT_ATOMIC_SUB           : Flat<FlatMemory, Update<1>,   [0x33, 0x43, 0x43, 0x33, 0x36, 0x36]>;
def FLAT_ATOMIC_SMIN          : Flat<FlatMemory, Update<1>,   [0x35, 0x44, 0x44, 0x35, 0x38, 0x38]>;
def FLAT_ATOMIC_UMIN          : Flat<FlatMemory, Update<1>,   [0x36, 0x45, 0x45, 0x36, 0x39, 0x39]>;
def FLAT_ATOMIC_SMAX          : Flat<FlatMemory, Update<1>,   [0x37, 0x46, 0x46, 0x37, 0x3a, 0x3a]>;
def FLAT_ATOMIC_UMAX          : Flat<FlatMemory, Update<1>,   [0x38, 0x47, 0x47, 0x38, 0x3b, 0x3b]>;
def FLAT_ATOMIC_AND           : Flat<FlatMemory, Update<1>,   [0x39, 0x48, 0x48, 0x39, 0x3c, 0x3c]>;
def FLAT_ATOMIC_OR            : Flat<FlatMemory, Update<1>,   [0x3a, 0x49, 0x49, 0x3a, 0x3d, 0x3d]>;
def FLAT_ATOMIC_XOR           : Flat<FlatMemory, Update<1>,   [0x3b, 0x4a, 0x4a, 0x3b, 0x3e, 0x3e]>;
def FLAT_ATOMIC_INC           : Flat<FlatMemory, Update<1>,   [0x3c, 0x4b, 0x4b, 0x3c, 0x3f, 0x3f]>;
def FLAT_ATOMIC_DEC           : Flat<FlatMemory, Update<1>,   [0x3d, 0x4c, 0x4c, 0x3d, 0x40, 0x40]>;
def FLAT_ATOMIC_ADD_F32       : Flat<FlatMemory, Update<1>,   [____, ____, 0x4d, ____, 0x56, 0x56], Except<[Vega, CDNA1, CDNA2]>>;
def FLAT_ATOMIC_PK_ADD_F16    : Flat<FlatMemory, Update<1>,   [____, ____, 0x4e, ____, ____, 0x59], Except<[Vega, CDNA1, CDNA2]>>;
def FLAT_ATOMIC_ADD_F64       : Flat<FlatMemory, Update<2>,   [____, ____, 0x4f, ____, ____, 0x55], Except<[Vega, CDNA1, RDNA4]>>;
def FLAT_ATOMIC_MIN_F64       : Flat<FlatMemory, Update<2>,   [____, ____, 0x50, ____, ____, 0x5b], Except<[Vega, CDNA1, RDNA4]>>;
def FLAT_ATOMIC_MAX_F64       : Flat<FlatMemory, Update<2>,   [____, ____, 0x51, ____, ____, 0x5c], Except<[Vega, CDNA1, RDNA4]>>;
def FLAT_ATOMIC_PK_ADD_BF16   : Flat<FlatMemory, Update<1>,   [____, ____, 0x52, ____, ____, 0x5a], Except<[Vega, CDNA1, CDNA2]>>;
def FLAT_ATOMIC_SWAP_X2       : Flat<FlatMemory, Update<2>,   [0x50, 0x60, 0x60, 0x50, 0x41, 0x41]>;
def FLAT_ATOMIC_CMPSWAP_X2    : Flat<FlatMemory, Exchange<2>, [0x51, 0x61, 0x61, 0x51, 0x42, 0x42]>;
def FLAT_ATOMIC_ADD_X2        : Flat<FlatMemory, Update<2>,   [0x52, 0x62, 0x62, 0x52, 0x43, 0x43]>;
def FLAT_ATOMIC_SUB_X2        : Flat<FlatMemory, Update<2>,   [0x53, 0x63, 0x63, 0x53, 0x44, 0x44]>;
def FLAT_ATOMIC_SMIN_X2       : Flat<FlatMemory, Update<2>,   [0x55, 0x64, 0x64, 0x55, 0x45, 0x45]>;
def FLAT_ATOMIC_UMIN_X2       : Flat<FlatMemory, Update<2>,   [0x56, 0x65, 0x65, 0x56, 0x46, 0x46]>;
def FLAT_ATOMIC_SMAX_X2       : Flat<FlatMemory, Update<2>,   [0x57, 0x66, 0x66, 0x57, 0x47, 0x47]>;
def FLAT_ATOMIC_UMAX_X2       : Flat<FlatMemory, Update<2>,   [0x58, 0x67, 0x67, 0x58, 0x48, 0x48]>;
def FLAT_ATOMIC_AND_X2        : Flat<FlatMemory, Update<2>,   [0x59, 0x68, 0x68, 0x59, 0x49, 0x49]>;
def FLAT_ATOMIC_OR_X2         : Flat<FlatMemory, Update<2>,   [0x5a, 0x69, 0x69, 0x5a, 0x4a, 0x4a]>;
def FLAT_ATOMIC_XOR_X2        : Flat<FlatMemory, Update<2>,   [0x5b, 0x6a, 0x6a, 0x5b, 0x4b, 0x4b]>;
def FLAT_ATOMIC_INC_X2        : Flat<FlatMemory, Update<2>,   [0x5c, 0x6b, 0x6b, 0x5c, 0x4c, 0x4c]>;
def FLAT_ATOMIC_DEC_X2        : Flat<FlatMemory, Update<2>,   [0x5d, 0x6c, 0x6c, 0x5d, 0x4d, 0x4d]>;
def FLAT_ATOMIC_FCMPSWAP      : Flat<FlatMemory, Exchange<1>, [0x3e, ____, ____, 0x3e, 0x50, ____]>;
def FLAT_ATOMIC_FMIN          : Flat<FlatMemory, Update<1>,   [0x3f, ____, ____, 0x3f, 0x51, 0x51]>;
def FLAT_ATOMIC_FMAX          : Flat<FlatMemory, Update<1>,   [0x40, ____, ____, 0x40, 0x52, 0x52]>;
def FLAT_ATOMIC_FCMPSWAP_X2   : Flat<FlatMemory, Exchange<2>, [0x5e, ____, ____, 0x5e, ____, ____]>;
def FLAT_ATOMIC_FMIN_X2       : Flat<FlatMemory, Update<2>,   [0x5f, ____, ____, 0x5f, ____, ____]>;
def FLAT_ATOMIC_FMAX_X2       : Flat<FlatMemory, Update<2>,   [0x60, ____, ____, 0x60, ____, ____]>;
def FLAT_ATOMIC_SUB_CLAMP_U32 : Flat<FlatMemory, Update<1>,   [____, ____, ____, ____, ____, 0x37]>;
def FLAT_ATOMIC_COND_SUB_U32  : Flat<FlatMemory, Update<1>,   [____, ____, ____, ____, ____, 0x50]>;

// Caches.
//                                               GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def FLAT_PREFETCH_B8 : Flat<FlatMemory, NoData, [____, ____, ____, ____, ____, 0x5d], From<GFX12_5>>;
