// Data share instructions. Share<2, [1, 1]> has a result of two words, and two pieces of data of one word each.

def MovesStack : Writes<(outs $addr)>;

// Loads.
let Effects = [ReadsShare] in {
  //                                               GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
  def DS_READ_B32        : DS<Share<1, []>,       [0x36, 0x36, 0x36, 0x36, 0x36, 0x36]>;
  def DS_READ2_B32       : DS<ShareTwice<2, []>,  [0x37, 0x37, 0x37, 0x37, 0x37, 0x37]>;
  def DS_READ2ST64_B32   : DS<ShareTwice<2, []>,  [0x38, 0x38, 0x38, 0x38, 0x38, 0x38]>;
  def DS_READ_I8         : DS<Share<1, []>,       [0x39, 0x39, 0x39, 0x39, 0x39, 0x39]>;
  def DS_READ_U8         : DS<Share<1, []>,       [0x3a, 0x3a, 0x3a, 0x3a, 0x3a, 0x3a]>;
  def DS_READ_I16        : DS<Share<1, []>,       [0x3b, 0x3b, 0x3b, 0x3b, 0x3b, 0x3b]>;
  def DS_READ_U16        : DS<Share<1, []>,       [0x3c, 0x3c, 0x3c, 0x3c, 0x3c, 0x3c]>;
  def DS_READ_U8_D16     : DS<Share<1, []>,       [____, ____, 0x56, 0xa2, 0xa2, 0xa2]>, Does<[UsesVdst]>;
  def DS_READ_U8_D16_HI  : DS<Share<1, []>,       [____, ____, 0x57, 0xa3, 0xa3, 0xa3]>, Does<[UsesVdst]>;
  def DS_READ_I8_D16     : DS<Share<1, []>,       [____, ____, 0x58, 0xa4, 0xa4, 0xa4]>, Does<[UsesVdst]>;
  def DS_READ_I8_D16_HI  : DS<Share<1, []>,       [____, ____, 0x59, 0xa5, 0xa5, 0xa5]>, Does<[UsesVdst]>;
  def DS_READ_U16_D16    : DS<Share<1, []>,       [____, ____, 0x5a, 0xa6, 0xa6, 0xa6]>, Does<[UsesVdst]>;
  def DS_READ_U16_D16_HI : DS<Share<1, []>,       [____, ____, 0x5b, 0xa7, 0xa7, 0xa7]>, Does<[UsesVdst]>;
  def DS_READ_B64        : DS<Share<2, []>,       [0x76, 0x76, 0x76, 0x76, 0x76, 0x76]>;
  def DS_READ2_B64       : DS<ShareTwice<4, []>,  [0x77, 0x77, 0x77, 0x77, 0x77, 0x77]>;
  def DS_READ2ST64_B64   : DS<ShareTwice<4, []>,  [0x78, 0x78, 0x78, 0x78, 0x78, 0x78]>;
  def DS_READ_ADDTID_B32 : DS<ShareByLane<1, []>, [____, ____, 0xb6, 0xb1, 0xb1, 0xb1]>, Does<[UsesM0]>;
  def DS_LOAD_TR4_B64    : DS<Share<2, []>,       [____, ____, ____, ____, ____, 0xfa], From<GFX12_5>>;
  def DS_LOAD_TR6_B96    : DS<ShareOddThree,      [____, ____, ____, ____, ____, 0xfb], From<GFX12_5>>;
  def DS_LOAD_TR16_B128  : DS<Share<4, []>,       [____, ____, ____, ____, ____, 0xfc], From<GFX12_5>>;
  def DS_LOAD_TR8_B64    : DS<Share<2, []>,       [____, ____, ____, ____, ____, 0xfd], From<GFX12_5>>;
  def DS_READ_B64_TR_B4  : DS<Share<2, []>,       [____, ____, 0xe0, ____, ____, ____], From<GFX950>>;
  def DS_READ_B96_TR_B6  : DS<ShareAnyThree,      [____, ____, 0xe1, ____, ____, ____], From<GFX950>>;
  def DS_READ_B64_TR_B8  : DS<Share<2, []>,       [____, ____, 0xe2, ____, ____, ____], From<GFX950>>;
  def DS_READ_B64_TR_B16 : DS<Share<2, []>,       [____, ____, 0xe3, ____, ____, ____], From<GFX950>>;
  def DS_READ_B96        : DS<Share<3, []>,       [0xfe, 0xfe, 0xfe, 0xfe, 0xfe, 0xfe], From<GFX7>>;
  def DS_READ_B128       : DS<Share<4, []>,       [0xff, 0xff, 0xff, 0xff, 0xff, 0xff], From<GFX7>>;
}

