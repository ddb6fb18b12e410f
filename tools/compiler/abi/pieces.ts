// Takes a value apart for the places that it is passed in, and puts it together again.

import { mapList } from "../../../runtime/match/lists.ts";
import { NO_NODES, type Node } from "../../../runtime/match/node.ts";
import { integerType, isScalarInteger, UNTYPED, withLanes } from "../../../runtime/match/value-type.ts";
import { roundUp } from "../../../runtime/round-up.ts";
import { argsAt, type MemoryPlace } from "../graph/accesses.ts";
import { lowMask } from "../graph/bit-counts.ts";
import { know } from "../graph/known-bits.ts";
import { byLane } from "../graph/lanes.ts";
import type { Outgoing } from "../ssa/blocks.ts";
import type { ArgumentPiece } from "../ssa/entry-values.ts";
import type { SsaFunction } from "../ssa/function.ts";
import type { Passed } from "./places.ts";

/** Where a frame's `variables`, its `incoming` arguments or its `outgoing` ones start. The frame settles it later. */
export function stackArea(ssa: SsaFunction, area: "variables" | "incoming" | "outgoing"): MemoryPlace {
  const { pointer, rules } = ssa.facts.frame;
  const { graph } = ssa;
  const address = area === "outgoing" ? graph.effect(area, pointer, NO_NODES) : graph.make(area, pointer, NO_NODES);
  return { address, space: rules?.addressSpace ?? 0, alignment: rules?.alignment ?? 1 };
}

/** The value that has arrived in some pieces. Each that is in registers is an `argument` node, with itself as data. */
export function receive(ssa: SsaFunction, passed: Passed, pieces: readonly ArgumentPiece[]): Node {
  const { graph } = ssa;
  const { type } = passed;
  const parts = mapList(pieces, (piece) => receivePiece(ssa, passed, piece, pieces.length === 1));
  if (parts.length <= type.lanes) {
    return parts.length === type.lanes ? byLane(graph, type, (lane) => parts[lane]) : graph.make("concat", type, parts);
  }
  const each = parts.length / type.lanes;
  const lane = (index: number): Node =>
    graph.make("concat", withLanes(type, 1), parts.slice(index * each, (index + 1) * each));
  return byLane(graph, type, lane);
}

function receivePiece(ssa: SsaFunction, { type, attributes }: Passed, piece: ArgumentPiece, isOnly: boolean): Node {
  const { graph } = ssa;
  const { bits, stackOffset } = piece;
  const { table, layout } = ssa.facts.patterns;
  const bank = table.banks[piece.bank];
  // In big-endian memory, a value that was extended to fill its slot does not start where the slot does.
  const endsSlot = layout.isBigEndian && stackOffset >= 0 && bits % bank.bits !== 0;
  const isWhole = isOnly && !endsSlot && (bits >= bank.bits || piece.isCondition);
  const held = isWhole ? type : integerType(registerBits(piece, bank.bits));
  const node =
    stackOffset < 0
      ? graph.unique("argument", held, NO_NODES, piece)
      : graph.effect("load", held, argsAt(graph, stackArea(ssa, "incoming"), stackOffset));
  node.divergent = bank.perThread;
  if (isWhole) return node;
  if (attributes.includes("zeroext")) know(node, ~lowMask(bits), 0n);
  if (attributes.includes("signext")) know(node, 0n, 0n, Math.max(1, bank.bits - bits + 1));
  return graph.extract(bits < type.laneBits ? integerType(bits) : withLanes(type, bits / type.laneBits), node, 0);
}

/** Stores the pieces that go on the stack, and returns the rest. Those that are neighbours in the value stay together. */
export function send(ssa: SsaFunction, value: Node, passed: Passed, pieces: readonly ArgumentPiece[]): Outgoing[] {
  const { graph } = ssa;
  const { type } = value;
  const { bank, isCondition } = pieces[0];
  const { bits: size } = ssa.facts.patterns.table.banks[bank];
  // Nothing is promised of the lanes beyond a short vector's.
  const isAsItIs = isCondition || (pieces.length === 1 && type.lanes > 1);
  if (
    pieces.every(
      ({ bits, registers, stackOffset }) => stackOffset < 0 && (isAsItIs || bits === registers.length * size),
    )
  )
    return [
      {
        node: value,
        bank,
        registers: pieces.length === 1 ? pieces[0].registers : pieces.flatMap((each) => each.registers),
      },
    ];
  const outgoing = mapList(pieces, ({ offset, bits, registers, stackOffset }): Outgoing => {
    const part = bits === type.bits && bits >= size ? value : graph.extract(integerType(bits), value, offset);
    const whole = integerType(registerBits({ bits, registers }, size));
    const node = bits === whole.bits ? part : graph.make(extensionOf(passed), whole, [part]);
    if (stackOffset >= 0)
      ssa.perform("store", UNTYPED, [node, ...argsAt(graph, stackArea(ssa, "outgoing"), stackOffset)]);
    return { node, bank, registers };
  });
  return outgoing.filter(({ registers }) => registers.length > 0);
}

/** The operation that fills the rest of a value's last register. */
export function extensionOf({ type, attributes }: Passed): string {
  if (!isScalarInteger(type)) return "anyext";
  return attributes.includes("zeroext") ? "zext" : attributes.includes("signext") ? "sext" : "anyext";
}

/** The end of a long integer may have more registers than it needs. */
function registerBits({ bits, registers }: Pick<ArgumentPiece, "bits" | "registers">, size: number): number {
  return Math.max(roundUp(bits, size), registers.length * size);
}
