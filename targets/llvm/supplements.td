// What LLVM's own targets say only in C++. A description's own `Supplement` comes before the one here.
include "../prelude/supplement.td"

// The first is for any target that has none.
def : Supplement<"">;

include "aarch64.td"
include "loongarch.td"
include "riscv.td"

def : Supplement<"AMDGPU"> {
  let ChooseOne = [["wavefrontsize32", "wavefrontsize64"]];
  let Restrictions = [Restriction<"decodeDpp8FI", [0xe9, 0xea]>];
  let LiteralType = "OPERAND_REG_IMM";
  let LiteralHolderType = "OPERAND_KIMM";
  let LiteralMarker = 255;
  let TrailingOperands = !foreach(index, !range(1, 13), "vaddr" # index);  // An image instruction's further addresses.
  // A variant comes before the generation that it varies.
  let DecoderOrder = ["GFX10_B", "GFX80_UNPACKED", "GFX950", "GFX9_DL", "GFX940", "GFX90A", "GFX8", "GFX9", "GFX10",
                      "GFX1250", "GFX1250_FAKE16", "GFX12", "GFX12_FAKE16", "GFX11", "GFX11_FAKE16"];
  let Gates = [
    Gate<["GFX6", "GFX7", "GFX6GFX7"],          ["southern-islands", "sea-islands"]>,
    Gate<["GFX8"],                              ["volcanic-islands", "gfx9"]>,
    Gate<["GFX80_UNPACKED"],                    ["unpacked-d16-vmem"]>,
    Gate<["GFX9", "GFX9_DL"],                   ["gfx9"]>,
    Gate<["GFX90A"],                            ["gfx90a-insts"]>,
    Gate<["GFX940"],                            ["gfx940-insts"]>,
    Gate<["GFX950"],                            ["gfx950-insts"]>,
    Gate<["GFX10"],                             ["gfx10"]>,
    Gate<["GFX10_B"],                           ["gfx10_b-encoding"]>,
    Gate<["GFX11", "GFX11_FAKE16", "GFX11W64"], ["gfx11"]>,
    Gate<["GFX12", "GFX12_FAKE16", "GFX12W64"], ["gfx12"]>,
    Gate<["GFX1250", "GFX1250_FAKE16"],         ["gfx1250-insts"]>,
  ];
}

// Little-endian BPF: the opcode, the registers, then a 16-bit offset and a 32-bit number.
def : Supplement<"BPF"> {
  defvar slot = [7, 6, 4, 5, 0, 1, 2, 3];
  let ByteOrders = [slot, slot # !range(8, 16)];
  let DecoderOrder = ["BPFALU32"];
  let Gates = [Gate<["BPFALU32"], ["alu32"]>];
}

// The halves of a duplex, and the forms that follow a constant extender, are decoded by a packet's context.
def : Supplement<"Hexagon"> {
  let Skipped = ["SUBINSN_A", "SUBINSN_L1", "SUBINSN_L2", "SUBINSN_S1", "SUBINSN_S2", "MustExtend"];
  let EncoderBits = [15, 14];                   // They end a packet.
  let EncoderOperands = ["Ns8", "Nt8", "Os8"];  // A distance to the instruction that makes a new value.
}

// A32 only. Thumb shares namespaces with it, in another byte order.
def : Supplement<"ARM"> {
  let Skipped = ["Thumb", "ThumbSBit", "Thumb2", "Thumb2CoProc", "Thumb2CDE", "MVE"];
  let Restrictions = [Restriction<"DecodePredicateOperand", !range(15)>];
  let RawOperands = ["QPR", "QPR_8", "QPR_VFP2"];
}

// Little-endian halves, the more significant first.
defvar HighHalfFirst = [[2, 3, 0, 1]];
def : Supplement<"AVR">  { let ByteOrders = HighHalfFirst; let RegisterPrefix = ""; }
def : Supplement<"CSKY"> { let ByteOrders = HighHalfFirst; }

let BigEndian = true in {
  def : Supplement<"Lanai">   { let RegisterPrefix = "%"; }
  def : Supplement<"Mips">    { let DecoderOrder = ["Mips32r6_64r6", "MipsFP64", "Mips"]; }
  def : Supplement<"PPC">     { let DecoderOrder = ["SPE"]; let Gates = [Gate<["SPE"], ["spe"]>]; }
  def : Supplement<"Sparc">   { let DecoderOrder = ["SparcV9", "SparcV8"]; }
  def : Supplement<"SystemZ"> { let RegisterPrefix = "%"; }
}
