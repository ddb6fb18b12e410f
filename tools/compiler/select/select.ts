// From a function in SSA form to machine code with virtual registers: covers its nodes, and emits each block.

import { append, appendAll, emptyList, mapList, NOTHING } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import type { BankRegister } from "../../../runtime/match/types.ts";
import type { CallSite } from "../abi/calls.ts";
import { MaskCode } from "../divergence/mask-code.ts";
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
  registerUnits,
  Unit,
} from "../machine/code.ts";
import { findMove, newUnits, unitCount } from "../machine/moves.ts";
import type { Bank } from "../patterns/tables.ts";
import type { BasicBlock, FlowEdge } from "../ssa/blocks.ts";
import type { ArgumentPiece } from "../ssa/entry-values.ts";
import { nodesByBlock, type SsaFunction } from "../ssa/function.ts";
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
  const { graph, facts } = ssa;
  const { banks } = facts.patterns.table;
  const roots = ssa.roots();
  const rootBanks = banksOfRoots(ssa);
  const perThread = roots.filter((_, at) => rootBanks[at] !== undefined && banks[rootBanks[at]].perThread);
  const cover = new Cover(facts.patterns, graph, nodes, perThread);
  const demands = new Demands(cover);
  for (let at = 0; at < roots.length; at++) demands.add(roots[at], rootBanks[at]);
  return { facts, blocks: new FunctionEmitter(ssa, cover, demands, keptFor).emit(nodes, incoming) };
}

/** For each of `ssa.roots()`, the bank that it must be in. An effect has none. */
function banksOfRoots({ blocks, facts }: SsaFunction): (number | undefined)[] {
  const { banks } = facts.patterns.table;
  const found = emptyList<number | undefined>();
  for (let index = 0; index < blocks.length; index++) {
    const { effects, exit, returned, successors } = blocks[index];
    for (let at = exit ? -1 : 0; at < effects.length; at++) found.push(undefined);
    if (returned) for (let at = 0; at < returned.length; at++) found.push(returned[at].bank);
    for (let edge = 0; edge < successors.length; edge++) {
      const { to, args } = successors[edge];
      for (let at = 0; at < args.length; at++) found.push(bankOf(banks, to.parameters[at]));
    }
  }
  return found;
}

