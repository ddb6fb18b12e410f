// The body of `lanes` to code that runs four lanes at once. It gives what running them one after another gives.

import type { Register } from "../../../runtime/operands/meaning.ts";
import { type LocalVariable, type TypedTree, typeOf } from "../../semantics/elaborate.ts";
import { OPERATORS } from "../../semantics/operators.ts";
import { QUERIES } from "../../semantics/queries.ts";
import { I1, I32, integerType } from "../../semantics/scalar-types.ts";
import { getLocal, holderOf, i32, onlyIf, op, reheld, setLocal, type Wasm } from "../../semantics/wasm.ts";
import { OperandAccess } from "../access/operand-access.ts";
import type { ParallelLoop } from "../access/packet-state.ts";
import { elementOf, RegisterAccess, withElement } from "../access/register-access.ts";
import { MOST_COPIES, TreeWalker } from "../access/tree-walker.ts";
import { type Computed, constantOf, inLocal } from "../wasm/function-builder.ts";
import { NeedsSingleLanes, SIMD_LANES, type SimdValue, singleLanes, vectorOf } from "../wasm/simd.ts";
import { SimdBuilder } from "./simd-builder.ts";
import { SimdMemory } from "./simd-memory.ts";
import { lanesIn, SimdRegisters } from "./simd-registers.ts";

export interface SimdLoop {
  readonly code: Wasm;
  /** Whether it may leave some lanes to be run one at a time. */
  readonly mayLeave: boolean;
  /** Completes its code, after that for single lanes has been made. */
  finish(): void;
}

export class SimdTranslator extends TreeWalker {
  readonly operands: OperandAccess;
  override readonly lane: SimdValue;
  readonly first: Computed;
  readonly count: number;
  protected readonly builder: SimdBuilder;
  private readonly outer: TreeWalker;
  private readonly scalars: RegisterAccess;
  private readonly registers: SimdRegisters;
  private readonly memory: SimdMemory;
  private readonly prologue: (() => void)[] = [];
  /** The depth of branches at which each of the body's variables is declared. */
  private readonly depths = new Map<LocalVariable, number>();
  private isConditional = false;

  constructor(outer: TreeWalker, count: number) {
    super(outer.parts, outer.address, outer.next);
    const { processor, builder, state } = outer.parts;
    this.continueFrom(outer);
    [this.outer, this.count, this.builder] = [outer, count, new SimdBuilder(builder)];
    this.first = inLocal(I32, builder.temporary(i32.kind));
    this.lane = this.builder.apply("add", I32, vectorOf(0, 1, 2, 3), this.first);
    this.scalars = new RegisterAccess(processor, builder, state, outer);
    this.registers = new SimdRegisters(this.builder, this.scalars, this);
    this.memory = new SimdMemory(this.builder);
    this.operands = new OperandAccess(processor, this.builder, this.registers, this);
  }

  /** `left` is the local that has a bit for each lane that is still to run. Undefined if the lanes must run singly. */
  loop(body: TypedTree, left: number, parallelLoop: ParallelLoop | undefined): SimdLoop | undefined {
    const { builder, first, outer, parts } = this;
    const type = integerType(this.count);
    const t = holderOf(type);
    const lowest = [reheld(getLocal(left), t, i32), i32.of(15), i32.and];
    builder.active = builder.hold(lanesIn(lowest));
    try {
      this.statement(body);
    } catch (failure) {
      if (failure instanceof NeedsSingleLanes) return undefined;
      throw failure;
    }
    for (const each of this.prologue) each();
    const writeMask = (register: Register, change: (old: Computed) => Computed): Wasm =>
      this.scalars.write(register, change(outer.changing({ isNew: true }, () => this.scalars.read(register, type))));
    const writes = [this.memory.commit(), this.registers.commit(parts.state, parallelLoop, writeMask)];
    // Within the loop, `left` is shifted down to the four that are running.
    const shift = (by: Wasm, direction: number): Wasm => [getLocal(left), by, direction, setLocal(left)];
    const setFirst = setLocal(first.local as number);
    const code = [
      [i32.of(0), setFirst, op.block, op.empty, op.loop, op.empty, onlyIf(lowest, builder.code, writes)],
      [first.code, i32.of(SIMD_LANES), i32.add, setFirst, shift(t.of(SIMD_LANES), t.shrU)],
      [getLocal(left), t.of(0), t.ne, op.brIf, 0, op.end, op.end],
      builder.mayLeave ? shift(reheld(first.code, i32, t), t.shl) : [],
    ];
    return { code, mayLeave: builder.mayLeave, finish: () => this.registers.fillStores(parts.state, parallelLoop) };
  }

  /** Only a mask's register is set before the lanes. */
  beforeLanes(register: Register, value: Computed): void {
    this.prologue.push(() => this.outer.beforeLanes(register, value));
  }

