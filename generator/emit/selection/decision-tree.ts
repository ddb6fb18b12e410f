// Merges the shapes of rules into one function for each root operation, which makes each shared test once.
import type { DagTerm } from "../../../runtime/match/types.ts";
import { remember } from "../../../runtime/memo.ts";
import { commutations } from "../../model/patterns/commutations.ts";
import type { NodeCheck, NodePattern, OperationModel, RuleModel } from "../../model/types/patterns.ts";
import { literal } from "../code.ts";
import { LINE_WIDTH } from "../fit-lines.ts";

/** `subject === value`, or just `subject`. Nodes are named for their paths: `n_0_1` is `n.args[0].args[1]`. */
interface Test {
  readonly subject: string;
  readonly value?: string;
}

/** Deeper tests are indented no further, so that lines keep some room. */
const DEEPEST_INDENT = 48;

class TreeBranch {
  /** The arguments of each call of `found`. */
  readonly matches = new Map<string, readonly [name: string, slots: readonly string[]]>();
  /** By subject, then by value. */
  readonly next = new Map<string, Map<string | undefined, TreeBranch>>();
}

const CHECKS: Readonly<Record<NodeCheck, (node: string) => string>> = {
  one_use: (node) => `${node}.uses <= 1`,
  uniform: (node) => `!${node}.divergent`,
  divergent: (node) => `${node}.divergent`,
  scalar: (node) => `${node}.type.lanes === 1`,
};

type OperationModels = ReadonlyMap<string, OperationModel>;

/** The lines of the matcher for rules whose roots have one operation. */
export function decisionTree(
  rules: readonly (readonly [name: string, rule: RuleModel])[],
  operations: OperationModels,
): string[] {
  const root = new TreeBranch();
  for (const [name, { shape, guards }] of rules) {
    for (const variant of commutations(shape, operations)) {
      const slots: string[] = [];
      const late: (() => Test)[] = [];
      const tests = [
        ...testsOf(variant, "n", slots, late, operations),
        ...late.map((test) => test()),
        ...guards.flatMap((guard) => sizeTestOf(guard, slots)),
      ];
      let branch = root;
      for (const { subject, value } of tests) {
        branch = remember(
          remember(branch.next, subject, () => new Map()),
          value,
          () => new TreeBranch(),
        );
      }
      branch.matches.set(`${name} ${slots}`, [name, slots]);
    }
  }
  return linesOf(root, new Set(["n"]), "      ");
}

/** Many rules differ only in a guard that fixes a size, so the tree makes that test too. */
function sizeTestOf(guard: DagTerm, slots: readonly string[]): Test[] {
  const [query, size] = "op" in guard && guard.op === "seteq" ? guard.args : [];
  const [subject] = query && "op" in query && query.op === "size_of" ? query.args : [];
  const node = subject && "slot" in subject ? slots[subject.slot] : undefined;
  return node && "value" in size ? [{ subject: `${node}.type.bits`, value: String(size.value) }] : [];
}

function testsOf(
  shape: NodePattern,
  node: string,
  slots: string[],
  late: (() => Test)[],
  operations: OperationModels,
): Test[] {
  const { op, args, value, type, slot, typedLike } = shape;
  const tests: Test[] = [];
  const isRoot = node === "n";
  if (op !== undefined && !isRoot) tests.push({ subject: `${node}.op`, value: literal(op) });
  if (!isRoot && /^([sz]ext)?load$/.test(op ?? "")) tests.push({ subject: `!${node}.pinned` });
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
    return [...parent, `const ${node} = ${node.slice(0, cut)}.args[${node.slice(cut + 1)}]!;`];
  });
}

/** Tests are sorted, so that a new rule moves no lines. */
function linesOf({ matches, next }: TreeBranch, outer: ReadonlySet<string>, indent: string): string[] {
  const declared = new Set(outer);
  const declarations = (code: string): string[] => declare(code, declared).map((line) => indent + line);
  const lines: string[] = [];
  for (const [name, slots] of matches.values())
    lines.push(...declarations(slots.join(" ")), `${indent}found(${literal(name)}, [${slots.join(", ")}]);`);
  for (const [subject, branches] of sorted(next)) {
    lines.push(...declarations(subject));
    let keyword = "if";
    for (const [value, branch] of sorted(branches)) {
      const body = linesOf(branch, declared, indent.length < DEEPEST_INDENT ? `${indent}  ` : indent);
      const opening = `${indent}${keyword} (${subject}${value === undefined ? "" : ` === ${value}`})`;
      const short = `${opening} ${body[0].trimStart()}`;
      if (body.length === 1 && branch.matches.size === 1 && short.length <= LINE_WIDTH) lines.push(short);
      else lines.push(`${opening} {`, ...body, `${indent}}`);
      keyword = "else if";
    }
  }
  return lines;
}

function sorted<Key, T>(map: ReadonlyMap<Key, T>): [Key, T][] {
  return [...map].sort(([a], [b]) => (a < b ? -1 : 1));
}
