// Floats of 32 and 16 bits, to and from their bits.

export const fromSingle = (bits) => new Float32Array(Uint32Array.of(bits).buffer)[0];
export const toSingle = (number) => new Uint32Array(Float32Array.of(number).buffer)[0];

export function fromHalf(bits) {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  const finite = (exponent === 0 ? fraction : 1024 + fraction) * 2 ** (Math.max(exponent, 1) - 25);
  const size = exponent < 31 ? finite : fraction === 0 ? Number.POSITIVE_INFINITY : Number.NaN;
  return bits & 0x8000 ? -size : size;
}

/** To the nearest, and ties to even. */
export function toHalf(number) {
  if (Number.isNaN(number)) return 0x7e00;
  const size = Math.min(Math.abs(number), 2 ** 16);
  const exponent = Math.max(-14, Math.floor(Math.log2(size)));
  const units = size / 2 ** (exponent - 10);
  const rounded = units % 1 === 0.5 ? 2 * Math.round(units / 2) : Math.round(units);
  return (number < 0 || Object.is(number, -0) ? 0x8000 : 0) | ((exponent + 14) * 1024 + rounded);
}
