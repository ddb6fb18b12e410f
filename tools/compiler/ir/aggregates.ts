// The instructions that take structures and arrays apart, and put them together.
import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import { UNTYPED } from "../../../runtime/match/value-type.ts";
import type { FunctionScope } from "./reading.ts";
import type { Tokens } from "./tokens.ts";
import { type IrType, leavesOf } from "./types.ts";
import type { IrValue } from "./values.ts";

/** Reads indexes. Returns the type of the part that they name, and where its leaves are among the whole's. */
function readPart(tokens: Tokens, whole: IrType, span: Span): { type: IrType; first: number; count: number } {
  let type = whole;
  let offset = 0;
  do {
    const index = tokens.count();
    const element = index < (type.count ?? 0) ? type.element : undefined;
    const part = element ? { type: element, offset: index * element.size } : type.fields?.[index];
    ({ type } = part ?? fail("the structure has no such field", span));
    offset += part?.offset ?? 0;
  } while (tokens.accept(",") && tokens.text[0] !== "!");
  const first = leavesOf(whole, span).filter((leaf) => leaf.offset < offset).length;
  return { type, first, count: leavesOf(type, span).length };
}

export function readExtractValue({ values }: FunctionScope, _: readonly string[], span: Span): IrValue {
  const whole = values.types.read();
  const leaves = values.leaves(whole);
  values.tokens.expect(",");
  const { type, first, count } = readPart(values.tokens, whole, span);
  return type.value === UNTYPED ? leaves.slice(first, first + count) : leaves[first];
}

export function readInsertValue({ values }: FunctionScope, _: readonly string[], span: Span): IrValue {
  const whole = values.types.read();
  const leaves = values.leaves(whole);
  values.tokens.expect(",");
  const inserted = values.leaves(values.types.read());
  values.tokens.expect(",");
  const { first, count } = readPart(values.tokens, whole, span);
  const fits = inserted.length === count && inserted.every(({ type }, at) => type === leaves[first + at].type);
  return fits ? leaves.toSpliced(first, count, ...inserted) : fail("the structure has no such field", span);
}
