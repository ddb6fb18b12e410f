// A solver that works on bits cannot see that two wide dividers agree. This makes each division an unknown function of
// its operands' magnitudes, so that only signs and operands are left to compare.
import { type BitVector, number, unknownFunction } from "../../../tools/symbolic/expression.ts";
import { apply, choose } from "../../../tools/symbolic/simplify.ts";
import { slice } from "../../../tools/symbolic/slices.ts";
import { substitution } from "../../../tools/symbolic/walks.ts";

export const isDivision = ({ op }: BitVector): boolean => /^[su](div|rem)$/.test(op);

const negatedIf = (sign: BitVector, value: BitVector): BitVector =>
  choose(sign, apply("sub", number(0, value.bits), value), value);

/** Conditions that can hold wherever the given ones can. */
export function withoutDivisions(conditions: readonly BitVector[]): BitVector[] {
  const rebuild: (root: BitVector) => BitVector = substitution((part) => {
    if (!isDivision(part)) return undefined;
    const { op, bits } = part;
    const args = part.args.map((arg) => rebuild(arg));
    const signs = args.map((arg) => (op.startsWith("s") ? slice(arg, bits - 1, 1) : number(0, 1)));
    const magnitudes = args.map((arg, at) => negatedIf(signs[at], arg));
    const unsigned = unknownFunction(`${op.slice(1)} ${bits}`, bits, magnitudes);
    return negatedIf(op.endsWith("div") ? apply("xor", ...signs) : signs[0], unsigned);
  });
  return conditions.map((each) => rebuild(each));
}
