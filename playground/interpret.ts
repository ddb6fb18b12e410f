import { type Codec, DiagnosticError, explain, formatExplanation, inputBytes } from "tdgen/runtime";

export interface Paragraph {
  readonly kind: "listing" | "explanation" | "error";
  readonly text: string;
}

/** Drawing takes a screenful each, so only the start of a long input is explained. */
const MOST_EXPLAINED = 8;
const BYTES_EXPLAINED = 256;

export function interpret(codec: Codec, text: string): Paragraph[] {
  try {
    const bytes = inputBytes(codec, text);
    if (bytes.length === 0) return [];
    const explanations = explain(codec, bytes.subarray(0, BYTES_EXPLAINED)).slice(0, MOST_EXPLAINED);
    const listing = codec
      .disassemble(bytes, { listing: true })
      .replaceAll("\t", "")
      .replace(/^(.{40}) {19}/gm, "$1");
    return [
      { kind: "listing", text: listing.trimEnd() },
      ...explanations.map((each): Paragraph => ({ kind: "explanation", text: formatExplanation(each).trimEnd() })),
    ];
  } catch (failure) {
    if (failure instanceof DiagnosticError) return [{ kind: "error", text: failure.message }];
    throw failure;
  }
}