// Stores.
let Effects = [WritesShare] in {
  //                                                   GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
  def DS_WRITE_B32        : DS<Share<0, [1]>,         [0x0d, 0x0d, 0x0d, 0x0d, 0x0d, 0x0d]>;
  def DS_WRITE2_B32       : DS<ShareTwice<0, [1, 1]>, [0x0e, 0x0e, 0x0e, 0x0e, 0x0e, 0x0e]>;
  def DS_WRITE2ST64_B32   : DS<ShareTwice<0, [1, 1]>, [0x0f, 0x0f, 0x0f, 0x0f, 0x0f, 0x0f]>;
  def DS_WRITE_ADDTID_B32 : DS<ShareByLane<0, [1]>,   [____, ____, 0x1d, 0xb0, 0xb0, 0xb0]>, Does<[UsesM0]>;
  def DS_WRITE_B8         : DS<Share<0, [1]>,         [0x1e, 0x1e, 0x1e, 0x1e, 0x1e, 0x1e]>;
  def DS_WRITE_B16        : DS<Share<0, [1]>,         [0x1f, 0x1f, 0x1f, 0x1f, 0x1f, 0x1f]>;
  def DS_WRITE_B64        : DS<Share<0, [2]>,         [0x4d, 0x4d, 0x4d, 0x4d, 0x4d, 0x4d]>;
  def DS_WRITE2_B64       : DS<ShareTwice<0, [2, 2]>, [0x4e, 0x4e, 0x4e, 0x4e, 0x4e, 0x4e]>;
  def DS_WRITE2ST64_B64   : DS<ShareTwice<0, [2, 2]>, [0x4f, 0x4f, 0x4f, 0x4f, 0x4f, 0x4f]>;
  def DS_WRITE_B8_D16_HI  : DS<Share<0, [1]>,         [____, ____, 0x54, 0xa0, 0xa0, 0xa0]>;
  def DS_WRITE_B16_D16_HI : DS<Share<0, [1]>,         [____, ____, 0x55, 0xa1, 0xa1, 0xa1]>;
  def DS_WRITE_B96        : DS<Share<0, [3]>,         [0xde, 0xde, 0xde, 0xde, 0xde, 0xde], From<GFX7>>;
  def DS_WRITE_B128       : DS<Share<0, [4]>,         [0xdf, 0xdf, 0xdf, 0xdf, 0xdf, 0xdf], From<GFX7>>;
}

