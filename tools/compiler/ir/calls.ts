// Calls, which must be to intrinsics.
import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import type { Operations } from "../../../runtime/match/types.ts";
import { I32, UNTYPED } from "../../../runtime/match/value-type.ts";
import { remember } from "../../../runtime/memo.ts";
import { checkValueAttributes, isHarmless, refuseAttribute } from "./attributes.ts";
import { FUNCTION_ATTRIBUTES } from "./harmless.ts";
import type { IrModule } from "./module.ts";
import type { FunctionScope } from "./reading.ts";
import type { IrValue } from "./values.ts";

const IGNORED = /^llvm\.(dbg\.|lifetime\.|assume$|experimental\.noalias)/;
const indexes = new WeakMap<Operations, Map<string, string>>();

/** An overloaded intrinsic's name is followed by its types. */
export function findIntrinsic(operations: Operations, name: string): string | undefined {
  const index = remember(indexes, operations, () => {
    const named = Object.entries(operations).filter(([, operation]) => operation?.intrinsic);
    return new Map(named.map(([op, operation]) => [operation?.intrinsic ?? "", op]));
  });
  return index.get(name) ?? index.get(name.replace(/(\.(v\d+)?[ifp]\d+)+$/, ""));
}

/** Any other word starts the next instruction, or is refused as one. */
function readCallAttributes({ tokens, groups, harmless }: IrModule): void {
  while (/^("|#\d)/.test(tokens.text) || FUNCTION_ATTRIBUTES.has(tokens.text))
    for (const each of groups.read(tokens)) if (!isHarmless(each, harmless)) refuseAttribute(each);
}

export function readCall(reading: FunctionScope, _: readonly string[], span: Span): IrValue {
  const { values, operations } = reading;
  const { tokens, graph } = values;
  checkValueAttributes(values.attributes().filter(({ name }) => name !== "ccc"));
  const { value: type, fields = [] } = values.types.read();
  if (tokens.at("(")) tokens.skip();
  const name = tokens.text.slice(1);
  const op = findIntrinsic(operations, name);
  if (op === undefined && !IGNORED.test(name)) {
    tokens.fail(name.startsWith("llvm.") ? `the intrinsic ${name} is not supported` : "only intrinsics can be called");
  }
  tokens.next();
  if (op === undefined) {
    tokens.skip();
    readCallAttributes(reading.module);
    // The bundles of llvm.assume are more assumptions.
    if (name === "llvm.assume" && tokens.at("[")) tokens.skip();
    return [];
  }
  tokens.expect("(");
  const args = tokens.list(")", () => values.argument());
  readCallAttributes(reading.module);
  if (tokens.at("[")) tokens.fail("operand bundles are not supported");
  const { hasEffects, arity = args.length, isUniformlyTyped } = operations[op] ?? {};
  if (args.length !== arity || (isUniformlyTyped && args.some((arg) => arg.type !== type))) {
    fail(`these are not the arguments of ${name}`, span);
  }
  if (op === "abs") {
    const zero = graph.constant(type, 0n);
    if (args[0].type !== type) fail(`these are not the arguments of ${name}`, span);
    return graph.make("smax", type, [args[0], graph.make("sub", type, [zero, args[0]])]);
  }
  const call = hasEffects ? reading.pin(op, type, args) : reading.arithmetic(op, type, args, span);
  if (type !== UNTYPED) return call;
  return fields.map((field, index) =>
    graph.make("output", field.type.value, [call, graph.constant(I32, BigInt(index))]),
  );
}
