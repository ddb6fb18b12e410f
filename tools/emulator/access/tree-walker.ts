// What translating for one lane and for several at once have in common: operands, variables, rules and aliases.

import type { Instruction } from "../../../runtime/codec/instruction.ts";
import type { Register } from "../../../runtime/operands/meaning.ts";
import { type LocalVariable, type TypedTree, typeOf } from "../../semantics/elaborate.ts";
import { type OperandUse, operandIn } from "../../semantics/operands.ts";
import type { ProcessorSemantics } from "../../semantics/processor.ts";
import type { QueryContext } from "../../semantics/queries.ts";
import type { ScalarType } from "../../semantics/scalar-types.ts";
import { type RegisterAlias, refuse } from "../../semantics/table.ts";
import type { Wasm } from "../../semantics/wasm.ts";
import type { GuestMemory } from "../machine/memory.ts";
import type { Computed, FunctionBuilder } from "../wasm/function-builder.ts";
import type { MemoryAccess } from "./memory-access.ts";
import type { OperandAccess, OperandContext, RuleSubject } from "./operand-access.ts";
import type { PacketControl } from "./packet-control.ts";
import type { PacketState, ParallelLoop } from "./packet-state.ts";
import type { ExpressionBuilder } from "./register-access.ts";

export interface TranslatorParts {
  readonly processor: ProcessorSemantics;
  readonly builder: FunctionBuilder;
  readonly state: PacketState;
  readonly control: PacketControl;
  readonly memory: MemoryAccess;
  /** The packet's. */
  readonly marks: readonly string[];
  memoryNamed(name: string): GuestMemory;
}

/** Loops are unrolled while that makes no more than so many copies of their body. */
export const MOST_COPIES = 16;
const DEEPEST_RULES = 64;

export abstract class TreeWalker implements OperandContext, QueryContext {
  readonly parts: TranslatorParts;
  readonly processor: ProcessorSemantics;
  abstract readonly operands: OperandAccess;
  readonly address: number;
  readonly next: number;
  instruction: Instruction | undefined;
  /** What `(instruction)` stands for. */
  enclosed: ((walker: TreeWalker) => Wasm) | undefined;
  lane: Computed | undefined;
  isNew = false;
  parallelLoop: ParallelLoop | undefined;
  protected abstract readonly builder: ExpressionBuilder;
  protected subject: RuleSubject = {};
  protected variables = new Map<LocalVariable, Computed>();
  private depth = 0;

  constructor(parts: TranslatorParts, address: number, next: number) {
    this.parts = parts;
    this.processor = parts.processor;
    this.address = address;
    this.next = next;
  }

  abstract beforeLanes(register: Register, value: Computed): void;
  protected abstract value(tree: TypedTree): Computed;
  protected abstract statement(tree: TypedTree): Wasm;

  valueWith(subject: RuleSubject, tree: TypedTree): Computed {
    return this.within(subject, () => this.value(tree));
  }

  statementWith(subject: RuleSubject, tree: TypedTree): Wasm {
    return this.within(subject, () => this.statement(tree));
  }

  readAlias(alias: RegisterAlias, type: ScalarType, isNew = this.isNew): Computed {
    return this.changing({ isNew }, () => this.valueWith({}, this.processor.tree(alias, "read", [alias.read], type)));
  }

  writeAlias({ write }: RegisterAlias, given: Computed): Wasm {
    const before: Wasm[] = [];
    const value = this.builder.hold(given, before);
    return [before, this.statementWith({ value }, this.processor.statements(write, value.type))];
  }

  operandOf(tree: TypedTree): OperandUse {
    return operandIn(tree, this.instruction, this.subject.operand);
  }

  /** Starts with another walker's instruction and variables. */
  protected continueFrom({ instruction, enclosed, subject, variables }: TreeWalker): void {
    Object.assign(this, { instruction, enclosed, subject, variables: new Map(variables) });
  }

  /** Translates with some of this object's fields changed. */
  changing<T>(changes: Partial<Pick<TreeWalker, "lane" | "isNew" | "parallelLoop">>, translate: () => T): T {
    const { lane, isNew, parallelLoop } = this;
    Object.assign(this, changes);
    const result = translate();
    Object.assign(this, { lane, isNew, parallelLoop });
    return result;
  }

  isOperand({ op, text }: TypedTree): boolean {
    return op === "register" || op === "part" || (op === "operand" && !(text === "value" && this.subject.value));
  }

  /** An operator's value. */
  protected applied(tree: TypedTree): Computed {
    const { op, args } = tree;
    const [type, first] = [typeOf(tree), this.value(args[0])];
    // The other operand may then be one that the instruction lacks.
    if (type.bits === 1 && ((op === "and" && first.constant === 0n) || (op === "or" && first.constant === 1n)))
      return first;
    return this.builder.apply(op, type, first, ...args.slice(1).map((each) => this.value(each)));
  }

  private within<T>(subject: RuleSubject, translate: () => T): T {
    const outer = [this.subject, this.variables] as const;
    if (++this.depth > DEEPEST_RULES) refuse("a rule or an alias leads back to itself");
    [this.subject, this.variables] = [subject, new Map()];
    try {
      return translate();
    } finally {
      [this.subject, this.variables] = outer;
      this.depth--;
    }
  }
}
