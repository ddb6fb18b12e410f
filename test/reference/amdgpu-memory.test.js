// Every vector memory and export opcode on every processor, against llvm-mc 22, from bytes and from text.
// PROCESSORS=gfx900,gfx1200 checks only those.
import test from "ava";
import fc from "fast-check";
import { llvmAssemble, llvmDisassemble } from "../amdgpu/support/llvm.js";
import { acceptsMore, dropsBits, refusesMore } from "../amdgpu/support/memory-differences.js";
import { encode, memoryFormats, plainValues } from "../amdgpu/support/memory-formats.js";
import { MODIFIERS, OPERANDS } from "../amdgpu/support/memory-spellings.js";
import { ours } from "../amdgpu/support/ours.js";
import { generationOf, PROCESSORS } from "../amdgpu/support/processors.js";

const SHOWN = 30;

const upTo = (length) => Array.from({ length }, (_, index) => index);
const mnemonicOf = (text) => text.split(" ", 1)[0];
const isData = (line) => line.startsWith(".long");
const canDisassemble = (processor) => generationOf(processor) >= 8;
/** A text without its mnemonic's ending and its registers' numbers. */
const shapeOf = (text) =>
  text.replace(/_\S+/, "").replace(/\[(\d+):(\d+)\]|(?<=\b[vs])\d+/g, (_, first, last) => `*${last - first || 0}`);

const wordsWithin = (line, text) =>
  line
    .split(" ")
    .slice(1)
    .every((word) => text.includes(word.replace(/(?<=^format:).*/, "")));

/** llvm-mc cannot disassemble GFX6 or GFX7, but it prints what it assembles. */
function reference(processor, codes, lines) {
  if (canDisassemble(processor)) return llvmDisassemble(processor, codes);
  const texts = lines.map((line) => (isData(line) ? "" : line));
  return llvmAssemble(processor, texts).map((answer) => answer?.text);
}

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
  const named = upTo(32).flatMap((n) => [0x1f | (n << 10), ...[0, 16, 24, 28, 30].map((and) => and | (n << 5))]);
  return [
    ...named,
    ...upTo(32).flatMap((n) => [0x8000 + 8 * n, 0xc400 + 32 * n, 0xe000 + n]),
    ...upTo(2000).map(() => random() % 2 ** 16),
  ];
}

function edgesOf([, width]) {
  const top = 2 ** width - 1;
  if (width <= 4) return upTo(top + 1);
  return [0, 1, 2, top >> 1, (top >> 1) + 1, top - 3, top - 2, top - 1, top];
}

/** The first seed of each shape tries every value of its fields of under eight bits, and the others only the edges. */
function codesFor({ format, opcode, values, text }, isFirst, random) {
  const { fields } = format;
  const singles = fields.flatMap((field, index) => {
    const [, width] = field;
    const isSwizzle = width === 16 && text.includes("swizzle");
    const isWhole = isFirst && width < 8;
    const tried = isSwizzle ? swizzles(random) : isWhole ? upTo(2 ** width) : edgesOf(field);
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
  return [...replaced, ...MODIFIERS.map((modifier) => `${text} ${modifier}`)];
}

function firstOfEachShape(seeds) {
  return new Set(new Map(seeds.toReversed().map((seed) => [shapeOf(seed.text), seed])).values());
}

function randomWords(seed) {
  const stream = fc.sample(fc.noBias(fc.nat(2 ** 31 - 1)), { seed, numRuns: 100_003 });
  let next = 0;
  return () => stream[next++ % stream.length];
}

const processors = process.env.PROCESSORS?.split(",") ?? PROCESSORS;
const seeds = new Map();
/** Every instruction of every processor, so that each is also tried where it does not belong. */
const everywhere = new Set();

test.before(async () => {
  for (const processor of processors) {
    seeds.set(processor, await findSeeds(processor));
    for (const { text } of seeds.get(processor)) everywhere.add(text);
  }
});

for (const [seed, processor] of processors.entries()) {
  test.serial(`${processor}: bytes print as llvm-mc prints them, wherever its text gives them back`, async (t) => {
    const tdgen = await ours(processor);
    const random = randomWords(seed);
    const firsts = firstOfEachShape(seeds.get(processor));
    const codes = [...new Set(seeds.get(processor).flatMap((each) => codesFor(each, firsts.has(each), random)))];
    const lines = codes.map(tdgen.disassemble);
    const texts = reference(processor, codes, lines);
    const distinct = [...new Set([...texts, ...lines].filter((text) => text !== undefined && !isData(text)))];
    const answers = new Map(llvmAssemble(processor, distinct).map((answer, index) => [distinct[index], answer]));
    const faults = codes.flatMap((code, index) => {
      const [text, line] = [texts[index], lines[index]];
      const givesBack = (spelling) => code.startsWith(answers.get(spelling)?.code ?? "none");
      if (line === text && givesBack(text)) return [];
      if (givesBack(text)) return refusesMore(text, processor) ? [] : [`${code} is '${text}', not '${line}'`];
      if (isData(line) || givesBack(line) || (answers.get(line) ? dropsBits : acceptsMore)(line, processor)) return [];
      return [`${code} is not '${line}', which llvm-mc reads as ${answers.get(line)?.code}`];
    });
    t.log(
      `${new Set(seeds.get(processor).map(({ text }) => mnemonicOf(text))).size} mnemonics, ${codes.length} encodings`,
    );
    t.deepEqual(faults.slice(0, SHOWN), []);
  });

  test.serial(`${processor}: text is accepted, refused and encoded as by llvm-mc`, async (t) => {
    const tdgen = await ours(processor);
    const varied = [...firstOfEachShape(seeds.get(processor))].flatMap(({ text }) => variations(text));
    const texts = [...new Set([...everywhere, ...varied])];
    // Looking for a near name would take most of the time.
    const known = new Set(tdgen.codec.encoder.mnemonics);
    const results = texts.map((text) => (known.has(mnemonicOf(text)) ? tdgen.assemble(text) : { error: "unknown" }));
    const printed = results.map(({ code }) => (code ? tdgen.disassemble(code) : ""));
    const [answers, ofPrinted] = [texts, printed].map((lines) => llvmAssemble(processor, lines));
    const faults = texts.flatMap((text, index) => {
      const [{ code, error }, answer, line] = [results[index], answers[index], printed[index]];
      if (code === answer?.code) return isData(line) ? [`${code}, '${text}', is data`] : [];
      const isKnown = code === undefined ? refusesMore : answer === undefined ? acceptsMore : dropsBits;
      // We read modifiers in any order, and llvm-mc only some.
      const isReordered = answer === undefined && ofPrinted[index]?.code === code && wordsWithin(line, text);
      return isReordered || isKnown(text, processor, error)
        ? []
        : [`'${text}' is ${answer?.code ?? "refused"}, not ${code ?? error}`];
    });
    t.log(`${texts.length} texts`);
    t.deepEqual(faults.slice(0, SHOWN), []);
  });
}
