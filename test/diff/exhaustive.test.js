// Random 8-bit instruction sets are small enough to disassemble whole, which says exactly how any two differ.
import test from "ava";
import fc from "fast-check";
import { compareTables, hasChanges, loadCodecs } from "tdgen";
import { scratchFile } from "../support/cli.js";
import { disassembleHex, toHex } from "../support/codec.js";
import { tablesOf } from "./support.js";

const BASE = { opcodes: [0, 1], prefix: 1, flag: 4, first: 0, count: 3, signed: 0, scale: 1, max: 3 };
const EDITS = {
  opcodes: fc.shuffledSubarray([0, 1, 2, 3], { minLength: 2, maxLength: 2 }),
  prefix: fc.integer({ min: 0, max: 1 }),
  flag: fc.constantFrom(0, 4),
  count: fc.integer({ min: 1, max: 3 }),
  first: fc.integer({ min: 0, max: 1 }),
  signed: fc.integer({ min: 0, max: 1 }),
  scale: fc.integer({ min: 1, max: 2 }),
  max: fc.integer({ min: 0, max: 1 }),
};
const designs = [BASE, ...fc.sample(fc.record(EDITS, { requiredKeys: [] }), { seed: 7, numRuns: 8 })]
  .concat(
    Object.entries(EDITS).flatMap(([key, edit]) =>
      fc.sample(edit, { seed: 7, numRuns: 4 }).map((value) => ({ [key]: value })),
    ),
  )
  .map((edit) => ({ ...BASE, ...edit }));

function describe({ opcodes, prefix, flag, first, count, signed, scale, max }, index) {
  const low = flag === 0 ? 1 : 0;
  const instruction = (name, opcode) => `
    def : Instruction<"${name} $reg, $imm$flag", (outs), (ins Reg${index}:$reg, Imm${index}:$imm, Flag<"f">:$flag)>,
          Format<"F", 8>, Requires<[F${index}]> {
      bits<2> reg; bits<2> imm; bit flag;
      let Inst<7> = ${prefix}; let Inst<6-5> = ${opcode}; let Inst<${flag}> = flag;
      let Inst<${low + 1}-${low}> = reg; let Inst<${low + 3}-${low + 2}> = imm;
    }`;
  return `
    def F${index} : SubtargetFeature<"f${index}">;
    def : Processor<"p${index}", [F${index}]>;
    def File${index} : RegisterFile<"r", ${count}, ${first}>, Requires<[F${index}]>;
    def Zero${index} : Register<"zero", ${first === 0 ? 3 : 0}>, Requires<[F${index}]>;
    def Reg${index} : RegisterClass<(add File${index}, Zero${index})>, Requires<[F${index}]>;
    def Imm${index} : Immediate<2, ${signed}> { let Scale = ${scale}; ${max < 3 ? `let Max = ${max * scale};` : ""} }
    ${instruction("inc", opcodes[0])} ${instruction("dec", opcodes[1])}`;
}

test("changes and hazards are found exactly when the disassemblers show them", async (t) => {
  const text = `include "prelude.td"\ndef : Target { let WordSize = 1; }\n${designs.map(describe).join("")}`;
  const path = scratchFile(t, "random.td", text);
  const [codecs, tableOf] = [await loadCodecs(path), tablesOf(path)];
  const sides = designs.map((design, index) => {
    const codec = codecs[`p${index}`];
    const texts = Array.from({ length: 256 }, (_, byte) => disassembleHex(codec, toHex([byte])));
    return { design, table: tableOf(`p${index}`), texts: texts.map((text) => (text.startsWith(".") ? "" : text)) };
  });
  for (const a of sides) {
    for (const b of sides) {
      const comparison = compareTables(a.table, b.table);
      const message = JSON.stringify([a.design, b.design]);
      const differing = a.texts.flatMap((text, byte) => (text === b.texts[byte] ? [] : [[text, b.texts[byte]]]));
      t.is(hasChanges(comparison), differing.length > 0, message);
      t.is(
        comparison.hazards.length > 0,
        differing.some((texts) => !texts.includes("")),
        message,
      );
      for (const { bytes, before, after } of comparison.hazards) {
        t.is(`${before} / ${after}`, `${a.texts[`0x${bytes}` | 0]} / ${b.texts[`0x${bytes}` | 0]}`, message);
      }
    }
  }
});
