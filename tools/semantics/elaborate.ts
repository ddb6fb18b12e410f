// Formulas to typed trees, with functions expanded. The generator does this to find faults, and the emulator to run them.
import { count } from "../../runtime/diagnostics/wording.ts";
import { remember } from "../../runtime/memo.ts";
import type { Register } from "../../runtime/operands/meaning.ts";
import { bitsOf } from "./floats.ts";
import { checkSizes, FORMS, sizeHint } from "./forms.ts";
import type { ScalarOperator, TypeLetter } from "./operator.ts";
import { OPERATORS } from "./operators.ts";
import { I1, I32, I64, integerType, type ScalarType, scalarTypeNamed } from "./scalar-types.ts";
import { type Formula, refuse, type SemanticsTable } from "./table.ts";
import { alike, settle, type TypeHint, TypeSlot } from "./unification.ts";

export interface TypedTree {
  /** An operator, one of `FORMS`, or `number`, `operand`, `variable`, `register`, `memory`, `var`, `each`, `cond` or `do`. */
  readonly op: string;
  readonly args: readonly TypedTree[];
  /** A statement has none. */
  readonly slot: TypeSlot | undefined;
  /** The name of an operand or a memory, or a string. */
  text: string;
  value: bigint;
  register?: Register;
  variable?: LocalVariable;
  /** On a `do` that `in_space` made: what it amounts to, for checking patterns. */
  access?: SpaceAccess;
}

export interface SpaceAccess {
  /** An address space of LLVM IR. */
  readonly space: number;
  readonly address: TypedTree;
  /** A load has none. */
  readonly stored: TypedTree | undefined;
}

export interface LocalVariable {
  readonly slot: TypeSlot;
  isAssigned: boolean;
}

export interface Vocabulary extends Pick<SemanticsTable, "word" | "functions" | "state" | "memories"> {}

/** A function's parameter stands for a place that is passed to it. */
type LocalNames = Map<string, LocalVariable | (() => TypedTree)>;

const PLACES = new Set(["operand", "variable", "register", "memory", "element", "part", "in_lane", "new"]);
const DEEPEST_CALLS = 32;
const MOST_TREES = 100_000;

export const typeOf = ({ slot }: TypedTree): ScalarType => slot?.known as ScalarType;

/** With a `result`, the last formula is a value. Each of `operands` has that type unless something says otherwise. */
export function elaborate(
  vocabulary: Vocabulary,
  body: readonly Formula[],
  result?: ScalarType,
  operands: Readonly<Record<string, ScalarType>> = {},
): TypedTree {
  return new Elaboration(vocabulary, operands).run(body, result);
}

class Elaboration {
  private readonly vocabulary: Vocabulary;
  private readonly trees: TypedTree[] = [];
  private readonly hints: TypeHint[] = [];
  /** An operand may be read at several types. One that has none takes that of another use. */
  private readonly uses = new Map<string, TypeSlot>();
  private depth = 0;

  constructor(vocabulary: Vocabulary, operands: Readonly<Record<string, ScalarType>>) {
    this.vocabulary = vocabulary;
    for (const [name, type] of Object.entries(operands)) this.uses.set(name, new TypeSlot(type));
  }

  run(body: readonly Formula[], result: ScalarType | undefined): TypedTree {
    const tree = this.block(body, new Map(), result !== undefined);
    if (result) this.typed(tree, new TypeSlot(result), "the result");
    const slots = this.trees.flatMap(({ slot }) => slot ?? []);
    settle(slots, this.hints, scalarTypeNamed(this.vocabulary.word) ?? I32);
    for (const each of this.trees) this.finish(each);
    return tree;
  }

  private finish(tree: TypedTree): void {
    const type = typeOf(tree);
    if (tree.op !== "number") {
      const size = OPERATORS.get(tree.op)?.size;
      if (size) checkSizes(tree.op, size, type, tree.args.map(typeOf));
    } else if (tree.text !== "") {
      if (type.fractionBits === 0) refuse(`"${tree.text}" stands for a float, and ${type.name} is not one`);
      tree.value = bitsOf(Number(tree.text), type);
    } else if (tree.value > type.mask || -2n * tree.value > type.mask + 1n)
      refuse(`${tree.value} does not fit in ${type.name}`);
    else tree.value &= type.mask;
  }

  private make(op: string, args: readonly TypedTree[], slot?: TypeSlot, more?: Partial<TypedTree>): TypedTree {
    const tree = { op, args, slot, text: "", value: 0n, register: undefined, variable: undefined, ...more };
    if (this.trees.push(tree) > MOST_TREES)
      refuse(`this has more than ${MOST_TREES} parts once functions are expanded`);
    return tree;
  }

  private typed(tree: TypedTree, slot: TypeSlot, user: string): TypedTree {
    (tree.slot ?? refuse(`'${user}' needs a value, and '${tree.op}' has none`)).unify(slot, user);
    return tree;
  }

