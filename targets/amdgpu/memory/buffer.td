// Buffer instructions.

// Loads.
//                                                     GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def BUFFER_LOAD_FORMAT_X        : MUBUF<GetOrShare,   [0x00, 0x00, 0x00, 0x00, 0x00, 0x00], Except<[GFX12_5]>>;
def BUFFER_LOAD_FORMAT_XY       : MUBUF<Get<2>,       [0x01, 0x01, 0x01, 0x01, 0x01, 0x01], Except<[GFX12_5]>>;
def BUFFER_LOAD_FORMAT_XYZ      : MUBUF<Get<3>,       [0x02, 0x02, 0x02, 0x02, 0x02, 0x02], Except<[GFX12_5]>>;
def BUFFER_LOAD_FORMAT_XYZW     : MUBUF<Get<4>,       [0x03, 0x03, 0x03, 0x03, 0x03, 0x03], Except<[GFX12_5]>>;
def BUFFER_LOAD_FORMAT_D16_X    : MUBUF<Get<1>,       [____, 0x08, 0x08, 0x80, 0x08, 0x08], Except<[GFX12_5]>>;
def BUFFER_LOAD_FORMAT_D16_XY   : MUBUF<GetHalves<2>, [____, 0x09, 0x09, 0x81, 0x09, 0x09], Except<[GFX12_5]>>;
def BUFFER_LOAD_FORMAT_D16_XYZ  : MUBUF<GetHalves<3>, [____, 0x0a, 0x0a, 0x82, 0x0a, 0x0a], Except<[GFX12_5]>>;
def BUFFER_LOAD_FORMAT_D16_XYZW : MUBUF<GetHalves<4>, [____, 0x0b, 0x0b, 0x83, 0x0b, 0x0b], Except<[GFX12_5]>>;
def BUFFER_LOAD_UBYTE           : MUBUF<GetOrShare,   [0x08, 0x10, 0x10, 0x08, 0x10, 0x10]>;
def BUFFER_LOAD_SBYTE           : MUBUF<GetOrShare,   [0x09, 0x11, 0x11, 0x09, 0x11, 0x11]>;
def BUFFER_LOAD_USHORT          : MUBUF<GetOrShare,   [0x0a, 0x12, 0x12, 0x0a, 0x12, 0x12]>;
def BUFFER_LOAD_SSHORT          : MUBUF<GetOrShare,   [0x0b, 0x13, 0x13, 0x0b, 0x13, 0x13]>;
def BUFFER_LOAD_DWORD           : MUBUF<GetOrShare,   [0x0c, 0x14, 0x14, 0x0c, 0x14, 0x14]>;
def BUFFER_LOAD_DWORDX2         : MUBUF<Get<2>,       [0x0d, 0x15, 0x15, 0x0d, 0x15, 0x15]>;
def BUFFER_LOAD_DWORDX3         : MUBUF<WideGet<3>,   [0x0f, 0x16, 0x16, 0x0f, 0x16, 0x16]>;
def BUFFER_LOAD_DWORDX4         : MUBUF<WideGet<4>,   [0x0e, 0x17, 0x17, 0x0e, 0x17, 0x17]>;
def BUFFER_LOAD_UBYTE_D16       : MUBUF<Get<1>,       [____, ____, 0x20, 0x20, 0x1e, 0x1e]>, Does<[UsesVdata]>;
def BUFFER_LOAD_UBYTE_D16_HI    : MUBUF<Get<1>,       [____, ____, 0x21, 0x21, 0x21, 0x21]>, Does<[UsesVdata]>;
def BUFFER_LOAD_SBYTE_D16       : MUBUF<Get<1>,       [____, ____, 0x22, 0x22, 0x1f, 0x1f]>, Does<[UsesVdata]>;
def BUFFER_LOAD_SBYTE_D16_HI    : MUBUF<Get<1>,       [____, ____, 0x23, 0x23, 0x22, 0x22]>, Does<[UsesVdata]>;
def BUFFER_LOAD_SHORT_D16       : MUBUF<Get<1>,       [____, ____, 0x24, 0x24, 0x20, 0x20]>, Does<[UsesVdata]>;
def BUFFER_LOAD_SHORT_D16_HI    : MUBUF<Get<1>,       [____, ____, 0x25, 0x25, 0x23, 0x23]>, Does<[UsesVdata]>;
def BUFFER_LOAD_FORMAT_D16_HI_X : MUBUF<Get<1>,       [____, ____, 0x26, 0x26, 0x26, 0x26], Except<[GFX12_5]>>, Does<[UsesVdata]>;

