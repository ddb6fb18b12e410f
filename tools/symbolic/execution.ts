// Runs an instruction's semantics on expressions. Where all are numbers, this interprets it.
import type { Instruction } from "../../runtime/codec/instruction.ts";
import { type Register, registerName } from "../../runtime/operands/meaning.ts";
import { type LocalVariable, type TypedTree, typeOf } from "../semantics/elaborate.ts";
import { type OperandUse, operandIn, registerIn } from "../semantics/operands.ts";
import { OPERATORS } from "../semantics/operators.ts";
import type { ProcessorSemantics } from "../semantics/processor.ts";
import { QUERIES, type QueryContext } from "../semantics/queries.ts";
import { integerType, type ScalarType } from "../semantics/scalar-types.ts";
import { type Formula, type InstructionBehavior, refuse } from "../semantics/table.ts";
import { type BitVector, isZero, number } from "./expression.ts";
import { MachineState, type Surroundings } from "./machine-state.ts";
import { elementAt, type PlaceContext, SymbolicPlaces, type SymbolicSubject, withElementAt } from "./places.ts";
import { choose, isPoison, not, operate, plus } from "./simplify.ts";
import { resize, slice } from "./slices.ts";

const DEEPEST_RULES = 64;
const MOST_ROUNDS = 1 << 16;

/** A `SemanticsError` says what it cannot do. */
export class SymbolicExecution implements PlaceContext, QueryContext {
  readonly processor: ProcessorSemantics;
  readonly state: MachineState;
  readonly operands: SymbolicPlaces = new SymbolicPlaces(this);
  readonly address = 0;
  readonly next = 0;
  readonly parts = { marks: [] };
  instruction: Instruction | undefined;
  numbers: ReadonlyMap<string, BitVector> = new Map();
  lane: BitVector | undefined;
  isNew = false;
  private readonly surroundings: Surroundings;
  private subject: SymbolicSubject = {};
  private variables = new Map<LocalVariable, { value: BitVector; readonly path: BitVector }>();
  /** What `(instruction)` stands for. */
  private enclosed: (() => void) | undefined;
  /** The masks that the current loop over lanes has set. */
  private startedMasks: Set<string> | undefined;
  private depth = 0;

  constructor(processor: ProcessorSemantics, surroundings: Surroundings) {
    this.processor = processor;
    this.surroundings = surroundings;
    this.state = new MachineState(processor, surroundings);
  }

  get format(): string | undefined {
    return this.instruction?.format;
  }

  /** Runs statements within those that enclose the instruction, unless they are bare. */
  run(instruction: Instruction, { body, isBare }: Pick<InstructionBehavior, "body" | "isBare">): void {
    this.instruction = instruction;
    const around = this.processor.table.enclosures.filter(({ formats }) => formats.includes(instruction.format));
    const from = ([first, ...others]: readonly (readonly Formula[])[]): void => {
      const outer = this.enclosed;
      this.enclosed = others.length > 0 ? () => from(others) : undefined;
      this.statementWith({}, this.processor.statements(first));
      this.enclosed = outer;
    };
    from([...(isBare ? [] : around.map((each) => each.body)), body]);
  }

  valueWith(subject: SymbolicSubject, tree: TypedTree, isNew = this.isNew): BitVector {
    return this.within(subject, () => this.changing({ isNew }, () => this.value(tree)));
  }

  statementWith(subject: SymbolicSubject, tree: TypedTree): void {
    this.within(subject, () => this.statement(tree));
  }

  operandOf(tree: TypedTree): OperandUse {
    return operandIn(tree, this.instruction, this.subject.operand);
  }

  /** Inactive lanes get 0. Where one lane stands for all, the others may get anything. */
  maskBefore(register: Register, now: BitVector): BitVector {
    const { startedMasks } = this;
    if (startedMasks === undefined || startedMasks.has(registerName(register))) return now;
    startedMasks.add(registerName(register));
    return this.surroundings.anyLane ? this.surroundings.garbage(now.bits) : number(0, now.bits);
  }

