// Infers the type of each part of a rule, by unification.
import type { Def } from "../../../dsl/index.ts";
import { conditionType, typeNamed } from "../../../runtime/match/value-type.ts";
import { memoize, memoizeWeakly } from "../../../runtime/memo.ts";
import { complain, type Site, type Tree } from "./trees.ts";

export class TypeClass {
  name: string | undefined;
  /** The class whose comparison gives this one. */
  compared: TypeClass | undefined;
  private parent: TypeClass | undefined;

  constructor(name?: string) {
    this.name = name;
  }

  get root(): TypeClass {
    return this.parent?.root ?? this;
  }

  /** Its name, if that is known. */
  get known(): string | undefined {
    const { name, compared } = this.root;
    const operand = compared?.root.name;
    return name ?? (operand && conditionType(typeNamed(operand)).name);
  }

  join(other: TypeClass): void {
    const [a, b] = [this.root, other.root];
    if (a === b) return;
    b.parent = a;
    a.name ??= b.name;
    a.compared ??= b.compared;
  }
}

interface OperationSignature {
  readonly result: string;
  readonly operands: readonly string[] | undefined;
}

export const signatureOf = memoizeWeakly((operation: Def): OperationSignature => {
  const nameOf = (type: Def): string => type.string("TypeName") || type.name;
  return {
    result: nameOf(operation.def("ResultType")),
    operands: operation.get("OperandTypes") === undefined ? undefined : operation.defs("OperandTypes").map(nameOf),
  };
});

export class Inference {
  private readonly classOf = memoize((_: Tree | string) => new TypeClass());

  of(key: Tree | string): TypeClass {
    return this.classOf(key).root;
  }

  unify(site: Site, a: TypeClass, b: TypeClass | string): void {
    const other = typeof b === "string" ? new TypeClass(b) : b;
    const [first, second] = [a.known, other.known];
    if (first && second && first !== second)
      complain(site, `a value here would have to be both ${first} and ${second}`);
    a.join(other);
  }

  visit(site: Site, tree: Tree): void {
    const own = this.of(tree);
    for (const arg of tree.args) this.visit(site, arg);
    for (const name of tree.names) this.unify(site, own, this.of(name));
    for (const type of tree.types) this.unify(site, own, type);
    if (!tree.operator?.isA("SDNode")) return;
    const { result, operands } = signatureOf(tree.operator);
    if (operands && operands.length !== tree.args.length) {
      complain(
        site,
        `'${tree.operator.name.replace(/_node$/, "")}' takes ${operands.length} operands, not ${tree.args.length}`,
      );
    }
    const same = new TypeClass();
    const constrain = (type: TypeClass, wanted: string): void => {
      if (wanted === "ConditionType") type.root.compared ??= same;
      else if (wanted !== "AnyType") this.unify(site, type, wanted === "SameType" ? same : wanted);
    };
    constrain(own, result);
    for (const [index, wanted] of (operands ?? []).entries()) constrain(this.of(tree.args[index]), wanted);
  }
}
