// Calls, which must be to intrinsics.
import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import type { Operations } from "../../../runtime/match/types.ts";
import { I32, UNTYPED } from "../../../runtime/match/value-type.ts";
import { remember } from "../../../runtime/memo.ts";
import type { Reading } from "./reading.ts";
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

export function readCall(reading: Reading, _: readonly string[], span: Span): IrValue {
  const { values, operations } = reading;
  const { tokens, graph } = values;
  values.attributes();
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
    return [];
  }
  tokens.expect("(");
  const args = tokens.list(")", () => values.typed());
  const { hasEffects, arity = args.length, isUniformlyTyped } = operations[op] ?? {};
  if (args.length !== arity || (isUniformlyTyped && args.some((arg) => arg.type !== type))) {
    fail(`these are not the arguments of ${name}`, span);
  }
  if (op === "abs") {
    const zero = graph.constant(type, 0n);
    if (args[0].type !== type) fail(`these are not the arguments of ${name}`, span);
    return graph.make("smax", type, [args[0], graph.make("sub", type, [zero, args[0]])]);
  }
  const call = hasEffects ? reading.pin(op, type, args) : graph.make(op, type, args);
  if (type !== UNTYPED) return call;
  return fields.map((field, index) =>
    graph.make("output", field.type.value, [call, graph.constant(I32, BigInt(index))]),
  );
}
