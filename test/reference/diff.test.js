// llvm-mc is the judge of what diff says about AMDGPU.
import test from "ava";
import { compareTables } from "tdgen";
import { llvmAssemble, llvmDisassemble } from "../amdgpu/support/llvm.js";
import { codecOf } from "../amdgpu/support/ours.js";
import { PROCESSORS } from "../amdgpu/support/processors.js";
import { sideOf, tablesOf } from "../diff/support.js";
import { toBytes, toCode } from "../support/words.js";

const tableOf = tablesOf("targets/amdgpu/amdgpu.td");
const stem = (text) => text.split(" ")[0].replace(/(_e32|_e64|_dpp|_sdwa)+$/, "");

/** A line for each row of a table that has one with plain operands, as llvm-mc prints it. */
async function linesOf(name, table) {
  const codec = await codecOf(name);
  const [forms, layouts] = [table.forms, table.layouts].map((all) => new Map(all.map((each) => [each.id, each])));
  const lines = table.instructions.flatMap(({ name: mnemonic, opcode, form }) => {
    const { match, layout } = forms.get(form);
    const { size, fields, opcode: slices } = layouts.get(layout);
    const placed = (pieces, value) =>
      pieces.reduce((word, [from, to, width]) => word | (BigInt((value >> from) % 2 ** width) << BigInt(to)), 0n);
    const sources = fields.filter((field) => /^src\d$/.test(field.name));
    const plain = BigInt(match) | placed(slices, opcode);
    const vectors = sources.reduce((word, field) => word | placed(field.slices, 256), plain);
    const found = [vectors, plain]
      .map((word) =>
        codec.decode(Uint8Array.from({ length: size + 4 }, (_, at) => Number((word >> BigInt(8 * at)) & 255n))),
      )
      .find((each) => each?.mnemonic === mnemonic);
    try {
      return found ? codec.print(found) : [];
    } catch {
      return []; // It breaks a rule between operands.
    }
  });
  return [...new Map(lines.map((line) => [line.split(" ")[0], line])).values()];
}

for (const [index, after] of PROCESSORS.slice(1).entries()) {
  const before = PROCESSORS[index];
  test.serial(`llvm-mc agrees with the report from ${before} to ${after}`, async (t) => {
    const tables = [before, after].map(tableOf);
    const { hazards, removed, added, renamed, renumbered } = compareTables(...tables);

    for (const [side, processor] of Object.entries({ before, after })) {
      const examples = hazards.map((hazard) => sideOf(hazard, side));
      const answers = llvmAssemble(
        processor,
        examples.map(({ text }) => text),
      );
      const refuted = examples.filter(({ bytes }, at) => answers[at]?.code !== toCode(bytes));
      // Its assembler refuses some text that its disassembler prints, such as s_waitcnt_vscnt s0 from GFX11.
      const printed =
        refuted.length > 0
          ? llvmDisassemble(
              processor,
              refuted.map(({ bytes }) => toCode(bytes)),
            )
          : [];
      t.deepEqual(
        printed,
        refuted.map(({ text }) => text),
        `examples on ${processor}`,
      );
    }

    const [oldLines, newLines] = [await linesOf(before, tables[0]), await linesOf(after, tables[1])];
    for (const [entries, lines, other] of [
      [removed, oldLines, after],
      [added, newLines, before],
    ]) {
      const codec = await codecOf(other);
      const names = new Set(entries.filter(({ form }) => form === undefined).map(({ name }) => name));
      // A name may also pass to a new instruction.
      for (const each of renamed) for (const name of [each.before, each.after]) names.delete(name);
      const claims = lines.filter((line) => names.has(stem(line)));
      const read = llvmAssemble(other, claims);
      const aliases = new Map(entries.map(({ name, readAs }) => [name, readAs]));
      const isAlias = (line, code) => codec.decode(toBytes(code))?.mnemonic === aliases.get(stem(line));
      t.deepEqual(
        claims.filter((line, at) => read[at] && !isAlias(line, read[at].code)),
        [],
        `${other} lacks these`,
      );
    }

    const [oldCodec, newCodec] = [await codecOf(before), await codecOf(after)];
    const [oldAnswers, newAnswers] = [before, after].map((name) => llvmAssemble(name, oldLines));
    const moves = new Set(renumbered.map((each) => `${each.name} ${each.before} ${each.after}`));
    const renames = new Set(renamed.map((each) => `${each.before} ${each.after}`));
    const reused = new Set(renamed.map((each) => each.before));
    const [moved, kept] = [new Set(), new Set()];
    const unreported = oldLines.filter((_, at) => {
      if (!oldAnswers[at] || !newAnswers[at]) return false;
      const [was, is] = [oldCodec.decode(toBytes(oldAnswers[at].code)), newCodec.decode(toBytes(newAnswers[at].code))];
      const [oldName, name] = [stem(oldAnswers[at].text), stem(newAnswers[at].text)];
      if (removed.some((each) => each.name === oldName && each.readAs === is?.mnemonic)) return false;
      if (oldName !== name && !renames.has(`${oldName} ${name}`)) return true;
      if (!was || !is || was.format !== is.format || (oldName === name && reused.has(name))) return false;
      (was.opcode === is.opcode ? kept : moved).add(`${name} ${is.format}`);
      return was.opcode !== is.opcode && !moves.has(`${name} ${was.opcode} ${is.opcode}`);
    });
    t.deepEqual(unreported, [], "each new opcode and name is reported");
    const isUnmoved = (key) => kept.has(key) && !moved.has(key);
    t.deepEqual(
      renumbered.filter(({ name, format }) => isUnmoved(`${name} ${format}`)),
      [],
      "each renumbering is true",
    );
    t.true(moved.size + kept.size > 300);
  });
}
