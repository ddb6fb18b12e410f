// The platforms. XeHPG and XeHPC each imply the generation before, so as a predicate XeLP means "XeLP or later".

def Gen9 : SubtargetFeature<"gen9">;
def XeLP : SubtargetFeature<"xe-lp">;
def XeHPG : SubtargetFeature<"xe-hpg", [XeLP]>;
def XeHPC : SubtargetFeature<"xe-hpc", [XeHPG]>;

def : Processor<"skl", [Gen9]>;
def : Processor<"tgllp", [XeLP]>;
def : Processor<"dg2", [XeHPG]>;
def : Processor<"pvc", [XeHPC]>;

def OnlyXeHPG : AllOf<[XeHPG, Not<XeHPC>]>;

// `number` is what a file's header calls the platform of machine code that it carries.
class Platform<string name, int number> : ContainerFact<"platforms"> {
  string Name = name;
  int Code = number;
}
def : Platform<"skl", 5>;
def : Platform<"tgllp", 12>;
def : Platform<"dg2", 13>;
def : Platform<"pvc", 14>;
def : Platform<"pvc", 15>;

// The bytes in a general register, which is a row of a variable.
class RegisterSize<int bytes> : ContainerFact<"register"> { int Bytes = bytes; }
def : RegisterSize<32>, Requires<[Not<XeHPC>]>;
def : RegisterSize<64>, Requires<[XeHPC]>;
