// Typed trees to code, for one packet. Whatever follows from the instruction alone is worked out here, and not when it runs.
import { type Register, registerName } from "../../../runtime/operands/meaning.ts";
import { type LocalVariable, type TypedTree, typeOf } from "../../semantics/elaborate.ts";
import { registerIn } from "../../semantics/operands.ts";
import { QUERIES } from "../../semantics/queries.ts";
import { I32, integerType } from "../../semantics/scalar-types.ts";
import { refuse } from "../../semantics/table.ts";
import { either, getLocal, holderOf, i32, onlyIf, op, reheld, setLocal, type Wasm } from "../../semantics/wasm.ts";
import { OperandAccess } from "../access/operand-access.ts";
import { checkedIndex, elementOf, RegisterAccess, withElement } from "../access/register-access.ts";
import { MOST_COPIES, type TranslatorParts, TreeWalker } from "../access/tree-walker.ts";
import { vectorized } from "../elements/vectorizer.ts";
import { SimdTranslator } from "../lanes/simd-translator.ts";
import { type Computed, constantOf, type FunctionBuilder, inLocal, preceded } from "../wasm/function-builder.ts";
import { SIMD_LANES } from "../wasm/simd.ts";

export class Translator extends TreeWalker {
  readonly operands: OperandAccess;
  protected readonly builder: FunctionBuilder;
  private readonly registers: RegisterAccess;
  private lanePrologue: Map<string, Wasm> | undefined;
  private copies = 1;

  constructor(parts: TranslatorParts, address: number, next: number) {
    super(parts, address, next);
    this.builder = parts.builder;
    this.registers = new RegisterAccess(parts.processor, parts.builder, parts.state, this);
    this.operands = new OperandAccess(parts.processor, parts.builder, this.registers, this);
  }

  beforeLanes(register: Register, value: Computed): void {
    const key = registerName(register);
    if (this.lanePrologue && !this.lanePrologue.has(key))
      this.lanePrologue.set(key, this.registers.write(register, value));
  }

  private nested<T>(translate: () => T): T {
    this.parts.state.nesting++;
    const result = translate();
    this.parts.state.nesting--;
    return result;
  }

  private looped<T>(translate: () => T): T {
    this.parts.state.loops++;
    const result = this.nested(translate);
    this.parts.state.loops--;
    return result;
  }

  private inLane<T>(lane: TypedTree, before: Wasm[], translate: () => T): T {
    const index = checkedIndex(this.builder, this.value(lane), this.processor.lanes?.count ?? 1, before);
    return this.changing({ lane: index, parallelLoop: undefined }, translate);
  }

  protected value(tree: TypedTree): Computed {
    const { builder, parts } = this;
    const { op, args } = tree;
    const type = typeOf(tree);
    const before: Wasm[] = [];
    if (this.isOperand(tree)) return this.operands.read(this.operandOf(tree), type);
    switch (op) {
      case "number":
        return constantOf(type, tree.value);
      case "operand":
        return builder.resize(this.subject.value as Computed, type);
      case "variable": {
        const { variable } = tree as Required<TypedTree>;
        const value = this.variables.get(variable) as Computed;
        return variable.isAssigned ? { type, code: value.code } : value;
      }
      case "memory":
        return parts.memory.load(parts.memoryNamed(tree.text), this.value(args[0]), type);
      case "element": {
        if (this.isOperand(args[0]))
          return this.operands.readElement(this.operandOf(args[0]), type, this.value(args[1]));
        const index = this.indexInto(tree, before);
        return preceded(before, elementOf(builder, this.value(args[0]), index, type));
      }
      case "in_lane":
        return preceded(
          before,
          this.inLane(args[1], before, () => this.value(args[0])),
        );
      case "new":
        return this.changing({ isNew: true }, () => this.value(args[0]));
      case "written": {
        const { file, index } = this.registers.runOf(registerIn(this.operandOf(args[0])));
        return file.isScalar
          ? parts.state.isWritten(builder.cell(file, index))
          : refuse("'written' is for scalar registers");
      }
      case "this_lane":
        return builder.resize(this.lane ?? refuse("'this_lane' is used outside 'lanes'"), type);
      case "do":
        return preceded(
          args.slice(0, -1).map((each) => this.statement(each)),
          this.value(args[args.length - 1]),
        );
      case "cond":
      case "select": {
        const condition = this.value(args[0]);
        if (condition.constant !== undefined) return this.value(args[condition.constant ? 1 : 2]);
        const [yes, no] = this.nested(() => [this.value(args[1]), this.value(args[2])]);
        if (op === "select") return builder.apply(op, type, condition, yes, no);
        return { type, code: either(holderOf(type).kind, condition.code, yes.code, no.code) };
      }
      case "ask":
      case "system_call":
        return {
          type,
          code: parts.control.callHost(
            tree,
            args.map((each) => this.value(each)),
            type,
          ),
        };
    }
    const query = QUERIES.get(op);
    return query ? constantOf(type, Number(query(tree, this))) : this.applied(tree);
  }

  private indexInto(element: TypedTree, before: Wasm[]): Computed {
    const [whole, index] = element.args;
    const count = Math.floor(typeOf(whole).bits / typeOf(element).bits);
    if (count === 0) refuse(`${typeOf(whole).name} has no element of ${typeOf(element).name}`);
    return checkedIndex(this.builder, this.value(index), count, before);
  }

