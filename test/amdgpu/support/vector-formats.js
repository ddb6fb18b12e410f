// The vector formats as AMD's manuals lay them out, for making code to ask LLVM about. None of it is read from tdgen.
// A format gives, for an opcode, some `starts`, of which one is an instruction if the opcode is. Its `fields` are
// [first bit, width, values to try].
import { range } from "../../support/random.js";

const SOURCES = [
  0, 5, 6, 106, 107, 112, 124, 125, 126, 128, 129, 192, 208, 235, 240, 242, 248, 251, 253, 255, 259, 384, 511,
];
const VECTORS = [0, 3, 127, 130, 254]; // llvm-mc crashes on 255 where it means a literal that cannot be there.
const NO_LITERAL = SOURCES.filter((code) => code !== 255);
const MASKS = [0, 3, 6, 106, 107, 124, 125, 126];
const PATTERNS = [0x1b, 0x100, 0x101, 0x11f, 0x12a, 0x130, 0x13c, 0x140, 0x141, 0x142, 0x143, 0x150, 0x15f, 0x163];

const flags = (...bits) => bits.map((bit) => [bit, 1, [0, 1]]);
const sources = (a, b, c) => a | (b << 9) | (c << 18);

const SCALES = sources(258, 260, 256);

const dppFields = (at) => [
  [at, 8, VECTORS],
  [at + 8, 9, PATTERNS],
  [at + 24, 8, [0, 0x5a]],
  ...flags(...range(6).map((bit) => at + 18 + bit)),
];
const dpp8Fields = (code, at) => [
  [code, 9, [0xea]],
  [at, 8, VECTORS],
  [at + 8, 24, [0, 0x123456]],
];
const SDWA_FIELDS = [
  [32, 8, [...VECTORS, 106, 242]],
  [40, 3, [0, 5]], // llvm-mc crashes on 7.
  [43, 2, range(3)],
  [46, 2, range(4)],
  [48, 3, [0, 5]],
  [56, 3, [1, 4]],
  ...flags(45, 51, 52, 53, 55, 59, 60, 61, 63),
];
const DPP_WORDS = [0xff010108, 0xff015108, 0xff010100];
const DPP8_WORD = 0xfac68808;

function shortFormats(generation) {
  const bases = [
    ["VOP1", 128, (op) => [4, 0].map((vdst) => 0x7e000000 | (vdst << 17) | (op << 9)), [[17, 8, VECTORS]]],
    ["VOP2", 62, (op) => [(op << 25) | (4 << 17) | (16 << 9), op << 25], [9, 17].map((at) => [at, 8, VECTORS])],
    ["VOPC", 256, (op) => [0x7c000000 | (op << 17) | (16 << 9)], [[9, 8, VECTORS]]],
  ];
  const sdwaWords = [0x06061608, 0x00061608, 0x06060008, 0x00060608, 0];
  const extensions = [
    [undefined, true, [[264], [8], [0]], [[0, 9, [...SOURCES, 254]]]],
    ["SDWA", generation >= 8 && generation <= 10, sdwaWords.map((word) => [0xf9, word]), SDWA_FIELDS],
    ["DPP", generation >= 8, DPP_WORDS.map((word) => [0xfa, word]), dppFields(32)],
    ["DPP8", generation >= 10, [[0xe9, DPP8_WORD]], dpp8Fields(0, 32)],
  ].filter(([, exists]) => exists);
  return bases.flatMap(([base, opcodes, firsts, fields]) =>
    extensions.map(([extension, , tails, more]) => ({
      name: extension ?? base,
      opcodes,
      starts: (op) => firsts(op).flatMap((first) => tails.map(([code, ...rest]) => [first | code, ...rest])),
      fields: [...fields, ...more],
    })),
  );
}

/** A 64-bit format, and from GFX11 the same with DPP. */
function withDpp(generation, format) {
  const extended = (name, code, words, fields) => ({
    ...format,
    name,
    starts: (op) =>
      words.flatMap((word) => format.starts(op).map(([first, second]) => [first, (second & ~0x1ff) | code, word])),
    fields: [...format.fields.filter(([at]) => at !== 32), ...fields],
  });
  if (generation < 11) return [format];
  return [
    format,
    extended("DPP", 0xfa, DPP_WORDS.slice(0, generation > 12 ? 2 : 1), dppFields(64)),
    extended("DPP8", 0xe9, [DPP8_WORD], dpp8Fields(32, 64)),
  ];
}