  protected value(tree: TypedTree): SimdValue {
    const { builder } = this;
    const { op, args } = tree;
    const type = typeOf(tree);
    if (this.isOperand(tree)) return this.operands.read(this.operandOf(tree), type);
    switch (op) {
      case "number":
        return constantOf(type, tree.value);
      case "operand":
        return builder.resize(this.subject.value as Computed, type);
      case "variable":
        return this.variables.get(tree.variable as LocalVariable) as Computed;
      case "memory":
        return this.memoryFor(false).load(this.parts.memoryNamed(tree.text), this.value(args[0]), type);
      case "element":
        return this.isOperand(args[0])
          ? this.operands.readElement(this.operandOf(args[0]), type, this.indexInto(tree))
          : elementOf(builder, this.value(args[0]), this.indexInto(tree), type);
      case "this_lane":
        return builder.resize(this.lane, type);
      case "do":
        for (const each of args.slice(0, -1)) this.statement(each);
        return this.value(args[args.length - 1]);
      case "cond":
      case "select": {
        const condition = builder.hold(this.value(args[0]));
        if (condition.constant !== undefined) return this.value(args[condition.constant ? 1 : 2]);
        if (op === "select") return builder.apply(op, type, condition, this.value(args[1]), this.value(args[2]));
        const [yes, no] = this.cases(condition, args, (each) => builder.ifAnyActive(() => this.value(each)));
        return yes && no ? builder.apply("select", type, condition, yes, no) : ((yes ?? no) as SimdValue);
      }
    }
    const query = QUERIES.get(op);
    return query ? constantOf(type, Number(query(tree, this))) : OPERATORS.has(op) ? this.applied(tree) : singleLanes();
  }

  protected statement(tree: TypedTree): Wasm {
    const { builder } = this;
    const { op, args, variable } = tree as Required<TypedTree>;
    if (op === "do") for (const each of args) this.statement(each);
    else if (op === "set") this.write(args[0], this.value(args[1]));
    else if (op === "var") {
      this.variables.set(variable, builder.hold(this.value(args[0])));
      this.depths.set(variable, builder.depth);
    } else if (op === "cond") {
      const condition = builder.hold(this.value(args[0]));
      if (condition.constant !== undefined) this.statement(args[condition.constant ? 1 : 2]);
      else this.cases(condition, args, (each) => this.statement(each));
    } else if (op === "each") {
      // A loop that depends on a condition is most likely for a rare case.
      const count = this.value(args[0]).constant ?? singleLanes();
      if (count > MOST_COPIES || this.isConditional || variable.isAssigned) singleLanes();
      for (let index = 0; index < count; index++) {
        this.variables.set(variable, constantOf(I32, index));
        this.statement(args[1]);
      }
    } else if (op === "instruction" && this.enclosed) this.enclosed(this);
    else singleLanes();
    return [];
  }

  /** Translates both cases of a condition. Lanes leave if theirs cannot run four at once, and it then gives nothing. */
  private cases<T>(
    condition: SimdValue,
    args: readonly TypedTree[],
    translate: (tree: TypedTree) => T,
  ): (T | undefined)[] {
    const { builder, isConditional, enclosed } = this;
    this.isConditional = true;
    const results = [condition, builder.apply("xor", I1, condition, constantOf(I1, 1))].map((holds, at) => {
      try {
        return builder.where(holds, () => translate(args[at + 1]));
      } catch (failure) {
        if (!(failure instanceof NeedsSingleLanes)) throw failure;
        this.enclosed = enclosed;
        return void builder.leaveIf(holds);
      }
    });
    this.isConditional = isConditional;
    return results.every((each) => each === undefined) ? singleLanes() : results;
  }

  private write(place: TypedTree, value: SimdValue): void {
    const { builder } = this;
    const { op, args, variable } = place;
    if (this.isOperand(place)) this.operands.write(this.operandOf(place), value);
    else if (variable) {
      if (this.depths.get(variable) !== builder.depth) singleLanes();
      const merged = (): SimdValue => builder.apply("select", value.type, builder.active, value, this.value(place));
      this.variables.set(variable, builder.hold(this.isConditional ? merged() : value));
    } else if (op === "memory")
      this.memoryFor(true).store(this.parts.memoryNamed(place.text), this.value(args[0]), value);
    else if (op === "element" && this.isOperand(args[0]))
      this.operands.writeElement(this.operandOf(args[0]), value, this.indexInto(place));
    else if (op === "element" && args[0].variable)
      this.write(args[0], withElement(builder, this.value(args[0]), this.indexInto(place), value));
    else singleLanes();
  }

  private indexInto(element: TypedTree): Computed {
    const [whole, index] = element.args;
    const at = this.value(index).constant ?? singleLanes();
    const isWithin = this.isOperand(whole) || (Number(at) + 1) * typeOf(element).bits <= typeOf(whole).bits;
    return isWithin ? constantOf(I32, at) : singleLanes();
  }

  private memoryFor(isStore: boolean): SimdMemory {
    return this.parts.memory.isPlain(isStore) ? this.memory : singleLanes();
  }
}