  private write(place: TypedTree, given: Computed): Wasm {
    const { builder, parts } = this;
    const { op, args, variable } = place;
    if (this.isOperand(place)) return this.operands.write(this.operandOf(place), given);
    if (variable) return [given.code, setLocal(this.variables.get(variable)?.local as number)];
    if (op === "memory") return parts.memory.store(parts.memoryNamed(place.text), this.value(args[0]), given);
    const before: Wasm[] = [];
    const value = builder.hold(given, before);
    if (op === "in_lane") return [before, this.inLane(args[1], before, () => this.write(args[0], value))];
    if (op !== "element") return refuse(`'${op === "operand" ? "$value" : op}' cannot be set`);
    if (this.isOperand(args[0]))
      return [before, this.operands.writeElement(this.operandOf(args[0]), value, this.value(args[1]))];
    const index = this.indexInto(place, before);
    const whole = this.changing({ isNew: true }, () => this.value(args[0]));
    return [before, this.write(args[0], withElement(builder, whole, index, value))];
  }

  protected statement(tree: TypedTree): Wasm {
    const { builder, parts } = this;
    const { args, variable } = tree as Required<TypedTree>;
    switch (tree.op) {
      case "do":
        return args.map((each) => this.statement(each));
      case "set":
        return this.write(args[0], this.value(args[1]));
      case "var": {
        const [value, code] = [this.value(args[0]), [] as Wasm[]];
        this.variables.set(
          variable,
          builder.hold(variable.isAssigned ? { type: value.type, code: value.code } : value, code),
        );
        return code;
      }
      case "cond": {
        const condition = this.value(args[0]);
        if (condition.constant !== undefined) return this.statement(args[condition.constant ? 1 : 2]);
        const [yes, no] = this.nested(() => [this.statement(args[1]), this.statement(args[2])]);
        return parts.control.branch(condition, yes, no) ?? either(op.empty, condition.code, yes, no);
      }
      case "each":
        return this.each(variable, this.value(args[0]), args[1]);
      case "lanes":
      case "all_lanes":
        return this.eachLane(args[0], tree.op === "lanes");
      case "instruction":
        return (this.enclosed ?? refuse("'instruction' stands only in an Enclosing"))(this);
      case "forward":
      case "discard": {
        const run = this.registers.runOf(registerIn(this.operandOf(args[0])));
        if (run.file.isScalar) refuse(`'${tree.op}' is not for scalar registers`);
        parts.state[tree.op](run);
        return [];
      }
      case "jump":
        return parts.control.jump(this.value(args[0]));
      default:
        return parts.control.callHost(
          tree,
          args.map((each) => this.value(each)),
        );
    }
  }

  private each(variable: LocalVariable, given: Computed, body: TypedTree): Wasm {
    const { copies, builder } = this;
    if (variable.isAssigned) refuse("the index of 'each' cannot be set");
    const code: Wasm[] = [];
    const count = builder.hold(given, code);
    if (count.constant !== undefined && this.lane === undefined && !this.isNew) {
      const loop = { index: variable, count: Number(count.constant), body };
      const vector = vectorized(loop, { walker: this, value: (tree) => this.value(tree) });
      if (vector) return vector;
    }
    if (count.constant !== undefined && copies * Number(count.constant) <= MOST_COPIES) {
      this.copies *= Number(count.constant);
      for (let index = 0; index < count.constant; index++) {
        this.variables.set(variable, constantOf(I32, index));
        code.push(this.statement(body));
      }
      this.copies = copies;
      return code;
    }
    const local = builder.temporary(i32.kind);
    this.variables.set(variable, inLocal(I32, local));
    const inner = this.looped(() => this.changing({ parallelLoop: undefined }, () => this.statement(body)));
    const step = [getLocal(local), i32.of(1), i32.add, setLocal(local), op.br, 1];
    const more = [getLocal(local), count.code, i32.ltU];
    return [code, i32.of(0), setLocal(local), op.loop, op.empty, onlyIf(more, inner, step), op.end];
  }

  /** Lanes run from the lowest: four at once for as long as they can, and then one at a time. */
  private eachLane(body: TypedTree, isMasked: boolean): Wasm {
    const { builder, processor } = this;
    const lanes = processor.lanes ?? refuse("the description declares no LaneMask");
    if (this.lanePrologue) refuse("'lanes' stands within 'lanes'");
    const type = integerType(lanes.count);
    const t = holderOf(type);
    const mask = isMasked
      ? this.valueWith({}, processor.tree(lanes, "mask", [lanes.mask], type))
      : constantOf(type, -1);
    const [left, lane] = [builder.temporary(t.kind), builder.temporary(i32.kind)];
    const prologue = new Map<string, Wasm>();
    const parallelLoop = this.parts.state.nesting === 0 ? {} : undefined;
    [this.lanePrologue, builder.lane] = [prologue, inLocal(I32, lane)];
    const simd = this.looped(() =>
      lanes.count % SIMD_LANES === 0 ? new SimdTranslator(this, lanes.count).loop(body, left, parallelLoop) : undefined,
    );
    const isSingle = simd?.mayLeave ?? true;
    const inner =
      isSingle && this.looped(() => this.changing({ lane: builder.lane, parallelLoop }, () => this.statement(body)));
    simd?.finish();
    [this.lanePrologue, builder.lane] = [undefined, undefined];
    const take = [reheld([getLocal(left), t.ctz], t, i32), setLocal(lane)];
    const drop = [getLocal(left), getLocal(left), t.of(1), t.sub, t.and, setLocal(left)];
    const more = [getLocal(left), t.of(0), t.ne];
    return [
      [mask.code, setLocal(left), ...prologue.values()],
      simd ? onlyIf(more, simd.code) : [],
      inner === false ? [] : onlyIf(more, op.loop, op.empty, take, inner, drop, more, op.brIf, 0, op.end),
    ];
  }
}
