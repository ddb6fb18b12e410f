// Instructions for global memory.

// A load that transposes a matrix for WMMA.
class Tile<int words> : Get<words> { let Result = Spread<words>.Result; }

// Loads.
//                                                                    GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def GLOBAL_LOAD_UBYTE              : Flat<GlobalMemory, GetOrShare,  [____, ____, 0x10, 0x08, 0x10, 0x10]>;
def GLOBAL_LOAD_SBYTE              : Flat<GlobalMemory, GetOrShare,  [____, ____, 0x11, 0x09, 0x11, 0x11]>;
def GLOBAL_LOAD_USHORT             : Flat<GlobalMemory, GetOrShare,  [____, ____, 0x12, 0x0a, 0x12, 0x12]>;
def GLOBAL_LOAD_SSHORT             : Flat<GlobalMemory, GetOrShare,  [____, ____, 0x13, 0x0b, 0x13, 0x13]>;
def GLOBAL_LOAD_DWORD              : Flat<GlobalMemory, GetOrShare,  [____, ____, 0x14, 0x0c, 0x14, 0x14]>;
def GLOBAL_LOAD_DWORDX2            : Flat<GlobalMemory, Get<2>,      [____, ____, 0x15, 0x0d, 0x15, 0x15]>;
def GLOBAL_LOAD_DWORDX3            : Flat<GlobalMemory, Get<3>,      [____, ____, 0x16, 0x0f, 0x16, 0x16]>;
def GLOBAL_LOAD_DWORDX4            : Flat<GlobalMemory, Get<4>,      [____, ____, 0x17, 0x0e, 0x17, 0x17]>;
def GLOBAL_LOAD_UBYTE_D16          : Flat<GlobalMemory, Get<1>,      [____, ____, 0x20, 0x20, 0x1e, 0x1e]>, Does<[UsesVdst]>;
def GLOBAL_LOAD_UBYTE_D16_HI       : Flat<GlobalMemory, Get<1>,      [____, ____, 0x21, 0x21, 0x21, 0x21]>, Does<[UsesVdst]>;
def GLOBAL_LOAD_SBYTE_D16          : Flat<GlobalMemory, Get<1>,      [____, ____, 0x22, 0x22, 0x1f, 0x1f]>, Does<[UsesVdst]>;
def GLOBAL_LOAD_SBYTE_D16_HI       : Flat<GlobalMemory, Get<1>,      [____, ____, 0x23, 0x23, 0x22, 0x22]>, Does<[UsesVdst]>;
def GLOBAL_LOAD_SHORT_D16          : Flat<GlobalMemory, Get<1>,      [____, ____, 0x24, 0x24, 0x20, 0x20]>, Does<[UsesVdst]>;
def GLOBAL_LOAD_SHORT_D16_HI       : Flat<GlobalMemory, Get<1>,      [____, ____, 0x25, 0x25, 0x23, 0x23]>, Does<[UsesVdst]>;
def GLOBAL_LOAD_LDS_UBYTE          : Flat<GlobalMemory, IntoLds,     [____, ____, 0x26, ____, ____, ____], From<GFX942>>;
def GLOBAL_LOAD_LDS_SBYTE          : Flat<GlobalMemory, IntoLds,     [____, ____, 0x27, ____, ____, ____], From<GFX942>>;
def GLOBAL_LOAD_LDS_USHORT         : Flat<GlobalMemory, IntoLds,     [____, ____, 0x28, ____, ____, ____], From<GFX942>>;
def GLOBAL_LOAD_LDS_SSHORT         : Flat<GlobalMemory, IntoLds,     [____, ____, 0x29, ____, ____, ____], From<GFX942>>;
def GLOBAL_LOAD_LDS_DWORD          : Flat<GlobalMemory, IntoLds,     [____, ____, 0x2a, ____, ____, ____], From<GFX942>>;
def GLOBAL_LOAD_LDS_DWORDX3        : Flat<GlobalMemory, IntoLds,     [____, ____, 0x7e, ____, ____, ____], From<GFX950>>;
def GLOBAL_LOAD_LDS_DWORDX4        : Flat<GlobalMemory, IntoLds,     [____, ____, 0x7d, ____, ____, ____], From<GFX950>>;
def GLOBAL_LOAD_DWORD_ADDTID       : Flat<GlobalByLane, Get<1>,      [____, ____, ____, 0x16, 0x28, 0x28], Except<[RDNA1]>>;
def GLOBAL_LOAD_BLOCK              : Flat<GlobalMemory, Get<32>,     [____, ____, ____, ____, ____, 0x53]>, Does<[UsesM0, UsesVdst]>;
def GLOBAL_LOAD_TR_B128            : Flat<GlobalMemory, Tile<4>,     [____, ____, ____, ____, ____, 0x57]>;
def GLOBAL_LOAD_TR_B64             : Flat<GlobalMemory, Tile<2>,     [____, ____, ____, ____, ____, 0x58]>;
def GLOBAL_LOAD_ASYNC_TO_LDS_B8    : Flat<GlobalMemory, AsyncGet,    [____, ____, ____, ____, ____, 0x5f], From<GFX12_5>>;
def GLOBAL_LOAD_ASYNC_TO_LDS_B32   : Flat<GlobalMemory, AsyncGet,    [____, ____, ____, ____, ____, 0x60], From<GFX12_5>>;
def GLOBAL_LOAD_ASYNC_TO_LDS_B64   : Flat<GlobalMemory, AsyncGet,    [____, ____, ____, ____, ____, 0x61], From<GFX12_5>>;
def GLOBAL_LOAD_ASYNC_TO_LDS_B128  : Flat<GlobalMemory, AsyncGet,    [____, ____, ____, ____, ____, 0x62], From<GFX12_5>>;
def CLUSTER_LOAD_B32               : Flat<GlobalMemory, Get<1>,      [____, ____, ____, ____, ____, 0x67], From<GFX12_5>>, Does<[UsesM0]>;
def CLUSTER_LOAD_B64               : Flat<GlobalMemory, Get<2>,      [____, ____, ____, ____, ____, 0x68], From<GFX12_5>>, Does<[UsesM0]>;
def CLUSTER_LOAD_B128              : Flat<GlobalMemory, Get<4>,      [____, ____, ____, ____, ____, 0x69], From<GFX12_5>>, Does<[UsesM0]>;
def CLUSTER_LOAD_ASYNC_TO_LDS_B8   : Flat<GlobalMemory, AsyncGet,    [____, ____, ____, ____, ____, 0x6a], From<GFX12_5>>, Does<[UsesM0]>;
def CLUSTER_LOAD_ASYNC_TO_LDS_B32  : Flat<GlobalMemory, AsyncGet,    [____, ____, ____, ____, ____, 0x6b], From<GFX12_5>>, Does<[UsesM0]>;
def CLUSTER_LOAD_ASYNC_TO_LDS_B64  : Flat<GlobalMemory, AsyncGet,    [____, ____, ____, ____, ____, 0x6c], From<GFX12_5>>, Does<[UsesM0]>;
def CLUSTER_LOAD_ASYNC_TO_LDS_B128 : Flat<GlobalMemory, AsyncGet,    [____, ____, ____, ____, ____, 0x6d], From<GFX12_5>>, Does<[UsesM0]>;
def GLOBAL_LOAD_MONITOR_B32        : Flat<GlobalMemory, Get<1>,      [____, ____, ____, ____, ____, 0x70], From<GFX12_5>>;
def GLOBAL_LOAD_MONITOR_B64        : Flat<GlobalMemory, Get<2>,      [____, ____, ____, ____, ____, 0x71], From<GFX12_5>>;
def GLOBAL_LOAD_MONITOR_B128       : Flat<GlobalMemory, Get<4>,      [____, ____, ____, ____, ____, 0x72], From<GFX12_5>>;
def GLOBAL_LOAD_TR4_B64            : Flat<GlobalMemory, Get<2>,      [____, ____, ____, ____, ____, 0x73], From<GFX12_5>>;
def GLOBAL_LOAD_TR6_B96            : Flat<GlobalMemory, GetOddThree, [____, ____, ____, ____, ____, 0x74], From<GFX12_5>>;

