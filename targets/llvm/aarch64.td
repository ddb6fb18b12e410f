// What LLVM's AArch64 says only in C++: chiefly how each operand is printed, by the name of its record or its method.

class AfterHash<list<string> keys, bit signed = false, int scale = 1> : AsNumber<keys, signed, scale> {
  let Before = "#";
  let Hex = true;
}
// A greater field also holds a shift by 12.
def Unshifted : AfterHash<["addsub_shifted_imm32", "addsub_shifted_imm64"]> { let RawAbove = 0xfff; }
def Lane : AsNumber<["printVectorIndex"]> { let Before = "["; let After = "]"; }

defvar Conditions = ["eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le", "al", "nv"];

def : Supplement<"AArch64"> {
  let DecoderOrder = ["", "Fallback"];
  let ListsAddressFirst = true;
  let Meanings = [
    AfterHash<["imm0_15", "imm0_31", "imm0_63", "imm32_0_15", "imm32_0_31"]>,
    AfterHash<["simm9"], signed = true>,
    AsLabel<["printAlignedLabel"], 4>,
    AsWords<["printCondCode"], Conditions>,
    AsRegister<["printVRegOperand"], "vreg">,
    Lane,
    Unshifted,
  ] # !foreach(size, [1, 2, 4, 8, 16], AfterHash<["printUImm12Offset<" # size # ">"], scale = size>)
    # !foreach(size, [4, 8, 16], AfterHash<["simm7s" # size], signed = true, scale = size>);
}
