// Turns the trees of a result, a guard or a meaning into terms.
import type { Def } from "../../../dsl/index.ts";
import type { DagTerm, TypeRef } from "../../../runtime/match/types.ts";
import { operationName } from "../records/operation-name.ts";
import type { Inference, TypeClass } from "./inference.ts";
import { complain, type Site, type Tree, type TreeReader } from "./trees.ts";

export interface Scope {
  readonly reader: TreeReader;
  readonly types: Inference;
  /** From a name to its slot. Named parts of a result are added. */
  readonly slots: Map<string, number>;
  readonly zeros: readonly string[];
  newSlot(): number;
  /** The slot of a matched node of this type. */
  slotOfType(type: TypeClass): number | undefined;
  /** Checks a use of an instruction, and returns the type of its first output if that is known. */
  useInstruction(instruction: Def, count: number): string | undefined;
}

export function termOf(site: Site, tree: Tree, scope: Scope, isOperand = false): DagTerm {
  const { operator, names, value, text } = tree;
  if (text !== undefined) return { text };
  const typeOr = (otherwise: string | undefined): TypeRef =>
    typeRef(scope.types.of(tree), scope) ??
    otherwise ??
    complain(site, `the type of '${operator?.name ?? value}' cannot be inferred: write it as in (i32 ...)`);
  if (value !== undefined) return { value, type: typeOr("i64") };
  if (operator === undefined) {
    const slot = names.map((name) => scope.slots.get(name)).find((each) => each !== undefined);
    if (slot !== undefined) return { slot };
    if (names.some((name) => scope.zeros.includes(name))) return { value: 0n, type: typeOr("i64") };
    return complain(
      site,
      names.length > 0 ? `nothing here is called $${names[0]}` : "an operand needs a name or a value",
    );
  }
  const isInstruction = operator.isA("Instruction");
  const args = tree.args.map((arg) => termOf(site, arg, scope, isInstruction));
  const name = names.find((each) => !each.includes("."));
  if (name !== undefined && scope.slots.has(name)) complain(site, `$${name} is named twice`);
  const keep = name === undefined ? undefined : scope.newSlot();
  if (name !== undefined && keep !== undefined) scope.slots.set(name, keep);
  if (isInstruction) {
    const produced = scope.useInstruction(operator, args.length);
    return { instruction: operator.name, type: typeOr(produced ?? "untyped"), args, keep };
  }
  const mayBeUntyped =
    operator.isA("NodeHook") || operator.libraryName === "modified" || (isOperand && operator.name === "output");
  const isArithmetic = args.length > 0 && args.every((arg) => "type" in arg && arg.type === "i64");
  const type = typeOr(mayBeUntyped ? "untyped" : isArithmetic && !scope.types.of(tree).compared ? "i64" : undefined);
  return { op: operationName(operator), type, args, keep };
}

function typeRef(type: TypeClass, scope: Scope): TypeRef | undefined {
  const found = type.known ?? scope.slotOfType(type);
  const conditionOf = found === undefined && type.compared ? scope.slotOfType(type.compared.root) : undefined;
  return conditionOf === undefined ? found : { conditionOf };
}
