// What the rewriting passes keep about each node.
import type { Node } from "../../../runtime/match/node.ts";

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

export function startVisit(node: Node): Visit {
  if (!(node.note instanceof Visit)) node.note = new Visit();
  return node.note as Visit;
}

/** For a node that is live in this pass. */
export function visitOf(node: Node): Visit {
  return node.note as Visit;
}
