// The instruction value. Bytes and texts are llvm-mc 22's.
import test from "ava";
import { loadCodecs } from "tdgen";
import { gfx700, gfx900, gfx942, gfx1030, gfx1100, gfx1200, gfx1250 } from "tdgen/amdgpu";
import { parseHex } from "tdgen/runtime";
import { scratchFile } from "../support/cli.js";
import { faultsOf, toHex } from "../support/codec.js";
import { xorshift } from "../support/random.js";

const s = (index, count = 1) => ({ file: "s", index, count });
const v = (index, count = 1) => ({ file: "v", index, count });

const CASES = [
  [
    gfx900,
    "s_load_dword s5, s[2:3], -0x10",
    "41 01 02 c0 f0 ff 1f 00",
    { sdata: s(5), sbase: s(2, 2), offset: -16, glc: false },
  ],
  [
    gfx900,
    "s_mov_b32 vcc_hi, 0x12345678",
    "ff 00 eb be 78 56 34 12",
    { sdst: { file: "vcc", index: 1, count: 1 }, src0: 0x12345678 },
  ],
  [gfx900, "s_mov_b64 exec, -1", "c1 01 fe be", { sdst: { file: "exec", index: 0, count: 2 }, src0: -1 }],
  [
    gfx900,
    "s_mov_b32 m0, lit(0x1)",
    "ff 00 fc be 01 00 00 00",
    { sdst: { file: "m0", index: 0, count: 1 }, src0: { value: 1, lit: true } },
  ],
  [gfx900, "s_waitcnt vmcnt(1)", "71 0f 8c bf", { simm16: { vmcnt: 1, expcnt: 7, lgkmcnt: 15 } }],
  [gfx900, "s_branch 2", "02 00 82 bf", { simm16: { target: 12 } }],
  [gfx1100, "v_mov_b16_e32 v1.h, v2.l", "02 39 02 7f", { vdst: { ...v(1), high: true }, src0: v(2) }],
  [
    gfx1200,
    "v_fma_f32 v1, -|v2|, 1.0, 0x12345 clamp",
    "01 81 13 d6 02 e5 fd 23 45 23 01 00",
    {
      vdst: v(1),
      src0: { ...v(2), neg: true, abs: true },
      src1: { float: 1 },
      src2: 0x12345,
      clamp: true,
      omod: "mul:1",
    },
  ],
  [
    gfx1250,
    "s_mov_b64 s[0:1], 0xfedcba9876543210",
    "fe 01 80 be 10 32 54 76 98 ba dc fe",
    { sdst: s(0, 2), src0: 0xfedcba9876543210n },
  ],
];

for (const [codec, text, hex, operands] of CASES) {
  test(`${text} means the same as bytes, as text and as operands`, (t) => {
    const decoded = codec.decode(parseHex(hex));
    t.deepEqual(decoded.operands, operands);
    t.deepEqual(codec.parse(text), decoded);
    t.is(toHex(codec.encode({ record: decoded.record, operands })), hex);
    t.is(codec.print({ record: decoded.record, operands }), text);
  });
}

test("operands win over fields, and pick their own encoding", (t) => {
  const move = gfx900.parse("s_mov_b32 s0, 0x12345678");
  const withSource = (src0) => toHex(gfx900.encode({ ...move, operands: { ...move.operands, src0 } }));
  t.is(withSource(1), "81 00 80 be");
  t.is(withSource(0.5), "f0 00 80 be");
  t.is(withSource(100), "ff 00 80 be 64 00 00 00");
  t.is(withSource(s(7)), "07 00 80 be");
});

test("a branch keeps its target when it moves", (t) => {
  const branch = gfx900.decode(parseHex("00 00 80 bf 02 00 82 bf"), 4, 0x104);
  t.deepEqual(branch.operands.simm16, { target: 0x110 });
  t.is(toHex(gfx900.encode({ ...branch, address: 0x110 })), "ff ff 82 bf");
});