function bankOf(banks: readonly Bank[], { type, divergent }: Node): number {
  return bankFor(banks, type, divergent);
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
  private readonly arrived = new Map<ArgumentPiece, readonly Unit[]>();
  private lastSelect: BranchSelect | undefined = undefined;

  constructor(ssa: SsaFunction, cover: Cover, demands: Demands, keptFor: number) {
    const firstBlocks = mapList(ssa.blocks, ({ loop, frequency }) => new MachineBlock(loop, frequency));
    super(cover, new BlockWriter(cover.banks, ssa.blocks[0], firstBlocks[0]), keptFor);
    this.ssa = ssa;
    this.demands = demands;
    this.firstBlocks = firstBlocks;
  }

  emit(nodes: readonly Node[], incoming: readonly ArgumentPiece[]): MachineBlock[] {
    const { writer, ssa, cover } = this;
    const byBlock = nodesByBlock(ssa, nodes, (node) => cover.labelOf(node).isOwn && cover.labelOf(node).neededIn !== 0);
    for (let index = 0; index < ssa.blocks.length; index++) {
      const block = ssa.blocks[index];
      writer.enter(block, this.firstBlocks[index]);
      for (let at = 0; at < block.parameters.length; at++)
        writer.block.parameters = appendAll(writer.block.parameters, this.unitsOf(block.parameters[at], block));
      if (index === 0) this.receive(incoming);
      const own = byBlock[index];
      for (let at = 0; at < own.length; at++)
        if (own[at] !== block.exit && !isStep(own[at])) this.place(own[at], cover.labelOf(own[at]).neededIn);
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
    if (op === "call_sequence" || op === "tail_sequence") return this.call(node, step);
    if (op === "per_thread") {
      const label = this.cover.labelOf(node);
      label.units ??= this.value(step.args[0], bank);
      return label.units;
    }
    const count = bank < this.banks.length ? unitCount(this.patterns, bank, node.type) : 0;
    const register = fixedRegisterOf(this.patterns, node);
    if (register) return registerUnits(register, Math.max(1, count));
    const units = count > 0 ? newUnits(bank, count) : NOTHING;
    if (op === "incoming") writer.append(machineInstruction(INCOMING, [units], [], "the frame"), true);
    else if (op === "get_register") writer.append(copyOf(units, registerUnits(data as BankRegister, count)), false);
    else if (op === "fork")
      writer.append(new MaskCode(this.patterns).fork(this.value(step.args[0], step.banks[0])), false);
    else if (op === "set_register") {
      const value = this.value(step.args[0], step.banks[0]);
      writer.append(copyOf(registerUnits(data as BankRegister, value.length), value), false);
    } else {
      const inputs = mapList(step.args, (arg, at) =>
        step.banks[at] === IMMEDIATE ? arg : this.value(arg, step.banks[at]),
      );
      writer.append(machineInstruction(PSEUDO, [], inputs, node.rule?.origin ?? "", true), false);
    }
    return units;
  }

  private unitsOf(parameter: Node, { loop }: BasicBlock): readonly Unit[] {
    const label = this.cover.labelOf(parameter);
    if (label.units) return label.units;
    const bank = bankOf(this.banks, parameter);
    const units = newUnits(bank, unitCount(this.patterns, bank, parameter.type));
    for (let at = 0; at < units.length; at++) units[at].loop = loop;
    label.units = units;
    return units;
  }

  /** Returns the registers that the pieces are in. */
  private receive(pieces: readonly ArgumentPiece[]): readonly Unit[] {
    let from: readonly Unit[] = NOTHING;
    let to: readonly Unit[] = NOTHING;
    for (let index = 0; index < pieces.length; index++) {
      const piece = pieces[index];
      const units = newUnits(piece.bank, piece.registers.length);
      this.arrived.set(piece, units);
      for (let at = 0; at < piece.registers.length; at++) {
        from = append(from, new Unit(piece.bank, piece.registers[at]));
        to = append(to, units[at]);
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

  /** The copy that puts the nodes from `first` on in the registers that a convention has for them. */
  private copyOut(nodes: readonly Node[], first: number, places: CallSite["arguments"]): MachineInstruction {
    let from: readonly Unit[] = NOTHING;
    let to: readonly Unit[] = NOTHING;
    for (let index = 0; index < places.length; index++) {
      const { bank, registers } = places[index];
      from = appendAll(from, this.valueIn(nodes[first + index], bank));
      for (let at = 0; at < registers.length; at++) to = append(to, new Unit(bank, registers[at]));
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

  private call({ op, data }: Node, { args }: BuiltinStep): readonly Unit[] {
    const site = data as CallSite;
    const copy = this.copyOut(args, 1, site.arguments);
    const call = this.transfer(args[0], op === "call_sequence" ? "call" : "return");
    const { code } = this.writer.block;
    code[code.length - 1] = copy;
    code.push(call);
    this.writer.forgetFlags();
    const link = this.ssa.facts.frame.rules?.returnAddress ?? NOTHING;
    if (link.length > 0 && call.outputs.at(0)?.[0].bank === link[0].bank)
      call.outputs[0] = mapList(link, ({ bank, index }) => new Unit(bank, index));
    call.implicit = { reads: copy.outputs[0], writes: this.receive(site.results), convention: site.convention };
    return NOTHING;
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
      for (const _ of choices) link(head, writer.block, NOTHING, head.frequency / 2);
    }
    const join = writer.block;
    const units = newUnits(bank, choices[0].length);
    for (const unit of units) unit.loop = join.loop;
    join.parameters = [...join.parameters, ...units];
    for (const [at, edge] of join.predecessors.entries()) edge.args = [...edge.args, ...choices[at]];
    return units;
  }

  private leave({ exit, returned, successors, table }: BasicBlock): void {
    const { writer } = this;
    if (returned) {
      const copy = this.copyOut(
        mapList(returned, ({ node }) => node),
        0,
        returned,
      );
      const last = machineInstruction(RETURN, emptyList(), emptyList(), "the return", true);
      last.flow = "return";
      last.implicit = { reads: copy.outputs[0], writes: NOTHING, convention: this.ssa.facts.convention };
      writer.block.code.push(copy, last);
    }
    const passed = mapList(successors, (edge) => this.passOn(edge));
    if (exit) this.transfer(exit, table ? "jump" : "branch");
    writer.block.table = table;
    for (let at = 0; at < successors.length; at++)
      link(writer.block, this.firstBlocks[successors[at].to.index], passed[at], successors[at].frequency);
  }

  private passOn({ to, args }: FlowEdge): readonly Unit[] {
    let units: readonly Unit[] = NOTHING;
    for (let at = 0; at < args.length; at++)
      units = appendAll(units, this.valueIn(args[at], bankOf(this.banks, to.parameters[at])));
    return units;
  }
}

/**
 * Whether it steps a loop's variable for the next trip. It waits until it is needed, so that the old value is dead by
 * then and the two can share a register.
 */
function isStep(node: Node): boolean {
  return node.op === "add" && node.args[0].op === "parameter" && node.args[1].op === "imm" && goesBack(node);
}

function goesBack(node: Node): boolean {
  const variable = node.args[0];
  const header = variable.home as BasicBlock;
  const at = header.parameters.indexOf(variable);
  return header.predecessors.some(({ from, args }) => args[at] === node && from === node.home);
}
