// An `each` that sets one element in each turn, to code that does 4, 8 or 16 turns at once.
import { isRegister, type Register } from "../../../runtime/operands/meaning.ts";
import { type LocalVariable, type TypedTree, typeOf } from "../../semantics/elaborate.ts";
import { OPERATORS } from "../../semantics/operators.ts";
import { QUERIES } from "../../semantics/queries.ts";
import { I32 } from "../../semantics/scalar-types.ts";
import type { Wasm } from "../../semantics/wasm.ts";
import { MOST_COPIES, type TreeWalker } from "../access/tree-walker.ts";
import { type Computed, constantOf } from "../wasm/function-builder.ts";
import { VectorAccess } from "./vector-access.ts";
import { giveUp, known, NotVectorizable, uniform, VectorBuilder, type VectorValue } from "./vector-values.ts";

export interface CountedLoop {
  readonly index: LocalVariable;
  readonly count: number;
  readonly body: TypedTree;
}

/** What the loop does not change is left to the translator that is around it. */
export interface LoopSurroundings {
  readonly walker: TreeWalker;
  value(tree: TypedTree): Computed;
}

/** More would take too much code. */
const MOST_TURNS = 512;
const LEAVES = new Set(["number", "operand", "register", "part"]);

/** Undefined if the turns must run one at a time. The narrowest lanes that give the right values are used. */
export function vectorized(loop: CountedLoop, outer: LoopSurroundings): Wasm | undefined {
  if (loop.count % 16 !== 0 || loop.count > MOST_TURNS) return undefined;
  for (const bits of [8, 16, 32]) {
    try {
      return new Vectorizer(outer, bits).loop(loop);
    } catch (failure) {
      if (!(failure instanceof NotVectorizable)) throw failure;
      if (!failure.isTooNarrow) break;
    }
  }
  return undefined;
}

class Vectorizer {
  private readonly outer: LoopSurroundings;
  private readonly builder: VectorBuilder;
  private readonly access: VectorAccess;
  /** Those of the body, with how many conditions are around their declarations. */
  private readonly variables = new Map<LocalVariable, { value: VectorValue; depth: number }>();
  private depth = 0;
  private isNew = false;
  /** What the current turns have read that another turn might change, and whether they have written. */
  private reads = { memory: false, newValue: false };
  private hasWritten = false;

  constructor(outer: LoopSurroundings, bits: number) {
    this.outer = outer;
    this.builder = new VectorBuilder(outer.walker.parts.builder, bits);
    this.access = new VectorAccess(outer.walker.parts, this.builder);
  }

  loop({ index, count, body }: CountedLoop): Wasm {
    const { lanes } = this.builder;
    for (let first = 0; first < count; first += lanes.length) {
      this.hasWritten = false;
      this.declare(
        index,
        known(
          I32,
          lanes.map((lane) => BigInt(first + lane)),
        ),
      );
      this.statement(body);
    }
    return this.access.commit();
  }

  private declare(variable: LocalVariable, value: VectorValue): void {
    this.variables.set(variable, { value: this.builder.hold(value), depth: this.depth });
  }

  private constant(tree: TypedTree): bigint {
    const { scalar, constants } = this.value(tree);
    return (constants ? undefined : scalar?.constant) ?? giveUp();
  }

  private value(tree: TypedTree): VectorValue {
    const { builder, outer } = this;
    const { op, args } = tree;
    const type = typeOf(tree);
    const own = tree.variable && this.variables.get(tree.variable);
    if (own) return own.value;
    if (LEAVES.has(op) && op !== "number" && this.isNew) giveUp();
    if (LEAVES.has(op) || op === "variable" || QUERIES.has(op)) return uniform(outer.value(tree));
    switch (op) {
      case "element":
        this.reads.newValue ||= this.isNew;
        return this.access.read(this.registerOf(args[0]), type, this.value(args[1]), this.isNew);
      case "memory":
        // Otherwise it might fault in a turn that does not load.
        if (this.depth > 0) giveUp();
        this.reads.memory = true;
        return this.access.load(outer.walker.parts.memoryNamed(tree.text), this.value(args[0]), type);
      case "new": {
        const { isNew } = this;
        this.isNew = true;
        const value = this.value(args[0]);
        this.isNew = isNew;
        return value;
      }
      case "do":
        for (const each of args.slice(0, -1)) this.statement(each);
        return this.value(args[args.length - 1]);
      case "cond":
      case "select": {
        const condition = this.value(args[0]);
        const constant = condition.constants ? undefined : condition.scalar?.constant;
        if (constant !== undefined) return this.value(args[constant ? 1 : 2]);
        this.depth++;
        const [yes, no] = [this.value(args[1]), this.value(args[2])];
        this.depth--;
        return builder.apply("select", type, condition, yes, no);
      }
    }
    if (!OPERATORS.has(op)) giveUp();
    const first = this.value(args[0]);
    // As for one turn, the other operand may be one that the instruction lacks.
    const decisive = type.bits !== 1 ? undefined : op === "and" ? 0n : op === "or" ? 1n : undefined;
    if (decisive !== undefined && !first.constants && first.scalar?.constant === decisive) return first;
    return builder.apply(op, type, first, ...args.slice(1).map((each) => this.value(each)));
  }

  private statement(tree: TypedTree): void {
    const { op, args, variable } = tree as Required<TypedTree>;
    if (op === "do") for (const each of args) this.statement(each);
    else if (op === "var") this.declare(variable, this.value(args[0]));
    else if (op === "set") this.write(args[0], this.value(args[1]));
    else if (op === "cond") this.statement(args[this.constant(args[0]) ? 1 : 2]);
    else if (op === "each") {
      const count = this.constant(args[0]);
      if (count > MOST_COPIES || variable.isAssigned) giveUp();
      for (let index = 0; index < count; index++) {
        this.declare(variable, uniform(constantOf(I32, index)));
        this.statement(args[1]);
      }
    } else giveUp();
  }

  private write(place: TypedTree, value: VectorValue): void {
    const { op, args, variable } = place;
    if (variable) {
      if (this.variables.get(variable)?.depth !== this.depth) giveUp();
      this.declare(variable, value);
      return;
    }
    if (this.hasWritten || this.depth > 0) giveUp();
    this.hasWritten = true;
    if (op === "memory") this.access.store(this.outer.walker.parts.memoryNamed(place.text), this.value(args[0]), value);
    else if (op === "element") this.access.write(this.registerOf(args[0]), this.value(args[1]), value);
    else giveUp();
    if (op === "memory" ? this.reads.memory : this.reads.newValue) giveUp();
  }

  private registerOf(tree: TypedTree): Register {
    const { walker } = this.outer;
    const meaning = walker.isOperand(tree) ? walker.operandOf(tree).meaning : undefined;
    return isRegister(meaning) ? meaning : giveUp();
  }
}
