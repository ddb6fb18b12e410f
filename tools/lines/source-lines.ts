// What each line of a text is on one processor. A line may be assembly, bytes in hex or part of a listing.
import { DiagnosticError, orFaults, unlessFaulty } from "../../runtime/diagnostics/index.ts";
import { count, hexBytes } from "../../runtime/diagnostics/wording.ts";
import { remember } from "../../runtime/memo.ts";
import { ByteCodec } from "../codec/byte-codec.ts";
import type { Codec } from "../codec/codec.ts";
import { explainByteCode } from "../explain/byte-code.ts";
import { explain } from "../explain/explain.ts";
import type { Explanation } from "../explain/types.ts";
import { assembleLines } from "./assembly-lines.ts";
import { assembleByteCodeLines } from "./byte-code-lines.ts";
import { lineFaults } from "./faults.ts";
import { type HexLineContent, readHexLine } from "./hex-lines.ts";
import type { LineBytes, LineFault } from "./types.ts";

export interface LineResult {
  /** Counted from 1. */
  readonly line: number;
  readonly errors: readonly string[];
  /** Its first few instructions or packets. Bytes that are none have no text. */
  readonly instructions: readonly { readonly bytes: string; readonly text: string | undefined }[];
  readonly notes: readonly string[];
}

const MOST_LISTED = 4;
/** Of a byte code's undecodable rest, which can be long. */
const MOST_BYTES_LISTED = 64;

export class SourceLines {
  /** Only for the lines that give bytes or have faults, in order. */
  readonly results: readonly LineResult[];
  /** Faults that are no one line's. */
  readonly errors: readonly string[];
  private readonly codec: Codec | ByteCodec;
  private readonly code = new Map<number, LineBytes[]>();

  constructor(codec: Codec | ByteCodec, text: string) {
    this.codec = codec;
    const lines = text.replace(/^\ufeff/, "").split(/\r?\n/);
    const order = codec instanceof ByteCodec ? { wordSize: 1, bigEndian: false } : codec.instructionSet.conventions;
    const hex = lines.map((line) => readHexLine(line, order));
    // Hex keeps its room among the assembly, so that branches over it are right.
    const room = (content: HexLineContent | DiagnosticError): string =>
      content instanceof DiagnosticError || codec instanceof ByteCodec ? "" : `.zero ${content.bytes.length}`;
    const assembly = hex.map((content, index) => (content ? room(content) : lines[index]));
    const assembled =
      codec instanceof ByteCodec ? assembleByteCodeLines(codec, assembly) : assembleLines(codec, assembly.join("\n"));
    const hexFaults = hex.flatMap((content, index): LineFault[] =>
      content instanceof DiagnosticError ? [{ ...lineFaults(content)[0], line: index + 1 }] : [],
    );
    const errors = new Map<number | undefined, Set<string>>();
    for (const { line, message } of [...assembled.faults, ...hexFaults])
      remember(errors, line, () => new Set()).add(message);
    const code = [...assembled.code.filter(({ line }) => !hex[line - 1]), ...this.hexCode(hex, lines, assembled.code)];
    for (const each of code) if (!errors.has(each.line)) remember(this.code, each.line, () => []).push(each);
    this.errors = [...(errors.get(undefined) ?? [])];
    this.results = [...this.code.keys(), ...errors.keys()]
      .filter((line) => line !== undefined)
      .sort((a, b) => a - b)
      .map((line) => ({ line, errors: [...(errors.get(line) ?? [])], ...this.summary(line) }));
  }

  /** The fields of one of a line's instructions, or of each word of a packet. */
  explain(line: number, index: number): { explanations: Explanation[]; errors: string[]; hasNext: boolean } {
    const { codec } = this;
    const [chosen, next] = this.instructionsOn(line, index + 2).slice(index);
    if (!chosen) return { explanations: [], errors: [], hasNext: false };
    const { bytes, address, routine } = chosen;
    const found = orFaults(() =>
      codec instanceof ByteCodec
        ? explainByteCode(codec, bytes, "the instruction", { address }, routine?.names)
        : explain(codec, bytes, { address }),
    );
    const hasNext = next !== undefined;
    if (!(found instanceof DiagnosticError)) return { explanations: found, errors: [], hasNext };
    return { explanations: [], errors: lineFaults(found).map(({ message }) => message), hasNext };
  }

