// The sampler, and the media opcodes that are left out.

def PixelNullMask : Switch<".pixel_null_mask">;
def Parameters : Counted<Raw, 8, " ", 0, 15>;

class Sample<int op, string name>
    : Op<"$pred " # name # "$nullMask$cps$divergent$channels $exec $offsets $sampler $surface $dst $parameters",
         (ascend 0x6d, op, PixelNullMask:$nullMask, Switch<".cps">:$cps, Switch<".divS">:$divergent, 0b00000, Head,
                 ChannelByte, Source:$offsets, Sampler:$sampler, Surface:$surface, Raw:$dst, Parameters:$parameters)>,
      Does<[LoadsDst]>;

class Load<int op, string name>
    : Op<"$pred " # name # "$nullMask$channels $exec $offsets $surface $dst $parameters",
         (ascend 0x6e, op, PixelNullMask:$nullMask, 0b0000000, Head, ChannelByte, Source:$offsets, Surface:$surface,
                 Raw:$dst, Parameters:$parameters)>, Does<[LoadsDst]>;

def OneChannel : Suffixes<"a channel (.R, .G, .B or .A)", 8, ["R", "G", "B", "A"]>;
class Gather4<int op, string name>
    : Op<"$pred " # name # "$nullMask$channel $exec $offsets $sampler $surface $dst $parameters",
         (ascend 0x6f, op, PixelNullMask:$nullMask, 0b0000000, Head, OneChannel:$channel, Source:$offsets,
                 Sampler:$sampler, Surface:$surface, Raw:$dst, Counted<Raw, 8, " ", 0, 7>:$parameters)>,
      Does<[LoadsDst]>;

def SampleLanes : Words<"an execution size (8 or 16)", 4, ["8", "16"]>;
def OutputFormat : Suffixes<"a format such as .16-full", 4, ["16-full", "16-downsampled", "8-full", "8-downsampled"]>;
defvar Texture = (ascend Surface:$surface, Raw:$u, Raw:$v, Raw:$r, Raw:$dst);

let Family = "Sampler" in {
  def SAMPLE_3D    : Sample< 0, "sample_3d">;
  def SAMPLE_B     : Sample< 1, "sample_b">;
  def SAMPLE_L     : Sample< 2, "sample_l">;
  def SAMPLE_C     : Sample< 3, "sample_c">;
  def SAMPLE_D     : Sample< 4, "sample_d">;
  def SAMPLE_B_C   : Sample< 5, "sample_b_c">;
  def SAMPLE_L_C   : Sample< 6, "sample_l_c">;
  def LOD          : Sample< 9, "lod">;
  def SAMPLE_D_C   : Sample<20, "sample_d_c">;
  def SAMPLE_LZ    : Sample<24, "sample_lz">;
  def SAMPLE_C_LZ  : Sample<25, "sample_c_lz">;
  def LOAD_3D      : Load< 7, "load_3d">;
  def LOAD_LZ      : Load<26, "load_lz">;
  def LOAD_2DMS_W  : Load<28, "load_2dms_w">;
  def LOAD_MCS     : Load<29, "load_mcs">;
  def SAMPLE4      : Gather4< 8, "sample4">;
  def SAMPLE4_C    : Gather4<16, "sample4_c">;
  def SAMPLE4_PO   : Gather4<17, "sample4_po">;
  def SAMPLE4_PO_C : Gather4<18, "sample4_po_c">;
  def RESINFO      : Op<"resinfo$channels $exec $surface $lod $dst",
                        (ascend 0x70, 10, Exec:$exec, ChannelByte, Surface:$surface, Raw:$lod, Raw:$dst)>,
                     Does<[SetsDst]>;
  def SAMPLEINFO   : Op<"sampleinfo$channels $exec $surface $dst",
                        (ascend 0x70, 11, Exec:$exec, ChannelByte, Surface:$surface, Raw:$dst)>, Does<[SetsDst]>;

  def SAMPLE : Op<"sample$channels ($lanes) $sampler $surface $u $v $r $dst",
                  (ascend 0x40, Channels:$channels, SampleLanes:$lanes, Sampler:$sampler, Texture)>, Does<[LoadsDst]>;
  def LOAD   : Op<"load$channels ($lanes) $surface $u $v $r $dst",
                  (ascend 0x42, Channels:$channels, SampleLanes:$lanes, Texture)>, Does<[LoadsDst]>;
  def SAMPLE_UNORM : Op<"sample_unorm$channels$format $sampler $surface $u $v $du $dv $dst",
                        (ascend 0x41, Channels:$channels, OutputFormat:$format, Sampler:$sampler, Surface:$surface,
                                Source:$u, Source:$v, Source:$du, Source:$dv, Raw:$dst)>, Does<[LoadsDst]>;
}

class Media<int op, string name>
    : LeftOut<op, [name], "is a media or video-analytics instruction, which tdgen leaves out">;
def : Media<0x37, "media_ld">;
def : Media<0x38, "media_st">;
def : Media<0x43, "avs">;
def : Media<0x44, "va">;
def : Media<0x4d, "va_skl_plus">;
def : Media<0x54, "vme_ime">;
def : Media<0x55, "vme_sic">;
def : Media<0x56, "vme_fbr">;
def : Media<0x57, "vme_idm">;