  private statement(formula: Formula, scope: LocalNames): TypedTree {
    const tree = this.read(formula, scope);
    return tree.slot ? refuse(`the value of '${tree.op}' is not used: set something to it`) : tree;
  }

  /** Unless `hasValue` says, the last formula may be a value or a statement. */
  private block(body: readonly Formula[], outer: LocalNames, hasValue?: boolean): TypedTree {
    const scope = new Map(outer);
    const args = body.map((formula, index) =>
      index < body.length - 1 || hasValue === false ? this.statement(formula, scope) : this.read(formula, scope),
    );
    return args.length === 1 ? args[0] : this.make("do", args, args.at(-1)?.slot);
  }

  private name(name: string, scope: LocalNames): TypedTree {
    const bound = scope.get(name);
    if (typeof bound === "function") return bound();
    if (bound) return this.make("variable", [], bound.slot, { variable: bound });
    const [slot, text] = [new TypeSlot(), name.slice(1)];
    this.hints.push(
      alike(
        slot,
        remember(this.uses, text, () => new TypeSlot()),
      ),
    );
    return this.make("operand", [], slot, { text });
  }

  private read(formula: Formula, scope: LocalNames): TypedTree {
    if (typeof formula === "string") return this.name(formula, scope);
    if (typeof formula !== "object") return this.make("number", [], new TypeSlot(), { value: BigInt(formula) });
    const [op, args] = [formula[0], formula.slice(1)];
    const type = scalarTypeNamed(op);
    if (type || op === "same" || op === "not") {
      if (args.length !== 1) refuse(`'${op}' takes 1 operand, not ${args.length}`);
      return this.typed(this.read(op === "not" ? ["xor", args[0], -1] : args[0], scope), new TypeSlot(type), op);
    }
    switch (op) {
      case "text":
        if (String(args[0]).trim() === "" || (Number.isNaN(Number(args[0])) && args[0] !== "NaN"))
          refuse(`"${args[0]}" is not a number`);
        return this.make("number", [], new TypeSlot(undefined, true), { text: String(args[0]) });
      case "register":
        return this.register({ file: String(args[0]), index: Number(args[1]), count: Number(args[2]) });
      case "memory": {
        const { addressBits = 64 } = this.vocabulary.memories.find(({ name }) => name === args[0]) ?? {};
        const address = this.typed(this.read(args[1], scope), new TypeSlot(integerType(addressBits)), String(args[0]));
        return this.make(op, [address], new TypeSlot(), { text: String(args[0]) });
      }
      case "call":
        return this.call(String(args[0]), args.slice(1), scope);
      case "do":
        return this.block(args, scope);
      case "in_space":
        return this.inSpace(args, scope);
      case "var":
        if (args.length !== 2) refuse("write (var $name, value)");
        return this.declare(op, args[0], this.read(args[1], scope), scope);
      case "each": {
        if (args.length < 3) refuse("write (each $index, count, statements)");
        const inner = new Map(scope);
        const head = this.declare(op, args[0], this.typed(this.read(args[1], scope), new TypeSlot(I32), op), inner);
        return this.make(op, [head.args[0], this.block(args.slice(2), inner, false)], undefined, {
          variable: head.variable,
        });
      }
      case "when":
        if (args.length < 2) refuse("write (when condition, statements)");
        return this.conditional([args[0], ["do", ...args.slice(1)]], scope);
      case "cond":
        return this.conditional(args, scope);
      case "lanes":
      case "all_lanes":
        return this.make(op, [this.block(args, scope, false)]);
      case "concat":
        if (args.length > 2) return this.read([op, [op, ...args.slice(0, -1)], args[args.length - 1]], scope);
    }
    return this.apply(op, args, scope);
  }

  private inSpace([space, ...others]: readonly Formula[], scope: LocalNames): TypedTree {
    if (typeof space !== "number" || others.length < 2 || others.length > 3)
      refuse("write (in_space number, address, load) or (in_space number, address, value, store)");
    const [address, stored] = others
      .slice(0, -1)
      .map((each) => this.typed(this.read(each, scope), new TypeSlot(), "in_space"));
    const body = this.block(others.slice(-1), scope, stored === undefined);
    if (!stored) this.typed(body, new TypeSlot(), "in_space");
    return this.make("do", [body], body.slot, { access: { space, address, stored } });
  }

  private register(register: Register): TypedTree {
    const slot = new TypeSlot();
    const bits = register.count * (this.vocabulary.state.find(({ file }) => file === register.file)?.bits ?? 0);
    if (bits > 0 && bits <= 64) this.hints.push(() => slot.suggest(integerType(bits)));
    return this.make("register", [], slot, { register });
  }

