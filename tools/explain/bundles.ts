// A bundle, word by word. Its hook says which instructions each word holds, since none need decode alone.
import type { BundleMember, Bundler } from "../../runtime/codec/bundles.ts";
import { Output } from "../../runtime/operands/output.ts";
import type { Codec } from "../codec/codec.ts";
import { bitMap, type FieldPlacement } from "./bit-map.ts";
import { explainEffects } from "./effects.ts";
import { describe, type FieldSource, inOrder, looseFields } from "./fields.ts";
import { spell } from "./speller.ts";
import type { ExplainedField, ExplainOptions, Explanation } from "./types.ts";

/** The words of the bundle that `bytes` start with, if they start with one. */
export function explainBundle(
  codec: Codec,
  bundler: Bundler,
  bytes: Uint8Array,
  address: number,
  { placeOf }: ExplainOptions,
): Explanation[] {
  if (!bundler.decode(bytes, 0, bytes.length)) return [];
  const { conventions, rows } = codec.instructionSet;
  const { wordSize, bigEndian, comments } = conventions;
  const { size } = bundler;
  const members = bundler.members();
  const out = new Output(() => {});

  function fieldsOf(member: BundleMember, source: FieldSource): ExplainedField[] {
    const { form, opcode, positions, notes } = member;
    const row = rows.findIndex((one) => one[2] === form && (one[1] | 0) === (opcode | 0));
    const placed = { ...source, placeOf: (bit: number) => (row < 0 ? undefined : placeOf?.(row, bit)) };
    const moved = (placement: FieldPlacement): FieldPlacement =>
      placement.flatMap(([bit, at]) => (positions[at] === undefined ? [] : [[bit, positions[at]] as const]));
    const map = bitMap(form.layout);
    const operands = map.fields.map((placement, slot) => {
      const operand = form.operands[slot];
      const meaning = notes[slot] ?? spell(out, () => operand?.print(out, member.values[slot]) ?? false) ?? "";
      return describe(placed, "operand", form.layout.fields[slot], moved(placement), meaning);
    });
    return [describe(placed, "opcode", "opcode", moved(map.opcode), ""), ...operands];
  }

  const words = Array.from({ length: size / wordSize }, (_, index): Explanation => {
    const held = members.filter(({ word }) => word === index);
    const given = bytes.subarray(index * wordSize, (index + 1) * wordSize);
    const source = { size: wordSize, given, valid: given, bigEndian, placeOf: () => undefined };
    const fields = held.flatMap((member) => fieldsOf(member, source));
    const taken = new Set(
      held.flatMap(({ form, positions }) => {
        const { opcode, fields } = bitMap(form.layout);
        return [opcode, ...fields].flat().flatMap(([, at]) => positions[at] ?? []);
      }),
    );
    const owned = new Set(held.flatMap(({ positions }) => Object.values(positions)));
    const rest = looseFields(source, taken, (position) => (owned.has(position) ? "reserved" : "bundle"));
    return {
      bytes: [...given],
      text: held.map((member) => spell(out, () => member.print(out))).join("; "),
      format: held.map(({ form }) => form.layout.format).join(" and "),
      size: wordSize,
      fields: inOrder([...fields, ...rest]),
    };
  });
  // The disassembler knows which bundles break a rule, and says why beside their data.
  const shown = codec.disassemble(bytes.subarray(0, size)).trim();
  if (!shown.startsWith(".")) return withEffects(codec, words, bytes, address);
  const problem = shown.split(comments[0])[1]?.split("\n")[0].trim() || "no text gives these bytes";
  return words.map((word) => ({ ...word, problem, nearest: { bytes: word.bytes, differingBits: [] } }));
}

/** Each word has the effects of its instructions, and the last also those of the packet as a whole, such as a loop's end. */
function withEffects(codec: Codec, words: Explanation[], bytes: Uint8Array, address: number): Explanation[] {
  const packet = codec.bundler?.packets && codec.decodePacket(bytes, 0, address);
  if (!packet) return words;
  const { conventions, registerNames } = codec.instructionSet;
  return words.map((word, index) => {
    // An instruction may start a word early, with an extender, or share its word with another.
    const instructions = packet.instructions.filter(
      (each) => Math.ceil((each.address + each.size - address) / conventions.wordSize) === index + 1,
    );
    const marks = index === words.length - 1 ? packet.marks : [];
    return { ...word, effects: explainEffects(codec.effects({ ...packet, instructions, marks }), registerNames) };
  });
}