function longFormats(generation) {
  const operands = [
    [0, 8, [...VECTORS, ...MASKS]],
    ...[32, 41, 50].map((at) => [at, 9, generation < 10 ? NO_LITERAL : SOURCES]),
  ];
  const modifiers = flags(8, 9, 10, 11, 12, 13, 14, 15, 59, 60, 61, 62, 63);
  const three = sources(272, 288, 320);
  const seconds = [three, sources(272, 288, 0), sources(272, 24, 28), sources(272, 24, 0), sources(8, 1 + 128, 0)];
  const vop3 = {
    name: "VOP3",
    opcodes: generation < 8 ? 512 : generation < 10 ? 896 : 1024,
    starts(op) {
      const first = (generation < 10 ? 0xd0000000 : 0xd4000000) | (op << (generation < 8 ? 17 : 16));
      const others = [sources(272, 288, 28), 272, 8, sources(1, 288, 0), sources(1, 288, 320), 1];
      return [...[...seconds, ...others].map((second) => [first | 4, second]), [first | 126, seconds[1]], [first, 0]];
    },
    fields: [...operands, ...modifiers, [8, 7, MASKS]],
  };
  const vop3p = {
    name: "VOP3P",
    opcodes: generation > 12 ? 256 : 128,
    starts(op) {
      const first = (generation < 10 ? 0xd3800000 : 0xcc000000) | (op << 16);
      const usual = [[first, three], ...[three, seconds[1], 272].map((second) => [first | 0x4000, second | (3 << 27)])];
      return generation > 12 ? [...usual, [first, SCALES]] : usual;
    },
    fields: [...operands, ...modifiers],
  };
  // A multiplication after the instruction that loads its scales.
  const scaled = [0x35, 0x3a].map((load) => ({
    name: "VOP3P",
    opcodes: 2,
    starts: (op) => [
      [
        0xcc000000 | (load << 16),
        SCALES,
        ...[
          [0xcc330000, three],
          [0xcc884000, three | (3 << 27)],
        ][op],
      ],
    ],
    fields: [0, 64].flatMap((start) =>
      vop3p.fields.map(([at, width, values]) => [start + at, width, values === SOURCES ? NO_LITERAL : values]),
    ),
  }));
  const vinterp = {
    name: "Interpolation",
    opcodes: 32,
    starts: (op) => [[0xcd000004 | (op << 16), three]],
    fields: vop3p.fields,
  };
  return [
    ...withDpp(generation, vop3),
    ...(generation >= 9 ? withDpp(generation, vop3p) : []),
    ...(generation >= 11 ? [vinterp] : []),
    ...(generation > 12 ? scaled : []),
  ];
}

function otherFormats(generation) {
  const attribute = [
    [0, 8, [1, 2, 255]],
    [8, 2, range(4)],
    [10, 6, [1, 32, 33]],
  ];
  const vintrp = {
    name: "Interpolation",
    opcodes: 4,
    starts: (op) => [[(generation === 8 || generation === 9 ? 0xd4000000 : 0xc8000000) | (op << 16)]],
    fields: [...attribute, [18, 8, VECTORS]],
  };
  const ldsdir = {
    name: "Interpolation",
    opcodes: 4,
    starts: (op) => [[0xce000000 | (op << 20)]],
    fields: [...attribute, [16, 4, [1, 15]], ...flags(22, 23)],
  };
  const vopd = {
    name: "VOPD",
    opcodes: 512,
    starts: (op) =>
      [4, 0].flatMap((x) => [7, 0].map((y) => [0xc8000101 | (op << 17) | (x << 9), 0x08060102 | (y << 9)])),
    fields: [...[0, 32].map((at) => [at, 9, SOURCES]), ...[9, 41, 56].map((at) => [at, 8, VECTORS]), [49, 7, [0, 127]]],
  };
  const vopd3 = {
    name: "VOPD",
    opcodes: 40 * 32,
    starts: (op) =>
      [0, 0x040000, 0x08040000]
        .flatMap((x) =>
          [0, 0x0700, 0x0b0700].map((y) => [
            0xcf000100 | ((op >> 5) << 18) | ((op & 31) << 12),
            0x102 | x,
            0x0e000010 | y,
          ]),
        )
        .reverse(),
    fields: [
      ...[0, 32].map((at) => [at, 9, SOURCES]),
      ...[48, 56, 64, 72, 80, 88].map((at) => [at, 8, [...VECTORS, 4, 7, 8, 16, 17, 106]]),
      ...flags(41, 42, 43, 44, 45, 46),
    ],
  };
  return generation < 11 ? [vintrp] : [ldsdir, vopd, ...(generation > 12 ? [vopd3] : [])];
}

/** GFX12.5 is generation 12.5. */
export function vectorFormats(generation) {
  return [...shortFormats(generation), ...longFormats(generation), ...otherFormats(generation)];
}

export function withField(words, [at, width], value) {
  const mask = 2 ** width - 1;
  return words.with(at >> 5, (words[at >> 5] & ~(mask << at)) | ((value & mask) << at));
}
