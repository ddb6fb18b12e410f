// Merges the shapes of rules into one function for each root operation, which makes each shared test once.
import { remember } from "../../../runtime/memo.ts";
import { commutations } from "../../model/patterns/commutations.ts";
import type { NodeCheck, NodePattern, OperationModel, RuleModel } from "../../model/types/patterns.ts";
import { literal } from "../code.ts";

/** `subject === value`, or just `subject`. Nodes are named for their paths: `n_0_1` is `n.args[0].args[1]`. */
interface Test {
  readonly subject: string;
  readonly value?: string;
}

class Branch {
  readonly matches = new Set<string>();
  /** By subject, then by value. */
  readonly next = new Map<string, Map<string | undefined, Branch>>();
}

const CHECKS: Readonly<Record<NodeCheck, (node: string) => string>> = {
  one_use: (node) => `${node}.uses <= 1`,
  uniform: (node) => `!${node}.divergent`,
  divergent: (node) => `${node}.divergent`,
  scalar: (node) => `${node}.type.lanes === 1`,
};

type Operations = ReadonlyMap<string, OperationModel>;

/** The lines of the matcher for rules whose roots have one operation. */
export function decisionTree(
  rules: readonly (readonly [index: number, rule: RuleModel])[],
  operations: Operations,
): string[] {
  const root = new Branch();
  for (const [index, { shape }] of rules) {
    for (const variant of commutations(shape, operations)) {
      const slots: string[] = [];
      const late: (() => Test)[] = [];
      const tests = [...testsOf(variant, "n", slots, late, operations), ...late.map((test) => test())];
      let branch = root;
      for (const { subject, value } of tests) {
        branch = remember(
          remember(branch.next, subject, () => new Map()),
          value,
          () => new Branch(),
        );
      }
      branch.matches.add(`found(${index}, [${slots.join(", ")}]);`);
    }
  }
  return linesOf(root, new Set(["n"]));
}

function testsOf(
  shape: NodePattern,
  node: string,
  slots: string[],
  late: (() => Test)[],
  operations: Operations,
): Test[] {
  const { op, args, value, type, slot, typedLike } = shape;
  const tests: Test[] = [];
  const isRoot = node === "n";
  if (op !== undefined && !isRoot) tests.push({ subject: `${node}.op`, value: literal(op) });
  if (!isRoot && op === "load") tests.push({ subject: `!${node}.pinned` });
  if (type !== undefined) tests.push({ subject: `${node}.type.name`, value: literal(type) });
  if (value !== undefined) tests.push({ subject: `${node}.is(${value}n)` });
  if (op !== undefined && op !== "imm" && operations.get(op)?.arity === undefined) {
    tests.push({ subject: `${node}.args.length`, value: String(args.length) });
  }
  for (const check of shape.checks) late.push(() => ({ subject: CHECKS[check](node) }));
  if (typedLike !== undefined) late.push(() => ({ subject: `${node}.type === ${slots[typedLike]}.type` }));
  if (slot !== undefined && slots[slot] !== undefined) tests.push({ subject: `${node} === ${slots[slot]}` });
  else if (slot !== undefined) slots[slot] = node;
  return [...tests, ...args.flatMap((arg, index) => testsOf(arg, `${node}_${index}`, slots, late, operations))];
}

/** Declares the nodes that some code names and `declared` lacks, each just before its first use. */
function declare(code: string, declared: Set<string>): string[] {
  return (code.match(/\bn(_\d+)+\b/g) ?? []).flatMap((node) => {
    const cut = node.lastIndexOf("_");
    const parent = declare(node.slice(0, cut), declared);
    if (declared.has(node)) return parent;
    declared.add(node);
    return [...parent, `const ${node} = ${node.slice(0, cut)}.args[${node.slice(cut + 1)}];`];
  });
}

function linesOf({ matches, next }: Branch, outer: ReadonlySet<string>): string[] {
  const declared = new Set(outer);
  const indent = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
  const lines = [...matches].flatMap((match) => [...declare(match, declared), match]);
  for (const [subject, branches] of next) {
    lines.push(...declare(subject, declared));
    let keyword = "if";
    for (const [value, branch] of branches) {
      const body = linesOf(branch, declared);
      const opening = `${keyword} (${subject}${value === undefined ? "" : ` === ${value}`})`;
      if (body.length === 1 && body[0].startsWith("found")) lines.push(`${opening} ${body[0]}`);
      else lines.push(`${opening} {`, ...indent(body), "}");
      keyword = "else if";
    }
  }
  return lines;
}
