// Which operations a processor can select whatever their operands are.
import { NO_NODES, Node } from "../../../runtime/match/node.ts";
import { I32, integerType, type ValueType } from "../../../runtime/match/value-type.ts";
import { remember } from "../../../runtime/memo.ts";
import type { Patterns } from "./patterns.ts";

/** By a node's type, and then by what else decides. */
type Verdicts = Map<ValueType, Map<ValueType | number, boolean>>;

export class Support {
  private static readonly all = new WeakMap<Patterns, Support>();
  private readonly patterns: Patterns;
  private readonly uniform = new Map<string, Verdicts>();
  private readonly divergent = new Map<string, Verdicts>();

  private constructor(patterns: Patterns) {
    this.patterns = patterns;
  }

  static of(patterns: Patterns): Support {
    return remember(Support.all, patterns, () => new Support(patterns));
  }

  selects(op: string, type: ValueType, operands: readonly ValueType[], isDivergent = false): boolean {
    const node = new Node(
      op,
      type,
      operands.map((each) => anyValue(each, isDivergent)),
    );
    node.divergent = isDivergent;
    return this.takes(node);
  }

  /** Whether a pattern does a load of less than a word, with its alignment, by extending it. */
  extendsLoad({ type, args: [address, space, alignment], divergent }: Node, op = "zextload"): boolean {
    const size = new Node("imm", I32, NO_NODES, BigInt(type.bits));
    const word = integerType(this.patterns.table.wordBits);
    const probe = new Node(op, word, [anyValue(address.type, divergent), space, alignment, size]);
    probe.divergent = divergent;
    return type.bits < word.bits && this.patterns.match("select", probe) !== undefined;
  }

  /** Whether some pattern takes this node. Most are like one that was seen before, which settles it. */
  takes(node: Node): boolean {
    const { op, type, args, divergent } = node;
    const isAccess = op === "load" || op === "store";
    const subject = op === "store" ? args[0].type : type;
    const last = args.length - 1;
    const other = isAccess ? Number(args[last].value) * 256 + Number(args[last - 1].value) : (args[0]?.type ?? 0);
    const all = divergent ? this.divergent : this.uniform;
    let verdict = all.get(op)?.get(subject)?.get(other);
    if (verdict === undefined) {
      const probe = new Node(
        op,
        type,
        args.map((arg, at) => (isAccess && at >= last - 1 ? arg : anyValue(arg.type, divergent))),
      );
      probe.divergent = divergent;
      verdict = this.patterns.match("select", probe) !== undefined;
      remember(
        remember(all, op, (): Verdicts => new Map()),
        subject,
        () => new Map(),
      ).set(other, verdict);
    }
    return verdict;
  }
}

function anyValue(type: ValueType, isDivergent: boolean): Node {
  const node = new Node("argument", type, NO_NODES);
  node.divergent = isDivergent;
  return node;
}
