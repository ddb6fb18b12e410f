// Runs a generated matcher for one processor, and builds what its rules say.

import { fail } from "../../../runtime/diagnostics/index.ts";
import type { Node, NodeBuilder } from "../../../runtime/match/node.ts";
import type { DagTerm, InstructionSpec, Matcher, RewriteRule } from "../../../runtime/match/types.ts";
import { integerType, typeNamed, type ValueType } from "../../../runtime/match/value-type.ts";
import { remember } from "../../../runtime/memo.ts";
import type { Codec } from "../../codec/codec.ts";
import { treeBuilder } from "../graph/builders.ts";
import { DivergenceRules } from "../graph/divergence.ts";
import { CompiledRule } from "./compiled-rule.ts";
import { DataLayout } from "./data-layout.ts";
import { InstructionSpecs } from "./instruction-specs.ts";
import {
  type Convention,
  citation,
  type FrameRules,
  type Harmless,
  type LaneControl,
  type Move,
  type PatternTable,
  type ProcessorTable,
} from "./tables.ts";
import { type Build, compileBuild, termsWithin } from "./terms.ts";
import type { TimingRule } from "./timing-rules.ts";
import { appliesTo, type Conditional, processorTag } from "./variants.ts";

export interface Match {
  readonly rule: RewriteRule;
  readonly root: Node;
  readonly slots: Node[];
  readonly compiled: CompiledRule;
  /** The next best. */
  next: Match | undefined;
}

/** By the root's operation. */
export type Stage = ReadonlyMap<string, Matcher | undefined>;

const ORDERED = ["load", "zextload", "sextload", "store", "brcond", "brind", "library_call", "library_int"];
const NO_RULES: Stage = new Map();

/** What one processor has. */
export interface ProcessorParts extends ProcessorTable {
  readonly moves: readonly Move[];
  readonly conventions: readonly Convention[];
  readonly frame: FrameRules | undefined;
  readonly harmless: Harmless;
  readonly laneControl: LaneControl | undefined;
  readonly timing: readonly TimingRule[];
}

export class Patterns {
  readonly name: string;
  /** With this processor's sizes of banks. */
  readonly table: PatternTable;
  readonly processor: ProcessorParts;
  readonly layout: DataLayout;
  readonly commutative: ReadonlySet<string>;
  /** The operations that have an effect, or could see one. */
  readonly ordered: ReadonlySet<string>;
  readonly divergence: DivergenceRules | undefined;
  private readonly features: ReadonlySet<string>;
  private readonly lines: ReadonlyMap<string, string> | undefined;
  private readonly specs: InstructionSpecs;
  private readonly stages: ReadonlyMap<string, Stage>;
  /** Each rule's place, best first. */
  private readonly ranks = new Map<string, number>();
  /** Those that have matched. One that the processor lacks is null. */
  private readonly rules = new Map<string, CompiledRule | null>();
  private readonly builds = new Map<DagTerm, Build>();
  /** The node that is being matched, and its best match so far. */
  private root: Node | undefined = undefined;
  private best: Match | undefined = undefined;

  /** `lines` has the `file:line` of citations. */
  constructor(table: PatternTable, processor: ProcessorTable, lines?: ReadonlyMap<string, string>) {
    this.name = processor.name;
    this.features = new Set([...processor.features, processorTag(processor.id)]);
    this.lines = lines;
    const applies = (entry: Conditional<object>): boolean => appliesTo(this.features, entry);
    const sizes = table.bankSizes.filter(applies);
    const banks = table.banks.map((usual, index) => {
      const bits = sizes.find(({ bank }) => bank === index)?.bits ?? usual.bits;
      const types = usual.holdsOnlyTypes ? usual.types.filter((name) => typeNamed(name).bits <= bits) : usual.types;
      return { ...usual, bits, types };
    });
    this.table = { ...table, banks };
    const harmless = (kind: keyof Harmless): string[] =>
      table.harmless.filter(applies).flatMap((each) => each[kind] ?? []);
    this.processor = {
      ...processor,
      moves: table.moves.filter(applies).map(({ only: _, ...move }) => ({ ...move, origin: this.cite(move.origin) })),
      conventions: table.conventions.filter(applies),
      frame: table.frames.find(applies),
      laneControl: table.laneControls.find(applies),
      timing: table.timing.filter(applies),
      harmless: {
        attributes: harmless("attributes"),
        features: harmless("features"),
        metadata: harmless("metadata"),
        moduleFlags: harmless("moduleFlags"),
      },
    };
    this.divergence = table.divergence.length > 0 ? new DivergenceRules(table.divergence.filter(applies)) : undefined;
    this.layout = new DataLayout(table.dataLayout);
    this.commutative = new Set(Object.keys(table.operations).filter((op) => table.operations[op]?.commutes));
    this.ordered = new Set([
      ...ORDERED,
      ...Object.keys(table.operations).filter((op) => table.operations[op]?.hasEffects),
    ]);
    this.specs = new InstructionSpecs(table, this.features);
    this.stages = new Map(
      Object.entries(table.matchers).map(([stage, roots = {}]) => [stage, new Map(Object.entries(roots))]),
    );
    for (const name in table.rules) this.ranks.set(name, this.ranks.size);
  }

