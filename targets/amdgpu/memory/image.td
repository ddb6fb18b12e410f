// Image instructions. A row says what is done with the data, and then what the address holds.
// Coordinates<1, 32, 1> is one extra word, 32-bit slopes, and a level or a clamp. A sample's name says the same:
//   _O, _B, _C   an offset, a bias, a value to compare: an extra word each
//   _D, _CD      slopes, which have 16 bits with _G16
//   _L, _CL      a level, a clamp

// Loads and stores.
//                                                           GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def IMAGE_LOAD             : MIMG<ReadTexels, Texel,        [0x00, 0x00, 0x00, 0x00, 0x00, 0x00]>;
def IMAGE_LOAD_MIP         : MIMG<ReadTexels, MipTexel,     [0x01, 0x01, 0x01, 0x01, 0x01, 0x01]>;
def IMAGE_LOAD_PCK         : MIMG<ReadPacked, Texel,        [0x02, 0x02, 0x02, 0x02, 0x02, 0x02]>;
def IMAGE_LOAD_PCK_SGN     : MIMG<ReadPacked, Texel,        [0x03, 0x03, 0x03, 0x03, 0x03, 0x03]>;
def IMAGE_LOAD_MIP_PCK     : MIMG<ReadPacked, MipTexel,     [0x04, 0x04, 0x04, 0x04, 0x04, 0x04]>;
def IMAGE_LOAD_MIP_PCK_SGN : MIMG<ReadPacked, MipTexel,     [0x05, 0x05, 0x05, 0x05, 0x05, 0x05]>;
def IMAGE_STORE            : MIMG<WriteTexels, Texel,       [0x08, 0x08, 0x08, 0x08, 0x06, 0x06]>;
def IMAGE_STORE_MIP        : MIMG<WriteTexels, MipTexel,    [0x09, 0x09, 0x09, 0x09, 0x07, 0x07]>;
def IMAGE_STORE_PCK        : MIMG<WritePacked, Texel,       [0x0a, 0x0a, 0x0a, 0x0a, 0x08, 0x08]>;
def IMAGE_STORE_MIP_PCK    : MIMG<WritePacked, MipTexel,    [0x0b, 0x0b, 0x0b, 0x0b, 0x09, 0x09]>;
def IMAGE_GET_RESINFO      : MIMG<ReadSizes, MipLevel,      [0x0e, 0x0e, 0x0e, 0x0e, 0x17, 0x17]>;
def IMAGE_MSAA_LOAD_X      : MIMG<ReadTexels, TexelSample,  [____, ____, ____, 0x80, ____, ____], From<RayTracing>> {
  let Mnemonic = "image_msaa_load";
}
def IMAGE_MSAA_LOAD        : MIMG<ReadSamples, TexelSample, [____, ____, ____, ____, 0x18, 0x18]>;