  private within<T>(subject: SymbolicSubject, run: () => T): T {
    const outer = [this.subject, this.variables] as const;
    if (++this.depth > DEEPEST_RULES) refuse("a rule or an alias leads back to itself");
    [this.subject, this.variables] = [subject, new Map()];
    const result = run();
    [this.subject, this.variables] = outer;
    this.depth--;
    return result;
  }

  private changing<T>(changes: Partial<Pick<SymbolicExecution, "lane" | "isNew">>, run: () => T): T {
    const { lane, isNew } = this;
    Object.assign(this, changes);
    const result = run();
    [this.lane, this.isNew] = [lane, isNew];
    return result;
  }

  private inLane<T>(lane: TypedTree, run: () => T): T {
    return this.changing({ lane: this.operands.checked(this.value(lane), this.processor.lanes?.count ?? 1, 1) }, run);
  }

  private isOperand({ op, text }: TypedTree): boolean {
    return op === "register" || op === "part" || (op === "operand" && !(text === "value" && this.subject.value));
  }

  private value(tree: TypedTree): BitVector {
    const { state, operands, surroundings } = this;
    const { op, args } = tree;
    const type = typeOf(tree);
    const { bits } = type;
    if (this.isOperand(tree)) return operands.read(this.operandOf(tree), type);
    if (tree.access && surroundings.memoryOfSpace)
      return state.load(surroundings.memoryOfSpace(tree.access.space), this.value(tree.access.address), bits);
    switch (op) {
      case "number":
        return number(tree.value, bits);
      case "operand":
        return resize(this.subject.value as BitVector, bits);
      case "variable":
        return this.variables.get(tree.variable as LocalVariable)?.value as BitVector;
      case "memory":
        return state.load(tree.text, this.value(args[0]), bits);
      case "element": {
        if (this.isOperand(args[0])) return operands.readElement(this.operandOf(args[0]), type, this.value(args[1]));
        const whole = this.value(args[0]);
        return elementAt(whole, operands.checked(this.value(args[1]), whole.bits, bits), bits);
      }
      case "in_lane":
        return this.inLane(args[1], () => this.value(args[0]));
      case "new":
        return this.changing({ isNew: true }, () => this.value(args[0]));
      case "written": {
        const register = registerIn(this.operandOf(args[0]));
        return state.isWritten(state.fileOf(register), register.index);
      }
      case "this_lane":
        return resize(this.lane ?? refuse("'this_lane' is used outside 'lanes'"), bits);
      case "this_pc":
      case "next_pc":
        return resize(plus(surroundings.address, op === "this_pc" ? 0 : (this.instruction?.size ?? 0)), bits);
      case "do":
        for (const each of args.slice(0, -1)) this.statement(each);
        return this.value(args[args.length - 1]);
      case "cond":
      case "select": {
        const condition = this.value(args[0]);
        if (condition.value !== undefined) return this.value(args[condition.value ? 1 : 2]);
        if (op === "select") return choose(condition, this.value(args[1]), this.value(args[2]));
        const yes = state.under(condition, () => this.value(args[1]));
        const no = state.under(not(condition), () => this.value(args[2]));
        return choose(condition, yes, no);
      }
    }
    const query = QUERIES.get(op);
    return query ? number(Number(query(tree, this)), bits) : this.operation(tree, type);
  }

  private operation({ op, args }: TypedTree, to: ScalarType): BitVector {
    if (!OPERATORS.has(op)) refuse(`'${op}' is only for the emulator`);
    const first = this.value(args[0]);
    // The other operand may then be one that the instruction lacks.
    if (to.bits === 1 && ((op === "and" && first.value === 0n) || (op === "or" && first.value === 1n))) return first;
    const values = [first, ...args.slice(1).map((each) => this.value(each))];
    const result = operate(op, { from: typeOf(args[0]), second: typeOf(args[1] ?? args[0]), to }, values);
    const poison = isPoison(op, values);
    return isZero(poison) ? result : choose(poison, this.surroundings.garbage(to.bits), result);
  }