  get codec(): Codec {
    return this.processor.codec ?? fail(`${this.name} runs a byte code, so LLVM IR cannot be compiled for it`);
  }

  pointerTo(addressSpace: number): ValueType {
    return integerType(this.layout.pointer(addressSpace).bits);
  }

  has(feature: string): boolean {
    return this.processor.features.includes(feature);
  }

  /** By its record's name. Undefined if the processor lacks it, or selection was not told of it. */
  findInstruction(name: string): InstructionSpec | undefined {
    return this.specs.find(name);
  }

  get instructions(): InstructionSpec[] {
    return Object.keys(this.table.instructions).flatMap((name) => this.specs.find(name) ?? []);
  }

  instruction(name: string): InstructionSpec {
    const found = this.findInstruction(name);
    if (found === undefined) throw new Error(`${this.name} has no instruction ${name} for selection`);
    return found;
  }

  /** What a `Counterpart` record of this kind gives for an instruction, if the processor has it. */
  counterpart(kind: string, { name }: InstructionSpec): InstructionSpec | undefined {
    const other = this.table.counterparts?.[kind]?.[name];
    return other === undefined ? undefined : this.specs.find(other);
  }

  stage(name: string): Stage {
    return this.stages.get(name) ?? NO_RULES;
  }

  /** The rules of a stage whose shape a node has, best first. Their guards have not been tried. */
  candidates(stage: string | Stage, root: Node): readonly Match[] {
    const matches: Match[] = [];
    for (let match = this.firstCandidate(stage, root); match; match = match.next) matches.push(match);
    return matches;
  }

  firstCandidate(stage: string | Stage, root: Node): Match | undefined {
    const matcher = (typeof stage === "string" ? this.stage(stage) : stage).get(root.op);
    if (matcher === undefined) return undefined;
    this.root = root;
    this.best = undefined;
    matcher(root, this.found);
    return this.best;
  }

  /** Keeps the matches in the order of their rules. */
  private readonly found = (name: string, slots: Node[]): void => {
    let compiled = this.rules.get(name);
    if (compiled === undefined) compiled = this.makeRule(name);
    if (compiled === null) return;
    const { rule } = compiled;
    let before: Match | undefined;
    let next = this.best;
    for (; next && next.rule.index <= rule.index; next = next.next) before = next;
    const match = { rule, root: this.root as Node, slots, compiled, next };
    if (before) before.next = match;
    else this.best = match;
  };

  private makeRule(name: string): CompiledRule | null {
    const entry = this.table.rules[name]();
    const { file, cost = 0, earlyClobber, guards = [], result } = entry;
    const isLacking = (term: DagTerm): boolean => "instruction" in term && !this.specs.find(term.instruction);
    const applies =
      appliesTo(this.features, entry) && ![...guards, result].some((term) => termsWithin(term).some(isLacking));
    const index = this.ranks.get(name) as number;
    const origin = this.cite(citation(file, name));
    const rule = applies ? new CompiledRule({ index, origin, cost, earlyClobber, guards, result }, this) : null;
    this.rules.set(name, rule);
    return rule;
  }

  private cite(cited: string): string {
    return this.lines?.get(cited) ?? cited;
  }

  holds({ compiled, root, slots }: Match, builder: NodeBuilder): boolean {
    const { guards } = compiled;
    for (let index = 0; index < guards.length; index++) if (!guards[index].holds(slots, builder, root)) return false;
    return true;
  }

  /** The best rule of a stage that applies to a node. */
  match(stage: string | Stage, root: Node, builder = treeBuilder): Match | undefined {
    let match = this.firstCandidate(stage, root);
    while (match && !this.holds(match, builder)) match = match.next;
    return match;
  }

  /** The result of the best rule of a stage, and that rule. */
  apply(stage: string, root: Node, builder = treeBuilder): { rule: RewriteRule; result: Node } | undefined {
    const match = this.match(stage, root, builder);
    return match && { rule: match.rule, result: this.resultOf(match, builder) };
  }

  resultOf({ compiled, root, slots }: Match, builder: NodeBuilder): Node {
    return compiled.build(slots, builder, root);
  }

  build(term: DagTerm, { root, slots }: Pick<Match, "root" | "slots">, builder: NodeBuilder): Node {
    return remember(this.builds, term, () => compileBuild(term, this))(slots, builder, root);
  }
}