// Stores.
//                                                         GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def BUFFER_STORE_FORMAT_X        : MUBUF<Put<1>,          [0x04, 0x04, 0x04, 0x04, 0x04, 0x04], Except<[GFX12_5]>>;
def BUFFER_STORE_FORMAT_XY       : MUBUF<Put<2>,          [0x05, 0x05, 0x05, 0x05, 0x05, 0x05], Except<[GFX12_5]>>;
def BUFFER_STORE_FORMAT_XYZ      : MUBUF<Put<3>,          [0x06, 0x06, 0x06, 0x06, 0x06, 0x06], Except<[GFX12_5]>>;
def BUFFER_STORE_FORMAT_XYZW     : MUBUF<Put<4>,          [0x07, 0x07, 0x07, 0x07, 0x07, 0x07], Except<[GFX12_5]>>;
def BUFFER_STORE_FORMAT_D16_X    : MUBUF<Put<1>,          [____, 0x0c, 0x0c, 0x84, 0x0c, 0x0c], Except<[GFX12_5]>>;
def BUFFER_STORE_FORMAT_D16_XY   : MUBUF<PutHalves<2>,    [____, 0x0d, 0x0d, 0x85, 0x0d, 0x0d], Except<[GFX12_5]>>;
def BUFFER_STORE_FORMAT_D16_XYZ  : MUBUF<PutHalves<3>,    [____, 0x0e, 0x0e, 0x86, 0x0e, 0x0e], Except<[GFX12_5]>>;
def BUFFER_STORE_FORMAT_D16_XYZW : MUBUF<PutHalves<4>,    [____, 0x0f, 0x0f, 0x87, 0x0f, 0x0f], Except<[GFX12_5]>>;
def BUFFER_STORE_BYTE            : MUBUF<Put<1>,          [0x18, 0x18, 0x18, 0x18, 0x18, 0x18]>;
def BUFFER_STORE_BYTE_D16_HI     : MUBUF<Put<1>,          [____, ____, 0x19, 0x19, 0x24, 0x24]>;
def BUFFER_STORE_SHORT           : MUBUF<Put<1>,          [0x1a, 0x1a, 0x1a, 0x1a, 0x19, 0x19]>;
def BUFFER_STORE_SHORT_D16_HI    : MUBUF<Put<1>,          [____, ____, 0x1b, 0x1b, 0x25, 0x25]>;
def BUFFER_STORE_DWORD           : MUBUF<Put<1>,          [0x1c, 0x1c, 0x1c, 0x1c, 0x1a, 0x1a]>;
def BUFFER_STORE_DWORDX2         : MUBUF<Put<2>,          [0x1d, 0x1d, 0x1d, 0x1d, 0x1b, 0x1b]>;
def BUFFER_STORE_DWORDX3         : MUBUF<Put<3>,          [0x1f, 0x1e, 0x1e, 0x1f, 0x1c, 0x1c]>;
def BUFFER_STORE_DWORDX4         : MUBUF<Put<4>,          [0x1e, 0x1f, 0x1f, 0x1e, 0x1d, 0x1d]>;
def BUFFER_STORE_FORMAT_D16_HI_X : MUBUF<Put<1>,          [____, ____, 0x27, 0x27, 0x27, 0x27], Except<[GFX12_5]>>;
def BUFFER_STORE_LDS_DWORD       : BufferControl<FromLds, [____, 0x3d, 0x3d, ____, ____, ____], Except<[GFX942]>>,
                                   Does<[ThroughLds]> { let AsmAliases = WithComma<AsmString, " lds">.Texts; }

