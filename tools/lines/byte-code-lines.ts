// Each line's bytes in a byte code, whether the text is bare instructions or a whole file.
import { DiagnosticError, orFaults } from "../../runtime/diagnostics/index.ts";
import { countBefore } from "../../runtime/sorted.ts";
import { toUtf8 } from "../../runtime/text/characters.ts";
import { type ByteAssembly, bareContainer, linesByOffset } from "../bytecode/container.ts";
import type { ByteCodec } from "../codec/byte-codec.ts";
import { lineFaults } from "./faults.ts";
import type { LineBytes, LineFault, ReadLines } from "./types.ts";

/** A file is assembled again without its faulty lines, which can bring out faults in those that needed them. */
const MOST_ATTEMPTS = 20;

export function assembleByteCodeLines(codec: ByteCodec, lines: readonly string[]): ReadLines {
  const isFile = codec.container.routines !== undefined && lines.some((line) => /^\s*\./.test(line));
  return isFile ? fileLines(codec, [...lines]) : bareLines(codec, lines);
}

function bareLines(codec: ByteCodec, lines: readonly string[]): ReadLines {
  const code: LineBytes[] = [];
  const faults: LineFault[] = [];
  const container = bareContainer(codec.code, codec.names);
  let address = 0;
  for (const [index, text] of lines.entries()) {
    const line = index + 1;
    const result = orFaults(() => container.assemble(toUtf8(text), "").bytes);
    if (result instanceof DiagnosticError) faults.push(...lineFaults(result).map((fault) => ({ ...fault, line })));
    else if (result.length > 0) {
      code.push({ line, bytes: result, address });
      address += result.length;
    }
  }
  return { code, faults };
}

function fileLines(codec: ByteCodec, lines: string[]): ReadLines {
  const faults: LineFault[] = [];
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const text = toUtf8(lines.join("\n"));
    const file = orFaults(() => codec.assemble(text));
    if (!(file instanceof DiagnosticError)) return { code: codeOf(codec, file, text), faults };
    const found = lineFaults(file);
    const removable = found.filter(({ line }) => line !== undefined && lines[line - 1]?.trim());
    if (removable.length === 0) return { code: [], faults: [...faults, ...found] };
    faults.push(...removable);
    for (const { line = 0 } of removable) lines[line - 1] = "";
  }
  return { code: [], faults: [...faults, { message: `stopped after ${faults.length} errors` }] };
}

function codeOf(codec: ByteCodec, assembly: ByteAssembly, text: Uint8Array): LineBytes[] {
  const { bytes, ends } = assembly;
  const routines = codec.routines(bytes);
  return Array.from(linesByOffset(assembly, text), ([address, line]) => ({
    line,
    bytes: bytes.subarray(address, ends[countBefore(ends, (end) => end <= address)]),
    address,
    routine: routines[countBefore(routines, ({ start }) => start <= address) - 1],
  }));
}
