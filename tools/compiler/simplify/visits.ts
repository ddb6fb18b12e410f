// What the rewriting passes keep about each node.
import type { Node } from "../../../runtime/match/node.ts";
import type { NodeMap } from "../graph/node-map.ts";

export class Visit {
  /** The bits that its users read, or undefined for all. */
  demand: bigint | undefined = undefined;
  /** Its uses when the pass began. */
  uses = 0;
  /** Of a load: how many more of its users extend it with its sign than with zeros. */
  signedUses = 0;
  /** Its counterpart in the next pass. */
  copy: Node | undefined = undefined;
  /** Whether it had several uses in the last pass. */
  wasShared = false;
  /** Whether all that rules can see of it is as it was in the last pass. */
  isUnchanged = false;
}

export type Visits = NodeMap<Visit>;

/** For a node that is live in this pass. */
export function visitOf(visits: Visits, node: Node): Visit {
  return visits.get(node) as Visit;
}