// Stores.
//                                                                   GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def GLOBAL_STORE_BYTE                : Flat<GlobalMemory, Put<1>,   [____, ____, 0x18, 0x18, 0x18, 0x18]>;
def GLOBAL_STORE_BYTE_D16_HI         : Flat<GlobalMemory, Put<1>,   [____, ____, 0x19, 0x19, 0x24, 0x24]>;
def GLOBAL_STORE_SHORT               : Flat<GlobalMemory, Put<1>,   [____, ____, 0x1a, 0x1a, 0x19, 0x19]>;
def GLOBAL_STORE_SHORT_D16_HI        : Flat<GlobalMemory, Put<1>,   [____, ____, 0x1b, 0x1b, 0x25, 0x25]>;
def GLOBAL_STORE_DWORD               : Flat<GlobalMemory, Put<1>,   [____, ____, 0x1c, 0x1c, 0x1a, 0x1a]>;
def GLOBAL_STORE_DWORDX2             : Flat<GlobalMemory, Put<2>,   [____, ____, 0x1d, 0x1d, 0x1b, 0x1b]>;
def GLOBAL_STORE_DWORDX3             : Flat<GlobalMemory, Put<3>,   [____, ____, 0x1e, 0x1f, 0x1c, 0x1c]>;
def GLOBAL_STORE_DWORDX4             : Flat<GlobalMemory, Put<4>,   [____, ____, 0x1f, 0x1e, 0x1d, 0x1d]>;
def GLOBAL_STORE_DWORD_ADDTID        : Flat<GlobalByLane, Put<1>,   [____, ____, ____, 0x17, 0x29, 0x29], Except<[RDNA1]>>;
def GLOBAL_STORE_BLOCK               : Flat<GlobalMemory, Put<32>,  [____, ____, ____, ____, ____, 0x54]>, Does<[UsesM0]>;
def GLOBAL_STORE_ASYNC_FROM_LDS_B8   : Flat<GlobalMemory, AsyncPut, [____, ____, ____, ____, ____, 0x63], From<GFX12_5>>;
def GLOBAL_STORE_ASYNC_FROM_LDS_B32  : Flat<GlobalMemory, AsyncPut, [____, ____, ____, ____, ____, 0x64], From<GFX12_5>>;
def GLOBAL_STORE_ASYNC_FROM_LDS_B64  : Flat<GlobalMemory, AsyncPut, [____, ____, ____, ____, ____, 0x65], From<GFX12_5>>;
def GLOBAL_STORE_ASYNC_FROM_LDS_B128 : Flat<GlobalMemory, AsyncPut, [____, ____, ____, ____, ____, 0x66], From<GFX12_5>>;

