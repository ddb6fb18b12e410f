// Tests write code as 32-bit words in hex, as llvm-objdump does: "c0020141 00000010".

export function spell(words) {
  return Array.from(words, (word) => (word >>> 0).toString(16).padStart(8, "0")).join(" ");
}

export function toBytes(code) {
  return Buffer.from(code.replaceAll(" ", ""), "hex").swap32();
}

export function toCode(bytes) {
  return Buffer.from(bytes)
    .swap32()
    .toString("hex")
    .replace(/.{8}(?=.)/g, "$& ");
}
