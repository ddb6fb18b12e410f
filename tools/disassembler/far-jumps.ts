// Where jumps through a register go, if an instruction shortly before them made the address.
import type { FarJump } from "../../runtime/codec/disassembly-rules.ts";
import type { Effects } from "../../runtime/codec/effects.ts";
import type { Instruction } from "../../runtime/codec/instruction.ts";
import type { Register } from "../../runtime/operands/meaning.ts";
import type { Section } from "./section.ts";

export interface InstructionSource {
  decode(bytes: Uint8Array, offset: number, address: number): Instruction | undefined;
  effects(instruction: Instruction): Effects;
}

const keyOf = ({ file, index }: Register): string => `${file} ${index}`;
const numberIn = ({ operands }: Instruction): number => Number(Object.values(operands).find(Number.isInteger) ?? 0);

export class FarJumps {
  private readonly rules: readonly FarJump[];
  private readonly codec: InstructionSource;
  private readonly addresses = new Map<string, number>();

  constructor(rules: readonly FarJump[], codec: InstructionSource) {
    this.rules = rules;
    this.codec = codec;
  }

  /** Takes each instruction in turn, and returns its target if that is known. */
  follow({ bytes, address }: Section, at: number): number | undefined {
    const { addresses, rules, codec } = this;
    const instruction = codec.decode(bytes, at, address + at);
    const start = rules.find((rule) => rule.start === instruction?.record);
    if (instruction === undefined) addresses.clear();
    if (instruction === undefined || (start === undefined && addresses.size === 0)) return undefined;
    const { reads, writes, branches, calls, returns } = codec.effects(instruction);
    const isJump = rules.some(({ jump }) => jump === instruction.record);
    const base = isJump ? reads.map((each) => addresses.get(keyOf(each)))[0] : undefined;
    if (branches || calls || returns) addresses.clear();
    for (const register of writes) {
      if (start) addresses.set(keyOf(register), address + at + (numberIn(instruction) << start.shift));
      else addresses.delete(keyOf(register));
    }
    return base === undefined ? undefined : base + numberIn(instruction);
  }
}
