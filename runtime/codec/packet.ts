// The value that stands for a bundle of instructions that run together.
import type { Encodable, Instruction, Signature } from "./instruction.ts";

export interface Packet<S extends Signature = Signature> {
  readonly address: number;
  /** In bytes. */
  readonly size: number;
  readonly instructions: readonly Instruction<S>[];
  /** What its text says of it as a whole, such as that it ends a loop. */
  readonly marks: readonly string[];
}

/** A packet as `encode` and `print` take it. */
export interface EncodablePacket<S extends Signature = Signature> extends Partial<Omit<Packet, "instructions">> {
  readonly instructions: readonly Encodable<S>[];
}