// Atomics.
let Effects = [UpdatesShare] in {
  //                                           GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
  def DS_ADD_U32       : DS<Share<0, [1]>,    [0x00, 0x00, 0x00, 0x00, 0x00, 0x00]>;
  def DS_SUB_U32       : DS<Share<0, [1]>,    [0x01, 0x01, 0x01, 0x01, 0x01, 0x01]>;
  def DS_RSUB_U32      : DS<Share<0, [1]>,    [0x02, 0x02, 0x02, 0x02, 0x02, 0x02]>;
  def DS_INC_U32       : DS<Share<0, [1]>,    [0x03, 0x03, 0x03, 0x03, 0x03, 0x03]>;
  def DS_DEC_U32       : DS<Share<0, [1]>,    [0x04, 0x04, 0x04, 0x04, 0x04, 0x04]>;
  def DS_MIN_I32       : DS<Share<0, [1]>,    [0x05, 0x05, 0x05, 0x05, 0x05, 0x05]>;
  def DS_MAX_I32       : DS<Share<0, [1]>,    [0x06, 0x06, 0x06, 0x06, 0x06, 0x06]>;
  def DS_MIN_U32       : DS<Share<0, [1]>,    [0x07, 0x07, 0x07, 0x07, 0x07, 0x07]>;
  def DS_MAX_U32       : DS<Share<0, [1]>,    [0x08, 0x08, 0x08, 0x08, 0x08, 0x08]>;
  def DS_AND_B32       : DS<Share<0, [1]>,    [0x09, 0x09, 0x09, 0x09, 0x09, 0x09]>;
  def DS_OR_B32        : DS<Share<0, [1]>,    [0x0a, 0x0a, 0x0a, 0x0a, 0x0a, 0x0a]>;
  def DS_XOR_B32       : DS<Share<0, [1]>,    [0x0b, 0x0b, 0x0b, 0x0b, 0x0b, 0x0b]>;
  def DS_MSKOR_B32     : DS<Share<0, [1, 1]>, [0x0c, 0x0c, 0x0c, 0x0c, 0x0c, 0x0c]>;
  def DS_CMPST_B32     : DS<Share<0, [1, 1]>, [0x10, 0x10, 0x10, 0x10, ____, ____]>;
  def DS_CMPSTORE_B32  : DS<Share<0, [1, 1]>, [____, ____, ____, ____, 0x10, 0x10]>;
  def DS_CMPST_F32     : DS<Share<0, [1, 1]>, [0x11, 0x11, 0x11, 0x11, ____, ____]>;
  def DS_CMPSTORE_F32  : DS<Share<0, [1, 1]>, [____, ____, ____, ____, 0x11, ____]>;
  def DS_MIN_F32       : DS<Share<0, [1]>,    [0x12, 0x12, 0x12, 0x12, 0x12, 0x12]>;
  def DS_MAX_F32       : DS<Share<0, [1]>,    [0x13, 0x13, 0x13, 0x13, 0x13, 0x13]>;
  def DS_ADD_F32       : DS<Share<0, [1]>,    [____, 0x15, 0x15, 0x15, 0x15, 0x15]>;
  def DS_PK_ADD_F16    : DS<Share<0, [1]>,    [____, ____, 0x17, ____, ____, 0x9a], Except<[Vega, CDNA1, CDNA2]>>;
  def DS_PK_ADD_BF16   : DS<Share<0, [1]>,    [____, ____, 0x18, ____, ____, 0x9b], Except<[Vega, CDNA1, CDNA2]>>;
  def DS_ADD_U64       : DS<Share<0, [2]>,    [0x40, 0x40, 0x40, 0x40, 0x40, 0x40]>;
  def DS_SUB_U64       : DS<Share<0, [2]>,    [0x41, 0x41, 0x41, 0x41, 0x41, 0x41]>;
  def DS_RSUB_U64      : DS<Share<0, [2]>,    [0x42, 0x42, 0x42, 0x42, 0x42, 0x42]>;
  def DS_INC_U64       : DS<Share<0, [2]>,    [0x43, 0x43, 0x43, 0x43, 0x43, 0x43]>;
  def DS_DEC_U64       : DS<Share<0, [2]>,    [0x44, 0x44, 0x44, 0x44, 0x44, 0x44]>;
  def DS_MIN_I64       : DS<Share<0, [2]>,    [0x45, 0x45, 0x45, 0x45, 0x45, 0x45]>;
  def DS_MAX_I64       : DS<Share<0, [2]>,    [0x46, 0x46, 0x46, 0x46, 0x46, 0x46]>;
  def DS_MIN_U64       : DS<Share<0, [2]>,    [0x47, 0x47, 0x47, 0x47, 0x47, 0x47]>;
  def DS_MAX_U64       : DS<Share<0, [2]>,    [0x48, 0x48, 0x48, 0x48, 0x48, 0x48]>;
  def DS_AND_B64       : DS<Share<0, [2]>,    [0x49, 0x49, 0x49, 0x49, 0x49, 0x49]>;
  def DS_OR_B64        : DS<Share<0, [2]>,    [0x4a, 0x4a, 0x4a, 0x4a, 0x4a, 0x4a]>;
  def DS_XOR_B64       : DS<Share<0, [2]>,    [0x4b, 0x4b, 0x4b, 0x4b, 0x4b, 0x4b]>;
  def DS_MSKOR_B64     : DS<Share<0, [2, 2]>, [0x4c, 0x4c, 0x4c, 0x4c, 0x4c, 0x4c]>;
  def DS_CMPST_B64     : DS<Share<0, [2, 2]>, [0x50, 0x50, 0x50, 0x50, ____, ____]>;
  def DS_CMPSTORE_B64  : DS<Share<0, [2, 2]>, [____, ____, ____, ____, 0x50, 0x50]>;
  def DS_CMPST_F64     : DS<Share<0, [2, 2]>, [0x51, 0x51, 0x51, 0x51, ____, ____]>;
  def DS_CMPSTORE_F64  : DS<Share<0, [2, 2]>, [____, ____, ____, ____, 0x51, ____]>;
  def DS_MIN_F64       : DS<Share<0, [2]>,    [0x52, 0x52, 0x52, 0x52, 0x52, 0x52]>;
  def DS_MAX_F64       : DS<Share<0, [2]>,    [0x53, 0x53, 0x53, 0x53, 0x53, 0x53]>;
  def DS_ADD_F64       : DS<Share<0, [2]>,    [____, ____, 0x5c, ____, ____, 0x54], Except<[Vega, CDNA1, RDNA4]>>;
  def DS_COND_SUB_U32  : DS<Share<0, [1]>,    [____, ____, ____, ____, ____, 0x98]>;
  def DS_SUB_CLAMP_U32 : DS<Share<0, [1]>,    [____, ____, ____, ____, ____, 0x99]>;
}

