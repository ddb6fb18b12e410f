// Each line's bytes in a byte code, whether the text is bare instructions or a whole file.
import { DiagnosticError } from "../../runtime/diagnostics/index.ts";
import { toUtf8 } from "../../runtime/text/characters.ts";
import { bareContainer, type RoutineCode } from "../bytecode/container.ts";
import type { ByteCodec } from "../codec/byte-codec.ts";
import { lineFaults, orFaults } from "./faults.ts";
import type { LineBytes, LineFault, ReadLines } from "./types.ts";

/** A file is assembled again without its faulty lines, which can bring out faults in those that needed them. */
const MOST_ATTEMPTS = 20;
/** A directive may stand for an instruction, so a line's is looked for among the next few. */
const LOOKAHEAD = 4;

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
    const file = orFaults(() => codec.assemble(lines.join("\n")).bytes);
    if (!(file instanceof DiagnosticError)) return { code: matchLines(codec, file, lines), faults };
    const found = lineFaults(file);
    const removable = found.filter(({ line }) => line !== undefined && lines[line - 1]?.trim());
    if (removable.length === 0) return { code: [], faults: [...faults, ...found] };
    faults.push(...removable);
    for (const { line = 0 } of removable) lines[line - 1] = "";
  }
  return { code: [], faults: [...faults, { message: `stopped after ${faults.length} errors` }] };
}

/** The file has its instructions in the order of the text, but does not say which line gave each. */
function matchLines(codec: ByteCodec, file: Uint8Array, lines: readonly string[]): LineBytes[] {
  const instructions = codec.routines(file).flatMap((routine) => [...instructionsOf(codec, file, routine)]);
  let next = 0;
  return lines.flatMap((text, index) => {
    const found = instructions.slice(next, next + LOOKAHEAD).findIndex(({ record, routine }) => {
      const parsed = orFaults(() => codec.parse(text, 0, routine));
      return !(parsed instanceof DiagnosticError) && parsed.record === record;
    });
    if (found < 0) return [];
    next += found + 1;
    return [{ ...instructions[next - 1], line: index + 1 }];
  });
}

function* instructionsOf(
  codec: ByteCodec,
  file: Uint8Array,
  routine: RoutineCode,
): Generator<Omit<LineBytes, "line"> & { readonly record: string }> {
  for (let address = routine.start; address < routine.end; ) {
    const found = codec.decode(file, address, address, routine);
    if (!found) return;
    yield { record: found.record, bytes: file.subarray(address, address + found.size), address, routine };
    address += found.size;
  }
}
