// The instructions that move the lanes of vectors.
import { fail } from "../../../runtime/diagnostics/index.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { withLanes } from "../../../runtime/match/value-type.ts";
import { lowerHalf } from "../graph/lanes.ts";
import type { IrInstructionReader } from "./instructions.ts";

export const VECTOR_READERS: Readonly<Record<string, IrInstructionReader>> = {
  extractelement({ values }) {
    const { graph, tokens } = values;
    const vector = values.typed();
    tokens.expect(",");
    const index = values.typed();
    const type = withLanes(vector.type, 1);
    if (index.op !== "imm") return graph.make("extractelement", type, [vector, index]);
    if (index.value >= vector.type.lanes) return graph.undef(type);
    return graph.extract(type, vector, Number(index.value) * type.bits);
  },
  insertelement({ values }) {
    const { graph, tokens } = values;
    const vector = values.typed();
    const { type } = vector;
    const element = values.another(withLanes(type, 1));
    tokens.expect(",");
    const index = values.typed();
    if (index.op !== "imm") return graph.make("insertelement", type, [vector, element, index]);
    if (index.value >= type.lanes) return graph.undef(type);
    const lane = Number(index.value);
    // Only the half that has the lane is taken apart, and so on down.
    const rebuilt = (first: number, count: number): Node => {
      const part = withLanes(type, count);
      if (lane < first || lane >= first + count) return graph.extract(part, vector, first * type.laneBits);
      const low = lowerHalf(count);
      return count === 1
        ? element
        : graph.make("concat", part, [rebuilt(first, low), rebuilt(first + low, count - low)]);
    };
    return rebuilt(0, type.lanes);
  },
  shufflevector({ values }, _, span) {
    const { graph, tokens } = values;
    const first = values.typed();
    const second = values.another(first.type);
    tokens.expect(",");
    const mask = values.lanes(values.types.readValue().value).map((lane) => Number(lane ?? -1));
    if (mask.some((lane) => lane >= 2 * first.type.lanes)) fail("the mask names a lane that neither vector has", span);
    const type = withLanes(first.type, mask.length);
    const lowest = mask.every((lane) => lane <= 0) ? graph.extract(withLanes(type, 1), first, 0) : undefined;
    if (lowest && lowest.op !== "extract") return graph.make("splat", type, [lowest]);
    return graph.make("shufflevector", type, [first, second], mask);
  },
};
