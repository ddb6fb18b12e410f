// Typed trees to code, for one packet. Whatever follows from the instruction alone is worked out here, and not when it runs.
import type { Instruction } from "../../runtime/codec/instruction.ts";
import { hasParts } from "../../runtime/operands/meaning.ts";
import { type LocalVariable, type TypedTree, typeOf } from "../semantics/elaborate.ts";
import { I32, integerType, type ScalarType } from "../semantics/scalar-types.ts";
import { type RegisterAlias, refuse } from "../semantics/table.ts";
import { either, getLocal, holderOf, i32, onlyIf, op, reheld, setLocal, type Wasm } from "../semantics/wasm.ts";
import { type Computed, constantOf, type FunctionBuilder, inLocal, preceded } from "./function-builder.ts";
import type { GuestMemory } from "./memory.ts";
import type { MemoryAccess } from "./memory-access.ts";
import { OperandAccess, type OperandContext, type OperandUse, type RuleSubject, registerIn } from "./operand-access.ts";
import type { PacketControl } from "./packet-control.ts";
import type { PacketState } from "./packet-state.ts";
import type { ProcessorSemantics } from "./processor.ts";
import { QUERIES, type QueryContext } from "./queries.ts";
import { checkedIndex, elementOf, RegisterAccess, withElement } from "./register-access.ts";

export interface TranslatorParts {
  readonly processor: ProcessorSemantics;
  readonly builder: FunctionBuilder;
  readonly state: PacketState;
  readonly control: PacketControl;
  readonly memory: MemoryAccess;
  memoryNamed(name: string): GuestMemory;
}

/** Loops are unrolled while that makes no more than so many copies of their body. */
const MOST_COPIES = 16;
const DEEPEST_RULES = 64;

export class Translator implements OperandContext, QueryContext {
  readonly processor: ProcessorSemantics;
  readonly operands: OperandAccess;
  readonly address: number;
  readonly next: number;
  instruction: Instruction | undefined;
  /** What `(instruction)` stands for. */
  enclosed: (() => Wasm) | undefined;
  lane: Computed | undefined;
  isNew = false;
  pass: object | undefined;
  private readonly parts: TranslatorParts;
  private readonly builder: FunctionBuilder;
  private readonly registers: RegisterAccess;
  private subject: RuleSubject = {};
  private variables = new Map<LocalVariable, Computed>();
  private lanePrologue: Map<string, Wasm> | undefined;
  private copies = 1;
  private depth = 0;

  constructor(parts: TranslatorParts, address: number, next: number) {
    this.parts = parts;
    this.processor = parts.processor;
    this.builder = parts.builder;
    this.address = address;
    this.next = next;
    this.registers = new RegisterAccess(parts.processor, parts.builder, parts.state, this);
    this.operands = new OperandAccess(parts.processor, parts.builder, this.registers, this);
  }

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

  beforeLanes(key: string, code: () => Wasm): void {
    if (this.lanePrologue && !this.lanePrologue.has(key)) this.lanePrologue.set(key, code());
  }

  operandOf({ op, args, text, register, slot }: TypedTree): OperandUse {
    const isGuessed = slot?.isGuessed;
    const rules = Number.POSITIVE_INFINITY;
    if (register) return { name: "", meaning: register, rules: 0, isGuessed };
    if (op === "part") {
      const { name, meaning } = this.operandOf(args[0]);
      const part = hasParts(meaning) && Object.hasOwn(meaning, text) ? meaning[text] : undefined;
      return { name: `${name}.${text}`, meaning: part, rules, isGuessed };
    }
    if (op !== "operand") return refuse(`an operand or a register is needed, and not '${op}'`);
    if (text === "operand" && this.subject.operand) return this.subject.operand;
    const { operands = {}, fields = {} } = this.instruction ?? {};
    const owner = [operands, fields].find((each) => Object.hasOwn(each, text));
    return { name: text, meaning: owner?.[text], rules, isGuessed };
  }

  private within<T>(subject: RuleSubject, translate: () => T): T {
    const outer = [this.subject, this.variables] as const;
    if (++this.depth > DEEPEST_RULES) refuse("a rule or an alias leads back to itself");
    [this.subject, this.variables] = [subject, new Map()];
    const result = translate();
    [this.subject, this.variables] = outer;
    this.depth--;
    return result;
  }

  /** Translates with some of this object's fields changed. */
  private changing<T>(changes: Partial<Pick<Translator, "lane" | "isNew" | "pass">>, translate: () => T): T {
    const { lane, isNew, pass } = this;
    Object.assign(this, changes);
    const result = translate();
    Object.assign(this, { lane, isNew, pass });
    return result;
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
    return this.changing({ lane: index, pass: undefined }, translate);
  }

  private isOperand({ op, text }: TypedTree): boolean {
    return op === "register" || op === "part" || (op === "operand" && !(text === "value" && this.subject.value));
  }

  private value(tree: TypedTree): Computed {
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
    if (query) return constantOf(type, Number(query(tree, this)));
    const first = this.value(args[0]);
    // The other operand may then be one that the instruction lacks.
    if (type.bits === 1 && ((op === "and" && first.constant === 0n) || (op === "or" && first.constant === 1n)))
      return first;
    return builder.apply(op, type, first, ...args.slice(1).map((each) => this.value(each)));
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

  private statement(tree: TypedTree): Wasm {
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
        return (this.enclosed ?? refuse("'instruction' stands only in an Enclosing"))();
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
    const inner = this.looped(() => this.changing({ pass: undefined }, () => this.statement(body)));
    const step = [getLocal(local), i32.of(1), i32.add, setLocal(local), op.br, 1];
    const more = [getLocal(local), count.code, i32.ltU];
    return [code, i32.of(0), setLocal(local), op.loop, op.empty, onlyIf(more, inner, step), op.end];
  }

  /** Lanes run one after another, from the lowest. */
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
    const pass = this.parts.state.nesting === 0 ? {} : undefined;
    [this.lanePrologue, builder.lane] = [prologue, inLocal(I32, lane)];
    const inner = this.looped(() => this.changing({ lane: builder.lane, pass }, () => this.statement(body)));
    [this.lanePrologue, builder.lane] = [undefined, undefined];
    const take = [reheld([getLocal(left), t.ctz], t, i32), setLocal(lane)];
    const drop = [getLocal(left), getLocal(left), t.of(1), t.sub, t.and, setLocal(left)];
    const more = [getLocal(left), t.of(0), t.ne];
    return [
      [mask.code, setLocal(left), ...prologue.values()],
      onlyIf(more, op.loop, op.empty, take, inner, drop, more, op.brIf, 0, op.end),
    ];
  }
}
