// The few instructions that are needed once registers are allocated, such as a spill or a jump. The description's
// ordinary patterns choose them, and whatever they compute on the way goes in the frame's temporary register.

import { fail } from "../../../runtime/diagnostics/index.ts";
import { mapList } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import type { BankRegister } from "../../../runtime/match/types.ts";
import { typeNamed, UNTYPED, type ValueType } from "../../../runtime/match/value-type.ts";
import { remember } from "../../../runtime/memo.ts";
import { accessArgs, offsetBy } from "../graph/accesses.ts";
import { Graph } from "../graph/graph.ts";
import { registerValue, stackAddress } from "../legalize/stack.ts";
import { COPY, fixedUnits, isRegisters, type MachineInstruction, type Unit, unitsRead } from "../machine/code.ts";
import { findMove, moveInstruction } from "../machine/moves.ts";
import type { Patterns } from "../patterns/patterns.ts";
import { selectInstructions } from "../select/select.ts";
import { BasicBlock, branchTarget } from "../ssa/blocks.ts";
import { type FunctionFacts, SsaFunction } from "../ssa/function.ts";
import { orderBlocks } from "../ssa/order.ts";

type Snippet = readonly MachineInstruction[];

/** Most functions need the same ones. */
const known = new WeakMap<Patterns, Map<string, Snippet>>();

const keyOf = (register: BankRegister | undefined): string => `${register?.bank}:${register?.index}`;

export class Snippets {
  private readonly facts: FunctionFacts;
  private readonly known: Map<string, Snippet>;

  constructor(facts: FunctionFacts) {
    this.facts = facts;
    this.known = remember(known, facts.patterns, () => new Map());
  }

  /** `op` is `br` or `ret`. */
  transfer(op: string): MachineInstruction[] {
    return this.select(op, (ssa) => ssa.perform(op, UNTYPED, op === "br" ? [branchTarget(ssa.graph)] : []));
  }

  /** An effect whose operands are numbers. */
  perform(op: string, ...numbers: number[]): MachineInstruction[] {
    const { pointer } = this.facts.frame;
    return this.select(`${op} ${numbers}`, (ssa) =>
      ssa.perform(
        op,
        UNTYPED,
        mapList(numbers, (each) => ssa.graph.constant(pointer, BigInt(each))),
      ),
    );
  }

  store(register: BankRegister, base: BankRegister | undefined, offset: number): MachineInstruction[] {
    return this.select(`store ${keyOf(register)} ${keyOf(base)} ${offset}`, (ssa) => {
      const type = this.spilledType(register);
      ssa.perform("store", UNTYPED, [
        registerValue(ssa.graph, type, register),
        ...this.place(ssa.graph, type, base, offset),
      ]);
    });
  }

  load(register: BankRegister, base: BankRegister | undefined, offset: number): MachineInstruction[] {
    const type = this.spilledType(register);
    return this.set(`load ${keyOf(base)} ${offset}`, register, (graph) =>
      graph.effect("load", type, this.place(graph, type, base, offset)),
    );
  }

  /** Sets a register to `op` of another, or of 0, and a number. */
  compute(register: BankRegister, op: string, from: BankRegister | undefined, number: number): MachineInstruction[] {
    const { pointer } = this.facts.frame;
    return this.set(`${op} ${keyOf(from)} ${number}`, register, (graph) => {
      const value = from ? registerValue(graph, pointer, from) : graph.constant(pointer, 0n);
      return number === 0 ? value : graph.make(op, pointer, [value, graph.constant(pointer, BigInt(number))]);
    });
  }

  spilledType({ bank }: BankRegister): ValueType {
    const { frame, patterns } = this.facts;
    const rule = frame.spillRule(bank);
    return typeNamed(rule?.type ?? fail(`the description's Frame has no Spill for ${patterns.table.banks[bank].name}`));
  }

  private place(graph: Graph, { bits }: ValueType, base: BankRegister | undefined, offset: number): Node[] {
    const { frame } = this.facts;
    const { pointer, rules } = frame;
    const own = (value: Node): Node => graph.effect("per_thread", pointer, [value], undefined, true);
    const start = stackAddress(graph, frame, base);
    // A flag may be live here, and arithmetic on shared registers would overwrite it.
    const isFar = offset > (rules?.threads?.reach ?? offset);
    const address = !isFar
      ? offsetBy(graph, start, offset)
      : base
        ? offsetBy(graph, own(start), offset)
        : own(offsetBy(graph, start, offset));
    return accessArgs(graph, address, rules?.addressSpace ?? 0, bits / 8);
  }

  private set(key: string, register: BankRegister, value: (graph: Graph) => Node): MachineInstruction[] {
    return this.select(`${keyOf(register)} = ${key}`, (ssa) =>
      ssa.perform("set_register", UNTYPED, [value(ssa.graph)], register),
    );
  }

  private select(key: string, build: (ssa: SsaFunction) => unknown): MachineInstruction[] {
    const snippet = remember(this.known, key, () => {
      const ssa = new SsaFunction(this.facts, new Graph(this.facts.patterns.commutative));
      ssa.blocks = orderBlocks([new BasicBlock(0)]);
      ssa.graph.home = ssa.blocks[0];
      build(ssa);
      return this.withRegisters(selectInstructions(ssa, ssa.graph.liveNodes(ssa.roots()), []).blocks[0].code);
    });
    return mapList(snippet, (each) => ({ ...each }));
  }

  private withRegisters(code: readonly MachineInstruction[]): Snippet {
    const { patterns, frame } = this.facts;
    const last = code.at(-1);
    const [from, to] = last?.instruction === COPY ? [unitsRead(last)[0], last.outputs[0][0]] : [];
    if (from && to && from.register >= 0) {
      const move =
        findMove(patterns, from.bank, to.bank) ??
        fail(`the description has no Move within ${patterns.table.banks[to.bank].name}`);
      return from.register === to.register ? [] : [moveInstruction(patterns, move, [from], [to])];
    }
    const temporary = frame.rules?.temporary;
    let held: Unit | undefined;
    const place = (units: readonly Unit[], isWritten: boolean): readonly Unit[] => {
      const [unit] = units;
      if (unit.register >= 0 || patterns.table.banks[unit.bank].isFlag) return units;
      if (to && unit === from) return fixedUnits(to.bank, to.register, 1);
      if (isWritten) held = unit;
      if (temporary?.bank === unit.bank && units.length === 1 && held === unit)
        return fixedUnits(unit.bank, temporary.index, 1);
      return fail("this function's frame is too large for the Temporary of the description's Frame");
    };
    return code.slice(0, to ? -1 : undefined).map((each) => {
      const inputs = mapList(each.inputs, (input) => (isRegisters(input) ? place(input, false) : input));
      return { ...each, inputs, outputs: mapList(each.outputs, (units) => place(units, true)), pinned: true };
    });
  }
}
