// The callee's side of a calling convention: its parameters, and what it returns.

import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import { mapList } from "../../../runtime/match/lists.ts";
import { NO_NODES, type Node } from "../../../runtime/match/node.ts";
import { asIntegers, UNTYPED } from "../../../runtime/match/value-type.ts";
import { argsAt, type MemoryPlace, offsetBy } from "../graph/accesses.ts";
import type { Reservation } from "../patterns/tables.ts";
import type { Outgoing } from "../ssa/blocks.ts";
import type { ArgumentPiece } from "../ssa/entry-values.ts";
import type { SsaFunction } from "../ssa/function.ts";
import { placeResults, type ResultShape } from "./calls.ts";
import { storeLeaves } from "./memory.ts";
import { receive, send, stackArea } from "./pieces.ts";
import { type ArgumentPlace, ArgumentPlacer, isConverted, type Passed, without } from "./places.ts";

export interface Parameter extends Passed {
  readonly span: Span;
  /** Its name in the input. */
  readonly label: string;
}

export interface EntryRequest {
  readonly parameters: readonly Parameter[];
  readonly result: ResultShape;
  readonly isVariadic: boolean;
  /** A bit for each input that has its registers even if it is not used. */
  readonly keptInputs: number;
  /** `inputs` has a bit for each input that has registers. */
  reservations(inputs: number): readonly Reservation[];
}

export class FunctionEntry {
  /** For each parameter, its value, or why it cannot be used. */
  readonly values: readonly (Node | string)[];
  /** What arrives in registers. */
  pieces: readonly ArgumentPiece[];
  private readonly ssa: SsaFunction;
  private readonly request: EntryRequest;
  private readonly places: readonly ArgumentPlace[];
  private readonly results: readonly ArgumentPlace[] | undefined;
  private readonly resultMemory: MemoryPlace | undefined;
  private readonly stackSize: number;

  constructor(ssa: SsaFunction, request: EntryRequest) {
    const { convention, frame, span } = ssa.facts;
    const { parameters, result, isVariadic } = request;
    this.ssa = ssa;
    this.request = request;
    this.results = placeResults(ssa, convention, result);
    const placer = this.placer(request.reservations(-1));
    const hidden = { type: frame.pointer, attributes: [], span, label: "" };
    const address = this.results || convention.stackSlot === 0 ? undefined : this.place(placer, hidden);
    this.resultMemory = address && {
      address: receive(ssa, hidden, address.pieces),
      space: frame.rules?.addressSpace ?? 0,
      alignment: result.alignment,
    };
    this.places = mapList(parameters, (each) => this.place(placer, each));
    this.values = mapList(
      parameters,
      (each, at) => this.obstacle(each, this.places[at]) ?? this.receive(each, this.places[at]),
    );
    this.stackSize = placer.stackSize;
    frame.addIncoming(placer.stackSize);
    this.pieces = [
      ...(address?.pieces ?? []),
      ...piecesOf(this.places),
      ...(isVariadic ? this.saveRegisters(placer) : []),
    ];
  }

  /** The operands of `va_start` after the list. */
  variadicAreas(): Node[] {
    const { graph, facts } = this.ssa;
    const { address } = stackArea(this.ssa, "incoming");
    return [
      offsetBy(graph, address, -facts.frame.savedArgumentBytes),
      address,
      offsetBy(graph, address, this.stackSize),
    ];
  }

  get returnsInRegisters(): boolean {
    return this.results !== undefined;
  }

  returning(nodes: readonly Node[], span: Span): Outgoing[] {
    const { ssa, results, resultMemory } = this;
    const { leaves, attributes } = this.request.result;
    if (resultMemory) storeLeaves(ssa, leaves, nodes, resultMemory);
    else if (results === undefined) this.refuse({ type: (nodes.at(-1) as Node).type, span });
    return (results ?? []).flatMap((place, at) => {
      const passed = { type: nodes[at].type, attributes };
      const obstacle = nodes[at].op === "undef" ? undefined : this.obstacle(passed, place);
      return obstacle ? fail(obstacle, span) : send(ssa, nodes[at], passed, place.pieces);
    });
  }

