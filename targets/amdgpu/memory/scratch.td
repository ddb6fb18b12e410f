// Instructions for a lane's scratch memory.

// Loads.
//                                                               GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def SCRATCH_LOAD_UBYTE        : Flat<ScratchMemory, GetOrShare, [____, ____, 0x10, 0x08, 0x10, 0x10]>;
def SCRATCH_LOAD_SBYTE        : Flat<ScratchMemory, GetOrShare, [____, ____, 0x11, 0x09, 0x11, 0x11]>;
def SCRATCH_LOAD_USHORT       : Flat<ScratchMemory, GetOrShare, [____, ____, 0x12, 0x0a, 0x12, 0x12]>;
def SCRATCH_LOAD_SSHORT       : Flat<ScratchMemory, GetOrShare, [____, ____, 0x13, 0x0b, 0x13, 0x13]>;
def SCRATCH_LOAD_DWORD        : Flat<ScratchMemory, GetOrShare, [____, ____, 0x14, 0x0c, 0x14, 0x14]>;
def SCRATCH_LOAD_DWORDX2      : Flat<ScratchMemory, Get<2>,     [____, ____, 0x15, 0x0d, 0x15, 0x15]>;
def SCRATCH_LOAD_DWORDX3      : Flat<ScratchMemory, Get<3>,     [____, ____, 0x16, 0x0f, 0x16, 0x16]>;
def SCRATCH_LOAD_DWORDX4      : Flat<ScratchMemory, Get<4>,     [____, ____, 0x17, 0x0e, 0x17, 0x17]>;
def SCRATCH_LOAD_UBYTE_D16    : Flat<ScratchMemory, Get<1>,     [____, ____, 0x20, 0x20, 0x1e, 0x1e]>, Does<[UsesVdst]>;
def SCRATCH_LOAD_UBYTE_D16_HI : Flat<ScratchMemory, Get<1>,     [____, ____, 0x21, 0x21, 0x21, 0x21]>, Does<[UsesVdst]>;
def SCRATCH_LOAD_SBYTE_D16    : Flat<ScratchMemory, Get<1>,     [____, ____, 0x22, 0x22, 0x1f, 0x1f]>, Does<[UsesVdst]>;
def SCRATCH_LOAD_SBYTE_D16_HI : Flat<ScratchMemory, Get<1>,     [____, ____, 0x23, 0x23, 0x22, 0x22]>, Does<[UsesVdst]>;
def SCRATCH_LOAD_SHORT_D16    : Flat<ScratchMemory, Get<1>,     [____, ____, 0x24, 0x24, 0x20, 0x20]>, Does<[UsesVdst]>;
def SCRATCH_LOAD_SHORT_D16_HI : Flat<ScratchMemory, Get<1>,     [____, ____, 0x25, 0x25, 0x23, 0x23]>, Does<[UsesVdst]>;
def SCRATCH_LOAD_LDS_UBYTE    : Flat<ScratchMemory, IntoLds,    [____, ____, 0x26, ____, ____, ____], From<GFX942>>;
def SCRATCH_LOAD_LDS_SBYTE    : Flat<ScratchMemory, IntoLds,    [____, ____, 0x27, ____, ____, ____], From<GFX942>>;
def SCRATCH_LOAD_LDS_USHORT   : Flat<ScratchMemory, IntoLds,    [____, ____, 0x28, ____, ____, ____], From<GFX942>>;
def SCRATCH_LOAD_LDS_SSHORT   : Flat<ScratchMemory, IntoLds,    [____, ____, 0x29, ____, ____, ____], From<GFX942>>;
def SCRATCH_LOAD_LDS_DWORD    : Flat<ScratchMemory, IntoLds,    [____, ____, 0x2a, ____, ____, ____], From<GFX942>>;
def SCRATCH_LOAD_BLOCK        : Flat<ScratchMemory, Get<32>,    [____, ____, ____, ____, ____, 0x53]>, Does<[UsesM0, UsesVdst]>;

// Stores.
//                                                             GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def SCRATCH_STORE_BYTE         : Flat<ScratchMemory, Put<1>,  [____, ____, 0x18, 0x18, 0x18, 0x18]>;
def SCRATCH_STORE_BYTE_D16_HI  : Flat<ScratchMemory, Put<1>,  [____, ____, 0x19, 0x19, 0x24, 0x24]>;
def SCRATCH_STORE_SHORT        : Flat<ScratchMemory, Put<1>,  [____, ____, 0x1a, 0x1a, 0x19, 0x19]>;
def SCRATCH_STORE_SHORT_D16_HI : Flat<ScratchMemory, Put<1>,  [____, ____, 0x1b, 0x1b, 0x25, 0x25]>;
def SCRATCH_STORE_DWORD        : Flat<ScratchMemory, Put<1>,  [____, ____, 0x1c, 0x1c, 0x1a, 0x1a]>;
def SCRATCH_STORE_DWORDX2      : Flat<ScratchMemory, Put<2>,  [____, ____, 0x1d, 0x1d, 0x1b, 0x1b]>;
def SCRATCH_STORE_DWORDX3      : Flat<ScratchMemory, Put<3>,  [____, ____, 0x1e, 0x1f, 0x1c, 0x1c]>;
def SCRATCH_STORE_DWORDX4      : Flat<ScratchMemory, Put<4>,  [____, ____, 0x1f, 0x1e, 0x1d, 0x1d]>;
def SCRATCH_STORE_BLOCK        : Flat<ScratchMemory, Put<32>, [____, ____, ____, ____, ____, 0x54]>, Does<[UsesM0]>;
