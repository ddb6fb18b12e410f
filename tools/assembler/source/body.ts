// The body of a macro or of a repetition. It is cut once into text and the gaps that arguments fill.
import { code, IS_SYMBOL } from "../../../runtime/text/characters.ts";
import { type ArgumentTexts, COPY_STEP } from "./argument-texts.ts";
import { rawText } from "./statements.ts";

const [BACKSLASH, AMPERSAND, OPEN, CLOSE, AT, PLUS] = [..."\\&()@+"].map(code);

/** What may fill a gap, besides the argument with that number. */
const [NOTHING, CALLS, RUN] = [-1, -2, -3];

/** Text from `start` to `end`, and then a gap. */
interface BodyPiece {
  readonly start: number;
  readonly end: number;
  readonly gap: number;
}

/** One use of a body: a macro's call, or all the runs of a repetition. */
export interface BodyUse {
  readonly runs: number;
  /** A macro's arguments. In a repetition, each run has one of them. */
  readonly values: ArrayLike<number>;
  /** What `\+` is in the first run. */
  readonly firstRun: number;
  /** What `\@` is. */
  readonly calls: number;
}

export interface BodyStyle {
  readonly parameters: readonly string[];
  /** Whether a parameter's name needs no backslash, as after `.altmacro`. */
  readonly hasBareNames: boolean;
  /** Whether `\@` is replaced. */
  readonly countsCalls: boolean;
}

export class MacroBody {
  private readonly pieces: readonly BodyPiece[];

  private constructor(pieces: readonly BodyPiece[]) {
    this.pieces = pieces;
  }

  /** Texts from anywhere, with the first argument between them. */
  static joining(texts: readonly Omit<BodyPiece, "gap">[]): MacroBody {
    return new MacroBody(texts.map((text, index) => ({ ...text, gap: index + 1 < texts.length ? 0 : NOTHING })));
  }

  static of(
    bytes: Uint8Array,
    start: number,
    end: number,
    { parameters, hasBareNames, countsCalls }: BodyStyle,
  ): MacroBody {
    const pieces: BodyPiece[] = [];
    let from = start;
    for (let at = start; at < end; ) {
      const isMarked = bytes[at] === BACKSLASH;
      if (!isMarked && !(hasBareNames && isInName(bytes[at]))) {
        at++;
        continue;
      }
      const nameStart = isMarked ? at + 1 : at;
      let next = nameStart;
      while (isInName(bytes[next])) next++;
      let gap: number | undefined;
      if (next > nameStart) {
        const index = parameters.indexOf(rawText(bytes, nameStart, next));
        gap = index < 0 ? undefined : index;
        if (hasBareNames && gap !== undefined && bytes[next] === AMPERSAND) next++;
      } else if (bytes[next] === PLUS || (bytes[next] === AT && countsCalls)) gap = bytes[next++] === AT ? CALLS : RUN;
      else if (bytes[next] === OPEN && bytes[next + 1] === CLOSE) [gap, next] = [NOTHING, next + 2];
      if (gap !== undefined) {
        pieces.push({ start: from, end: at, gap });
        from = next;
      }
      at = next;
    }
    pieces.push({ start: from, end, gap: NOTHING });
    return new MacroBody(pieces);
  }

  /** The size of a use's text. It stops counting once past `most`. */
  size(use: BodyUse, texts: ArgumentTexts, most: number): number {
    if (this.pieces.length === 1) return use.runs * (this.pieces[0].end - this.pieces[0].start);
    let size = 0;
    for (let run = 0; run < use.runs && size <= most; run++)
      for (const { start, end, gap } of this.pieces) size += end - start + gapSize(gap, use, texts, run);
    return size;
  }

  /** Writes a use's text from `to` on, in the same bytes that hold the body. */
  write(use: BodyUse, texts: ArgumentTexts, view: DataView, to: number): void {
    const { pieces } = this;
    let at = to;
    for (let run = 0; run < use.runs; run++) {
      for (let index = 0; index < pieces.length; index++) {
        const { start, end, gap } = pieces[index];
        at = copy(view, start, end - start, view, at);
        if (gap >= 0) {
          const text = use.values[gap + run];
          at = copy(texts.view, texts.start(text), texts.length(text), view, at);
        } else if (gap !== NOTHING) for (const digit of count(gap, use, run)) view.setUint8(at++, code(digit));
      }
    }
  }

  /** Where the byte at an offset of a use's text comes from. For an argument's, that is the parameter's name. */
  origin(use: BodyUse, texts: ArgumentTexts, offset: number): { start: number; end: number } {
    let left = offset;
    for (let run = 0; run < use.runs; run++) {
      for (const [index, { start, end, gap }] of this.pieces.entries()) {
        if (left < end - start) return { start: start + left, end: start + left + 1 };
        left -= end - start + gapSize(gap, use, texts, run);
        if (left < 0) return { start: end, end: this.pieces[index + 1].start };
      }
    }
    const { end } = this.pieces[this.pieces.length - 1];
    return { start: end, end };
  }
}

/** Returns where the copy ends. For texts this short, a loop is quicker than the library's call. */
function copy(from: DataView, start: number, size: number, to: DataView, at: number): number {
  for (let done = 0; done < size; done += COPY_STEP) {
    to.setInt32(at + done, from.getInt32(start + done, true), true);
    to.setInt32(at + done + 4, from.getInt32(start + done + 4, true), true);
  }
  return at + size;
}

function gapSize(gap: number, use: BodyUse, texts: ArgumentTexts, run: number): number {
  return gap >= 0 ? texts.length(use.values[gap + run]) : gap === NOTHING ? 0 : count(gap, use, run).length;
}

function count(gap: number, use: BodyUse, run: number): string {
  return String(gap === CALLS ? use.calls : use.firstRun + run);
}

function isInName(byte: number): boolean {
  return IS_SYMBOL[byte] === 1;
}
