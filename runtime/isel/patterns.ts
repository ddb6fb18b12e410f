// Runs a generated matcher for one processor, and builds what its rules say.
import { Node, type NodeBuilder } from "./graph/node.ts";
import { evaluate } from "./graph/operators.ts";
import { conditionType, I1, splatValue, typeNamed, UNTYPED, type ValueType } from "./graph/value-type.ts";
import type { Instruction, ProcessorTable, Rule, SelectionTable, Term, TypeRef } from "./tables.ts";

export interface Match {
  readonly rule: Rule;
  readonly root: Node;
  readonly slots: Node[];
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

type Build = (slots: Node[], root: Node, builder: NodeBuilder) => Node;

const NO_MATCHES: readonly Match[] = [];

export class Patterns {
  readonly name: string;
  readonly table: SelectionTable;
  readonly processor: ProcessorTable;
  private readonly builds = new Map<Term, Build>();
  private readonly enabled: readonly boolean[];
  private readonly byName: ReadonlyMap<string, Instruction>;

  constructor(name: string, table: SelectionTable, processor: ProcessorTable) {
    this.name = name;
    this.table = table;
    this.processor = processor;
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
    const matcher = this.table.matchers[stage]?.[root.op];
    if (matcher === undefined) return NO_MATCHES;
    const matches: Match[] = [];
    matcher(root, (index, slots) => {
      if (this.enabled[index]) matches.push({ rule: this.table.rules[index], root, slots });
    });
    return matches.length > 1 ? matches.sort((a, b) => a.rule.index - b.rule.index) : matches;
  }

  holds(match: Match, builder: NodeBuilder): boolean {
    return match.rule.guards.every((guard) => {
      const verdict = this.build(guard, match, builder);
      return verdict.op === "imm" && verdict.value === verdict.type.mask;
    });
  }

  /** The best rule of a stage that applies to a node. */
  match(stage: string, root: Node, builder = treeBuilder): Match | undefined {
    for (const match of this.candidates(stage, root)) {
      if (match.rule.guards.length === 0 || this.holds(match, builder)) return match;
    }
    return undefined;
  }

  /** The result of the best rule of a stage, and that rule. */
  apply(stage: string, root: Node, builder = treeBuilder): { rule: Rule; result: Node } | undefined {
    const match = this.match(stage, root, builder);
    return match && { rule: match.rule, result: this.build(match.rule.result, match, builder) };
  }

  build(term: Term, match: Pick<Match, "root" | "slots">, builder: NodeBuilder): Node {
    return this.compiled(term)(match.slots, match.root, builder);
  }

  private compiled(term: Term): Build {
    let build = this.builds.get(term);
    if (build === undefined) {
      build = this.compile(term);
      this.builds.set(term, build);
    }
    return build;
  }

  /** Looks at a term once, so that a rule which is applied often does not. */
  private compile(term: Term): Build {
    if ("slot" in term) return (slots) => slots[term.slot];
    if ("text" in term) return (_, __, builder) => builder.text(term.text);
    const fixed = typeof term.type === "string" ? typeNamed(term.type) : undefined;
    const typeIn = (slots: Node[]): ValueType => fixed ?? resolveType(term.type, (slot) => slots[slot].type);
    if ("value" in term)
      return (slots, _, builder) => builder.constant(typeIn(slots), splatValue(typeIn(slots), term.value));
    const { keep } = term;
    const parts = term.args.map((arg) => ("slot" in arg ? arg.slot : this.compile(arg)));
    const [op, instruction] = "op" in term ? [term.op, undefined] : ["", this.instruction(term.instruction)];
    const hook = this.table.operations[op]?.hook;
    return (slots, root, builder) => {
      const type = typeIn(slots);
      const args = new Array<Node>(parts.length);
      for (let at = 0; at < parts.length; at++) {
        const part = parts[at];
        args[at] = typeof part === "number" ? slots[part] : part(slots, root, builder);
      }
      const built = instruction
        ? builder.instruction(instruction, type, args)
        : (hook?.(args, builder, root) ?? builder.make(op, type, args));
      const node = typeof built === "boolean" ? builder.constant(I1, built ? 1n : 0n) : built;
      if (keep !== undefined) slots[keep] = node;
      return node;
    };
  }
}

export function resolveType(type: TypeRef, typeOfSlot: (slot: number) => ValueType): ValueType {
  if (typeof type === "string") return typeNamed(type);
  return typeof type === "number" ? typeOfSlot(type) : conditionType(typeOfSlot(type.conditionOf));
}