// Atomics that return the old value.
let Effects = [UpdatesShare] in {
  //                                                      GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
  def DS_ADD_RTN_U32         : DS<Share<1, [1]>,         [0x20, 0x20, 0x20, 0x20, 0x20, 0x20]>;
  def DS_SUB_RTN_U32         : DS<Share<1, [1]>,         [0x21, 0x21, 0x21, 0x21, 0x21, 0x21]>;
  def DS_RSUB_RTN_U32        : DS<Share<1, [1]>,         [0x22, 0x22, 0x22, 0x22, 0x22, 0x22]>;
  def DS_INC_RTN_U32         : DS<Share<1, [1]>,         [0x23, 0x23, 0x23, 0x23, 0x23, 0x23]>;
  def DS_DEC_RTN_U32         : DS<Share<1, [1]>,         [0x24, 0x24, 0x24, 0x24, 0x24, 0x24]>;
  def DS_MIN_RTN_I32         : DS<Share<1, [1]>,         [0x25, 0x25, 0x25, 0x25, 0x25, 0x25]>;
  def DS_MAX_RTN_I32         : DS<Share<1, [1]>,         [0x26, 0x26, 0x26, 0x26, 0x26, 0x26]>;
  def DS_MIN_RTN_U32         : DS<Share<1, [1]>,         [0x27, 0x27, 0x27, 0x27, 0x27, 0x27]>;
  def DS_MAX_RTN_U32         : DS<Share<1, [1]>,         [0x28, 0x28, 0x28, 0x28, 0x28, 0x28]>;
  def DS_AND_RTN_B32         : DS<Share<1, [1]>,         [0x29, 0x29, 0x29, 0x29, 0x29, 0x29]>;
  def DS_OR_RTN_B32          : DS<Share<1, [1]>,         [0x2a, 0x2a, 0x2a, 0x2a, 0x2a, 0x2a]>;
  def DS_XOR_RTN_B32         : DS<Share<1, [1]>,         [0x2b, 0x2b, 0x2b, 0x2b, 0x2b, 0x2b]>;
  def DS_MSKOR_RTN_B32       : DS<Share<1, [1, 1]>,      [0x2c, 0x2c, 0x2c, 0x2c, 0x2c, 0x2c]>;
  def DS_WRXCHG_RTN_B32      : DS<Share<1, [1]>,         [0x2d, 0x2d, 0x2d, 0x2d, 0x2d, 0x2d]>;
  def DS_WRXCHG2_RTN_B32     : DS<ShareTwice<2, [1, 1]>, [0x2e, 0x2e, 0x2e, 0x2e, 0x2e, 0x2e]>;
  def DS_WRXCHG2ST64_RTN_B32 : DS<ShareTwice<2, [1, 1]>, [0x2f, 0x2f, 0x2f, 0x2f, 0x2f, 0x2f]>;
  def DS_CMPST_RTN_B32       : DS<Share<1, [1, 1]>,      [0x30, 0x30, 0x30, 0x30, ____, ____]>;
  def DS_CMPSTORE_RTN_B32    : DS<Share<1, [1, 1]>,      [____, ____, ____, ____, 0x30, 0x30]>;
  def DS_CMPST_RTN_F32       : DS<Share<1, [1, 1]>,      [0x31, 0x31, 0x31, 0x31, ____, ____]>;
  def DS_CMPSTORE_RTN_F32    : DS<Share<1, [1, 1]>,      [____, ____, ____, ____, 0x31, ____]>;
  def DS_MIN_RTN_F32         : DS<Share<1, [1]>,         [0x32, 0x32, 0x32, 0x32, 0x32, 0x32]>;
  def DS_MAX_RTN_F32         : DS<Share<1, [1]>,         [0x33, 0x33, 0x33, 0x33, 0x33, 0x33]>;
  def DS_WRAP_RTN_B32        : DS<Share<1, [1, 1]>,      [0x34, 0x34, 0x34, 0x34, 0x34, ____], From<GFX7>>;
  def DS_ADD_RTN_F32         : DS<Share<1, [1]>,         [____, 0x35, 0x35, 0x55, 0x79, 0x79]>;
  def DS_ADD_RTN_U64         : DS<Share<2, [2]>,         [0x60, 0x60, 0x60, 0x60, 0x60, 0x60]>;
  def DS_SUB_RTN_U64         : DS<Share<2, [2]>,         [0x61, 0x61, 0x61, 0x61, 0x61, 0x61]>;
  def DS_RSUB_RTN_U64        : DS<Share<2, [2]>,         [0x62, 0x62, 0x62, 0x62, 0x62, 0x62]>;
  def DS_INC_RTN_U64         : DS<Share<2, [2]>,         [0x63, 0x63, 0x63, 0x63, 0x63, 0x63]>;
  def DS_DEC_RTN_U64         : DS<Share<2, [2]>,         [0x64, 0x64, 0x64, 0x64, 0x64, 0x64]>;
  def DS_MIN_RTN_I64         : DS<Share<2, [2]>,         [0x65, 0x65, 0x65, 0x65, 0x65, 0x65]>;
  def DS_MAX_RTN_I64         : DS<Share<2, [2]>,         [0x66, 0x66, 0x66, 0x66, 0x66, 0x66]>;
  def DS_MIN_RTN_U64         : DS<Share<2, [2]>,         [0x67, 0x67, 0x67, 0x67, 0x67, 0x67]>;
  def DS_MAX_RTN_U64         : DS<Share<2, [2]>,         [0x68, 0x68, 0x68, 0x68, 0x68, 0x68]>;
  def DS_AND_RTN_B64         : DS<Share<2, [2]>,         [0x69, 0x69, 0x69, 0x69, 0x69, 0x69]>;
  def DS_OR_RTN_B64          : DS<Share<2, [2]>,         [0x6a, 0x6a, 0x6a, 0x6a, 0x6a, 0x6a]>;
  def DS_XOR_RTN_B64         : DS<Share<2, [2]>,         [0x6b, 0x6b, 0x6b, 0x6b, 0x6b, 0x6b]>;
  def DS_MSKOR_RTN_B64       : DS<Share<2, [2, 2]>,      [0x6c, 0x6c, 0x6c, 0x6c, 0x6c, 0x6c]>;
  def DS_WRXCHG_RTN_B64      : DS<Share<2, [2]>,         [0x6d, 0x6d, 0x6d, 0x6d, 0x6d, 0x6d]>;
  def DS_WRXCHG2_RTN_B64     : DS<ShareTwice<4, [2, 2]>, [0x6e, 0x6e, 0x6e, 0x6e, 0x6e, 0x6e]>;
  def DS_WRXCHG2ST64_RTN_B64 : DS<ShareTwice<4, [2, 2]>, [0x6f, 0x6f, 0x6f, 0x6f, 0x6f, 0x6f]>;
  def DS_CMPST_RTN_B64       : DS<Share<2, [2, 2]>,      [0x70, 0x70, 0x70, 0x70, ____, ____]>;
  def DS_CMPSTORE_RTN_B64    : DS<Share<2, [2, 2]>,      [____, ____, ____, ____, 0x70, 0x70]>;
  def DS_CMPST_RTN_F64       : DS<Share<2, [2, 2]>,      [0x71, 0x71, 0x71, 0x71, ____, ____]>;
  def DS_CMPSTORE_RTN_F64    : DS<Share<2, [2, 2]>,      [____, ____, ____, ____, 0x71, ____]>;
  def DS_MIN_RTN_F64         : DS<Share<2, [2]>,         [0x72, 0x72, 0x72, 0x72, 0x72, 0x72]>;
  def DS_MAX_RTN_F64         : DS<Share<2, [2]>,         [0x73, 0x73, 0x73, 0x73, 0x73, 0x73]>;
  def DS_ADD_RTN_F64         : DS<Share<2, [2]>,         [____, ____, 0x7c, ____, ____, 0x74], Except<[Vega, CDNA1, RDNA4]>>;
  def DS_CONDXCHG32_RTN_B64  : DS<Share<2, [2]>,         [0x7e, 0x7e, 0x7e, 0x7e, 0x7e, 0x7e], From<GFX7>>;
  def DS_COND_SUB_RTN_U32    : DS<Share<1, [1]>,         [____, ____, ____, ____, ____, 0xa8]>;
  def DS_SUB_CLAMP_RTN_U32   : DS<Share<1, [1]>,         [____, ____, ____, ____, ____, 0xa9]>;
  def DS_PK_ADD_RTN_F16      : DS<Share<1, [1]>,         [____, ____, 0xb7, ____, ____, 0xaa], Except<[Vega, CDNA1, CDNA2]>>;
  def DS_PK_ADD_RTN_BF16     : DS<Share<1, [1]>,         [____, ____, 0xb8, ____, ____, 0xab], Except<[Vega, CDNA1, CDNA2]>>;
}

