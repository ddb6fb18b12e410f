// Runs a generated matcher for one processor, and builds what its rules say.

import { remember } from "../memo.ts";
import { treeBuilder } from "./graph/builders.ts";
import type { Node, NodeBuilder } from "./graph/node.ts";
import { Guard } from "./guards.ts";
import type { Instruction, Matcher, ProcessorTable, Rule, SelectionTable, Term } from "./tables.ts";
import { type Build, type BuildArgs, compileArgs, compileBuild, termsWithin } from "./terms.ts";

export interface Match {
  readonly rule: Rule;
  readonly root: Node;
  readonly slots: Node[];
}

/** A rule, ready to run. */
export interface Outline {
  readonly build: Build;
  /** Where its result is an instruction, and no part of it is named: that instruction, and its inputs. */
  readonly instruction: Instruction | undefined;
  readonly buildArgs: BuildArgs;
  /** The rule's own cost. */
  readonly surcharge: number;
  readonly guards: readonly Guard[];
  /** Where its result is an instruction: the least that it costs, the bank it writes, and the slots it reads as they are. */
  readonly cost: number;
  readonly bank: number | undefined;
  readonly operands: readonly number[];
}

/** By the root's operation. */
export type Stage = ReadonlyMap<string, Matcher | undefined>;

const NO_RULES: Stage = new Map();
const NO_MATCHES: readonly Match[] = [];

export class Patterns {
  readonly name: string;
  readonly table: SelectionTable;
  readonly processor: ProcessorTable;
  readonly commutative: ReadonlySet<string>;
  private readonly enabled: readonly boolean[];
  private readonly stages: ReadonlyMap<string, Stage>;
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
    this.commutative = new Set(Object.keys(table.operations).filter((op) => table.operations[op]?.commutes));
    this.outlines = table.rules.map(() => undefined);
    this.stages = new Map(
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

  stage(name: string): Stage {
    return this.stages.get(name) ?? NO_RULES;
  }

  /** The rules of a stage whose shape a node has, best first. Their guards have not been tried. */
  candidates(stage: string | Stage, root: Node): readonly Match[] {
    const matcher = (typeof stage === "string" ? this.stage(stage) : stage).get(root.op);
    if (matcher === undefined) return NO_MATCHES;
    this.root = root;
    this.matches = undefined;
    matcher(root, this.found);
    return this.matches ?? NO_MATCHES;
  }

  /** Keeps the matches in the order of their rules. */
  private readonly found = (index: number, slots: Node[]): void => {
    if (!this.enabled[index]) return;
    const match = { rule: this.table.rules[index], root: this.root as Node, slots };
    const { matches } = this;
    if (matches === undefined) this.matches = [match];
    else {
      let at = matches.push(match) - 1;
      for (; at > 0 && matches[at - 1].rule.index > index; at--) matches[at] = matches[at - 1];
      matches[at] = match;
    }
  };

  holds({ rule, root, slots }: Match, builder: NodeBuilder): boolean {
    const { guards } = this.outlineOf(rule);
    for (let index = 0; index < guards.length; index++) if (!guards[index].holds(slots, builder, root)) return false;
    return true;
  }

  /** The best rule of a stage that applies to a node. */
  match(stage: string | Stage, root: Node, builder = treeBuilder): Match | undefined {
    const matches = this.candidates(stage, root);
    for (let index = 0; index < matches.length; index++) if (this.holds(matches[index], builder)) return matches[index];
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
    return this.outlines[rule.index] ?? this.outline(rule);
  }

  private outline(rule: Rule): Outline {
    const { result } = rule;
    const instruction = "instruction" in result ? this.instruction(result.instruction) : undefined;
    const choices = instruction?.outputs[0]?.registers;
    const outline = {
      build: this.compile(result),
      instruction: termsWithin(result).some((term) => "keep" in term) ? undefined : instruction,
      buildArgs: compileArgs("args" in result ? result.args : [], this.table.operations, (name) =>
        this.instruction(name),
      ),
      surcharge: rule.cost,
      guards: rule.guards.map((guard) => new Guard(guard, this.compile(guard), this.table.operations)),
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
