// From a function in SSA form to machine code with virtual registers: covers its nodes, and emits each block.
import { emptyList, mapList } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import type { BankRegister } from "../../../runtime/match/types.ts";
import type { CallSite } from "../abi/calls.ts";
import { MaskCode } from "../divergence/mask-code.ts";
import { NodeMap } from "../graph/node-map.ts";
import {
  type BlockFunction,
  copyOf,
  INCOMING,
  link,
  MachineBlock,
  type MachineInstruction,
  machineInstruction,
  PSEUDO,
  RETURN,
  Unit,
} from "../machine/code.ts";
import { findMove, newUnits, unitCount } from "../machine/moves.ts";
import type { BasicBlock } from "../ssa/blocks.ts";
import type { ArgumentPiece } from "../ssa/entry-values.ts";
import type { SsaFunction } from "../ssa/function.ts";
import { BlockWriter } from "./block-writer.ts";
import { bankFor, fixedRegisterOf } from "./builtins.ts";
import { Cover } from "./cover.ts";
import { Demands } from "./demands.ts";
import { Emitter, KEPT_FOR } from "./emit.ts";
import { IMMEDIATE } from "./inputs.ts";
import type { BuiltinStep } from "./plans.ts";

/** `nodes` are the live ones, and `incoming` what arrives in registers. */
export function selectInstructions(
  ssa: SsaFunction,
  nodes: readonly Node[],
  incoming: readonly ArgumentPiece[],
  keptFor = KEPT_FOR[0],
): BlockFunction {
  const { graph, facts, blocks } = ssa;
  const { banks } = facts.patterns.table;
  const roots: Node[] = [];
  const rootBanks: (number | undefined)[] = [];
  const add = (root: Node, bank?: number): unknown => roots.push(root) + rootBanks.push(bank);
  for (const { effects, exit, returned, successors } of blocks) {
    for (const effect of effects) add(effect);
    if (exit) add(exit);
    for (const { node, bank } of returned ?? []) add(node, bank);
    for (const { to, args } of successors)
      for (let at = 0; at < args.length; at++)
        add(args[at], bankFor(banks, to.parameters[at].type, to.parameters[at].divergent));
  }
  const cover = new Cover(
    facts.patterns,
    graph,
    nodes,
    roots.filter((_, at) => banks[rootBanks[at] ?? -1]?.perThread),
  );
  const demands = new Demands(cover);
  for (let at = 0; at < roots.length; at++) demands.add(roots[at], rootBanks[at]);
  return { facts, blocks: new FunctionEmitter(ssa, cover, demands, keptFor).emit(nodes, incoming) };
}

/** A branch around the moves of some selects, which more selects on its condition can join. */
interface BranchSelect {
  readonly condition: Node;
  readonly join: MachineBlock;
}

class FunctionEmitter extends Emitter {
  private readonly ssa: SsaFunction;
  private readonly demands: Demands;
  private readonly firstBlocks: readonly MachineBlock[];
  private readonly parameters: NodeMap<readonly Unit[]>;
  private readonly arrived = new Map<ArgumentPiece, readonly Unit[]>();
  private lastSelect: BranchSelect | undefined = undefined;

  constructor(ssa: SsaFunction, cover: Cover, demands: Demands, keptFor: number) {
    const firstBlocks = mapList(ssa.blocks, ({ loop, frequency }) => new MachineBlock(loop, frequency));
    super(cover, new BlockWriter(cover.banks, ssa.blocks[0], firstBlocks[0]), keptFor);
    this.ssa = ssa;
    this.demands = demands;
    this.firstBlocks = firstBlocks;
    this.parameters = new NodeMap(ssa.graph);
  }

  emit(nodes: readonly Node[], incoming: readonly ArgumentPiece[]): MachineBlock[] {
    const { writer, ssa, demands } = this;
    const byBlock = mapList(ssa.blocks, () => emptyList<Node>());
    for (const node of nodes)
      if (this.cover.labelOf(node).isOwn && demands.banksOf(node) !== 0)
        byBlock[(node.home as BasicBlock).index].push(node);
    for (const block of ssa.blocks) {
      writer.enter(block, this.firstBlocks[block.index]);
      if (block.parameters.length > 0)
        writer.block.parameters = block.parameters.flatMap((each) => this.unitsOf(each, block));
      if (block.index === 0) this.receive(incoming);
      for (const node of byBlock[block.index])
        if (node !== block.exit && !isStep(node)) this.place(node, demands.banksOf(node));
      this.leave(block);
    }
    return writer.blocks;
  }

  protected builtin(node: Node, step: BuiltinStep, bank: number): readonly Unit[] {
    const { op, data } = node;
    const { writer } = this;
    if (op === "argument") return this.arrived.get(data as ArgumentPiece) as Unit[];
    if (op === "parameter") return this.unitsOf(node, node.home as BasicBlock);
    if (op === "branch_select") return this.branchAround(node, step, bank);
    if (op === "per_thread")
      return this.parameters.get(node) ?? this.parameters.set(node, this.value(step.args[0], bank));
    const count = bank < this.banks.length ? unitCount(this.patterns, bank, node.type) : 0;
    const fixed = (register: BankRegister, length: number): Unit[] =>
      Array.from({ length }, (_, at) => new Unit(register.bank, register.index + at));
    const register = fixedRegisterOf(this.patterns, node);
    if (register) return fixed(register, Math.max(1, count));
    const units = count > 0 ? newUnits(bank, count) : [];
    if (op === "incoming") writer.append(machineInstruction(INCOMING, [units], [], "the frame"), true);
    else if (op === "get_register") writer.append(copyOf(units, fixed(data as BankRegister, count)), false);
    else if (op === "fork")
      writer.append(new MaskCode(this.patterns).fork(this.value(step.args[0], step.banks[0])), false);
    else if (op === "set_register") {
      const value = this.value(step.args[0], step.banks[0]);
      writer.append(copyOf(fixed(data as BankRegister, value.length), value), false);
    } else if (op === "pseudo_instruction") {
      const inputs = mapList(step.args, (arg, at) =>
        step.banks[at] === IMMEDIATE ? arg : this.value(arg, step.banks[at]),
      );
      writer.append(machineInstruction(PSEUDO, [], inputs, node.rule?.origin ?? "", true), false);
    } else this.call(node, step);
    return units;
  }

