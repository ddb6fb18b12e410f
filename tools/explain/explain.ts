// Explains instructions from generated code alone, so that it runs wherever that does.

import { type DiagnosticError, fail, orFaults } from "../../runtime/diagnostics/index.ts";
import { count } from "../../runtime/diagnostics/wording.ts";
import { toUtf8 } from "../../runtime/text/characters.ts";
import { DATA_DIRECTIVES } from "../assembler/data.ts";
import { parseHex } from "../assembler/hex.ts";
import { bareContainer } from "../bytecode/container.ts";
import { ByteCodec } from "../codec/byte-codec.ts";
import type { Codec } from "../codec/codec.ts";
import { differingPositions, renumber } from "./bit-map.ts";
import { explainBundle } from "./bundles.ts";
import { explainByteCode } from "./byte-code.ts";
import { explainEffects } from "./effects.ts";
import { explainFields } from "./fields.ts";
import { findNearest } from "./nearest.ts";
import { Speller } from "./speller.ts";
import type { ExplainOptions, Explanation } from "./types.ts";

const PATH = "<instruction>";
const STARTS_AS_BYTES = /^\s*(\[\s*)?(0x|\d|[\da-f]{2}([\s,]|$))/i;

/** Takes bytes, or text that is either instructions or bytes in hex. Throws a `DiagnosticError` for other text. */
export function explain(
  codec: Codec | ByteCodec,
  input: string | Uint8Array,
  options: ExplainOptions = {},
): Explanation[] {
  const bytes = typeof input === "string" ? inputBytes(codec, input) : input;
  if (codec instanceof ByteCodec) return explainByteCode(codec, bytes, PATH, options);
  const explanations: Explanation[] = [];
  for (let at = 0; at < bytes.length; ) {
    const rest = bytes.subarray(at);
    const address = (options.address ?? 0) + at;
    const words = codec.bundler ? explainBundle(codec, codec.bundler, rest, address, options) : [];
    for (const explanation of words.length > 0 ? words : [explainFirst(codec, rest, address, options)]) {
      explanations.push(explanation);
      at += explanation.bytes.length;
    }
  }
  return explanations;
}

/** The bytes that instructions or hex stand for. A mnemonic may look like a byte, so the assembler has the first try. */
export function inputBytes(codec: Codec | ByteCodec, text: string): Uint8Array {
  const assembled = assemble(codec, text);
  if (assembled instanceof Uint8Array) return assembled;
  const wordSize = codec instanceof ByteCodec ? 1 : codec.instructionSet.conventions.wordSize;
  const words = text.trim().split(/\s+/);
  if (wordSize > 1 && words.every((word) => new RegExp(`^(0x)?[\\da-f]{${2 * wordSize}}$`, "i").test(word))) {
    const directive = [...DATA_DIRECTIVES].find(([, size]) => size === wordSize)?.[0];
    const data = `${directive} ${words.map((word) => word.replace(/^(0x)?/i, "0x")).join(", ")}`;
    fail(`this could be bytes or words: write bytes apart, as in '4f 00', and words as '${data}'`);
  }
  if (STARTS_AS_BYTES.test(text)) return parseHex(text, PATH);
  throw assembled;
}

function assemble(codec: Codec | ByteCodec, text: string): Uint8Array | DiagnosticError {
  const assembler = codec instanceof ByteCodec ? bareContainer(codec.code, codec.names) : codec;
  return orFaults(() => assembler.assemble(toUtf8(text), PATH).bytes);
}

function explainFirst(codec: Codec, rest: Uint8Array, address: number, { placeOf }: ExplainOptions): Explanation {
  const { decoder, instructionSet } = codec;
  const { bigEndian } = instructionSet.conventions;
  const decoded = decoder.decode(rest, 0, rest.length);
  const found = decoded ? { entry: decoded, bytes: rest.subarray(0, decoder.size) } : findNearest(decoder, rest);
  const { entry, bytes } = found ?? fail(`${instructionSet.name} has no instructions`);
  const given = rest.subarray(0, bytes.length);
  const speller = new Speller(codec, entry, bytes);
  const reassembled = speller.isCanonical ? bytes : assemble(codec, speller.text);
  const valid = reassembled instanceof Uint8Array && reassembled.length === bytes.length ? reassembled : bytes;

  const { format, size } = entry.form.layout;
  const row = instructionSet.rows.findIndex((row) => row[2] === entry.form && row[1] === entry.opcode);
  const fields = explainFields({
    entry,
    size,
    given,
    valid,
    bigEndian,
    speller,
    placeOf: (bit) => placeOf?.(row, bit),
  });
  const explanation = { bytes: [...given], text: speller.text, format, size, fields };
  if (decoded && speller.isCanonical) {
    const instruction = codec.decode(bytes, 0, address);
    return {
      ...explanation,
      effects: instruction && explainEffects(codec.effects(instruction), instructionSet.registerNames),
    };
  }

  const differingBits = differingPositions(given, valid)
    .map((position) => (position < size * 8 ? renumber(position, size, bigEndian) : position))
    .sort((a, b) => b - a);
  const problem = whyNot(decoded !== undefined, differingBits, valid.length - given.length);
  return { ...explanation, problem, nearest: { bytes: [...valid], differingBits } };
}

function whyNot(decodes: boolean, differingBits: readonly number[], lacking: number): string {
  const more = count(lacking, "more byte");
  if (differingBits.length === 0)
    return decodes ? "its text would assemble to other bytes" : `cut short: it needs ${more}`;
  const bits = `${differingBits.length === 1 ? "bit" : "bits"} ${differingBits.join(", ")}`;
  const verdict = decodes ? "no text gives these bytes" : "does not decode";
  return `${verdict}; the nearest instruction differs in ${bits}${lacking > 0 ? ` and has ${more}` : ""}`;
}
