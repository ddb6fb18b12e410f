// Goes through a byte code's file, and notes the instructions that another processor refuses.
import type { RecordValue } from "../../../runtime/bytecode/record-value.ts";
import { TextReader } from "../../../runtime/bytecode/text-reader.ts";
import { hex, hexBytes } from "../../../runtime/diagnostics/wording.ts";
import { toUtf8 } from "../../../runtime/text/characters.ts";
import { linesByOffset, type RoutineCode } from "../../../tools/bytecode/container.ts";
import { textOf } from "../../../tools/bytecode/line-printer.ts";
import type { ByteCodec } from "../../../tools/codec/byte-codec.ts";
import type { CodeFinding, CodeReview } from "./findings.ts";
import type { Translation } from "./translation.ts";
import { attempt, type CodeVerdict, missingVerdict, oneLine, unknown } from "./verdicts.ts";

/** `input` is the file or its text. */
export function findingsInByteCode(
  [from, to]: readonly ByteCodec[],
  translation: Translation,
  input: Uint8Array,
  path: string,
): CodeReview {
  // No text has a zero byte, and every container's header does.
  const assembly = input.includes(0) ? undefined : from.assemble(input, path);
  const file = assembly?.bytes ?? input;
  const lines = assembly && linesByOffset(assembly, input);
  const findings: CodeFinding[] = [];
  let count = 0;

  function note(address: number, text: string, verdict: CodeVerdict): void {
    const line = lines?.get(address);
    const place = line === undefined ? { place: hex(address), address } : { place: `${path}:${line}`, line };
    findings.push({ ...place, text, ...verdict });
  }

  function verdictOn({ record }: RecordValue, text: string, routine: RoutineCode): CodeVerdict | undefined {
    if (to.code.parse(new TextReader(toUtf8(`${text}\n`), to.code.table.lexicon, routine.names))) return undefined;
    const missing = missingVerdict(translation, [record.mnemonic, record.name], to.name);
    return missing ?? { kind: "refused", message: attempt(() => to.parse(text, 0, routine).record).fault ?? "" };
  }

  const whole = { name: "", start: 0, end: file.length, names: from.names };
  for (const routine of from.container.routines ? from.routines(file, path) : [whole]) {
    const code = from.code.bitReader(file.subarray(routine.start, routine.end), path, routine.names);
    for (let address = routine.start; address < routine.end; address = routine.start + code.offset) {
      const node = from.code.decode(code);
      count++;
      if (node === undefined) {
        note(address, hexBytes([file[address]]), unknown(from.name));
        break;
      }
      const text = textOf(node.record, node);
      const verdict = verdictOn(node, text, routine);
      if (verdict) note(address, oneLine(text), verdict);
    }
  }
  return { count, findings: findings.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)) };
}
