export { ByteCodec, type ByteDisassembleOptions, bareContainer, NO_NAMES } from "../../tools/codec/byte-codec.ts";
export type { BitReader, BitWriter } from "./bits.ts";
export { Choice, Counted } from "./groups.ts";
export { type InstructionCodec, mnemonicOf } from "./instructions.ts";
export { ByteConstant, ByteField, Reference } from "./leaves.ts";
export { Node } from "./node.ts";
export { Shape } from "./shape.ts";
export { quote, type TextReader } from "./text-reader.ts";
export type * from "./types.ts";
