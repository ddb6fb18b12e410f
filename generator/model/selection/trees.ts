// A pattern's dag as a tree, with its fragments expanded.

import { Bits, Dag, Def, type Records, showValue, type Value } from "../../../dsl/index.ts";
import { remember } from "../../../runtime/memo.ts";
import { operandNames } from "../../../runtime/text/template.ts";
import { failAt } from "../record-fields.ts";
import type { NodeCheck } from "./types.ts";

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

const CHECKS = ["one_use", "uniform", "divergent", "scalar"];
const MOST_EXPANSIONS = 256;
const DEEPEST = 32;
const LEAF: Tree = { args: [], names: [], types: [], checks: [] };

export function complain({ def, field }: Site, message: string): never {
  return failAt(def, field, message);
}

export class TreeReader {
  /** `add` and `sub` are records of the register prelude, which operations borrow. */
  private readonly spelt = new Map<Value, Def>();
  private readonly kinds = new Map<Def, string | undefined>();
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

  nameOf(operation: Def): string {
    const spelling = operation.has("Spelling") ? operation.get("Spelling") : undefined;
    return spelling instanceof Dag ? (spelling.operator as Def).name : operation.name;
  }

  /** For a dag that may be read in one way only. */
  single(site: Site, value: Value, name?: string): Tree {
    const [first, second] = this.expand(site, value, name);
    return second ? complain(site, "a fragment with several shapes can only be matched") : first.tree;
  }

  expand(site: Site, value: Value, name?: string): Expansion[] {
    const expansions = this.expandUnnamed(site, value);
    if (expansions.length > MOST_EXPANSIONS) complain(site, `this pattern has more than ${MOST_EXPANSIONS} forms`);
    return name === undefined ? expansions : decorate(expansions, { ...LEAF, names: [name] });
  }

  private kindOf(def: Def): string | undefined {
    return remember(this.kinds, def, () =>
      ["SDNode", "ValueType", "PatFrags", "Instruction", "ByteInstruction", "FlagBank"].find((name) => def.isA(name)),
    );
  }

  private expandUnnamed(site: Site, value: Value): Expansion[] {
    const only = (tree: Partial<Tree>): Expansion[] => [{ tree: { ...LEAF, ...tree }, guards: [], zeros: [] }];
    if (value === undefined) return only({});
    if (typeof value === "number" || typeof value === "bigint") return only({ value: BigInt(value) });
    if (typeof value === "string") return only({ text: value });
    if (value instanceof Dag) return this.expandDag(site, value);
    if (value instanceof Def) {
      const kind = this.kindOf(value);
      if (value.name === "node") return only({});
      if (value.name === "imm") return only({ isConstant: true });
      if (kind === "ValueType") return only({ types: [value.string("TypeName")] });
      if (kind === "FlagBank") return only({ names: [value.name] });
      if (kind === "SDNode") return only({ operator: value });
      if (kind === "PatFrags") return this.expandFragment(site, value, [only({})]);
    }
    const hint = value instanceof Bits ? ": write it as an int" : "";
    return complain(site, `${showValue(value)} cannot stand in a pattern${hint}`);
  }

  private expandDag(site: Site, dag: Dag): Expansion[] {
    const written = dag.operator instanceof Def ? dag.operator : complain(site, "a dag's operator must be a record");
    const operator = this.spelt.get(written) ?? written;
    const args = dag.args.map((arg, index) => this.expand(site, arg, dag.names[index]));
    const kind = this.kindOf(operator);
    const named = (expansions: Expansion[]): Expansion[] =>
      dag.name === undefined ? expansions : decorate(expansions, { ...LEAF, names: [dag.name] });
    if (kind === "PatFrags") return named(this.expandFragment(site, operator, args));
    const operands = kind === "ByteInstruction" ? operandNames(operator.string("AsmString")) : undefined;
    if (operands && operands.length !== args.length) {
      complain(
        site,
        `'${operator.name}' takes ${operands.length} operands ($${operands.join(", $")}), not ${args.length}`,
      );
    }
    if (kind === "SDNode" || kind === "Instruction" || kind === "ByteInstruction") return named(apply(operator, args));
    const { name } = operator;
    if (kind !== "ValueType" && name !== "not" && name !== "same" && !CHECKS.includes(name)) {
      complain(site, `'${name}' is not an operation, a type, a fragment or an instruction`);
    }
    if (args.length !== 1) complain(site, `'${name}' takes one operand`);
    if (name === "not") return named(apply(this.records.get("xor") as Def, [args[0], this.expand(site, -1)]));
    const types = kind === "ValueType" ? [operator.string("TypeName")] : [];
    return named(decorate(args[0], { ...LEAF, types, checks: CHECKS.includes(name) ? [name as NodeCheck] : [] }));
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
          let placed: Tree = {
            ...tree,
            args: tree.args.map((arg) => place(arg, fills)),
            names: tree.names.map((name) => name + suffix),
          };
          for (const name of fills ? tree.names : []) {
            missing.delete(name);
            if (parameters.includes(name)) placed = merge(placed, given[parameters.indexOf(name)].tree);
          }
          return placed;
        };
        const tree = place(shape.tree, true);
        const guards = [...shape.guards, ...conditions].map((guard) => place(guard, false));
        const zeros = [...missing].flatMap((name) => [name + suffix, ...given[parameters.indexOf(name)].tree.names]);
        return {
          tree,
          guards: [...guards, ...given.flatMap((each) => each.guards)],
          zeros: [...zeros, ...shape.zeros.map((name) => name + suffix), ...given.flatMap((each) => each.zeros)],
        };
      }),
    );
  }
}

function merge(a: Tree, b: Tree): Tree {
  return {
    ...(b.operator || b.value !== undefined || b.text !== undefined ? b : a),
    isConstant: a.isConstant || b.isConstant,
    names: [...b.names, ...a.names],
    types: [...a.types, ...b.types],
    checks: [...a.checks, ...b.checks],
  };
}

function decorate(expansions: readonly Expansion[], extra: Tree): Expansion[] {
  return expansions.map((expansion) => ({ ...expansion, tree: merge(expansion.tree, extra) }));
}

function apply(operator: Def, args: readonly Expansion[][]): Expansion[] {
  return product(args).map((given) => ({
    tree: { ...LEAF, operator, args: given.map(({ tree }) => tree) },
    guards: given.flatMap(({ guards }) => guards),
    zeros: given.flatMap(({ zeros }) => zeros),
  }));
}

export function product<T>(choices: readonly (readonly T[])[]): T[][] {
  let rows: T[][] = [[]];
  for (const options of choices) rows = rows.flatMap((row) => options.map((option) => [...row, option]));
  return rows;
}
