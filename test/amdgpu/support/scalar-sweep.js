// Compares every scalar opcode of one processor with llvm-mc, from bytes and from text.
import { llvmAssemble, llvmDisassemble } from "./llvm.js";
import { ours } from "./ours.js";
import { IN_BOTH_WAVES, PROCESSORS } from "./processors.js";
import { encode, LITERALS, plainValues, scalarFormats } from "./scalar-formats.js";
import { OPERANDS, OTHER_SPELLINGS, withCommas } from "./spellings.js";
import { canDisassemble, compareCodes, isData, kindOf, mnemonicOf, randomWords } from "./sweep.js";
import { once } from "./waivers.js";

const SYMBOLIC = /^s_(waitcnt|waitcnt_depctr|wait_alu|delay_alu|sendmsg|getreg_b32|version|set_gpr_idx_mode)$/;

/** For each opcode that llvm-mc or tdgen knows, its format, and a text and field values that fit it. */
async function findOpcodes(processor) {
  const tdgen = await ours(processor);
  const tries = scalarFormats(processor).flatMap((format) =>
    Array.from({ length: format.opcodes }, (_, opcode) =>
      plainValues(format).map((values) => ({ format, opcode, values, code: encode(format, opcode, values) })),
    ).flat(),
  );
  const texts = canDisassemble(processor)
    ? llvmDisassemble(
        processor,
        tries.map(({ code }) => code),
      )
    : [];
  const found = new Map();
  for (const [index, attempt] of tries.entries()) {
    const key = `${attempt.format.name} ${attempt.opcode}`;
    const line = tdgen.disassemble(attempt.code);
    if (!isData(line) && !found.get(key)?.isOurs)
      found.set(key, { ...attempt, text: texts[index] ?? line, isOurs: true });
    else if (texts[index] !== undefined && !found.has(key)) found.set(key, { ...attempt, text: texts[index] });
  }
  return [...found.values()];
}

function codesFor({ format, opcode, values, text }, random) {
  // llvm-mc crashes on a barrier with a literal.
  const allowed = (tried) => !(/barrier/.test(text) && format.name === "SOP1" && tried[0] >= 254);
  const edges = format.fields.flatMap(({ edges }, index) => edges.map((edge) => values.with(index, edge)));
  const mixes = Array.from({ length: format.long ? 60 : 20 }, () =>
    format.fields.map(({ edges, width }, index) =>
      [values[index], edges[random() % edges.length], random() % 2 ** width].at(random() % 3),
    ),
  );
  const symbolic = SYMBOLIC.test(mnemonicOf(text))
    ? Array.from({ length: 1024 }, (_, low) => [low, 0xf800 + low, 0xfc00 + low, (low << 6) | 4, random() & 0xffff])
    : [];
  const tries = [...edges, ...mixes, ...symbolic.flat().map((value) => values.with(0, value))].filter(allowed);
  return tries.flatMap((tried) => {
    const hasLiteral = /^SOP[12C]|SMRD/.test(format.name) && tried.some((value) => value >= 254);
    const literals = hasLiteral || (tried === tries[0] && /fma.k|imm32/.test(text)) ? LITERALS : [random()];
    const highs = tried.includes(254) ? [0, -1] : [0];
    return literals.flatMap((low) => highs.map((high) => encode(format, opcode, tried, [low, high])));
  });
}

/** The text with each operand in turn replaced. */
function variations(text) {
  const mnemonic = mnemonicOf(text);
  const operands = text.slice(mnemonic.length + 1).split(/, (?![^(]*\))/);
  return operands.flatMap((_, index) =>
    OPERANDS.map((other) => `${mnemonic} ${operands.with(index, other).join(", ")}`),
  );
}

export const opcodesOf = once(findOpcodes);

/** Every mnemonic and symbolic name that a processor has. */
const namesOf = once(async (processor) => {
  const numbered = Array.from({ length: 256 }, (_, id) => [`s_getreg_b32 s0, hwreg(${id})`, `s_sendmsg ${id}`]);
  return [...(await opcodesOf(processor)), ...llvmAssemble(processor, numbered.flat())].flatMap(
    (each) => each?.text ?? [],
  );
});

export async function fromBytes(processor, keep = () => true) {
  const random = randomWords(IN_BOTH_WAVES.indexOf(processor));
  const opcodes = (await opcodesOf(processor)).filter(keep);
  return compareCodes(processor, [...new Set(opcodes.flatMap((each) => codesFor(each, random)))]);
}

/** Every processor's names are tried too, also where they do not belong. */
export async function fromText(processor, keep = () => true, others = PROCESSORS) {
  const tdgen = await ours(processor);
  const everywhere = [...OTHER_SPELLINGS, ...(await Promise.all(others.map(namesOf))).flat()];
  const varied = (await opcodesOf(processor)).filter(keep).flatMap(({ text }) => variations(text));
  const texts = [...new Set([...everywhere, ...OTHER_SPELLINGS.flatMap(withCommas), ...varied])];
  return llvmAssemble(processor, texts).flatMap((answer, index) => {
    const [text, llvm] = [texts[index], answer?.code];
    const { code, error } = tdgen.assembleKnown(text);
    if (code === llvm && !(code && isData(tdgen.disassemble(code)))) return [];
    return { kind: kindOf(code, llvm), processor, text, llvm, tdgen: code ?? error };
  });
}
