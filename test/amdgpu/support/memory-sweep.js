// Compares every vector memory and export opcode of one processor with llvm-mc, from bytes and from text.

import { range } from "../../support/random.js";
import { llvmAssemble, llvmDisassemble } from "./llvm.js";
import { encode, memoryFormats, plainValues } from "./memory-formats.js";
import { MODIFIERS, OPERANDS } from "./memory-spellings.js";
import { ours } from "./ours.js";
import { IN_BOTH_WAVES, PROCESSORS } from "./processors.js";
import { withCommas } from "./spellings.js";
import { canDisassemble, compareCodes, isData, kindOf, mnemonicOf, randomWords } from "./sweep.js";
import { once } from "./waivers.js";

/** A text without its mnemonic's ending and its registers' numbers. */
const shapeOf = (text) =>
  text.replace(/_\S+/, "").replace(/\[(\d+):(\d+)\]|(?<=\b[vs])\d+/g, (_, first, last) => `*${last - first || 0}`);

const wordsWithin = (line, text) =>
  line
    .split(" ")
    .slice(1)
    .every((word) => text.includes(word.replace(/(?<=^format:).*/, "")));

/** For each opcode that llvm-mc or tdgen knows, a few texts of different shapes and field values that fit them. */
async function findSeeds(processor) {
  const tdgen = await ours(processor);
  const tries = memoryFormats(processor).flatMap((format) => {
    const plain = plainValues(format);
    return Array.from({ length: 2 ** format.opcode[1] }, (_, opcode) =>
      plain.map((values) => ({ format, opcode, values, code: encode(format, opcode, values) })),
    ).flat();
  });
  const codes = tries.map(({ code }) => code);
  const lines = codes.map(tdgen.disassemble);
  const texts = canDisassemble(processor) ? llvmDisassemble(processor, codes) : [];
  const seeds = new Map();
  for (const [index, attempt] of tries.entries()) {
    const isOurs = !isData(lines[index]);
    const text = texts[index] ?? (isOurs ? lines[index] : undefined);
    const key = text && `${mnemonicOf(text)} ${shapeOf(text).replace(/ (?!lds)[a-z]\w{2,}(:\w+)?(?!,)\b/g, "")}`;
    if (text !== undefined && (!seeds.has(key) || (isOurs && !seeds.get(key).isOurs)))
      seeds.set(key, { ...attempt, text, isOurs });
  }
  return [...seeds.values()];
}

/** The named modes lie among the masks that keep a whole lane number or clear its low bits. */
function swizzles(random) {
  const named = range(32).flatMap((n) => [0x1f | (n << 10), ...[0, 16, 24, 28, 30].map((and) => and | (n << 5))]);
  return [
    ...named,
    ...range(32).flatMap((n) => [0x8000 + 8 * n, 0xc400 + 32 * n, 0xe000 + n]),
    ...range(2000).map(() => random() % 2 ** 16),
  ];
}

function edgesOf([, width]) {
  const top = 2 ** width - 1;
  if (width <= 4) return range(top + 1);
  return [0, 1, 2, top >> 1, (top >> 1) + 1, top - 3, top - 2, top - 1, top];
}

/** The first seed of each shape tries every value of its fields of under eight bits, and the others only the edges. */
function codesFor({ format, opcode, values, text }, isFirst, random) {
  const { fields } = format;
  const singles = fields.flatMap((field, index) => {
    const [, width] = field;
    const isSwizzle = width === 16 && text.includes("swizzle");
    const isWhole = isFirst && width < 8;
    const tried = isSwizzle ? swizzles(random) : isWhole ? range(2 ** width) : edgesOf(field);
    const sampled = isFirst || isSwizzle ? tried : [tried[random() % tried.length]];
    return sampled.map((value) => values.with(index, value));
  });
  const mixes = Array.from({ length: format.name.match(/IMAGE|MIMG|SAMPLE/) ? 16 : 6 }, () =>
    fields.map(([, width], index) => (random() % 4 === 0 ? random() % 2 ** width : values[index])),
  );
  // llvm-mc crashes on a literal as a buffer's offset.
  const soffset = /M.BUF/.test(format.name) ? fields.findIndex(([at]) => at === 56) : -1;
  const allowed = (tried) => !(tried[soffset] >= 254);
  return [values, ...singles, ...mixes].filter(allowed).map((tried) => encode(format, opcode, tried));
}

/** The text with each operand in turn replaced, and with each modifier added. */
function variations(text) {
  const [, mnemonic, list, modifiers] = /^(\w+(?: mrt0)?) ?((?:(?:\[.*\]|\S+), )*(?:[vs][\d[]\S*|off\b)?)(.*)/.exec(
    text,
  );
  const operands = list.split(/, (?![^[]*(?:\[[\d:]+\][^[]*)*\](?:,|$))/);
  const replaced = operands.flatMap((_, index) =>
    OPERANDS.map((other) => `${mnemonic} ${operands.with(index, other).join(", ")}${modifiers}`),
  );
  return [...replaced, ...MODIFIERS.map((modifier) => `${text} ${modifier}`), ...withCommas(text)];
}

function firstOfEachShape(seeds) {
  return new Set(new Map(seeds.toReversed().map((seed) => [shapeOf(seed.text), seed])).values());
}

export const seedsOf = once(findSeeds);

export async function fromBytes(processor, keep = () => true) {
  const seeds = (await seedsOf(processor)).filter(keep);
  const random = randomWords(IN_BOTH_WAVES.indexOf(processor));
  const firsts = firstOfEachShape(seeds);
  return compareCodes(processor, [...new Set(seeds.flatMap((each) => codesFor(each, firsts.has(each), random)))]);
}

/** Every instruction of every processor is tried too, also where it does not belong. */
export async function fromText(processor, keep = () => true, others = PROCESSORS) {
  const tdgen = await ours(processor);
  const everywhere = (await Promise.all([...others, processor].map(seedsOf))).flat().map(({ text }) => text);
  const varied = [...firstOfEachShape((await seedsOf(processor)).filter(keep))].flatMap(({ text }) => variations(text));
  const texts = [...new Set([...everywhere, ...varied])];
  const results = texts.map((text) => tdgen.assembleKnown(text));
  const printed = results.map(({ code }) => (code ? tdgen.disassemble(code) : ""));
  const [answers, ofPrinted] = [texts, printed].map((lines) => llvmAssemble(processor, lines));
  return texts.flatMap((text, index) => {
    const [{ code, error }, llvm, line] = [results[index], answers[index]?.code, printed[index]];
    if (code === llvm && !isData(line)) return [];
    const isReordered = llvm === undefined && ofPrinted[index]?.code === code && wordsWithin(line, text);
    return { kind: isReordered ? "reordered" : kindOf(code, llvm), processor, text, llvm, tdgen: code ?? error };
  });
}