// Atomics.
//                                                   GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def BUFFER_ATOMIC_SWAP         : MUBUF<Update<1>,   [0x30, 0x40, 0x40, 0x30, 0x33, 0x33]>;
def BUFFER_ATOMIC_CMPSWAP      : MUBUF<Exchange<1>, [0x31, 0x41, 0x41, 0x31, 0x34, 0x34]>;
def BUFFER_ATOMIC_ADD          : MUBUF<Update<1>,   [0x32, 0x42, 0x42, 0x32, 0x35, 0x35]>;
def BUFFER_ATOMIC_SUB          : MUBUF<Update<1>,   [0x33, 0x43, 0x43, 0x33, 0x36, 0x36]>;
def BUFFER_ATOMIC_SMIN         : MUBUF<Update<1>,   [0x35, 0x44, 0x44, 0x35, 0x38, 0x38]>;
def BUFFER_ATOMIC_UMIN         : MUBUF<Update<1>,   [0x36, 0x45, 0x45, 0x36, 0x39, 0x39]>;
def BUFFER_ATOMIC_SMAX         : MUBUF<Update<1>,   [0x37, 0x46, 0x46, 0x37, 0x3a, 0x3a]>;
def BUFFER_ATOMIC_UMAX         : MUBUF<Update<1>,   [0x38, 0x47, 0x47, 0x38, 0x3b, 0x3b]>;
def BUFFER_ATOMIC_AND          : MUBUF<Update<1>,   [0x39, 0x48, 0x48, 0x39, 0x3c, 0x3c]>;
def BUFFER_ATOMIC_OR           : MUBUF<Update<1>,   [0x3a, 0x49, 0x49, 0x3a, 0x3d, 0x3d]>;
def BUFFER_ATOMIC_XOR          : MUBUF<Update<1>,   [0x3b, 0x4a, 0x4a, 0x3b, 0x3e, 0x3e]>;
def BUFFER_ATOMIC_INC          : MUBUF<Update<1>,   [0x3c, 0x4b, 0x4b, 0x3c, 0x3f, 0x3f]>;
def BUFFER_ATOMIC_DEC          : MUBUF<Update<1>,   [0x3d, 0x4c, 0x4c, 0x3d, 0x40, 0x40]>;
def BUFFER_ATOMIC_ADD_F32      : MUBUF<AddFloat,    [____, ____, 0x4d, ____, 0x56, 0x56], Except<[Vega]>>;
def BUFFER_ATOMIC_PK_ADD_F16   : MUBUF<AddFloat,    [____, ____, 0x4e, ____, ____, 0x59], Except<[Vega]>>;
def BUFFER_ATOMIC_ADD_F64      : MUBUF<Update<2>,   [____, ____, 0x4f, ____, ____, 0x55], Except<[Vega, CDNA1, RDNA4]>>;
def BUFFER_ATOMIC_MIN_F64      : MUBUF<Update<2>,   [____, ____, 0x50, ____, ____, 0x5b], Except<[Vega, CDNA1, RDNA4]>>;
def BUFFER_ATOMIC_MAX_F64      : MUBUF<Update<2>,   [____, ____, 0x51, ____, ____, 0x5c], Except<[Vega, CDNA1, RDNA4]>>;
def BUFFER_ATOMIC_SWAP_X2      : MUBUF<Update<2>,   [0x50, 0x60, 0x60, 0x50, 0x41, 0x41]>;
def BUFFER_ATOMIC_CMPSWAP_X2   : MUBUF<Exchange<2>, [0x51, 0x61, 0x61, 0x51, 0x42, 0x42]>;
def BUFFER_ATOMIC_ADD_X2       : MUBUF<Update<2>,   [0x52, 0x62, 0x62, 0x52, 0x43, 0x43]>;
def BUFFER_ATOMIC_SUB_X2       : MUBUF<Update<2>,   [0x53, 0x63, 0x63, 0x53, 0x44, 0x44]>;
def BUFFER_ATOMIC_SMIN_X2      : MUBUF<Update<2>,   [0x55, 0x64, 0x64, 0x55, 0x45, 0x45]>;
def BUFFER_ATOMIC_UMIN_X2      : MUBUF<Update<2>,   [0x56, 0x65, 0x65, 0x56, 0x46, 0x46]>;
def BUFFER_ATOMIC_SMAX_X2      : MUBUF<Update<2>,   [0x57, 0x66, 0x66, 0x57, 0x47, 0x47]>;
def BUFFER_ATOMIC_UMAX_X2      : MUBUF<Update<2>,   [0x58, 0x67, 0x67, 0x58, 0x48, 0x48]>;
def BUFFER_ATOMIC_AND_X2       : MUBUF<Update<2>,   [0x59, 0x68, 0x68, 0x59, 0x49, 0x49]>;
def BUFFER_ATOMIC_OR_X2        : MUBUF<Update<2>,   [0x5a, 0x69, 0x69, 0x5a, 0x4a, 0x4a]>;
def BUFFER_ATOMIC_XOR_X2       : MUBUF<Update<2>,   [0x5b, 0x6a, 0x6a, 0x5b, 0x4b, 0x4b]>;
def BUFFER_ATOMIC_INC_X2       : MUBUF<Update<2>,   [0x5c, 0x6b, 0x6b, 0x5c, 0x4c, 0x4c]>;
def BUFFER_ATOMIC_DEC_X2       : MUBUF<Update<2>,   [0x5d, 0x6c, 0x6c, 0x5d, 0x4d, 0x4d]>;
def BUFFER_ATOMIC_FCMPSWAP     : MUBUF<Exchange<1>, [0x3e, ____, ____, 0x3e, 0x50, ____]>;
def BUFFER_ATOMIC_FMIN         : MUBUF<Update<1>,   [0x3f, ____, ____, 0x3f, 0x51, 0x51]>;
def BUFFER_ATOMIC_FMAX         : MUBUF<Update<1>,   [0x40, ____, ____, 0x40, 0x52, 0x52]>;
def BUFFER_ATOMIC_FCMPSWAP_X2  : MUBUF<Exchange<2>, [0x5e, ____, ____, 0x5e, ____, ____]>;
def BUFFER_ATOMIC_FMIN_X2      : MUBUF<Update<2>,   [0x5f, ____, ____, 0x5f, ____, ____]>;
def BUFFER_ATOMIC_FMAX_X2      : MUBUF<Update<2>,   [0x60, ____, ____, 0x60, ____, ____]>;
def BUFFER_ATOMIC_CSUB         : MUBUF<Update<1>,   [____, ____, ____, 0x34, 0x37, 0x37], Except<[RDNA1]>>;
def BUFFER_ATOMIC_COND_SUB_U32 : MUBUF<Update<1>,   [____, ____, ____, ____, ____, 0x50]>;
def BUFFER_ATOMIC_PK_ADD_BF16  : MUBUF<Update<1>,   [____, ____, 0x52, ____, ____, 0x5a], From<AnyOf<[GFX950, GFX12]>>>;

