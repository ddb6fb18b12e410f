// A pattern's dag as a tree, with its fragments expanded.

import { Bits, Dag, Def, type Records, showValue, type Value } from "../../../dsl/index.ts";
import { memoize } from "../../../runtime/memo.ts";
import { operandNames } from "../../../runtime/text/template.ts";
import { failAt } from "../records/record-fields.ts";
import type { NodeCheck } from "../types/patterns.ts";

export interface Tree {
  /** An `SDNode`, an `Instruction` or a flag. A leaf has none. */
  readonly operator?: Def;
  readonly args: readonly Tree[];
  readonly names: readonly string[];
  readonly types: readonly string[];
  readonly checks: readonly NodeCheck[];
  readonly isConstant?: boolean;
  readonly value?: bigint;
  readonly text?: string;
}

/** One way to read a dag. */
export interface Expansion {
  readonly tree: Tree;
  readonly guards: readonly Tree[];
  /** The names that stand for 0, as a fragment left them out. */
  readonly zeros: readonly string[];
}

/** A record and the field of it that is being read, for faults. */
export interface Site {
  readonly def: Def;
  readonly field: string;
}

const KINDS = ["SDNode", "ValueType", "PatFrags", "Instruction", "ByteInstruction", "FlagBank", "Pseudo"];
const CHECKS = ["one_use", "uniform", "divergent", "scalar"];
const MOST_EXPANSIONS = 256;
const DEEPEST = 32;
const NONE: readonly never[] = [];

/** Every tree has every property, which keeps the code that reads them quick. */
export function treeOf(parts: Partial<Tree>): Tree {
  const { operator, args = NONE, names = NONE, types = NONE, checks = NONE, isConstant, value, text } = parts;
  return { operator, args, names, types, checks, isConstant, value, text };
}

function only(parts: Partial<Tree>): Expansion[] {
  return [{ tree: treeOf(parts), guards: NONE, zeros: NONE }];
}

export function complain({ def, field }: Site, message: string): never {
  return failAt(def, field, message);
}

export class TreeReader {
  /** `add` and `sub` are records of the register prelude, which operations borrow. */
  private readonly spelt = new Map<Value, Def>();
  private readonly kindOf = memoize((def: Def) => KINDS.find((name) => def.isA(name)));
  private readonly records: Records;
  private fragments = 0;
  private depth = 0;

  constructor(records: Records) {
    this.records = records;
    for (const def of records.derivedFrom("SDNode")) {
      const spelling = def.get("Spelling");
      if (spelling instanceof Dag) this.spelt.set(spelling.operator, def);
    }
  }

  /** For a dag that may be read in one way only. */
  single(site: Site, value: Value, name?: string): Tree {
    const [first, second] = this.expand(site, value, name);
    return second ? complain(site, "a fragment with several shapes can only be matched") : first.tree;
  }

  expand(site: Site, value: Value, name?: string): Expansion[] {
    const expansions = this.expandUnnamed(site, value);
    if (expansions.length > MOST_EXPANSIONS) complain(site, `this pattern has more than ${MOST_EXPANSIONS} forms`);
    return name === undefined ? expansions : decorate(expansions, { names: [name] });
  }

  private expandUnnamed(site: Site, value: Value): Expansion[] {
    if (value === undefined) return only({});
    if (typeof value === "number" || typeof value === "bigint") return only({ value: BigInt(value) });
    if (typeof value === "string") return only({ text: value });
    if (value instanceof Dag) return this.expandDag(site, value);
    if (value instanceof Def) {
      const kind = this.kindOf(value);
      if (value.libraryName === "node") return only({});
      if (value.libraryName === "imm") return only({ isConstant: true });
      if (kind === "ValueType") return only({ types: [value.string("TypeName")] });
      if (kind === "FlagBank") return only({ names: [value.name] });
      if (kind === "SDNode") return only({ operator: value });
      if (kind === "PatFrags")
        return this.expandFragment(
          site,
          value,
          value
            .dag("Operands")
            .args.slice(0, 1)
            .map(() => only({})),
        );
    }
    const hint =
      value instanceof Bits
        ? ": write it as an int"
        : value instanceof Def && value.isA("RegisterBank")
          ? ": of the banks, only a FlagBank can"
          : "";
    return complain(site, `${showValue(value)} cannot stand in a pattern${hint}`);
  }

  private expandDag(site: Site, dag: Dag): Expansion[] {
    const written = dag.operator instanceof Def ? dag.operator : complain(site, "a dag's operator must be a record");
    const operator = this.spelt.get(written) ?? written;
    const args = dag.args.map((arg, index) => this.expand(site, arg, dag.names[index]));
    const kind = this.kindOf(operator);
    const named = (expansions: Expansion[]): Expansion[] =>
      dag.name === undefined ? expansions : decorate(expansions, { names: [dag.name] });
    if (kind === "PatFrags") return named(this.expandFragment(site, operator, args));
    if (operator.libraryName === "steps") return named(product(args).map((given) => joinSteps(site, given)));
    const operands =
      kind === "ByteInstruction" || kind === "Pseudo" ? operandNames(operator.string("AsmString")) : undefined;
    if (operands && operands.length !== args.length) {
      complain(
        site,
        `'${operator.name}' takes ${operands.length} operands ($${operands.join(", $")}), not ${args.length}`,
      );
    }
    if (kind === "Pseudo") {
      const texts = [operator.name, operator.string("AsmString")].map((text) => only({ text }));
      const pseudo = this.records.libraryDef("pseudo_instruction") ?? complain(site, "this needs prelude/compiler.td");
      return named(apply(pseudo, [...texts, ...args]));
    }
    if (kind === "SDNode" || kind === "Instruction" || kind === "ByteInstruction") return named(apply(operator, args));
    const { name } = operator;
    if (kind !== "ValueType" && name !== "not" && name !== "same" && !CHECKS.includes(name)) {
      complain(site, `'${name}' is not an operation, a type, a fragment or an instruction`);
    }
    if (args.length !== 1) complain(site, `'${name}' takes one operand`);
    if (name === "not")
      return named(
        apply((this.records.libraryDef("xor") ?? this.records.get("xor")) as Def, [args[0], this.expand(site, -1)]),
      );
    const types = kind === "ValueType" ? [operator.string("TypeName")] : [];
    return named(decorate(args[0], { types, checks: CHECKS.includes(name) ? [name as NodeCheck] : [] }));
  }

