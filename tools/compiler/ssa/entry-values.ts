// What a function finds in registers besides its arguments, such as the number of its thread.

import { fail } from "../../../runtime/diagnostics/index.ts";
import { NO_NODES, type Node } from "../../../runtime/match/node.ts";
import { typeNamed } from "../../../runtime/match/value-type.ts";
import { fillTemplate } from "../../../runtime/text/template.ts";
import { lowMask } from "../graph/bit-counts.ts";
import { know } from "../graph/known-bits.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { Convention, EntryValue } from "../patterns/tables.ts";
import type { FunctionFacts, SsaFunction } from "./function.ts";

/** `bits` of a value, from `offset` up, in the low end of its registers or of its place on the stack. */
export interface ArgumentPiece {
  readonly bank: number;
  /** None if it is on the stack. */
  registers: readonly number[];
  readonly stackOffset: number;
  readonly offset: number;
  readonly bits: number;
  /** Whether it is a condition, in a bank's own form of one. */
  readonly isCondition: boolean;
}

export class EntryValues {
  /** Once they are placed: those that the function needs, in the convention's order, each with its first register. */
  readonly registers = new Map<EntryValue, number>();
  private readonly all: readonly EntryValue[];
  private readonly patterns: Patterns;
  private readonly arrived = new Map<EntryValue, Node>();

  constructor(patterns: Patterns, { entryValues }: Convention) {
    this.patterns = patterns;
    this.all = entryValues;
  }

  /** The value of an operation, if the convention has it in a register. */
  read(ssa: SsaFunction, op: string): Node | undefined {
    const value = this.all.find((each) => each.op === op);
    if (value === undefined) return undefined;
    const { graph } = ssa;
    const { home } = graph;
    graph.home = ssa.blocks[0];
    const whole = this.arrived.get(value) ?? this.sharedWith(value) ?? this.receive(ssa, value);
    this.arrived.set(value, whole);
    const { type } = whole;
    const { shift, bits } = value;
    const moved = shift && graph.make("srl", type, [whole, graph.constant(type, BigInt(shift))]);
    const node =
      shift === undefined ? whole : graph.make("and", type, [moved || whole, graph.constant(type, lowMask(bits))]);
    graph.home = home;
    return node;
  }

  /** Gives registers to the values that have been read, and returns their pieces. */
  place({ frame, attributes }: FunctionFacts): ArgumentPiece[] {
    const isForStack = ({ stackSetup, unlessAttribute }: EntryValue): boolean =>
      stackSetup !== undefined && frame.hasStack && !attributes.has(`"${unlessAttribute}"`);
    const needed = this.all.filter((value) => value.always || this.arrived.has(value) || isForStack(value));
    this.registers.clear();
    const pieces = new Set<ArgumentPiece>();
    const next = this.patterns.table.banks.map(() => 0);
    for (const [at, value] of needed.entries()) {
      const { bank, register, padsTo } = value;
      const rest = needed.slice(at).filter((each) => each.bank === bank && each.register === undefined);
      const first = register ?? Math.max(next[bank], padsTo - rest.reduce((sum, each) => sum + this.lengthOf(each), 0));
      if (register === undefined) next[bank] = first + this.lengthOf(value);
      this.registers.set(value, first);
      const piece = this.arrived.get(value)?.data as ArgumentPiece | undefined;
      if (piece === undefined) continue;
      piece.registers = Array.from({ length: this.lengthOf(value) }, (_, index) => first + index);
      pieces.add(piece);
    }
    return [...pieces];
  }

  /** Lets go of the function's nodes, once it is compiled. A hook may keep the rest until the module's end. */
  release(): void {
    this.arrived.clear();
  }

  /** Once they are placed: the lines that set up the stack. */
  setupLines(): string[] {
    const { banks } = this.patterns.table;
    const names = new Map(Array.from(this.registers, ([{ op, bank }, first]) => [op, banks[bank].prefix + first]));
    return [...this.registers.keys()]
      .flatMap(({ stackSetup = [] }) => stackSetup)
      .map((line) => fillTemplate(line, (op) => names.get(op) ?? fail(`'${line}' needs an entry value '${op}'`)));
  }

  /** What a callee is to find in a register that holds some of its values. Undefined if the function has none of them. */
  passOn(ssa: SsaFunction, values: readonly EntryValue[]): Node | undefined {
    const { graph, facts } = ssa;
    const parts = values.flatMap(({ op, shift = 0 }) => {
      const node = this.read(ssa, op) ?? facts.storedParameters?.read(ssa, op);
      return node ? graph.make("shl", node.type, [node, graph.constant(node.type, BigInt(shift))]) : [];
    });
    const own = values.map(({ op }) => this.all.find((each) => each.op === op));
    const isPackedAlike = own.every((each, at) => each?.shift !== undefined && each.shift === values[at].shift);
    if (isPackedAlike) return this.arrived.get(own[0] as EntryValue);
    return parts.length > 0 ? parts.reduce((a, b) => graph.make("or", a.type, [a, b])) : undefined;
  }

  private lengthOf({ type, bank }: EntryValue): number {
    return Math.ceil(typeNamed(type).bits / this.patterns.table.banks[bank].bits);
  }

  private sharedWith({ bank, register }: EntryValue): Node | undefined {
    for (const [other, node] of this.arrived)
      if (register !== undefined && other.bank === bank && other.register === register) return node;
    return undefined;
  }

  private receive({ graph }: SsaFunction, { bank, type: name, shift, bits, alignment }: EntryValue): Node {
    const type = typeNamed(name);
    const piece = { bank, registers: [], stackOffset: -1, offset: 0, bits: type.bits, isCondition: false };
    const node = graph.unique("argument", type, NO_NODES, piece);
    node.divergent = this.patterns.table.banks[bank].perThread;
    if (shift === undefined) know(node, ~lowMask(bits || type.bits) | BigInt(alignment - 1), 0n);
    return node;
  }
}
