// Applies rules to a tree until only G4 is left. An operand's own instructions come before the one that uses it.
import { Node, type Patterns, UNTYPED } from "tdgen/runtime/isel";
import type { G4Instruction, G4Operand, G4Predicate, G4Register, G4Routine } from "./g4.js";
import { type LoweringContext, registerNode } from "./operands.js";

export const STAGE = "lower";
const NOTHING = new Node("none", UNTYPED);
const NO_OPTIONS: readonly string[] = [];
const DEEPEST = 100;

export class Expander {
  /** What a rule refused the instruction for. */
  fault: string | undefined;
  private readonly patterns: Patterns;
  private readonly context: LoweringContext;
  private readonly routine: G4Routine;
  private source = 0;
  private rule = "";
  private depth = 0;

  constructor(patterns: Patterns, context: LoweringContext, routine: G4Routine) {
    this.patterns = patterns;
    this.context = context;
    this.routine = routine;
  }

  /** Adds an instruction's G4 to the routine. False if no rule matches. */
  lower(root: Node, source: number): boolean {
    this.source = source;
    this.fault = undefined;
    return this.rewrite(root) !== undefined;
  }

  private rewrite(root: Node): Node | undefined {
    const applied = this.patterns.apply(STAGE, root);
    if (applied === undefined) return undefined;
    if (this.depth === DEEPEST) return this.refuse(`the rule at ${applied.rule.origin} never ends`);
    const outer = this.rule;
    this.rule = applied.rule.origin;
    this.depth++;
    const result = this.expand(applied.result);
    this.depth--;
    this.rule = outer;
    return result;
  }

  private expand(node: Node): Node {
    const { op, data } = node;
    if (data !== undefined || op === "imm" || op === "exec" || op === "none" || op === "sat" || op === "labels")
      return node;
    let { args } = node;
    for (let at = 0; at < args.length; at++) {
      const arg = args[at];
      const expanded = arg.data === undefined ? this.expand(arg) : arg;
      if (expanded !== arg) args = args.with(at, expanded);
    }
    if (this.fault !== undefined) return NOTHING;
    const [first, second] = args;
    switch (op) {
      case "g4":
      case "g4_flow":
        this.routine.code.push(this.instruction(args, op === "g4"));
        return NOTHING;
      case "steps":
        return args.at(-1) ?? NOTHING;
      case "place":
        this.routine.code.push({ kind: "label", source: this.source, name: first.data as string });
        return NOTHING;
      case "raise": {
        const { properties } = this.routine;
        properties[first.data as string] = Math.max(properties[first.data as string] ?? 0, Number(second.value));
        return NOTHING;
      }
      case "refuse":
        return this.refuse(first.data as string);
      case "absolute":
        return registerNode({ ...(first.data as G4Register), modifier: "abs" });
      case "address":
      case "condition":
      case "option":
      case "detail":
        return new Node(op, UNTYPED, args);
      default:
        return (
          this.rewrite(new Node(op, UNTYPED, args, 0n, this.context)) ?? this.refuse(`no rule matches (${op} ...)`)
        );
    }
  }

  private refuse(fault: string): Node {
    this.fault ??= fault;
    return NOTHING;
  }

  private instruction(args: readonly Node[], hasResult: boolean): G4Instruction {
    const instruction: G4Instruction = {
      kind: "instruction",
      source: this.source,
      opcode: args[0].data as string,
      lanes: 1,
      firstLane: 0,
      noMask: false,
      saturate: false,
      predicate: undefined,
      condition: undefined,
      dst: undefined,
      sources: [],
      options: NO_OPTIONS,
      details: undefined,
      rule: this.rule,
    };
    for (let index = 1; index < args.length; index++) {
      const node = args[index];
      const { op, args: parts } = node;
      if (op === "exec") {
        instruction.lanes = Number(parts[0].value);
        instruction.firstLane = Number(parts[1].value);
        instruction.noMask = parts[2].value === 1n;
      } else if (op === "sat") instruction.saturate = true;
      else if (op === "predicate") instruction.predicate = node.data as G4Predicate;
      else if (op === "condition")
        instruction.condition = { relation: parts[0].data as string, flag: parts[1]?.data as G4Register };
      else if (op === "option") instruction.options = [...instruction.options, parts[0].data as string];
      else if (op === "detail")
        instruction.details = { ...instruction.details, [parts[0].data as string]: detailOf(parts[1]) };
      else if (op === "none") continue;
      else if (hasResult && instruction.dst === undefined) instruction.dst = operandOf(node);
      else instruction.sources.push(operandOf(node));
    }
    return instruction;
  }
}

function detailOf({ op, args, value, data }: Node): number | string | string[] {
  if (op === "labels") return args.map((label) => label.data as string);
  return op === "imm" ? Number(value) : (data as string);
}

function operandOf({ op, type, value, args, data }: Node): G4Operand {
  if (op === "imm") return { kind: "immediate", type: type.name, value };
  if (op === "address")
    return { kind: "address", name: args[0].data as string, offset: Number(BigInt.asIntN(32, args[1].value)) };
  return op === "label" ? { kind: "label", name: data as string } : (data as G4Operand);
}
