// The scalar formats as AMD's manuals give them, written apart from targets/ so that a sweep can check it.
import { spell } from "../../support/words.js";
import { generationOf } from "./processors.js";

const fromTo = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

const REGISTERS = [0, 1, 2, 4, 88, 92, 96, ...fromTo(99, 113), 116, 120, ...fromTo(122, 127)];
const SOURCES = [...REGISTERS, 128, 129, 192, 193, 208, 209, ...fromTo(229, 255)];
const IMMEDIATES = [0, 1, 15, 16, 64, 65, 0xff, 0x100, 0x7fff, 0x8000, 0xffef, 0xfff0, 0xffff];
const OFFSETS = [0, 1, 0x7f, 0x80, 0xfffff, 0x100000, 0x1fffff, 0x7fffff, 0x800000, 0xffffff];
export const LITERALS = [
  ...[0, 1, 64, 65, 0xff, 0x100, 0x3c00, 0x3118, 0xffef, 0xffff, 0x10000],
  ...[0x3e22f983, 0x3f800000, 0x3fc00000, 0x7fffffff, 0x80000000, 0xffffffef, 0xfffffff0, 0xffffffff],
];

/** `plain` is a value that suits every instruction with the field. */
const field = (at, width, plain, edges = fromTo(0, 2 ** width - 1)) => ({ at, width, plain, edges });
const flags = (...bits) => bits.map((at) => field(at, 1, 0));

const source0 = field(0, 8, 4, SOURCES);
const source1 = field(8, 8, 6, SOURCES);
const destination = field(16, 7, 2, REGISTERS);
const immediate = field(0, 16, 0, IMMEDIATES);
const ALU = [
  { name: "SOP2", fixed: 0x80000000, opcodeAt: 23, opcodes: 96, fields: [source0, source1, destination] },
  { name: "SOPK", fixed: 0xb0000000, opcodeAt: 23, opcodes: 29, fields: [immediate, destination] },
  { name: "SOP1", fixed: 0xbe800000, opcodeAt: 8, opcodes: 256, fields: [source0, destination] },
  { name: "SOPC", fixed: 0xbf000000, opcodeAt: 16, opcodes: 128, fields: [source0, source1] },
  { name: "SOPP", fixed: 0xbf800000, opcodeAt: 16, opcodes: 128, fields: [immediate] },
];

function memoryFormat(generation) {
  const base = (at) => field(at, 6, 2, [...new Set(REGISTERS.map((register) => register >> 1))]);
  const data = (at) => field(at, 7, 16, REGISTERS);
  if (generation < 8) {
    const fields = [field(0, 8, 8, SOURCES), field(8, 1, 1), base(9), data(15)];
    return { name: "SMRD", fixed: 0xc0000000, opcodeAt: 22, opcodes: 32, fields };
  }
  const common = [base(0), data(6), field(32, 24, 8, [...OFFSETS, ...REGISTERS]), field(57, 7, 0, REGISTERS)];
  const modes = generation < 12 ? [...flags(13, 14, 15, 16), field(17, 1, generation < 10 ? 1 : 0)] : [field(19, 6, 0)];
  const opcode = generation < 12 ? { opcodeAt: 18, opcodes: 256 } : { opcodeAt: 13, opcodes: 64 };
  const fixed = generation < 10 ? 0xc0000000 : 0xf4000000;
  return { name: "SMEM", fixed, ...opcode, fields: [...common, ...modes, ...flags(56)], long: true };
}

export function scalarFormats(processor) {
  return [...ALU, memoryFormat(generationOf(processor))];
}

/** An instruction, followed by `after` as far as three words: enough for any literal. */
export function encode(format, opcode, values, after = [0x1234, 0]) {
  const words = [format.fixed | (opcode << format.opcodeAt), ...(format.long ? [0] : after)];
  for (const [index, { at }] of format.fields.entries()) words[at >> 5] |= values[index] << at;
  return spell(words);
}

/** Field values, each field plain or zero in every combination: an instruction that lacks a field needs it zero. */
export function plainValues({ fields }) {
  return fields.reduce(
    (all, { plain }) => all.flatMap((head) => [...new Set([plain, 0])].map((value) => [...head, value])),
    [[]],
  );
}
