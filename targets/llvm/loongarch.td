// What LLVM's LoongArch says only in C++: chiefly how each operand is printed, by the name of its record or its method.

def : Supplement<"LoongArch"> {
  let RegisterNameIndex = "RegAliasName";
  let Comments = ["#"];
  let ListsAddressFirst = true;
  let ListsOffsets = true;
  let Meanings = [
    AsLabel<["simm16_lsl2_br", "simm21_lsl2", "simm26_b", "simm26_symbol"], 4>,
    AsNumber<["decodeUImmOperand<*, 1>"], bias = 1>,
    AsNumber<["printOperand", "decodeUImmOperand<*>"]>,
    AsNumber<["decodeSImmOperand<*, 1>"], signed = true, scale = 2>,
    AsNumber<["decodeSImmOperand<*, 2>"], signed = true, scale = 4>,
    AsNumber<["decodeSImmOperand<*, 3>"], signed = true, scale = 8>,
    AsNumber<["decodeSImmOperand<*>"], signed = true>,
    AsRegister<["printAtomicMemOp"]>,
  ];
}
