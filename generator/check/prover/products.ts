// A solver that works on bits cannot see that two products of wide numbers are equal. This multiplies them out, into
// sums of the products of their parts. Each of those then becomes a variable, so that only additions are left.
import { remember } from "../../../runtime/memo.ts";
import { integerType } from "../../../tools/semantics/scalar-types.ts";
import { type BitVector, number, variable } from "../../../tools/symbolic/expression.ts";
import { apply, choose } from "../../../tools/symbolic/simplify.ts";
import { partsOf, resize, slice } from "../../../tools/symbolic/slices.ts";
import { partsInOrder, substitution } from "../../../tools/symbolic/walks.ts";

/** Some bits as an unsigned number, times a constant. Without the bits, it is the constant. */
interface Summand {
  readonly limb: BitVector | undefined;
  readonly times: bigint;
}

export const isProduct = ({ op, args }: BitVector): boolean => op === "mul" && args[1].value === undefined;

const wholeOf = (part: BitVector): BitVector => (part.op === "slice" ? part.args[0] : part);

/** Conditions that can hold wherever the given ones can. */
export function withoutProducts(conditions: readonly BitVector[]): BitVector[] {
  const cuts = new Map<BitVector, Set<number>>();
  const factors = partsInOrder(conditions).flatMap((part) => (isProduct(part) ? part.args : []));
  for (const part of factors.flatMap(partsOf))
    remember(cuts, wholeOf(part), () => new Set())
      .add(part.offset)
      .add(part.offset + part.bits);
  const bounds = new Set<BitVector>();

  function summandsOf(factor: BitVector): Summand[] {
    let at = 0n;
    return partsOf(factor).flatMap((part): Summand[] => {
      const { op, value, bits, offset, args } = part;
      const weight = 1n << at;
      at += BigInt(bits);
      if (value !== undefined) return [{ limb: undefined, times: value * weight }];
      if (op === "sext") return [{ limb: rebuild(args[0]), times: integerType(bits).mask * weight }];
      const ends = [...(cuts.get(wholeOf(part)) ?? [])].filter((cut) => cut >= offset && cut <= offset + bits);
      ends.sort((a, b) => a - b);
      return ends.slice(1).map((end, index) => ({
        limb: rebuild(slice(part, ends[index] - offset, end - ends[index])),
        times: weight << BigInt(ends[index] - offset),
      }));
    });
  }

  function productOf(a: BitVector | undefined, b: BitVector | undefined): BitVector {
    if (a === undefined || b === undefined) return a ?? b ?? number(1, 1);
    if (a.bits === 1 || b.bits === 1) return a.bits === 1 ? choose(a, b, number(0, b.bits)) : productOf(b, a);
    const product = variable(`product ${[a.id, b.id].sort()}`, a.bits + b.bits);
    bounds.add(apply("setule", product, number(integerType(a.bits).mask * integerType(b.bits).mask, product.bits)));
    return product;
  }

  const rebuild = substitution((part) => {
    if (!isProduct(part)) return undefined;
    const { bits } = part;
    const [left, right] = part.args.map(summandsOf);
    const terms = new Map<BitVector, bigint>();
    for (const a of left) {
      for (const b of right) {
        const times = BigInt.asUintN(bits, a.times * b.times);
        const product = times === 0n ? undefined : productOf(a.limb, b.limb);
        if (product) terms.set(product, (terms.get(product) ?? 0n) + times);
      }
    }
    let sum = number(0, bits);
    for (const [product, total] of [...terms].sort(([a], [b]) => a.id - b.id)) {
      const times = BigInt.asIntN(bits, total);
      const term = apply("mul", resize(product, bits), number(times < 0n ? -times : times, bits));
      sum = apply(times < 0n ? "sub" : "add", sum, term);
    }
    return sum;
  });
  return [...conditions.map(rebuild), ...bounds];
}