// Atomics.
//                                                         GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def IMAGE_ATOMIC_SWAP        : MIMG<UpdateTexel, Texel,   [0x0f, 0x10, 0x10, 0x0f, 0x0a, 0x0a]>;
def IMAGE_ATOMIC_CMPSWAP     : MIMG<ExchangeTexel, Texel, [0x10, 0x11, 0x11, 0x10, 0x0b, 0x0b]>;
def IMAGE_ATOMIC_ADD         : MIMG<UpdateTexel, Texel,   [0x11, 0x12, 0x12, 0x11, 0x0c, 0x0c]>;
def IMAGE_ATOMIC_SUB         : MIMG<UpdateTexel, Texel,   [0x12, 0x13, 0x13, 0x12, 0x0d, 0x0d]>;
def IMAGE_ATOMIC_SMIN        : MIMG<UpdateTexel, Texel,   [0x14, 0x14, 0x14, 0x14, 0x0e, 0x0e]>;
def IMAGE_ATOMIC_UMIN        : MIMG<UpdateTexel, Texel,   [0x15, 0x15, 0x15, 0x15, 0x0f, 0x0f]>;
def IMAGE_ATOMIC_SMAX        : MIMG<UpdateTexel, Texel,   [0x16, 0x16, 0x16, 0x16, 0x10, 0x10]>;
def IMAGE_ATOMIC_UMAX        : MIMG<UpdateTexel, Texel,   [0x17, 0x17, 0x17, 0x17, 0x11, 0x11]>;
def IMAGE_ATOMIC_AND         : MIMG<UpdateTexel, Texel,   [0x18, 0x18, 0x18, 0x18, 0x12, 0x12]>;
def IMAGE_ATOMIC_OR          : MIMG<UpdateTexel, Texel,   [0x19, 0x19, 0x19, 0x19, 0x13, 0x13]>;
def IMAGE_ATOMIC_XOR         : MIMG<UpdateTexel, Texel,   [0x1a, 0x1a, 0x1a, 0x1a, 0x14, 0x14]>;
def IMAGE_ATOMIC_INC         : MIMG<UpdateTexel, Texel,   [0x1b, 0x1b, 0x1b, 0x1b, 0x15, 0x15]>;
def IMAGE_ATOMIC_DEC         : MIMG<UpdateTexel, Texel,   [0x1c, 0x1c, 0x1c, 0x1c, 0x16, 0x16]>;
def IMAGE_ATOMIC_RSUB        : MIMG<UpdateTexel, Texel,   [0x13, ____, ____, ____, ____, ____]>;
def IMAGE_ATOMIC_FCMPSWAP    : MIMG<ExchangeTexel, Texel, [0x1d, ____, ____, 0x1d, ____, ____]>;
def IMAGE_ATOMIC_FMIN        : MIMG<UpdateTexel, Texel,   [0x1e, ____, ____, 0x1e, ____, 0x84]>;
def IMAGE_ATOMIC_FMAX        : MIMG<UpdateTexel, Texel,   [0x1f, ____, ____, 0x1f, ____, 0x85]>;
def IMAGE_ATOMIC_ADD_FLT     : MIMG<UpdateTexel, Texel,   [____, ____, ____, ____, ____, 0x83]>;
def IMAGE_ATOMIC_PK_ADD_F16  : MIMG<UpdateTexel, Texel,   [____, ____, ____, ____, ____, 0x86]>;
def IMAGE_ATOMIC_PK_ADD_BF16 : MIMG<UpdateTexel, Texel,   [____, ____, ____, ____, ____, 0x87]>;