  private write(place: TypedTree, value: BitVector): void {
    const { state, operands } = this;
    const { op, args } = place;
    const local = place.variable && this.variables.get(place.variable);
    if (this.isOperand(place)) operands.write(this.operandOf(place), typeOf(place), value);
    else if (local) local.value = local.path === state.path ? value : choose(state.path, value, local.value);
    else if (op === "memory") state.store(place.text, this.value(args[0]), value);
    else if (op === "in_lane") this.inLane(args[1], () => this.write(args[0], value));
    else if (op !== "element") refuse(`'${op === "operand" ? "$value" : op}' cannot be set`);
    else if (this.isOperand(args[0])) operands.writeElement(this.operandOf(args[0]), this.value(args[1]), value);
    else {
      const whole = this.changing({ isNew: true }, () => this.value(args[0]));
      this.write(args[0], withElementAt(whole, operands.checked(this.value(args[1]), whole.bits, value.bits), value));
    }
  }

  private statement(tree: TypedTree): void {
    const { state, surroundings } = this;
    const { op, args, variable, access } = tree as Required<TypedTree>;
    if (access?.stored && surroundings.memoryOfSpace)
      state.store(surroundings.memoryOfSpace(access.space), this.value(access.address), this.value(access.stored));
    else if (op === "do") for (const each of args) this.statement(each);
    else if (op === "set") this.write(args[0], this.value(args[1]));
    else if (op === "var") this.variables.set(variable, { value: this.value(args[0]), path: state.path });
    else if (op === "cond") {
      const condition = this.value(args[0]);
      if (condition.value !== 0n) state.under(condition, () => this.statement(args[1]));
      if (condition.value !== 1n) state.under(not(condition), () => this.statement(args[2]));
    } else if (op === "each") {
      const { value: count = MOST_ROUNDS } = this.value(args[0]);
      if (count >= MOST_ROUNDS) refuse("the count of a loop is not known, or is too high");
      for (let index = 0; index < count; index++) {
        this.variables.set(variable, { value: number(index, 32), path: state.path });
        this.statement(args[1]);
      }
    } else if (op === "lanes" || op === "all_lanes") this.eachLane(args[0], op === "lanes");
    else if (op === "instruction") (this.enclosed ?? refuse("'instruction' stands only in an Enclosing"))();
    else if (op === "discard") state.discard(registerIn(this.operandOf(args[0])));
    else if (op === "jump") state.jumps.push({ target: this.value(args[0]), when: state.path });
    else if (op === "trap") state.trapIf(number(1, 1));
    else if (op !== "notify" && op !== "forward") refuse(`'${op}' is only for the emulator`);
  }

  private eachLane(body: TypedTree, isMasked: boolean): void {
    const { processor, state } = this;
    const lanes = processor.lanes ?? refuse("the description declares no LaneMask");
    const run = (lane: BitVector): void => this.changing({ lane }, () => this.statement(body));
    const { anyLane } = this.surroundings;
    this.startedMasks = new Set();
    if (anyLane) {
      const before = [new Map(state.writes), [...this.variables.values()].map(({ value }) => value)] as const;
      run(anyLane);
      const isShared = [...state.writes].some(
        ([key, write]) => !write.lane && write !== before[0].get(key) && !this.operands.masks.has(key),
      );
      const now = [...this.variables.values()];
      if (isShared || before[1].some((value, index) => value !== now[index].value))
        refuse("its lanes depend on each other");
    } else {
      const tree = processor.tree(lanes, "mask", [lanes.mask], integerType(lanes.count));
      const mask = isMasked ? this.valueWith({}, tree) : number(-1, lanes.count);
      for (let lane = 0; lane < lanes.count; lane++) {
        const isActive = slice(mask, lane, 1);
        if (!isZero(isActive)) state.under(isActive, () => run(number(lane, 32)));
      }
    }
    this.startedMasks = undefined;
  }
}
