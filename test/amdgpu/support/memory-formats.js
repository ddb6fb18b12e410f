// The vector memory and export formats as AMD's manuals give them, written apart from targets/ so that a sweep can
// check it. A field is [first bit, width, ...plain values]: some choice of plain values suits every instruction.
import { spell } from "../../support/words.js";
import { generationOf } from "./processors.js";

const bits = (...places) => places.map((at) => [at, 1, 0]);
const vector = (at, number) => [at, 8, number, 0];
const format = (name, fixed, opcode, words, ...fields) => ({ name, fixed, opcode, words, fields });

function dataShare(generation) {
  const isMoved = generation === 8 || generation === 9;
  const [gds, other] = isMoved ? [16, 25] : [17, 16];
  const registers = [vector(32, 4), vector(40, 8), vector(48, 16), vector(56, 24)];
  return format("DS", 0xd8000000, [isMoved ? 17 : 18, 8], 2, ...registers, [gds, 1, 0, 1], [0, 16, 0], ...bits(other));
}

function flat(generation) {
  const segments = ["FLAT", "SCRATCH", "GLOBAL"].slice(0, generation < 7 ? 0 : generation < 9 ? 1 : 3);
  const off = [0x7f, 0x7d, 0x7c][Math.min(Math.max(generation - 9, 0), 2)];
  return segments.map((name, segment) => {
    if (generation === 12) {
      const fields = [[0, 7, off, 12], vector(32, 24), vector(55, 8), vector(64, 4), [52, 3, 0, 1], [49, 1, 1, 0]];
      return format(name, 0xec000000 | (segment << 24), [14, 8], 3, ...fields, [50, 2, 0], [72, 24, 0], ...bits(7, 48));
    }
    const fields = [vector(32, 4), vector(40, 8), vector(56, 24), [48, 7, off, 12, 0]];
    const [segmentAt, glc, others] = generation === 11 ? [16, 14, [13, 15, 25, 55]] : [14, 16, [17, 25, 55]];
    const modes = [[glc, 1, 0, 1], [0, 13, 0], ...bits(...others), ...(generation === 11 ? [] : [[13, 1, 0, 1]])];
    return format(name, 0xdc000000 | (segment << segmentAt), [18, 7], 2, ...fields, ...modes);
  });
}

function buffer(generation) {
  if (generation === 12) {
    const fields = [[0, 7, 3, 0], vector(32, 8), [41, 7, 12, 0], [52, 3, 0, 1], [55, 7, 1, 0], [50, 2, 0], [62, 2, 0]];
    return [format("VBUFFER", 0xc4000000, [14, 8], 3, ...fields, [64, 8, 0], [72, 24, 0], ...bits(7, 22))];
  }
  const common = [vector(40, 8), [48, 5, 3, 0], [56, 8, 3, 0], [14, 1, 0, 1], [0, 12, 0], [32, 8, 0], [53, 3, 0]];
  const typedOpcode = generation < 8 || generation === 10 ? [16, 3] : [15, 4];
  const typed = [...common, [19, 7, 1], [12, 2, 0], ...(typedOpcode[1] === 3 ? bits(15) : [])];
  return [
    format("MUBUF", 0xe0000000, [18, 8], 2, ...common, [16, 1, 0, 1], [12, 2, 0, 3], ...bits(15, 17)),
    format("MTBUF", 0xe8000000, typedOpcode, 2, ...typed),
    // GFX10 keeps the opcode's highest bit apart.
    ...(generation === 10 ? [format("MTBUF", 0xe8000000, typedOpcode, 2, ...typed.with(6, [53, 3, 1]))] : []),
  ];
}

function image(generation) {
  if (generation === 12) {
    const common = [[22, 4, 1, 15, 3], vector(32, 24), [41, 7, 12], [0, 3, 0], [50, 2, 0], [52, 3, 0], [64, 8, 4]];
    const more = [[72, 8, 0], [80, 8, 0], [88, 8, 0], [4, 1, 0, 1], ...bits(3, 5, 6, 7)];
    return [
      format("VIMAGE", 0xd0000000, [14, 8], 3, ...common, ...more, [56, 8, 0], ...bits(55)),
      format("VSAMPLE", 0xe4000000, [14, 8], 3, ...common, ...more, [55, 7, 20, 0], ...bits(13, 40)),
    ];
  }
  const common = [
    [8, 4, 1, 15, 3],
    [32, 8, 4],
    [40, 8, 24],
    [48, 5, 3],
    [generation === 11 ? 58 : 53, 5, 5, 0],
  ];
  if (generation < 10)
    return [format("MIMG", 0xf0000000, [18, 7], 2, ...common, ...bits(0, 7, 12, 13, 14, 15, 16, 17, 25, 63))];
  const addresses = [64, 72, 80, 88, 96, 104, 112, 120, 128, 136, 144, 152].map((at) => [at, 8, 0]);
  if (generation === 11) {
    const modes = [[2, 3, 0], [7, 1, 0, 1], [15, 1, 0, 1], ...bits(0, 12, 13, 14, 16, 17, 53, 54)];
    return [format("MIMG", 0xf0000000, [18, 8], 3, ...common, ...modes, ...addresses.slice(0, 4))];
  }
  const modes = [[3, 3, 0], [1, 2, 0], [12, 1, 0, 1], [15, 1, 0, 1], ...bits(7, 13, 16, 17, 25, 62, 63)];
  return [0, 1].map((high) => format("MIMG", 0xf0000000 | high, [18, 7], 5, ...common, ...modes, ...addresses));
}

function exported(generation) {
  const fixed = generation === 8 || generation === 9 ? 0xc4000000 : 0xf8000000;
  const sources = [32, 40, 48, 56].map((at, index) => vector(at, index + 1));
  return format("EXP", fixed, [0, 0], 2, [0, 4, 15], [4, 6, 0], ...sources, ...bits(10, 11, 12, 13));
}

export function memoryFormats(processor) {
  const generation = generationOf(processor);
  return [dataShare, flat, buffer, image, exported].flatMap((formats) => formats(generation));
}

export function encode({ fixed, opcode: [opcodeAt], words: count, fields }, opcode, values) {
  const words = [fixed | (opcode << opcodeAt), ...Array(count - 1).fill(0)];
  for (const [index, [at]] of fields.entries()) words[at >> 5] |= values[index] << at;
  return spell(words);
}

/** Every choice of plain values. */
export function plainValues({ fields }) {
  return fields.reduce((all, [, , ...plain]) => all.flatMap((head) => plain.map((value) => [...head, value])), [[]]);
}