  private expandFragment(site: Site, fragment: Def, args: readonly Expansion[][]): Expansion[] {
    const parameters = fragment.dag("Operands").names;
    if (parameters.length !== args.length) complain(site, `'${fragment.name}' takes ${parameters.length} operands`);
    if (++this.depth > DEEPEST) {
      this.depth = 0;
      complain(site, `'${fragment.name}' contains itself`);
    }
    const own = { def: fragment, field: "Fragments" };
    const shapes = fragment.list("Fragments").flatMap((shape) => this.expand(own, shape));
    const conditions = fragment.list("When").map((guard) => this.single({ ...own, field: "When" }, guard));
    this.depth--;
    // The fragment's names become its own, so that they meet neither the pattern's nor those of another use.
    const suffix = `.${this.fragments++}`;
    return shapes.flatMap((shape) =>
      product(args).map((given): Expansion => {
        const missing = new Set(parameters);
        const place = (tree: Tree, fills: boolean): Tree => {
          const { operator, types, checks, isConstant, value, text } = tree;
          const args = tree.args.map((arg) => place(arg, fills));
          const names = tree.names.map((name) => name + suffix);
          let placed: Tree = { operator, args, names, types, checks, isConstant, value, text };
          for (const name of fills ? tree.names : []) {
            missing.delete(name);
            if (parameters.includes(name)) placed = merge(placed, given[parameters.indexOf(name)].tree);
          }
          return placed;
        };
        const tree = place(shape.tree, true);
        const guards = [...shape.guards, ...conditions].map((guard) => place(guard, false));
        const zeros = [...missing].flatMap((name) => [name + suffix, ...given[parameters.indexOf(name)].tree.names]);
        return around(given, tree, guards, [...zeros, ...shape.zeros.map((name) => name + suffix)]);
      }),
    );
  }
}

/** Puts each step where it is first used, so that its later uses find it by name. */
function joinSteps(site: Site, given: readonly Expansion[]): Expansion {
  const last = given.at(-1) ?? complain(site, "'steps' needs a value");
  const waiting = new Map(given.slice(0, -1).map(({ tree }) => [tree.names[0], tree]));
  const place = (tree: Tree): Tree => {
    const name = tree.operator ? undefined : tree.names.find((each) => waiting.has(each));
    if (name === undefined) return { ...tree, args: tree.args.map(place) };
    const step = waiting.get(name) as Tree;
    waiting.delete(name);
    return merge(tree, place(step));
  };
  const tree = place(last.tree);
  if (waiting.size > 0 || given.slice(0, -1).some((each) => each.tree.operator === undefined))
    complain(site, "each of the steps but the last must be an operation with a name that a later one uses");
  return around(given, tree);
}

function joined<T>(a: readonly T[], b: readonly T[]): readonly T[] {
  return a.length === 0 ? b : b.length === 0 ? a : a.concat(b);
}

function merge(a: Tree, b: Tree): Tree {
  const { operator, args, value, text } = b.operator || b.value !== undefined || b.text !== undefined ? b : a;
  const [names, types, checks] = [joined(b.names, a.names), joined(a.types, b.types), joined(a.checks, b.checks)];
  return { operator, args, names, types, checks, isConstant: a.isConstant || b.isConstant, value, text };
}

function decorate(expansions: readonly Expansion[], parts: Partial<Tree>): Expansion[] {
  const extra = treeOf(parts);
  return expansions.map(({ tree, guards, zeros }) => ({ tree: merge(tree, extra), guards, zeros }));
}

function apply(operator: Def, args: readonly Expansion[][]): Expansion[] {
  return product(args).map((given) => around(given, treeOf({ operator, args: given.map(({ tree }) => tree) })));
}

/** An expansion that takes on the guards and zeros of its operands. */
function around(
  given: readonly Expansion[],
  tree: Tree,
  guards: readonly Tree[] = NONE,
  zeros: readonly string[] = NONE,
): Expansion {
  const whole = { tree, guards, zeros };
  for (const each of given) {
    whole.guards = joined(whole.guards, each.guards);
    whole.zeros = joined(whole.zeros, each.zeros);
  }
  return whole;
}

export function product<T>(choices: readonly (readonly T[])[]): T[][] {
  let rows: T[][] = [[]];
  for (const options of choices) {
    if (options.length === 1) for (const row of rows) row.push(options[0]);
    else rows = rows.flatMap((row) => options.map((option) => [...row, option]));
  }
  return rows;
}