  /**
   * Where the convention drops unused inputs, the others move up. `nodes` are those that are left after simplification.
   * Returns comments that say so.
   */
  dropUnused(nodes: readonly Node[]): string[] {
    const { dropsUnused } = this.ssa.facts.convention;
    const { parameters } = this.request;
    if (dropsUnused === 0) return [];
    const used = new Set<unknown>();
    for (const node of nodes) if (node.op === "argument") used.add(node.data);
    let enabled = this.request.keptInputs;
    const dropped: Parameter[] = [];
    let input = 0;
    parameters.forEach((parameter, index) => {
      if (input === dropsUnused || parameter.attributes.includes("inreg")) return;
      if (this.places[index].pieces.some((piece) => used.has(piece))) enabled |= 1 << input;
      if (((enabled >> input++) & 1) === 0) dropped.push(parameter);
    });
    const notes = mapList(
      dropped,
      ({ label }) => `${label.replace(/[^ -~]/g, "?")} is not used, so it has no register`,
    );
    const reserved = this.request.reservations(enabled);
    if (dropped.length === 0 && reserved.length === 0) return notes;
    const placer = this.placer(reserved);
    const placed = piecesOf(parameters.flatMap((each) => (dropped.includes(each) ? [] : this.place(placer, each))));
    this.pieces = piecesOf(this.places.filter((_, index) => !dropped.includes(parameters[index])));
    let moved: Reservation | undefined;
    for (const [index, piece] of this.pieces.entries()) {
      piece.registers = placed[index].registers;
      moved ??= reserved.find(({ bank, note }) => bank === piece.bank && note !== "");
    }
    return moved ? [...notes, moved.note] : notes;
  }

  private placer(reserved: readonly Reservation[]): ArgumentPlacer {
    const { patterns, convention, frame } = this.ssa.facts;
    return new ArgumentPlacer(patterns, without(convention.arguments, reserved), frame.pointer, convention);
  }

  private place(placer: ArgumentPlacer, parameter: Parameter): ArgumentPlace {
    return placer.place(parameter) ?? this.refuse(parameter);
  }

  private refuse({ type, span }: Pick<Parameter, "type" | "span">): never {
    return fail(`'${this.ssa.facts.convention.name}' has no registers for this ${type.name}`, span);
  }

  private receive(parameter: Parameter, { pieces, isIndirect, widened }: ArgumentPlace): Node {
    const { ssa } = this;
    const { graph, facts } = ssa;
    const { type, copied, span } = parameter;
    graph.start = span.start;
    if (copied && !isIndirect) return offsetBy(graph, stackArea(ssa, "incoming").address, pieces[0].stackOffset);
    if (!isIndirect)
      return receive(ssa, facts.convention.extendsArguments ? parameter : { type, attributes: [] }, pieces);
    const address = receive(ssa, { type: facts.frame.pointer, attributes: [] }, pieces);
    const place = {
      address,
      space: facts.frame.rules?.addressSpace ?? 0,
      alignment: Math.min(facts.convention.stackSlot, ((widened ?? type).laneBits + 7) >> 3),
    };
    if (copied) return address;
    const loaded = graph.effect("load", widened ?? type, argsAt(graph, place, 0));
    if (widened === undefined) return loaded;
    if (type.lanes === 1) return graph.extract(type, loaded, 0);
    return graph.make("bitcast", type, [graph.make("vtrunc", asIntegers(type), [loaded])]);
  }

  /** Puts the registers that no parameter took just below the arguments on the stack. */
  private saveRegisters(placer: ArgumentPlacer): ArgumentPiece[] {
    const { ssa } = this;
    const { graph, facts } = ssa;
    const { frame, convention, span } = facts;
    if (convention.vaListSize === 0) fail(`'${convention.name}' has no variable number of arguments`, span);
    const { bank, registers } = placer.remaining();
    const { bits } = frame.pointer;
    frame.savedArgumentBytes = (registers.length * bits) / 8;
    return registers.map((register, at) => {
      const piece = { bank, registers: [register], stackOffset: -1, offset: 0, bits, isCondition: false };
      const place = argsAt(graph, stackArea(ssa, "incoming"), (at * bits) / 8 - frame.savedArgumentBytes);
      ssa.perform("store", UNTYPED, [graph.unique("argument", frame.pointer, NO_NODES, piece), ...place]);
      return piece;
    });
  }

  /** Why a value cannot be read from its registers or put in them, though it takes them up. */
  private obstacle({ type }: Passed, { pieces: [{ bank }], isIndirect }: ArgumentPlace): string | undefined {
    const { convention, patterns } = this.ssa.facts;
    return !isIndirect && isConverted(type, convention, patterns.table.banks[bank])
      ? `'${convention.name}' converts a ${type.name} to pass it on ${patterns.name}, which is not supported`
      : undefined;
  }
}

function piecesOf(places: readonly ArgumentPlace[]): ArgumentPiece[] {
  const all: ArgumentPiece[] = [];
  for (const { pieces } of places) for (const piece of pieces) if (piece.stackOffset < 0) all.push(piece);
  return all;
}
