// Decides where an instruction takes each input from, within its limits on literals and shared registers.
import { emptyList } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import type { InstructionSpec, OperandSpec } from "../../../runtime/match/types.ts";
import { heldNumber } from "../machine/numbers.ts";
import type { Cover } from "./cover.ts";
import { COST_UNIT } from "./plans.ts";

/** In place of a bank: the instruction holds the input itself. */
export const IMMEDIATE = -1;
const LITERAL_COST = COST_UNIT / 128;

/** A way for an operand to take a node, and the ways after it. */
interface InputSource {
  readonly bank: number;
  readonly cost: number;
  readonly literal: bigint | undefined;
  /** Equal for two inputs that count as one shared read. */
  readonly shared: Node | bigint | undefined;
  readonly next: InputSource | undefined;
}

/** What is kept of a node for each operand that has asked, since many instructions ask the same. */
export interface InputSources {
  readonly spec: OperandSpec;
  readonly first: InputSource | undefined;
  readonly next: InputSources | undefined;
}

const BUILT_IN: InputSource = { bank: IMMEDIATE, cost: 0, literal: undefined, shared: undefined, next: undefined };

export class InputChooser {
  /** The last choice: a bank for each input, and the cost of its literal. Later entries are stale. */
  readonly banks: number[] = [];
  literalCost = 0;
  private readonly cover: Cover;
  private readonly options = emptyList<InputSource>();
  private readonly chosen = emptyList<InputSource>();
  private choices = 0;
  private count = 0;
  private least: number | undefined = undefined;

  constructor(cover: Cover) {
    this.cover = cover;
  }

  /** False if the instruction cannot take these inputs. */
  choose({ inputs, sharedReads }: InstructionSpec, args: readonly Node[]): boolean {
    // Finding sources may plan other nodes, whose choices overwrite the options. A second round plans none.
    for (let choices = -1; choices !== this.choices; ) {
      choices = ++this.choices;
      for (let index = 0; index < args.length; index++) {
        const first = this.sourcesOf(args[index], inputs[index]);
        if (first === undefined) return false;
        this.options[index] = first;
      }
    }
    this.count = args.length;
    this.least = undefined;
    this.search(0, 0, sharedReads ?? args.length, undefined);
    return this.least !== undefined;
  }

  /** A list of its own, of the last choice's banks. */
  banksChosen(): number[] {
    const { banks, count } = this;
    if (count === 2) return [banks[0], banks[1]];
    return count === 3 ? [banks[0], banks[1], banks[2]] : banks.slice(0, count);
  }

  private search(input: number, cost: number, reads: number, literal: bigint | undefined): void {
    const { chosen } = this;
    if (input === this.count) {
      this.least = cost;
      this.literalCost = literal === undefined ? 0 : LITERAL_COST;
      for (let index = 0; index < input; index++) this.banks[index] = chosen[index].bank;
      return;
    }
    for (let source: InputSource | undefined = this.options[input]; source; source = source.next) {
      if (this.least !== undefined && cost + source.cost >= this.least) continue;
      if (literal !== undefined && source.literal !== undefined && source.literal !== literal) continue;
      let isNew = source.shared !== undefined;
      for (let index = 0; index < input && isNew; index++) isNew = chosen[index].shared !== source.shared;
      if (isNew && reads === 0) continue;
      chosen[input] = source;
      this.search(input + 1, cost + source.cost, isNew ? reads - 1 : reads, literal ?? source.literal);
    }
  }

  private sourcesOf(arg: Node, spec: OperandSpec): InputSource | undefined {
    const label = this.cover.labelOf(arg);
    for (let known = label.sources; known; known = known.next) if (known.spec === spec) return known.first;
    const first = this.findSources(arg, spec);
    if (!this.cover.isPlanning(label)) label.sources = { spec, first, next: label.sources };
    return first;
  }

  private findSources(arg: Node, spec: OperandSpec): InputSource | undefined {
    if (arg.op === "text") return BUILT_IN;
    const held = arg.op === "imm" || arg.op === "undef" ? heldNumber(spec, arg.type, arg.value) : undefined;
    if (held && held.literalBits === 0) return BUILT_IN;
    let next: InputSource | undefined;
    for (let index = spec.registers.length - 1; index >= 0; index--) {
      const { bank, length } = spec.registers[index];
      const { bits, perThread } = this.cover.banks[bank];
      const fits = arg.type.bits === 0 || arg.type.laneBits === 1 || Math.ceil(arg.type.bits / bits) === length;
      const cost = fits ? this.cover.costIn(arg, bank) : undefined;
      if (cost !== undefined) next = { bank, cost, literal: undefined, shared: perThread ? undefined : arg, next };
    }
    return held ? { bank: IMMEDIATE, cost: LITERAL_COST, literal: held.number, shared: held.number, next } : next;
  }
}