// Atomics.
//                                                                   GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def GLOBAL_ATOMIC_SWAP            : Flat<GlobalMemory, Update<1>,   [____, ____, 0x40, 0x30, 0x33, 0x33]>;
def GLOBAL_ATOMIC_CMPSWAP         : Flat<GlobalMemory, Exchange<1>, [____, ____, 0x41, 0x31, 0x34, 0x34]>;
def GLOBAL_ATOMIC_ADD             : Flat<GlobalMemory, Update<1>,   [____, ____, 0x42, 0x32, 0x35, 0x35]>;
def GLOBAL_ATOMIC_SUB             : Flat<GlobalMemory, Update<1>,   [____, ____, 0x43, 0x33, 0x36, 0x36]>;
def GLOBAL_ATOMIC_SMIN            : Flat<GlobalMemory, Update<1>,   [____, ____, 0x44, 0x35, 0x38, 0x38]>;
def GLOBAL_ATOMIC_UMIN            : Flat<GlobalMemory, Update<1>,   [____, ____, 0x45, 0x36, 0x39, 0x39]>;
def GLOBAL_ATOMIC_SMAX            : Flat<GlobalMemory, Update<1>,   [____, ____, 0x46, 0x37, 0x3a, 0x3a]>;
def GLOBAL_ATOMIC_UMAX            : Flat<GlobalMemory, Update<1>,   [____, ____, 0x47, 0x38, 0x3b, 0x3b]>;
def GLOBAL_ATOMIC_AND             : Flat<GlobalMemory, Update<1>,   [____, ____, 0x48, 0x39, 0x3c, 0x3c]>;
def GLOBAL_ATOMIC_OR              : Flat<GlobalMemory, Update<1>,   [____, ____, 0x49, 0x3a, 0x3d, 0x3d]>;
def GLOBAL_ATOMIC_XOR             : Flat<GlobalMemory, Update<1>,   [____, ____, 0x4a, 0x3b, 0x3e, 0x3e]>;
def GLOBAL_ATOMIC_INC             : Flat<GlobalMemory, Update<1>,   [____, ____, 0x4b, 0x3c, 0x3f, 0x3f]>;
def GLOBAL_ATOMIC_DEC             : Flat<GlobalMemory, Update<1>,   [____, ____, 0x4c, 0x3d, 0x40, 0x40]>;
def GLOBAL_ATOMIC_ADD_F32         : Flat<GlobalMemory, AddFloat,    [____, ____, 0x4d, ____, 0x56, 0x56], Except<[Vega]>>;
def GLOBAL_ATOMIC_PK_ADD_F16      : Flat<GlobalMemory, AddFloat,    [____, ____, 0x4e, ____, ____, 0x59], Except<[Vega]>>;
def GLOBAL_ATOMIC_ADD_F64         : Flat<GlobalMemory, Update<2>,   [____, ____, 0x4f, ____, ____, 0x55], Except<[Vega, CDNA1, RDNA4]>>;
def GLOBAL_ATOMIC_MIN_F64         : Flat<GlobalMemory, Update<2>,   [____, ____, 0x50, ____, ____, 0x5b], Except<[Vega, CDNA1, RDNA4]>>;
def GLOBAL_ATOMIC_MAX_F64         : Flat<GlobalMemory, Update<2>,   [____, ____, 0x51, ____, ____, 0x5c], Except<[Vega, CDNA1, RDNA4]>>;
def GLOBAL_ATOMIC_PK_ADD_BF16     : Flat<GlobalMemory, Update<1>,   [____, ____, 0x52, ____, ____, 0x5a], Except<[Vega, CDNA1, CDNA2]>>;
def GLOBAL_ATOMIC_SWAP_X2         : Flat<GlobalMemory, Update<2>,   [____, ____, 0x60, 0x50, 0x41, 0x41]>;
def GLOBAL_ATOMIC_CMPSWAP_X2      : Flat<GlobalMemory, Exchange<2>, [____, ____, 0x61, 0x51, 0x42, 0x42]>;
def GLOBAL_ATOMIC_ADD_X2          : Flat<GlobalMemory, Update<2>,   [____, ____, 0x62, 0x52, 0x43, 0x43]>;
def GLOBAL_ATOMIC_SUB_X2          : Flat<GlobalMemory, Update<2>,   [____, ____, 0x63, 0x53, 0x44, 0x44]>;
def GLOBAL_ATOMIC_SMIN_X2         : Flat<GlobalMemory, Update<2>,   [____, ____, 0x64, 0x55, 0x45, 0x45]>;
def GLOBAL_ATOMIC_UMIN_X2         : Flat<GlobalMemory, Update<2>,   [____, ____, 0x65, 0x56, 0x46, 0x46]>;
def GLOBAL_ATOMIC_SMAX_X2         : Flat<GlobalMemory, Update<2>,   [____, ____, 0x66, 0x57, 0x47, 0x47]>;
def GLOBAL_ATOMIC_UMAX_X2         : Flat<GlobalMemory, Update<2>,   [____, ____, 0x67, 0x58, 0x48, 0x48]>;
def GLOBAL_ATOMIC_AND_X2          : Flat<GlobalMemory, Update<2>,   [____, ____, 0x68, 0x59, 0x49, 0x49]>;
def GLOBAL_ATOMIC_OR_X2           : Flat<GlobalMemory, Update<2>,   [____, ____, 0x69, 0x5a, 0x4a, 0x4a]>;
def GLOBAL_ATOMIC_XOR_X2          : Flat<GlobalMemory, Update<2>,   [____, ____, 0x6a, 0x5b, 0x4b, 0x4b]>;
def GLOBAL_ATOMIC_INC_X2          : Flat<GlobalMemory, Update<2>,   [____, ____, 0x6b, 0x5c, 0x4c, 0x4c]>;
def GLOBAL_ATOMIC_DEC_X2          : Flat<GlobalMemory, Update<2>,   [____, ____, 0x6c, 0x5d, 0x4d, 0x4d]>;
def GLOBAL_ATOMIC_CSUB            : Flat<GlobalMemory, Update<1>,   [____, ____, ____, 0x34, 0x37, 0x37], Except<[RDNA1]>>;
def GLOBAL_ATOMIC_FCMPSWAP        : Flat<GlobalMemory, Exchange<1>, [____, ____, ____, 0x3e, 0x50, ____]>;
def GLOBAL_ATOMIC_FMIN            : Flat<GlobalMemory, Update<1>,   [____, ____, ____, 0x3f, 0x51, 0x51]>;
def GLOBAL_ATOMIC_FMAX            : Flat<GlobalMemory, Update<1>,   [____, ____, ____, 0x40, 0x52, 0x52]>;
def GLOBAL_ATOMIC_FCMPSWAP_X2     : Flat<GlobalMemory, Exchange<2>, [____, ____, ____, 0x5e, ____, ____]>;
def GLOBAL_ATOMIC_FMIN_X2         : Flat<GlobalMemory, Update<2>,   [____, ____, ____, 0x5f, ____, ____]>;
def GLOBAL_ATOMIC_FMAX_X2         : Flat<GlobalMemory, Update<2>,   [____, ____, ____, 0x60, ____, ____]>;
def GLOBAL_ATOMIC_COND_SUB_U32    : Flat<GlobalMemory, Update<1>,   [____, ____, ____, ____, ____, 0x50]>;
def GLOBAL_ATOMIC_ORDERED_ADD_B64 : Flat<GlobalMemory, Update<2>,   [____, ____, ____, ____, ____, 0x73], Except<[GFX12_5]>>;

// Caches.
//                                                   GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def GLOBAL_INV         : Flat<GlobalCache, NoData,  [____, ____, ____, ____, ____, 0x2b]>;
def GLOBAL_WB          : Flat<GlobalCache, NoData,  [____, ____, ____, ____, ____, 0x2c]>;
def GLOBAL_WBINV       : Flat<GlobalCache, NoData,  [____, ____, ____, ____, ____, 0x4f]>;
def GLOBAL_PREFETCH_B8 : Flat<GlobalMemory, NoData, [____, ____, ____, ____, ____, 0x5d], From<GFX12_5>>;
