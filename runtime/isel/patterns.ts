// Runs a generated matcher for one processor, and builds what its rules say.

import { remember } from "../memo.ts";
import { Node, type NodeBuilder } from "./graph/node.ts";
import { evaluate } from "./graph/operators.ts";
import { UNTYPED, type ValueType } from "./graph/value-type.ts";
import type { Instruction, Matcher, ProcessorTable, Rule, SelectionTable, Term } from "./tables.ts";
import { type Build, compileBuild, compileFold, type Fold, typeOfTerm } from "./terms.ts";

export interface Match {
  readonly rule: Rule;
  readonly root: Node;
  readonly slots: Node[];
}

/** A rule, ready to run. */
interface Outline {
  readonly build: Build;
  readonly guards: readonly {
    readonly fold: Fold;
    readonly typeOf: (slots: Node[]) => ValueType;
    readonly build: Build;
  }[];
  /** Where its result is an instruction: the least that it costs, the bank it writes, and the slots it reads as they are. */
  readonly cost: number;
  readonly bank: number | undefined;
  readonly operands: readonly number[];
}

/** Builds plain trees: it folds constants, and shares nothing. */
export const treeBuilder: NodeBuilder = {
  make(op, type, args, data) {
    const foldable = type.bits > 0 && args.length > 0 && args.every((arg) => arg.op === "imm");
    const value = foldable
      ? evaluate(
          op,
          type,
          args.map((arg) => arg.value),
          args.map((arg) => arg.type),
        )
      : undefined;
    return value === undefined ? new Node(op, type, args, 0n, data) : treeBuilder.constant(type, value);
  },
  constant: (type, value) => new Node("imm", type, [], type.bits === 0 ? value : value & type.mask),
  text: (text) => new Node("text", UNTYPED, [], 0n, text),
  instruction: (instruction, type, args) => Object.assign(new Node("instruction", type, args), { instruction }),
};

const NO_MATCHES: readonly Match[] = [];

export class Patterns {
  readonly name: string;
  readonly table: SelectionTable;
  readonly processor: ProcessorTable;
  private readonly enabled: readonly boolean[];
  private readonly matchers: ReadonlyMap<string, ReadonlyMap<string, Matcher | undefined>>;
  private readonly outlines: (Outline | undefined)[];
  private readonly builds = new Map<Term, Build>();
  /** The node that is being matched, and its matches so far. */
  private root: Node | undefined = undefined;
  private matches: Match[] | undefined = undefined;
  private readonly byName: ReadonlyMap<string, Instruction>;

  constructor(name: string, table: SelectionTable, processor: ProcessorTable) {
    this.name = name;
    this.table = table;
    this.processor = processor;
    this.outlines = table.rules.map(() => undefined);
    this.matchers = new Map(
      Object.entries(table.matchers).map(([stage, roots = {}]) => [stage, new Map(Object.entries(roots))]),
    );
    this.enabled = [...processor.rules.toString(2)].reverse().map((digit) => digit === "1");
    this.byName = new Map(processor.instructions.map((instruction) => [instruction.name, instruction]));
  }

  has(feature: string): boolean {
    return this.processor.features.includes(feature);
  }

  /** By its record's name. Undefined if the processor lacks it, or selection was not told of it. */
  findInstruction(name: string): Instruction | undefined {
    return this.byName.get(name);
  }

  instruction(name: string): Instruction {
    const found = this.byName.get(name);
    if (found === undefined) throw new Error(`${this.name} has no instruction ${name} for selection`);
    return found;
  }

  /** The rules of a stage whose shape a node has, best first. Their guards have not been tried. */
  candidates(stage: string, root: Node): readonly Match[] {
    const matcher = this.matchers.get(stage)?.get(root.op);
    if (matcher === undefined) return NO_MATCHES;
    this.root = root;
    this.matches = undefined;
    matcher(root, this.found);
    return this.matches ?? NO_MATCHES;
  }

  /** Keeps the matches in the order of their rules. */
  private readonly found = (index: number, slots: Node[]): void => {
    if (!this.enabled[index]) return;
    this.matches ??= [];
    const { matches } = this;
    let at = matches.length;
    for (; at > 0 && matches[at - 1].rule.index > index; at--) matches[at] = matches[at - 1];
    matches[at] = { rule: this.table.rules[index], root: this.root as Node, slots };
  };

  holds({ rule, root, slots }: Match, builder: NodeBuilder): boolean {
    for (const { fold, typeOf, build } of this.outlineOf(rule).guards) {
      const value = fold(slots);
      const verdict = value === undefined ? build(slots, builder, root) : undefined;
      if (verdict ? verdict.op !== "imm" || verdict.value !== verdict.type.mask : value !== typeOf(slots).mask)
        return false;
    }
    return true;
  }

  /** The best rule of a stage that applies to a node. */
  match(stage: string, root: Node, builder = treeBuilder): Match | undefined {
    for (const match of this.candidates(stage, root)) if (this.holds(match, builder)) return match;
    return undefined;
  }

  /** The result of the best rule of a stage, and that rule. */
  apply(stage: string, root: Node, builder = treeBuilder): { rule: Rule; result: Node } | undefined {
    const match = this.match(stage, root, builder);
    return match && { rule: match.rule, result: this.resultOf(match, builder) };
  }

  resultOf({ rule, root, slots }: Match, builder: NodeBuilder): Node {
    return this.outlineOf(rule).build(slots, builder, root);
  }

  build(term: Term, { root, slots }: Pick<Match, "root" | "slots">, builder: NodeBuilder): Node {
    return this.compile(term)(slots, builder, root);
  }

  outlineOf(rule: Rule): Outline {
    const known = this.outlines[rule.index];
    if (known) return known;
    const { result } = rule;
    const instruction = "instruction" in result ? this.instruction(result.instruction) : undefined;
    const choices = instruction?.outputs[0]?.registers;
    const outline = {
      build: this.compile(result),
      guards: rule.guards.map((guard) => ({
        fold: compileFold(guard),
        typeOf: typeOfTerm(guard),
        build: this.compile(guard),
      })),
      cost: rule.cost + (instruction?.cost ?? 0),
      bank: choices?.length === 1 ? choices[0].bank : undefined,
      operands:
        "args" in result && !result.args.some((arg) => "keep" in arg)
          ? result.args.flatMap((arg) => ("slot" in arg ? arg.slot : []))
          : [],
    };
    this.outlines[rule.index] = outline;
    return outline;
  }

  private compile(term: Term): Build {
    return remember(this.builds, term, () =>
      compileBuild(term, this.table.operations, (name) => this.instruction(name)),
    );
  }
}
