// Relocations and directives of HSA code objects.

def R_AMDGPU_ABS32_LO      : Relocation<1,  "@abs32@lo">;
def R_AMDGPU_ABS32_HI      : Relocation<2,  "@abs32@hi">;
def R_AMDGPU_ABS64         : Relocation<3,  "@abs64">;
def R_AMDGPU_REL64         : Relocation<5,  "@rel64">;
def R_AMDGPU_GOTPCREL      : Relocation<7,  "@gotpcrel">;
def R_AMDGPU_GOTPCREL32_LO : Relocation<8,  "@gotpcrel32@lo">;
def R_AMDGPU_GOTPCREL32_HI : Relocation<9,  "@gotpcrel32@hi">;
def R_AMDGPU_REL32_LO      : Relocation<10, "@rel32@lo">;
def R_AMDGPU_REL32_HI      : Relocation<11, "@rel32@hi">;
def R_AMDGPU_REL16         : Relocation<14>;

defvar WordRelocations = [R_AMDGPU_ABS32_LO, R_AMDGPU_ABS32_HI, R_AMDGPU_REL32_LO, R_AMDGPU_REL32_HI,
                          R_AMDGPU_GOTPCREL, R_AMDGPU_GOTPCREL32_LO, R_AMDGPU_GOTPCREL32_HI];
defvar TwoWordRelocations = [R_AMDGPU_ABS64, R_AMDGPU_REL64, R_AMDGPU_GOTPCREL];

def : DataRelocation<4, 6>;
def : DataRelocation<8, 3>;
def : DataRelocation<8, 5, "@rel64">;
def : RelativeDataRelocation<4, 4>;
def : RelativeDataRelocation<8, 5>;

def : ProcessorDirective<".amdgcn_target", "amdgcn-amd-amdhsa--"> {
  let OtherPrefixes = ["amdgcn-unknown-amdhsa--", "amdgcn-amd-amdhsa-unknown-", "amdgcn-amd-amdhsa-opencl-"];
}
def : ProcessorOption<":sramecc-", 0xc00, 0x800>;
def : ProcessorOption<":sramecc+", 0xc00, 0xc00>;
def : ProcessorOption<":xnack-",   0x300, 0x200>;
def : ProcessorOption<":xnack+",   0x300, 0x300>;

def : CommonDirective<".amdgpu_lds", 0xff00, 4>;
def : AbiVersionDirective<".amdhsa_code_object_version", 4, 6, -2>;