  /** Neighbouring lines of hex are one stream, and an instruction belongs to the line on which it starts. */
  private *hexCode(
    hex: readonly (HexLineContent | DiagnosticError | undefined)[],
    lines: readonly string[],
    assembled: readonly LineBytes[],
  ): Generator<LineBytes> {
    const addresses = new Map(assembled.map(({ line, address }) => [line, address]));
    const runs: LineBytes[][] = [[]];
    for (const [index, content] of hex.entries()) {
      const line = index + 1;
      if (content && "bytes" in content)
        runs[runs.length - 1].push({
          line,
          bytes: content.bytes,
          address: content.address ?? addresses.get(line) ?? 0,
        });
      else if (lines[index].trim() !== "") runs.push([]);
    }
    for (const run of runs) {
      const stream = Uint8Array.from(run.flatMap(({ bytes }) => [...bytes]));
      let [at, lineStart] = [0, 0];
      for (const { line, bytes, address } of run) {
        const start = at;
        while (at < lineStart + bytes.length) at += this.sizeOfFirst(stream.subarray(at));
        if (at > start) yield { line, bytes: stream.subarray(start, at), address: address + start - lineStart };
        lineStart += bytes.length;
      }
    }
  }

  private summary(line: number): Pick<LineResult, "instructions" | "notes"> {
    const code = this.code.get(line) ?? [];
    const listed = this.instructionsOn(line, MOST_LISTED);
    const sizeOf = (all: readonly LineBytes[]): number => all.reduce((sum, { bytes }) => sum + bytes.length, 0);
    const rest = sizeOf(code.filter(({ dataSection }) => !dataSection)) - sizeOf(listed);
    const notes = [
      ...code.map(({ bytes, dataSection }) => dataSection && `${count(bytes.length, "byte")} in ${dataSection}`),
      rest > 0 && `and ${count(rest, "more byte")}`,
      code.some(({ isRelocated }) => isRelocated) && "the linker fills in a symbol",
    ];
    return {
      instructions: listed.map((each) => ({
        bytes:
          hexBytes(each.bytes.subarray(0, MOST_BYTES_LISTED)) + (each.bytes.length > MOST_BYTES_LISTED ? " …" : ""),
        text: this.textOf(each),
      })),
      notes: notes.filter((note) => typeof note === "string"),
    };
  }

  private instructionsOn(line: number, most: number): LineBytes[] {
    const found: LineBytes[] = [];
    for (const each of this.code.get(line) ?? []) {
      for (let at = 0; !each.dataSection && at < each.bytes.length && found.length < most; ) {
        const size = this.sizeOfFirst(each.bytes.subarray(at), each.routine);
        found.push({ ...each, bytes: each.bytes.subarray(at, at + size), address: each.address + at });
        at += size;
      }
    }
    return found;
  }

  private sizeOfFirst(bytes: Uint8Array, routine?: LineBytes["routine"]): number {
    const { codec } = this;
    if (codec instanceof ByteCodec) return codec.decode(bytes, 0, 0, routine)?.size ?? bytes.length;
    const [first] = codec.bundler?.packets ? codec.packets(bytes) : codec.instructions(bytes);
    return first.size;
  }

  private textOf({ bytes, address, routine }: LineBytes): string | undefined {
    const { codec } = this;
    return unlessFaulty(() => {
      if (codec instanceof ByteCodec) {
        const instruction = codec.decode(bytes, 0, address, routine);
        return instruction && codec.print(instruction);
      }
      const value = codec.bundler?.packets ? codec.decodePacket(bytes, 0, address) : codec.decode(bytes, 0, address);
      return value && codec.print(value);
    });
  }
}
