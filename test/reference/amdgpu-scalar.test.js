// Every scalar opcode on every processor, against llvm-mc 22, from bytes and from text.
import test from "ava";
import fc from "fast-check";
import { llvmAssemble, llvmDisassemble } from "../amdgpu/support/llvm.js";
import { ours } from "../amdgpu/support/ours.js";
import { generationOf, PROCESSORS } from "../amdgpu/support/processors.js";
import { encode, LITERALS, plainValues, scalarFormats } from "../amdgpu/support/scalar-formats.js";
import { OPERANDS, OTHER_SPELLINGS } from "../amdgpu/support/spellings.js";

const SHOWN = 30;
const SYMBOLIC = /^s_(waitcnt|waitcnt_depctr|wait_alu|delay_alu|sendmsg|getreg_b32|version|set_gpr_idx_mode)$/;

/** What llvm-mc accepts and we refuse. docs/amdgpu.md has the same list. */
const REFUSED = [
  // A register that the field is too narrow for, or a read-only one as the result. It becomes another register.
  /^s_(?!cmp_|bitcmp|setvskip|movrels)\w+ (src_|vccz|shared_)/,
  /^s_(movrels\w+ |(\w*(load|store|atomic|probe|prefetch|discard|barrier|setreg)\w*) .*)(src_|vccz|shared_)/,
  /^s_\w*barrier\w* (s2, )?null$/,
  // A number that loses bits: a fraction in an integer's place, or more bits than the field has.
  (text, error) => /is not an integer|must be an integer/.test(error) && /\d\.\d|1e/.test(text),
  (text, error) => /out of range/.test(error) && /0x[\da-f]{5}|-0x8001|probe|prefetch|_rtn_/.test(text),
  // A second literal, which the first replaces.
  (_, error) => /second literal/.test(error),
  // A literal, or a 64-bit one, where there can be none.
  (_, error) => /found 'lit(64)?'/.test(error),
  // From GFX11 a message has no operation, and one given changes the message.
  (text, _, processor) => generationOf(processor) >= 11 && /sendmsg\(\w+, (?!0(, 0)?\))/.test(text),
  // GFX10's `null` as a base, which loses its low bit.
  (text, _, processor) =>
    generationOf(processor) === 10 && /^s_\w+ (\S+, )?null, /.test(text) && !/^s_load\w+ null/.test(text),
  (text, _, processor) => generationOf(processor) < 8 && /noglc/.test(text),
].map((rule) => (rule instanceof RegExp ? (text) => rule.test(text) : rule));

/** Given lit(1) for 64 bits on gfx1250, llvm-mc writes a 64-bit literal, which it prints as lit64(0x1). */
const isShortLiteral = (processor, text) => processor === "gfx1250" && /64\b.*\blit\(/.test(text);

const mnemonicOf = (text) => text.split(" ", 1)[0];
const isData = (line) => line.startsWith(".long");
const canDisassemble = (processor) => generationOf(processor) >= 8;

/** llvm-mc cannot disassemble GFX6 or GFX7, but it prints what it assembles. */
function echoes(processor, lines) {
  return llvmAssemble(
    processor,
    lines.map((line) => (isData(line) ? "" : line)),
  ).map((answer) => answer?.text);
}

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

function randomWords(seed) {
  const stream = fc.sample(fc.noBias(fc.nat(2 ** 31 - 1)), { seed, numRuns: 100_003 });
  let next = 0;
  return () => stream[next++ % stream.length];
}

const opcodes = new Map();
/** Every mnemonic and symbolic name of every processor, so that each is also tried where it does not belong. */
const everywhere = new Set(OTHER_SPELLINGS);

test.before(async () => {
  for (const processor of PROCESSORS) {
    opcodes.set(processor, await findOpcodes(processor));
    const numbered = Array.from({ length: 256 }, (_, id) => [`s_getreg_b32 s0, hwreg(${id})`, `s_sendmsg ${id}`]);
    for (const { text } of opcodes.get(processor)) everywhere.add(text);
    for (const answer of llvmAssemble(processor, numbered.flat())) if (answer) everywhere.add(answer.text);
  }
});

for (const [seed, processor] of PROCESSORS.entries()) {
  test.serial(`${processor}: bytes print as llvm-mc prints them, wherever its text gives them back`, async (t) => {
    const tdgen = await ours(processor);
    const random = randomWords(seed);
    const codes = [...new Set(opcodes.get(processor).flatMap((opcode) => codesFor(opcode, random)))];
    const lines = codes.map(tdgen.disassemble);
    const texts = canDisassemble(processor) ? llvmDisassemble(processor, codes) : echoes(processor, lines);
    const distinct = [...new Set([...texts, ...lines].filter((text) => text !== undefined && !isData(text)))];
    const answers = new Map(llvmAssemble(processor, distinct).map((answer, index) => [distinct[index], answer]));
    const faults = codes.flatMap((code, index) => {
      const [text, line] = [texts[index], lines[index]];
      const givesBack = (spelling) => code.startsWith(answers.get(spelling)?.code ?? "none");
      if (givesBack(text)) return line === text ? [] : [`${code} is '${text}', not '${line}'`];
      if (isData(line) || isShortLiteral(processor, line)) return [];
      return givesBack(line) ? [] : [`${code} is not '${line}', which llvm-mc reads as ${answers.get(line)?.code}`];
    });
    t.log(`${opcodes.get(processor).length} opcodes, ${codes.length} encodings`);
    t.deepEqual(faults.slice(0, SHOWN), []);
  });

  test.serial(`${processor}: text is accepted, refused and encoded as by llvm-mc`, async (t) => {
    const tdgen = await ours(processor);
    const texts = [...everywhere, ...opcodes.get(processor).flatMap(({ text }) => variations(text))];
    const faults = llvmAssemble(processor, texts).flatMap((answer, index) => {
      const text = texts[index];
      const { code, error } = tdgen.assemble(text);
      if (code === answer?.code) return code && isData(tdgen.disassemble(code)) ? [`${code}, '${text}', is data`] : [];
      if (error !== undefined && REFUSED.some((rule) => rule(text, error, processor))) return [];
      if (isShortLiteral(processor, text) && code?.length === 17 && answer?.code.length === 26) return [];
      return [`'${text}' is ${answer?.code ?? "refused"}, not ${code ?? error}`];
    });
    t.log(`${texts.length} texts`);
    t.deepEqual(faults.slice(0, SHOWN), []);
  });
}
