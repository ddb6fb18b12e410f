// What becomes of one instruction, or one bundle, on another processor.
import { DiagnosticError, orFaults, unlessFaulty } from "../../../runtime/diagnostics/index.ts";
import { remember } from "../../../runtime/memo.ts";
import { successorText } from "../../../tools/assembler/catalogue.ts";
import type { Codec } from "../../../tools/index.ts";
import type { Translation } from "./translation.ts";

export interface CodeVerdict {
  readonly kind: "missing" | "refused" | "differs" | "respell" | "renamed" | "unknown";
  readonly message: string;
}

/** What an assembler makes of some text: the text that it prints for it, or its objection. */
export type Reception = { readonly text: string; readonly fault?: undefined } | { text?: undefined; fault: string };

export function attempt(read: () => string): Reception {
  const text = orFaults(read);
  return text instanceof DiagnosticError ? { fault: text.diagnostics[0].message } : { text };
}

/** The bytes that the second processor gives a statement, or its objection. Undefined if it has no such mnemonic. */
export type SecondReading = Uint8Array | string | undefined;

export const unknown = (processor: string): CodeVerdict => ({
  kind: "unknown",
  message: `this is no instruction of ${processor}`,
});

export const oneLine = (text: string): string =>
  text
    .trim()
    .replace(/\s*\n\s*/g, "; ")
    .replace(/\{; /, "{ ")
    .replace(/; \}/, " }")
    .replace(/\s+/g, " ");

/** Undefined unless the bytes are exactly one instruction, or one bundle. */
function textOf(codec: Codec, bytes: Uint8Array): string | undefined {
  const found = codec.bundler?.packets ? codec.decodePacket(bytes) : codec.decode(bytes);
  return found?.size === bytes.length ? unlessFaulty(() => codec.print(found)) : undefined;
}

export function missingVerdict(
  translation: Translation,
  names: readonly string[],
  processor: string,
): CodeVerdict | undefined {
  const { name, successor } = translation.lacking(names) ?? {};
  if (name === undefined) return undefined;
  return { kind: "missing", message: successor ? `use ${successorText(successor)}` : `${processor} has no ${name}` };
}

export class Port {
  readonly from: Codec;
  readonly to: Codec;
  private readonly translation: Translation;
  private readonly known = new Map<string, CodeVerdict | undefined>();
  private readonly texts = new Map<string, string | undefined>();

  constructor(from: Codec, to: Codec, translation: Translation) {
    this.from = from;
    this.to = to;
    this.translation = translation;
  }

  /** What the first processor prints for these bytes, if they are exactly one instruction or one bundle. */
  textOf(bytes: Uint8Array): string | undefined {
    return remember(this.texts, `${bytes}`, () => textOf(this.from, bytes));
  }

  /** For a line of source, given its bytes on the first processor and what the second makes of the line. */
  ofText(written: string, bytes: Uint8Array, second: SecondReading): CodeVerdict | undefined {
    const name = this.translation.nameIn(written.toLowerCase());
    return remember(this.known, `${name} ${bytes} ${second}`, () => {
      const own = textOf(this.from, bytes) ?? written;
      return second instanceof Uint8Array
        ? this.ofAcceptance(own, name, textOf(this.to, second) ?? written)
        : this.ofRefusal(own, bytes, second);
    });
  }

  /** For bytes whose text is `own`. Data in a source keeps its bytes, and a code object can be built again. */
  ofBytes(own: string, bytes: Uint8Array, isData: boolean): CodeVerdict | undefined {
    return remember(this.known, `${isData} ${bytes}`, () => {
      const { name } = this.to.instructionSet;
      const { text, fault } = this.receive(this.to, own);
      const verdict =
        text === undefined
          ? this.ofRefusal(own, bytes, fault)
          : this.ofAcceptance(own, this.translation.nameIn(own.toLowerCase()), text);
      const meant = this.translated(own).text;
      const padded = Uint8Array.from([...bytes, ...new Uint8Array(LOOKAHEAD)]);
      const size = this.to.bundler?.packets ? bytes.length : this.to.decode(padded)?.size;
      const other = textOf(this.to, padded.subarray(0, size));
      if (other === meant || (other === undefined && !isData)) return isData && other ? undefined : verdict;
      const message = `its bytes are ${other === undefined ? "no instruction" : `'${oneLine(other)}'`} on ${name}`;
      if (verdict === undefined) return { kind: "differs", message };
      return { kind: verdict.kind === "renamed" ? "differs" : verdict.kind, message: `${verdict.message}; ${message}` };
    });
  }

  private ofRefusal(own: string, bytes: Uint8Array, fault: string | undefined): CodeVerdict {
    const { translation, from, to } = this;
    const { changes } = translation.respell(own);
    const meant = this.translated(own);
    if (meant.text !== undefined) {
      const isWordForWord = changes.length > 0 && this.receive(to, translation.respell(own).text).text !== undefined;
      return { kind: "respell", message: isWordForWord ? changes.join(", ") : `write '${oneLine(meant.text)}'` };
    }
    const records = from.bundler?.packets ? from.decodePacket(bytes)?.instructions.map(({ record }) => record) : [];
    const names = [translation.nameIn(own), ...(records ?? [])];
    const refusal: CodeVerdict = {
      kind: "refused",
      message: changes.length > 0 ? meant.fault : (fault ?? meant.fault),
    };
    return missingVerdict(translation, names, to.instructionSet.name) ?? refusal;
  }

  private ofAcceptance(own: string, writtenName: string, read: string): CodeVerdict | undefined {
    const { translation } = this;
    const isSame = (a: string | undefined, b: string): boolean =>
      a !== undefined && translation.unsuffixed(a) === translation.unsuffixed(b);
    const [ownName, name] = [own, read].map((text) => translation.nameIn(text));
    const meant = read === own && translation.respell(own).changes.length === 0 ? own : this.translated(own).text;
    // Where the second cannot read the first's way of printing it, the first may read the second's.
    const isKept =
      meant === undefined
        ? isSame(this.receive(this.from, translation.unsuffixed(read, ownName)).text, own)
        : isSame(meant, read);
    if (!isKept) {
      const advice = meant === undefined ? "" : `; write '${oneLine(meant)}'`;
      const [first, second] = [this.from, this.to].map(({ instructionSet }) => instructionSet.name);
      return {
        kind: "differs",
        message: `it is '${oneLine(own)}' on ${first}, and '${oneLine(read)}' on ${second}${advice}`,
      };
    }
    if (name === ownName || name === writtenName) return undefined;
    return { kind: "renamed", message: `${writtenName} → ${name}; the old name is still read` };
  }

  /** The second's text for the same operation. An encoding that it lacks gives way to another. */
  private translated(own: string): Reception {
    const { text } = this.translation.respell(own);
    const exact = this.receive(this.to, text);
    return exact.text === undefined ? this.receive(this.to, this.translation.unsuffixed(text)) : exact;
  }

  private receive(codec: Codec, text: string): Reception {
    return attempt(() => textOf(codec, codec.assemble(text).bytes) ?? text);
  }
}

/** The second may take the bytes for the start of a longer instruction. */
const LOOKAHEAD = 16;
