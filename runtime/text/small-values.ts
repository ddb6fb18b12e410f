// Bigints are slow, and most numbers in expressions are small. Each of those is made once, and also kept as a number.

/** A class, so that a changed copy of one is none. */
class SmallValue {
  readonly value: bigint;
  readonly pending = false;
  readonly number: number;

  constructor(number: number) {
    this.value = BigInt(number);
    this.number = number;
  }
}

interface PlainValue {
  readonly value: bigint;
  readonly pending: boolean;
}

const KNOWN = new Array<SmallValue | undefined>(4096).fill(undefined);

/** `number` is a safe integer. */
export function numberValue(number: number): PlainValue {
  if (number < 0 || number >= KNOWN.length) return { value: BigInt(number), pending: false };
  KNOWN[number] ??= new SmallValue(number);
  return KNOWN[number];
}

export function bigValue(value: bigint): PlainValue {
  return value >= 0n && value < 4096n ? numberValue(Number(value)) : { value, pending: false };
}

/** Undefined unless both are small and the operator is one of the commonest. */
export function combineSmall(token: string, a: PlainValue, b: PlainValue): PlainValue | undefined {
  if (!(a instanceof SmallValue && b instanceof SmallValue)) return undefined;
  if (token === "+") return numberValue(a.number + b.number);
  if (token === "-") return numberValue(a.number - b.number);
  return token === "*" ? numberValue(a.number * b.number) : undefined;
}
