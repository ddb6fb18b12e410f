import { Dag, type Def } from "../../../dsl/index.ts";

/** `add` and `sub` also join registers into classes, so their operations are records of other names, spelt as those. */
export function operationName(operation: Def): string {
  const spelling = operation.has("Spelling") ? operation.get("Spelling") : undefined;
  return spelling instanceof Dag ? (spelling.operator as Def).name : operation.name;
}