  private declare(op: string, target: Formula, value: TypedTree, scope: LocalNames): TypedTree {
    const { name, type } = declarationOf(target) ?? refuse(`'${op}' starts with a $name`);
    const variable = { slot: new TypeSlot(type), isAssigned: false };
    scope.set(name, variable);
    return this.make("var", [this.typed(value, variable.slot, name)], undefined, { variable });
  }

  private call(name: string, args: readonly Formula[], outer: LocalNames): TypedTree {
    const { parameters, body } = this.vocabulary.functions[name];
    if (args.length !== parameters.length)
      refuse(`'${name}' takes ${count(parameters.length, "operand")}, not ${args.length}`);
    if (++this.depth > DEEPEST_CALLS) refuse(`'${name}' calls itself`);
    const [scope, caller]: LocalNames[] = [new Map(), new Map(outer)];
    const bindings = parameters.flatMap((parameter, index) => {
      const given = this.read(args[index], caller);
      if (!PLACES.has(given.op)) return this.declare(name, parameter, given, scope);
      const declared = declarationOf(parameter) ?? refuse(`each parameter of '${name}' is a $name`);
      const typed = (tree: TypedTree): TypedTree => this.typed(tree, new TypeSlot(declared.type), name);
      typed(given);
      scope.set(declared.name, () => {
        const use = typed(this.read(args[index], caller));
        this.hints.push(alike(use.slot as TypeSlot, given.slot as TypeSlot));
        return use;
      });
      return [];
    });
    const result = this.block(body, scope);
    this.depth--;
    return bindings.length === 0 ? result : this.make("do", [...bindings, result], result.slot);
  }

  private conditional(args: readonly Formula[], scope: LocalNames): TypedTree {
    if (args.length < 2) refuse("write (cond condition, result, ..., otherwise)");
    const condition = this.typed(this.read(args[0], scope), new TypeSlot(I1), "a condition");
    const arms = [args.slice(1, 2), args.length > 3 ? [["cond", ...args.slice(2)] as const] : args.slice(2)];
    const [yes, no] = arms.map((arm) => this.block(arm, scope));
    const slot = yes.slot ?? no.slot;
    if (slot && !(yes.slot && no.slot))
      refuse("either every case of a condition has a value, with a last one for otherwise, or none has");
    return this.make("cond", [condition, yes, slot ? this.typed(no, slot, "cond") : no], slot);
  }

  private apply(op: string, given: readonly Formula[], scope: LocalNames): TypedTree {
    const form = FORMS.get(op);
    const rule: Pick<ScalarOperator, "operands" | "size"> & { result?: TypeLetter } =
      form ?? OPERATORS.get(op) ?? refuse(`'${op}' is not an operator that semantics can use`);
    const args = [...given];
    const textAt = args.findIndex((arg) => typeof arg === "object" && arg[0] === "text");
    const text = form?.text && textAt >= 0 ? String((args.splice(textAt, 1)[0] as readonly Formula[])[1]) : "";
    if (form?.text === "needed" && text === "") refuse(`'${op}' needs a string`);
    const { length } = rule.operands;
    if (form?.most ? args.length < length || args.length > form.most : args.length !== length)
      refuse(
        `'${op}' takes ${form?.most ? `${length} to ${form.most} operands` : count(length, "operand")}, not ${args.length}`,
      );
    const shared = new TypeSlot(undefined, rule.operands.includes("F"));
    const slotOf = (letter: TypeLetter = "a"): TypeSlot => {
      if (letter === "T" || letter === "F") return shared;
      const slot = new TypeSlot(letter === "c" ? I1 : undefined, letter === "f");
      if (letter === "t") this.hints.push(() => slot.suggest(shared.known, shared.isGuessed));
      return slot;
    };
    const trees = args.map((arg, index) => this.typed(this.read(arg, scope), slotOf(rule.operands[index]), op));
    const slot = rule.result && slotOf(rule.result);
    const slots = trees.map((tree) => tree.slot as TypeSlot);
    if (rule.size && slot) this.hints.push(sizeHint(rule.size, slot, slots));
    // An offset or an index need not fit in the machine's word.
    if (op === "extract" || op === "element") if (trees[1].op === "number") slots[1].suggest(I64);
    if (form?.takesPlace && !PLACES.has(trees[0].op))
      refuse(`'${op}' needs an operand, a register or another place, not '${trees[0].op}'`);
    if (op === "set") markAssigned(trees[0]);
    return this.make(op, trees, slot, { text });
  }
}

function markAssigned({ op, variable, args }: TypedTree): void {
  if (variable) variable.isAssigned = true;
  else if (op === "element") markAssigned(args[0]);
}

function declarationOf(formula: Formula): { name: string; type?: ScalarType } | undefined {
  if (typeof formula === "string") return { name: formula };
  if (typeof formula !== "object" || typeof formula[1] !== "string") return undefined;
  const type = scalarTypeNamed(formula[0]);
  return type && { name: formula[1], type };
}