  private unitsOf(parameter: Node, { loop }: BasicBlock): readonly Unit[] {
    const known = this.parameters.get(parameter);
    if (known) return known;
    const bank = bankFor(this.banks, parameter.type, parameter.divergent);
    const units = newUnits(bank, unitCount(this.patterns, bank, parameter.type));
    for (const unit of units) unit.loop = loop;
    return this.parameters.set(parameter, units);
  }

  /** Returns the registers that the pieces are in. */
  private receive(pieces: readonly ArgumentPiece[]): Unit[] {
    const [from, to]: Unit[][] = [[], []];
    for (const piece of pieces) {
      const units = newUnits(piece.bank, piece.registers.length);
      this.arrived.set(piece, units);
      for (const [at, register] of piece.registers.entries()) {
        from.push(new Unit(piece.bank, register));
        to.push(units[at]);
      }
    }
    if (to.length > 0) this.writer.append(copyOf(to, from), false);
    return from;
  }

  private valueIn(node: Node, bank: number): readonly Unit[] {
    const from = this.demands.sourceFor(node, bank);
    const units = this.value(node, from);
    const move = from === bank ? undefined : findMove(this.patterns, from, bank, node.type);
    return move ? this.move(move, units, move.type === node.type.name) : units;
  }

  /** The copy that puts values in the registers that a convention has for them. */
  private copyOut(nodes: readonly Node[], places: CallSite["arguments"]): MachineInstruction {
    const [from, to]: Unit[][] = [[], []];
    for (const [at, { bank, registers }] of places.entries()) {
      for (const unit of this.valueIn(nodes[at], bank)) from.push(unit);
      for (const register of registers) to.push(new Unit(bank, register));
    }
    return copyOf(to, from);
  }

  /** Emits a branch, a call or a jump, and returns its last instruction. */
  private transfer(node: Node, flow: MachineInstruction["flow"]): MachineInstruction {
    const { code } = this.writer.block;
    this.value(node, this.banks.length);
    const last = this.writer.block.code.at(-1) ?? code[code.length - 1];
    last.flow = flow;
    last.pinned = true;
    return last;
  }

  private call({ op, data }: Node, { args }: BuiltinStep): void {
    const site = data as CallSite;
    const copy = this.copyOut(args.slice(1), site.arguments);
    const call = this.transfer(args[0], op === "call_sequence" ? "call" : "return");
    this.writer.block.code.splice(-1, 0, copy);
    this.writer.forgetFlags();
    const link = this.ssa.facts.frame.rules?.returnAddress ?? [];
    if (link.length > 0 && call.outputs[0]?.[0].bank === link[0].bank)
      call.outputs[0] = link.map(({ bank, index }) => new Unit(bank, index));
    call.implicit = { reads: copy.outputs[0], writes: this.receive(site.results), convention: site.convention };
  }

  private branchAround(node: Node, { args }: BuiltinStep, bank: number): readonly Unit[] {
    const { writer } = this;
    const choices = [this.value(args[1], bank), this.value(args[2], bank)];
    const last = this.lastSelect;
    const isOpen = last?.condition === node.args[0] && last.join === writer.block && writer.block.code.length === 0;
    if (!isOpen || choices.some((units) => units.some((unit) => writer.block.parameters.includes(unit)))) {
      this.transfer(args[0], "branch");
      const head = writer.block;
      this.lastSelect = { condition: node.args[0], join: writer.split() };
      for (const _ of choices) link(head, writer.block, [], head.frequency / 2);
    }
    const join = writer.block;
    const units = newUnits(bank, choices[0].length);
    for (const unit of units) unit.loop = join.loop;
    join.parameters = [...join.parameters, ...units];
    for (const [at, edge] of join.predecessors.entries()) edge.args = [...edge.args, ...choices[at]];
    return units;
  }

  private leave({ exit, returned, successors, table }: BasicBlock): void {
    const { writer, banks } = this;
    if (returned) {
      const copy = this.copyOut(
        returned.map(({ node }) => node),
        returned,
      );
      const last = machineInstruction(RETURN, [], [], "the return", true);
      last.flow = "return";
      last.implicit = { reads: copy.outputs[0], writes: [], convention: this.ssa.facts.convention };
      writer.block.code.push(copy, last);
    }
    const passed = mapList(successors, ({ to: { parameters }, args }) =>
      args.flatMap((arg, at) => this.valueIn(arg, bankFor(banks, parameters[at].type, parameters[at].divergent))),
    );
    if (exit) this.transfer(exit, table ? "jump" : "branch");
    writer.block.table = table;
    for (const [at, { to, frequency }] of successors.entries())
      link(writer.block, this.firstBlocks[to.index], passed[at], frequency);
  }
}

/**
 * Whether it steps a loop's variable for the next trip. It waits until it is needed, so that the old value is dead by
 * then and the two can share a register.
 */
function isStep(node: Node): boolean {
  const [variable, step] = node.args;
  if (node.op !== "add" || variable.op !== "parameter" || step.op !== "imm") return false;
  const header = variable.home as BasicBlock;
  const at = header.parameters.indexOf(variable);
  return header.predecessors.some(({ from, args }) => args[at] === node && from === node.home);
}