// Between lanes and waves, counters and stacks.
//                                                               GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
def DS_NOP                             : DS<NoOperands,         [0x14, 0x14, 0x14, 0x14, 0x14, 0x14], From<GFX7>>;
def DS_SWIZZLE_B32                     : DS<Swizzled,           [0x35, 0x3d, 0x3d, 0x35, 0x35, 0x35]>;
def DS_PERMUTE_B32                     : DS<Local<1, [1]>,      [____, 0x3e, 0x3e, 0xb2, 0xb2, 0xb2]>;
def DS_BPERMUTE_B32                    : DS<Local<1, [1]>,      [____, 0x3f, 0x3f, 0xb3, 0xb3, 0xb3]>;
def DS_ATOMIC_ASYNC_BARRIER_ARRIVE_B64 : DS<Share<0, []>,       [____, ____, ____, ____, ____, 0x56], From<GFX12_5>>, Does<[UpdatesMemory]>;
def DS_ATOMIC_BARRIER_ARRIVE_RTN_B64   : DS<Share<2, [2]>,      [____, ____, ____, ____, ____, 0x75], From<GFX12_5>>, Does<[UpdatesMemory]>;
def DS_ADD_GS_REG_RTN                  : DS<Global<2, 0, [1]>,  [____, ____, ____, ____, 0x7a, ____]>, Does<[UpdatesMemory]>;
def DS_SUB_GS_REG_RTN                  : DS<Global<2, 0, [1]>,  [____, ____, ____, ____, 0x7b, ____]>, Does<[UpdatesMemory]>;
def DS_GWS_SEMA_RELEASE_ALL            : DS<Global<0, 0, []>,   [0x18, 0x98, 0x98, 0x18, 0x18, ____], From<GFX7>>, Does<[UpdatesMemory]>;
def DS_GWS_INIT                        : DS<WaveCount,          [0x19, 0x99, 0x99, 0x19, 0x19, ____]>, Does<[WritesMemory]>;
def DS_GWS_SEMA_V                      : DS<Global<0, 0, []>,   [0x1a, 0x9a, 0x9a, 0x1a, 0x1a, ____]>, Does<[UpdatesMemory]>;
def DS_GWS_SEMA_BR                     : DS<WaveCount,          [0x1b, 0x9b, 0x9b, 0x1b, 0x1b, ____]>, Does<[UpdatesMemory]>;
def DS_GWS_SEMA_P                      : DS<Global<0, 0, []>,   [0x1c, 0x9c, 0x9c, 0x1c, 0x1c, ____]>, Does<[UpdatesMemory]>;
def DS_GWS_BARRIER                     : DS<WaveCount,          [0x1d, 0x9d, 0x9d, 0x1d, 0x1d, ____]>, Does<[UpdatesMemory]>;
def DS_BVH_STACK_RTN_B32               : DS<Local<1, [1, 4]>,   [____, ____, ____, ____, 0xad, 0xe0], Except<[GFX12_5]>>, Does<[UpdatesMemory, MovesStack]>;
def DS_CONSUME                         : DS<ShareByLane<1, []>, [0x3d, 0xbd, 0xbd, 0x3d, 0x3d, 0x3d]>, Does<[UpdatesMemory, UsesM0]>;
def DS_APPEND                          : DS<ShareByLane<1, []>, [0x3e, 0xbe, 0xbe, 0x3e, 0x3e, 0x3e]>, Does<[UpdatesMemory, UsesM0]>;
def DS_ORDERED_COUNT                   : DS<Global<1, 1, []>,   [0x3f, 0xbf, 0xbf, 0x3f, 0x3f, ____], Except<[GFX90A]>>, Does<[UpdatesMemory]>;
def DS_BPERMUTE_FI_B32                 : DS<Share<1, [1]>,      [____, ____, ____, ____, ____, 0xcd]>;
def DS_BVH_STACK_PUSH8_POP1_RTN_B32    : DS<Share<1, [1, 8]>,   [____, ____, ____, ____, ____, 0xe1], Except<[GFX12_5]>>, Does<[UpdatesMemory, MovesStack]>;
def DS_BVH_STACK_PUSH8_POP2_RTN_B64    : DS<Share<2, [1, 8]>,   [____, ____, ____, ____, ____, 0xe2], Except<[GFX12_5]>>, Does<[UpdatesMemory, MovesStack]>;

