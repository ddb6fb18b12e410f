// Seeded shuffle masks. A case is { family, shape, laneSize, sourceVectors, mask }: `sourceVectors` is the size of
// one of shufflevector's two operands, and the result is as long as the mask makes it.
import { range, seeded } from "../../support/random.js";

const interleave = (ways) => (n, total, random) => {
  const [stride, start] = [Math.floor(total / ways), random(Math.max(1, Math.floor(total / n))) * n];
  return range(n, (i) => (((start + i) % ways) * stride + Math.floor((start + i) / ways)) % total);
};
const deinterleave = (ways) => (n) => {
  const stride = Math.ceil(n / ways);
  return range(n, (i) => Math.min((i % stride) * ways + Math.floor(i / stride), n - 1));
};
const inRange = (total) => (lane) => (lane < total ? lane : -1);

/** Each takes the lanes of the result, the lanes of the sources in use, and a source of random numbers. */
export const STRUCTURED = {
  "interleave by 2": interleave(2),
  "interleave by 3": interleave(3),
  "interleave by 4": interleave(4),
  "deinterleave by 2": deinterleave(2),
  "deinterleave by 3": deinterleave(3),
  "deinterleave by 4": deinterleave(4),
  "channel extraction": (n, total, random) => {
    const channels = 2 + random(3);
    const channel = random(channels);
    return range(n, (i) => i * channels + channel).map(inRange(total));
  },
  "RGBA to RGB": (n, total) => range(n, (i) => Math.floor(i / 3) * 4 + (i % 3)).map(inRange(total)),
  "RGB to RGBA": (n) => range(n, (i) => (i % 4 === 3 ? -1 : Math.floor(i / 4) * 3 + (i % 4))),
  "RGB to BGR": (n, total) => range(n, (i) => i - (i % 3) + 2 - (i % 3)).map(inRange(total)),
  rotate: (n, _, random) => {
    const amount = 1 + random(n - 1);
    return range(n, (i) => (i + amount) % n);
  },
  reverse: (n, total) => range(n, (i) => total - 1 - i),
  "byte swap": (n, _, random) => {
    const group = 2 << random(3);
    return range(n, (i) => i ^ (group - 1));
  },
  splat: (n, total, random) => new Array(n).fill(random(total)),
  "sliding window": (n, total, random) => {
    const [width, start] = [[n, 2, 3, 4][random(4)], random(n)];
    return range(n, (i) => (start + Math.floor(i / width) + (i % width)) % total);
  },
  transpose: (n, _, random) => {
    const rows = 2 << random(Math.log2(n) - 1);
    return range(n, (i) => (i % rows) * (n / rows) + Math.floor(i / rows));
  },
};

const RANDOM = {
  permutation(n, total, random) {
    const lanes = range(total, (i) => i);
    return range(n, () => lanes.splice(random(lanes.length), 1)[0]);
  },
  "with repeats": (n, total, random) => range(n, () => random(total)),
};

/** The vectors in one operand, and how many operands the mask uses. */
const SHAPES = { "one source": [1, 1], "two sources": [1, 2], "a pair": [2, 1], "two pairs": [2, 2] };

/** Goes through every family and shape in turn, with random lane sizes. Every other round has undefined lanes. */
export function masks(count, seed, families = { ...STRUCTURED, ...RANDOM }, length = 128) {
  const random = seeded(seed);
  const [names, shapes] = [Object.keys(families), Object.keys(SHAPES)];
  return range(count, (index) => {
    const round = Math.floor(index / names.length);
    const [family, shape] = [names[index % names.length], shapes[round % shapes.length]];
    const [sourceVectors, operands] = SHAPES[shape];
    const laneSize = 1 << random(3);
    const lanes = (sourceVectors * length) / laneSize;
    const hasUndefined = Math.floor(round / shapes.length) % 2 === 1;
    const mask = families[family](lanes, operands * lanes, random).map((lane) =>
      hasUndefined && random(4) === 0 ? -1 : lane,
    );
    return { family, shape, laneSize, sourceVectors, mask };
  });
}