test("encode refuses what the assembler does", (t) => {
  const fault = (codec, text, changes) => {
    const instruction = codec.parse(text);
    return faultsOf(() => codec.encode({ ...instruction, operands: { ...instruction.operands, ...changes } })).join();
  };
  const load = (changes) => fault(gfx900, "s_load_dword s5, s[2:3], 0x10", changes);
  const where = (name) => `the operand '${name}' of 'S_LOAD_DWORD_IMM'`;
  t.is(
    load({ offset: 2 ** 20 }),
    `${where("offset")}: '1048576' is out of range: this operand takes -1048576 to 1048575`,
  );
  t.is(
    load({ sbase: s(3, 2) }),
    `${where("sbase")}: 's[3:4]' is misaligned: 2 registers must start at a multiple of 2`,
  );
  t.is(load({ sdata: v(1) }), `${where("sdata")}: it cannot be { file: "v", index: 1, count: 1 }`);
  t.is(load({ sdata: "s1" }), `${where("sdata")}: it cannot be "s1"`);
  t.is(load({ sdata: undefined }), "'S_LOAD_DWORD_IMM' needs the operand 'sdata'");
  t.is(load({ ofset: 1 }), "'S_LOAD_DWORD_IMM' has no operand 'ofset'; did you mean 'offset'?");
  t.is(
    fault(gfx900, "s_branch 0", { simm16: { target: 160_004 } }),
    "the target 160004 is 160000 bytes away, and this branch reaches -131072 to 131068",
  );
  t.is(
    fault(gfx900, "s_add_u32 s0, 1000, 1000", { src1: 1001 }),
    "the operand 'src1' of 'S_ADD_U32': '1001' would be a second literal, and an instruction has room for one",
  );
  t.is(
    fault(gfx900, "v_add_f32_e64 v0, s1, v2", { src1: s(2) }),
    `in 'V_ADD_F32_e64', ${faultsOf(() => gfx900.assemble("v_add_f32_e64 v0, s1, s2"))[0].replace(/^\S+ /, "")}`,
  );
  t.is(
    fault(gfx900, "image_load v[0:1], v2, s[0:7] dmask:0x3", { dmask: 7 }),
    "'IMAGE_LOAD' needs 3 vector registers as vdata, to suit its dmask, d16 and tfe",
  );
  t.deepEqual(
    faultsOf(() => gfx900.parse("s_nop 0\ns_nop 1")),
    ["the text is not one instruction"],
  );
});

test("a section's bytes are all accounted for", (t) => {
  const found = [...gfx900.instructions({ address: 0x100, bytes: parseHex("00 00 80 bf ff ff ff ff 00 00 81 bf 01") })];
  t.deepEqual(
    found.map(({ record, address, size }) => [record, address, size]),
    [
      ["S_NOP", 0x100, 4],
      [undefined, 0x104, 4],
      ["S_ENDPGM", 0x108, 4],
      [undefined, 0x10c, 1],
    ],
  );
});

test("alternatives that differ only in their marks are told apart, and reserved bits are kept", async (t) => {
  const description = `include "prelude.td"
    def : Target { let WordSize = 1; }
    def : Processor<"p">;
    def R : RegisterClass<(add RegisterFile<"r", 4>)>;
    class Mode<string text, bits<2> mode> : Wrapped<text, R> { let Value<3-2> = mode; }
    def Place : OneOf<[R, Mode<"($value)", 1>, Mode<"at($value)", 2>, Mode<"at[$value]", 3>]>;
    def GET : Format<"F", 8>, Instruction<"get $from", (outs), (ins Place:$from)> {
      bits<4> from; let Inst<7-5> = 1; let Inst<4> = ?; let Inst<3-0> = from;
    }`;
  const { p } = await loadCodecs(scratchFile(t, "x.td", description));
  const r1 = { file: "r", index: 1, count: 1 };
  for (const [byte, tag] of [
    [0x25, "()"],
    [0x29, "at()"],
    [0x2d, "at[]"],
  ]) {
    t.deepEqual(p.decode(Uint8Array.of(byte)).operands.from, { ...r1, [tag]: true });
    t.deepEqual([...p.encode({ record: "GET", operands: { from: { ...r1, [tag]: true } } })], [byte]);
  }
  t.deepEqual([...p.encode({ ...p.decode(Uint8Array.of(0x35)), operands: { from: r1 } })], [0x31]);
});

/** Random bytes with the fixed bits of each of a processor's instructions. */
function* samplesOf(codec, { below }) {
  for (const { mask, match, form } of codec.decoder.entries) {
    for (const isSparse of [true, false]) {
      const words = new Int32Array(8).map(() => below(2 ** 32) & (isSparse ? below(2 ** 32) : -1));
      for (const [at, fixed] of mask.entries())
        words[at] = (words[at] & ~fixed & ~(isSparse ? form.reserved[at] : 0)) | match[at];
      yield new Uint8Array(words.buffer);
    }
  }
}

for (const [name, codec] of Object.entries({ gfx700, gfx942, gfx1030, gfx1100, gfx1200, gfx1250 })) {
  test(`${name}: what is decoded encodes to the same bytes, from its operands alone too`, (t) => {
    const changed = [];
    let count = 0;
    for (const bytes of samplesOf(codec, xorshift(14))) {
      const decoded = codec.decode(bytes);
      if (decoded === undefined) continue;
      const { record, operands, fields, literal, size } = decoded;
      const hasText = !codec.disassemble(bytes.subarray(0, size)).startsWith(".");
      for (const given of [
        decoded,
        ...(hasText
          ? [
              { record, operands },
              { record, fields, literal },
            ]
          : []),
      ])
        if (toHex(codec.encode(given)) !== toHex(bytes.subarray(0, size))) changed.push(toHex(bytes));
      count++;
    }
    t.deepEqual(changed, []);
    t.true(count > codec.decoder.entries.length / 2);
  });
}
