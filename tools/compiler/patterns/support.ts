// Which operations a processor can select whatever their operands are.
import { mapList } from "../../../runtime/match/lists.ts";
import { NO_NODES, Node } from "../../../runtime/match/node.ts";
import { I32, integerType, type ValueType } from "../../../runtime/match/value-type.ts";
import { memoizeWeakly, remember } from "../../../runtime/memo.ts";
import type { Patterns } from "./patterns.ts";

/** By an operation, its type, and then by what else decides. */
type Verdicts = Map<string, Map<ValueType, Map<ValueType | number, boolean>>>;

export class Support {
  static readonly of = memoizeWeakly((patterns: Patterns) => new Support(patterns));
  private readonly patterns: Patterns;
  private readonly uniform: Verdicts = new Map();
  private readonly divergent: Verdicts = new Map();

  private constructor(patterns: Patterns) {
    this.patterns = patterns;
  }

  selects(op: string, type: ValueType, operands: readonly ValueType[], isDivergent = false): boolean {
    return (
      this.recall(op, type, operands[0], isDivergent) ??
      this.decide(op, type, operands[0], probeOf(op, type, anyValues(operands, isDivergent), isDivergent))
    );
  }

  /** Whether a pattern does a load of less than a word, with its alignment, by extending it. */
  extendsLoad({ type, args, divergent }: Node, op = "zextload"): boolean {
    const word = integerType(this.patterns.table.wordBits);
    if (type.bits >= word.bits) return false;
    const known = this.recall(op, type, placeOf(args), divergent);
    if (known !== undefined) return known;
    const size = new Node("imm", I32, NO_NODES, BigInt(type.bits));
    const operands = [anyValue(args[0].type, divergent), args[1], args[2], size];
    return this.decide(op, type, placeOf(args), probeOf(op, word, operands, divergent));
  }

  /** Whether some pattern takes this node. Most are like one that was seen before, which settles it. */
  takes(node: Node): boolean {
    const { op, type, args, divergent } = node;
    const isAccess = op === "load" || op === "store";
    const subject = op === "store" ? args[0].type : type;
    const other = isAccess ? placeOf(args) : args.length > 0 ? args[0].type : 0;
    return this.recall(op, subject, other, divergent) ?? this.decide(op, subject, other, probeLike(node, isAccess));
  }

  private recall(op: string, type: ValueType, other: ValueType | number, isDivergent: boolean): boolean | undefined {
    return (isDivergent ? this.divergent : this.uniform).get(op)?.get(type)?.get(other);
  }

  private decide(op: string, type: ValueType, other: ValueType | number, probe: Node): boolean {
    const verdict = this.patterns.match("select", probe) !== undefined;
    const byType = remember(probe.divergent ? this.divergent : this.uniform, op, () => new Map());
    remember(byType, type, () => new Map()).set(other, verdict);
    return verdict;
  }
}

/** An access's alignment and address space, as one number. */
function placeOf(args: readonly Node[]): number {
  return Number(args[args.length - 1].value) * 256 + Number(args[args.length - 2].value);
}

/** Nothing is known of its operands, but for an access's address space and alignment. */
function probeLike({ op, type, args, divergent }: Node, isAccess: boolean): Node {
  const isKept = (at: number): boolean => isAccess && at >= args.length - 2;
  const operands = mapList(args, (arg, at) => (isKept(at) ? arg : anyValue(arg.type, divergent)));
  return probeOf(op, type, operands, divergent);
}

function probeOf(op: string, type: ValueType, args: readonly Node[], isDivergent: boolean): Node {
  const node = new Node(op, type, args);
  node.divergent = isDivergent;
  return node;
}

function anyValues(types: readonly ValueType[], isDivergent: boolean): Node[] {
  return mapList(types, (type) => anyValue(type, isDivergent));
}

function anyValue(type: ValueType, isDivergent: boolean): Node {
  return probeOf("argument", type, NO_NODES, isDivergent);
}
