// What LLVM's RISC-V says only in C++: chiefly how each operand is printed, by the name of its record or its method.

class InHex<list<string> keys, bit signed = false, int bias = 0> : AsNumber<keys, signed, 1, bias> { let Hex = true; }
// An operand that follows a comma, unless it has its usual value.
class Last<list<string> keys, list<string> words, int usual> : AsWords<keys, words> {
  let Before = ", ";
  let Omitted = usual;
}
class NotZero<list<string> keys, bit signed, int wraps = 0> : InHex<keys, signed> {
  let NonZero = true;
  let WrapsAt = wraps;
}
class InBrackets<list<string> keys> : AsRegister<keys> { let Before = "("; let After = ")"; }
def Branch : AsLabel<["printBranchOperand"], 2> { let Hex = true; }
def ControlRegister : AsRecordNames<["printCSRSystemRegister"], "SysReg"> {
  let Hex = true;
  let OnlyReadIf = ["isAltName", "isDeprecatedName"];
  let FeaturesIn = "FeaturesRequired";
  let Exclusions = [NameExclusion<"isRV32Only", "64bit">];
}

defvar RoundingModes = ["rne", "rtz", "rdn", "rup", "rmm", "", "", "dyn"];
defvar Accesses = ["0", "w", "r", "rw", "o", "ow", "or", "orw", "i", "iw", "ir", "irw", "io", "iow", "ior", "iorw"];

def : Supplement<"RISCV"> {
  // Vendors share the custom opcodes, and some standard extensions exclude each other.
  let Overlapping = ["RV32Only", "Zfinx", "ZdinxRV32Only", "ZcOverlap", "Zicfiss", "XAndes", "XCV", "Xmipscbop",
                     "Xmipscmov", "Xmipslsp", "Xqccmp", "Xqci", "XRivos", "XSfcease", "XSfsystem", "XSfvector",
                     "XTHead", "XVentana", "Xwchc"];
  let RegisterNameIndex = "ABIRegAltName";
  let Comments = ["#"];
  let CompressionWords = ["norvc", "rvc"];
  let ListsAddressFirst = true;
  let Meanings = [
    AsWords<["immzero"], ["0x0"]>,
    InHex<["printOperand", "decodeUImmOperand<*>", "decodeUImmLog2XLenOperand"]>,
    InHex<["decodeSImmOperand<*>"], signed = true>,
    InHex<["decodeUImmPlus1Operand<*>"], bias = 1>,
    NotZero<["decodeUImmNonZeroOperand<*>", "decodeUImmLog2XLenNonZeroOperand"], signed = false>,
    NotZero<["decodeSImmNonZeroOperand<*>"], signed = true>,
    NotZero<["decodeCLUIImmOperand"], signed = true, wraps = 20>,
    Branch,
    AsWords<["printFenceArg"], Accesses>,
    ControlRegister,
    InBrackets<["printZeroOffsetMemOp"]>,
    Last<["frmarg"], RoundingModes, 7>,
    Last<["frmarglegacy"], RoundingModes, 0>,
    Last<["printVMaskReg"], ["v0.t", "unmasked"], 1>,
  ];
}