// Caches.
//                                                   GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def BUFFER_WBL2        : BufferControl<CacheLevels, [____, ____, 0x28, ____, ____, ____], From<GFX942>>;
def BUFFER_WBL2_GFX90A : BufferControl<BothLevels,  [____, ____, 0x28, ____, ____, ____], From<CDNA2>> {
  let Mnemonic = "buffer_wbl2";
}
def BUFFER_INVL2       : BufferControl<NoOperands,  [____, ____, 0x29, ____, ____, ____], Except<[Vega, CDNA1, GFX942]>>;
def BUFFER_INV         : BufferControl<CacheLevels, [____, ____, 0x29, ____, ____, ____], From<GFX942>>;
def BUFFER_WBINVL1     : BufferControl<NoOperands,  [0x71, 0x3e, 0x3e, ____, ____, ____], Except<[GFX942]>>;
def BUFFER_WBINVL1_VOL : BufferControl<NoOperands,  [0x70, 0x3f, 0x3f, ____, ____, ____], Except<[GCN1, GFX942]>>;
def BUFFER_WBINVL1_SC  : BufferControl<NoOperands,  [0x70, ____, ____, ____, ____, ____], UpTo<GFX6>>;
def BUFFER_GL0_INV     : BufferControl<NoOperands,  [____, ____, ____, 0x71, 0x2b, ____]>;
def BUFFER_GL1_INV     : BufferControl<NoOperands,  [____, ____, ____, 0x72, 0x2c, ____]>;