// Samples.
//                                                                         GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def IMAGE_SAMPLE               : MIMG<Sample, Coordinates<0,  0, 0>,      [0x20, 0x20, 0x20, 0x20, 0x1b, 0x1b]>;
def IMAGE_SAMPLE_CL            : MIMG<Sample, Coordinates<0,  0, 1>,      [0x21, 0x21, 0x21, 0x21, 0x40, 0x40], Except<[CDNA2]>>;
def IMAGE_SAMPLE_D             : MIMG<Sample, Coordinates<0, 32, 0>,      [0x22, 0x22, 0x22, 0x22, 0x1c, 0x1c], Except<[CDNA2]>>;
def IMAGE_SAMPLE_D_CL          : MIMG<Sample, Coordinates<0, 32, 1>,      [0x23, 0x23, 0x23, 0x23, 0x41, 0x41], Except<[CDNA2]>>;
def IMAGE_SAMPLE_L             : MIMG<Sample, Coordinates<0,  0, 1>,      [0x24, 0x24, 0x24, 0x24, 0x1d, 0x1d], Except<[CDNA2]>>;
def IMAGE_SAMPLE_B             : MIMG<Sample, Coordinates<1,  0, 0>,      [0x25, 0x25, 0x25, 0x25, 0x1e, 0x1e], Except<[CDNA2]>>;
def IMAGE_SAMPLE_B_CL          : MIMG<Sample, Coordinates<1,  0, 1>,      [0x26, 0x26, 0x26, 0x26, 0x42, 0x42], Except<[CDNA2]>>;
def IMAGE_SAMPLE_LZ            : MIMG<Sample, Coordinates<0,  0, 0>,      [0x27, 0x27, 0x27, 0x27, 0x1f, 0x1f], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C             : MIMG<Sample, Coordinates<1,  0, 0>,      [0x28, 0x28, 0x28, 0x28, 0x20, 0x20], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_CL          : MIMG<Sample, Coordinates<1,  0, 1>,      [0x29, 0x29, 0x29, 0x29, 0x43, 0x43], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_D           : MIMG<Sample, Coordinates<1, 32, 0>,      [0x2a, 0x2a, 0x2a, 0x2a, 0x21, 0x21], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_D_CL        : MIMG<Sample, Coordinates<1, 32, 1>,      [0x2b, 0x2b, 0x2b, 0x2b, 0x44, 0x44], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_L           : MIMG<Sample, Coordinates<1,  0, 1>,      [0x2c, 0x2c, 0x2c, 0x2c, 0x22, 0x22], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_B           : MIMG<Sample, Coordinates<2,  0, 0>,      [0x2d, 0x2d, 0x2d, 0x2d, 0x23, 0x23], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_B_CL        : MIMG<Sample, Coordinates<2,  0, 1>,      [0x2e, 0x2e, 0x2e, 0x2e, 0x45, 0x45], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_LZ          : MIMG<Sample, Coordinates<1,  0, 0>,      [0x2f, 0x2f, 0x2f, 0x2f, 0x24, 0x24], Except<[CDNA2]>>;
def IMAGE_SAMPLE_O             : MIMG<Sample, Coordinates<1,  0, 0>,      [0x30, 0x30, 0x30, 0x30, 0x25, 0x25], Except<[CDNA2]>>;
def IMAGE_SAMPLE_CL_O          : MIMG<Sample, Coordinates<1,  0, 1>,      [0x31, 0x31, 0x31, 0x31, 0x46, 0x46], Except<[CDNA2]>>;
def IMAGE_SAMPLE_D_O           : MIMG<Sample, Coordinates<1, 32, 0>,      [0x32, 0x32, 0x32, 0x32, 0x26, 0x26], Except<[CDNA2]>>;
def IMAGE_SAMPLE_D_CL_O        : MIMG<Sample, Coordinates<1, 32, 1>,      [0x33, 0x33, 0x33, 0x33, 0x47, 0x47], Except<[CDNA2]>>;
def IMAGE_SAMPLE_L_O           : MIMG<Sample, Coordinates<1,  0, 1>,      [0x34, 0x34, 0x34, 0x34, 0x27, 0x27], Except<[CDNA2]>>;
def IMAGE_SAMPLE_B_O           : MIMG<Sample, Coordinates<2,  0, 0>,      [0x35, 0x35, 0x35, 0x35, 0x28, 0x28], Except<[CDNA2]>>;
def IMAGE_SAMPLE_B_CL_O        : MIMG<Sample, Coordinates<2,  0, 1>,      [0x36, 0x36, 0x36, 0x36, 0x48, 0x48], Except<[CDNA2]>>;
def IMAGE_SAMPLE_LZ_O          : MIMG<Sample, Coordinates<1,  0, 0>,      [0x37, 0x37, 0x37, 0x37, 0x29, 0x29], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_O           : MIMG<Sample, Coordinates<2,  0, 0>,      [0x38, 0x38, 0x38, 0x38, 0x2a, 0x2a], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_CL_O        : MIMG<Sample, Coordinates<2,  0, 1>,      [0x39, 0x39, 0x39, 0x39, 0x49, 0x49], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_D_O         : MIMG<Sample, Coordinates<2, 32, 0>,      [0x3a, 0x3a, 0x3a, 0x3a, 0x2b, 0x2b], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_D_CL_O      : MIMG<Sample, Coordinates<2, 32, 1>,      [0x3b, 0x3b, 0x3b, 0x3b, 0x4a, 0x4a], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_L_O         : MIMG<Sample, Coordinates<2,  0, 1>,      [0x3c, 0x3c, 0x3c, 0x3c, 0x2c, 0x2c], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_B_O         : MIMG<Sample, Coordinates<3,  0, 0>,      [0x3d, 0x3d, 0x3d, 0x3d, 0x2d, 0x2d], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_B_CL_O      : MIMG<Sample, Coordinates<3,  0, 1>,      [0x3e, 0x3e, 0x3e, 0x3e, 0x4b, 0x4b], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_LZ_O        : MIMG<Sample, Coordinates<2,  0, 0>,      [0x3f, 0x3f, 0x3f, 0x3f, 0x2e, 0x2e], Except<[CDNA2]>>;
def IMAGE_GET_LOD              : MIMG<SampleLevel, Coordinates<0,  0, 0>, [0x60, 0x60, 0x60, 0x60, 0x38, 0x38], Except<[CDNA2]>>;
def IMAGE_SAMPLE_CD            : MIMG<Sample, Coordinates<0, 32, 0>,      [0x68, 0x68, 0x68, 0x68, ____, ____], Except<[CDNA2]>>;
def IMAGE_SAMPLE_CD_CL         : MIMG<Sample, Coordinates<0, 32, 1>,      [0x69, 0x69, 0x69, 0x69, ____, ____], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_CD          : MIMG<Sample, Coordinates<1, 32, 0>,      [0x6a, 0x6a, 0x6a, 0x6a, ____, ____], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_CD_CL       : MIMG<Sample, Coordinates<1, 32, 1>,      [0x6b, 0x6b, 0x6b, 0x6b, ____, ____], Except<[CDNA2]>>;
def IMAGE_SAMPLE_CD_O          : MIMG<Sample, Coordinates<1, 32, 0>,      [0x6c, 0x6c, 0x6c, 0x6c, ____, ____], Except<[CDNA2]>>;
def IMAGE_SAMPLE_CD_CL_O       : MIMG<Sample, Coordinates<1, 32, 1>,      [0x6d, 0x6d, 0x6d, 0x6d, ____, ____], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_CD_O        : MIMG<Sample, Coordinates<2, 32, 0>,      [0x6e, 0x6e, 0x6e, 0x6e, ____, ____], Except<[CDNA2]>>;
def IMAGE_SAMPLE_C_CD_CL_O     : MIMG<Sample, Coordinates<2, 32, 1>,      [0x6f, 0x6f, 0x6f, 0x6f, ____, ____], Except<[CDNA2]>>;
def IMAGE_SAMPLE_D_G16         : MIMG<Sample, Coordinates<0, 16, 0>,      [____, ____, ____, 0xa2, 0x39, 0x39]>;
def IMAGE_SAMPLE_D_CL_G16      : MIMG<Sample, Coordinates<0, 16, 1>,      [____, ____, ____, 0xa3, 0x5f, 0x5f]>;
def IMAGE_SAMPLE_C_D_G16       : MIMG<Sample, Coordinates<1, 16, 0>,      [____, ____, ____, 0xaa, 0x3a, 0x3a]>;
def IMAGE_SAMPLE_C_D_CL_G16    : MIMG<Sample, Coordinates<1, 16, 1>,      [____, ____, ____, 0xab, 0x54, 0x54]>;
def IMAGE_SAMPLE_D_O_G16       : MIMG<Sample, Coordinates<1, 16, 0>,      [____, ____, ____, 0xb2, 0x3b, 0x3b]>;
def IMAGE_SAMPLE_D_CL_O_G16    : MIMG<Sample, Coordinates<1, 16, 1>,      [____, ____, ____, 0xb3, 0x55, 0x55]>;
def IMAGE_SAMPLE_C_D_O_G16     : MIMG<Sample, Coordinates<2, 16, 0>,      [____, ____, ____, 0xba, 0x3c, 0x3c]>;
def IMAGE_SAMPLE_C_D_CL_O_G16  : MIMG<Sample, Coordinates<2, 16, 1>,      [____, ____, ____, 0xbb, 0x56, 0x56]>;
def IMAGE_SAMPLE_CD_G16        : MIMG<Sample, Coordinates<0, 16, 0>,      [____, ____, ____, 0xe8, ____, ____]>;
def IMAGE_SAMPLE_CD_CL_G16     : MIMG<Sample, Coordinates<0, 16, 1>,      [____, ____, ____, 0xe9, ____, ____]>;
def IMAGE_SAMPLE_C_CD_G16      : MIMG<Sample, Coordinates<1, 16, 0>,      [____, ____, ____, 0xea, ____, ____]>;
def IMAGE_SAMPLE_C_CD_CL_G16   : MIMG<Sample, Coordinates<1, 16, 1>,      [____, ____, ____, 0xeb, ____, ____]>;
def IMAGE_SAMPLE_CD_O_G16      : MIMG<Sample, Coordinates<1, 16, 0>,      [____, ____, ____, 0xec, ____, ____]>;
def IMAGE_SAMPLE_CD_CL_O_G16   : MIMG<Sample, Coordinates<1, 16, 1>,      [____, ____, ____, 0xed, ____, ____]>;
def IMAGE_SAMPLE_C_CD_O_G16    : MIMG<Sample, Coordinates<2, 16, 0>,      [____, ____, ____, 0xee, ____, ____]>;
def IMAGE_SAMPLE_C_CD_CL_O_G16 : MIMG<Sample, Coordinates<2, 16, 1>,      [____, ____, ____, 0xef, ____, ____]>;

