// A rule, ready to run on one processor. Its result is compiled when it is first built.
import { mapList } from "../../../runtime/match/lists.ts";
import type { Node, NodeBuilder } from "../../../runtime/match/node.ts";
import type { DagTerm, InstructionSpec, RewriteRule } from "../../../runtime/match/types.ts";
import { Guard } from "./guards.ts";
import type { Patterns } from "./patterns.ts";
import { type Build, type BuildArgs, compileArgs, compileBuild, termsWithin } from "./terms.ts";

export class CompiledRule {
  readonly rule: RewriteRule;
  readonly guards: readonly Guard[];
  /** The rule's own cost. */
  readonly surcharge: number;
  /** Where its result is or starts with an instruction: the least that it costs, the bank it writes, and the slots it reads as they are. */
  readonly cost: number;
  readonly bank: number | undefined;
  readonly operands: number[] = [];
  /** That instruction, unless the rule names a part of its result. */
  readonly instruction: InstructionSpec | undefined;
  private readonly result: DagTerm;
  private readonly patterns: Patterns;
  private builder: Build | undefined = undefined;
  private argsBuilder: BuildArgs | undefined = undefined;

  constructor(rule: RewriteRule, patterns: Patterns) {
    const { guards, cost, result } = rule;
    const instruction = "instruction" in result ? patterns.instruction(result.instruction) : undefined;
    // The parts of a `concat` are all in one bank.
    const [part] = "op" in result && result.op === "concat" ? result.args : [result];
    const first = "instruction" in part ? patterns.instruction(part.instruction) : undefined;
    const choices = first?.outputs[0]?.registers;
    this.rule = rule;
    this.guards = mapList(guards, (guard) => new Guard(guard, patterns));
    this.surcharge = cost;
    this.cost = cost + (first?.cost ?? 0);
    this.bank = choices?.length === 1 ? choices[0].bank : undefined;
    this.instruction = termsWithin(result).some((term) => "keep" in term) ? undefined : instruction;
    this.result = result;
    this.patterns = patterns;
    if (this.instruction && "args" in result)
      for (const arg of result.args) if ("slot" in arg) this.operands.push(arg.slot);
  }

  build(slots: Node[], builder: NodeBuilder, root: Node): Node {
    this.builder ??= compileBuild(this.result, this.patterns);
    return this.builder(slots, builder, root);
  }

  /** The inputs of its instruction. */
  buildArgs(slots: Node[], builder: NodeBuilder, root: Node): Node[] {
    this.argsBuilder ??= compileArgs("args" in this.result ? this.result.args : [], this.patterns);
    return this.argsBuilder(slots, builder, root);
  }
}
