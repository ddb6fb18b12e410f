// The pieces of a record's text, and its fields.
import { code, IS_WORD } from "../text/characters.ts";
import type { ByteOperand } from "./types.ts";

export const NONE = -1;

/** A piece of text or a field. Without a kind, it is `token`, the constant `value`, or the first field of `slot`. */
export interface RecordPart {
  readonly kind: ByteOperand | undefined;
  readonly slot: number;
  /** The slot that must not be zero for this operand to be there. */
  readonly flag: number;
  readonly token: string;
  readonly value: number;
  readonly width: number;
  /** Whether an operand completes this word. */
  readonly isPrefix: boolean;
  /** Whether it is an instruction's operand between blanks. */
  readonly standsAlone: boolean;
}

export function partOf({
  kind,
  slot = NONE,
  flag = NONE,
  token = "",
  value = 0,
  width = 0,
  isPrefix = false,
  standsAlone = false,
}: Partial<RecordPart>): RecordPart {
  return { kind, slot, flag, token, value, width, isPrefix, standsAlone };
}

/** A word, a run of blanks or a character. */
export const TOKEN = /\w+|\s+|./g;

export interface WrittenOperand extends Pick<RecordPart, "slot" | "flag"> {
  readonly name: string;
  readonly kind: ByteOperand;
}

/** Drops blanks. Punctuation gets its byte as `value`. */
export function toRead(pieces: readonly RecordPart[], isInstruction: boolean): RecordPart[] {
  return pieces.flatMap((piece, index) => {
    const { kind, token } = piece;
    const isApart = pieces[index - 1]?.token === " " && (pieces[index + 1]?.token ?? " ") === " ";
    if (kind !== undefined) return partOf({ ...piece, standsAlone: isInstruction && isApart });
    if (token.trim() === "") return [];
    if (IS_WORD[code(token)] === 0) return partOf({ token, value: code(token) });
    return partOf({ token, isPrefix: pieces[index + 1]?.kind !== undefined });
  });
}
