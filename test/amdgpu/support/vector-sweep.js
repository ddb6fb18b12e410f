// Compares every vector opcode of one processor with llvm-mc, from bytes and from text.

import fc from "fast-check";
import { spell } from "../../support/words.js";
import { llvmAssemble, llvmDisassemble } from "./llvm.js";
import { ours } from "./ours.js";
import { generationOf } from "./processors.js";
import { canDisassemble, isData, kindOf } from "./sweep.js";
import { vectorFormats, withField } from "./vector-formats.js";
import { respell } from "./vector-spellings.js";

const LITERALS = [0x12345678, 0x1234, 0xffff8000, 1, 0x3f800000, 0x3c00, 0x3ff00000];
const MIXES = 3;
const BATCH = 32;

const HIGH_WORDS = [0, 0x3ff80000, 0xffffffff];

const isGfx125 = (processor) => processor.startsWith("gfx125");
/** Some code with a literal after it, of two words on GFX12.5. */
const withLiteral = (processor, words, pick) =>
  spell([...words, ...(isGfx125(processor) ? [pick([0, ...LITERALS]), pick(HIGH_WORDS)] : [pick(LITERALS)])]);
/** Opcodes with one shape take the same operands, so that one of them is enough to try every value on. */
const shapeOf = (text) =>
  text.replace(/^v_(cmps?x?)_(?!class)[a-z]+_/, "$1_").replace(/^v_dual_(?!fma|mov|dot|cnd)\w+/, "");

/** What LLVM prints for some code, and what it makes of that text. It cannot disassemble GFX6 and GFX7. */
function askLlvm(processor, tdgen, codes) {
  const lines = codes.map((code) => tdgen.disassemble(code));
  const printed = canDisassemble(processor)
    ? llvmDisassemble(processor, codes).map((text) => (text?.includes("/*") ? undefined : text))
    : lines.map((line) => (isData(line) ? undefined : line));
  const assembled = llvmAssemble(
    processor,
    printed.map((text) => text ?? ""),
  );
  return codes.map((code, index) => {
    const again = assembled[index];
    const text = canDisassemble(processor) ? printed[index] : again?.text;
    // Only the literal may be left over.
    const whole = [code, code.slice(0, -9), ...(isGfx125(processor) ? [code.slice(0, -18)] : [])];
    const comesBack = again !== undefined && whole.includes(again.code);
    return { code, line: lines[index], text, comesBack };
  });
}

/** For each opcode that either side knows, its format and some words that are an instruction. */
export async function findOpcodes(processor) {
  const tdgen = await ours(processor);
  const tries = vectorFormats(isGfx125(processor) ? 12.5 : generationOf(processor)).flatMap((format, index) =>
    Array.from({ length: format.opcodes }, (_, opcode) =>
      format.starts(opcode).map((words) => ({ key: `${index} ${opcode}`, format, words })),
    ).flat(),
  );
  const answers = askLlvm(
    processor,
    tdgen,
    tries.map(({ words }) => withLiteral(processor, words, (list) => list[1])),
  );
  const found = new Map();
  for (const [index, answer] of answers.entries()) {
    const { key } = tries[index];
    if ((answer.comesBack || !isData(answer.line)) && !found.get(key)?.comesBack)
      found.set(key, { ...tries[index], ...answer });
  }
  return [...found.values()];
}

function codesFor(processor, { format, words }, isFirstOfShape, random) {
  const pick = (list) => list[random() % list.length];
  const change = (start, field) => withField(start, field, pick(field[2]));
  const edges = format.fields.flatMap((field) => field[2].map((value) => withField(words, field, value)));
  const mixes = Array.from({ length: MIXES }, () => change(change(words, pick(format.fields)), pick(format.fields)));
  const isSlight = !isFirstOfShape || !["VOP1", "VOP2", "VOPC", "VOP3", "VOP3P", "Interpolation"].includes(format.name);
  const chosen = isSlight ? Array.from({ length: isFirstOfShape ? 8 : 2 }, () => pick(edges)) : edges;
  return [...chosen, ...mixes].map((each) => withLiteral(processor, each, pick));
}

function compareTexts(processor, tdgen, texts) {
  const cases = llvmAssemble(processor, texts).map((theirs, index) => ({ text: texts[index], llvm: theirs?.code }));
  const accepted = cases.filter(({ llvm }) => llvm !== undefined);
  const suspects = cases.filter(({ llvm }) => llvm === undefined);
  for (let at = 0; at < accepted.length; at += BATCH) {
    const batch = accepted.slice(at, at + BATCH);
    const { code } = tdgen.assemble(batch.map(({ text }) => text).join("\n"));
    if (code !== batch.map(({ llvm }) => llvm).join(" ")) suspects.push(...batch);
  }
  return suspects.flatMap(({ text, llvm }) => {
    const { code, error } = tdgen.assemble(text);
    return code === llvm ? [] : { kind: kindOf(code, llvm), text, llvm, tdgen: code ?? error };
  });
}

/** Each difference has a `kind`, the `text` or `code` at issue, and what each side made of it. */
export async function sweep(processor, seed = 1, keep = () => true) {
  const tdgen = await ours(processor);
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 10007 });
  let next = 0;
  const random = () => numbers[next++ % numbers.length];
  const opcodes = (await findOpcodes(processor)).filter(keep);
  const shapes = new Map(opcodes.toReversed().map((opcode) => [shapeOf(opcode.text ?? opcode.line), opcode]));
  const firsts = new Set(shapes.values());
  const codes = new Set(
    opcodes.flatMap((opcode) => [opcode.code, ...codesFor(processor, opcode, firsts.has(opcode), random)]),
  );
  const answers = askLlvm(processor, tdgen, [...codes]);
  const differences = answers
    .filter(({ comesBack, text, line }) => comesBack && text !== line)
    .map(({ code, text, line }) => ({ kind: "printed", text, llvm: code, tdgen: line }));

  const texts = [
    ...new Set([
      ...answers.flatMap(({ text, line }) => [text ?? [], isData(line) ? [] : line].flat()),
      ...[...firsts].flatMap(({ text, line }) => respell(text ?? line, random)),
    ]),
  ];
  differences.push(...compareTexts(processor, tdgen, texts));

  const coverage = {};
  for (const { format, comesBack, line } of opcodes) {
    coverage[format.name] ??= { llvm: 0, tdgen: 0 };
    if (comesBack) coverage[format.name].llvm++;
    if (comesBack && !isData(line)) coverage[format.name].tdgen++;
  }
  return {
    coverage,
    differences: differences.map((each) => ({ ...each, processor })),
    codes: codes.size,
    texts: texts.length,
  };
}
