// Each version has all that the one before has. A processor has the HVX of its own version, with every option.

def V60 : SubtargetFeature<"v60">;
def V62 : SubtargetFeature<"v62", [V60]>;
def V65 : SubtargetFeature<"v65", [V62]>;
def V66 : SubtargetFeature<"v66", [V65]>;
def V67 : SubtargetFeature<"v67", [V66]>;
def V68 : SubtargetFeature<"v68", [V67]>;
def V69 : SubtargetFeature<"v69", [V68]>;
def V71 : SubtargetFeature<"v71", [V69]>;
def V73 : SubtargetFeature<"v73", [V71]>;
def V75 : SubtargetFeature<"v75", [V73]>;
def V79 : SubtargetFeature<"v79", [V75]>;

class Before<SubtargetFeature version> : Not<version>;

// The length of a vector changes what instructions do, and not how they are written or encoded.
def Length128 : SubtargetFeature<"hvx-length128b">;
def Length64  : SubtargetFeature<"hvx-length64b">;

// The options that LLVM leaves to --mattr are always on, and may be named there all the same.
def Hvx       : SubtargetFeature<"hvx">;
def QFloat    : SubtargetFeature<"hvx-qfloat">;
def IeeeFloat : SubtargetFeature<"hvx-ieee-fp">;
def ZRegister : SubtargetFeature<"zreg">;
def Audio     : SubtargetFeature<"audio">;

// A processor with vectors of 128 bytes, and its variant with 64.
multiclass Version<int number, int elfFlags> {
  def _hvx : SubtargetFeature<"hvxv" # number>;
  defvar features = [!cast<SubtargetFeature>("V" # number), Hvx, !cast<SubtargetFeature>(NAME # "_hvx")]
                  # !if(!ge(number, 66), [ZRegister], []<SubtargetFeature>)
                  # !if(!ge(number, 67), [Audio], []<SubtargetFeature>)
                  # !if(!ge(number, 68), [QFloat, IeeeFloat], []<SubtargetFeature>);
  let ElfFlags = elfFlags in {
    def ""   : Processor<NAME, features # [Length128]>;
    def _64b : Processor<NAME, features # [Length64]>;
  }
}

defm hexagonv60 : Version<60, 0x60>;
defm hexagonv62 : Version<62, 0x62>;
defm hexagonv65 : Version<65, 0x65>;
defm hexagonv66 : Version<66, 0x66>;
defm hexagonv67 : Version<67, 0x67>;
defm hexagonv68 : Version<68, 0x68>;
defm hexagonv69 : Version<69, 0x69>;
defm hexagonv71 : Version<71, 0x71>;
defm hexagonv73 : Version<73, 0x73>;
defm hexagonv75 : Version<75, 0x75>;
defm hexagonv79 : Version<79, 0x79>;
