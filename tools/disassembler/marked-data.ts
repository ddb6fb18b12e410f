// The data that a mapping symbol marks among code.
import { hexBytes } from "../../runtime/diagnostics/wording.ts";
import type { Output } from "../../runtime/operands/output.ts";
import { loadInteger } from "../elf/integers.ts";
import { addressAndBytes } from "./address-first.ts";
import type { CodecParts } from "./code-printer.ts";
import { listedRelocation } from "./relocation-lines.ts";
import { relocationsBetween, type Section } from "./section.ts";

export function printMarkedData(
  out: Output,
  { conventions, objects }: CodecParts["instructionSet"],
  section: Section,
  start: number,
  end: number,
  listing: boolean,
): void {
  const { bytes, address } = section;
  for (let at = start, size = 0; at < end; at += size) {
    size = end - at >= 4 ? 4 : Math.min(2, end - at);
    // Not every target's assembler has `.word`, which objdump always prints.
    const directive = size === 1 ? ".byte" : size === 2 ? ".short" : listing ? ".word" : ".long";
    const digits = loadInteger(bytes, at, size, conventions.bigEndian)
      .toString(16)
      .padStart(2 * size, "0");
    const lead = listing ? addressAndBytes(address + at, hexBytes(bytes.subarray(at, at + size))) : "\t";
    out.text(`${lead}${directive}${listing ? "\t" : " "}0x${digits}`);
    out.endLine();
    for (const relocation of relocationsBetween(section, address + at, address + at + size)) {
      out.unicode(listedRelocation(objects, relocation));
      out.endLine();
    }
  }
}