// Atomics that take their second value from memory.
let Effects = [UpdatesShare] in {
  //                                        GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
  def DS_ADD_SRC2_U32   : DS<Share<0, []>, [0x80, 0x80, 0x80, 0x80, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_SUB_SRC2_U32   : DS<Share<0, []>, [0x81, 0x81, 0x81, 0x81, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_RSUB_SRC2_U32  : DS<Share<0, []>, [0x82, 0x82, 0x82, 0x82, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_INC_SRC2_U32   : DS<Share<0, []>, [0x83, 0x83, 0x83, 0x83, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_DEC_SRC2_U32   : DS<Share<0, []>, [0x84, 0x84, 0x84, 0x84, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_MIN_SRC2_I32   : DS<Share<0, []>, [0x85, 0x85, 0x85, 0x85, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_MAX_SRC2_I32   : DS<Share<0, []>, [0x86, 0x86, 0x86, 0x86, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_MIN_SRC2_U32   : DS<Share<0, []>, [0x87, 0x87, 0x87, 0x87, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_MAX_SRC2_U32   : DS<Share<0, []>, [0x88, 0x88, 0x88, 0x88, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_AND_SRC2_B32   : DS<Share<0, []>, [0x89, 0x89, 0x89, 0x89, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_OR_SRC2_B32    : DS<Share<0, []>, [0x8a, 0x8a, 0x8a, 0x8a, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_XOR_SRC2_B32   : DS<Share<0, []>, [0x8b, 0x8b, 0x8b, 0x8b, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_WRITE_SRC2_B32 : DS<Share<0, []>, [0x8d, 0x8d, 0x8d, 0x8d, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_MIN_SRC2_F32   : DS<Share<0, []>, [0x92, 0x92, 0x92, 0x92, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_MAX_SRC2_F32   : DS<Share<0, []>, [0x93, 0x93, 0x93, 0x93, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_ADD_SRC2_F32   : DS<Share<0, []>, [____, 0x95, 0x95, 0x95, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_ADD_SRC2_U64   : DS<Share<0, []>, [0xc0, 0xc0, 0xc0, 0xc0, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_SUB_SRC2_U64   : DS<Share<0, []>, [0xc1, 0xc1, 0xc1, 0xc1, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_RSUB_SRC2_U64  : DS<Share<0, []>, [0xc2, 0xc2, 0xc2, 0xc2, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_INC_SRC2_U64   : DS<Share<0, []>, [0xc3, 0xc3, 0xc3, 0xc3, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_DEC_SRC2_U64   : DS<Share<0, []>, [0xc4, 0xc4, 0xc4, 0xc4, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_MIN_SRC2_I64   : DS<Share<0, []>, [0xc5, 0xc5, 0xc5, 0xc5, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_MAX_SRC2_I64   : DS<Share<0, []>, [0xc6, 0xc6, 0xc6, 0xc6, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_MIN_SRC2_U64   : DS<Share<0, []>, [0xc7, 0xc7, 0xc7, 0xc7, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_MAX_SRC2_U64   : DS<Share<0, []>, [0xc8, 0xc8, 0xc8, 0xc8, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_AND_SRC2_B64   : DS<Share<0, []>, [0xc9, 0xc9, 0xc9, 0xc9, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_OR_SRC2_B64    : DS<Share<0, []>, [0xca, 0xca, 0xca, 0xca, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_XOR_SRC2_B64   : DS<Share<0, []>, [0xcb, 0xcb, 0xcb, 0xcb, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_WRITE_SRC2_B64 : DS<Share<0, []>, [0xcd, 0xcd, 0xcd, 0xcd, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_MIN_SRC2_F64   : DS<Share<0, []>, [0xd2, 0xd2, 0xd2, 0xd2, ____, ____], Except<[GFX90A, RDNA2]>>;
  def DS_MAX_SRC2_F64   : DS<Share<0, []>, [0xd3, 0xd3, 0xd3, 0xd3, ____, ____], Except<[GFX90A, RDNA2]>>;
}