// Gathers.
//                                                                GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def IMAGE_GATHER4          : MIMG<Gather, Coordinates<0,  0, 0>, [0x40, 0x40, 0x40, 0x40, 0x2f, 0x2f], Except<[CDNA2]>>;
def IMAGE_GATHER4_CL       : MIMG<Gather, Coordinates<0,  0, 1>, [0x41, 0x41, 0x41, 0x41, 0x60, 0x60], Except<[CDNA2]>>;
def IMAGE_GATHER4H         : MIMG<Gather, Coordinates<0,  0, 0>, [____, ____, 0x42, 0x61, 0x90, 0x90], Except<[CDNA2]>>;
def IMAGE_GATHER4_L        : MIMG<Gather, Coordinates<0,  0, 1>, [0x44, 0x44, 0x44, 0x44, 0x30, 0x30], Except<[CDNA2]>>;
def IMAGE_GATHER4_B        : MIMG<Gather, Coordinates<1,  0, 0>, [0x45, 0x45, 0x45, 0x45, 0x31, 0x31], Except<[CDNA2]>>;
def IMAGE_GATHER4_B_CL     : MIMG<Gather, Coordinates<1,  0, 1>, [0x46, 0x46, 0x46, 0x46, 0x61, 0x61], Except<[CDNA2]>>;
def IMAGE_GATHER4_LZ       : MIMG<Gather, Coordinates<0,  0, 0>, [0x47, 0x47, 0x47, 0x47, 0x32, 0x32], Except<[CDNA2]>>;
def IMAGE_GATHER4_C        : MIMG<Gather, Coordinates<1,  0, 0>, [0x48, 0x48, 0x48, 0x48, 0x33, 0x33], Except<[CDNA2]>>;
def IMAGE_GATHER4_C_CL     : MIMG<Gather, Coordinates<1,  0, 1>, [0x49, 0x49, 0x49, 0x49, 0x62, 0x62], Except<[CDNA2]>>;
def IMAGE_GATHER4_C_L      : MIMG<Gather, Coordinates<1,  0, 1>, [0x4c, 0x4c, 0x4c, 0x4c, 0x63, 0x63], Except<[CDNA2]>>;
def IMAGE_GATHER4_C_B      : MIMG<Gather, Coordinates<2,  0, 0>, [0x4d, 0x4d, 0x4d, 0x4d, 0x64, 0x64], Except<[CDNA2]>>;
def IMAGE_GATHER4_C_B_CL   : MIMG<Gather, Coordinates<2,  0, 1>, [0x4e, 0x4e, 0x4e, 0x4e, 0x65, 0x65], Except<[CDNA2]>>;
def IMAGE_GATHER4_C_LZ     : MIMG<Gather, Coordinates<1,  0, 0>, [0x4f, 0x4f, 0x4f, 0x4f, 0x34, 0x34], Except<[CDNA2]>>;
def IMAGE_GATHER4_O        : MIMG<Gather, Coordinates<1,  0, 0>, [0x50, 0x50, 0x50, 0x50, 0x35, 0x35], Except<[CDNA2]>>;
def IMAGE_GATHER4_CL_O     : MIMG<Gather, Coordinates<1,  0, 1>, [0x51, 0x51, 0x51, 0x51, ____, ____], Except<[CDNA2]>>;
def IMAGE_GATHER4_L_O      : MIMG<Gather, Coordinates<1,  0, 1>, [0x54, 0x54, 0x54, 0x54, ____, ____], Except<[CDNA2]>>;
def IMAGE_GATHER4_B_O      : MIMG<Gather, Coordinates<2,  0, 0>, [0x55, 0x55, 0x55, 0x55, ____, ____], Except<[CDNA2]>>;
def IMAGE_GATHER4_B_CL_O   : MIMG<Gather, Coordinates<2,  0, 1>, [0x56, 0x56, 0x56, 0x56, ____, ____], Except<[CDNA2]>>;
def IMAGE_GATHER4_LZ_O     : MIMG<Gather, Coordinates<1,  0, 0>, [0x57, 0x57, 0x57, 0x57, 0x36, 0x36], Except<[CDNA2]>>;
def IMAGE_GATHER4_C_O      : MIMG<Gather, Coordinates<2,  0, 0>, [0x58, 0x58, 0x58, 0x58, ____, ____], Except<[CDNA2]>>;
def IMAGE_GATHER4_C_CL_O   : MIMG<Gather, Coordinates<2,  0, 1>, [0x59, 0x59, 0x59, 0x59, ____, ____], Except<[CDNA2]>>;
def IMAGE_GATHER4_C_L_O    : MIMG<Gather, Coordinates<2,  0, 1>, [0x5c, 0x5c, 0x5c, 0x5c, ____, ____], Except<[CDNA2]>>;
def IMAGE_GATHER4_C_B_O    : MIMG<Gather, Coordinates<3,  0, 0>, [0x5d, 0x5d, 0x5d, 0x5d, ____, ____], Except<[CDNA2]>>;
def IMAGE_GATHER4_C_B_CL_O : MIMG<Gather, Coordinates<3,  0, 1>, [0x5e, 0x5e, 0x5e, 0x5e, ____, ____], Except<[CDNA2]>>;
def IMAGE_GATHER4_C_LZ_O   : MIMG<Gather, Coordinates<2,  0, 0>, [0x5f, 0x5f, 0x5f, 0x5f, 0x37, 0x37], Except<[CDNA2]>>;

// Ray tracing.
//                                             GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def IMAGE_BVH_INTERSECT_RAY      : Ray<1,     [____, ____, ____, 0xe6, 0x19, 0x19]>;
def IMAGE_BVH64_INTERSECT_RAY    : Ray<2,     [____, ____, ____, 0xe7, 0x1a, 0x1a]>;
def IMAGE_BVH_DUAL_INTERSECT_RAY : WideRay<2, [____, ____, ____, ____, ____, 0x80]>;
def IMAGE_BVH8_INTERSECT_RAY     : WideRay<1, [____, ____, ____, ____, ____, 0x81]>;
