// Runs a generated matcher for one processor, and builds what its rules say.

import { blankList } from "../../../runtime/match/lists.ts";
import type { Node, NodeBuilder } from "../../../runtime/match/node.ts";
import type { DagTerm, InstructionSpec, Lazy, Matcher, RewriteRule } from "../../../runtime/match/types.ts";
import { remember } from "../../../runtime/memo.ts";
import { treeBuilder } from "../graph/builders.ts";
import { CompiledRule } from "./compiled-rule.ts";
import type { PatternTable, ProcessorTable } from "./tables.ts";
import { type Build, compileBuild } from "./terms.ts";

export interface Match {
  readonly rule: RewriteRule;
  readonly root: Node;
  readonly slots: Node[];
}

/** By the root's operation. */
export type Stage = ReadonlyMap<string, Matcher | undefined>;

const NO_RULES: Stage = new Map();
const NO_MATCHES: readonly Match[] = [];

export class Patterns {
  readonly name: string;
  readonly table: PatternTable;
  readonly processor: ProcessorTable;
  readonly commutative: ReadonlySet<string>;
  private readonly enabled: readonly boolean[];
  private readonly stages: ReadonlyMap<string, Stage>;
  private readonly compiledRules: (CompiledRule | undefined)[];
  private readonly builds = new Map<DagTerm, Build>();
  /** The node that is being matched, and its matches so far. */
  private root: Node | undefined = undefined;
  private matches: Match[] | undefined = undefined;
  private readonly rules: (RewriteRule | undefined)[];
  private readonly makers: ReadonlyMap<string, Lazy<InstructionSpec>>;
  private readonly byName = new Map<string, InstructionSpec | undefined>();

  constructor(name: string, table: PatternTable, processor: ProcessorTable) {
    this.name = name;
    this.table = table;
    this.processor = processor;
    this.commutative = new Set(Object.keys(table.operations).filter((op) => table.operations[op]?.commutes));
    this.compiledRules = blankList(table.rules.length);
    this.stages = new Map(
      Object.entries(table.matchers).map(([stage, roots = {}]) => [stage, new Map(Object.entries(roots))]),
    );
    this.enabled = [...processor.rules.toString(2)].reverse().map((digit) => digit === "1");
    this.rules = blankList(table.rules.length);
    this.makers = new Map(processor.instructions());
  }

  has(feature: string): boolean {
    return this.processor.features.includes(feature);
  }

  /** By its record's name. Undefined if the processor lacks it, or selection was not told of it. */
  findInstruction(name: string): InstructionSpec | undefined {
    return this.byName.get(name) ?? this.makeInstruction(name);
  }

  get instructions(): InstructionSpec[] {
    return Array.from(this.makers.keys(), (name) => this.instruction(name));
  }

  private makeInstruction(name: string): InstructionSpec | undefined {
    return remember(this.byName, name, () => this.makers.get(name)?.());
  }

  instruction(name: string): InstructionSpec {
    const found = this.findInstruction(name);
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
    this.rules[index] ??= this.table.rules[index]();
    const match = { rule: this.rules[index], root: this.root as Node, slots };
    const { matches } = this;
    if (matches === undefined) this.matches = [match];
    else {
      let at = matches.push(match) - 1;
      for (; at > 0 && matches[at - 1].rule.index > index; at--) matches[at] = matches[at - 1];
      matches[at] = match;
    }
  };

  holds({ rule, root, slots }: Match, builder: NodeBuilder): boolean {
    const { guards } = this.compiled(rule);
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
  apply(stage: string, root: Node, builder = treeBuilder): { rule: RewriteRule; result: Node } | undefined {
    const match = this.match(stage, root, builder);
    return match && { rule: match.rule, result: this.resultOf(match, builder) };
  }

  resultOf({ rule, root, slots }: Match, builder: NodeBuilder): Node {
    return this.compiled(rule).build(slots, builder, root);
  }

  build(term: DagTerm, { root, slots }: Pick<Match, "root" | "slots">, builder: NodeBuilder): Node {
    return remember(this.builds, term, () => compileBuild(term, this))(slots, builder, root);
  }

  compiled(rule: RewriteRule): CompiledRule {
    this.compiledRules[rule.index] ??= new CompiledRule(rule, this);
    return this.compiledRules[rule.index] as CompiledRule;
  }
}