// Typed loads.
//                                                      GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def TBUFFER_LOAD_FORMAT_X        : MTBUF<Get<1>,       [0x00, 0x00, 0x00, 0x00, 0x00, 0x80], Except<[GFX12_5]>>;
def TBUFFER_LOAD_FORMAT_XY       : MTBUF<Get<2>,       [0x01, 0x01, 0x01, 0x01, 0x01, 0x81], Except<[GFX12_5]>>;
def TBUFFER_LOAD_FORMAT_XYZ      : MTBUF<Get<3>,       [0x02, 0x02, 0x02, 0x02, 0x02, 0x82], Except<[GFX12_5]>>;
def TBUFFER_LOAD_FORMAT_XYZW     : MTBUF<Get<4>,       [0x03, 0x03, 0x03, 0x03, 0x03, 0x83], Except<[GFX12_5]>>;
def TBUFFER_LOAD_FORMAT_D16_X    : MTBUF<Get<1>,       [____, 0x08, 0x08, 0x08, 0x08, 0x88], Except<[GFX12_5]>>;
def TBUFFER_LOAD_FORMAT_D16_XY   : MTBUF<GetHalves<2>, [____, 0x09, 0x09, 0x09, 0x09, 0x89], Except<[GFX12_5]>>;
def TBUFFER_LOAD_FORMAT_D16_XYZ  : MTBUF<GetHalves<3>, [____, 0x0a, 0x0a, 0x0a, 0x0a, 0x8a], Except<[GFX12_5]>>;
def TBUFFER_LOAD_FORMAT_D16_XYZW : MTBUF<GetHalves<4>, [____, 0x0b, 0x0b, 0x0b, 0x0b, 0x8b], Except<[GFX12_5]>>;

// Typed stores.
//                                                       GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def TBUFFER_STORE_FORMAT_X        : MTBUF<Put<1>,       [0x04, 0x04, 0x04, 0x04, 0x04, 0x84], Except<[GFX12_5]>>;
def TBUFFER_STORE_FORMAT_XY       : MTBUF<Put<2>,       [0x05, 0x05, 0x05, 0x05, 0x05, 0x85], Except<[GFX12_5]>>;
def TBUFFER_STORE_FORMAT_XYZ      : MTBUF<Put<3>,       [0x06, 0x06, 0x06, 0x06, 0x06, 0x86], Except<[GFX12_5]>>;
def TBUFFER_STORE_FORMAT_XYZW     : MTBUF<Put<4>,       [0x07, 0x07, 0x07, 0x07, 0x07, 0x87], Except<[GFX12_5]>>;
def TBUFFER_STORE_FORMAT_D16_X    : MTBUF<Put<1>,       [____, 0x0c, 0x0c, 0x0c, 0x0c, 0x8c], Except<[GFX12_5]>>;
def TBUFFER_STORE_FORMAT_D16_XY   : MTBUF<PutHalves<2>, [____, 0x0d, 0x0d, 0x0d, 0x0d, 0x8d], Except<[GFX12_5]>>;
def TBUFFER_STORE_FORMAT_D16_XYZ  : MTBUF<PutHalves<3>, [____, 0x0e, 0x0e, 0x0e, 0x0e, 0x8e], Except<[GFX12_5]>>;
def TBUFFER_STORE_FORMAT_D16_XYZW : MTBUF<PutHalves<4>, [____, 0x0f, 0x0f, 0x0f, 0x0f, 0x8f], Except<[GFX12_5]>>;
